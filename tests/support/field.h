/* field.h: grids for tests, and a plain Dijkstra to hold the pathfinder against. */
#pragma once
#include "base/rng.h"
#include "nav/nav.h"

/* Rows that each end in a newline: # wall, ~ water, = low cover, + closed door, / open door. */
Grid field_draw(const char *picture);
Grid field_open(int32_t width, int32_t height);
/* Scattered rock, water and low cover, stretches of wall, and gates of both sorts, open and shut.
 */
Grid field_random(Rng *rng, int32_t width, int32_t height);
Cell field_any_cell(Rng *rng, const Grid *grid);

bool field_passable(const Grid *grid, Mover mover, Cell cell);

/* The walking distance to every cell, or INFINITY. `from` need not be passable. Free it. */
double *field_distances(const Grid *grid, Mover mover, Cell from, double door_cost);

/* Fails the test unless the path keeps every rule. Moves `at` to its end and returns its length. */
double field_follow(const Grid *grid, Mover mover, Cell *at, const NavPath *path);
