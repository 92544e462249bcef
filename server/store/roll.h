/* roll.h: turns one reading of the registry after another into lists of the fleet's members.
 *
 * A Redis that has restarted, failed over or stood still makes every member look dead. The reader
 * can tell, since it then looks dead itself. For one lease period after that it is `unsettled`, and
 * keeps the members that it knew. A reader that has only just started cannot tell, so if members
 * look dead or have just been swept away, it is `early` until they have had time to come back. */
#pragma once
#include "base/log.h"
#include "store/member.h"

#define ROLL_PROCESS "process:"
#define ROLL_WORLDS "worlds:"
#define ROLL_SWEPT "swept_at_ms"

typedef struct {
    Member *members; /* The others, in no order. */
    uint32_t count;
    bool unsettled, early;
    uint64_t read_at_ms; /* By clock_now_ms. */
    Arena arena;
} Roll;

void roll_destroy(Roll *roll); /* Accepts NULL. */

typedef struct {
    const char *const *fields; /* Names and values in turn. */
    size_t count;              /* Of both. */
    const char *own_before;    /* The reader's entry as Redis had it, or "". */
    uint64_t redis_ms, now_ms; /* Redis's clock, and the reader's. */
    bool after_failure;
} Reading;

typedef struct {
    char *address;
    uint64_t at_ms;
} Crash;

/* Set the first two, and leave the rest zeroed. */
typedef struct {
    const char *own_id;
    uint32_t lease_ms;

    json_t *known; /* By id: the latest `entry`, and whether it is `proven`. */
    json_t *lists; /* By digest. */
    ARRAY(Crash) crashes;
    uint64_t settles_at_ms, early_until_ms;
} RollKeeper;

Roll *roll_read(RollKeeper *keeper, const Reading *reading);
void roll_keeper_free(RollKeeper *keeper);

/* How often a member writes its entry. */
static inline uint32_t roll_beat_ms(uint64_t lease_ms)
{
    return lease_ms < 2500 ? (uint32_t)lease_ms / 5 : 500;
}

static inline uint32_t roll_quiet_ms(uint64_t lease_ms)
{
    return 3 * roll_beat_ms(lease_ms);
}
