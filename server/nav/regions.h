/* regions.h: which cells can reach which, with no search.
 *
 * A region is a connected area of ground that never changes. Each gate is a region of its own, and
 * while a mover can pass it, it joins the regions beside it. No path cuts a corner, so only the
 * four straight neighbours of a cell matter. */
#pragma once
#include "base/memory.h"
#include "base/table.h"
#include "nav/nav.h"

/* Regions are stored by run, a stretch of one region within a row. For 32 cells in a row: */
typedef struct {
    uint32_t starts;      /* A bit for each cell where a run starts. */
    uint32_t runs_before; /* In all the earlier blocks. */
} RunBlock;

typedef struct {
    Cell cell;
    uint32_t region;
    uint32_t sides[4]; /* The regions beside it. */
} Gate;

typedef struct {
    const Grid *grid;
    RunBlock *blocks;
    uint32_t *region_of_run;
    uint32_t region_count;
    /* The one region in each square of the map, where it has but one. This is small enough to
     * stay in the cache, which the runs of a large map are not. */
    uint32_t *region_of_square;
    uint32_t squares_across;
    bool undivided;    /* The whole map is one region. */
    Table is_gate;     /* By cell index. The value is its place in `gates`, if it has one. */
    ARRAY(Gate) gates; /* Only those that can part one region from another. */
    uint32_t *joined[MOVER_COUNT]; /* A union-find forest of regions. */
    bool joins_stale[MOVER_COUNT];
    bool stale;
} Regions;

/* Borrows the grid. */
Regions regions_create(const Grid *grid);
void regions_destroy(Regions *regions);

/* Tells it that the mover now can, or no longer can, pass a cell. */
void regions_cell_changed(Regions *regions, Mover mover, Cell cell);

/* Equal for two cells exactly when the mover can walk between them, until the next change. The
 * cell must be passable. */
uint32_t regions_area(Regions *regions, Mover mover, Cell cell);
/* Whether the mover can walk between two passable cells. */
bool regions_connected(Regions *regions, Mover mover, Cell one, Cell other);
