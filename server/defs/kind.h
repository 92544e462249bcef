/* kind.h: what an entity is. A creature's kind is a brain, numbers, a faction and a loot table. */
#pragma once
#include "defs/brain.h"
#include "defs/item.h"

/* The numbers go on the wire. No kind has ROLE_CORPSE: a corpse keeps the kind that died. */
typedef enum { ROLE_PLAYER, ROLE_CREATURE, ROLE_CORPSE, ROLE_DOOR, ROLE_PROP, ROLE_COUNT } Role;

#define FACTION_MAX 27

/* The numbers that the engine itself reads. A brain declares more, which follow these. */
typedef enum {
    KIND_HEALTH,
    KIND_RADIUS,
    KIND_SPEED_SNEAK, /* The three speeds, and the three noises, are in the order of Gait. */
    KIND_SPEED_WALK,
    KIND_SPEED_RUN,
    KIND_SPEED_TIRED,
    KIND_NOISE_SNEAK,
    KIND_NOISE_WALK,
    KIND_NOISE_RUN,
    KIND_STAMINA_SECONDS,
    KIND_STAMINA_REST_SECONDS,
    KIND_STAMINA_RESUME,
    KIND_HUNGER_SECONDS,
    KIND_HUNGER_DAMAGE,
    KIND_HUNGER_HEAL,
    KIND_HUNGER_HEAL_UNDER,
    KIND_SIGHT_CELLS,
    KIND_SIGHT_AT_NIGHT,
    KIND_SIGHT_DEGREES,
    KIND_SIGHT_SNEAKING,
    KIND_SIGHT_KEEP_CELLS,
    KIND_HEARING_CELLS,
    KIND_TOUCH_CELLS,
    KIND_NEAR_MISS_CELLS,
    KIND_REMEMBER_SECONDS,
    KIND_SENSE_EVERY,
    KIND_DECIDE_EVERY,
    KIND_GROUP_LEAST,
    KIND_GROUP_MOST,
    KIND_MORALE_START,
    KIND_MORALE_LOW_UNDER,
    KIND_MORALE_PER_DAMAGE,
    KIND_ATTACK_DAMAGE,
    KIND_ATTACK_REACH_CELLS,
    KIND_ATTACK_WIND_UP_SECONDS,
    KIND_ATTACK_COOLDOWN_SECONDS,
    KIND_ATTACK_ARC_DEGREES,
    KIND_ATTACK_KNOCKBACK_CELLS,
    KIND_USE_CELLS,
    KIND_USE_COOLDOWN_SECONDS,
    KIND_SWING_SECONDS,
    KIND_SWING_NOISE_CELLS,
    KIND_SOLID,
    KIND_NUMBER_COUNT
} KindNumber;

/* A number that a kind may set. A dotted name is written nested in YAML, or with its dots. */
typedef struct NumberInfo {
    const char *name;
    Fix usual, least, most;
    uint8_t roles; /* 1 << Role, for each that has a use for it. */
    enum { NUMBER_REAL, NUMBER_WHOLE, NUMBER_FLAG } form; /* A flag is 0 or FIX_ONE. */
    const char *about;
} NumberInfo;

const NumberInfo *kind_number_info(KindNumber number);

typedef struct {
    const char *name;
    Role role;
    uint8_t faction;       /* Players and creatures: an index into the factions' names. */
    uint32_t hunts, fears; /* 1 << faction, for each. */
    const Brain *brain;    /* Creatures only. */
    const Fix *numbers;    /* KIND_NUMBER_COUNT, then the brain's settings in their order. */
    const LootRow *loot;
    uint32_t loot_count;
    const Stack *kit; /* What it starts with. */
    uint32_t kit_count;
    Look look;
} Kind;

const char *role_name(Role role);
