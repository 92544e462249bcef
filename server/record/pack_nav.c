/* pack_nav.c: a Nav's share of a checkpoint: the paths that are asked for, and the searches that
 * are half done. The ground and the regions follow from the grid, and the rest is scratch. */
#include "nav/state.h"
#include "record/members.h"
#include "record/pack.h"

/* No sum of costs can wrap round below it. */
#define MOST_COST ((int64_t)1 << 60)

/* clang-format off */
#define NODE(X)                                                                                    \
    X(WITHIN, cost, 0, MOST_COST) X(INSIDE, cell, grid) X(LINK, parent, frontier->nodes.count)     \
    X(APART, older) X(WITHIN, dx, -1, 1) X(WITHIN, dy, -1, 1) X(ONE, closed)
/* clang-format on */

#define ENTRY(X) X(ONE, rank) X(UNDER, node, frontier->nodes.count)
#define FRONTIER(X)                                                                                \
    X(APART, nodes) X(APART, heap) X(APART, slots) X(APART, side) X(APART, slot_room)

static void pack_frontier(Codec *codec, Frontier *frontier, const Grid *grid)
{
    PACK_MEMBERS(codec, frontier, FRONTIER);
    PACK_COUNT(codec, frontier->nodes);
    for (uint32_t i = 0; i < frontier->nodes.count; i++)
        PACK_MEMBERS(codec, &frontier->nodes.items[i], NODE);
    PACK_COUNT(codec, frontier->heap);
    for (uint32_t i = 0; i < frontier->heap.count; i++)
        PACK_MEMBERS(codec, &frontier->heap.items[i], ENTRY);
    if (!codec->out)
        frontier_index(frontier);
}

/* clang-format off */
#define SEARCH(X)                                                                                  \
    X(APART, ground) X(INSIDE, goal, nav->grid) X(APART, frontier) X(ONE, goal_node)               \
    X(WITHIN, work, 0, MOST_COST)
/* clang-format on */
#define TIER(X) X(LINK, first, askers) X(LINK, last, askers) X(ONE, started) X(APART, search)

static void pack_tier(Codec *codec, Nav *nav, Tier *tier, uint32_t askers)
{
    PACK_MEMBERS(codec, tier, TIER);
    if (!tier->started)
        return;
    uint32_t mover = codec->out ? (uint32_t)(tier->search.ground - nav->ground) : 0;
    codec_u32(codec, &mover);
    if (!codec->out && codec_expect(codec, mover < MOVER_COUNT))
        tier->search.ground = &nav->ground[mover];
    PACK_MEMBERS(codec, &tier->search, SEARCH);
    pack_frontier(codec, &tier->search.frontier, nav->grid);
}

/* clang-format off */
#define REQUEST(X)                                                                                 \
    X(INSIDE, from, nav->grid) X(INSIDE, to, nav->grid) X(LINK, earlier, askers)                   \
    X(LINK, later, askers) X(BLOCK, asked_tick) X(WITHIN, state, REQUEST_NONE, REQUEST_WAITING)    \
    X(UNDER, mover, MOVER_COUNT) X(UNDER, tier, TIER_COUNT) X(WITHIN, restarts, 0, MOST_RESTARTS)
#define STATS(X)                                                                                   \
    X(ONE, pending) X(ONE, budget_left) X(ONE, longest_wait) X(ONE, requests) X(ONE, nodes)
#define NAV(X)                                                                                     \
    X(APART, grid) X(BLOCK, ground) X(APART, regions) X(APART, flood) X(APART, search)             \
    X(APART, requests) X(APART, asker_count) X(BLOCK, tiers) X(ONE, long_turn)                     \
    X(UNDER, long_tier, TIER_COUNT) X(APART, answers) X(APART, answers_taken) X(ONE, tick)         \
    X(APART, stats)
/* clang-format on */

/* Between two steps, every answer has been taken. */
void pack_nav(Codec *codec, Nav *nav, uint32_t askers)
{
    PACK_MEMBERS(codec, nav, NAV);
    PACK_MEMBERS(codec, &nav->stats, STATS);
    for (uint32_t i = 0; i < askers && !codec->failed; i++) {
        PACK_MEMBERS(codec, &nav->requests[i], REQUEST);
        PACK(codec, nav->requests[i].asked_tick);
    }
    for (int i = 0; i < TIER_COUNT; i++)
        pack_tier(codec, nav, &nav->tiers[i], askers);
}
