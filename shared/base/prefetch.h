/* prefetch.h: asking the cache for memory that will soon be read. */
#pragma once
#include <stddef.h>

#define CACHE_LINE_BYTES 64

static inline void prefetch(const void *address)
{
    __builtin_prefetch(address);
    /* Without this, gcc finds that a function which only prefetches does nothing, and drops it. */
    __asm__ volatile("");
}

/* At least one byte. */
static inline void prefetch_bytes(const void *start, size_t size)
{
#pragma GCC unroll 8
    for (size_t at = 0; at < size - 1; at += CACHE_LINE_BYTES)
        prefetch((const char *)start + at);
    prefetch((const char *)start + size - 1);
}
