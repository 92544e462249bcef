/* pack_parts.c: the small things that commands and checkpoints are made of. */
#include <assert.h>
#include <sodium.h>
#include <string.h>

#include "record/members.h"
#include "record/pack.h"

static_assert(PACK_KEY_BYTES == crypto_shorthash_KEYBYTES, "the key is that of SipHash");

void packing_use_map(Packing *packing, const Map *map)
{
    packing->map = map;
    table_clear(&packing->marker_by_points);
    for (uint32_t i = 0; map && i < map->markers.count; i++)
        if (map->markers.items[i].point_count)
            table_put(&packing->marker_by_points, (uintptr_t)map->markers.items[i].points, i + 1);
}

void packing_free(Packing *packing)
{
    table_free(&packing->marker_by_points);
    arena_free(&packing->routes);
    arena_free(&packing->stored);
    memset(packing, 0, sizeof *packing);
}

const char *pack_flaw(const Codec *codec)
{
    return codec->flaw ? codec->flaw : "it is malformed";
}

void *pack_count(Codec *codec, void *items, uint32_t *count, uint32_t *capacity, size_t size)
{
    codec_count(codec, count, size);
    if (codec->out || !*count)
        return items;
    return memset(memory_grow(items, capacity, *count, size), 0, *count * size);
}

#define LEG(X) X(NEARBY, origin) X(NEARBY, velocity) X(ONE, start) X(ONE, ticks)

void pack_leg(Codec *codec, Leg *leg)
{
    PACK_MEMBERS(codec, leg, LEG);
}

void pack_secret(Codec *codec, const Packing *packing, uint8_t hash[SECRET_HASH_BYTES])
{
    uint8_t stand_in[SECRET_HASH_BYTES] = {0};
    if (codec->out)
        crypto_shorthash(stand_in, hash, SECRET_HASH_BYTES, packing->key);
    codec_bytes(codec, stand_in, crypto_shorthash_BYTES);
    if (!codec->out)
        memcpy(hash, stand_in, SECRET_HASH_BYTES);
}

#define ROUTE(X) X(APART, points) X(APART, count)

/* A route of the map goes by its marker, counted from 1: a reload knows it by its address. */
void pack_route(Codec *codec, Packing *packing, Route *route)
{
    PACK_MEMBERS(codec, route, ROUTE);
    const Map *map = packing->map;
    uint32_t marker = 0;
    if (codec->out && route->count)
        table_get(&packing->marker_by_points, (uintptr_t)route->points, &marker);
    codec_u32(codec, &marker);
    if (marker) {
        if (!codec->out && map && codec_expect(codec, marker <= map->markers.count))
            *route = (Route){map->markers.items[marker - 1].points,
                             map->markers.items[marker - 1].point_count};
        return;
    }
    codec_count(codec, &route->count, sizeof(Cell));
    if (!codec->out && route->count)
        route->points = ARENA_NEW(&packing->routes, Cell, route->count);
    PACK_EACH(codec, (Cell *)route->points, route->count);
}

#define HOLDING(X) X(ONE, item) X(WITHIN, count, 0, ITEM_MAX_COUNT) X(WITHIN, lent, 0, it->count)

void pack_holding(Codec *codec, Holding *holding)
{
    PACK_MEMBERS(codec, holding, HOLDING);
}

void pack_table(Codec *codec, Table *table)
{
    uint32_t count = table->count;
    codec_count(codec, &count, sizeof(uint64_t));
    if (!codec->out)
        table_clear(table);
    for (uint32_t i = 0, at = 0; i < count; i++) {
        uint64_t key = 0;
        uint32_t value = 0;
        if (codec->out)
            table_copy_next(table, &at, &key, &value);
        codec_u64(codec, &key);
        codec_u32(codec, &value);
        if (!codec->out)
            table_put(table, key, value);
    }
}

#define PATH(X) X(EACH, points) X(WITHIN, count, 0, NAV_PATH_POINTS) X(ONE, partial)

void pack_path(Codec *codec, NavPath *path, const Grid *grid)
{
    PACK_MEMBERS(codec, path, PATH);
    for (uint32_t i = 0; !codec->out && !codec->failed && i < path->count; i++)
        codec_require(codec, grid_contains(grid, path->points[i]), "a path leaves the map");
}
