#include "content/maps/tiled/decode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/encoding.h"

typedef struct {
    const Node *block;
    const char *layer;
    Problems *problems;
    uint32_t *tiles;
    size_t count;
} Decoder;

typedef struct {
    uint8_t *bytes;
    size_t size;
} Bytes;

static int line_of(const Decoder *decoder, const char *place)
{
    int line = decoder->block->line;
    for (const char *at = decoder->block->text; at < place; at++)
        line += *at == '\n';
    return line;
}

/* `found` need only be right up to one too many. */
static bool check_count(const Decoder *decoder, size_t found)
{
    if (found > decoder->count)
        NODE_ERROR(decoder->problems, decoder->block,
                   "layer `%s` has more than the %zu tiles that its size calls for", decoder->layer,
                   decoder->count);
    else if (found < decoder->count)
        NODE_ERROR(decoder->problems, decoder->block,
                   "layer `%s` has %zu tiles, but its size calls for %zu", decoder->layer, found,
                   decoder->count);
    return found == decoder->count;
}

static const char *skip_spaces(const char *at)
{
    while (isspace((unsigned char)*at))
        at++;
    return at;
}

static bool read_csv(const Decoder *decoder)
{
    size_t found = 0;
    for (const char *at = skip_spaces(decoder->block->text); *at; found++) {
        const char *start = at;
        uint64_t gid = 0;
        while (isdigit((unsigned char)*at) && gid <= UINT32_MAX)
            gid = gid * 10 + (uint64_t)(*at++ - '0');
        if (at == start || gid > UINT32_MAX ||
            (*at && *at != ',' && !isspace((unsigned char)*at))) {
            const Lookalike *odd = encoding_lookalike(at);
            int length = (int)strcspn(start, ",\r\n");
            problems_error(decoder->problems, decoder->block->file, line_of(decoder, start),
                           "layer `%s` has `%.*s` where a tile's number belongs%s%s",
                           decoder->layer, length < 24 ? length : 24, start, odd ? "; it has " : "",
                           odd ? odd->advice : "");
            return false;
        }
        if (found == decoder->count)
            return check_count(decoder, found + 1);
        decoder->tiles[found] = (uint32_t)gid;
        at = skip_spaces(at);
        at = skip_spaces(at + (*at == ','));
    }
    return check_count(decoder, found);
}

static bool read_base64(const Decoder *decoder, Bytes *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    out->bytes = NEW(uint8_t, strlen(decoder->block->text));
    uint32_t bits = 0;
    int held = 0;
    bool padded = false;
    for (const char *at = decoder->block->text; *at; at++) {
        padded |= *at == '=';
        if (*at == '=' || isspace((unsigned char)*at))
            continue;
        const char *digit = strchr(digits, *at);
        if (!digit || padded) {
            problems_error(decoder->problems, decoder->block->file, line_of(decoder, at),
                           "the data of layer `%s` is not valid base64", decoder->layer);
            return false;
        }
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            out->bytes[out->size++] = (uint8_t)(bits >> held);
        }
    }
    return true;
}

/* Each unpacker returns NULL, or what is wrong with the data. When `out` is too small for it, they
 * leave its size as it was. */
static const char *unpack_zlib(Bytes in, Bytes *out)
{
    z_stream stream = {.next_in = in.bytes, .avail_in = (uInt)in.size};
    stream.next_out = out->bytes;
    stream.avail_out = (uInt)out->size;
    /* Adding 32 accepts the header of zlib or of gzip. */
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK)
        return "out of memory";
    bool ended = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    const char *why = stream.msg ? stream.msg : "it is cut short";
    out->size -= stream.avail_out;
    inflateEnd(&stream);
    return ended ? NULL : why;
}

/* In one call it needs no memory for the window, whatever size the frame gives for that. */
static const char *unpack_zstd(Bytes in, Bytes *out)
{
    size_t result = ZSTD_decompress(out->bytes, out->size, in.bytes, in.size);
    if (!ZSTD_isError(result))
        out->size = result;
    else if (ZSTD_getErrorCode(result) == ZSTD_error_frameParameter_windowTooLarge)
        return "it asks for a window of more than 2 GB";
    else if (ZSTD_getErrorCode(result) != ZSTD_error_dstSize_tooSmall)
        return ZSTD_getErrorName(result);
    return NULL;
}

static bool unpack(const Decoder *decoder, Bytes in, const char *compression)
{
    /* Room for one tile too many shows data that is too long. */
    Bytes out = {(uint8_t *)decoder->tiles, (decoder->count + 1) * 4};
    const char *why = NULL;
    if (!*compression) {
        out.size = in.size < out.size ? in.size : out.size;
        memcpy(out.bytes, in.bytes, out.size);
    } else if (same_word(compression, "zlib") || same_word(compression, "gzip")) {
        why = unpack_zlib(in, &out);
    } else if (same_word(compression, "zstd")) {
        why = unpack_zstd(in, &out);
    } else {
        NODE_ERROR(decoder->problems, decoder->block,
                   "unknown compression `%.40s`; it may be zlib, gzip or zstd", compression);
        return false;
    }
    if (why) {
        NODE_ERROR(decoder->problems, decoder->block, "the %s data of layer `%s` is damaged: %s",
                   compression, decoder->layer, why);
        return false;
    }
    if (!check_count(decoder, out.size > decoder->count * 4 ? decoder->count + 1 : out.size / 4))
        return false;
    for (size_t i = 0; i < decoder->count; i++) {
        const uint8_t *at = out.bytes + i * 4;
        decoder->tiles[i] =
            at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
    }
    return true;
}

uint32_t *decode_tiles(const Node *block, size_t count, Problems *problems)
{
    const Node *data = node_is(block, "chunk") ? block->parent : block;
    Decoder decoder = {block, node_text(data->parent, "name"), problems, NULL, count};
    decoder.tiles = NEW(uint32_t, count + 1);
    const char *encoding = node_text(data, "encoding");
    bool fine = false;
    if (!*encoding || same_word(encoding, "csv")) {
        fine = read_csv(&decoder);
    } else if (same_word(encoding, "base64")) {
        Bytes packed = {0};
        fine = read_base64(&decoder, &packed) &&
               unpack(&decoder, packed, node_text(data, "compression"));
        free(packed.bytes);
    } else {
        NODE_ERROR(problems, data, "unknown encoding `%.40s`; it may be csv or base64", encoding);
    }
    if (fine)
        return decoder.tiles;
    free(decoder.tiles);
    return NULL;
}
