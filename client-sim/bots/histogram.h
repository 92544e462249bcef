/* histogram.h: counts of durations, in buckets that widen with their values. */
#pragma once
#include <stdint.h>

/* Each doubling is split into 128 buckets, so a percentile is under 1% above the true value. */
enum { HISTOGRAM_SPLIT_BITS = 7, HISTOGRAM_BUCKETS = (33 - HISTOGRAM_SPLIT_BITS) * 128 };

/* Zeroed is empty. */
typedef struct {
    uint64_t count, sum, most;
    uint64_t buckets[HISTOGRAM_BUCKETS];
} Histogram;

/* Values past 2^32 - 1 count as that. */
void histogram_add(Histogram *histogram, uint64_t value);
void histogram_merge(Histogram *into, const Histogram *from);
/* A value that at least `percent` of those added do not exceed, or 0 when it is empty. */
uint64_t histogram_percentile(const Histogram *histogram, double percent);
