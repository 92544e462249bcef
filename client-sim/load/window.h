/* window.h: all that was measured over a stretch of a run: by the bots, of the servers, and of this
 * tool. */
#pragma once
#include <jansson.h>

#include "load/crew.h"
#include "load/scraper.h"

/* Zeroed is empty. */
typedef struct {
    double seconds;
    Tally tally;
    Effort servers[SCRAPER_MOST_SERVERS];
    double cpu_seconds, thread_cpu_seconds[CREW_MOST_THREADS];
    double saturated_seconds; /* In which a thread had no time to spare. */
} Window;

void window_merge(Window *into, const Window *from);
/* Leaves it empty. */
void window_free(Window *window);

/* Sets `saturated_seconds`, for a window so short that it was one or the other throughout. */
void window_judge_saturation(Window *window);
/* Adds its rates and times to a report. */
void window_put_figures(const Window *window, json_t *report);
/* The few of those that are worth plotting, as a new object. */
json_t *window_point(const Window *window);
