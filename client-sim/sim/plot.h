/* plot.h: a line plot in a page. The lines are SVG that stretches, and the words are HTML that does
 * not, so it reads well at any width. */
#pragma once
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

enum { PLOT_MOST_LINES = 3 };

typedef struct {
    const char *title, *unit;
    struct {
        const char *label, *path; /* The path leads to a figure of each point. */
    } lines[PLOT_MOST_LINES];
} Plot;

typedef struct {
    const json_t *points; /* Objects, in the order of `path`. Those with `warm_up` are shaded. */
    const char *path;
    bool of_time; /* In seconds. Otherwise it counts clients, and each point is marked. */
    const json_t *thresholds; /* Those on a line's path are drawn too. */
} Series;

/* Writes nothing if no line has a figure. */
void plot_write(const Plot *plot, const Series *series, FILE *out);
