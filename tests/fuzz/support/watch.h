/* watch.h: steps a game, and checks after each step what must hold in any world. */
#pragma once
#include "game/game.h"
#include "harness/invariants.h"

/* Set `game`, which it then owns, and leave the rest zeroed. */
typedef struct {
    Game *game;
    Cast cast;
    Invariants invariants;
} Watch;

void watch_step(Watch *watch, const Command *commands, size_t count);
void watch_free(Watch *watch);
