#include "protocol/reader.h"

#include <inttypes.h>
#include <stdio.h>

/* What follows the first byte of a value. */
typedef struct {
    uint8_t count_bytes; /* A big-endian count of bytes, elements or pairs. */
    uint8_t fixed_bytes;
    uint8_t values_each; /* 0 when the count is of bytes. */
} Form;

/* From 0xc0 to 0xdf. */
static const Form forms[32] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},             /* nil, unused, false, true */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* bin */
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        /* ext */
    {0, 4, 0}, {0, 8, 0},                                   /* float */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* uint */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* int */
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, /* fixext */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* str */
    {2, 0, 1}, {4, 0, 1},                                   /* array */
    {2, 0, 2}, {4, 0, 2},                                   /* map */
};

/* Steps over a value's own bytes and says how many values it holds. False if it overruns. */
static bool step_over(const uint8_t *bytes, size_t size, size_t *at, uint64_t *holds)
{
    uint8_t first = bytes[(*at)++];
    Form form = {0};
    uint64_t count = 0;
    if (first >= 0xc0 && first < 0xe0) {
        form = forms[first - 0xc0];
    } else if (first >= 0xa0 && first < 0xc0) {
        count = first & 0x1f;
    } else if (first >= 0x80 && first < 0xa0) {
        count = first & 0x0f;
        form.values_each = first < 0x90 ? 2 : 1;
    }
    if (form.count_bytes > size - *at)
        return false;
    for (uint8_t i = 0; i < form.count_bytes; i++)
        count = count << 8 | bytes[(*at)++];
    uint64_t skip = form.fixed_bytes + (form.values_each ? 0 : count);
    if (skip > size - *at)
        return false;
    *at += skip;
    *holds = count * form.values_each;
    return true;
}

/* msgpack-c allocates a container from its declared count before reading it, so five bytes could
 * reserve gigabytes. After this pass, which allocates nothing, every declared value is there. */
static const char *shape_problem(const uint8_t *bytes, size_t size, size_t *values)
{
    uint64_t owed[READER_MAX_DEPTH + 1] = {1}, all_owed = 1;
    size_t at = 0, depth = 0;
    while (all_owed) {
        if (all_owed > size - at)
            return "it declares more values than it holds";
        while (owed[depth] == 0)
            depth--;
        uint64_t holds = 0;
        if (!step_over(bytes, size, &at, &holds))
            return "it ends in the middle of a value";
        ++*values;
        owed[depth]--;
        all_owed = all_owed - 1 + holds;
        if (holds && depth == READER_MAX_DEPTH)
            return "it is nested too deeply";
        if (holds)
            owed[++depth] = holds;
    }
    return at < size ? "bytes follow its end" : NULL;
}

/* The zone is just large enough. By itself, msgpack-c would take 8 KiB for the smallest message. */
static bool unpack(Reader *reader, const void *bytes, size_t size, size_t values)
{
    size_t used = 0;
    reader->has_zone = msgpack_zone_init(&reader->zone, values * sizeof(msgpack_object));
    return reader->has_zone && msgpack_unpack(bytes, size, &used, &reader->zone,
                                              &reader->message) == MSGPACK_UNPACK_SUCCESS;
}

bool reader_open(Reader *reader, const void *bytes, size_t size)
{
    reader->has_zone = false;
    reader->message = (msgpack_object){.type = MSGPACK_OBJECT_NIL};
    reader->problem[0] = '\0';
    reader->type = 0;
    size_t values = 0;
    const char *problem = shape_problem(bytes, size, &values);
    if (problem)
        reader_fail(reader, "%s", problem);
    else if (!unpack(reader, bytes, size, values))
        reader_fail(reader, "it is not MessagePack");
    else if (reader->message.type != MSGPACK_OBJECT_ARRAY)
        reader_fail(reader, "it is not a list");
    else
        reader->type = read_int(reader, reader_field(reader, 0), "type", 0, WIRE_INT_MAX);
    return reader_ok(reader);
}

void reader_close(Reader *reader)
{
    if (reader->has_zone)
        msgpack_zone_destroy(&reader->zone);
    reader->has_zone = false;
    reader->message = (msgpack_object){.type = MSGPACK_OBJECT_NIL};
}

void reader_fail(Reader *reader, const char *format, ...)
{
    if (!reader_ok(reader))
        return;
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&text, format, arguments);
    va_end(arguments);
    snprintf(reader->problem, sizeof reader->problem, "%s", text_get(&text));
    text_free(&text);
}

static Value unless_nil(Value value)
{
    return value->type == MSGPACK_OBJECT_NIL ? NULL : value;
}

Value value_at(Value list, uint32_t index)
{
    if (!list || list->type != MSGPACK_OBJECT_ARRAY || index >= list->via.array.size)
        return NULL;
    return unless_nil(&list->via.array.ptr[index]);
}

Value reader_field(const Reader *reader, uint32_t index)
{
    return value_at(&reader->message, index);
}

static bool as_span(Value value, Span *span)
{
    if (value->type == MSGPACK_OBJECT_STR && value->via.str.size)
        *span = (Span){value->via.str.ptr, value->via.str.size};
    else if (value->type == MSGPACK_OBJECT_BIN && value->via.bin.size)
        *span = (Span){value->via.bin.ptr, value->via.bin.size};
    else
        *span = span_of("");
    return value->type == MSGPACK_OBJECT_STR || value->type == MSGPACK_OBJECT_BIN;
}

Value value_member(Value map, const char *key)
{
    if (!map || map->type != MSGPACK_OBJECT_MAP)
        return NULL;
    Span wanted = span_of(key), found;
    for (uint32_t i = 0; i < map->via.map.size; i++)
        if (as_span(&map->via.map.ptr[i].key, &found) && span_equal(found, wanted))
            return unless_nil(&map->via.map.ptr[i].val);
    return NULL;
}

static bool as_int(Value value, int64_t *whole)
{
    switch (value->type) {
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        *whole = value->via.i64;
        return value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER || *whole >= 0;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        /* Written so that NaN fails it. */
        if (!(value->via.f64 >= -(double)WIRE_INT_MAX && value->via.f64 <= (double)WIRE_INT_MAX))
            return false;
        *whole = (int64_t)value->via.f64;
        return (double)*whole == value->via.f64;
    default:
        return false;
    }
}

int64_t read_int(Reader *reader, Value value, const char *name, int64_t least, int64_t most)
{
    int64_t whole = 0;
    if (value && as_int(value, &whole) && whole >= least && whole <= most)
        return whole;
    if (value)
        reader_fail(reader, "`%s` must be a whole number from %" PRId64 " to %" PRId64, name, least,
                    most);
    else
        reader_fail(reader, "`%s` is missing", name);
    return least;
}

int64_t read_int_or(Reader *reader, Value value, const char *name, int64_t least, int64_t most,
                    int64_t otherwise)
{
    return value ? read_int(reader, value, name, least, most) : otherwise;
}

bool read_bool(Reader *reader, Value value, const char *name)
{
    if (value && value->type == MSGPACK_OBJECT_BOOLEAN)
        return value->via.boolean;
    if (value)
        reader_fail(reader, "`%s` must be true or false", name);
    return false;
}

Span read_bytes(Reader *reader, Value value, const char *name, uint32_t most)
{
    Span span = span_of("");
    if (!value || (as_span(value, &span) && span.size <= most))
        return span;
    reader_fail(reader, "`%s` must be a string of at most %u bytes", name, most);
    return span_of("");
}

Span read_text(Reader *reader, Value value, const char *name, uint32_t most)
{
    Span span = read_bytes(reader, value, name, most);
    if (text_is_printable(span.bytes, span.size))
        return span;
    reader_fail(reader, "`%s` must be printable UTF-8", name);
    return span_of("");
}

static bool is_empty(Value value)
{
    return !value || (value->type == MSGPACK_OBJECT_ARRAY && value->via.array.size == 0) ||
           (value->type == MSGPACK_OBJECT_MAP && value->via.map.size == 0);
}

uint32_t read_list(Reader *reader, Value value, const char *name, uint32_t most)
{
    if (is_empty(value))
        return 0;
    if (value->type == MSGPACK_OBJECT_ARRAY && value->via.array.size <= most)
        return value->via.array.size;
    reader_fail(reader, "`%s` must be a list of at most %u", name, most);
    return 0;
}

Value read_map(Reader *reader, Value value, const char *name)
{
    if (is_empty(value))
        return NULL;
    if (value->type == MSGPACK_OBJECT_MAP)
        return value;
    reader_fail(reader, "`%s` must be a map", name);
    return NULL;
}
