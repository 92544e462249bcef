/* nav.c: a Nav's life, and the questions that it answers at once. */
#include "nav/nav.h"

#include <stdlib.h>

#include "nav/ranging.h"
#include "nav/state.h"

Nav *nav_create(const Grid *grid, uint32_t askers)
{
    Nav *nav = NEW(Nav, 1);
    nav->grid = grid;
    for (Mover mover = 0; mover < MOVER_COUNT; mover++)
        nav->ground[mover] = ground_create(grid, mover);
    nav->regions = regions_create(grid);
    nav->requests = NEW(Request, askers);
    nav->asker_count = askers;
    for (int i = 0; i < TIER_COUNT; i++)
        nav->tiers[i].first = nav->tiers[i].last = NO_ASKER;
    return nav;
}

void nav_destroy(Nav *nav)
{
    if (!nav)
        return;
    for (Mover mover = 0; mover < MOVER_COUNT; mover++)
        ground_destroy(&nav->ground[mover]);
    regions_destroy(&nav->regions);
    flood_free(&nav->flood);
    search_free(&nav->search);
    for (int i = 0; i < TIER_COUNT; i++)
        search_free(&nav->tiers[i].search);
    free(nav->requests);
    free(nav->answers.items);
    free(nav);
}

void nav_cell_changed(Nav *nav, Cell cell)
{
    if (!grid_contains(nav->grid, cell))
        return;
    for (Mover mover = 0; mover < MOVER_COUNT; mover++) {
        bool open = nav_passable(nav, mover, cell);
        if (open == ground_open(&nav->ground[mover], cell.x, cell.y))
            continue;
        ground_set(&nav->ground[mover], cell, open);
        regions_cell_changed(&nav->regions, mover, cell);
    }
}

bool nav_passable(const Nav *nav, Mover mover, Cell cell)
{
    return mover_passes(mover, grid_flags(nav->grid, cell));
}

bool nav_reachable(Nav *nav, Mover mover, Cell from, Cell to)
{
    return nav_passable(nav, mover, from) && nav_passable(nav, mover, to) &&
           regions_connected(&nav->regions, mover, from, to);
}

static int64_t gap_squared(Cell a, Cell b)
{
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

typedef struct {
    Mover mover;
    Cell from, goal;
    uint32_t area;
    bool found;
    Cell best;
    int64_t gap; /* Squared: of the best so far, or else the radius. */
} Nearest;

/* Of cells equally near the goal, the one on the asker's side wins. */
static void consider(Nav *nav, Nearest *nearest, Cell cell)
{
    int64_t gap = gap_squared(cell, nearest->goal);
    if (gap > nearest->gap || !nav_passable(nav, nearest->mover, cell))
        return;
    if (nearest->found && gap == nearest->gap &&
        gap_squared(cell, nearest->from) >= gap_squared(nearest->best, nearest->from))
        return;
    if (regions_area(&nav->regions, nearest->mover, cell) != nearest->area)
        return;
    nearest->found = true;
    nearest->best = cell;
    nearest->gap = gap;
}

/* The cells of the grid that lie on a square round the goal. */
static void consider_ring(Nav *nav, Nearest *nearest, int32_t ring)
{
    const Grid *grid = nav->grid;
    Cell goal = nearest->goal;
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        int32_t row = goal.y + sign * ring;
        int32_t column = goal.x + sign * ring;
        if (row >= 0 && row < grid->height)
            for (int32_t x = MAX(goal.x - ring, 0); x <= MIN(goal.x + ring, grid->width - 1); x++)
                consider(nav, nearest, cell_at(x, row));
        if (column >= 0 && column < grid->width)
            for (int32_t y = MAX(goal.y - ring + 1, 0); y < MIN(goal.y + ring, grid->height); y++)
                consider(nav, nearest, cell_at(column, y));
    }
}

bool nav_nearest_reachable(Nav *nav, Mover mover, Cell from, Cell goal, int32_t radius, Cell *out)
{
    if (radius < 0 || !nav_passable(nav, mover, from))
        return false;
    Nearest nearest = {.mover = mover,
                       .from = from,
                       .goal = goal,
                       .area = regions_area(&nav->regions, mover, from),
                       .gap = (int64_t)radius * radius};
    /* `from` itself is reachable, so even a vast radius ends there. */
    for (int32_t ring = 0; (int64_t)ring * ring <= nearest.gap; ring++)
        consider_ring(nav, &nearest, ring);
    if (nearest.found)
        *out = nearest.best;
    return nearest.found;
}

void nav_flood(Nav *nav, Mover mover, Cell from, Fix limit, Fix door_cost)
{
    FloodOrder order = {nav->grid, &nav->ground[mover], from, limit, door_cost, .has_goal = false};
    nav_charge(nav, flood_run(&nav->flood, order));
}

Fix nav_flood_distance(const Nav *nav, Cell cell)
{
    return flood_distance(&nav->flood, cell);
}

Fix nav_distance(Nav *nav, Mover mover, Cell from, Cell to, Fix limit, Fix door_cost)
{
    Fix distance;
    if (ranging_at_once(nav, mover, from, to, limit, &distance))
        return distance;
    if (nav_passable(nav, mover, from) && !nav_reachable(nav, mover, from, to))
        return NAV_FAR;
    FloodOrder order = {nav->grid, &nav->ground[mover], from, limit, door_cost, true, to};
    nav_charge(nav, flood_run(&nav->flood, order));
    return flood_distance(&nav->flood, to);
}

NavStats nav_stats(const Nav *nav)
{
    return nav->stats;
}
