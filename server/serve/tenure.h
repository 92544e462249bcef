/* tenure.h: a world's stay in this process, from asking for its lease to giving it up. Nothing here
 * waits for Redis. */
#pragma once
#include "serve/hosted.h"

typedef enum {
    TENURE_NONE,
    TENURE_TAKING, /* A store is after the lease, or is loading. */
    TENURE_SERVING,
    TENURE_SAVING, /* The world stands still, with its clients connected, until Redis has it all. */
    TENURE_CLOSING, /* The store is giving up the lease. */
} TenurePhase;

typedef struct {
    TenurePhase phase;
    uint64_t since_ms;    /* When the phase began. */
    bool standing_by;     /* While taking: Redis has answered that it is not to be had yet. */
    HolderAddress holder; /* Whoever Redis last said has it, or "". */
    uint64_t taken_at_ms;
    bool saving, paused;
    bool saved; /* In TENURE_SAVING: Redis has confirmed everything. */
} Tenure;

typedef enum {
    TENURE_AS_BEFORE,
    TENURE_BEGAN,
    TENURE_LOST,    /* Another process has it. The clients have been sent there. */
    TENURE_REFUSED, /* It cannot be loaded, and the log says why. */
} TenureNews;

const Tenure *tenure_of(const Hosted *hosted);
TenureNews tenure_tick(Hosted *hosted);

/* The members of StoreOptions that have these names. */
typedef struct {
    bool wary, eager, check_settings;
} Manner;

/* In TENURE_NONE. */
void tenure_take(Hosted *hosted, Manner manner);
/* From now on this process will not start the world afresh. */
void tenure_note_stored(Hosted *hosted);

/* From TENURE_SERVING to TENURE_SAVING, and back. */
void tenure_freeze(Hosted *hosted);
void tenure_thaw(Hosted *hosted);

/* In any phase. Clients go to `successor`, or with NULL are told `text`, which may be NULL too.
 * False, after logging what, if something was unsaved. */
bool tenure_release(Hosted *hosted, const char *successor, const char *text);

/* The `holder`, if clients can be sent there, or else NULL. */
const char *tenure_holder(const Hosted *hosted);
