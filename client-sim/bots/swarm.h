/* swarm.h: runs many bots on the calling thread. Swarms share nothing with one another. */
#pragma once
#include "bots/bot.h"

/* A name is the prefix, a dash and a number from 1, and must fit in 32 bytes. */
enum { SWARM_PREFIX_MOST_BYTES = 24, SWARM_MOST_CLIENTS = 60000 };

/* The swarm borrows the texts. */
typedef struct {
    /* Either may be a list with commas, which the bots take in turn. */
    const char *server;
    const char *world; /* NULL for the server's default. */
    const char *prefix;
    const char *password;
    const char *token_key; /* With one, each bot mints a token for itself. */
    const Behaviour *behaviour;
    uint32_t clients, joins_per_second;
    uint32_t give_up_ms; /* As in GloamOptions. */
    uint64_t seed;
    uint32_t loss_percent, latency_ms, jitter_ms; /* Likewise, for each client's own link. */
    bool guests;
    BotWatcher watcher; /* Optional. */
} SwarmPlan;

typedef struct Swarm Swarm;

/* NULL, with errno set, when no file can be opened. `tally` must outlast the swarm. */
Swarm *swarm_create(const SwarmPlan *plan, Tally *tally);
/* Every bot leaves, which completes the tally. Accepts NULL. */
void swarm_destroy(Swarm *swarm);

/* Waits for the next millisecond, then starts, feeds and ticks the bots that need it. In
 * BOT_FINISHING no more are started, and each leaves once it has settled. */
void swarm_step(Swarm *swarm, BotMode mode);

uint32_t swarm_started(const Swarm *swarm);
/* How many have started and not yet left or given up. */
uint32_t swarm_remaining(const Swarm *swarm);
/* NULL before it has started and after it has gone. */
Bot *swarm_bot(const Swarm *swarm, uint32_t index);
