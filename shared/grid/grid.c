#include "grid/grid.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/pages.h"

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
    Grid grid = {width, height, .flags = NEW(uint8_t, count)};
    for (size_t i = 0; i < count; i++)
        grid.flags[i] = terrain_flags(terrain[i]);
    return grid;
}

void grid_destroy(Grid *grid)
{
    free(grid->flags);
    free(grid->marks);
    *grid = (Grid){0};
}

static void mark(Grid *grid, Cell cell, bool on)
{
    uint32_t *word = &grid->marks[grid_strip_index(grid, cell)];
    *word = (*word & ~grid_strip_bit(cell)) | (on ? grid_strip_bit(cell) : 0);
}

void grid_add_marks(Grid *grid)
{
    assert(!grid->marks);
    grid->marks = NEW_TABLE(uint32_t, grid_strip_words(grid));
    const uint8_t *flags = grid->flags;
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width; x++)
            if (*flags++)
                mark(grid, cell_at(x, y), true);
}

void grid_set_flags(Grid *grid, Cell cell, uint8_t flags)
{
    assert(grid_contains(grid, cell));
    grid->flags[grid_index(grid, cell)] = flags;
    if (grid->marks)
        mark(grid, cell, flags != 0);
}

void grid_add_flags(Grid *grid, Cell cell, uint8_t flags)
{
    grid_set_flags(grid, cell, grid_flags(grid, cell) | flags);
}
