/* map.h: a map as the server understands it, whatever file it came from. */
#pragma once
#include "base/memory.h"
#include "grid/grid.h"

typedef enum {
    MARKER_PLAYER_SPAWN,
    MARKER_SPAWNER,
    MARKER_ROUTE,
    MARKER_DOOR,
    MARKER_HIDING_PLACE,
    MARKER_POINT_OF_INTEREST,
    MARKER_MIMIC_SPOT,
    MARKER_PROP,
    MARKER_CAMPFIRE,
    MARKER_CONTAINER,
    MARKER_ZONE,
    MARKER_CLASS_COUNT
} MarkerClass;

/* When a spawner's creatures are about. */
typedef enum { SPAWN_ALWAYS, SPAWN_BY_DAY, SPAWN_AT_NIGHT } SpawnTime;

#define NO_MARKER UINT32_MAX

/* Something that a designer placed. Texts are "" when they are not given, and never NULL. */
typedef struct {
    MarkerClass type;
    const char *name;
    const char *file; /* NULL when it is in the map's own. */
    int line;         /* In the map's file, or 0 when that is not known. */
    Cell cell;        /* Its centre. Always on the map. */
    Cell low, high;   /* The corners of its area, both included. A point has both at `cell`. */
    Angle facing;
    /* What a spawner makes; what a prop or container is; what a mimic spot looks like. */
    const char *kind;
    uint32_t count;              /* Spawner: how many groups it keeps alive. */
    uint32_t route, alert_route; /* Spawner: indexes of markers, or NO_MARKER. */
    SpawnTime when;
    const Cell *points; /* Route: its waypoints, which loop. */
    uint32_t point_count;
    const char *key; /* Door: the item that unlocks it. */
    bool open;       /* Door: how it starts. */
} Marker;

typedef struct {
    const char *source; /* The file's name, for messages. */
    int32_t width, height;
    uint8_t *terrain; /* A Terrain a cell, row by row. Doors and props stand on floor. */
    ARRAY(Marker) markers;
    ARRAY(uint32_t) player_spawns; /* Which of the markers are those. */
    Arena arena;                   /* Holds the texts, the points and the terrain. */
} Map;

/* All floor, with no markers. */
Map *map_create(const char *source, int32_t width, int32_t height);
void map_destroy(Map *map); /* Accepts NULL. */

/* Appends a point marker with every default. The pointer lasts until the next one is added. */
Marker *map_add_marker(Map *map, MarkerClass type, Cell cell);
/* As it is written in Tiled: "player_spawn". */
const char *marker_class_name(MarkerClass type);
