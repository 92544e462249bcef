#include "play/window.h"

#include <stdio.h>
#include <string.h>

/* A larger window is drawn at this many pixels and stretched, to keep the frame rate up. */
#define MOST_PIXELS (1920.0 * 1200)

/* With no display, SDL falls back on a driver that shows nothing. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return SDL_getenv("SDL_VIDEODRIVER") ||
           (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

bool window_open(Window *window)
{
    *window = (Window){0};
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        fputs("gloam-play: there is no display to open a window on. Run it from a desktop, where "
              "DISPLAY or WAYLAND_DISPLAY is set.\n",
              stderr);
        return false;
    }
    window->window = SDL_CreateWindow("Gloam", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280,
                                      720, SDL_WINDOW_RESIZABLE);
    window->renderer =
        window->window ? SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (window->window && !window->renderer)
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_SOFTWARE);
    if (!window->renderer) {
        fprintf(stderr, "gloam-play: cannot open a window: %s\n", SDL_GetError());
        return false;
    }
    SDL_SetWindowMinimumSize(window->window, 640, 400);
    window_fit(window);
    return true;
}

void window_close(Window *window)
{
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->window)
        SDL_DestroyWindow(window->window);
    canvas_free(&window->canvas);
    SDL_Quit();
}

void window_fit(Window *window)
{
    int width, height;
    SDL_GetWindowSize(window->window, &width, &height);
    double shrink = most(sqrt((double)width * height / MOST_PIXELS), 1);
    width = (int)most(width / shrink, 64);
    height = (int)most(height / shrink, 64);
    if (width == window->canvas.width && height == window->canvas.height)
        return;
    canvas_resize(&window->canvas, width, height);
    if (window->texture)
        SDL_DestroyTexture(window->texture);
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, width, height);
}

void window_show(Window *window)
{
    SDL_UpdateTexture(window->texture, NULL, window->canvas.pixels, window->canvas.width * 4);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

void window_toggle_full_screen(Window *window)
{
    bool full = SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

Point window_pointer(const Window *window)
{
    int x, y, width, height;
    SDL_GetMouseState(&x, &y);
    SDL_GetWindowSize(window->window, &width, &height);
    return point((double)x * window->canvas.width / most(width, 1),
                 (double)y * window->canvas.height / most(height, 1));
}
