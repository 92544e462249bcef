#include "admin/durations.h"

#include <assert.h>

#include "base/memory.h"

/* From 1 to 60 ms no bucket is more than a quarter wider than the last, and the periods of 20, 30
 * and 60 ticks a second are bounds. Dashboards and reports depend on these: only ever add one. */
static const uint32_t tick_bounds_us[] = {
    50,     100,    150,    200,    300,    400,     500,    650,   800,   1000,  1250,
    1500,   1750,   2000,   2500,   3000,   3500,    4000,   4500,  5000,  6000,  7000,
    8000,   9000,   10000,  11000,  12000,  13000,   14000,  15000, 16667, 18000, 20000,
    22500,  25000,  27500,  30000,  33333,  36000,   40000,  45000, 50000, 60000, 75000,
    100000, 150000, 200000, 300000, 500000, 1000000, 2500000};

static const uint32_t commit_bounds_us[] = {250,     500,     1000,     2500,    5000,   10000,
                                            25000,   50000,   100000,   250000,  500000, 1000000,
                                            2500000, 5000000, 10000000, 60000000};

static const uint32_t backlog_bounds_us[] = {0,      50000,  100000,  150000,  200000,  300000,
                                             500000, 750000, 1000000, 1500000, 2000000, 4000000};

static_assert(COUNT_OF(tick_bounds_us) < DURATIONS_MOST_BUCKETS, "and one for what is longer");

Durations durations_of_ticks(void)
{
    return (Durations){.bounds_us = tick_bounds_us, .bound_count = COUNT_OF(tick_bounds_us)};
}

Durations durations_of_commits(void)
{
    return (Durations){.bounds_us = commit_bounds_us, .bound_count = COUNT_OF(commit_bounds_us)};
}

Durations durations_of_backlogs(void)
{
    return (Durations){.bounds_us = backlog_bounds_us, .bound_count = COUNT_OF(backlog_bounds_us)};
}

void durations_observe(Durations *durations, uint64_t ns)
{
    durations_observe_many(durations, ns, 1);
}

void durations_observe_many(Durations *durations, uint64_t ns, uint64_t times)
{
    uint32_t bucket = 0;
    while (bucket < durations->bound_count && ns > (uint64_t)durations->bounds_us[bucket] * 1000)
        bucket++;
    durations->counts[bucket] += times;
    durations->count += times;
    durations->sum_ns += ns * times;
}
