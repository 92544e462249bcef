#include "base/codec.h"

#include <string.h>

enum {
    NUMBER_MOST_BYTES = 10,
    /* No item is larger in memory than this many times its least size in the input. */
    MOST_GROWTH = 32,
};

Codec codec_reading(const void *bytes, size_t size)
{
    const uint8_t *at = size ? bytes : (const void *)"";
    return (Codec){.at = at, .end = at + size};
}

static void put_slowly(Text *out, uint64_t value)
{
    if (out->capacity - out->length <= NUMBER_MOST_BYTES)
        out->bytes =
            memory_grow(out->bytes, &out->capacity, (size_t)out->length + NUMBER_MOST_BYTES + 1, 1);
    char *start = out->bytes + out->length;
    char *at = start;
    for (; value >= 0x80; value >>= 7)
        *at++ = (char)(value | 0x80);
    *at++ = (char)value;
    out->length += (uint32_t)(at - start);
}

/* Most numbers are small, and a checkpoint has millions. */
static inline void put(Text *out, uint64_t value)
{
    uint32_t length = out->length;
    if (value >= 0x80 || length + 1 >= out->capacity) {
        put_slowly(out, value);
        return;
    }
    out->length = length + 1;
    out->bytes[length] = (char)value;
}

void codec_put(Codec *codec, uint64_t value)
{
    put(codec->out, value);
}

uint64_t codec_get(Codec *codec, uint64_t most)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && codec->at < codec->end; shift += 7) {
        uint8_t byte = *codec->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return codec_expect(codec, value <= most) ? value : 0;
    }
    codec_expect(codec, false);
    return 0;
}

static uint64_t fold_sign(int64_t value)
{
    return value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
}

static int64_t unfold_sign(uint64_t bits)
{
    return (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define NUMBER(name, type, most, fold, unfold)                                                     \
    void name(Codec *codec, type *value)                                                           \
    {                                                                                              \
        if (codec->out)                                                                            \
            put(codec->out, fold(*value));                                                         \
        else                                                                                       \
            *value = (type)unfold(codec_get(codec, most));                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

NUMBER(codec_bool, bool, 1, , )
NUMBER(codec_u8, uint8_t, UINT8_MAX, , )
NUMBER(codec_u16, uint16_t, UINT16_MAX, , )
NUMBER(codec_u32, uint32_t, UINT32_MAX, , )
NUMBER(codec_u64, uint64_t, UINT64_MAX, , )
NUMBER(codec_i8, int8_t, UINT8_MAX, fold_sign, unfold_sign)
NUMBER(codec_i16, int16_t, UINT16_MAX, fold_sign, unfold_sign)
NUMBER(codec_i32, int32_t, UINT32_MAX, fold_sign, unfold_sign)
NUMBER(codec_i64, int64_t, UINT64_MAX, fold_sign, unfold_sign)

void codec_bytes(Codec *codec, void *bytes, size_t size)
{
    if (codec->out) {
        text_add_bytes(codec->out, bytes, size);
    } else if (size && codec_expect(codec, size <= codec_left(codec))) {
        memcpy(bytes, codec->at, size);
        codec->at += size;
    }
}

void codec_span(Codec *codec, const void **bytes, uint32_t *size)
{
    codec_count(codec, size, 1);
    if (codec->out) {
        text_add_bytes(codec->out, *bytes, *size);
    } else {
        *bytes = codec->at;
        codec->at += *size;
    }
}

void codec_chars(Codec *codec, char *text, size_t size)
{
    const void *bytes = text;
    uint32_t length = codec->out ? (uint32_t)strlen(text) : 0;
    codec_span(codec, &bytes, &length);
    if (codec->out)
        return;
    memset(text, 0, size);
    if (codec_expect(codec, length < size))
        memcpy(text, bytes, length);
}

void codec_text(Codec *codec, const char **text, Arena *arena)
{
    const void *bytes = codec->out && *text ? *text : "";
    uint32_t length = (uint32_t)strlen(bytes);
    codec_span(codec, &bytes, &length);
    if (!codec->out)
        *text = length ? memcpy(arena_new(arena, (size_t)length + 1, 1), bytes, length) : "";
}

void codec_count(Codec *codec, uint32_t *count, size_t size)
{
    codec_u32(codec, count);
    if (!codec_expect(codec, *count <= codec_left(codec) / (size / MOST_GROWTH + 1)))
        *count = 0;
}
