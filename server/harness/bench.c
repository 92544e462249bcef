#include "harness/bench.h"

#include <assert.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

/* Far from the numbers of the world's own streams. */
#define STROLL_STREAM 0x62656e6368U

typedef struct {
    CharacterId character;
    Angle direction;
    uint32_t turns_at; /* A tick. */
    Vec was_at;
} Stroller;

typedef struct {
    Game *game;
    Rng rng;
    ARRAY(Stroller) strollers;
    ARRAY(Command) commands;
} Bench;

/* A figure of the kernel's in bytes, or 0 where there is none. */
static double process_bytes(const char *key)
{
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        return 0;
    char line[256];
    double bytes = 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, key, strlen(key)) == 0)
            bytes = strtod(line + strlen(key), NULL) * 1024;
    fclose(status);
    return bytes;
}

/* What was freed goes back first, or using it again would look free of charge. */
static double resident_bytes(void)
{
    malloc_trim(0);
    return process_bytes("VmRSS:");
}

static double map_bytes(const Map *map)
{
    double before = resident_bytes();
    Grid grid = grid_create(map->width, map->height, map->terrain);
    grid_add_marks(&grid);
    Nav *nav = nav_create(&grid, 1);
    double bytes = resident_bytes() - before;
    nav_destroy(nav);
    grid_destroy(&grid);
    return MAX(bytes, 0);
}

typedef struct {
    double wall_ms, cpu_ms;
} Took;

static Took timed_step(Bench *bench)
{
    uint64_t start = clock_now_ns();
    uint64_t cpu_start = clock_cpu_ns();
    game_step(bench->game, bench->commands.items, bench->commands.count);
    Took took = {.cpu_ms = (double)(clock_cpu_ns() - cpu_start) / 1e6};
    took.wall_ms = (double)(clock_now_ns() - start) / 1e6;
    bench->commands.count = 0;
    return took;
}

static double fill(Bench *bench, uint32_t players)
{
    for (uint32_t i = 0; i < players; i++) {
        Command join = {.type = COMMAND_JOIN, .join.guest = true};
        snprintf(join.join.name, sizeof join.join.name, "walker%u", i + 1);
        ARRAY_PUSH(bench->commands, join);
    }
    double took_ms = timed_step(bench).wall_ms;
    const World *world = game_world(bench->game);
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->type == EVENT_JOINED && event->character != NO_CHARACTER)
            ARRAY_PUSH(bench->strollers, (Stroller){.character = event->character});
    }
    return took_ms;
}

/* Straight on for a few seconds, or until something is in the way. */
static void stroll(Bench *bench, Stroller *stroller)
{
    const World *world = game_world(bench->game);
    const Character *character = &world->characters.items[stroller->character];
    if (character->dead) {
        Command respawn = {.type = COMMAND_ACT, .character = stroller->character};
        respawn.act = (Action){.type = ACTION_RESPAWN, .item = NO_ID};
        ARRAY_PUSH(bench->commands, respawn);
        return;
    }
    if (world->tick >= stroller->turns_at ||
        vec_equal(character->walker.position, stroller->was_at)) {
        stroller->direction = (Angle)rng_next(&bench->rng);
        Fix seconds = rng_between(&bench->rng, FIX(1), FIX(5));
        stroller->turns_at = world->tick + world_ticks(world, seconds);
    }
    stroller->was_at = character->walker.position;
    Command input = {.type = COMMAND_INPUT, .character = stroller->character};
    input.input.number = world->tick;
    input.input.move = (WalkerInput){true, stroller->direction, GAIT_WALK};
    input.input.aim = stroller->direction;
    ARRAY_PUSH(bench->commands, input);
}

static Took stroll_and_step(Bench *bench)
{
    for (uint32_t i = 0; i < bench->strollers.count; i++)
        stroll(bench, &bench->strollers.items[i]);
    return timed_step(bench);
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* By nearest rank, so it is a time that some tick took. */
static double percentile(const double *sorted, uint32_t count, uint32_t percent)
{
    return sorted[((uint64_t)count * percent + 99) / 100 - 1];
}

static BenchTimes sum_up(double *times, uint32_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += times[i];
    return (BenchTimes){total / count, percentile(times, count, 50), percentile(times, count, 99),
                        times[count - 1]};
}

static void time_ticks(Bench *bench, uint32_t ticks, BenchResult *result)
{
    const World *world = game_world(bench->game);
    double *wall = NEW(double, ticks);
    double *cpu = NEW(double, ticks);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        Took took = stroll_and_step(bench);
        wall[tick] = took.wall_ms;
        cpu[tick] = took.cpu_ms;
        for (uint32_t i = 0; i < world->events.count; i++)
            result->deaths += world->events.items[i].type == EVENT_DIED;
    }
    result->wall = sum_up(wall, ticks);
    result->cpu = sum_up(cpu, ticks);
    free(wall);
    free(cpu);
}

BenchResult bench_run(const Defs *defs, const WorldDef *def, const BenchPlan *plan)
{
    assert(plan->ticks > 0);
    double bytes_before = resident_bytes();
    Bench bench = {.game = game_create(defs, def, plan->seed, 0),
                   .rng = rng_stream(plan->seed, STROLL_STREAM)};
    const World *world = game_world(bench.game);
    BenchResult result = {.fill_ms = fill(&bench, plan->players)};
    for (uint32_t tick = 0; tick < plan->warm_up; tick++)
        stroll_and_step(&bench);

    NavStats before = nav_stats(world->nav);
    time_ticks(&bench, plan->ticks, &result);
    NavStats after = nav_stats(world->nav);
    result.paths_per_tick = (double)(after.requests - before.requests) / plan->ticks;
    result.nodes_per_tick = (double)(after.nodes - before.nodes) / plan->ticks;
    uint32_t waited = MAX(after.longest_wait, nav_current_wait(world->nav));
    result.longest_path_wait_ms = waited * 1000.0 / defs->tick_rate;

    result.creatures = world->counts[ROLE_CREATURE];
    result.players = bench.strollers.count;
    result.corpses = world->counts[ROLE_CORPSE];
    result.awake = game_awake(bench.game);
    result.hash = game_hash(bench.game);
    result.rss_mb = process_bytes("VmHWM:") / (1024 * 1024);
    double grown = resident_bytes() - bytes_before;

    game_destroy(bench.game);
    free(bench.strollers.items);
    free(bench.commands.items);

    double map = map_bytes(def->map);
    result.map_mb = map / (1024 * 1024);
    if (result.creatures)
        result.bytes_per_creature = (grown - map) / result.creatures;
    return result;
}
