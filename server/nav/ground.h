/* ground.h: where one class of mover may stand, as a bit a cell.
 *
 * The bits are kept by row and again by column, so that one load tests a long stretch in either
 * direction. Blocked margins surround them, so the cells next to the grid need no bounds check. */
#pragma once
#include <endian.h>
#include <string.h>

#include "nav/nav.h"

/* How many cells, beyond the one where it starts, one read covers. */
#define LANE_SPAN 56

/* Rows or columns. A cell is named by its lane and its place along it. */
typedef struct {
    uint8_t *bytes;
    int32_t stride;
} Lanes;

typedef struct {
    Lanes rows, columns;
    const Grid *grid;
} Ground;

/* Borrows the grid. */
Ground ground_create(const Grid *grid, Mover mover);
void ground_destroy(Ground *ground);
void ground_set(Ground *ground, Cell cell, bool open);

static inline bool mover_passes(Mover mover, uint8_t flags)
{
    return !(flags & CELL_STOPS_FEET) || (mover == MOVER_DOOR_OPENER && (flags & CELL_DOOR));
}

enum { LANE_MARGIN = 64 };

static inline uint8_t *lanes_byte(const Lanes *lanes, int32_t lane, int32_t place)
{
    return lanes->bytes + (ptrdiff_t)(lane + 1) * lanes->stride + ((place + LANE_MARGIN) >> 3);
}

/* The open cells from `place` onwards, which is the lowest bit. */
static inline uint64_t lanes_ahead(const Lanes *lanes, int32_t lane, int32_t place)
{
    uint64_t word;
    memcpy(&word, lanes_byte(lanes, lane, place), sizeof word);
    return le64toh(word) >> ((place + LANE_MARGIN) & 7);
}

/* The open cells from `place` backwards, which is the highest bit. */
static inline uint64_t lanes_behind(const Lanes *lanes, int32_t lane, int32_t place)
{
    uint64_t word;
    memcpy(&word, lanes_byte(lanes, lane, place) - 7, sizeof word);
    return le64toh(word) << (7 - ((place + LANE_MARGIN) & 7));
}

/* The cell must be on the grid or next to it. */
static inline bool ground_open(const Ground *ground, int32_t x, int32_t y)
{
    return *lanes_byte(&ground->rows, y, x) >> ((x + LANE_MARGIN) & 7) & 1;
}

/* Whether a diagonal step from a cell on the grid ends on open ground and cuts no corner. */
static inline bool ground_allows_diagonal(const Ground *ground, int32_t x, int32_t y, int32_t dx,
                                          int32_t dy)
{
    return (lanes_ahead(&ground->rows, y + dy, MIN(x, x + dx)) & 3) == 3 &&
           ground_open(ground, x + dx, y);
}
