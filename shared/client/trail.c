#include "client/trail.h"

#include <math.h>
#include <string.h>

/* The time in which slack falls to a third. More of it takes longer, or it would look a jump. */
#define FADE_MS_A_CELL 180.0
#define FADE_LEAST_MS 60.0
#define FADE_MOST_MS 200.0
#define BRIDGE_CELLS_A_TICK 0.3

Point slack_at(const Slack *slack, uint64_t now_ms)
{
    double fade_ms = FADE_MS_A_CELL * sqrt(slack->by.x * slack->by.x + slack->by.y * slack->by.y);
    double fades = (double)(now_ms - slack->since_ms) / CLAMP(fade_ms, FADE_LEAST_MS, FADE_MOST_MS);
    return fades > 16 ? (Point){0, 0} : point_add((Point){0, 0}, slack->by, exp(-fades));
}

bool slack_absorb(Slack *slack, Point jump, uint64_t now_ms)
{
    Point by = point_add(slack_at(slack, now_ms), jump, -1);
    bool small = by.x * by.x + by.y * by.y <= SNAP_CELLS * SNAP_CELLS;
    *slack = (Slack){small ? by : (Point){0, 0}, now_ms};
    return small;
}

Point leg_point(const Leg *leg, double tick)
{
    double gone = MAX(tick - leg->start, 0);
    return point_add(point_of(leg->origin), point_of(leg->velocity),
                     leg->ticks ? MIN(gone, leg->ticks) : gone);
}

/* A leg may not lead to the next one's origin: it had no known end, or one between them was lost.
 * The gap is then made up over its last ticks. */
static Point bridge(const Leg *leg, const Leg *next, double tick)
{
    Point gap = point_add(point_of(next->origin), leg_point(leg, next->start), -1);
    double cells = hypot(gap.x, gap.y);
    double ticks = CLAMP(cells / BRIDGE_CELLS_A_TICK, 1, next->start - leg->start);
    double share = cells > SNAP_CELLS ? 0 : MAX(1 - (next->start - tick) / ticks, 0);
    return point_add(leg_point(leg, tick), gap, share);
}

static Point path_point(const Trail *trail, double tick)
{
    uint32_t at = 0;
    while (at + 1 < trail->count && tick < trail->legs[at].start)
        at++;
    return at ? bridge(&trail->legs[at], &trail->legs[at - 1], tick) : leg_point(trail->legs, tick);
}

void trail_add(Trail *trail, const Leg *leg, double draw_tick, uint64_t now_ms)
{
    if (trail->count == 0) {
        *trail = (Trail){.legs = {*leg}, .count = 1};
        return;
    }
    if (memcmp(leg, trail->legs, sizeof *leg) == 0)
        return;
    Point before = path_point(trail, draw_tick);
    uint32_t replaced = 0;
    while (replaced < trail->count && trail->legs[replaced].start >= leg->start)
        replaced++;
    uint32_t kept = MIN(trail->count - replaced, TRAIL_LEGS - 1);
    memmove(trail->legs + 1, trail->legs + replaced, kept * sizeof *leg);
    trail->legs[0] = *leg;
    trail->count = kept + 1;
    slack_absorb(&trail->slack, point_add(path_point(trail, draw_tick), before, -1), now_ms);
}

Point trail_point(const Trail *trail, double draw_tick, uint64_t now_ms)
{
    return point_add(path_point(trail, draw_tick), slack_at(&trail->slack, now_ms), 1);
}
