/* swarm.h: runs many bots on the calling thread. Swarms share nothing with one another. */
#pragma once
#include "bots/bot.h"
#include "bots/churn.h"
#include "bots/mix.h"

/* A name is the prefix, a dash and a number from 1, and must fit in 32 bytes. A guest who comes
 * back is somebody new, and has a plus in place of the dash. */
enum { SWARM_PREFIX_MOST_BYTES = 24, SWARM_MOST_CLIENTS = 60000 };

/* The swarm borrows the texts. */
typedef struct {
    /* Either may be a list with commas, which the bots take in turn. */
    const char *server;
    const char *world; /* NULL for the server's default. */
    const char *prefix;
    const char *password;
    const char *token_key;      /* With one, each bot mints a token for itself. */
    const Behaviour *behaviour; /* For all of them, or NULL for the mix. */
    Mix mix;
    uint32_t clients, joins_per_second;
    /* The rest wait while the first downloads the map, and so need not download it too. */
    bool first_fetches_map;
    uint32_t give_up_ms; /* As in GloamOptions. */
    uint64_t seed;
    uint32_t loss_percent, latency_ms, jitter_ms; /* Likewise, for each client's own link. */
    uint32_t guest_percent;
    Churn churn;
    BotWatcher watcher; /* Optional. */
    /* Swarms can divide a plan among them. Each then runs every `parts`th bot, starting with that
     * of index `part`. 0 parts is the same as 1. */
    uint32_t part, parts;
} SwarmPlan;

typedef struct Swarm Swarm;

/* NULL, with errno set, when no file can be opened. `tally` must outlast the swarm. */
Swarm *swarm_create(const SwarmPlan *plan, Tally *tally);
/* Every bot leaves, which completes the tally. Accepts NULL. */
void swarm_destroy(Swarm *swarm);

/* How many of the plan's clients should be in, over all its parts: at first, all. The last to
 * have come are the first to go, and they say goodbye. */
void swarm_want(Swarm *swarm, uint32_t clients);
/* Waits for the next millisecond, then starts, feeds and ticks the bots that need it. In
 * BOT_FINISHING no more are started, and each leaves once it has settled. */
void swarm_step(Swarm *swarm, BotMode mode);

/* These count and index its own bots. How many have been started and are still wanted. */
uint32_t swarm_started(const Swarm *swarm);
/* How many have started, and have not yet left or given up for good. */
uint32_t swarm_remaining(const Swarm *swarm);
/* NULL before it has started and while it is gone. Each visit has a new one. */
Bot *swarm_bot(const Swarm *swarm, uint32_t index);
/* Whether the bot with that index comes as a guest. */
bool swarm_is_guest(const SwarmPlan *plan, uint32_t index);
