/* pack.h: appends MessagePack values to a buffer, each in its shortest form. */
#pragma once
#include <string.h>

#include "base/text.h"

/* Borrowed bytes, with no terminator. */
typedef struct {
    const char *bytes;
    uint32_t size;
} Span;

/* Takes NULL for an empty one. */
static inline Span span_of(const char *text)
{
    return (Span){text ? text : "", text ? (uint32_t)strlen(text) : 0};
}

static inline bool span_equal(Span a, Span b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

void pack_int(Text *out, int64_t value);
void pack_real(Text *out, double value);
void pack_bool(Text *out, bool value);
void pack_span(Text *out, Span text);
void pack_text(Text *out, const char *text);
void pack_bytes(Text *out, Span bytes);
/* These two are followed by that many values, or pairs of a key and a value. */
void pack_list(Text *out, uint32_t count);
void pack_map(Text *out, uint32_t count);

/* Members of a map. */
void pack_key_int(Text *out, const char *key, int64_t value);
void pack_key_bool(Text *out, const char *key, bool value);
void pack_key_span(Text *out, const char *key, Span text);
