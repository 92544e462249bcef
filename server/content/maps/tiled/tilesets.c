#include "content/maps/tiled/tilesets.h"

#include <stdlib.h>

static void index_tiles(Tileset *set, Problems *problems)
{
    set->name = node_text(set->node, "name");
    set->tile_count = (uint32_t)node_whole(problems, set->node, "tilecount", 0, 0, GID_MASK);
    for (const Node *tile = set->node->first; tile; tile = tile->next) {
        if (!node_is(tile, "tile"))
            continue;
        int64_t id = node_whole(problems, tile, "id", 0, 0, GID_MASK);
        table_put(&set->index, (uint64_t)id, set->tiles.count);
        ARRAY_PUSH(set->tiles, tile);
        /* A collection of images has gaps in its ids where tiles were removed. */
        if (set->tile_count && id >= set->tile_count)
            set->tile_count = (uint32_t)id + 1;
    }
}

static int by_first_gid(const void *a, const void *b)
{
    const Tileset *left = a;
    const Tileset *right = b;
    if (left->first_gid != right->first_gid)
        return left->first_gid < right->first_gid ? -1 : 1;
    /* Only an empty tileset shares its first number, and it must not hide the other. */
    return (left->tile_count > right->tile_count) - (left->tile_count < right->tile_count);
}

void tilesets_read(Tilesets *sets, Files *files, const Node *owner)
{
    Problems *problems = files->trees.problems;
    for (const Node *entry = owner->first; entry; entry = entry->next) {
        if (!node_is(entry, "tileset"))
            continue;
        Tileset set = {.node = entry};
        set.first_gid = (uint32_t)node_whole(problems, entry, "firstgid", 1, 1, GID_MASK);
        if (*node_text(entry, "source"))
            set.node = files_follow(files, entry, node_text(entry, "source"), "tileset");
        if (!set.node)
            continue;
        if (*node_text(set.node, "source")) {
            NODE_ERROR(problems, set.node, "a tileset's own file cannot refer to another tileset");
            continue;
        }
        if (!node_reuse(&files->trees, set.node, entry))
            break;
        index_tiles(&set, problems);
        ARRAY_PUSH(*sets, set);
    }
    if (sets->count)
        qsort(sets->items, sets->count, sizeof *sets->items, by_first_gid);
}

Tile tilesets_find(const Tilesets *sets, uint32_t gid)
{
    gid &= GID_MASK;
    uint32_t low = 0;
    for (uint32_t high = sets->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (sets->items[middle].first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (Tile){0};
    const Tileset *set = &sets->items[low - 1];
    Tile tile = {.set = set, .id = gid - set->first_gid};
    uint32_t place;
    if (table_get(&set->index, tile.id, &place))
        tile.node = set->tiles.items[place];
    return tile;
}

void tilesets_free(Tilesets *sets)
{
    for (uint32_t i = 0; i < sets->count; i++) {
        table_free(&sets->items[i].index);
        free((void *)sets->items[i].tiles.items);
    }
    free(sets->items);
}
