/* timing.h: the server's clock as a client can know it, and the tick to draw. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double ticks_a_ms;
    double offset;   /* The estimated tick at time 0. */
    double lateness; /* By how many ticks a snapshot trails the estimate, on average. */
    double lead; /* By how many the tick that applies a move leads the estimate at its making. */
    double draw_tick;
    uint64_t drawn_ms;
    bool held; /* The world is paused, at `held_at`. */
    uint32_t held_at;
} Timing;

Timing timing_start(uint32_t tick_rate, uint32_t tick, uint64_t now_ms);
/* The snapshot of this tick has just come. */
void timing_arrived(Timing *timing, uint32_t tick, uint64_t now_ms);
/* A move that was made then was applied on this tick. */
void timing_applied(Timing *timing, uint32_t tick, double made_ms);
/* The server's clock stands at this tick; and goes on from where it stood. */
void timing_hold(Timing *timing, uint32_t tick);
void timing_release(Timing *timing, uint64_t now_ms);
/* Moves the drawing tick on. */
void timing_advance(Timing *timing, uint64_t now_ms);

/* The newest tick that could have arrived by then. */
static inline double timing_estimate(const Timing *timing, double now_ms)
{
    return timing->held ? timing->held_at : timing->offset + now_ms * timing->ticks_a_ms;
}
