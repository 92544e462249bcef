#include "game/sleep.h"

#include "ai/groups.h"

static bool near_a_player(const Ai *ai, const Group *group, Fix range)
{
    for (const Entity *member = group_first(ai, group); member; member = group_next(ai, member)) {
        SpaceQuery query = world_near(ai->world, member->position, range, SPACE_ROLE(ROLE_PLAYER));
        if (world_next(ai->world, &query))
            return true;
    }
    return false;
}

void sleep_step(Ai *ai)
{
    const World *world = ai->world;
    if (world->def->sleep_cells <= 0)
        return;
    /* Each group is looked at twice a second, so nobody gets close enough to see one asleep. */
    uint32_t period = MAX(world->defs->tick_rate / 2, 1);
    Fix range = MAX(world->def->sleep_cells, fix_add(world->def->view_cells, FIX(4)));
    for (uint32_t i = world->tick % period; i < ai->groups.count; i += period) {
        const Group *group = &ai->groups.items[i];
        if (!group->brain)
            continue;
        bool asleep = !near_a_player(ai, group, range);
        for (Entity *member = group_first(ai, group); member; member = group_next(ai, member))
            ai_set_stopped(ai, member, ENTITY_ASLEEP, asleep);
    }
}
