#include "bots/histogram.h"

#include <math.h>

#include "base/fix.h"

static uint32_t bucket_of(uint32_t value)
{
    int shift = MAX(31 - __builtin_clz(value | 1) - HISTOGRAM_SPLIT_BITS, 0);
    return ((uint32_t)shift << HISTOGRAM_SPLIT_BITS) + (value >> shift);
}

static uint64_t top_of(uint32_t bucket)
{
    uint32_t shift = MAX(bucket >> HISTOGRAM_SPLIT_BITS, 1) - 1;
    return ((uint64_t)(bucket - (shift << HISTOGRAM_SPLIT_BITS) + 1) << shift) - 1;
}

void histogram_add(Histogram *histogram, uint64_t value)
{
    value = MIN(value, UINT32_MAX);
    histogram->buckets[bucket_of((uint32_t)value)]++;
    histogram->count++;
    histogram->sum += value;
    histogram->most = MAX(histogram->most, value);
}

void histogram_merge(Histogram *into, const Histogram *from)
{
    for (uint32_t bucket = 0; from->count && bucket < HISTOGRAM_BUCKETS; bucket++)
        into->buckets[bucket] += from->buckets[bucket];
    into->count += from->count;
    into->sum += from->sum;
    into->most = MAX(into->most, from->most);
}

uint64_t histogram_percentile(const Histogram *histogram, double percent)
{
    uint64_t rank = (uint64_t)fmax(ceil((double)histogram->count * percent / 100), 1);
    uint64_t seen = 0;
    for (uint32_t bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        seen += histogram->buckets[bucket];
        if (seen >= rank)
            return MIN(top_of(bucket), histogram->most);
    }
    return histogram->most;
}
