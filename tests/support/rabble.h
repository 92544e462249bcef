/* rabble.h: a game of the shipped content, in which players and an operator do things at random.
 * In time they send every type of command. */
#pragma once
#include "content/content.h"
#include "record/pack.h"

typedef struct {
    Content *content;
    const WorldDef *def;
    Game *game;
    Rng rng;
    Commands commands; /* Of the last step. */
    WalkerInput moves[16];
    Arena stored;            /* For the world that the first step restores. */
    const SavedWorld *saved; /* Optional: the first step restores this one instead. */
} Rabble;

/* `world` is a shipped one, or "bench" for a small crowded one where paths are slow to find. Its
 * Defs have their capsule. */
Rabble rabble_open(const char *world, uint64_t seed);
void rabble_close(Rabble *rabble);

/* Draws the next step's commands, and makes the step. */
void rabble_step(Rabble *rabble);
