/* member.h: what one process of a fleet tells the others, and its form in the registry. */
#pragma once
#include <jansson.h>
#include <stdbool.h>

#include "base/memory.h"

typedef enum {
    CLAIM_NONE,
    CLAIM_TAKING,  /* It is about to ask for the lease. */
    CLAIM_READY,   /* It has asked, and will have the world as soon as the lease is free. */
    CLAIM_STUCK,   /* It has tried for long, and goes on. Another should try as well. */
    CLAIM_REFUSED, /* It cannot load the world. */
    CLAIM_HOLDING,
    CLAIM_STATE_COUNT,
} ClaimState;

typedef struct {
    const char *world;
    ClaimState state;
    /* The rest is for CLAIM_HOLDING. */
    const char *heir;     /* The id of the member that the world is offered to, or "". */
    uint64_t taken_at_ms; /* The lease's. Of two holders, the later is the real one. */
    uint32_t players;
    bool saving, paused;
    bool stays; /* It is not to be moved for the sake of balance. */
} Claim;

/* The worlds in a config. Members that have the same share one. */
typedef struct {
    const char **names;
    uint32_t count;
} WorldList;

typedef struct {
    const char *id, *name, *address, *admin_address, *version;
    uint32_t max_worlds;
    uint64_t up_ms;
    bool draining;
    const Claim *claims;
    uint32_t claim_count;

    /* What the reader adds. */
    const WorldList *list;
    bool quiet;  /* It has missed its last few beats. */
    bool proven; /* It has been seen to write, so its entry is not just left over. */
    uint64_t silent_ms;
    uint32_t crashes; /* Of processes at its address, lately. */
} Member;

/* Without `up_ms`, so that it changes only when there is news. */
json_t *member_encode(const Member *member);
/* False if it is malformed. Fields and claims that a later version adds are passed over. */
bool member_decode(json_t *entry, Member *member, Arena *arena);
/* Passes over whatever is not a name. `names` may be NULL. */
const WorldList *member_decode_list(const json_t *names, Arena *arena);

/* Whether clients can be sent to this "HOST:PORT". */
bool member_can_be_reached_at(const char *address);
