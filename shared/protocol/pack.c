#include "protocol/pack.h"

#include <msgpack.h>

/* msgpack-c's packer is inline, so each size becomes a plain store. */
__attribute__((always_inline)) static inline int append(void *out, const char *bytes, size_t size)
{
    text_add_bytes(out, bytes, size);
    return 0;
}

#define PACKER(out) (&(msgpack_packer){(out), append})

void pack_int(Text *out, int64_t value)
{
    msgpack_pack_int64(PACKER(out), value);
}

void pack_real(Text *out, double value)
{
    msgpack_pack_double(PACKER(out), value);
}

void pack_bool(Text *out, bool value)
{
    if (value)
        msgpack_pack_true(PACKER(out));
    else
        msgpack_pack_false(PACKER(out));
}

void pack_span(Text *out, Span text)
{
    msgpack_pack_str(PACKER(out), text.size);
    text_add_bytes(out, text.bytes, text.size);
}

void pack_text(Text *out, const char *text)
{
    pack_span(out, span_of(text));
}

void pack_bytes(Text *out, Span bytes)
{
    msgpack_pack_bin(PACKER(out), bytes.size);
    text_add_bytes(out, bytes.bytes, bytes.size);
}

void pack_list(Text *out, uint32_t count)
{
    msgpack_pack_array(PACKER(out), count);
}

void pack_map(Text *out, uint32_t count)
{
    msgpack_pack_map(PACKER(out), count);
}

void pack_key_int(Text *out, const char *key, int64_t value)
{
    pack_text(out, key);
    pack_int(out, value);
}

void pack_key_bool(Text *out, const char *key, bool value)
{
    pack_text(out, key);
    pack_bool(out, value);
}

void pack_key_span(Text *out, const char *key, Span text)
{
    pack_text(out, key);
    pack_span(out, text);
}
