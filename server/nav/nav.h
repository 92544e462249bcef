/* nav.h: paths, reachability and walking distance on a grid.
 *
 * Moves go in 8 directions, a diagonal costs the root of 2, and none cuts a corner. Everything is
 * deterministic: work is counted in nodes, never in time. Once warm, nothing allocates. */
#pragma once
#include "grid/grid.h"

typedef struct Nav Nav;

typedef enum {
    MOVER_WALKER,      /* Stopped by whatever stops feet. */
    MOVER_DOOR_OPENER, /* Also passes closed doors, at no extra cost. */
    MOVER_COUNT
} Mover;

#define NAV_PATH_POINTS 14

/* The turning points after the start. Each lies straight or diagonally from the one before. */
typedef struct {
    Cell points[NAV_PATH_POINTS];
    uint8_t count; /* 0 when the start is the goal. */
    bool partial;  /* The path goes on: ask again from its last point. */
} NavPath;

/* Borrows the grid for its whole life. Whoever asks for paths is a number under `askers`. */
Nav *nav_create(const Grid *grid, uint32_t askers);
void nav_destroy(Nav *nav); /* Accepts NULL. */

/* Call it after a cell's flags have changed. It is cheap for a cell that had CELL_GATE when the
 * Nav was made; any other may cost a pass over the map. */
void nav_cell_changed(Nav *nav, Cell cell);

/* Cells may lie off the grid everywhere below; those are never passable. */
bool nav_passable(const Nav *nav, Mover mover, Cell cell);

/* Answers at once, with no search. False when either cell is not passable. */
bool nav_reachable(Nav *nav, Mover mover, Cell from, Cell to);

/* The cell nearest to `goal` in a straight line, within `radius` cells, that can be reached from
 * `from`. */
bool nav_nearest_reachable(Nav *nav, Mover mover, Cell from, Cell goal, int32_t radius, Cell *out);

typedef enum { NAV_FOUND, NAV_PENDING, NAV_UNREACHABLE } NavStatus;

/* Starts a tick with a budget of nodes, and spends it first on pending searches. They share it
 * fairly: a long search holds up no short one, and none starves. What is left serves this tick's
 * new requests. */
void nav_begin_tick(Nav *nav, uint32_t budget);

/* Then answers every request that has waited that many ticks, whatever is left of the budget. */
void nav_finish_overdue(Nav *nav, uint32_t ticks);

typedef struct {
    uint32_t asker;
    NavStatus status; /* Never NAV_PENDING. */
    NavPath path;
} NavAnswer;

/* Takes the next search that those two finished. Take them all before asking again. */
bool nav_take_answer(Nav *nav, NavAnswer *out);

/* Asks for a shortest path, in place of the asker's pending request if it has one, whose wait it
 * inherits. With NAV_PENDING the answer comes in a later tick, and a gate may have shut across it
 * by then. */
NavStatus nav_request(Nav *nav, uint32_t asker, Mover mover, Cell from, Cell to, NavPath *out);
void nav_cancel(Nav *nav, uint32_t asker);

/* The same search outside the budget, for tools and scripts. `length` may be NULL. */
bool nav_find_now(Nav *nav, Mover mover, Cell from, Cell to, NavPath *out, Fix *length);
/* Likewise, but gives every cell after the start. `steps` needs room for all of the grid's. */
bool nav_find_steps(Nav *nav, Mover mover, Cell from, Cell to, Cell *steps, uint32_t *count);

#define NAV_FLOOD_MOST FIX(96)
#define NAV_FAR FIX_MAX

/* Measures the walking distance from a cell to all within `limit` of it, which is cut to
 * NAV_FLOOD_MOST. Entering a closed door that the mover can pass adds `door_cost`. `from` need
 * not be passable. The nodes are charged to the tick's budget, but the flood is never refused. */
void nav_flood(Nav *nav, Mover mover, Cell from, Fix limit, Fix door_cost);
/* From the last flood; NAV_FAR for a cell that it did not reach. */
Fix nav_flood_distance(const Nav *nav, Cell cell);

/* The walking distance between two cells under a flood's rules, or NAV_FAR when it is over
 * `limit`. Much cheaper than a flood. It may spoil the last flood. */
Fix nav_distance(Nav *nav, Mover mover, Cell from, Cell to, Fix limit, Fix door_cost);

typedef struct {
    uint32_t pending;      /* Requests that wait now. */
    uint32_t budget_left;  /* In this tick. */
    uint32_t longest_wait; /* The most ticks that any request has waited. */
    uint64_t requests, nodes;
} NavStats;

NavStats nav_stats(const Nav *nav);
/* The most ticks that a pending request will have waited if the next tick answers it, or 0 when
 * none waits. */
uint32_t nav_current_wait(const Nav *nav);
