/* plan.h: what a run is asked to do, and what it has found. */
#pragma once
#include "support/witness.h"

enum { FAULTS_MOST = 32, HUNTERS_MOST = 200 };

typedef struct {
    const char *program; /* A gloam. */
    uint64_t seed, rounds, lanes, hunters;
    uint64_t outage_seconds, late_per_mille, growth_kb;
    bool chosen[FAULTS_MOST]; /* By place in `faults`. */
} Plan;

typedef struct {
    uint64_t changes, sends;
    double seconds; /* From Redis's return until all was saved. */
} MergedScore;

typedef struct {
    uint64_t ticks, late, skipped, harvests;
    double longest_tick_ms, load;
    uint64_t before_kb, settled_kb, most_kb; /* Resident. */
} OutageScore;

/* It holds no pointer, since it passes between processes. */
typedef struct {
    uint64_t struck[FAULTS_MOST], in_flight[FAULTS_MOST];
    uint64_t actions_saved, harvests_saved, moves_undone, readings, book_audits;
    Harm harm;
    MergedScore merged;
    OutageScore outage;
} Score;
