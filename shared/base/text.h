/* text.h: growing strings, and checks on text that comes from outside. */
#pragma once
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"

/* Zeroed is empty. */
typedef struct {
    char *bytes;
    uint32_t length, capacity;
} Text;

void text_add(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_add_list(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Where that many more bytes and a terminator can be written. */
static inline char *text_make_room(Text *text, size_t size)
{
    text->bytes = memory_grow(text->bytes, &text->capacity, text->length + size + 1, 1);
    return text->bytes + text->length;
}

static inline void text_add_bytes(Text *text, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    char *end = text_make_room(text, size);
    memcpy(end, bytes, size);
    end[size] = '\0';
    text->length += (uint32_t)size;
}

static inline void text_clear(Text *text)
{
    text->length = 0;
}

/* Terminated, never NULL, and valid until the next change. */
const char *text_get(const Text *text);
void text_free(Text *text);

/* Well-formed UTF-8 with no control characters. */
bool text_is_printable(const char *bytes, size_t size);

/* Copies as much of `text` as fits in `size` bytes, terminated, with ASCII letters in lower case.
 */
void text_fold(char *to, size_t size, const char *text);

/* Finds the likeliest spelling: start with {.wrong = word}, offer each candidate, and read
 * `best`, which stays NULL when none is close. */
typedef struct {
    const char *wrong, *best;
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);
