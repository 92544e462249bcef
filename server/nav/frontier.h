/* frontier.h: the nodes of one A* search, found by cell and taken in order of promise.
 *
 * Its size follows the search and not the map. Zeroed is ready for frontier_clear. */
#pragma once
#include "base/memory.h"
#include "grid/grid.h"

#define NO_NODE UINT32_MAX

typedef struct {
    uint64_t cost; /* From the start. */
    Cell cell;
    uint32_t parent;
    int8_t dx, dy; /* The last step on the way here. */
    bool closed;
} PathNode;

typedef struct {
    uint64_t rank;
    uint32_t node;
} FrontierEntry;

typedef struct {
    ARRAY(PathNode) nodes;
    ARRAY(FrontierEntry) heap;
    /* Open addressing; a slot holds a node's index plus one. Each search starts with few slots and
     * doubles them, so a short one clears and touches little memory. */
    ARRAY(uint32_t) slots;
    int slot_bits;
} Frontier;

/* Empties it and keeps its memory. */
void frontier_clear(Frontier *frontier);
void frontier_free(Frontier *frontier);

/* Keeps the node unless its cell is already known at no greater cost. `estimate` is the least
 * that the rest of the way can cost. */
void frontier_offer(Frontier *frontier, PathNode node, uint32_t estimate);

/* Closes the most promising open node and gives its index, or NO_NODE. */
uint32_t frontier_take(Frontier *frontier);
