/* rng.h: seeded random streams (SplitMix64). Never use them for secrets.
 *
 * Give each draw its own statement: C does not order two calls within one expression. */
#pragma once
#include "base/fix.h"

typedef struct {
    uint64_t state;
} Rng;

static inline uint64_t rng_scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* Streams of one seed are independent, so an added draw in one never alters another. */
static inline Rng rng_stream(uint64_t seed, uint64_t stream)
{
    return (Rng){rng_scramble(rng_scramble(seed + 1) ^ (stream * 0xd1342543de82ef95U))};
}

static inline uint64_t rng_next(Rng *rng)
{
    rng->state += 0x9e3779b97f4a7c15U;
    return rng_scramble(rng->state);
}

/* From 0 to bound - 1, or 0 when bound is 0. */
static inline uint32_t rng_below(Rng *rng, uint32_t bound)
{
    return (uint32_t)(((rng_next(rng) >> 32) * bound) >> 32);
}

/* Includes both ends. Gives low when high is under it. */
static inline int32_t rng_between(Rng *rng, int32_t low, int32_t high)
{
    uint64_t span = high > low ? (uint64_t)((int64_t)high - low + 1) : 1;
    return (int32_t)(low + (int64_t)(((rng_next(rng) >> 32) * span) >> 32));
}

static inline bool rng_chance(Rng *rng, Fix chance)
{
    return (Fix)rng_below(rng, FIX_ONE) < chance;
}
