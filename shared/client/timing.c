#include "client/timing.h"

#include <math.h>

#include "base/fix.h"
#include "protocol/protocol.h"

enum {
    MOST_BEHIND_MS = 200,
    /* Farther ahead than this, the guesses cost more than the misses that they save. */
    MOST_AHEAD_MS = 100,
    /* The drawing tick closes on its goal over about this long, or jumps if it is as far off. */
    SETTLE_MS = 500,
};

#define MOST_HASTE 0.15 /* Too little for the eye to notice. */

Timing timing_start(uint32_t tick_rate, uint32_t tick, uint64_t now_ms)
{
    double ticks_a_ms = tick_rate / 1000.0;
    return (Timing){.ticks_a_ms = ticks_a_ms,
                    .offset = tick - (double)now_ms * ticks_a_ms,
                    .draw_tick = tick - 1.0,
                    .drawn_ms = now_ms};
}

/* The earliest arrivals have met the least delay, so the estimate jumps up and sinks slowly. */
void timing_arrived(Timing *timing, uint32_t tick, uint64_t now_ms)
{
    if (timing->held) {
        timing->held_at = MAX(timing->held_at, tick);
        return;
    }
    double late = timing_estimate(timing, (double)now_ms) - tick;
    timing->offset -= late < 0 ? late : late / 16;
    timing->lateness += (fmax(late, 0) - timing->lateness) / 16;
}

void timing_applied(Timing *timing, uint32_t tick, double made_ms)
{
    timing->lead += (tick - timing_estimate(timing, made_ms) - timing->lead) / 4;
}

void timing_hold(Timing *timing, uint32_t tick)
{
    timing->held = true;
    timing->held_at = tick;
}

void timing_release(Timing *timing, uint64_t now_ms)
{
    timing->held = false;
    timing->offset = timing->held_at - (double)now_ms * timing->ticks_a_ms;
}

/* Far enough behind that the next snapshot is nearly always there in time; but never so far that
 * the server will have forgotten what was drawn by the time an attack is taken. */
static double ticks_behind(const Timing *timing)
{
    double wanted = 1 + fmin(2 * timing->lateness, MOST_BEHIND_MS * timing->ticks_a_ms);
    double remembered = floor(WIRE_REWIND_MS * timing->ticks_a_ms + 1e-9);
    /* An action is taken up to a tick later than the move before it. */
    double allowed = remembered - timing->lead - 0.5;
    return fmax(fmin(wanted, allowed), -MOST_AHEAD_MS * timing->ticks_a_ms);
}

void timing_advance(Timing *timing, uint64_t now_ms)
{
    double passed_ms = (double)(now_ms - timing->drawn_ms);
    timing->drawn_ms = now_ms;
    timing->draw_tick += passed_ms * timing->ticks_a_ms;
    if (timing->held) {
        timing->draw_tick = fmin(timing->draw_tick, timing->held_at);
        return;
    }
    double off = timing_estimate(timing, (double)now_ms) - ticks_behind(timing) - timing->draw_tick;
    double most = passed_ms * timing->ticks_a_ms * MOST_HASTE;
    if (fabs(off) > SETTLE_MS * timing->ticks_a_ms)
        timing->draw_tick += off;
    else
        timing->draw_tick += CLAMP(off * fmin(passed_ms / SETTLE_MS, 1), -most, most);
}
