#include "grid/grid.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

static const struct {
    const char *name;
    uint8_t flags;
} terrains[TERRAIN_COUNT] = {
    [TERRAIN_FLOOR] = {"floor", 0},
    [TERRAIN_WALL] = {"wall", CELL_SOLID},
    [TERRAIN_WATER] = {"water", CELL_STOPS_FEET},
    [TERRAIN_LOW_COVER] = {"low_cover", CELL_STOPS_FEET | CELL_LOW_COVER},
};

uint8_t terrain_flags(Terrain terrain)
{
    assert(terrain < TERRAIN_COUNT);
    return terrains[terrain].flags;
}

const char *terrain_name(Terrain terrain)
{
    assert(terrain < TERRAIN_COUNT);
    return terrains[terrain].name;
}

Grid grid_create(int32_t width, int32_t height, const uint8_t *terrain)
{
    assert(width > 0 && width <= GRID_MAX_SIDE && height > 0 && height <= GRID_MAX_SIDE);
    size_t count = (size_t)width * (size_t)height;
    Grid grid = {width, height, NEW(uint8_t, count)};
    for (size_t i = 0; i < count; i++)
        grid.flags[i] = terrain_flags(terrain[i]);
    return grid;
}

void grid_destroy(Grid *grid)
{
    free(grid->flags);
    *grid = (Grid){0};
}
