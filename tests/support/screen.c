#include "support/screen.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

/* Xvfb prints the number of the display that it took on a line of its own, perhaps after warnings.
 */
static bool find_display(TestScreen *screen)
{
    const char *line = test_process_output(&screen->process);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1)
        if (end > line && line + strspn(line, "0123456789") == end)
            return snprintf(screen->variable, sizeof screen->variable, "DISPLAY=:%.*s",
                            (int)(end - line), line) > 0;
    return false;
}

void test_screen_start(TestScreen *screen, const char *folder)
{
    Text size = {0}, path = {0};
    text_add(&size, "%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    text_add(&path, "%s/Xvfb_screen0", folder);
    test_process_start(&screen->process,
                       (const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0", text_get(&size),
                                        "-fbdir", folder, "-nolisten", "tcp", "-noreset",
                                        "-nocursor", NULL},
                       NULL);
    WAIT_UNTIL(find_display(screen));
    screen->frame = open(text_get(&path), O_RDONLY | O_CLOEXEC);
    text_free(&size);
    text_free(&path);
    assert_true(screen->frame > 0);
}

void test_screen_free(TestScreen *screen)
{
    if (screen->frame > 0)
        close(screen->frame);
    /* Asked nicely, it removes its socket. */
    if (test_process_running(&screen->process))
        test_process_stop(&screen->process, SIGTERM);
    test_process_free(&screen->process);
}

void test_screen_do(const TestScreen *screen, ...)
{
    const char *argv[16] = {"xdotool"};
    va_list arguments;
    va_start(arguments, screen);
    for (size_t i = 1; i + 1 < COUNT_OF(argv) && argv[i - 1]; i++)
        argv[i] = va_arg(arguments, const char *);
    va_end(arguments);
    TestProcess tool = {0};
    test_process_start(&tool, argv, (const char *[]){screen->variable, NULL});
    int status = test_process_stop(&tool, 0);
    test_process_free(&tool);
    assert_int_equal(status, 0);
}

static bool is_near(uint32_t pixel, uint32_t colour, int slack)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(pixel >> shift & 255) - (int)(colour >> shift & 255)) > slack)
            return false;
    return true;
}

TestPixels test_screen_find(const TestScreen *screen, uint32_t colour, int slack)
{
    /* The file is in XWD format: a header and a palette, and then the pixels. */
    const size_t count = (size_t)SCREEN_WIDTH * SCREEN_HEIGHT, bytes = count * sizeof(uint32_t);
    struct stat file;
    assert_int_equal(fstat(screen->frame, &file), 0);
    uint32_t *pixels = NEW(uint32_t, count);
    assert_int_equal(pread(screen->frame, pixels, bytes, file.st_size - (off_t)bytes), bytes);
    size_t found = 0, across = 0, down = 0;
    for (size_t i = 0; i < count; i++)
        if (is_near(pixels[i], colour, slack)) {
            found++;
            across += i % SCREEN_WIDTH;
            down += i / SCREEN_WIDTH;
        }
    free(pixels);
    return found ? (TestPixels){(int)found, (int)(across / found), (int)(down / found)}
                 : (TestPixels){0};
}
