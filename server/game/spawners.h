/* spawners.h: keeping a world's population up. */
#pragma once
#include "game/carry.h"

/* One group that a spawner keeps alive. */
typedef struct {
    const SpawnerDef *def;
    uint32_t group;
    uint32_t size; /* 0 when each replacement draws its own. */
} Brood;

typedef struct {
    ARRAY(Brood) broods;
    Rng rng;
} Spawners;

Spawners spawners_create(Ai *ai);
/* For a world that is reloaded. Each spawner takes over the groups, living or dead, of the old one
 * that is most like it, as far as it has room, and fills any others at once. */
Spawners spawners_carry_over(const Spawners *old, Carry *carry);
void spawners_destroy(Spawners *spawners);

/* Fills the world in the first step, and afterwards replaces what has died. */
void spawners_step(Spawners *spawners, Ai *ai);

/* Carries out what brains and rules have ordered in this step. */
void spawners_obey(Spawners *spawners, Ai *ai);
