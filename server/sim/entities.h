/* entities.h: the pool of entities, and the events that tell of them. */
#pragma once
#include "sim/world.h"

uint32_t entities_count(const World *world);
/* Whether `count` more fit. One slot always stays free besides, so that a corpse can be made. */
bool entities_have_room(const World *world, uint32_t count);
/* The same for creatures, which may not take the places of players who have yet to join. */
bool entities_may_spawn(const World *world, uint32_t count);

/* At rest and unhurt. There must be a free slot. */
Entity *entity_add(World *world, Role role, KindId kind, Vec position, Angle facing);
/* Its inventory must be empty, or belong to a character. */
void entity_remove(World *world, Entity *entity);

/* Notes that something that clients see has changed. */
static inline void entity_touch(const World *world, Entity *entity)
{
    entity->changed = world->tick;
}

/* Makes it a stranger to every client. */
void entity_draw_wire_id(World *world, Entity *entity);
void entity_face(const World *world, Entity *entity, Angle facing);
void entity_face_toward(const World *world, Entity *entity, Vec place);
void entity_set_gait(const World *world, Entity *entity, Gait gait);
void entity_set_health(World *world, Entity *entity, Fix health);
/* Sets or clears flags, and keeps a player's public state in step with them. */
void entity_set_flags(const World *world, Entity *entity, uint16_t flags, bool on);

/* Appends an event. Either entity may be NULL. The pointer lasts until the next is added. */
Event *event_add(World *world, EventType type, const Entity *who, const Entity *other);
Event *event_cue(World *world, const Entity *who, CueId cue);
/* A sound that carries no distance is left out. */
void event_sound(World *world, const Entity *who, Vec at, CueId cue, Fix carries);
