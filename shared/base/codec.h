/* codec.h: values to bytes and back, the same on every machine. One function describes a thing for
 * both directions, so the two cannot come to differ. A codec that writes changes no value.
 *
 * A number takes seven bits a byte, lowest first; a signed one has its sign in the lowest bit. A
 * read that runs out of bytes or range sets `failed` for good, and reads give 0 from then on. */
#pragma once
#include "base/memory.h"
#include "base/text.h"

/* Set `out` to write, or use codec_reading. */
typedef struct {
    Text *out; /* It is not kept terminated. */
    const uint8_t *at, *end;
    bool failed;
    const char *flaw; /* Why, if it was codec_require that failed first. */
} Codec;

Codec codec_reading(const void *bytes, size_t size);

static inline size_t codec_left(const Codec *codec)
{
    return (size_t)(codec->end - codec->at);
}

/* Fails a read unless the condition holds. Returns whether all is still well. */
static inline bool codec_expect(Codec *codec, bool condition)
{
    if (!condition && !codec->out) {
        codec->failed = true;
        codec->at = codec->end;
    }
    return !codec->failed;
}

/* The same, with the words for what is wrong otherwise. */
static inline bool codec_require(Codec *codec, bool condition, const char *flaw)
{
    if (!condition && !codec->out && !codec->failed)
        codec->flaw = flaw;
    return codec_expect(codec, condition);
}

void codec_put(Codec *codec, uint64_t value);
uint64_t codec_get(Codec *codec, uint64_t most);

void codec_bool(Codec *codec, bool *value);
void codec_u8(Codec *codec, uint8_t *value);
void codec_u16(Codec *codec, uint16_t *value);
void codec_u32(Codec *codec, uint32_t *value);
void codec_u64(Codec *codec, uint64_t *value);
void codec_i8(Codec *codec, int8_t *value);
void codec_i16(Codec *codec, int16_t *value);
void codec_i32(Codec *codec, int32_t *value);
void codec_i64(Codec *codec, int64_t *value);

/* A size that both sides know. */
void codec_bytes(Codec *codec, void *bytes, size_t size);
/* A size and then the bytes. A read points into the input. */
void codec_span(Codec *codec, const void **bytes, uint32_t *size);
/* A terminated text in a buffer of `size` bytes. */
void codec_chars(Codec *codec, char *text, size_t size);
/* A terminated text. NULL is written as "". A read copies it into the arena. */
void codec_text(Codec *codec, const char **text, Arena *arena);
/* How many items of `size` bytes in memory follow. A read refuses more than the input could hold,
 * which keeps what is allocated for them in proportion to it. */
void codec_count(Codec *codec, uint32_t *count, size_t size);
