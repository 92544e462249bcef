/* It reads fields, never bytes, because of padding. */
#include "sim/hash.h"

#include <string.h>

#include "base/digest.h"
#include "sim/items.h"

static uint64_t add_all(uint64_t digest, const int64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        digest = digest_add(digest, (uint64_t)values[i]);
    return digest;
}

static uint64_t add_items(uint64_t digest, const World *world, uint32_t inventory)
{
    for (uint32_t at = inventory; at; at = items_next(world, at)) {
        const Holding *holding = items_at(world, at);
        digest = add_all(digest, (int64_t[]){holding->item, holding->count, holding->lent}, 3);
    }
    return digest;
}

static uint64_t add_flags(uint64_t digest, const Fix *flags, const Names *names)
{
    for (uint32_t i = 0; i < names->count; i++)
        digest = digest_add(digest, flags ? (uint32_t)flags[i] : 0);
    return digest;
}

static uint64_t add_entity(uint64_t digest, const World *world, const Entity *entity)
{
    const int64_t fields[] = {
        entity->id,     entity->flags,      entity->role,      entity->kind,      entity->shown,
        entity->health, entity->wire_id,    entity->target,    entity->state,     entity->facing,
        entity->mood,   entity->claimed_by, entity->leg.start, entity->leg.ticks, entity->gait,
    };
    digest = add_all(digest, fields, COUNT_OF(fields));
    digest = digest_vec(digest_vec(digest, entity->position), entity->leg.velocity);
    if (entity->role == ROLE_CORPSE) {
        const Corpse *corpse = &world->corpses.items[entity->part];
        digest = digest_add(digest_add(digest, corpse->record), corpse->rots_at_ms);
    } else if (entity->role == ROLE_DOOR) {
        digest = digest_add(digest, world->doors.items[entity->part].swing_ends_at);
        digest = digest_add(digest, world->doors.items[entity->part].locked);
    }
    return add_items(digest, world, entity->items);
}

static uint64_t add_character(uint64_t digest, const World *world, const Character *character)
{
    const Walker *walker = &character->walker;
    const int64_t fields[] = {
        character->online,
        character->dead,
        character->body,
        character->health,
        character->respawn_at,
        character->leaves_at,
        character->weapon_ready_at,
        character->use_ready_at,
        character->step_sound_at,
        character->hunger,
        character->shots_fired,
        character->reloaded_at,
        walker->stamina,
        walker->winded,
        walker->push_ticks,
    };
    digest = add_flags(digest, character->flags, &world->defs->player_flags);
    digest = digest_bytes(digest, character->name, strlen(character->name));
    digest = add_all(digest_add(digest, character->last_action), fields, COUNT_OF(fields));
    return add_items(digest_vec(digest, walker->position), world, character->items);
}

uint64_t world_hash(const World *world)
{
    uint64_t digest =
        digest_add(digest_add(world_clock_ms(world), world->tick), world->next_record);
    digest = digest_add(digest_add(digest, world->loot_rng.state), world->place_rng.state);
    digest = add_flags(digest, world->flags, &world->defs->flags);
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].id)
            digest = add_entity(digest, world, &world->entities[slot]);
    for (uint32_t i = 0; i < world->characters.count; i++)
        digest = add_character(digest, world, &world->characters.items[i]);
    return digest;
}
