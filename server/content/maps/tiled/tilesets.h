/* tilesets.h: from the number of a tile to what its tileset says of it. */
#pragma once
#include "content/maps/tiled/files.h"

/* The four top bits of a tile's number flip and turn it, which changes no terrain. */
#define GID_MASK 0x0fffffffU

typedef struct {
    const Node *node;
    const char *name;
    uint32_t first_gid;
    uint32_t tile_count; /* 0 when it is not known. */
    Table index;         /* From an id to its place in `tiles`. */
    ARRAY(const Node *) tiles;
} Tileset;

/* Those of one map or template, by rising first_gid. */
typedef ARRAY(Tileset) Tilesets;

typedef struct {
    const Tileset *set; /* NULL when the number is in none. */
    uint32_t id;
    const Node *node; /* NULL when the tileset says nothing of this tile. */
} Tile;

/* Free them even after an error. */
void tilesets_read(Tilesets *sets, Files *files, const Node *owner);
Tile tilesets_find(const Tilesets *sets, uint32_t gid);
void tilesets_free(Tilesets *sets);
