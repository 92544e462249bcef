#include "record/sound.h"

#include <stdlib.h>
#include <string.h>

static bool all_under(const uint32_t *indexes, uint32_t count, uint32_t bound)
{
    for (uint32_t i = 0; i < count; i++)
        if (indexes[i] >= bound)
            return false;
    return true;
}

static bool sound_part(const World *world, const Entity *entity)
{
    if (entity->role == ROLE_PLAYER)
        return entity->part < world->characters.count;
    if (entity->role == ROLE_CORPSE)
        return entity->part < world->corpses.count;
    if (entity->role == ROLE_DOOR)
        return entity->part < world->doors.count;
    return entity->role != ROLE_CREATURE || world_kind(world, entity)->brain;
}

static bool sound_entity(const World *world, uint32_t slot)
{
    const Entity *entity = &world->entities[slot];
    return !entity->id ||
           (entity_slot(entity->id) == slot && entity->role < ROLE_COUNT &&
            MAX(entity->kind, entity->shown) < world->defs->kinds.count &&
            entity->gait < GAIT_COUNT && entity->mood < MOOD_COUNT &&
            grid_contains(&world->grid, cell_of(entity->position)) && sound_part(world, entity));
}

/* `left` is how many nodes no list has claimed yet, which ends one that loops. */
static bool sound_inventory(const World *world, uint32_t at, uint32_t *left)
{
    for (; at; at = world->item_nodes.items[at].next)
        if (at >= world->item_nodes.count || !(*left)-- ||
            world->item_nodes.items[at].holding.item >= world->defs->items.count)
            return false;
    return true;
}

static bool sound_items(const World *world)
{
    uint32_t left = world->item_nodes.count;
    bool sound = world->free_item_node < world->item_nodes.count;
    for (uint32_t slot = 0; sound && slot < world->slots_used; slot++)
        sound = sound_inventory(world, world->entities[slot].items, &left);
    for (uint32_t i = 0; sound && i < world->characters.count; i++)
        sound = sound_inventory(world, world->characters.items[i].items, &left);
    return sound;
}

static bool sound_space(const World *world)
{
    const Space *space = &world->space;
    uint32_t left = world->slots_used;
    for (int32_t i = 0; i < space->columns * space->rows; i++)
        for (uint32_t at = space->buckets[i].first; at != SPACE_END; at = space->nodes[at].next)
            if (at >= world->slots_used || !left-- || !world->entities[at].id ||
                !vec_equal(space->nodes[at].position, world->entities[at].position))
                return false;
    return true;
}

bool sound_world(const World *world)
{
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (!sound_entity(world, slot))
            return false;
    for (uint32_t i = 0; i < world->free_count; i++)
        if (world->free_slots[(world->free_first + i) % world->slot_capacity] >= world->slots_used)
            return false;
    uint32_t characters = world->characters.count;
    return sound_items(world) && sound_space(world) &&
           all_under(world->present.items, world->present.count, characters) &&
           all_under(world->free_characters.items, world->free_characters.count, characters) &&
           all_under(world->free_corpses.items, world->free_corpses.count, world->corpses.count) &&
           all_under(world->rot_heap.items, world->rot_heap.count, world->corpses.count) &&
           all_under(world->swinging_doors.items, world->swinging_doors.count, world->doors.count);
}

static bool sound_holdings(const Holding *items, uint32_t count, const Defs *defs)
{
    for (uint32_t i = 0; i < count; i++)
        if (items[i].item >= defs->items.count || items[i].lent < 0 ||
            items[i].lent > items[i].count || items[i].count > ITEM_MAX_COUNT)
            return false;
    return true;
}

bool sound_saved(const SavedWorld *saved, const Defs *defs, const World *old)
{
    for (uint32_t i = 0; i < saved->character_count; i++)
        if (!sound_holdings(saved->characters[i].items, saved->characters[i].item_count, defs))
            return false;
    for (uint32_t i = 0; i < saved->corpse_count; i++)
        if (saved->corpses[i].kind >= defs->kinds.count ||
            !sound_holdings(saved->corpses[i].items, saved->corpses[i].item_count, defs))
            return false;
    return !old || saved->character_count >= old->characters.count;
}
