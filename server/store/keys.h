/* keys.h: one world's keys in Redis, and the atomic operations on them. */
#pragma once
#include "store/durability.h"
#include "store/store.h"

/* One process's claim to one world. */
typedef struct {
    Link *link;
    const char *world; /* Borrowed, for the log. */
    const char *meta, *lease, *corpses, *characters, *passes;
    const char *address; /* Where this server's clients connect. */
    uint32_t lease_ms;
    Quorum quorum;
    char token[33]; /* Random. */

    /* Known once the lease is taken. */
    uint64_t taken_at_ms; /* By Redis's clock, and later than that of any earlier holder. */
    uint64_t commit;      /* The number of the last commit that was answered. */
    char found[56]; /* The holder and the commit before, until replicas know of this holder. */

    uint32_t overruns; /* How often the present commit has used up its extra time. */

    HolderAddress holder; /* After KEYS_HELD. */
    bool unreplicated;    /* After KEYS_DONE: too few replicas have it. The link's `error` tells. */

    char take_hash[SCRIPT_HASH_SIZE], commit_hash[SCRIPT_HASH_SIZE];
    char lease_hash[SCRIPT_HASH_SIZE], release_hash[SCRIPT_HASH_SIZE];
    Arena arena;
} Keys;

void keys_init(Keys *keys, Link *link, const Settings *settings, const char *world,
               const char *address);
void keys_free(Keys *keys);

typedef enum {
    KEYS_DONE,
    KEYS_FAILED,  /* See the link's `error`. It may have been done; doing it again is harmless. */
    KEYS_HELD,    /* By another server. For a holder, that means that it has lost the world. */
    KEYS_MISSING, /* Redis has nothing of the world. */
    KEYS_BEHIND,  /* Redis lacks something that it had confirmed. Only a whole commit helps. */
    KEYS_REFUSED, /* What is stored cannot be used. The link's `error` says why. */
} KeysAnswer;

typedef enum {
    TAKE_IF_FREE,
    TAKE_IF_STORED, /* And free. */
    TAKE_BY_FORCE,  /* For a Redis that no other server can be using. */
} TakeMode;

typedef struct {
    uint64_t clock_ms, next_record;
    redisReply *corpses, *characters, *passes, *meta; /* Fields and values in turn. */
    redisReply *progress;                             /* A record, or nil. */
} StoredRecords;

/* Takes the lease and reads the whole world. Free `records` whatever the answer. */
KeysAnswer keys_take(Keys *keys, TakeMode mode, StoredRecords *records);
void stored_records_free(StoredRecords *records);

/* A commit as Redis gets it. Zeroed is empty. */
typedef struct {
    bool whole;
    uint64_t clock_ms, next_record;
    Request corpses, characters, passes; /* Fields and values in turn. */
    Request books;                       /* Likewise, of `meta`. */
    Request removed_corpses, removed_passes;
    const char *progress; /* NULL leaves it as it is. */
    Arena arena;
} Writes;

void writes_free(Writes *writes);

/* Both renew the lease, unless the answer is KEYS_HELD. After KEYS_FAILED, the next commit must be
 * the same one again. */
KeysAnswer keys_commit(Keys *keys, const Writes *writes);
KeysAnswer keys_renew(Keys *keys);

/* Lets the next server take the world at once. */
void keys_release(Keys *keys);

/* What a script's reply means. It sets the `holder`, or the link's `error`. */
KeysAnswer keys_answer_in(Keys *keys, const redisReply *reply);

/* The longest that a holder leaves Redis alone: a fifth of its lease, and at most a second. */
static inline uint32_t keys_beat_ms(uint32_t lease_ms)
{
    return MIN(1000, lease_ms / 5);
}
