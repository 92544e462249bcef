#include "ai/ways.h"

#include "grid/line.h"
#include "sim/places.h"

Cell ways_footing(const Thought *thought)
{
    Cell cell = cell_of(thought->self->position);
    return grid_walkable(&thought->world->grid, cell) ? cell
                                                      : place_nearest_floor(thought->world, cell);
}

bool ways_reachable(const Thought *thought, Cell cell)
{
    return nav_reachable(thought->world->nav, thought_mover(thought), ways_footing(thought), cell);
}

Fix ways_length(const Thought *thought, Cell to, Fix limit)
{
    return nav_distance(thought->world->nav, thought_mover(thought), ways_footing(thought), to,
                        limit, 0);
}

void ways_flood(const Thought *thought, Fix limit)
{
    nav_flood(thought->world->nav, thought_mover(thought), ways_footing(thought), limit, 0);
}

bool ways_straight(const Thought *thought, Vec to)
{
    const Grid *grid = &thought->world->grid;
    Vec from = thought->self->position;
    Vec side = vec_resize((Vec){from.y - to.y, to.x - from.x}, FIX_ONE / 4);
    return line_passable(grid, from, to, CELL_STOPS_FEET) &&
           line_passable(grid, vec_add(from, side), vec_add(to, side), CELL_STOPS_FEET) &&
           line_passable(grid, vec_sub(from, side), vec_sub(to, side), CELL_STOPS_FEET);
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

Cell ways_step_toward(Cell from, Cell to)
{
    return cell_at(from.x + sign(to.x - from.x), from.y + sign(to.y - from.y));
}

bool ways_first_step(const Thought *thought, Cell to, Cell *step)
{
    NavPath path;
    Cell from = ways_footing(thought);
    /* Measuring is bounded and paid for, and a search for so short a path is no larger. */
    if (ways_length(thought, to, NAV_FLOOD_MOST) == NAV_FAR ||
        !nav_find_now(thought->world->nav, thought_mover(thought), from, to, &path, NULL))
        return false;
    *step = path.count ? ways_step_toward(from, path.points[0]) : from;
    return true;
}
