/* grid.h: the cells of a world, and what each one stops. */
#pragma once
#include <stddef.h>

#include "base/fix.h"

#define GRID_MAX_SIDE 8192

/* What a map is made of. The numbers go on the wire. */
typedef enum {
    TERRAIN_FLOOR,
    TERRAIN_WALL,
    TERRAIN_WATER,
    TERRAIN_LOW_COVER,
    TERRAIN_COUNT
} Terrain;

enum {
    CELL_STOPS_FEET = 1,
    CELL_STOPS_SIGHT = 2,
    CELL_STOPS_SHOTS = 4,
    CELL_LOW_COVER = 8,
    CELL_DOOR = 16,
    /* Its CELL_STOPS flags change at run time: a door, or where a prop may stand. */
    CELL_GATE = 32,
    CELL_SOLID = CELL_STOPS_FEET | CELL_STOPS_SIGHT | CELL_STOPS_SHOTS,
};

typedef struct {
    int16_t x, y;
} Cell;

typedef struct {
    int32_t width, height;
    uint8_t *flags; /* Row by row. */
    /* NULL, or a bit for each cell that has any flag, in strips that run down the map. A cache
     * line holds 32 by 16 cells, so most questions about a place read one and no flags at all. */
    uint32_t *marks;
} Grid;

enum { GRID_STRIP_CELLS = 32 };

/* `terrain` holds a Terrain a cell, row by row. */
Grid grid_create(int32_t width, int32_t height, const uint8_t *terrain);
void grid_destroy(Grid *grid);
/* Makes its marks, which change no answer. From then on only the two below may alter a cell. */
void grid_add_marks(Grid *grid);
/* The cell must be on the grid. */
void grid_set_flags(Grid *grid, Cell cell, uint8_t flags);
void grid_add_flags(Grid *grid, Cell cell, uint8_t flags);
uint8_t terrain_flags(Terrain terrain);
const char *terrain_name(Terrain terrain);

static inline Cell cell_at(int32_t x, int32_t y)
{
    return (Cell){(int16_t)x, (int16_t)y};
}

static inline Cell cell_of(Vec place)
{
    return cell_at(fix_floor(place.x), fix_floor(place.y));
}

static inline Vec cell_centre(Cell cell)
{
    return (Vec){FIX(cell.x) + FIX_HALF, FIX(cell.y) + FIX_HALF};
}

static inline bool cell_equal(Cell a, Cell b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool grid_contains(const Grid *grid, Cell cell)
{
    return (uint32_t)cell.x < (uint32_t)grid->width && (uint32_t)cell.y < (uint32_t)grid->height;
}

/* The cell must be on the grid. */
static inline uint32_t grid_index(const Grid *grid, Cell cell)
{
    return (uint32_t)(cell.y * grid->width + cell.x);
}

/* Which word of the marks holds a cell of the grid. A blank strip follows the last. */
static inline uint32_t grid_strip_index(const Grid *grid, Cell cell)
{
    return (uint32_t)cell.x / GRID_STRIP_CELLS * (uint32_t)grid->height + (uint32_t)cell.y;
}

static inline uint32_t grid_strip_bit(Cell cell)
{
    return 1U << (uint32_t)cell.x % GRID_STRIP_CELLS;
}

static inline size_t grid_strip_words(const Grid *grid)
{
    return ((size_t)grid->width / GRID_STRIP_CELLS + 2) * (size_t)grid->height;
}

/* Everything beyond the edge is solid. */
static inline uint8_t grid_flags(const Grid *grid, Cell cell)
{
    if (!grid_contains(grid, cell))
        return CELL_SOLID;
    if (grid->marks && !(grid->marks[grid_strip_index(grid, cell)] & grid_strip_bit(cell)))
        return 0;
    return grid->flags[grid_index(grid, cell)];
}

static inline bool grid_walkable(const Grid *grid, Cell cell)
{
    return !(grid_flags(grid, cell) & CELL_STOPS_FEET);
}
