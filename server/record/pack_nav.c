/* pack_nav.c: a Nav's share of a checkpoint: the paths that are asked for, and the searches that
 * are half done. The ground and the regions follow from the grid, and the rest is scratch. */
#include "nav/state.h"
#include "record/members.h"
#include "record/pack.h"

#define NODE(X) X(ONE, cost) X(ONE, cell) X(ONE, parent) X(ONE, dx) X(ONE, dy) X(ONE, closed)

static void pack_node(Codec *codec, PathNode *node)
{
    PACK_MEMBERS(codec, node, NODE);
}

#define ENTRY(X) X(ONE, rank) X(ONE, node)

static void pack_entry(Codec *codec, FrontierEntry *entry)
{
    PACK_MEMBERS(codec, entry, ENTRY);
}

#define FRONTIER(X) X(APART, nodes) X(APART, heap) X(LIST, slots) X(ONE, slot_bits)

static void pack_frontier(Codec *codec, Frontier *frontier)
{
    PACK_MEMBERS(codec, frontier, FRONTIER);
    PACK_ARRAY(codec, frontier->nodes, pack_node);
    PACK_ARRAY(codec, frontier->heap, pack_entry);
    if (codec->out || !codec_expect(codec, frontier->slot_bits > 0 && frontier->slot_bits < 32 &&
                                               frontier->slots.count == 1U << frontier->slot_bits))
        return;
    /* A search counts on this room. */
    ARRAY_RESERVE(frontier->nodes, frontier->slots.count / 4);
    for (uint32_t i = 0; i < frontier->slots.count; i++)
        codec_expect(codec, frontier->slots.items[i] <= frontier->nodes.count);
    for (uint32_t i = 0; i < frontier->heap.count; i++)
        codec_expect(codec, frontier->heap.items[i].node < frontier->nodes.count);
}

#define SEARCH(X) X(APART, ground) X(ONE, goal) X(APART, frontier) X(ONE, goal_node) X(ONE, work)
#define TIER(X) X(ONE, first) X(ONE, last) X(ONE, started) X(APART, search)

static void pack_tier(Codec *codec, Nav *nav, Tier *tier)
{
    PACK_MEMBERS(codec, tier, TIER);
    if (!tier->started)
        return;
    uint32_t mover = codec->out ? (uint32_t)(tier->search.ground - nav->ground) : 0;
    codec_u32(codec, &mover);
    if (!codec->out && codec_expect(codec, mover < MOVER_COUNT))
        tier->search.ground = &nav->ground[mover];
    PACK_MEMBERS(codec, &tier->search, SEARCH);
    pack_frontier(codec, &tier->search.frontier);
}

#define ANSWER(X) X(ONE, asker) X(ONE, status) X(APART, path)

static void pack_answer(Codec *codec, NavAnswer *answer)
{
    PACK_MEMBERS(codec, answer, ANSWER);
    pack_path(codec, &answer->path);
}

/* clang-format off */
#define REQUEST(X)                                                                                 \
    X(ONE, from) X(ONE, to) X(ONE, earlier) X(ONE, later) X(BLOCK, asked_tick) X(ONE, state)       \
    X(ONE, mover) X(ONE, tier) X(ONE, restarts)
#define STATS(X)                                                                                   \
    X(ONE, pending) X(ONE, budget_left) X(ONE, longest_wait) X(ONE, requests) X(ONE, nodes)
#define NAV(X)                                                                                     \
    X(APART, grid) X(BLOCK, ground) X(APART, regions) X(APART, flood) X(APART, search)             \
    X(APART, requests) X(APART, asker_count) X(BLOCK, tiers) X(ONE, long_turn) X(ONE, long_tier)   \
    X(APART, answers) X(ONE, answers_taken) X(ONE, tick) X(APART, stats)
/* clang-format on */

void pack_nav(Codec *codec, Nav *nav, uint32_t askers)
{
    PACK_MEMBERS(codec, nav, NAV);
    PACK_MEMBERS(codec, &nav->stats, STATS);
    PACK_ARRAY(codec, nav->answers, pack_answer);
    codec_expect(codec, nav->long_tier < TIER_COUNT);
    for (uint32_t i = 0; i < askers && !codec->failed; i++) {
        Request *request = &nav->requests[i];
        PACK_MEMBERS(codec, request, REQUEST);
        PACK(codec, request->asked_tick);
        codec_expect(codec, request->mover < MOVER_COUNT && request->tier < TIER_COUNT);
    }
    for (int i = 0; i < TIER_COUNT; i++) {
        Tier *tier = &nav->tiers[i];
        pack_tier(codec, nav, tier);
        codec_expect(codec, tier->first == NO_ASKER || MAX(tier->first, tier->last) < askers);
    }
}
