#include "support/field.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/test.h"

Grid field_open(int32_t width, int32_t height)
{
    return (Grid){width, height, .flags = NEW(uint8_t, (size_t)width * (size_t)height)};
}

Grid field_draw(const char *picture)
{
    const uint8_t legend[128] = {
        ['#'] = terrain_flags(TERRAIN_WALL),
        ['~'] = terrain_flags(TERRAIN_WATER),
        ['='] = terrain_flags(TERRAIN_LOW_COVER),
        ['+'] = CELL_DOOR | CELL_GATE | CELL_SOLID,
        ['/'] = CELL_DOOR | CELL_GATE,
    };
    size_t width = strcspn(picture, "\n");
    size_t height = strlen(picture) / (width + 1);
    Grid grid = field_open((int32_t)width, (int32_t)height);
    for (size_t i = 0; i < width * height; i++)
        grid.flags[i] = legend[(unsigned char)picture[i + i / width]];
    return grid;
}

Cell field_any_cell(Rng *rng, const Grid *grid)
{
    int32_t x = rng_between(rng, 0, grid->width - 1);
    return cell_at(x, rng_between(rng, 0, grid->height - 1));
}

static uint8_t any_gate(Rng *rng)
{
    static const uint8_t gates[] = {CELL_GATE, CELL_GATE | CELL_STOPS_FEET, CELL_GATE | CELL_DOOR,
                                    CELL_GATE | CELL_DOOR | CELL_SOLID};
    return gates[rng_below(rng, COUNT_OF(gates))];
}

static uint8_t any_obstacle(Rng *rng)
{
    static const Terrain terrains[] = {TERRAIN_WALL, TERRAIN_WALL, TERRAIN_WALL, TERRAIN_WATER,
                                       TERRAIN_LOW_COVER};
    return terrain_flags(terrains[rng_below(rng, COUNT_OF(terrains))]);
}

static void add_wall(Rng *rng, Grid *grid)
{
    Cell at = field_any_cell(rng, grid);
    int32_t dx = rng_between(rng, -1, 1);
    int32_t dy = rng_between(rng, -1, 1);
    for (int left = rng_between(rng, 3, 80); left > 0 && grid_contains(grid, at); left--) {
        grid->flags[grid_index(grid, at)] = rng_below(rng, 12) ? CELL_SOLID : any_gate(rng);
        at = cell_at(at.x + dx, at.y + dy);
    }
}

Grid field_random(Rng *rng, int32_t width, int32_t height)
{
    static const uint32_t thousandths[] = {0, 2, 20, 100, 250, 400};
    uint32_t density = thousandths[rng_below(rng, COUNT_OF(thousandths))];
    Grid grid = field_open(width, height);
    for (int32_t i = 0; i < width * height; i++)
        if (rng_below(rng, 1000) < density)
            grid.flags[i] = rng_below(rng, 6) ? any_obstacle(rng) : any_gate(rng);
    for (uint32_t walls = rng_below(rng, 16); walls > 0; walls--)
        add_wall(rng, &grid);
    return grid;
}

bool field_passable(const Grid *grid, Mover mover, Cell cell)
{
    return grid_walkable(grid, cell) ||
           (mover == MOVER_DOOR_OPENER && (grid_flags(grid, cell) & CELL_DOOR));
}

static bool can_step(const Grid *grid, Mover mover, Cell from, Cell to)
{
    bool straight = from.x == to.x || from.y == to.y;
    return field_passable(grid, mover, to) &&
           (straight || (field_passable(grid, mover, cell_at(from.x, to.y)) &&
                         field_passable(grid, mover, cell_at(to.x, from.y))));
}

double *field_distances(const Grid *grid, Mover mover, Cell from, double door_cost)
{
    size_t count = (size_t)grid->width * (size_t)grid->height;
    double *distances = NEW(double, count);
    for (size_t i = 0; i < count; i++)
        distances[i] = INFINITY;
    distances[grid_index(grid, from)] = 0;
    ARRAY(Cell) open = {0};
    ARRAY_PUSH(open, from);
    while (open.count) {
        Cell *nearest = open.items;
        for (Cell *cell = open.items; cell < open.items + open.count; cell++)
            if (distances[grid_index(grid, *cell)] < distances[grid_index(grid, *nearest)])
                nearest = cell;
        Cell at = *nearest;
        *nearest = open.items[--open.count];
        for (int step = 0; step < 9; step++) {
            Cell next = cell_at(at.x + step % 3 - 1, at.y + step / 3 - 1);
            if (step == 4 || !can_step(grid, mover, at, next))
                continue;
            double *known = &distances[grid_index(grid, next)];
            if (isinf(*known))
                ARRAY_PUSH(open, next);
            *known = fmin(*known, distances[grid_index(grid, at)] + (step % 2 ? 1 : M_SQRT2) +
                                      (grid_walkable(grid, next) ? 0 : door_cost));
        }
    }
    free(open.items);
    return distances;
}

double field_follow(const Grid *grid, Mover mover, Cell *at, const NavPath *path)
{
    assert_true(path->count <= NAV_PATH_POINTS);
    assert_true(!path->partial || path->count == NAV_PATH_POINTS);
    double length = 0;
    Cell heading = {0, 0};
    for (int i = 0; i < path->count; i++) {
        int32_t dx = path->points[i].x - at->x;
        int32_t dy = path->points[i].y - at->y;
        assert_true((dx == 0) != (dy == 0) || (dx != 0 && abs(dx) == abs(dy)));
        Cell step = cell_at(CLAMP(dx, -1, 1), CLAMP(dy, -1, 1));
        assert_false(cell_equal(step, heading));
        heading = step;
        while (!cell_equal(*at, path->points[i])) {
            Cell next = cell_at(at->x + step.x, at->y + step.y);
            assert_true(can_step(grid, mover, *at, next));
            *at = next;
        }
        length += hypot(dx, dy);
    }
    return length;
}
