/* bench.h: times the simulation alone, with players who walk about. */
#pragma once
#include "game/game.h"

typedef struct {
    uint64_t seed;
    uint32_t players;
    uint32_t warm_up; /* Ticks that are not timed, after the step that fills the world. */
    uint32_t ticks;   /* At least 1. */
} BenchPlan;

/* Of game_step alone, in milliseconds. */
typedef struct {
    double mean, p50, p99, max;
} BenchTimes;

typedef struct {
    uint32_t creatures, awake, players, corpses; /* After the last tick. */
    uint64_t deaths;
    double fill_ms;
    BenchTimes wall, cpu;
    double rss_mb; /* The most that the whole process has held. */
    double map_mb; /* The world's cells, and the pathfinder's tables of them. */
    /* All else that the process grew by, players, corpses and props too, over the creatures. */
    double bytes_per_creature;
    double paths_per_tick, nodes_per_tick;
    double longest_path_wait_ms; /* In the world's time, from its first step on. */
    uint64_t hash;               /* The same for the same content and plan. */
} BenchResult;

BenchResult bench_run(const Defs *defs, const WorldDef *def, const BenchPlan *plan);
