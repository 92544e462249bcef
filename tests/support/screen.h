/* screen.h: a real X server with no monitor, whose pixels a test can read. */
#pragma once
#include "support/process.h"

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 720 };

/* Zeroed has never run. */
typedef struct {
    TestProcess process;
    char variable[32]; /* DISPLAY=:N */
    int frame;         /* The file that holds its pixels. */
} TestScreen;

void test_screen_start(TestScreen *screen, const char *folder);
void test_screen_free(TestScreen *screen);
/* Sends real key and mouse events. The arguments are xdotool's, ended by NULL. */
void test_screen_do(const TestScreen *screen, ...) __attribute__((sentinel));

typedef struct {
    int count;
    int x, y; /* Their middle. */
} TestPixels;

/* The pixels that are within `slack` of a colour, 0xRRGGBB, in each channel. */
TestPixels test_screen_find(const TestScreen *screen, uint32_t colour, int slack);
