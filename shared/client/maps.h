/* maps.h: terrain that several clients can share. What changes is in each one's mirror. */
#pragma once
#include "client/gloam_client.h"
#include "client/hosts.h"
#include "protocol/to_client.h"

typedef struct {
    uint32_t holders;
    char id[WIRE_MAP_ID_MAX_BYTES + 1];
    int32_t width, height;
    /* Clients that download it together write the same bytes; the first to finish sets this. */
    bool complete;
    uint8_t *cells;
} SharedMap;

/* Each function that returns a map or a cache adds a holder. These three take NULL. */
SharedMap *shared_map_hold(SharedMap *map);
void shared_map_release(SharedMap *map);
GloamMapCache *map_cache_hold(GloamMapCache *cache);

/* The complete map last seen under this world's name, or NULL. */
SharedMap *map_cache_find(GloamMapCache *cache, const char *world);
/* The map that a welcome describes: the one in the cache, or a new, empty one. */
SharedMap *map_cache_provide(GloamMapCache *cache, const char *world, const Welcome *welcome);
bool shared_map_matches(const SharedMap *map, const Welcome *welcome);
HostCache *map_cache_hosts(GloamMapCache *cache);
