#include "content/maps/tiled/extent.h"

#include <inttypes.h>
#include <string.h>

#include "grid/grid.h"

enum { FARTHEST = 100000000, LARGEST_TILE = 65536 };

static int64_t read_size(const Node *node, const char *name, int64_t most, Problems *problems)
{
    if (!*node_text(node, name))
        NODE_ERROR(problems, node, "the %s has no `%s`", node->tag, name);
    return node_whole(problems, node, name, 1, 1, most);
}

const Node *extent_first_block(const Extent *extent, const Node *layer)
{
    const Node *data = node_child(layer, "data");
    const Node *chunk = node_child(data, "chunk");
    if (chunk || !data)
        return chunk;
    bool blank = data->text[strspn(data->text, " \t\r\n")] == '\0';
    return extent->infinite && blank ? NULL : data;
}

const Node *extent_next_block(const Node *block)
{
    const Node *next = node_is(block, "chunk") ? block->next : NULL;
    while (next && !node_is(next, "chunk"))
        next = next->next;
    return next;
}

Area extent_of_block(const Extent *extent, const Node *block, Problems *problems)
{
    bool chunk = node_is(block, "chunk");
    const Node *holder = chunk ? block : block->parent;
    Area area;
    area.x = node_whole(problems, holder, "x", 0, -FARTHEST, FARTHEST);
    area.y = node_whole(problems, holder, "y", 0, -FARTHEST, FARTHEST);
    if (chunk || extent->infinite) {
        area.width = read_size(holder, "width", GRID_MAX_SIDE, problems);
        area.height = read_size(holder, "height", GRID_MAX_SIDE, problems);
    } else {
        area.width = node_whole(problems, holder, "width", extent->area.width, 1, GRID_MAX_SIDE);
        area.height = node_whole(problems, holder, "height", extent->area.height, 1, GRID_MAX_SIDE);
    }
    return area;
}

static Area join(Area a, Area b)
{
    Area both = {MIN(a.x, b.x), MIN(a.y, b.y), 0, 0};
    both.width = MAX(a.x + a.width, b.x + b.width) - both.x;
    both.height = MAX(a.y + a.height, b.y + b.height) - both.y;
    return both;
}

static void measure_layers(Extent *extent, const Node *parent, Problems *problems)
{
    for (const Node *layer = parent->first; layer; layer = layer->next) {
        if (node_is(layer, "group"))
            measure_layers(extent, layer, problems);
        if (!node_is(layer, "layer"))
            continue;
        const Node *block = extent_first_block(extent, layer);
        if (!block && !extent->infinite)
            NODE_ERROR(problems, layer, "layer `%s` has no data", node_text(layer, "name"));
        for (; block; block = extent_next_block(block)) {
            Area area = extent_of_block(extent, block, problems);
            if (extent->infinite)
                extent->area = extent->work ? join(extent->area, area) : area;
            extent->work += (uint64_t)(area.width * area.height);
        }
    }
}

static void read_declared_size(Extent *extent, const Node *map, Problems *problems)
{
    extent->area.width = read_size(map, "width", GRID_MAX_SIDE, problems);
    extent->area.height = read_size(map, "height", GRID_MAX_SIDE, problems);
}

bool extent_measure(Extent *extent, const Node *map, Problems *problems)
{
    *extent = (Extent){0};
    const char *orientation = node_text(map, "orientation");
    if (*orientation && !same_word(orientation, "orthogonal")) {
        NODE_ERROR(problems, map, "this map is %.40s, and only orthogonal maps can be used",
                   orientation);
        return false;
    }
    uint32_t errors = problems->errors;
    extent->tile_width = read_size(map, "tilewidth", LARGEST_TILE, problems);
    extent->tile_height = read_size(map, "tileheight", LARGEST_TILE, problems);
    parse_truth(node_text(map, "infinite"), &extent->infinite);
    if (!extent->infinite)
        read_declared_size(extent, map, problems);
    measure_layers(extent, map, problems);
    if (extent->infinite && extent->work == 0)
        read_declared_size(extent, map, problems);

    Area area = extent->area;
    if (area.width > GRID_MAX_SIDE || area.height > GRID_MAX_SIDE)
        NODE_ERROR(problems, map,
                   "the chunks span %" PRId64 " x %" PRId64 " cells from %" PRId64 ", %" PRId64
                   ", but a side may be %d at most; erase the tiles that lie far out",
                   area.width, area.height, area.x, area.y, GRID_MAX_SIDE);
    else if (extent->work > EXTENT_MOST_WORK)
        NODE_ERROR(problems, map,
                   "the layers hold %" PRIu64 " cells in all, but may hold %" PRIu64 " at most",
                   extent->work, EXTENT_MOST_WORK);
    return problems->errors == errors;
}
