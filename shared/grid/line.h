/* line.h: straight lines over the grid, for sight, shots and walking.
 *
 * A line that passes exactly between two cells that touch at a corner is stopped when both stop
 * it, so there is no gap at a diagonal join:
 *
 *     a #        a cannot see b
 *     # b
 */
#pragma once
#include "grid/grid.h"

/* Whether no cell with one of the flags in `stops` lies between the two. The cells of the two
 * ends do not count, so a wall or a door can itself be seen. It is symmetric. */
bool line_clear(const Grid *grid, Vec from, Vec to, uint8_t stops);

/* Where a line from `from` ends: at `to`, or just short of the first cell that stops it. */
Vec line_end(const Grid *grid, Vec from, Vec to, uint8_t stops);

/* Whether a line enters no cell with one of the flags, and cuts the corner of none. */
bool line_passable(const Grid *grid, Vec from, Vec to, uint8_t stops);

/* Whether the line crosses low cover in a cell next to the one where it ends. */
bool line_ends_behind_cover(const Grid *grid, Vec from, Vec to);
