/* route.h: the geometry of paths, and the routes that need no search. */
#pragma once
#include <stdlib.h>

#include "nav/ground.h"

/* 3363 / 2378 is the root of 2 to seven places. Whole costs make equal paths tie exactly. */
enum { COST_STRAIGHT = 2378, COST_DIAGONAL = 3363 };

static inline int32_t route_sign(int32_t value)
{
    return (value > 0) - (value < 0);
}

/* The cost between two cells of the grid with nothing in the way. */
static inline uint32_t route_cost(Cell from, Cell to)
{
    uint32_t across = (uint32_t)abs(to.x - from.x);
    uint32_t down = (uint32_t)abs(to.y - from.y);
    return MAX(across, down) * COST_STRAIGHT + MIN(across, down) * (COST_DIAGONAL - COST_STRAIGHT);
}

static inline Fix route_length(uint64_t cost)
{
    return fix_saturate((int64_t)((cost * FIX_ONE + COST_STRAIGHT / 2) / COST_STRAIGHT));
}

/* Where a route that takes all its diagonal steps first turns straight. */
static inline Cell route_bend(Cell from, Cell to)
{
    int32_t steps = MIN(abs(to.x - from.x), abs(to.y - from.y));
    return cell_at(from.x + steps * route_sign(to.x - from.x),
                   from.y + steps * route_sign(to.y - from.y));
}

/* Extends a path that began at `start`, or marks it partial when there is no room. */
void route_extend(NavPath *path, Cell start, Cell point);

/* Lists the cells after `from` on the route that takes its diagonal steps first. Returns how many.
 */
uint32_t route_steps(Cell from, Cell to, Cell *steps);

/* Tries the two routes with one bend, diagonal first and diagonal last. Either is a shortest path.
 * Both cells must be on the grid; `from` need not be open. */
bool route_plain(const Ground *ground, Cell from, Cell to, NavPath *out);
