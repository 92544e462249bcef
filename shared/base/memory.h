/* memory.h: allocation that cannot fail, growing arrays, and arenas.
 *
 * Running out of memory ends the process, so check sizes that come from outside first. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed, never NULL, and freed with free(). */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));
#define NEW(type, count) ((type *)memory_new((count), sizeof(type)))

/* A growing array. Zeroed is empty; free its `items` when done. Growth moves the items. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        uint32_t count, capacity;                                                                  \
    }

void *memory_enlarge(void *items, uint32_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

static inline void *memory_grow(void *items, uint32_t *capacity, size_t needed, size_t size)
{
    return items && needed <= *capacity ? items : memory_enlarge(items, capacity, needed, size);
}

#define ARRAY_RESERVE(array, needed)                                                               \
    ((array).items = memory_grow((array).items, &(array).capacity, (needed),                       \
                                 sizeof *(array).items)) /* NOLINT(bugprone-sizeof-expression) */
/* Appends the value that follows the array. */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (size_t)(array).count + 1),                                              \
     (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

/* Many allocations that are freed together. Zeroed is empty. */
typedef struct {
    struct ArenaBlock *newest;
} Arena;

/* Zeroed. */
void *arena_new(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/* `from` may be NULL when count is 0. */
void *arena_copy(Arena *arena, const void *from, size_t count, size_t size)
    __attribute__((returns_nonnull));
char *arena_copy_text(Arena *arena, const char *text) __attribute__((returns_nonnull));
char *arena_format(Arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));
void arena_free(Arena *arena);
#define ARENA_NEW(arena, type, count) ((type *)arena_new((arena), (count), sizeof(type)))
