#include "nav/frontier.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "nav/route.h"

enum { FIRST_SLOT_BITS = 8, ESTIMATE_BITS = 25 };
static_assert(GRID_MAX_SIDE * COST_DIAGONAL < 1 << ESTIMATE_BITS, "an estimate must fit a rank");

static inline uint32_t *slot_of(const Frontier *frontier, Cell cell)
{
    uint64_t key = (uint64_t)cell.y << 16 | (uint64_t)cell.x;
    uint32_t at = (uint32_t)(key * 0x9e3779b97f4a7c15U >> (64 - frontier->slot_bits));
    uint32_t *slots = frontier->slots.items;
    while (slots[at] && !cell_equal(frontier->nodes.items[slots[at] - 1].cell, cell))
        at = (at + 1) & (frontier->slots.count - 1);
    return &slots[at];
}

/* Also makes room for all the nodes that this many slots may hold. */
static void resize_slots(Frontier *frontier, int bits)
{
    frontier->slot_bits = bits;
    frontier->slots.count = 1U << bits;
    ARRAY_RESERVE(frontier->slots, frontier->slots.count);
    ARRAY_RESERVE(frontier->nodes, frontier->slots.count / 4);
    memset(frontier->slots.items, 0, frontier->slots.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < frontier->nodes.count; i++)
        *slot_of(frontier, frontier->nodes.items[i].cell) = i + 1;
}

void frontier_clear(Frontier *frontier)
{
    frontier->nodes.count = frontier->heap.count = 0;
    resize_slots(frontier, FIRST_SLOT_BITS);
}

void frontier_free(Frontier *frontier)
{
    free(frontier->nodes.items);
    free(frontier->heap.items);
    free(frontier->slots.items);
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

void frontier_offer(Frontier *frontier, PathNode node, uint32_t estimate)
{
    if (frontier->nodes.count == frontier->slots.count / 4)
        resize_slots(frontier, frontier->slot_bits + 1);
    uint32_t *slot = slot_of(frontier, node.cell);
    if (*slot == 0) {
        *slot = ++frontier->nodes.count;
    } else {
        const PathNode *known = &frontier->nodes.items[*slot - 1];
        if (known->cost <= node.cost || known->closed)
            return;
    }
    frontier->nodes.items[*slot - 1] = node;

    /* Of equal totals, the one nearer the goal comes first. A node that has become cheaper is in
     * the heap twice, and is closed by the time its older entry comes up. */
    uint64_t rank = (node.cost + estimate) << ESTIMATE_BITS | estimate;
    if (frontier->heap.count == frontier->heap.capacity)
        ARRAY_RESERVE(frontier->heap, (size_t)frontier->heap.count + 1);
    sift_up(frontier->heap.items, frontier->heap.count++, (FrontierEntry){rank, *slot - 1});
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
