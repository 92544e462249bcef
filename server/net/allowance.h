/* allowance.h: a limit on how often something may happen. Zeroed is full. */
#pragma once
#include "base/fix.h"

typedef struct {
    uint64_t spent_until_us;
} Allowance;

/* Each use costs some time, and `most_us` of it can be saved up. */
static inline bool allowance_spend(Allowance *allowance, uint64_t cost_us, uint64_t most_us,
                                   uint64_t now_ms)
{
    uint64_t now_us = now_ms * 1000;
    uint64_t until_us = MAX(allowance->spent_until_us, now_us) + cost_us;
    if (until_us > now_us + most_us)
        return false;
    allowance->spent_until_us = until_us;
    return true;
}

/* So many a second, of which a second's worth can be saved up. */
static inline bool allowance_take(Allowance *allowance, uint32_t each_second, uint64_t now_ms)
{
    return allowance_spend(allowance, 1000000 / each_second, 1000000, now_ms);
}
