/* cast.h: everyone who has been in a world, under a name that a person can read. The dead stay in
 * it, so an index into `actors` is good for the whole run. */
#pragma once
#include "sim/world.h"

/* The name of what a world's rules do. */
#define CAST_WORLD "world"
#define NO_ACTOR UINT32_MAX

typedef enum { ACTOR_AWAITED, ACTOR_LIVING, ACTOR_DEAD, ACTOR_LEFT } Presence;

typedef struct {
    const char *name;
    const char *corpse_name; /* "corpse:NAME", once there has been one. */
    KindId kind;
    Presence presence;
    CharacterId character; /* NO_CHARACTER for a creature. */
    EntityId body;         /* The latest, which may be gone. */
    EntityId corpse;       /* Likewise. */
    Vec position;          /* After the last step, or where they died or left. */
    Vec stride;            /* How far the last step moved them. Zero in the step they appear. */
    uint32_t appeared_at;  /* The tick in which `body` did. */
    uint32_t moved_at;     /* The last tick in which it moved or appeared. */
    double travelled_cells;
} Actor;

/* Zeroed is empty. */
typedef struct {
    ARRAY(Actor) actors;
    Table by_entity, by_character;
    Table unnamed; /* By kind: how many have been called KIND#N. */
    Arena arena;
} Cast;

void cast_free(Cast *cast);

/* Names someone who is yet to appear; with NULL they are KIND#N, from 1. Returns the tag to put
 * on the COMMAND_SPAWN or COMMAND_JOIN that brings them. */
uint32_t cast_await(Cast *cast, const Defs *defs, KindId kind, const char *name);

/* For a cast that is not followed, but filled for one line of the trace and emptied again. Whoever
 * is in it already is not added. */
void cast_add(Cast *cast, Actor actor);
void cast_clear(Cast *cast);

/* Call it after every step. */
void cast_follow(Cast *cast, const World *world);

/* Whose body or corpse an entity is or was; or else whose the character is. Else NO_ACTOR. */
uint32_t cast_find(const Cast *cast, EntityId entity, CharacterId character);
/* That actor's or corpse's name; the kind of any other thing that is still there; else NULL. */
const char *cast_name(const Cast *cast, const World *world, EntityId entity, CharacterId character);

/* NULL unless they are living. */
const Entity *actor_body(const Actor *actor, const World *world);
/* "dead" for the dead, and NULL for one who is not in the world. */
const char *actor_state(const Actor *actor, const World *world);
