/* peak.h: the largest value of the last 30 to 60 seconds, so that no scrape misses a spike and any
 * number of scrapers see the same. Zeroed is empty. */
#pragma once
#include "base/fix.h"

enum { PEAK_PERIOD_MS = 30000 };

typedef struct {
    uint64_t period, current, previous;
} Peak;

/* Returns the peak, with the value added. */
static inline uint64_t peak_add(Peak *peak, uint64_t value, uint64_t now_ms)
{
    uint64_t period = now_ms / PEAK_PERIOD_MS;
    if (period != peak->period)
        *peak = (Peak){period, 0, period == peak->period + 1 ? peak->current : 0};
    peak->current = MAX(peak->current, value);
    return MAX(peak->current, peak->previous);
}
