/* In each row a line covers one stretch of cells, which is a mask on that row's marks:
 *
 *     a x x . . . .
 *     . . x x x . .
 *     . . . . x x b
 *
 * The ends of a stretch are rounded, by less than a unit of Fix a row. So a cell that lies within
 * SLACK of being in or out of it decides nothing. */
#include "grid/sweep.h"

#include <stdlib.h>

enum { SLACK = 256, MOST_ROWS = SLACK / 2, WORD_CELLS = 2 * GRID_STRIP_CELLS };

/* One row's share of a line. Places count from the first of two strips, which make one word. */
typedef struct {
    Cell origin;
    uint32_t
        to_second; /* In words; 0 when the line keeps to the first, which saves a cache miss. */
    int64_t enters, leaves;
} Stretch;

static inline uint64_t marks_touched(const Grid *grid, Stretch stretch)
{
    const uint32_t *strip = &grid->marks[grid_strip_index(grid, stretch.origin)];
    uint64_t marks = strip[0] | (uint64_t)strip[stretch.to_second] << GRID_STRIP_CELLS;
    uint64_t first = (uint64_t)MAX(stretch.enters - SLACK, 0) / FIX_ONE;
    uint64_t last = (uint64_t)(stretch.leaves + SLACK) / FIX_ONE;
    return marks & (((uint64_t)2 << last) - ((uint64_t)1 << first));
}

static inline bool passes_inside(Stretch stretch, int32_t place)
{
    return stretch.enters + SLACK < FIX(place + 1) && stretch.leaves - SLACK > FIX(place);
}

Sweep sweep_line(const Grid *grid, Vec from, Vec to, uint8_t stops)
{
    Vec left = from.x < to.x ? from : to;
    Vec right = from.x < to.x ? to : from;
    Cell first = cell_of(left);
    Cell last = cell_of(right);
    if (!grid->marks || !grid_contains(grid, first) || !grid_contains(grid, last))
        return SWEEP_UNSURE;
    Cell origin = cell_at(first.x - first.x % GRID_STRIP_CELLS, first.y);
    Fix end = right.x - FIX(origin.x);
    if (end >= FIX(WORD_CELLS) - SLACK || abs(last.y - first.y) > MOST_ROWS)
        return SWEEP_UNSURE;

    int32_t step = right.y < left.y ? -1 : 1;
    int64_t slope = (int64_t)(right.x - left.x) * FIX_ONE / MAX(abs(right.y - left.y), 1);
    Fix to_edge = step > 0 ? FIX(first.y + 1) - left.y : left.y - FIX(first.y);
    uint32_t to_second = end < FIX(GRID_STRIP_CELLS) - SLACK ? 0 : (uint32_t)grid->height;
    Stretch stretch = {origin, to_second, .enters = left.x - FIX(origin.x)};
    int64_t at_edge = stretch.enters + slope * to_edge / FIX_ONE;
    Sweep found = SWEEP_CLEAR;
    for (;; at_edge += slope) {
        stretch.leaves = MIN(at_edge, end);
        for (uint64_t marks = marks_touched(grid, stretch); marks; marks &= marks - 1) {
            int32_t place = __builtin_ctzll(marks);
            Cell cell = cell_at(origin.x + place, stretch.origin.y);
            if (!(grid->flags[grid_index(grid, cell)] & stops))
                continue;
            if (passes_inside(stretch, place) && !cell_equal(cell, first) &&
                !cell_equal(cell, last))
                return SWEEP_STOPPED;
            found = SWEEP_UNSURE;
        }
        if (stretch.origin.y == last.y)
            return found;
        stretch.origin = cell_at(origin.x, stretch.origin.y + step);
        stretch.enters = stretch.leaves;
    }
}
