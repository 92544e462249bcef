#include "defs/map.h"

#include <assert.h>
#include <stdlib.h>

Map *map_create(const char *source, int32_t width, int32_t height)
{
    assert(width > 0 && width <= GRID_MAX_SIDE && height > 0 && height <= GRID_MAX_SIDE);
    Map *map = NEW(Map, 1);
    map->source = arena_copy_text(&map->arena, source);
    map->width = width;
    map->height = height;
    map->terrain = ARENA_NEW(&map->arena, uint8_t, (size_t)width * (size_t)height);
    return map;
}

void map_destroy(Map *map)
{
    if (!map)
        return;
    free(map->markers.items);
    free(map->player_spawns.items);
    arena_free(&map->arena);
    free(map);
}

Marker *map_add_marker(Map *map, MarkerClass type, Cell cell)
{
    Marker marker = {.type = type, .cell = cell, .low = cell, .high = cell, .count = 1};
    marker.name = marker.kind = marker.key = "";
    marker.route = marker.alert_route = NO_MARKER;
    if (type == MARKER_PLAYER_SPAWN)
        ARRAY_PUSH(map->player_spawns, map->markers.count);
    ARRAY_PUSH(map->markers, marker);
    return &map->markers.items[map->markers.count - 1];
}

const char *marker_class_name(MarkerClass type)
{
    static const char *const names[MARKER_CLASS_COUNT] = {
        [MARKER_PLAYER_SPAWN] = "player_spawn",
        [MARKER_SPAWNER] = "spawner",
        [MARKER_ROUTE] = "route",
        [MARKER_DOOR] = "door",
        [MARKER_HIDING_PLACE] = "hiding_place",
        [MARKER_POINT_OF_INTEREST] = "point_of_interest",
        [MARKER_MIMIC_SPOT] = "mimic_spot",
        [MARKER_PROP] = "prop",
        [MARKER_CAMPFIRE] = "campfire",
        [MARKER_CONTAINER] = "container",
        [MARKER_ZONE] = "zone",
    };
    assert(type < MARKER_CLASS_COUNT);
    return names[type];
}
