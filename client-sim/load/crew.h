/* crew.h: threads that each run a part of a swarm. One other thread uses all of these. */
#pragma once
#include "bots/swarm.h"
#include "load/stages.h"

enum { CREW_MOST_THREADS = 64 };

typedef struct Crew Crew;

/* Borrows the plan's texts and the stages. With no stages, all the clients are started. NULL, with
 * errno set, when the system has no more files or threads. */
Crew *crew_start(const SwarmPlan *plan, const Stages *stages, uint32_t threads);
/* Adds what has been measured since the last call, and each thread's processor time since then. */
void crew_collect(Crew *crew, Tally *tally, double cpu_seconds[CREW_MOST_THREADS]);
/* From now on the bots only wait for their answers, and then leave. */
void crew_finish(Crew *crew);
/* The bots that are left go at once. It adds the last of what was measured, and frees the crew. */
void crew_stop(Crew *crew, Tally *tally);

/* As for a swarm, and a moment old. */
uint32_t crew_started(const Crew *crew);
uint32_t crew_remaining(const Crew *crew);
