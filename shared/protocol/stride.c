#include "protocol/stride.h"

void stride_apply(Stride stride, WireMotion *motion)
{
    int32_t ticks = (int32_t)motion->leg.ticks;
    Vec way = {FIX(stride.by.x), FIX(stride.by.y)};
    Vec end = vec_add(cell_centre(stride.from), way);
    Vec velocity = {way.x / ticks, way.y / ticks};
    motion->leg.velocity = velocity;
    motion->leg.origin = (Vec){end.x - velocity.x * ticks, end.y - velocity.y * ticks};
    motion->facing = vec_angle(way);
}

static bool is_on_a_map(Cell cell)
{
    return (uint32_t)cell.x < GRID_MAX_SIDE && (uint32_t)cell.y < GRID_MAX_SIDE;
}

bool stride_from(const WireMotion *motion, Stride *stride)
{
    Leg leg = motion->leg;
    if (leg.ticks == 0 || leg.ticks > STRIDE_MOST_TICKS)
        return false;
    leg.start = 0;
    /* The origin is off its cell's centre by under `ticks` units, which is under half a cell. */
    Cell from = cell_of(leg.origin), to = cell_of(leg_position(&leg, leg.ticks));
    if (!is_on_a_map(from) || !is_on_a_map(to))
        return false;
    *stride = (Stride){from, cell_at(to.x - from.x, to.y - from.y)};
    WireMotion told = *motion;
    stride_apply(*stride, &told);
    return vec_equal(told.leg.origin, leg.origin) && vec_equal(told.leg.velocity, leg.velocity) &&
           told.facing == motion->facing;
}
