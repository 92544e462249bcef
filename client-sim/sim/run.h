/* run.h: one load test, from the first connection to the last goodbye. */
#pragma once
#include "base/text.h"
#include "bots/swarm.h"

/* Set the first five and zero the rest. Free the tally and the texts afterwards. */
typedef struct {
    SwarmPlan plan;
    uint64_t seconds;     /* From the start of the last client. */
    Text servers, worlds; /* As they were asked for, with commas. */
    bool spread;

    Tally tally;
    double elapsed_seconds, cpu_seconds;
    bool interrupted;
} Run;

/* Shows its progress on standard error, and ends early on SIGINT or SIGTERM. Returns false,
 * having said why, when the plan cannot be tried at all. */
bool run_perform(Run *run);
