/* timing.h: the server's clock as a client can know it, and the tick to draw. */
#pragma once
#include <stdint.h>

typedef struct {
    double ticks_a_ms;
    double offset;   /* The estimated tick at time 0. */
    double lateness; /* By how many ticks a snapshot trails the estimate, on average. */
    double lead; /* By how many the tick that applies a move leads the estimate at its making. */
    double draw_tick;
    uint64_t drawn_ms;
} Timing;

Timing timing_start(uint32_t tick_rate, uint32_t tick, uint64_t now_ms);
/* The snapshot of this tick has just come. */
void timing_arrived(Timing *timing, uint32_t tick, uint64_t now_ms);
/* A move that was made then was applied on this tick. */
void timing_applied(Timing *timing, uint32_t tick, double made_ms);
/* Moves the drawing tick on. */
void timing_advance(Timing *timing, uint64_t now_ms);

/* The newest tick that could have arrived by then. */
static inline double timing_estimate(const Timing *timing, double now_ms)
{
    return timing->offset + now_ms * timing->ticks_a_ms;
}
