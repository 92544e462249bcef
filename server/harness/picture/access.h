/* access.h: the cells that a player can walk to from where players appear. */
#pragma once
#include "defs/defs.h"
#include "defs/world_def.h"

typedef enum {
    ACCESS_NONE,    /* Floor that no walk leads to. */
    ACCESS_BLOCKED, /* Not floor, or under something solid. */
    ACCESS_BY_KEY,  /* Every walk to it passes a door that has a key. */
    ACCESS_FREE,
} Access;

/* An Access a cell, row by row, for the caller to free. Rules that teleport or lock are not
 * counted. */
uint8_t *access_find(const Defs *defs, const WorldDef *world);
uint32_t access_count(const Map *map, const uint8_t *access, Access which);
