#include "client/maps.h"

#include <stdlib.h>

typedef struct {
    char *world;
    SharedMap *map;
} CachedMap;

struct GloamMapCache {
    uint32_t holders;
    ARRAY(CachedMap) maps; /* One for each name that a client has asked for. */
    HostCache hosts;
};

SharedMap *shared_map_hold(SharedMap *map)
{
    if (map)
        map->holders++;
    return map;
}

void shared_map_release(SharedMap *map)
{
    if (!map || --map->holders)
        return;
    free(map->cells);
    free(map);
}

bool shared_map_matches(const SharedMap *map, const Welcome *welcome)
{
    return map && span_equal(span_of(map->id), welcome->map_id) && map->width == welcome->width &&
           map->height == welcome->height;
}

GloamMapCache *gloam_map_cache_create(void)
{
    return map_cache_hold(NEW(GloamMapCache, 1));
}

GloamMapCache *map_cache_hold(GloamMapCache *cache)
{
    if (cache)
        cache->holders++;
    return cache;
}

void gloam_map_cache_destroy(GloamMapCache *cache)
{
    if (!cache || --cache->holders)
        return;
    for (uint32_t i = 0; i < cache->maps.count; i++) {
        free(cache->maps.items[i].world);
        shared_map_release(cache->maps.items[i].map);
    }
    free(cache->maps.items);
    free(cache->hosts.items);
    free(cache);
}

HostCache *map_cache_hosts(GloamMapCache *cache)
{
    return &cache->hosts;
}

static CachedMap *entry_for(GloamMapCache *cache, const char *world)
{
    for (uint32_t i = 0; i < cache->maps.count; i++)
        if (strcmp(cache->maps.items[i].world, world) == 0)
            return &cache->maps.items[i];
    ARRAY_PUSH(cache->maps, (CachedMap){memory_copy_text(world), NULL});
    return &cache->maps.items[cache->maps.count - 1];
}

SharedMap *map_cache_find(GloamMapCache *cache, const char *world)
{
    SharedMap *map = entry_for(cache, world)->map;
    return map && map->complete ? shared_map_hold(map) : NULL;
}

SharedMap *map_cache_provide(GloamMapCache *cache, const char *world, const Welcome *welcome)
{
    CachedMap *entry = entry_for(cache, world);
    /* The copies of a world have one map. */
    for (uint32_t i = 0; i < cache->maps.count && !shared_map_matches(entry->map, welcome); i++) {
        if (shared_map_matches(cache->maps.items[i].map, welcome)) {
            shared_map_release(entry->map);
            entry->map = shared_map_hold(cache->maps.items[i].map);
        }
    }
    if (!shared_map_matches(entry->map, welcome)) {
        shared_map_release(entry->map);
        SharedMap *map = NEW(SharedMap, 1);
        *map = (SharedMap){.holders = 1, .width = welcome->width, .height = welcome->height};
        memcpy(map->id, welcome->map_id.bytes, welcome->map_id.size);
        map->cells = NEW(uint8_t, (size_t)map->width * (size_t)map->height);
        entry->map = map;
    }
    return shared_map_hold(entry->map);
}
