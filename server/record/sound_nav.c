#include "ai/mind.h"
#include "nav/state.h"
#include "record/sound.h"

/* Costs fall toward the start, so that no chain of parents loops. */
static bool sound_node(const Frontier *frontier, uint32_t index)
{
    const PathNode *node = &frontier->nodes.items[index];
    if (index == 0)
        return node->parent == NO_NODE && node->cost == 0 && !node->dx && !node->dy;
    return node->parent != NO_NODE && frontier->nodes.items[node->parent].cost < node->cost &&
           (node->dx || node->dy);
}

static bool sound_frontier(const Frontier *frontier)
{
    for (uint32_t i = 0; i < frontier->nodes.count; i++)
        if (!sound_node(frontier, i))
            return false;
    return true;
}

/* `askers` are those that wait, and that no queue has listed yet. */
static bool sound_tier(const Nav *nav, uint32_t index, Tickets *askers)
{
    const Tier *tier = &nav->tiers[index];
    uint32_t last = NO_ASKER;
    for (uint32_t at = tier->first; at != NO_ASKER; last = at, at = nav->requests[at].later)
        if (!tickets_take(askers, at) || nav->requests[at].earlier != last ||
            nav->requests[at].tier != index)
            return false;
    if (!tier->started)
        return last == tier->last;
    return last == tier->last && last != NO_ASKER &&
           nav->requests[tier->first].restarts < MOST_RESTARTS &&
           sound_frontier(&tier->search.frontier);
}

bool sound_nav(Codec *codec, const Ai *ai)
{
    const World *world = ai->world;
    Tickets askers = tickets_create(world->slots_used);
    bool sound = true;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (world->nav->requests[slot].state != REQUEST_WAITING)
            tickets_take(&askers, slot);
        else
            sound &= entity->id && entity->role == ROLE_CREATURE &&
                     ai->minds[slot].travel.phase == TRAVEL_WAITING;
    }
    for (uint32_t i = 0; sound && i < TIER_COUNT; i++)
        sound = sound_tier(world->nav, i, &askers);
    return codec_require(codec, tickets_close(&askers) && sound, "a path search is malformed");
}
