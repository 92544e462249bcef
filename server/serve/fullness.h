/* fullness.h: tells the operator when a world is at one of its limits. */
#pragma once
#include "base/log.h"
#include "sim/world.h"

enum { FULL_OF_ENTITIES, FULL_OF_CORPSES, FULL_OF_PLAYERS, FULL_OF_CHARACTERS, FULL_COUNT };

/* Zeroed has said nothing. */
typedef struct {
    uint64_t warn_at_ms[FULL_COUNT];
} Fullness;

/* Call it after each step. It repeats a warning every ten minutes at most. */
void fullness_warn(Fullness *fullness, const World *world, const Log *log);
