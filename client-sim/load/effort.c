#include "load/effort.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const counter_names[EFFORT_COUNTERS] = {
    [EFFORT_CPU_SECONDS] = "process_cpu_seconds_total",
    [EFFORT_TICKS] = "gloam_tick_duration_seconds_count",
    [EFFORT_TICK_SECONDS] = "gloam_tick_duration_seconds_sum",
    [EFFORT_LATE_TICKS] = "gloam_ticks_late_total",
    [EFFORT_SKIPPED_TICKS] = "gloam_ticks_skipped_total",
    [EFFORT_KERNEL_DROPS] = "gloam_socket_kernel_drops_total",
    [EFFORT_JOINS] = "gloam_joins_total",
};

/* The phase of that name, which is added if there is room. */
static double *phase_seconds(Effort *effort, const char *name)
{
    uint32_t at = 0;
    while (at < effort->phase_count && strcmp(effort->phases[at].name, name) != 0)
        at++;
    if (at == EFFORT_MOST_PHASES)
        return NULL;
    if (at == effort->phase_count)
        snprintf(effort->phases[effort->phase_count++].name, sizeof effort->phases->name, "%s",
                 name);
    return &effort->phases[at].seconds;
}

static void take_sample(Effort *effort, const char *series, double value)
{
    char label[sizeof effort->phases->name];
    for (int i = 0; i < EFFORT_COUNTERS; i++)
        if (strcmp(series, counter_names[i]) == 0)
            effort->counters[i] = value;
    if (strcmp(series, "process_resident_memory_bytes") == 0) {
        effort->most_resident_bytes = value;
    } else if (strcmp(series, "process_start_time_seconds") == 0) {
        effort->started_at = value;
    } else if (sscanf(series, "gloam_tick_phase_seconds_total{phase=\"%31[a-z0-9_]", label) == 1) {
        double *seconds = phase_seconds(effort, label);
        if (seconds)
            *seconds = value;
    } else if (sscanf(series, "gloam_tick_duration_seconds_bucket{le=\"%31[^\"]", label) == 1 &&
               effort->bucket_count < EFFORT_MOST_BUCKETS) {
        effort->buckets[effort->bucket_count].bound = strtod(label, NULL);
        effort->buckets[effort->bucket_count++].ticks = value;
    }
}

bool effort_read(Effort *effort, const char *page)
{
    memset(effort, 0, sizeof *effort);
    for (const char *at = page; *at; at += *at == '\n') {
        char line[128]; /* None of those that matter here is longer. */
        size_t size = strcspn(at, "\n");
        snprintf(line, sizeof line, "%.*s", size < sizeof line ? (int)size : 0, at);
        at += size;
        char *space = strchr(line, ' ');
        if (!space || line[0] == '#')
            continue;
        *space = '\0';
        double value = strtod(space + 1, NULL);
        if (isfinite(value))
            take_sample(effort, line, value);
    }
    return effort->bucket_count > 0;
}

void effort_add(Effort *effort, const Effort *more, double times)
{
    effort->seconds += more->seconds * times;
    for (int i = 0; i < EFFORT_COUNTERS; i++)
        effort->counters[i] += more->counters[i] * times;
    if (times > 0)
        effort->most_resident_bytes = fmax(effort->most_resident_bytes, more->most_resident_bytes);
    for (uint32_t i = 0; i < more->phase_count; i++) {
        double *seconds = phase_seconds(effort, more->phases[i].name);
        if (seconds)
            *seconds += more->phases[i].seconds * times;
    }
    if (effort->bucket_count == 0)
        for (; effort->bucket_count < more->bucket_count; effort->bucket_count++)
            effort->buckets[effort->bucket_count].bound = more->buckets[effort->bucket_count].bound;
    /* By bound, since a server may come back in a version that has other buckets. */
    for (uint32_t i = 0, within = 0; i < effort->bucket_count; i++) {
        while (within < more->bucket_count &&
               more->buckets[within].bound <= effort->buckets[i].bound)
            within++;
        effort->buckets[i].ticks += within ? more->buckets[within - 1].ticks * times : 0;
    }
}

double effort_tick_percentile(const Effort *effort, double percent)
{
    double all = effort->bucket_count ? effort->buckets[effort->bucket_count - 1].ticks : 0;
    double rank = all * percent / 100, floor_seconds = 0, below = 0;
    for (uint32_t i = 0; all > 0 && i < effort->bucket_count; i++) {
        double bound = effort->buckets[i].bound, ticks = effort->buckets[i].ticks;
        if (ticks >= rank && isinf(bound))
            return floor_seconds;
        if (ticks >= rank)
            return floor_seconds + (bound - floor_seconds) * (rank - below) / (ticks - below);
        floor_seconds = bound;
        below = ticks;
    }
    return NAN;
}
