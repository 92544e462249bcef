/* entity.h: anything that stands in a world. */
#pragma once
#include "defs/defs.h"
#include "grid/leg.h"
#include "grid/walker.h"

/* A slot and its generation. It stops resolving once the entity is gone. Zero is nobody. */
typedef uint32_t EntityId;
#define NO_ENTITY 0
#define ENTITY_SLOT_BITS 20

static inline uint32_t entity_slot(EntityId id)
{
    return id & ((1U << ENTITY_SLOT_BITS) - 1);
}

enum {
    ENTITY_HIDDEN = 1,        /* In a hiding place: nobody else may learn anything of it. */
    ENTITY_HELD = 2,          /* By `claimed_by`. It cannot move or act. */
    ENTITY_FROZEN = 4,        /* By an operator. */
    ENTITY_ASLEEP = 8,        /* Far from every player; as if frozen. */
    ENTITY_INVULNERABLE = 16, /* It is hit, and loses no health. */
    ENTITY_LOW = 32,          /* Sneaking or crouching, so that low cover hides and shields it. */
    ENTITY_DYING = 64,        /* It becomes a corpse before the step ends. */
    ENTITY_USABLE = 256,      /* A named prop. */
    ENTITY_PUSHED = 128,      /* A creature whose leg is a knock back. */
};

typedef struct {
    EntityId id; /* NO_ENTITY in a free slot. */
    uint16_t flags;
    uint8_t role; /* A Role. */
    KindId kind;
    Vec position;
    Fix health;

    /* What clients may be told. When `shown` is not `kind` it is a disguise, and they must get
     * exactly what a real prop of that kind gives. */
    uint32_t wire_id; /* Opaque and never 0. A change of disguise draws a new one. */
    uint32_t changed; /* The last tick in which any of this part, or ENTITY_HIDDEN, changed. */
    Leg leg;          /* leg_position(&leg, tick) is always `position`. */
    EntityId target;
    KindId shown;
    StateId state;
    Angle facing;
    uint8_t mood;         /* A Mood. */
    uint8_t gait;         /* A Gait. */
    uint8_t health_share; /* From 0 to 255, rounded up. */

    /* A player's CharacterId; a creature's group; or an index into the world's corpses or doors. */
    uint32_t part;
    uint32_t items; /* Its inventory, unless it is a player: see items.h. */
    EntityId claimed_by;
} Entity;

/* A living player or creature. */
static inline bool entity_alive(const Entity *entity)
{
    return entity && entity->role <= ROLE_CREATURE && !(entity->flags & ENTITY_DYING);
}

static inline bool entity_disguised(const Entity *entity)
{
    return entity->shown != entity->kind;
}
