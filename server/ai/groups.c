#include "ai/groups.h"

#include <string.h>

#include "ai/happenings.h"

static uint32_t cell_count(const Brain *brain)
{
    return (uint32_t)brain->group_memory_cells + brain->group_scratch_cells;
}

uint32_t group_create(Ai *ai, const Brain *brain, bool kept)
{
    uint32_t index = ai->groups.count;
    if (ai->free_groups.count)
        index = ai->free_groups.items[--ai->free_groups.count];
    else
        ARRAY_PUSH(ai->groups, (Group){0});
    ai->groups.items[index] = (Group){.brain = brain,
                                      .cells = ai_take_cells(ai, cell_count(brain)),
                                      .first = NO_SLOT,
                                      .stopped_at = ai->world->tick,
                                      .kept = kept};
    return index;
}

void group_reset(Ai *ai, uint32_t index)
{
    Group *group = &ai->groups.items[index];
    memset(group->cells, 0, cell_count(group->brain) * sizeof(int32_t));
    group->start_size = 0;
}

void group_count_running(Ai *ai, uint32_t index, int change)
{
    Group *group = &ai->groups.items[index];
    if (group->running == 0)
        group->clock_behind += ai->world->tick - group->stopped_at;
    group->running += (uint32_t)change;
    group->stopped_at = ai->world->tick;
}

/* The link that leads to a slot, or with NO_SLOT the last link. */
static uint32_t *link_to(const Ai *ai, Group *group, uint32_t slot)
{
    uint32_t *link = &group->first;
    while (*link != slot)
        link = &ai->minds[*link].next_mate;
    return link;
}

void group_join(Ai *ai, uint32_t index, Entity *creature)
{
    Group *group = &ai->groups.items[index];
    Mind *mind = ai_mind(ai, creature);
    mind->group = index;
    mind->next_mate = NO_SLOT;
    *link_to(ai, group, NO_SLOT) = entity_slot(creature->id);
    if (group->start_size == 0)
        group->serial = ++ai->groups_made;
    creature->part = group->serial;
    Headcount *faction = &ai->factions[world_kind(ai->world, creature)->faction];
    faction->alive++;
    faction->most = MAX(faction->most, faction->alive);
    group->alive++;
    group->start_size = MAX(group->start_size, group->alive);
    group_count_running(ai, index, 1);
}

void group_leave(Ai *ai, const Entity *dying, EntityId killer)
{
    const Mind *mind = ai_mind(ai, dying);
    Group *group = &ai->groups.items[mind->group];
    *link_to(ai, group, entity_slot(dying->id)) = mind->next_mate;
    group->alive--;
    ai->factions[world_kind(ai->world, dying)->faction].alive--;
    group->lost_at = ai->world->tick;
    if (!mind_stopped(dying))
        group_count_running(ai, mind->group, -1);

    for (Entity *mate = group_first(ai, group); mate; mate = group_next(ai, mate))
        happenings_tell(ai, mate, HAPPENING_MATE_DIED,
                        (Happened){killer, dying->position, FIX_ONE});
    if (group->alive == 0 && !group->kept) {
        ai_return_cells(ai, group->cells, cell_count(group->brain));
        *group = (Group){0};
        ARRAY_PUSH(ai->free_groups, mind->group);
    }
}

Vec group_middle(const Ai *ai, const Group *group)
{
    int64_t x = 0;
    int64_t y = 0;
    for (const Entity *member = group_first(ai, group); member; member = group_next(ai, member)) {
        x += member->position.x;
        y += member->position.y;
    }
    int64_t count = MAX(group->alive, 1);
    Vec middle = {(Fix)(x / count), (Fix)(y / count)};
    if (grid_walkable(&ai->world->grid, cell_of(middle)))
        return middle;

    Vec nearest = middle;
    int64_t least = INT64_MAX;
    for (const Entity *member = group_first(ai, group); member; member = group_next(ai, member)) {
        int64_t distance = vec_distance_squared(member->position, middle);
        if (distance < least) {
            least = distance;
            nearest = member->position;
        }
    }
    return nearest;
}
