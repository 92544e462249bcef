#include "sim/sight.h"

#include <stdlib.h>
#include <string.h>

#include "grid/line.h"

enum { UNSEEN = UINT8_MAX };

/* Someone who hovers at the edge of a cell keeps the sight that they had. */
#define CENTRE_SLACK (FIX_ONE * 3 / 4)

static const Cell sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

Vec sight_viewpoint(const World *world, const Character *character)
{
    /* From inside something solid, they would look out of its back as well. */
    const Entity *body = world_find(world, character->body);
    bool walled_in = body && (body->flags & ENTITY_HIDDEN) &&
                     !grid_walkable(&world->grid, cell_of(body->position));
    return walled_in ? character->hid_from : character->walker.position;
}

static bool opaque(const Grid *grid, Cell cell)
{
    return grid_flags(grid, cell) & CELL_STOPS_SIGHT;
}

/* NULL outside the square. */
static uint8_t *steps_at(const Sight *sight, Cell cell)
{
    uint32_t side = 2 * (uint32_t)sight->reach + 1;
    uint32_t x = (uint32_t)(cell.x - sight->centre.x + sight->reach);
    uint32_t y = (uint32_t)(cell.y - sight->centre.y + sight->reach);
    return sight->steps.count && x < side && y < side ? &sight->steps.items[y * side + x] : NULL;
}

uint32_t sight_steps(const Sight *sight, Cell cell)
{
    const uint8_t *steps = steps_at(sight, cell);
    return steps ? *steps : UNSEEN;
}

/* Returns whether sight stops there. */
static inline bool mark(Sight *sight, const Grid *grid, Cell cell, uint8_t steps)
{
    uint8_t *known = steps_at(sight, cell);
    if (!known)
        return true;
    uint8_t flags = grid_flags(grid, cell);
    if ((flags & CELL_DOOR) && *known == UNSEEN)
        ARRAY_PUSH(sight->doors, (SightDoor){cell, flags & CELL_STOPS_SIGHT});
    *known = MIN(*known, steps);
    return flags & CELL_STOPS_SIGHT;
}

/* An eighth of the view from the centre of one cell. */
typedef struct {
    Sight *sight;
    const Grid *grid;
    Cell from, ahead, aside;
    uint8_t steps;
} Octant;

/* Exact, so that no light gets between two walls that touch at a corner. */
typedef struct {
    int32_t aside, ahead;
} Slope;

static bool is_below(Slope a, Slope b)
{
    return a.aside * b.ahead < b.aside * a.ahead;
}

/* Shadow casting: follows the light between two slopes outwards, a row at a time. */
static void cast(const Octant *octant, int32_t row, Slope low, Slope high)
{
    for (; is_below(low, high); row++) {
        for (int32_t at = low.aside * (row - 1) / low.ahead; at <= row; at++) {
            Slope starts = {2 * at - 1, 2 * row + 1}, ends = {2 * at + 1, 2 * row - 1};
            if (!is_below(starts, high) || !is_below(low, high))
                break;
            Cell cell = cell_at(octant->from.x + row * octant->ahead.x + at * octant->aside.x,
                                octant->from.y + row * octant->ahead.y + at * octant->aside.y);
            if (!is_below(low, ends) || !mark(octant->sight, octant->grid, cell, octant->steps))
                continue;
            if (is_below(low, starts))
                cast(octant, row + 1, low, starts);
            low = ends;
        }
    }
}

static void look_from(Sight *sight, const Grid *grid, Cell from, uint8_t steps)
{
    for (size_t i = 0; i < 2 * COUNT_OF(sides); i++) {
        Octant octant = {sight, grid, from, sides[i / 2], sides[(i / 2 + 1 + i % 2 * 2) % 4],
                         steps};
        cast(&octant, 1, (Slope){0, 1}, (Slope){1, 1});
    }
}

typedef struct {
    Cell cell;
    uint8_t steps;
} Stand;

static bool is_listed(const Stand *stands, size_t count, Cell cell)
{
    for (size_t i = 0; i < count; i++)
        if (cell_equal(stands[i].cell, cell))
            return true;
    return false;
}

/* The player's steps: one of them round a corner can show the whole of a corridor. */
static void look_from_nearby(Sight *sight, const Grid *grid)
{
    Stand stands[1 + 2 * SIGHT_MARGIN_STEPS * (SIGHT_MARGIN_STEPS + 1)] = {{sight->centre, 0}};
    mark(sight, grid, sight->centre, 0);
    for (size_t i = 0, count = 1; i < count; i++) {
        Stand stand = stands[i];
        look_from(sight, grid, stand.cell, stand.steps);
        for (size_t side = 0; side < COUNT_OF(sides) && stand.steps < SIGHT_MARGIN_STEPS; side++) {
            Cell next = cell_at(stand.cell.x + sides[side].x, stand.cell.y + sides[side].y);
            if (!opaque(grid, next) && !is_listed(stands, count, next))
                stands[count++] = (Stand){next, (uint8_t)(stand.steps + 1)};
        }
    }
}

/* The other's steps. */
static void spread(Sight *sight, const Grid *grid, uint8_t steps)
{
    int32_t side = 2 * sight->reach + 1;
    const uint8_t *first = sight->steps.items, *end = first + sight->steps.count;
    for (const uint8_t *at = first; (at = memchr(at, steps, (size_t)(end - at))); at++) {
        int32_t index = (int32_t)(at - first);
        Cell cell = cell_at(sight->centre.x - sight->reach + index % side,
                            sight->centre.y - sight->reach + index / side);
        for (size_t i = 0; i < COUNT_OF(sides) && !opaque(grid, cell); i++)
            mark(sight, grid, cell_at(cell.x + sides[i].x, cell.y + sides[i].y),
                 (uint8_t)(steps + 1));
    }
}

static bool still_holds(const Sight *sight, const Grid *grid, Vec viewpoint, int32_t reach)
{
    Vec centre = cell_centre(sight->centre);
    if (sight->reach != reach || fix_abs(viewpoint.x - centre.x) > CENTRE_SLACK ||
        fix_abs(viewpoint.y - centre.y) > CENTRE_SLACK ||
        !line_passable(grid, viewpoint, centre, CELL_STOPS_SIGHT))
        return false;
    for (uint32_t i = 0; i < sight->doors.count; i++)
        if (opaque(grid, sight->doors.items[i].cell) != sight->doors.items[i].shut)
            return false;
    return true;
}

void sight_update(Sight *sight, const Grid *grid, Vec viewpoint, Fix radius)
{
    int32_t reach = fix_floor(radius) + 2;
    if (still_holds(sight, grid, viewpoint, reach))
        return;
    uint32_t count = (uint32_t)((2 * reach + 1) * (2 * reach + 1));
    ARRAY_RESERVE(sight->steps, count);
    memset(sight->steps.items, UNSEEN, count);
    sight->steps.count = count;
    sight->doors.count = 0;
    sight->centre = cell_of(viewpoint);
    sight->reach = reach;
    look_from_nearby(sight, grid);
    for (int steps = 0; steps < SIGHT_KEEP_STEPS; steps++)
        spread(sight, grid, (uint8_t)steps);
}

void sight_free(Sight *sight)
{
    free(sight->steps.items);
    free(sight->doors.items);
    *sight = (Sight){0};
}
