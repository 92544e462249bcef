/* placement.h: which process should take which world. It is a pure function of what the registry
 * says, so all processes come to the same answer without talking. When they do not, the lease
 * decides. */
#pragma once
#include "defs/fleet_view.h"
#include "store/member.h"

enum {
    PLACEMENT_MOST_MOVES = 4, /* Under way at once for the sake of balance, in the whole fleet. */
    PLACEMENT_MOST_STUCK = 3, /* No more are sent after a world that so many cannot get. */
};

typedef struct {
    const bool *lists;   /* For each world, whether its config has it. */
    uint32_t max_worlds; /* 0 for no limit. */
    uint64_t up_ms;
    bool draining;
    bool absent;   /* It may be dead, so it is given nothing. */
    bool steady;   /* It has been up for long enough to be preferred for a free world. */
    bool balances; /* Worlds may be moved from it and, if it is steady, to it. */
} Candidate;

typedef struct {
    uint32_t member, world;
    ClaimState state;
    uint32_t heir; /* Or NO_MEMBER. */
    uint64_t taken_at_ms;
    uint32_t players;
    bool stays;
} Stake;

typedef struct {
    const Candidate *members;
    const Stake *stakes; /* By member. Each has at most one in a world. */
    uint32_t member_count, stake_count, world_count;
    bool calm; /* Otherwise no move is begun for the sake of balance. */
} Situation;

typedef struct {
    uint32_t holder; /* Or NO_MEMBER. */
    uint32_t next;   /* Who should take it, from the holder if there is one. Or NO_MEMBER. */
    FleetWorldState state;
} Place;

/* Fills in a place for each world. */
void placement_decide(const Situation *situation, Place *places);

/* Who should watch a held world's lease while the registry cannot tell whether its holder lives, or
 * NO_MEMBER. It goes by `hash`, the name's, since no process then knows the others' loads. */
uint32_t placement_watcher(const Situation *situation, uint32_t world, uint32_t holder,
                           uint64_t hash);
