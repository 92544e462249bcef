/* run.h: one load test, from the first connection to the last goodbye. */
#pragma once
#include "load/window.h"

/* What was asked for. It borrows everything. */
typedef struct {
    SwarmPlan swarm;
    Stages stages; /* With any, `swarm.clients` is their most, and `seconds` is not used. */
    /* One after the other, from the start of the last client; with stages, from that of the run. */
    uint64_t warm_up_seconds, seconds;
    uint32_t threads;
    Scraper *scraper; /* NULL to leave the admin ports alone. */
    /* As the user wrote them, for the report. The last two may be NULL. */
    const char *behaviour, *worlds, *admins;
    bool spread;
} RunPlan;

/* Set the plan and zero the rest. */
typedef struct {
    RunPlan plan;
    Tally whole;
    Window measured; /* All but the warm-up. */
    json_t *timeline;
    ScrapeTrouble trouble;
    double joins_seen; /* By the servers that were scraped. */
    double elapsed_seconds;
    bool interrupted;
} Run;

/* Raises the limit on open files to fit. False after adding the cause to `error`. */
bool run_allow_files(const RunPlan *plan, Text *error);
/* Shows its progress on standard error. It blocks SIGINT and SIGTERM for good, and ends early on
 * either. False, after adding the cause to `error`, when the plan cannot be tried at all. */
bool run_perform(Run *run, Text *error);
void run_free(Run *run);
