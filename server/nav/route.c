#include "nav/route.h"

#include "grid/sweep.h"

static bool same_heading(Cell a, Cell b, Cell c)
{
    return route_sign(b.x - a.x) == route_sign(c.x - b.x) &&
           route_sign(b.y - a.y) == route_sign(c.y - b.y);
}

void route_extend(NavPath *path, Cell start, Cell point)
{
    Cell last = path->count > 0 ? path->points[path->count - 1] : start;
    Cell before = path->count > 1 ? path->points[path->count - 2] : start;
    if (path->partial || cell_equal(last, point))
        return;
    if (same_heading(before, last, point))
        path->points[path->count - 1] = point;
    else if (path->count < NAV_PATH_POINTS)
        path->points[path->count++] = point;
    else
        path->partial = true;
}

uint32_t route_steps(Cell from, Cell to, Cell *steps)
{
    int32_t across = abs(to.x - from.x);
    int32_t down = abs(to.y - from.y);
    int32_t dx = route_sign(to.x - from.x);
    int32_t dy = route_sign(to.y - from.y);
    for (int32_t step = 1; step <= MAX(across, down); step++)
        *steps++ = cell_at(from.x + MIN(step, across) * dx, from.y + MIN(step, down) * dy);
    return (uint32_t)MAX(across, down);
}

/* Whether every cell after `from`, up to and with `to`, is open. */
static bool lane_clear(const Lanes *lanes, int32_t lane, int32_t from, int32_t to)
{
    int32_t place = to > from ? from + 1 : to;
    for (int32_t left = abs(to - from); left > 0; left -= LANE_SPAN, place += LANE_SPAN)
        if (~lanes_ahead(lanes, lane, place) & (((uint64_t)1 << MIN(left, LANE_SPAN)) - 1))
            return false;
    return true;
}

static bool straight_clear(const Ground *ground, Cell from, Cell to)
{
    return from.y == to.y ? lane_clear(&ground->rows, from.y, from.x, to.x)
                          : lane_clear(&ground->columns, from.x, from.y, to.y);
}

static bool diagonal_clear(const Ground *ground, Cell from, Cell to)
{
    int32_t dx = route_sign(to.x - from.x);
    int32_t dy = route_sign(to.y - from.y);
    for (int32_t x = from.x, y = from.y; x != to.x; x += dx, y += dy)
        if (!ground_allows_diagonal(ground, x, y, dx, dy))
            return false;
    return true;
}

/* The grid's marks round a creature are in the cache, where its lanes seldom are. */
static bool in_the_open(const Grid *grid, Cell from, Cell to)
{
    return cell_equal(from, to) ||
           sweep_line(grid, cell_centre(from), cell_centre(to), CELL_STOPS_FEET) == SWEEP_CLEAR;
}

bool route_plain(const Ground *ground, Cell from, Cell to, NavPath *out)
{
    Cell bend = route_bend(from, to);
    bool open = in_the_open(ground->grid, from, bend) && in_the_open(ground->grid, bend, to);
    if (!open && (!straight_clear(ground, bend, to) || !diagonal_clear(ground, from, bend))) {
        bend = route_bend(to, from);
        if (!straight_clear(ground, from, bend) || !diagonal_clear(ground, bend, to))
            return false;
    }
    *out = (NavPath){0};
    route_extend(out, from, bend);
    route_extend(out, from, to);
    return true;
}
