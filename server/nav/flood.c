/* Dijkstra's algorithm with buckets in place of a heap. No step is shorter than a bucket is wide,
 * so the order within one does not matter. Heading for a goal it does, and a cell that is reached
 * again more cheaply is simply visited again. */
#include "nav/flood.h"

#include <stdlib.h>

enum { FLOOD_SIDE = 2 * FLOOD_REACH + 1, FLOOD_CELLS = FLOOD_SIDE * FLOOD_SIDE };
enum { DIAGONAL_STEP = 92682 };

Fix flood_least_distance(Cell from, Cell to)
{
    int32_t across = abs(to.x - from.x);
    int32_t down = abs(to.y - from.y);
    return MAX(across, down) * FIX_ONE + MIN(across, down) * (DIAGONAL_STEP - FIX_ONE);
}

static inline Fix *distance_at(const Flood *flood, Cell cell)
{
    return &flood->distances[(cell.y - flood->from.y + FLOOD_REACH) * FLOOD_SIDE +
                             (cell.x - flood->from.x + FLOOD_REACH)];
}

Fix flood_distance(const Flood *flood, Cell cell)
{
    bool inside = flood->distances && abs(cell.x - flood->from.x) <= FLOOD_REACH &&
                  abs(cell.y - flood->from.y) <= FLOOD_REACH;
    return inside ? *distance_at(flood, cell) : NAV_FAR;
}

static void forget(Flood *flood)
{
    if (!flood->distances) {
        flood->distances = NEW(Fix, FLOOD_CELLS);
        for (int i = 0; i < FLOOD_CELLS; i++)
            flood->distances[i] = NAV_FAR;
    }
    for (uint32_t i = 0; i < flood->visits.count; i++)
        *distance_at(flood, flood->visits.items[i].cell) = NAV_FAR;
    flood->visits.count = 0;
    memset(flood->buckets, 0, sizeof flood->buckets);
}

/* The least that a whole walk through the cell can measure. */
static inline Fix promise(const FloodOrder *order, Cell cell, Fix distance)
{
    return distance + (order->has_goal ? flood_least_distance(cell, order->goal) : 0);
}

static inline void reach(Flood *flood, FloodOrder *order, Cell cell, Fix distance)
{
    if (distance > order->limit || distance >= *distance_at(flood, cell))
        return;
    Fix whole = promise(order, cell, distance);
    if (whole > order->limit)
        return;
    if (order->has_goal && cell_equal(cell, order->goal))
        order->limit = distance - 1; /* Only a shorter way is of interest now. */
    *distance_at(flood, cell) = distance;
    uint32_t *bucket = &flood->buckets[whole / FIX_ONE];
    if (flood->visits.count == flood->visits.capacity)
        ARRAY_RESERVE(flood->visits, (size_t)flood->visits.count + 1);
    flood->visits.items[flood->visits.count++] = (FloodVisit){cell, distance, *bucket};
    *bucket = flood->visits.count;
}

/* The steps that can be taken from a cell, as a bit for each cell of the 3 x 3 round it. */
static unsigned steps_from(const Ground *ground, Cell cell)
{
    unsigned above = lanes_ahead(&ground->rows, cell.y - 1, cell.x - 1) & 7;
    unsigned level = lanes_ahead(&ground->rows, cell.y, cell.x - 1) & 5;
    unsigned below = lanes_ahead(&ground->rows, cell.y + 1, cell.x - 1) & 7;
    above = above & 2 ? above & (level | 2) : 0;
    below = below & 2 ? below & (level | 2) : 0;
    return above | level << 3 | below << 6;
}

static void spread(Flood *flood, FloodOrder *order, FloodVisit visit)
{
    static const Cell offsets[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0},
                                   {1, 0},   {-1, 1}, {0, 1},  {1, 1}};
    for (unsigned steps = steps_from(order->ground, visit.cell); steps; steps &= steps - 1) {
        int step = __builtin_ctz(steps);
        Cell next = cell_at(visit.cell.x + offsets[step].x, visit.cell.y + offsets[step].y);
        Fix distance = visit.distance + (step % 2 ? FIX_ONE : DIAGONAL_STEP);
        /* Only a closed door stops feet and yet is open ground. */
        if (order->door_cost && !grid_walkable(order->grid, next))
            distance += order->door_cost;
        reach(flood, order, next, distance);
    }
}

uint32_t flood_run(Flood *flood, FloodOrder order)
{
    forget(flood);
    flood->from = order.from;
    order.limit = MIN(order.limit, NAV_FLOOD_MOST);
    order.door_cost = CLAMP(order.door_cost, 0, NAV_FLOOD_MOST);
    if (grid_contains(order.grid, order.from))
        reach(flood, &order, order.from, 0);

    uint32_t visited = 0;
    for (int32_t bucket = 0; FIX(bucket) <= order.limit; bucket++) {
        while (flood->buckets[bucket]) {
            FloodVisit visit = flood->visits.items[flood->buckets[bucket] - 1];
            flood->buckets[bucket] = visit.next;
            if (visit.distance == *distance_at(flood, visit.cell) &&
                promise(&order, visit.cell, visit.distance) <= order.limit) {
                spread(flood, &order, visit);
                visited++;
            }
        }
    }
    return visited;
}

void flood_free(Flood *flood)
{
    free(flood->distances);
    free(flood->visits.items);
    *flood = (Flood){0};
}
