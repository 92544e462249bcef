/* plan.h: what the fleet's benchmark was asked to do. */
#pragma once
#include <stdint.h>

typedef struct {
    const char *folder; /* Empty, and removed afterwards. */
    uint64_t repeats, bots, node_timeout_ms;
    uint64_t seconds, world_players;
    uint64_t target_players, seed;
} Plan;
