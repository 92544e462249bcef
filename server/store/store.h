/* store.h: keeps one world in Redis. Only store_close ever waits for Redis: a thread of the store's
 * own does the talking. Call everything here from the tick thread.
 *
 *     each tick:  news = store_poll(store);
 *                 STORE_LOADED: make the world from store_loaded, and step it with COMMAND_RESTORE
 *                 STORE_HELD:   step it
 *                 store_note_step(store, world) after every step
 */
#pragma once
#include <jansson.h>

#include "access/ledger.h"
#include "base/log.h"
#include "defs/settings.h"
#include "sim/world.h"
#include "store/url.h"

typedef struct Store Store;

/* The store borrows all that these point to. */
typedef struct {
    const RedisUrl *url;
    const Settings *settings;
    const Defs *defs;
    const char *world;
    const char *stored_as; /* The name in its keys, or NULL for `world`. */
    const char *address;   /* Where clients reach this server, for other servers to send them. */
    const Log *log;
    bool is_private;  /* No other server can be using this Redis, so a lease is retaken at once. */
    bool seen_stored; /* This process has lost the world before, and may not start it afresh. */
    bool wary;        /* Redis may just have come back, so a holder first gets one lease period. */
    bool eager;       /* The holder is about to let go, so the lease is asked for far more often. */
    bool check_settings; /* Warn if Redis is set up to lose data. */
} StoreOptions;

typedef enum {
    STORE_WAITING, /* For Redis. */
    STORE_STANDBY, /* For another server's lease to lapse. */
    STORE_LOADED,  /* Until the first store_note_step. */
    STORE_HELD,
    STORE_LOST,    /* Another server has the world. Drop it, and close the store. */
    STORE_REFUSED, /* Waiting cannot help, and the log says why. Close the store. */
} StoreState;

/* Redis has confirmed all of this character's actions up to that one. */
typedef struct {
    CharacterId character;
    uint64_t last_action;
} SavedAction;

typedef struct {
    char text[272];
} HolderAddress;

typedef struct {
    StoreState state;
    HolderAddress holder;     /* The `address` of the other server that has the world, or "". */
    uint64_t taken_at_ms;     /* Of the lease, by Redis's clock, from STORE_LOADED on. */
    bool saving;              /* The world is held, and Redis is taking writes in good time. */
    const SavedAction *saved; /* Since the last poll, and valid until the next. */
    uint32_t saved_count;
    uint64_t commit_ns; /* What a commit confirmed since the last poll took from its cut, or 0. */
    uint32_t failures;  /* Requests that have failed since the last poll. */
} StoreNews;

Store *store_open(const StoreOptions *options);
/* Gives up the lease and drops what is unsaved. It may wait for one request to time out, so ask
 * every store to stop before closing the first. Accepts NULL. */
void store_close(Store *store);
void store_stop(Store *store);

/* After store_stop: whether store_close would return at once. */
bool store_stopped(Store *store);

/* The lease is renewed only while this keeps being called. */
StoreNews store_poll(Store *store);

/* Goes over to other definitions, and lets go of the old ones. `world` is NULL unless it is held.
 * Then store_loaded gives all of it in the new terms, for game_reload, and the next step that is
 * noted must be the new world's. It does not wait for Redis. False, with nothing done, if the
 * store is in the middle of something: try again in the next tick. */
bool store_reload(Store *store, const World *world, const Defs *defs);
/* Call it as soon as the new world is made, which fills the containers that its map has gained. */
void store_note_reload(Store *store, const World *world);

/* Valid from STORE_LOADED or a reload until the next step is noted. A world that was never stored
 * is empty. */
const SavedWorld *store_loaded(const Store *store);
/* Leaves it with `most` corpses at most. The others stay stored, and a reload offers them again. */
void store_limit_corpses(Store *store, uint32_t most);

/* From STORE_LOADED on. Changes to it go into the next commit. */
Ledger *store_ledger(Store *store);

void store_note_step(Store *store, const World *world);

/* In place of store_note_step while the world is paused: what was waiting is still sent. */
void store_note_idle(Store *store, const World *world);

/* A ticket stands for every step noted so far, and is redeemed once Redis has confirmed them. */
uint64_t store_ticket(const Store *store);
bool store_redeemed(const Store *store, uint64_t ticket);

/* False for the stand-in of a malformed record, which is never written. */
bool store_keeps_character(const Store *store, const char *name);
/* The changes to a character's items that were made under a backend's key, or NULL. */
const json_t *store_receipt(const Store *store, const char *name, const char *key);
/* The next step that is noted must be the one that makes the changes, so that one commit has both.
 */
void store_add_receipt(Store *store, const char *name, const char *key, const json_t *changes);

/* For the end, once the world has stopped: call it after each poll, until it returns true to say
 * that Redis has confirmed everything, places and vitals too. Too few replicas do not hold it up:
 * store_unsaved tells of that. The world may go on after all. */
bool store_finish(Store *store, const World *world);

/* How many changes to records Redis has not confirmed. */
typedef struct {
    uint32_t characters, corpses;
    bool whole;        /* Redis has lost what it had, so the whole world is unsaved. */
    bool unreplicated; /* There are others, which Redis has and too few of its replicas do. */
    uint64_t since_ms; /* When the oldest fell due, by clock_now_ms, or 0 if all is saved. */
} Unsaved;

Unsaved store_unsaved(const Store *store);
