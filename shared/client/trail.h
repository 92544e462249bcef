/* trail.h: an entity's last few legs, as one unbroken path to draw it on. */
#pragma once
#include "grid/leg.h"

typedef struct {
    double x, y;
} Point;

static inline Point point_of(Vec place)
{
    return (Point){fix_to_double(place.x), fix_to_double(place.y)};
}

static inline Point point_add(Point a, Point b, double times)
{
    return (Point){a.x + b.x * times, a.y + b.y * times};
}

/* An error of more cells than this is shown as the jump that it is. */
#define SNAP_CELLS 3.0

/* How far the drawing is from the truth, which fades with time. Zeroed is none. */
typedef struct {
    Point by;
    uint64_t since_ms;
} Slack;

Point slack_at(const Slack *slack, uint64_t now_ms);
/* Hides a jump of the truth. False when it is too large, and nothing is hidden any more. */
bool slack_absorb(Slack *slack, Point jump, uint64_t now_ms);

enum { TRAIL_LEGS = 5 };

/* Zeroed is empty. */
typedef struct {
    Leg legs[TRAIL_LEGS]; /* The newest first. */
    uint32_t count;
    Slack slack;
} Trail;

/* Where a leg puts its entity at a tick that may have a fraction. */
Point leg_point(const Leg *leg, double tick);

/* What is drawn at this moment stays where it is. */
void trail_add(Trail *trail, const Leg *leg, double draw_tick, uint64_t now_ms);
Point trail_point(const Trail *trail, double draw_tick, uint64_t now_ms);
