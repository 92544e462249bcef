/* leg.h: motion in a straight line. The server moves everything by legs and sends them as they
 * are, so a client works out the very same positions. */
#pragma once
#include "base/fix.h"

typedef struct {
    Vec origin;     /* The position after tick `start`. */
    Vec velocity;   /* Cells a tick. Zero is at rest. */
    uint32_t start; /* A tick. */
    uint32_t ticks; /* How long it lasts, or 0 when its end is not known. */
} Leg;

/* The position after a tick. */
static inline Vec leg_position(const Leg *leg, uint32_t tick)
{
    int64_t gone = tick > leg->start ? tick - leg->start : 0;
    if (leg->ticks && gone > leg->ticks)
        gone = leg->ticks;
    return (Vec){fix_saturate(leg->origin.x + leg->velocity.x * gone),
                 fix_saturate(leg->origin.y + leg->velocity.y * gone)};
}

/* Whether it goes on moving after a tick. */
static inline bool leg_moving(const Leg *leg, uint32_t tick)
{
    return !vec_is_zero(leg->velocity) &&
           (leg->ticks == 0 || tick < (uint64_t)leg->start + leg->ticks);
}
