/* spawners.h: keeping a world's population up. */
#pragma once
#include "ai/ai.h"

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
void spawners_destroy(Spawners *spawners);

/* Fills the world in the first step, and afterwards replaces what has died. */
void spawners_step(Spawners *spawners, Ai *ai);

/* Carries out what brains and rules have ordered in this step. */
void spawners_obey(Spawners *spawners, Ai *ai);
