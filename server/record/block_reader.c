#include "record/block_reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#include "record/folder.h"

enum { RECORD_HEAD_MOST_BYTES = 20 };

struct BlockReader {
    FILE *file;
    uint64_t offset;
    uint32_t sum;
    ZSTD_DCtx *zstd;
    uint8_t *body, *plain; /* Room for one block. */
    Text records;
    uint32_t taken; /* Of `records`. */
    ReadResult state;
    Text failure;
};

__attribute__((format(printf, 2, 3))) static bool fail(BlockReader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&reader->failure, format, arguments);
    va_end(arguments);
    reader->state = READ_FAILED;
    return false;
}

static bool cut(BlockReader *reader)
{
    reader->state = folder_is_being_written(fileno(reader->file)) ? READ_GROWING : READ_CUT;
    return false;
}

static bool read_bytes(BlockReader *reader, void *bytes, size_t size)
{
    if (fread(bytes, 1, size, reader->file) == size)
        return true;
    return ferror(reader->file) ? fail(reader, "cannot read it: %s", strerror(errno)) : cut(reader);
}

static void read_lead(BlockReader *reader)
{
    uint8_t lead[RECORDING_LEAD_BYTES] = RECORDING_MAGIC;
    bool whole = read_bytes(reader, lead, sizeof lead);
    uint32_t format = format_get_u32(lead + RECORDING_MAGIC_BYTES);
    reader->offset = sizeof lead;
    if (memcmp(lead, RECORDING_MAGIC, RECORDING_MAGIC_BYTES) != 0)
        fail(reader, "it is not a recording made by `gloam serve --record`");
    else if (whole && format != RECORDING_FORMAT)
        fail(reader,
             "it has format %u, and gloam " GLOAM_VERSION " reads format %d; replay it with "
             "the %s gloam that made it",
             format, RECORDING_FORMAT, format > RECORDING_FORMAT ? "newer" : "older");
}

BlockReader *block_reader_open(const char *path)
{
    BlockReader *reader = NEW(BlockReader, 1);
    reader->body = memory_resize(NULL, BLOCK_MOST_BODY, 1);
    reader->plain = memory_resize(NULL, BLOCK_MOST_PLAIN + 1, 1);
    reader->zstd = ZSTD_createDCtx();
    if (!reader->zstd)
        abort(); /* Out of memory. */
    ZSTD_DCtx_setParameter(reader->zstd, ZSTD_d_windowLogMax, RECORDING_WINDOW_BITS);
    reader->file = fopen(path, "rbe");
    if (reader->file)
        read_lead(reader);
    else
        fail(reader, "cannot read it: %s", strerror(errno));
    return reader;
}

void block_reader_close(BlockReader *reader)
{
    if (reader->file)
        fclose(reader->file);
    ZSTD_freeDCtx(reader->zstd);
    free(reader->body);
    free(reader->plain);
    text_free(&reader->records);
    text_free(&reader->failure);
    free(reader);
}

/* After a power cut, a file may end in zeros where its last writes should be. */
static bool bad_checksum(BlockReader *reader, const uint8_t *bytes, size_t size)
{
    int next = size > 4 && !format_get_u32(bytes + size - 4) ? 0 : 1;
    while (next == 0)
        next = getc(reader->file);
    return next == EOF
               ? cut(reader)
               : fail(reader, "it is damaged: the block at byte %" PRIu64 " fails its checksum",
                      reader->offset);
}

static bool read_block(BlockReader *reader)
{
    uint8_t head[BLOCK_HEAD_BYTES];
    if (!read_bytes(reader, head, sizeof head))
        return false;
    uint32_t size = format_get_u32(head);
    if (format_get_u32(head + 8) != crc32(0, head, 8) || size > BLOCK_MOST_BODY)
        return bad_checksum(reader, head, sizeof head);
    if (!read_bytes(reader, reader->body, size))
        return false;
    reader->sum = (uint32_t)crc32(reader->sum, reader->body, size);
    if (reader->sum != format_get_u32(head + 4))
        return bad_checksum(reader, reader->body, size);

    ZSTD_inBuffer in = {reader->body, size, 0};
    ZSTD_outBuffer out = {reader->plain, BLOCK_MOST_PLAIN + 1, 0};
    if (ZSTD_isError(ZSTD_decompressStream(reader->zstd, &out, &in)) || in.pos < in.size ||
        out.pos > BLOCK_MOST_PLAIN)
        return fail(reader, "it is damaged: the block at byte %" PRIu64 " does not decompress",
                    reader->offset);
    reader->offset += sizeof head + size;
    Text *records = &reader->records;
    if (reader->taken) {
        records->length -= reader->taken;
        memmove(records->bytes, records->bytes + reader->taken, records->length);
        reader->taken = 0;
    }
    text_add_bytes(records, reader->plain, out.pos);
    return true;
}

/* False while the next record is not all there. */
static bool take_record(BlockReader *reader, RecordType *type, Codec *body)
{
    uint32_t left = reader->records.length - reader->taken;
    Codec codec = codec_reading(text_get(&reader->records) + reader->taken, left);
    *type = (RecordType)codec_get(&codec, RECORD_TYPE_COUNT - 1);
    uint64_t size = codec_get(&codec, RECORD_MOST_BYTES);
    if (codec.failed && left >= RECORD_HEAD_MOST_BYTES)
        return fail(reader,
                    "it is damaged: a record before byte %" PRIu64
                    " has an unknown type or is too large",
                    reader->offset);
    if (codec.failed || size > codec_left(&codec))
        return false;
    *body = codec_reading(codec.at, size);
    reader->taken += left - (uint32_t)(codec_left(&codec) - size);
    return true;
}

ReadResult block_reader_next(BlockReader *reader, RecordType *type, Codec *body)
{
    while (reader->state == READ_FINE && !take_record(reader, type, body))
        if (reader->state == READ_FINE)
            read_block(reader);
    return reader->state;
}

const char *block_reader_failure(const BlockReader *reader)
{
    return text_get(&reader->failure);
}

uint64_t block_reader_offset(const BlockReader *reader)
{
    return reader->offset;
}
