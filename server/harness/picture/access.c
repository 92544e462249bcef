#include "harness/picture/access.h"

#include <stdlib.h>

typedef struct {
    const Map *map;
    uint8_t *access;
    bool *keyed;
    ARRAY(Cell) open, doors; /* Still to spread from; `doors` wait until all else is done. */
} Flood;

static void visit(Flood *flood, Cell cell, Access as)
{
    const Map *map = flood->map;
    if (cell.x < 0 || cell.y < 0 || cell.x >= map->width || cell.y >= map->height)
        return;
    size_t at = (size_t)cell.y * map->width + cell.x;
    if (flood->access[at] != ACCESS_NONE)
        return;
    flood->access[at] = (uint8_t)(flood->keyed[at] ? ACCESS_BY_KEY : as);
    if (flood->access[at] == as)
        ARRAY_PUSH(flood->open, cell);
    else
        ARRAY_PUSH(flood->doors, cell);
}

/* Nobody cuts a corner, so diagonal steps add nothing. */
static void spread(Flood *flood, Access as)
{
    while (flood->open.count) {
        Cell cell = flood->open.items[--flood->open.count];
        visit(flood, cell_at(cell.x + 1, cell.y), as);
        visit(flood, cell_at(cell.x - 1, cell.y), as);
        visit(flood, cell_at(cell.x, cell.y + 1), as);
        visit(flood, cell_at(cell.x, cell.y - 1), as);
    }
}

static void block(Flood *flood, const Defs *defs, const PropDef *props, uint32_t count)
{
    for (const PropDef *prop = props; count--; prop++)
        if (prop->kind == NO_ID || defs->kinds.items[prop->kind].numbers[KIND_SOLID])
            flood->access[prop->cell.y * flood->map->width + prop->cell.x] = ACCESS_BLOCKED;
}

static void start(Flood *flood, Cell low, Cell high)
{
    for (int32_t y = low.y; y <= high.y; y++)
        for (int32_t x = low.x; x <= high.x; x++)
            visit(flood, cell_at(x, y), ACCESS_FREE);
}

uint8_t *access_find(const Defs *defs, const WorldDef *world)
{
    const Map *map = world->map;
    size_t cells = (size_t)map->width * map->height;
    Flood flood = {.map = map, .access = NEW(uint8_t, cells), .keyed = NEW(bool, cells)};
    for (size_t i = 0; i < cells; i++)
        flood.access[i] = map->terrain[i] == TERRAIN_FLOOR ? ACCESS_NONE : ACCESS_BLOCKED;
    block(&flood, defs, world->props, world->prop_count);
    block(&flood, defs, world->containers, world->container_count);
    const Marker *markers = map->markers.items;
    for (uint32_t i = 0; i < map->markers.count; i++)
        if (markers[i].type == MARKER_DOOR && *markers[i].key)
            flood.keyed[markers[i].cell.y * map->width + markers[i].cell.x] = true;

    bool has_spawn = false;
    for (uint32_t i = 0; i < map->markers.count; i++) {
        if (markers[i].type == MARKER_PLAYER_SPAWN) {
            start(&flood, markers[i].low, markers[i].high);
            has_spawn = true;
        }
    }
    if (!has_spawn)
        start(&flood, cell_at(0, 0), cell_at(map->width - 1, map->height - 1));
    spread(&flood, ACCESS_FREE);
    for (uint32_t i = 0; i < flood.doors.count; i++)
        ARRAY_PUSH(flood.open, flood.doors.items[i]);
    spread(&flood, ACCESS_BY_KEY);
    free(flood.open.items);
    free(flood.doors.items);
    free(flood.keyed);
    return flood.access;
}

uint32_t access_count(const Map *map, const uint8_t *access, Access which)
{
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++)
        count += access[i] == which;
    return count;
}
