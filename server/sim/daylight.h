/* daylight.h: day and night. They follow world time, so they go on across restarts. */
#pragma once
#include "sim/world.h"

/* Sets the world's `hour` and `daylight` for this tick. */
void daylight_update(World *world);

static inline bool daylight_is_night(const World *world)
{
    return world->daylight < FIX_HALF;
}

/* Goes from one value at night to another by day, through the twilight. */
static inline Fix daylight_blend(const World *world, Fix at_night, Fix by_day)
{
    return at_night + fix_mul(by_day - at_night, world->daylight);
}

/* How far players are told of things now. */
static inline Fix daylight_view_cells(const World *world)
{
    Fix cells = world->def->view_cells;
    return daylight_blend(world, fix_mul(cells, world->def->night_view_share), cells);
}
