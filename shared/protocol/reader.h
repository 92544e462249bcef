/* reader.h: reads one packet from someone who is not trusted.
 *
 * The first problem sticks, and every read still returns a value within the limits asked for. So
 * a decoder reads straight through, and its caller asks reader_ok once, before using anything. */
#pragma once
#include <msgpack.h>

#include "protocol/pack.h"

#define READER_MAX_DEPTH 16
/* Every whole number on the wire fits a double. */
#define WIRE_INT_MAX 9007199254740991

/* NULL is a value that is missing or nil. */
typedef const msgpack_object *Value;

typedef struct {
    msgpack_object message;
    msgpack_zone zone; /* It holds the values within the message. */
    bool has_zone;
    int64_t type; /* The message's. */
    char problem[128];
} Reader;

/* Checks the packet and reads its type. It borrows the bytes, and so do the spans that it gives.
 * Close it whatever it returns. */
bool reader_open(Reader *reader, const void *bytes, size_t size);
void reader_close(Reader *reader);
void reader_fail(Reader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline bool reader_ok(const Reader *reader)
{
    return !reader->problem[0];
}

/* A field of the message; the type is field 0. */
Value reader_field(const Reader *reader, uint32_t index);
/* These two give NULL when the container is of another sort. */
Value value_at(Value list, uint32_t index);
Value value_member(Value map, const char *key);

/* Takes a whole float too. A missing value is a problem. */
int64_t read_int(Reader *reader, Value value, const char *name, int64_t least, int64_t most);
int64_t read_int_or(Reader *reader, Value value, const char *name, int64_t least, int64_t most,
                    int64_t otherwise);

/* For all of these, a missing value is false or empty. */
bool read_bool(Reader *reader, Value value, const char *name);
Span read_bytes(Reader *reader, Value value, const char *name, uint32_t most);
/* Printable UTF-8. */
Span read_text(Reader *reader, Value value, const char *name, uint32_t most);
/* Returns its length. Lua cannot tell an empty list from an empty map, so neither do these. */
uint32_t read_list(Reader *reader, Value value, const char *name, uint32_t most);
Value read_map(Reader *reader, Value value, const char *name);
