/* window.h: shows a canvas in a resizable window. */
#pragma once
#include <SDL.h>

#include "play/paint/canvas.h"

typedef struct {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Canvas canvas;
} Window;

/* False after saying why on standard error. Close it either way. */
bool window_open(Window *window);
void window_close(Window *window);
/* Fits the canvas to the window. Call it before drawing each frame. */
void window_fit(Window *window);
void window_show(Window *window);
void window_toggle_full_screen(Window *window);
/* In the canvas's pixels. */
Point window_pointer(const Window *window);
