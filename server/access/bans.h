/* bans.h: the names and addresses that are kept out of every world. Any thread may call anything
 * here, and only bans_await_saved waits. Times are Unix milliseconds. */
#pragma once
#include "base/memory.h"
#include "base/text.h"

enum {
    BAN_NAME_MAX_BYTES = 32,
    BAN_REASON_MAX_BYTES = 240,
    BANS_MOST = 10000, /* In force at once. */
};

typedef struct {
    /* One of these two is "". An address is IPv4: "10.1.2.3", or a range, "10.1.0.0/16". */
    char name[BAN_NAME_MAX_BYTES + 1], address[20];
    char reason[BAN_REASON_MAX_BYTES + 1];
    uint64_t since_ms;
    uint64_t until_ms; /* 0 is for ever. */
    bool lifted;       /* At `since_ms`. Only the store sees these. */
    uint64_t version;  /* The bans_version that it brought about. */
} Ban;

typedef ARRAY(Ban) BanList;
typedef struct Bans Bans;

Bans *bans_create(void);
void bans_destroy(Bans *bans); /* Accepts NULL. */

/* Starts a ban of a name or an address; the other is NULL, and so may `reason` be. `seconds` is 0
 * for ever. False after adding what is wrong to `error`. */
bool ban_make(Ban *ban, const char *name, const char *address, const char *reason, uint32_t seconds,
              Text *error);

/* Replaces any ban of the same name or range. Those whom it covers are sent away within a tick.
 * False if BANS_MOST are in force. */
bool bans_add(Bans *bans, const Ban *ban);
/* Lifts the ban of just that name or range, as ban_make gave it. False if none is in force. */
bool bans_lift(Bans *bans, const Ban *ban);
/* Those in force, oldest first. Free its `items`. */
BanList bans_list(Bans *bans);

/* Whether the stored bans have been read. Until then the list is not whole. */
bool bans_loaded(Bans *bans);
/* Whether Redis has every change, having waited up to `most_ms` for that. Those that it lacks are
 * in force all the same, and are written when it is back. */
bool bans_await_saved(Bans *bans, uint32_t most_ms);

/* For the game port. `address` is in the host's byte order, and `name` may be "". */
bool bans_find(Bans *bans, const char *name, uint32_t address, Ban *found);
/* It grows with every change, made here or by another server. */
uint64_t bans_version(Bans *bans);
/* Those in force that came after a version, in no order. Free its `items`. */
BanList bans_since(Bans *bans, uint64_t version);

/* For the store. Takes in whichever of `stored` are newer, and returns all that it then has, with
 * those lately lifted or run out. Once Redis has those, pass `version` to bans_note_saved. */
BanList bans_merge(Bans *bans, const BanList *stored, uint64_t *version);
void bans_note_saved(Bans *bans, uint64_t version);
/* Waits up to `most_ms` for bans_version to pass `version`, or for bans_wake. */
void bans_await_change(Bans *bans, uint64_t version, uint32_t most_ms);
void bans_wake(Bans *bans);
