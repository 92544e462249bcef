/* extent.h: how large a map is, known before any of its tiles is decoded. */
#pragma once
#include "content/maps/tiled/node.h"

/* The cells of all layers and shapes together: four layers of the greatest size. It bounds the
 * time that a small, highly compressed file can take. */
#define EXTENT_MOST_WORK ((uint64_t)1 << 28)

/* In tiles, as Tiled counts them. */
typedef struct {
    int64_t x, y, width, height;
} Area;

typedef struct {
    Area area; /* For an infinite map, the box round its chunks. */
    int64_t tile_width, tile_height;
    bool infinite;
    uint64_t work;
} Extent;

/* Also refuses what is not orthogonal. Returns false after an error. */
bool extent_measure(Extent *extent, const Node *map, Problems *problems);

/* A tile layer's blocks are its chunks, or else its <data>. Either may give NULL. */
const Node *extent_first_block(const Extent *extent, const Node *layer);
const Node *extent_next_block(const Node *block);
Area extent_of_block(const Extent *extent, const Node *block, Problems *problems);
