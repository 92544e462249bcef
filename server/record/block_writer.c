#include "record/block_writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include "record/format.h"

enum { LEVEL = 3 };

struct BlockWriter {
    Folder *folder;
    Text path;
    int file;
    uint64_t size;
    uint32_t sum;
    ZSTD_CCtx *zstd;
    const char *failure;
};

static void put(BlockWriter *writer, const uint8_t *bytes, size_t size)
{
    struct stat about;
    if (fstat(writer->file, &about) == 0 && about.st_nlink == 0)
        writer->failure = "its file was deleted";
    else if (!folder_make_room(writer->folder, size))
        writer->failure = "the files in use alone pass `record.max_mb`; raise it";
    while (size && !writer->failure) {
        ssize_t done = pwrite(writer->file, bytes, size, (off_t)writer->size);
        if (done < 0 && errno == EINTR)
            continue;
        if (done <= 0) {
            writer->failure = strerror(done ? errno : ENOSPC);
            return;
        }
        bytes += done;
        size -= (size_t)done;
        writer->size += (uint64_t)done;
    }
}

BlockWriter *block_writer_create(Folder *folder, const char *world, uint64_t unix_ms)
{
    BlockWriter *writer = NEW(BlockWriter, 1);
    writer->folder = folder;
    writer->zstd = ZSTD_createCCtx();
    if (!writer->zstd)
        abort(); /* Out of memory. */
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_windowLog, RECORDING_WINDOW_BITS);
    writer->file = folder_add(folder, world, unix_ms, &writer->path);
    if (writer->file < 0) {
        writer->failure = strerror(errno);
        return writer;
    }
    uint8_t lead[RECORDING_LEAD_BYTES] = RECORDING_MAGIC;
    format_put_u32(lead + RECORDING_MAGIC_BYTES, RECORDING_FORMAT);
    put(writer, lead, sizeof lead);
    return writer;
}

void block_writer_close(BlockWriter *writer, bool keep)
{
    if (writer->file >= 0) {
        if (!keep)
            unlink(text_get(&writer->path));
        close(writer->file);
    }
    ZSTD_freeCCtx(writer->zstd);
    text_free(&writer->path);
    free(writer);
}

static void add_block(BlockWriter *writer, const void *bytes, size_t size)
{
    size_t room = ZSTD_compressBound(size) + 1024;
    uint8_t *block = memory_resize(NULL, BLOCK_HEAD_BYTES + room, 1);
    ZSTD_outBuffer out = {block + BLOCK_HEAD_BYTES, room, 0};
    ZSTD_inBuffer in = {bytes, size, 0};
    if (ZSTD_compressStream2(writer->zstd, &out, &in, ZSTD_e_flush) == 0) {
        writer->sum = (uint32_t)crc32(writer->sum, out.dst, (uInt)out.pos);
        format_put_u32(block, (uint32_t)out.pos);
        format_put_u32(block + 4, writer->sum);
        format_put_u32(block + 8, (uint32_t)crc32(0, block, 8));
        put(writer, block, BLOCK_HEAD_BYTES + out.pos);
    } else {
        writer->failure = "zstd failed";
    }
    free(block);
}

void block_writer_add(BlockWriter *writer, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size && !writer->failure; at += BLOCK_MOST_PLAIN)
        add_block(writer, (const char *)bytes + at, MIN(size - at, BLOCK_MOST_PLAIN));
}

const char *block_writer_failure(const BlockWriter *writer)
{
    return writer->failure;
}

const char *block_writer_path(const BlockWriter *writer)
{
    return text_get(&writer->path);
}

uint64_t block_writer_size(const BlockWriter *writer)
{
    return writer->size;
}
