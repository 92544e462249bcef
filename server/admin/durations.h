/* durations.h: a histogram of how long things took, in fixed buckets. */
#pragma once
#include <stdint.h>

enum { DURATIONS_MOST_BUCKETS = 56 };

typedef struct {
    const uint32_t *bounds_us; /* Rising. A bucket holds what is no longer than its bound. */
    uint32_t bound_count;
    uint64_t counts[DURATIONS_MOST_BUCKETS]; /* Not cumulative. One more than there are bounds. */
    uint64_t count, sum_ns;
} Durations;

Durations durations_of_ticks(void);
Durations durations_of_commits(void);
Durations durations_of_backlogs(void);
void durations_observe(Durations *durations, uint64_t ns);
void durations_observe_many(Durations *durations, uint64_t ns, uint64_t times);
