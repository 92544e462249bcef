/* groups.h: packs, herds and squads: who is in one, and its clock. */
#pragma once
#include "ai/mind.h"

/* An empty group. Unless it is `kept`, it ends with its last member. Growth moves the groups. */
uint32_t group_create(Ai *ai, const Brain *brain, bool kept);
/* Wipes the memory of a kept group that is empty, for a new set of members. */
void group_reset(Ai *ai, uint32_t index);

void group_join(Ai *ai, uint32_t index, Entity *creature);
void group_leave(Ai *ai, const Entity *dying, EntityId killer);
void group_count_running(Ai *ai, uint32_t index, int change);

/* Its first member, and the next after one. NULL at the end. */
static inline Entity *group_first(const Ai *ai, const Group *group)
{
    return group->first == NO_SLOT ? NULL : &ai->world->entities[group->first];
}

static inline Entity *group_next(const Ai *ai, const Entity *member)
{
    uint32_t slot = ai_mind(ai, member)->next_mate;
    return slot == NO_SLOT ? NULL : &ai->world->entities[slot];
}

/* The average of its members' positions, or the member nearest to that where it is not floor. */
Vec group_middle(const Ai *ai, const Group *group);
