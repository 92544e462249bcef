/* frontier.h: the nodes of one A* search, found by cell and taken in order of promise.
 *
 * Its size follows the search and not the map. Zeroed is ready for frontier_start. */
#pragma once
#include "base/memory.h"
#include "grid/grid.h"

#define NO_NODE UINT32_MAX

typedef struct {
    uint64_t cost; /* From the start. */
    Cell cell;
    uint32_t parent;
    uint32_t older; /* The next node of its slot: an index plus one, or 0. */
    int8_t dx, dy;  /* The last step on the way here. */
    bool closed;
} PathNode;

typedef struct {
    uint64_t rank;
    uint32_t node;
} FrontierEntry;

typedef struct {
    ARRAY(PathNode) nodes;
    ARRAY(FrontierEntry) heap;
    /* A square of cells round the first node, onto which the rest of the map wraps. Each holds its
     * newest node's index plus one. So every short search touches the same few cache lines. The
     * square grows with the search, and what lies beyond it is zero. */
    uint32_t *slots;
    uint32_t side, slot_room;
} Frontier;

/* Leaves it with one open node, and keeps its memory. */
void frontier_start(Frontier *frontier, Cell from);
/* Fills the slots, which must be empty, from nodes that have been put in place some other way. */
void frontier_index(Frontier *frontier);
void frontier_free(Frontier *frontier);

/* Gives the cell's node, for the caller to say how it got there, or NULL when the cell is already
 * known at no greater cost. `estimate` is the least that the rest of the way can cost. */
PathNode *frontier_offer(Frontier *frontier, Cell cell, uint64_t cost, uint32_t estimate);

/* Closes the most promising open node and gives its index, or NO_NODE. */
uint32_t frontier_take(Frontier *frontier);
