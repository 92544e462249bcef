#include "sim/entities.h"

#include <assert.h>

#include "sim/motion.h"

enum {
    GENERATIONS = (1 << (32 - ENTITY_SLOT_BITS)) - 1,
    /* Freed slots wait in a queue at least this long, so a generation is slow to come round. */
    RESTING_SLOTS = 256,
};

uint32_t entities_count(const World *world)
{
    return world->slots_used - world->free_count;
}

bool entities_have_room(const World *world, uint32_t count)
{
    return world->slot_capacity - entities_count(world) > count;
}

bool entities_may_spawn(const World *world, uint32_t count)
{
    uint32_t players = world->def->max_players;
    return entities_have_room(world, count + players - MIN(players, world->counts[ROLE_PLAYER]));
}

static uint32_t take_slot(World *world)
{
    if (world->free_count <= RESTING_SLOTS && world->slots_used < world->slot_capacity)
        return world->slots_used++;
    assert(world->free_count > 0);
    uint32_t slot = world->free_slots[world->free_first];
    world->free_first = (world->free_first + 1) % world->slot_capacity;
    world->free_count--;
    return slot;
}

/* A keyed shuffle of the 32-bit numbers (a Feistel network), so that ids never repeat and give
 * away nothing of when they were drawn. */
static uint32_t shuffle(uint64_t key, uint32_t number)
{
    uint32_t left = number >> 16;
    uint32_t right = number & 0xffff;
    for (uint64_t round = 1; round <= 4; round++) {
        uint32_t mixed = left ^ (uint32_t)(rng_scramble(key + (round << 32) + right) & 0xffff);
        left = right;
        right = mixed;
    }
    return left << 16 | right;
}

void entity_draw_wire_id(World *world, Entity *entity)
{
    do
        entity->wire_id = shuffle(rng_scramble(world->seed), ++world->wire_ids_drawn);
    while (entity->wire_id == 0);
    entity_touch(world, entity);
}

Entity *entity_add(World *world, Role role, KindId kind, Vec position, Angle facing)
{
    uint32_t slot = take_slot(world);
    uint32_t generation = world->generations[slot] % GENERATIONS + 1U;
    world->generations[slot] = (uint16_t)generation;

    Entity *entity = &world->entities[slot];
    *entity = (Entity){
        .id = generation << ENTITY_SLOT_BITS | slot,
        .role = (uint8_t)role,
        .kind = kind,
        .shown = kind,
        .position = position,
        .facing = facing,
        .gait = GAIT_WALK,
    };
    const Kind *info = world_kind(world, entity);
    uint32_t tags = SPACE_ROLE(role);
    if (role <= ROLE_CREATURE) {
        tags |= 1U << info->faction;
        entity->health = info->numbers[KIND_HEALTH];
        entity->health_share = UINT8_MAX;
    }
    space_add(&world->space, slot, position, tags);
    motion_place(world, entity, position);
    entity_draw_wire_id(world, entity);
    world->counts[role]++;
    return entity;
}

void entity_remove(World *world, Entity *entity)
{
    assert(entity->items == 0);
    uint32_t slot = entity_slot(entity->id);
    motion_halt(world, entity);
    space_remove(&world->space, slot);
    world->counts[entity->role]--;
    world->free_slots[(world->free_first + world->free_count++) % world->slot_capacity] = slot;
    *entity = (Entity){0};
}

void entity_face(const World *world, Entity *entity, Angle facing)
{
    if (entity->facing != facing && !entity_disguised(entity)) {
        entity->facing = facing;
        entity_touch(world, entity);
    }
}

void entity_face_toward(const World *world, Entity *entity, Vec place)
{
    if (!vec_equal(place, entity->position))
        entity_face(world, entity, vec_angle(vec_sub(place, entity->position)));
}

void entity_set_gait(const World *world, Entity *entity, Gait gait)
{
    if (entity->gait != gait) {
        entity->gait = (uint8_t)gait;
        entity_set_flags(world, entity, ENTITY_LOW, gait == GAIT_SNEAK);
        entity_touch(world, entity);
    }
}

void entity_set_health(World *world, Entity *entity, Fix health)
{
    Fix most = world_kind(world, entity)->numbers[KIND_HEALTH];
    entity->health = CLAMP(health, 0, most);
    if (entity->role == ROLE_PLAYER)
        world->characters.items[entity->part].health = entity->health;
    uint8_t share = (uint8_t)(((int64_t)entity->health * UINT8_MAX + most - 1) / most);
    if (entity->health_share != share) {
        entity->health_share = share;
        entity_touch(world, entity);
    }
}

void entity_set_flags(const World *world, Entity *entity, uint16_t flags, bool on)
{
    entity->flags = (uint16_t)(on ? entity->flags | flags : entity->flags & ~flags);
    if (entity->role != ROLE_PLAYER)
        return;
    StateId state = STATE_ALIVE;
    if (entity->flags & (ENTITY_HIDDEN | ENTITY_HELD))
        state = entity->flags & ENTITY_HIDDEN ? STATE_HIDDEN : STATE_HELD;
    if (entity->state != state) {
        entity->state = state;
        entity_touch(world, entity);
    }
}

static CharacterId character_of(const Entity *entity)
{
    return entity && entity->role == ROLE_PLAYER ? entity->part : NO_CHARACTER;
}

Event *event_add(World *world, EventType type, const Entity *who, const Entity *other)
{
    ARRAY_PUSH(world->events, (Event){.type = type,
                                      .kind = NO_ID,
                                      .character = character_of(who),
                                      .other_character = character_of(other)});
    Event *event = &world->events.items[world->events.count - 1];
    if (who) {
        event->who = who->id;
        event->who_wire = who->wire_id;
        event->kind = who->kind;
        event->at = who->position;
    }
    if (other) {
        event->other = other->id;
        event->other_wire = other->wire_id;
    }
    return event;
}

Event *event_cue(World *world, const Entity *who, CueId cue)
{
    Event *event = event_add(world, EVENT_CUE, who, NULL);
    event->cue.id = cue;
    event->cue.seconds = event->cue.height = 0;
    event->cue.implied = cue <= CUE_STEP_RUN;
    return event;
}

void event_sound(World *world, const Entity *who, Vec at, CueId cue, Fix carries)
{
    if (carries <= 0)
        return;
    Event *event = event_add(world, EVENT_SOUND, who, NULL);
    event->at = at;
    event->sound.cue = cue;
    event->sound.carries = carries;
}
