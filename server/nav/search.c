/* Of all equally short paths, only those that take their diagonal steps as early as they can are
 * searched. Such a path leaves a straight line only just past the end of an obstacle:
 *
 *     # # . .
 *     > > J .      going east, J is a jump point: it may turn north or north-east there
 *
 * So straight lines are scanned a word at a time for those cells, and only they become nodes.
 * Between a node and its parent lie some diagonal steps and then some straight ones. */
#include "nav/search.h"

#include "nav/route.h"

/* A jump that has met nothing by these bounds leaves a node, from which it goes on if the search
 * ever needs it. Otherwise every search on an open map would scan to the edges. */
enum { MOST_STRAIGHT_STEPS = 3 * LANE_SPAN, MOST_DIAGONAL_STEPS = 32, READS_A_NODE = 16 };

/* Directions are passed as constants, and each gets code of its own with no test of them. */
#define BY_DIRECTION static inline __attribute__((always_inline))

/* The expansion of one node. It holds copies, which can stay in registers. */
typedef struct {
    Frontier *frontier;
    Ground ground;
    Cell goal;
    uint32_t parent;
    uint32_t reads;
} Expansion;

/* Steps to the next wall or jump point, or over LANE_SPAN when this read shows neither. */
BY_DIRECTION int32_t steps_to_stop(const Lanes *lanes, int32_t lane, int32_t place, int32_t sign,
                                   bool *wall)
{
    const uint64_t past_span = (uint64_t)1 << (LANE_SPAN + 1);
    if (sign > 0) {
        uint64_t left = lanes_ahead(lanes, lane - 1, place);
        uint64_t right = lanes_ahead(lanes, lane + 1, place);
        uint64_t walls = ~lanes_ahead(lanes, lane, place);
        uint64_t stops = walls | (left & ~(left << 1)) | (right & ~(right << 1));
        int32_t steps = __builtin_ctzll((stops & ~(uint64_t)1) | past_span);
        *wall = walls >> steps & 1;
        return steps;
    }
    uint64_t left = lanes_behind(lanes, lane - 1, place);
    uint64_t right = lanes_behind(lanes, lane + 1, place);
    uint64_t walls = ~lanes_behind(lanes, lane, place);
    uint64_t stops = walls | (left & ~(left >> 1)) | (right & ~(right >> 1));
    int32_t steps = __builtin_clzll((stops & UINT64_MAX >> 1) | (uint64_t)1 << (62 - LANE_SPAN));
    *wall = walls << steps >> 63;
    return steps;
}

/* Steps to the next node along a lane, or 0 at a dead end. `to_goal` is the steps to the goal,
 * and not above 0 when that does not lie ahead. */
BY_DIRECTION int32_t scan(Expansion *expansion, const Lanes *lanes, int32_t lane, int32_t place,
                          int32_t sign, int32_t to_goal)
{
    for (int32_t gone = 0; gone < MOST_STRAIGHT_STEPS; gone += LANE_SPAN) {
        bool wall = false;
        int32_t steps = steps_to_stop(lanes, lane, place + sign * gone, sign, &wall);
        expansion->reads++;
        if (to_goal > 0 && to_goal < gone + steps)
            return to_goal;
        if (steps <= LANE_SPAN)
            return wall ? 0 : gone + steps;
    }
    return MOST_STRAIGHT_STEPS;
}

BY_DIRECTION void offer(Expansion *expansion, Cell cell, uint64_t cost, int32_t dx, int32_t dy)
{
    PathNode *node =
        frontier_offer(expansion->frontier, cell, cost, route_cost(cell, expansion->goal));
    if (node) {
        node->parent = expansion->parent;
        node->dx = (int8_t)dx;
        node->dy = (int8_t)dy;
    }
}

BY_DIRECTION void jump_across(Expansion *expansion, Cell from, uint64_t cost, int32_t dx)
{
    int32_t to_goal = expansion->goal.y == from.y ? (expansion->goal.x - from.x) * dx : 0;
    int32_t steps = scan(expansion, &expansion->ground.rows, from.y, from.x, dx, to_goal);
    if (steps)
        offer(expansion, cell_at(from.x + steps * dx, from.y),
              cost + (uint64_t)steps * COST_STRAIGHT, dx, 0);
}

BY_DIRECTION void jump_down(Expansion *expansion, Cell from, uint64_t cost, int32_t dy)
{
    int32_t to_goal = expansion->goal.x == from.x ? (expansion->goal.y - from.y) * dy : 0;
    int32_t steps = scan(expansion, &expansion->ground.columns, from.x, from.y, dy, to_goal);
    if (steps)
        offer(expansion, cell_at(from.x, from.y + steps * dy),
              cost + (uint64_t)steps * COST_STRAIGHT, 0, dy);
}

/* It also stops once it has strayed from the goal, and the nearer that is, the sooner. */
BY_DIRECTION void jump_diagonally(Expansion *expansion, Cell at, uint64_t cost, int32_t dx,
                                  int32_t dy)
{
    uint32_t estimate = route_cost(at, expansion->goal);
    uint64_t strayed = cost + estimate + estimate / 8;
    for (int steps = 1; ground_allows_diagonal(&expansion->ground, at.x, at.y, dx, dy); steps++) {
        at = cell_at(at.x + dx, at.y + dy);
        cost += COST_DIAGONAL;
        estimate = route_cost(at, expansion->goal);
        if (estimate == 0 || cost + estimate > strayed || steps == MOST_DIAGONAL_STEPS) {
            offer(expansion, at, cost, dx, dy);
            return;
        }
        jump_across(expansion, at, cost, dx);
        jump_down(expansion, at, cost, dy);
    }
}

/* Having come straight, it turns toward a side only round the end of an obstacle there. */
BY_DIRECTION void turn(Expansion *expansion, Cell at, uint64_t cost, int32_t dx, int32_t dy,
                       int32_t side)
{
    const Ground *ground = &expansion->ground;
    int32_t side_x = dx ? 0 : side;
    int32_t side_y = dx ? side : 0;
    if (ground_open(ground, at.x + side_x - dx, at.y + side_y - dy) ||
        !ground_open(ground, at.x + side_x, at.y + side_y))
        return;
    if (side_x)
        jump_across(expansion, at, cost, side);
    else
        jump_down(expansion, at, cost, side);
    jump_diagonally(expansion, at, cost, dx + side_x, dy + side_y);
}

/* Goes on as it came, and round the end of any obstacle that it has just passed. */
BY_DIRECTION void go_on(Expansion *expansion, Cell at, uint64_t cost, int32_t dx, int32_t dy)
{
    if (dx)
        jump_across(expansion, at, cost, dx);
    if (dy)
        jump_down(expansion, at, cost, dy);
    if (dx && dy) {
        jump_diagonally(expansion, at, cost, dx, dy);
    } else {
        turn(expansion, at, cost, dx, dy, -1);
        turn(expansion, at, cost, dx, dy, 1);
    }
}

BY_DIRECTION void expand_start(Expansion *expansion, Cell at)
{
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        jump_across(expansion, at, 0, sign);
        jump_down(expansion, at, 0, sign);
        jump_diagonally(expansion, at, 0, sign, -1);
        jump_diagonally(expansion, at, 0, sign, 1);
    }
}

BY_DIRECTION void expand_heading(Expansion *expansion, const PathNode *node, int32_t dy)
{
    if (node->dx < 0)
        go_on(expansion, node->cell, node->cost, -1, dy);
    else if (node->dx > 0)
        go_on(expansion, node->cell, node->cost, 1, dy);
    else if (dy)
        go_on(expansion, node->cell, node->cost, 0, dy);
    else
        expand_start(expansion, node->cell);
}

/* Returns how many words of the map it read. */
static uint32_t expand(Search *search, uint32_t index)
{
    Expansion expansion = {&search->frontier, *search->ground, search->goal, index, 0};
    const PathNode *node = &search->frontier.nodes.items[index];
    if (node->dy < 0)
        expand_heading(&expansion, node, -1);
    else if (node->dy > 0)
        expand_heading(&expansion, node, 1);
    else
        expand_heading(&expansion, node, 0);
    return expansion.reads;
}

void search_start(Search *search, const Ground *ground, Cell from, Cell to)
{
    search->ground = ground;
    search->goal = to;
    search->work = 0;
    frontier_start(&search->frontier, from);
}

void search_free(Search *search)
{
    frontier_free(&search->frontier);
}

SearchResult search_run(Search *search, uint32_t nodes)
{
    uint64_t until = nodes == SEARCH_UNLIMITED ? UINT64_MAX : search->work + nodes;
    while (search->work < until) {
        uint32_t index = frontier_take(&search->frontier);
        if (index == NO_NODE)
            return SEARCH_EXHAUSTED;
        if (cell_equal(search->frontier.nodes.items[index].cell, search->goal)) {
            search->goal_node = index;
            return SEARCH_FOUND;
        }
        search->work += 1 + expand(search, index) / READS_A_NODE;
    }
    return SEARCH_PAUSED;
}

/* Turns the chain of parents round, so that it leads from the first node to the goal. */
static const PathNode *turn_round(Search *search)
{
    PathNode *nodes = search->frontier.nodes.items;
    uint32_t first = NO_NODE;
    for (uint32_t at = search->goal_node; at != NO_NODE;) {
        uint32_t parent = nodes[at].parent;
        nodes[at].parent = first;
        first = at;
        at = parent;
    }
    return nodes;
}

uint32_t search_steps(Search *search, Cell *steps)
{
    const PathNode *nodes = turn_round(search);
    uint32_t count = 0;
    for (const PathNode *node = nodes; node->parent != NO_NODE; node = &nodes[node->parent])
        count += route_steps(node->cell, nodes[node->parent].cell, steps + count);
    return count;
}

uint64_t search_path(Search *search, NavPath *out)
{
    const PathNode *nodes = turn_round(search);
    *out = (NavPath){0};
    Cell start = nodes[0].cell;
    for (const PathNode *node = nodes; node->parent != NO_NODE && !out->partial;) {
        const PathNode *next = &nodes[node->parent];
        route_extend(out, start, route_bend(node->cell, next->cell));
        route_extend(out, start, next->cell);
        node = next;
    }
    return nodes[search->goal_node].cost;
}
