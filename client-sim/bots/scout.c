#include "bots/scout.h"

#include <stdlib.h>
#include <string.h>

#include "base/fix.h"
#include "base/memory.h"

enum {
    SIDE = 2 * SCOUT_RANGE + 1,
    NODES = SIDE * SIDE,
    START = NODES / 2,
    STRAIGHT = 10,
    DIAGONAL = 14,
    /* Overrating the way that is left gives a little longer trails for far fewer nodes. */
    HASTE_PERCENT = 150,
    INDEX_BITS = 12,
};

enum { UNSEEN, BLOCKED, FREE, QUEUED };

struct Scout {
    const Land *land;
    int32_t left, top, goal_x, goal_y; /* The goal is counted from the window's corner. */
    uint8_t marks[NODES];
    uint16_t parents[NODES], costs[NODES];
    /* A binary heap of estimate << INDEX_BITS | node. A node enters it once at most. */
    uint64_t heap[NODES];
    uint32_t queued;
};

Scout *scout_create(void)
{
    return NEW(Scout, 1);
}

static void heap_push(Scout *scout, uint64_t entry)
{
    uint32_t at = scout->queued++;
    for (; at > 0 && entry < scout->heap[(at - 1) / 2]; at = (at - 1) / 2)
        scout->heap[at] = scout->heap[(at - 1) / 2];
    scout->heap[at] = entry;
}

static int32_t heap_pop(Scout *scout)
{
    uint64_t *heap = scout->heap;
    uint64_t first = heap[0], last = heap[--scout->queued];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < scout->queued; at = child) {
        child += child + 1 < scout->queued && heap[child + 1] < heap[child];
        if (last <= heap[child])
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (int32_t)(first & ((1 << INDEX_BITS) - 1));
}

static int32_t way_left(const Scout *scout, int32_t node)
{
    int32_t across = abs(node % SIDE - scout->goal_x), down = abs(node / SIDE - scout->goal_y);
    return STRAIGHT * MAX(across, down) + (DIAGONAL - STRAIGHT) * MIN(across, down);
}

static bool is_open(Scout *scout, int32_t node)
{
    if (scout->marks[node] == UNSEEN) {
        const Land *land = scout->land;
        uint32_t flags =
            land->cell(land->source, scout->left + node % SIDE, scout->top + node / SIDE);
        scout->marks[node] = flags & GLOAM_STOPS_FEET && !(flags & GLOAM_DOOR) ? BLOCKED : FREE;
    }
    return scout->marks[node] != BLOCKED;
}

static void enqueue(Scout *scout, int32_t node, int32_t parent, int32_t cost)
{
    scout->marks[node] = QUEUED;
    scout->parents[node] = (uint16_t)parent;
    scout->costs[node] = (uint16_t)cost;
    uint64_t estimate = (uint64_t)cost + (uint64_t)way_left(scout, node) * HASTE_PERCENT / 100;
    heap_push(scout, estimate << INDEX_BITS | (uint64_t)node);
}

static void expand(Scout *scout, int32_t node)
{
    for (int32_t down = -SIDE; down <= SIDE; down += SIDE) {
        for (int32_t across = -1; across <= 1; across++) {
            int32_t next = node + down + across;
            if (scout->marks[next] != QUEUED && is_open(scout, next) &&
                is_open(scout, node + down) && is_open(scout, node + across))
                enqueue(scout, next, node,
                        scout->costs[node] + (down && across ? DIAGONAL : STRAIGHT));
        }
    }
}

static bool on_rim(int32_t node)
{
    return MAX(abs(node % SIDE - SCOUT_RANGE), abs(node / SIDE - SCOUT_RANGE)) == SCOUT_RANGE;
}

/* Returns whether the whole of it fitted. */
static bool trace(const Scout *scout, int32_t end, Trail *trail)
{
    uint32_t length = 0;
    for (int32_t node = end; node != START; node = scout->parents[node])
        length++;
    trail->count = MIN(length, TRAIL_MOST);
    uint32_t index = length;
    for (int32_t node = end; node != START; node = scout->parents[node]) {
        if (--index >= TRAIL_MOST)
            continue;
        trail->cells[index].x = (int16_t)(scout->left + node % SIDE);
        trail->cells[index].y = (int16_t)(scout->top + node / SIDE);
    }
    return length <= TRAIL_MOST;
}

ScoutResult scout_search(Scout *scout, const Land *land, Point from, Point to, Trail *trail)
{
    scout->land = land;
    scout->left = (int32_t)floor(from.x) - SCOUT_RANGE;
    scout->top = (int32_t)floor(from.y) - SCOUT_RANGE;
    scout->goal_x = (int32_t)floor(to.x) - scout->left;
    scout->goal_y = (int32_t)floor(to.y) - scout->top;
    scout->queued = 0;
    memset(scout->marks, UNSEEN, sizeof scout->marks);
    enqueue(scout, START, START, 0);

    int32_t nearest = START;
    while (scout->queued) {
        int32_t node = heap_pop(scout);
        bool found = way_left(scout, node) == 0;
        if (found || on_rim(node))
            return trace(scout, node, trail) && found ? SCOUT_FOUND : SCOUT_ONWARD;
        if (way_left(scout, node) < way_left(scout, nearest))
            nearest = node;
        expand(scout, node);
    }
    trace(scout, nearest, trail);
    return SCOUT_CUT_OFF;
}
