/* effort.h: what a server did over some time, from the counters on its /metrics. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { EFFORT_MOST_BUCKETS = 128, EFFORT_MOST_PHASES = 24 };

typedef enum {
    EFFORT_CPU_SECONDS,
    EFFORT_TICKS,
    EFFORT_TICK_SECONDS,
    EFFORT_LATE_TICKS,
    EFFORT_SKIPPED_TICKS,
    EFFORT_KERNEL_DROPS,
    EFFORT_JOINS,
    EFFORT_COUNTERS
} EffortCounter;

/* Zeroed is nothing. */
typedef struct {
    double seconds; /* That it covers. */
    double counters[EFFORT_COUNTERS];
    double most_resident_bytes;
    double started_at; /* The process, in Unix time. */
    uint32_t bucket_count, phase_count;
    struct {
        double bound, ticks; /* So many took no more seconds than that. The last is infinite. */
    } buckets[EFFORT_MOST_BUCKETS];
    struct {
        char name[32];
        double seconds;
    } phases[EFFORT_MOST_PHASES];
} Effort;

/* All since the server started, but for `seconds`. False if the page is not a Gloam server's. */
bool effort_read(Effort *effort, const char *page);
/* Adds `more` so many times: with -1, it takes an earlier reading from a later one. */
void effort_add(Effort *effort, const Effort *more, double times);
/* The seconds that so many percent of the ticks took at most, taking those of a bucket to be spread
 * evenly over it. NaN with no ticks. */
double effort_tick_percentile(const Effort *effort, double percent);
