/* game.h: a world and its brains, and the step that advances them. */
#pragma once
#include "sim/world.h"

typedef struct Game Game;

/* As world_create. The spawners fill the world during the first step. */
Game *game_create(const Defs *defs, const WorldDef *def, uint64_t seed, uint32_t saved_corpses);
void game_destroy(Game *game); /* Accepts NULL. */

/* False while someone is dying whom the next step has yet to reap. */
bool game_can_reload(const Game *game);
/* A game of other content, of the same tick rate, that goes on where `old` stands, with the same
 * tick and CharacterIds. `saved` is what store_reload gives. Afterwards `old` is only fit to be
 * destroyed. Until the first step, the new world's `events` and `changes` mean nothing. */
Game *game_reload(Game *old, const Defs *defs, const WorldDef *def, const SavedWorld *saved);
/* The same. `successors` is set to who each old entity has become, by its old slot, or NO_ENTITY;
 * the caller frees it. */
Game *game_reload_mapped(Game *old, const Defs *defs, const WorldDef *def, const SavedWorld *saved,
                         EntityId **successors);

/* Advances one tick. It borrows the commands for this call only. Afterwards the world's `events`
 * and `changes` say what happened. A steady step allocates nothing. */
void game_step(Game *game, const Command *commands, size_t count);

/* The parts of a step, for a caller that times them. */
typedef enum {
    STEP_PATHS,    /* The searches that wait. */
    STEP_COMMANDS, /* With players' movement and vitals. */
    STEP_MOTION,   /* Creatures' legs, doors and spawners. */
    STEP_BRAINS,   /* Senses and thoughts, and the searches that are answered at once. */
    STEP_RULES,    /* With rot and departures. */
    STEP_PHASE_COUNT
} StepPhase;

/* game_step is exactly this for every phase in order, with the same commands. Do nothing else with
 * the game in between. */
void game_step_phase(Game *game, StepPhase phase, const Command *commands, size_t count);

const World *game_world(const Game *game);
/* The brains' own state, for checks that must see what they hold. */
const struct Ai *game_ai(const Game *game);

/* Of all the state that shapes the future. It costs a pass over every entity. */
uint64_t game_hash(const Game *game);

/* What only tools and operators may know of a creature. */
typedef struct {
    bool has_morale;
    Fix morale;
    uint32_t group; /* The same for all of a group. A number is used again once they are gone. */
    uint32_t group_alive, group_start;
} CreatureFacts;

CreatureFacts game_creature_facts(const Game *game, const Entity *creature);

/* Creatures that are neither frozen nor asleep. It costs a pass over every entity. */
uint32_t game_awake(const Game *game);
