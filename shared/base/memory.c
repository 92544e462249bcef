#include "base/memory.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"
#include "base/text.h"

/* Under ASan an arena's allocations have gaps between them, which nothing may touch. */
#ifndef __has_feature
#define __has_feature(feature) 0 /* NOLINT(bugprone-reserved-identifier) */
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { ARENA_GAP_BYTES = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { ARENA_GAP_BYTES = 0 };
#endif

enum { ARENA_BLOCK_BYTES = 32768 };

struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
};

static _Noreturn void out_of_memory(size_t count, size_t size)
{
    fprintf(stderr, "out of memory: could not allocate %zu x %zu bytes\n", count, size);
    abort();
}

static size_t total_bytes(size_t count, size_t size)
{
    if (size && count > SIZE_MAX / 2 / size)
        out_of_memory(count, size);
    size_t total = count * size;
    return total ? total : 1;
}

void *memory_new(size_t count, size_t size)
{
    void *block = calloc(1, total_bytes(count, size));
    if (!block)
        out_of_memory(count, size);
    pages_advise(block, count * size);
    return block;
}

void *memory_resize(void *block, size_t count, size_t size)
{
    void *resized = realloc(block, total_bytes(count, size));
    if (!resized)
        out_of_memory(count, size);
    return resized;
}

char *memory_copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(memory_new(size, 1), text, size);
}

void *memory_enlarge(void *items, uint32_t *capacity, size_t needed, size_t size)
{
    if (needed > UINT32_MAX / 2)
        out_of_memory(needed, size);
    uint32_t doubled = *capacity < 4 ? 8 : *capacity * 2;
    *capacity = needed > doubled ? (uint32_t)needed : doubled;
    return memory_resize(items, *capacity, size);
}

void *arena_new(Arena *arena, size_t count, size_t size)
{
    size_t step = alignof(max_align_t);
    size_t needed = (total_bytes(count, size) + ARENA_GAP_BYTES + step - 1) / step * step;
    struct ArenaBlock *block = arena->newest;
    if (!block || block->size - block->used < needed) {
        size_t room = needed > ARENA_BLOCK_BYTES ? needed : ARENA_BLOCK_BYTES;
        block = memory_new(1, sizeof *block + room);
        block->size = room;
        block->older = arena->newest;
        arena->newest = block;
        ASAN_POISON_MEMORY_REGION(block->bytes, room);
    }
    ASAN_UNPOISON_MEMORY_REGION(block->bytes + block->used, count * size);
    block->used += needed;
    return block->bytes + block->used - needed;
}

void *arena_copy(Arena *arena, const void *from, size_t count, size_t size)
{
    void *copy = arena_new(arena, count, size);
    return count ? memcpy(copy, from, count * size) : copy;
}

char *arena_copy_text(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1, 1);
}

char *arena_format(Arena *arena, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_copy_text(arena, text_get(&text));
    text_free(&text);
    return copy;
}

void arena_free(Arena *arena)
{
    while (arena->newest) {
        struct ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
