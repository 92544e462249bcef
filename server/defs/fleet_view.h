/* fleet_view.h: the processes that share a Redis, and who holds which world, as one of them last
 * saw it. Plain data, for showing: only a lease says who may write. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#define NO_MEMBER UINT32_MAX

/* Texts are printable, and never NULL. */
typedef struct {
    const char *id;            /* Drawn at each start. */
    const char *name;          /* fleet.name, for people. Several may have the same. */
    const char *address;       /* Of its game port, or "" if clients cannot be sent there. */
    const char *admin_address; /* "HOST:PORT" where its peers reach its admin port, or "". */
    const char *version;
    uint32_t max_worlds;      /* 0 for no limit. */
    uint32_t worlds, players; /* That it holds. */
    uint64_t up_ms;
    bool draining; /* It is stopping, and takes no world. */
} FleetMember;

typedef enum {
    FLEET_WORLD_SERVING,
    FLEET_WORLD_MOVING,  /* Its holder still serves it, and is about to hand it over. */
    FLEET_WORLD_WAITING, /* For a process to load it: for Redis, or for a lease to lapse. */
    FLEET_WORLD_NO_ROOM, /* Every process that lists it is at its limit, or is stopping. */
    FLEET_WORLD_REFUSED, /* No process that lists it can load it. */
    FLEET_WORLD_STATE_COUNT,
} FleetWorldState;

typedef struct {
    const char *name;
    FleetWorldState state;
    uint32_t holder; /* Among the members. NO_MEMBER unless it is serving or moving. */
    uint32_t players;
    bool saving, paused;
    bool listed; /* This process's own config has it. */
} FleetWorld;

/* It always has this process, whose own part is as of this tick. */
typedef struct {
    const FleetMember *members; /* By id. */
    const FleetWorld *worlds;   /* This process's config in its order, and then the rest by name. */
    uint32_t member_count, world_count;
    uint32_t self;    /* Among the members. */
    uint64_t edition; /* It changes whenever the rest may have: a few times a second. */
    bool shared;      /* False with a private Redis, which no other process can join. */
    bool fresh;       /* The registry is answering. If not, the others are as they last were. */
    /* Totals since this process started. */
    uint64_t taken, handed_over;
    uint64_t taken_over; /* Those taken whose last holder had fallen silent. */
} FleetView;

static inline const char *fleet_world_state_name(FleetWorldState state)
{
    static const char *const names[] = {"serving", "moving", "waiting", "no_room", "refused"};
    return names[state];
}
