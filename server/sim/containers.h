/* containers.h: chests and the like. A container is a corpse that never rots and stays when it is
 * empty, so it is harvested and stored as any other. Its cell says which of the map's it is. */
#pragma once
#include "sim/world.h"

/* Once what was stored is back: makes and fills those that were not among it. */
void containers_furnish(World *world);

/* False when the map no longer has one there, so that it must come back as a plain corpse. */
bool container_restore(World *world, const SavedCorpse *saved);

/* Empties each, and rolls its loot again. */
void containers_refill(World *world);

static inline bool entity_is_container(const World *world, const Entity *entity)
{
    return entity->role == ROLE_CORPSE && world->corpses.items[entity->part].container;
}
