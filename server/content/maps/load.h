/* load.h: map files to Maps. Each function returns NULL after reporting at least one error. */
#pragma once
#include "content/problems.h"
#include "defs/map.h"

/* One line of a world's `terrain` mapping, with which a map can be used unedited. */
typedef struct {
    enum {
        TERRAIN_BY_LAYER,    /* Every tile on the layer or in the group `name`. */
        TERRAIN_BY_CLASS,    /* Tiles of the class `name`. */
        TERRAIN_BY_PROPERTY, /* Tiles whose property `name` is true. */
        TERRAIN_BY_ID,    /* Tiles `first` to `last` of the tileset `name`, as Tiled shows them. */
        TERRAIN_BY_EMPTY, /* Cells with no tile on any layer. */
    } by;
    Terrain terrain;
    const char *name;
    uint32_t first, last;
    const char *file; /* Where the line is written, to report one that matches nothing. */
    int line;
} TerrainRule;

typedef struct {
    const TerrainRule *rules;
    uint32_t rule_count;
} MapOptions;

/* What the file held, before it was turned into cells and markers. */
typedef struct {
    uint64_t tiles; /* Not empty, over all tile layers. */
    uint32_t objects;
} MapCounts;

/* Tiled (.tmx, .tmj, .json), text (.txt) or Moving AI (.map). `options` and `counts` may be NULL.
 */
Map *map_load(const char *path, const MapOptions *options, MapCounts *counts, Problems *problems);

/* Whether the name ends as one of those does. */
bool map_has_ending(const char *path);

/* A text map that stands in another file, from its line `first_line` on. */
Map *map_from_text(const char *text, const char *file, int first_line, Problems *problems);

typedef struct {
    uint64_t seed;
    int32_t width, height; /* From 1 to GRID_MAX_SIDE. */
    Fix walls, water;      /* The share of the cells that each takes, from 0 to a half. */
    Fix low_cover;         /* Likewise, from 0 to a tenth. What finds no room is left out. */
} MapRecipe;

/* Terrain only, with every walkable cell reachable from every other. It cannot fail. */
Map *map_generate(const MapRecipe *recipe);
