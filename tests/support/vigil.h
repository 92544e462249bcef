/* vigil.h: watches a world over a long run. Besides a breach of the invariants, it reports:
 *
 *   - a creature that has stayed in one place for a minute, with no blow and no cause to stay
 *   - with no blow struck, 8 changes among 3 states in 2 s, or any 20 under a second apart
 *   - a claim, a hold or a rest cell that belongs to nobody alive */
#pragma once
#include "game/game.h"
#include "harness/invariants.h"

/* Zeroed is fresh. */
typedef struct {
    Cast cast;
    Invariants invariants;
    ARRAY(struct Habits) habits; /* By slot. */
    Text fault;
} Vigil;

/* Call it after every step. False once `fault` says what is wrong. */
bool vigil_keep(Vigil *vigil, const Game *game);
void vigil_free(Vigil *vigil);
