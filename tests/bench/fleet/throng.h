/* throng.h: bots on a thread of their own, so that nothing else that the benchmark does delays
 * them.
 */
#pragma once
#include "bots/swarm.h"

enum { THRONG_WORLDS = 3 };

typedef struct Throng Throng;

/* One bot, since the last throng_reset. */
typedef struct {
    uint32_t returns;  /* To play, after a lost connection or a redirect. */
    double out_ms;     /* From the last snapshot before each of those to the first after, in all. */
    double longest_ms; /* Between any two snapshots. */
} Absence;

typedef struct {
    uint64_t harvests, bytes_down, bytes_up, datagrams_down, datagrams_up;
} ThrongTotals;

/* Runs the plan once in each world. Its texts are borrowed. */
Throng *throng_start(SwarmPlan plan, const char *const worlds[THRONG_WORLDS]);
void throng_stop(Throng *throng);

void throng_reset(Throng *throng);
/* Returns once every bot has had a snapshot since the call. */
void throng_await_play(Throng *throng);
Absence throng_absence(Throng *throng, uint32_t world, uint32_t bot);
ThrongTotals throng_totals(Throng *throng);
