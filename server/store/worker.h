/* worker.h: the thread that talks to Redis for one world, and the desk that it shares with the
 * tick thread. Neither holds the lock while it does anything slow. */
#pragma once
#include <pthread.h>

#include "store/archive.h"
#include "store/store.h"

typedef struct {
    StoreOptions options; /* Never changes, but for its `defs`, which the lock guards. */
    pthread_mutex_t lock; /* Guards all below. */
    pthread_cond_t wake;  /* On the monotonic clock. The tick thread signals it. */

    /* Set by the tick thread. */
    atomic_bool stop;     /* The link reads it with no lock. */
    uint64_t turns;       /* Of the tick loop. */
    const Commit *outbox; /* The worker sets it to NULL once Redis has answered. */

    /* Raised by the worker as it starts to load, and by the tick thread with each commit. The
     * worker lowers it when it is done with the archive, which the tick thread may then use. */
    bool busy;

    /* Set by the worker. */
    Archive *archive;
    bool ended;
    StoreState state; /* It stays at STORE_LOADED while the world is held. */
    HolderAddress holder;
    uint64_t taken_at_ms;
    Loaded loaded;           /* The tick thread's, from STORE_LOADED on. */
    Ledger ledger;           /* Likewise. */
    bool confirmed;          /* The last commit that left the outbox was stored. */
    bool wants_whole;        /* Redis is behind. */
    bool failing;            /* The last request failed. */
    bool unreplicated;       /* Too few replicas have what was last loaded or stored. */
    uint64_t asked_at_ms;    /* When the request under way was made, or 0. */
    uint64_t answered_at_ns; /* When the last commit left the outbox. */
    uint32_t failures;       /* The tick thread takes them away. */
} Desk;

/* The thread's function. It takes a Desk. */
void *worker_run(void *desk);
