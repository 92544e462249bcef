#include "sim/containers.h"

#include "sim/corpses.h"
#include "sim/items.h"

static Entity *add(World *world, uint32_t index, uint64_t record)
{
    const PropDef *def = &world->def->containers[index];
    Entity *entity = corpse_add(world, def->kind, cell_centre(def->cell), def->facing, record);
    entity->state = STATE_STILL;
    world->corpses.items[entity->part].container = true;
    world->containers[index] = entity->id;
    return entity;
}

void containers_furnish(World *world)
{
    for (uint32_t i = 0; i < world->def->container_count; i++)
        if (!world->containers[i])
            corpse_roll_loot(world, add(world, i, world->next_record++));
}

bool container_restore(World *world, const SavedCorpse *saved)
{
    for (uint32_t i = 0; i < world->def->container_count; i++) {
        if (world->containers[i] ||
            !cell_equal(world->def->containers[i].cell, cell_of(saved->position)))
            continue;
        Entity *entity = add(world, i, saved->record);
        items_restore(world, holder_entity(entity), saved->items, saved->item_count);
        return true;
    }
    return false;
}

void containers_refill(World *world)
{
    for (uint32_t i = 0; i < world->def->container_count; i++) {
        Entity *entity = world_find(world, world->containers[i]);
        items_move_all(world, holder_entity(entity), HOLDER_NONE, CAUSE_RULE);
        corpse_roll_loot(world, entity);
    }
}
