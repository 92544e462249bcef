#include "nav/frontier.h"

#include <assert.h>
#include <stdlib.h>

#include "nav/route.h"

enum { FIRST_SIDE = 128, ESTIMATE_BITS = 25 };
static_assert(GRID_MAX_SIDE * COST_DIAGONAL < 1 << ESTIMATE_BITS, "an estimate must fit a rank");

static inline uint32_t most_nodes(const Frontier *frontier)
{
    return frontier->side * frontier->side / 4;
}

static inline uint32_t *slot_of(const Frontier *frontier, Cell cell)
{
    Cell first = frontier->nodes.items[0].cell;
    uint32_t column = (uint32_t)(cell.x - first.x) & (frontier->side - 1);
    uint32_t row = (uint32_t)(cell.y - first.y) & (frontier->side - 1);
    return &frontier->slots[row * frontier->side + column];
}

static void empty_slots(Frontier *frontier)
{
    for (uint32_t i = 0; i < frontier->nodes.count; i++)
        *slot_of(frontier, frontier->nodes.items[i].cell) = 0;
}

/* Also makes room for all the nodes that so many slots may hold. */
void frontier_index(Frontier *frontier)
{
    frontier->side = FIRST_SIDE;
    while (frontier->nodes.count >= most_nodes(frontier))
        frontier->side *= 2;
    ARRAY_RESERVE(frontier->nodes, most_nodes(frontier));
    if (frontier->slot_room < frontier->side * frontier->side) {
        free(frontier->slots);
        frontier->slot_room = frontier->side * frontier->side;
        frontier->slots = NEW(uint32_t, frontier->slot_room);
    }
    for (uint32_t i = 0; i < frontier->nodes.count; i++) {
        uint32_t *slot = slot_of(frontier, frontier->nodes.items[i].cell);
        frontier->nodes.items[i].older = *slot;
        *slot = i + 1;
    }
}

void frontier_start(Frontier *frontier, Cell from)
{
    empty_slots(frontier);
    frontier->nodes.count = frontier->heap.count = 0;
    ARRAY_PUSH(frontier->nodes, (PathNode){.cell = from, .parent = NO_NODE});
    ARRAY_PUSH(frontier->heap, (FrontierEntry){0, 0});
    frontier_index(frontier);
}

void frontier_free(Frontier *frontier)
{
    free(frontier->nodes.items);
    free(frontier->heap.items);
    free(frontier->slots);
    *frontier = (Frontier){0};
}

static inline void sift_up(FrontierEntry *heap, uint32_t at, FrontierEntry entry)
{
    for (; at > 0 && heap[(at - 1) / 2].rank > entry.rank; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

/* The hole sinks to the bottom before the last entry rises into it, which spares a branch that
 * cannot be predicted at every level. */
static uint32_t pop(Frontier *frontier)
{
    FrontierEntry *heap = frontier->heap.items;
    uint32_t best = heap[0].node;
    uint32_t count = --frontier->heap.count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1].rank < heap[child].rank;
        if (child == count)
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    sift_up(heap, hole, heap[count]);
    return best;
}

PathNode *frontier_offer(Frontier *frontier, Cell cell, uint64_t cost, uint32_t estimate)
{
    if (frontier->nodes.count == most_nodes(frontier)) {
        empty_slots(frontier);
        frontier_index(frontier);
    }
    PathNode *nodes = frontier->nodes.items;
    uint32_t *slot = slot_of(frontier, cell);
    uint32_t number = *slot;
    while (number && !cell_equal(nodes[number - 1].cell, cell))
        number = nodes[number - 1].older;
    if (!number) {
        nodes[frontier->nodes.count] = (PathNode){.cell = cell, .older = *slot};
        number = *slot = ++frontier->nodes.count;
    } else if (nodes[number - 1].cost <= cost || nodes[number - 1].closed) {
        return NULL;
    }
    nodes[number - 1].cost = cost;

    /* Of equal totals, the one nearer the goal comes first. A node that has become cheaper is in
     * the heap twice, and is closed by the time its older entry comes up. */
    uint64_t rank = (cost + estimate) << ESTIMATE_BITS | estimate;
    ARRAY_RESERVE(frontier->heap, (size_t)frontier->heap.count + 1);
    sift_up(frontier->heap.items, frontier->heap.count++, (FrontierEntry){rank, number - 1});
    return &nodes[number - 1];
}

uint32_t frontier_take(Frontier *frontier)
{
    while (frontier->heap.count) {
        uint32_t index = pop(frontier);
        PathNode *node = &frontier->nodes.items[index];
        if (!node->closed) {
            node->closed = true;
            return index;
        }
    }
    return NO_NODE;
}
