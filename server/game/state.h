/* state.h: what a Game holds. Only this folder and checkpoints include it. */
#pragma once
#include "game/game.h"
#include "game/spawners.h"

struct Game {
    World *world;
    Ai *ai;
    Spawners spawners;
    Table spawned_groups;
};
