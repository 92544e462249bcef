#include "protocol/terrain.h"

#include "base/fix.h"

enum { CHUNK_BYTES = 1100, RUN_MAX_BYTES = 5 };

uint32_t terrain_encode(Text *out, const uint8_t *cells, uint32_t count, uint32_t first,
                        uint32_t radix)
{
    char runs[CHUNK_BYTES];
    uint32_t size = 0, at = first;
    while (at < count && size + RUN_MAX_BYTES <= CHUNK_BYTES) {
        uint32_t start = at;
        while (at < count && cells[at] == cells[start])
            at++;
        uint64_t run = (uint64_t)(at - start - 1) * radix + cells[start];
        for (; run >= 128; run /= 128)
            runs[size++] = (char)(run % 128 + 128);
        runs[size++] = (char)run;
    }
    pack_list(out, 4);
    pack_int(out, MESSAGE_MAP);
    pack_int(out, first);
    pack_int(out, radix);
    pack_bytes(out, (Span){runs, size});
    return at;
}

static bool next_run(Span runs, uint32_t *at, uint64_t *run)
{
    *run = 0;
    for (uint32_t i = 0; i < RUN_MAX_BYTES && *at < runs.size; i++) {
        uint8_t byte = (uint8_t)runs.bytes[(*at)++];
        *run |= (uint64_t)(byte % 128) << (7 * i);
        if (byte < 128)
            return true;
    }
    return false;
}

uint32_t terrain_decode(Reader *reader, uint8_t *cells, uint32_t count, uint32_t first)
{
    read_int(reader, reader_field(reader, 1), "first", first, first);
    uint64_t radix = (uint64_t)read_int(reader, reader_field(reader, 2), "radix", 1, 256);
    Span runs = read_bytes(reader, reader_field(reader, 3), "runs", WIRE_SERVER_MAX_BYTES);
    for (uint32_t at = 0; at < runs.size && reader_ok(reader);) {
        uint64_t run = 0;
        if (!next_run(runs, &at, &run) || run / radix >= count - first) {
            reader_fail(reader, "a run is cut short, or goes past the end of the map");
            break;
        }
        uint32_t length = (uint32_t)(run / radix + 1);
        memset(cells + first, (int)(run % radix), length);
        first += length;
    }
    return first;
}
