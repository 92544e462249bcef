/* character.h: a player's lasting self. It exists whether or not they are connected or alive. */
#pragma once
#include "sim/entity.h"

/* An index into the world's characters. A guest's is used again once the guest has gone. */
typedef uint32_t CharacterId;
#define NO_CHARACTER UINT32_MAX

#define NAME_MAX_BYTES 32
#define SECRET_HASH_BYTES 32
/* A secret_hash of only these marks a stand-in, which keeps everybody from using a name. */
#define SEALED_HASH_BYTE 0xff

typedef struct {
    char name[NAME_MAX_BYTES + 1]; /* Empty in an unused entry. ASCII letter case is ignored. */
    uint8_t secret_hash[SECRET_HASH_BYTES];
    bool guest;   /* Never stored. */
    bool online;  /* Between a join and a leave. */
    bool present; /* Listed in the world's `present`. */
    bool dead;
    bool invulnerable;
    EntityId body; /* None while dead, and once they have left and it has lingered. */

    Walker walker; /* Its position is right with or without a body. */
    Fix health;    /* Likewise. */
    Fix hunger;    /* From 0, well fed, to FIX_ONE, starving. */
    Fix *flags;    /* By the Defs' `player_flags`, or NULL while all are 0. */
    uint32_t items;
    int32_t shots_fired; /* Since the last reload. */

    uint32_t last_input;  /* The number of the last input applied; 0 after each join. */
    uint64_t last_action; /* The highest action number ever taken. It is stored. */

    /* Ticks. */
    uint32_t moved_at, weapon_ready_at, reloaded_at, use_ready_at, step_sound_at, respawn_at,
        leaves_at;
    Vec hid_from; /* Where they stand again on leaving a hiding place. */
    bool placed;  /* Their join named a cell, where they respawn if the map has no spawn. */
    Cell placed_at;
} Character;
