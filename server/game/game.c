#include "game/game.h"

#include <stdlib.h>

#include "ai/happenings.h"
#include "ai/rules.h"
#include "ai/senses.h"
#include "base/digest.h"
#include "game/commands.h"
#include "game/sleep.h"
#include "game/state.h"
#include "sim/combat.h"
#include "sim/containers.h"
#include "sim/corpses.h"
#include "sim/daylight.h"
#include "sim/doors.h"
#include "sim/hash.h"
#include "sim/motion.h"
#include "sim/players.h"
#include "sim/survival.h"

Game *game_create(const Defs *defs, const WorldDef *def, uint64_t seed, uint32_t saved_corpses)
{
    Game *game = NEW(Game, 1);
    game->world = world_create(defs, def, seed, saved_corpses);
    game->ai = ai_create(game->world);
    game->spawners = spawners_create(game->ai);
    return game;
}

bool game_can_reload(const Game *game)
{
    return game->world->deaths.count == 0;
}

Game *game_reload_mapped(Game *old, const Defs *defs, const WorldDef *def, const SavedWorld *saved,
                         EntityId **successors)
{
    Game *game = NEW(Game, 1);
    game->world = world_create(defs, def, def->has_seed ? def->seed : old->world->seed,
                               saved->corpse_count + old->world->present.count);
    game->ai = ai_create(game->world);
    Carry carry = carry_begin(old->ai, game->ai, saved);
    game->spawners = spawners_carry_over(&old->spawners, &carry);
    carry_end(&carry);
    *successors = carry.successors;
    return game;
}

Game *game_reload(Game *old, const Defs *defs, const WorldDef *def, const SavedWorld *saved)
{
    EntityId *successors;
    Game *game = game_reload_mapped(old, defs, def, saved, &successors);
    free(successors);
    return game;
}

void game_destroy(Game *game)
{
    if (!game)
        return;
    table_free(&game->spawned_groups);
    spawners_destroy(&game->spawners);
    ai_destroy(game->ai);
    world_destroy(game->world);
    free(game);
}

/* Creatures learn what has happened, and the dying become corpses. */
static void take_stock(Game *game)
{
    happenings_notice_events(game->ai);
    ai_bury(game->ai);
    combat_reap(game->world);
}

static void begin_step(Game *game)
{
    World *world = game->world;
    world->tick++;
    world->events.count = 0;
    world->changes.count = 0;
    world->bookings.count = 0;
    text_clear(&world->texts);
    ai_begin_step(game->ai);
}

static void take_commands(Game *game, const Command *commands, size_t count)
{
    World *world = game->world;
    sleep_step(game->ai);
    commands_apply(game->ai, &game->spawned_groups, commands, count);
    if (world->tick == 1)
        containers_furnish(world);
    players_stand(world);
    daylight_update(world);
    survival_step(world);
    take_stock(game);
}

static void move(Game *game)
{
    motion_advance(game->world);
    doors_swing(game->world);
    spawners_step(&game->spawners, game->ai);
}

static void think(Game *game)
{
    senses_feel_players(game->ai);
    ai_think(game->ai);
    take_stock(game);
}

static void end_step(Game *game)
{
    /* Those whom the rules kill are reaped in the next step, where the rules hear of it. */
    rules_run(game->ai);
    spawners_obey(&game->spawners, game->ai);
    happenings_notice_events(game->ai);

    corpses_rot(game->world);
    players_depart(game->world);
}

void game_step_phase(Game *game, StepPhase phase, const Command *commands, size_t count)
{
    if (phase == STEP_PATHS)
        begin_step(game);
    else if (phase == STEP_COMMANDS)
        take_commands(game, commands, count);
    else if (phase == STEP_MOTION)
        move(game);
    else if (phase == STEP_BRAINS)
        think(game);
    else
        end_step(game);
}

void game_step(Game *game, const Command *commands, size_t count)
{
    for (StepPhase phase = 0; phase < STEP_PHASE_COUNT; phase++)
        game_step_phase(game, phase, commands, count);
}

const World *game_world(const Game *game)
{
    return game->world;
}

const Ai *game_ai(const Game *game)
{
    return game->ai;
}

uint64_t game_hash(const Game *game)
{
    return ai_hash(game->ai, digest_add(world_hash(game->world), game->spawners.rng.state));
}

CreatureFacts game_creature_facts(const Game *game, const Entity *creature)
{
    const Mind *mind = ai_mind(game->ai, creature);
    const Group *group = &game->ai->groups.items[mind->group];
    return (CreatureFacts){
        .has_morale = world_kind(game->world, creature)->numbers[KIND_MORALE_LOW_UNDER] > 0,
        .morale = mind->morale,
        .group = mind->group,
        .group_alive = group->alive,
        .group_start = group->start_size,
    };
}

uint32_t game_awake(const Game *game)
{
    uint32_t awake = 0;
    for (uint32_t slot = 0; slot < game->world->slots_used; slot++) {
        const Entity *entity = &game->world->entities[slot];
        awake += entity->id && entity->role == ROLE_CREATURE && !mind_stopped(entity);
    }
    return awake;
}
