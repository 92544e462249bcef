/* feel.h: measures how play feels on a bad link. docs/clients.md gives the method. */
#pragma once
#include "support/loop.h"

typedef struct {
    double loss_percent;
    uint32_t latency_ms, jitter_ms;
    uint64_t seed;
} FeelLink;

/* Serves the generated world `plain` as the yard's first, and joins it as Ada over that link. */
LoopPlayer *feel_begin(Loop *loop, FeelLink link);

typedef struct {
    uint64_t moves, corrections;
    double cells; /* How far the server moved her. */
} FeelWalk;

FeelWalk feel_walk(Loop *loop, LoopPlayer *player, Rng *rng, uint32_t seconds);

typedef struct {
    uint32_t shots, hits;
    uint32_t crossing_shots, crossing_hits; /* It ran within 45 degrees of square to the shot. */
    uint64_t frames, jerks; /* Of a running deer; and those that moved it over twice its pace. */
} FeelHunt;

/* Unless `rewound`, the server is asked to judge each shot by the present. */
FeelHunt feel_hunt(Loop *loop, LoopPlayer *player, Rng *rng, uint32_t shots, bool rewound);
