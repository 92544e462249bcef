/* digest.h: a running 64-bit hash that is the same on every platform. Not for secrets. */
#pragma once
#include <stddef.h>

#include "base/rng.h"

static inline uint64_t digest_add(uint64_t digest, uint64_t value)
{
    return rng_scramble(digest + 0x9e3779b97f4a7c15U + value * 0xd1342543de82ef95U);
}

static inline uint64_t digest_vec(uint64_t digest, Vec value)
{
    return digest_add(digest, (uint64_t)(uint32_t)value.x << 32 | (uint32_t)value.y);
}

static inline uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
    return digest_add(digest, size);
}
