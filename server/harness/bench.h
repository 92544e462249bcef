/* bench.h: times the simulation alone, with players who walk about. */
#pragma once
#include "game/game.h"

typedef struct {
    uint64_t seed;
    uint32_t players;
    uint32_t ticks; /* At least 1. The step that fills the world comes before these. */
} BenchPlan;

typedef struct {
    uint32_t creatures, awake, players, corpses; /* After the last tick. */
    uint64_t deaths;
    double fill_ms;
    double mean_ms, p50_ms, p99_ms, max_ms; /* Of game_step alone. */
    double rss_mb;                          /* The most that the whole process has held. */
    /* All that the process grew by, the grid and the players included, over the creatures. */
    double bytes_per_creature;
    double paths_per_tick, nodes_per_tick;
    uint32_t longest_wait_ticks;
    uint64_t hash; /* The same for the same content and plan. */
} BenchResult;

BenchResult bench_run(const Defs *defs, const WorldDef *def, const BenchPlan *plan);
