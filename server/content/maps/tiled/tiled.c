/* tiled.c: paints the layers onto the map from the bottom up, so the topmost terrain wins. */
#include "content/maps/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "content/maps/tiled/decode.h"
#include "content/maps/tiled/extent.h"
#include "content/maps/tiled/markers.h"
#include "content/maps/tiled/terrain.h"

enum {
    /* While painting, a cell holds a Terrain, TERRAIN_UNSAID or this. */
    NO_TILE = TERRAIN_UNSAID + 1,
    REMEMBERED_TILES = 4096,
};

typedef struct {
    Problems *problems;
    Files files;
    Tilesets tilesets;
    Templates templates;
    TerrainJudge judge;
    Extent extent;
    Map *map;
    Markers markers;
    MapCounts counts;
    bool has_terrain;
    Shape shape;
    Cells covered;
    struct {
        uint32_t gid;
        Verdict verdict;
    } remembered[REMEMBERED_TILES];
} Painter;

/* A layer, with all that it takes from the groups round it. */
typedef struct {
    const Node *node;
    Frame frame;
    Point offset; /* Pixels. */
    Verdict verdict;
    bool hidden, ignored;
    /* Found while painting it: */
    bool used, overhangs;
    const Tileset *overrun;
    const char *marker_class;
} Layer;

static bool judge_tile(Painter *painter, Layer *layer, uint32_t gid, Verdict *verdict)
{
    uint32_t slot = gid % REMEMBERED_TILES;
    if (painter->remembered[slot].gid != gid) {
        Tile tile = tilesets_find(&painter->tilesets, gid);
        if (!tile.set) {
            NODE_ERROR(painter->problems, layer->node,
                       "layer `%s` uses tile %u, which is in no tileset",
                       node_text(layer->node, "name"), gid);
            return false;
        }
        if (tile.set->tile_count && tile.id >= tile.set->tile_count)
            layer->overrun = tile.set;
        if (marker_class_named(node_class(tile.node)) != MARKER_CLASS_COUNT)
            layer->marker_class = node_class(tile.node);
        painter->remembered[slot].gid = gid;
        painter->remembered[slot].verdict = terrain_of_tile(&painter->judge, tile);
    }
    *verdict = verdict_over(painter->remembered[slot].verdict, layer->verdict);
    return true;
}

static void paint(Painter *painter, Layer *layer, int64_t x, int64_t y, Terrain terrain)
{
    Map *map = painter->map;
    if (x < 0 || y < 0 || x >= map->width || y >= map->height) {
        layer->overhangs |= terrain != TERRAIN_UNSAID;
        return;
    }
    uint8_t *cell = &map->terrain[y * map->width + x];
    if (terrain != TERRAIN_UNSAID || *cell == NO_TILE)
        *cell = (uint8_t)terrain;
    if (terrain != TERRAIN_UNSAID)
        painter->has_terrain = layer->used = true;
}

/* Half a cell moves nothing: such an offset is how an artist suggests height. */
static int64_t nearest_cells(double pixels, int64_t tile_size)
{
    return (int64_t)(pixels / (double)tile_size + (pixels < 0 ? -0.499 : 0.499));
}

static bool paint_block(Painter *painter, Layer *layer, const Node *block)
{
    const Extent *extent = &painter->extent;
    Area area = extent_of_block(extent, block, painter->problems);
    uint32_t *tiles = decode_tiles(block, (size_t)(area.width * area.height), painter->problems);
    int64_t left = area.x - extent->area.x + nearest_cells(layer->offset.x, extent->tile_width);
    int64_t top = area.y - extent->area.y + nearest_cells(layer->offset.y, extent->tile_height);
    bool fine = tiles != NULL;
    for (int64_t y = 0; fine && y < area.height; y++) {
        for (int64_t x = 0; fine && x < area.width; x++) {
            uint32_t gid = tiles[y * area.width + x] & GID_MASK;
            painter->counts.tiles += gid != 0;
            if (!gid || layer->ignored)
                continue;
            Verdict verdict;
            fine = judge_tile(painter, layer, gid, &verdict);
            if (fine)
                paint(painter, layer, left + x, top + y, verdict_terrain(verdict));
        }
    }
    free(tiles);
    return fine;
}

static void paint_tiles(Painter *painter, Layer *layer)
{
    const Node *block = extent_first_block(&painter->extent, layer->node);
    while (block && paint_block(painter, layer, block))
        block = extent_next_block(block);
}

static bool find_covered(Painter *painter, const Object *object)
{
    bool had_room = painter->extent.work <= EXTENT_MOST_WORK;
    if (had_room)
        painter->extent.work += shape_cost(&painter->shape);
    if (painter->extent.work <= EXTENT_MOST_WORK) {
        shape_cover(&painter->shape, &painter->covered);
        return true;
    }
    if (had_room)
        NODE_ERROR(painter->problems, object->own,
                   "the objects up to this one cover too many cells; paint large areas with tiles");
    return false;
}

static void place_marker(Painter *painter, Layer *layer, const Object *object, MarkerClass type)
{
    if (!shape_read(&painter->shape, object, &layer->frame, painter->problems))
        return;
    layer->used = true;
    if (!painter->shape.on_map)
        NODE_ERROR(painter->problems, object->own, "this %s is off the map; move it or delete it",
                   marker_class_name(type));
    else if (type != MARKER_DOOR || find_covered(painter, object))
        markers_add(&painter->markers, type, object, &painter->shape, &painter->covered,
                    &layer->frame);
}

static void place_terrain(Painter *painter, Layer *layer, const Object *object)
{
    const TerrainJudge *judge = &painter->judge;
    Verdict verdict = verdict_over(terrain_of_tile(judge, object->tile), layer->verdict);
    verdict = terrain_of_node(judge, object->inherited, verdict);
    Terrain terrain = verdict_terrain(terrain_of_node(judge, object->own, verdict));
    if (terrain == TERRAIN_UNSAID) {
        markers_pass_over(&painter->markers, object);
        return;
    }
    if (!shape_read(&painter->shape, object, &layer->frame, painter->problems) ||
        !painter->shape.on_map || !find_covered(painter, object))
        return;
    for (uint32_t i = 0; i < painter->covered.count; i++)
        paint(painter, layer, painter->covered.items[i].x, painter->covered.items[i].y, terrain);
}

static void place_objects(Painter *painter, Layer *layer)
{
    for (const Node *node = layer->node->first; node; node = node->next) {
        if (!node_is(node, "object"))
            continue;
        painter->counts.objects++;
        Object object;
        if (layer->ignored ||
            !object_read(&object, node, &painter->files, &painter->tilesets, &painter->templates))
            continue;
        MarkerClass type = marker_class_named(object_class(&object));
        if (type == MARKER_CLASS_COUNT)
            place_terrain(painter, layer, &object);
        else
            place_marker(painter, layer, &object, type);
    }
}

static Layer enter_layer(Painter *painter, const Layer *outer, const Node *node)
{
    Layer layer = *outer;
    layer.node = node;
    Point shift = {node_number(painter->problems, node, "offsetx", 0),
                   node_number(painter->problems, node, "offsety", 0)};
    layer.offset = (Point){outer->offset.x + shift.x, outer->offset.y + shift.y};
    layer.frame.offset = (Point){outer->frame.offset.x + shift.x, outer->frame.offset.y + shift.y};
    layer.verdict = terrain_of_node(&painter->judge, node, outer->verdict);
    bool value;
    layer.hidden |= parse_truth(node_text(node, "visible"), &value) && !value;
    layer.ignored |= parse_truth(property_value(node_property(node, "ignore")), &value) && value;
    return layer;
}

/* A hidden layer counts: collision layers are usually hidden, and a designer who hides one to see
 * what is under it does not mean to change the game. */
static void note_surprises(Painter *painter, const Layer *layer)
{
    const char *name = node_text(layer->node, "name");
    if (layer->hidden && layer->used && verdict_terrain(layer->verdict) == TERRAIN_UNSAID)
        NODE_NOTE(painter->problems, layer->node,
                  "layer `%s` is hidden but still counts; to leave it out, give it a bool property "
                  "`ignore` that is true",
                  name);
    if (layer->overrun)
        NODE_NOTE(painter->problems, layer->node,
                  "layer `%s` uses tiles beyond the end of the tileset `%s`", name,
                  layer->overrun->name);
    if (layer->marker_class)
        NODE_NOTE(painter->problems, layer->node,
                  "tiles of the class `%s` on layer `%s` make no marker; place them as objects",
                  layer->marker_class, name);
    if (layer->overhangs)
        NODE_NOTE(painter->problems, layer->node,
                  "some tiles of layer `%s` lie off the map, and are left out", name);
}

static void paint_group(Painter *painter, const Layer *group)
{
    for (const Node *node = group->node->first; node; node = node->next) {
        if (!node_is(node, "group") && !node_is(node, "layer") && !node_is(node, "objectgroup"))
            continue;
        Layer layer = enter_layer(painter, group, node);
        if (node_is(node, "group"))
            paint_group(painter, &layer);
        else if (node_is(node, "layer"))
            paint_tiles(painter, &layer);
        else
            place_objects(painter, &layer);
        note_surprises(painter, &layer);
    }
}

static void paint_map(Painter *painter, const Node *root)
{
    const Extent *extent = &painter->extent;
    Map *map = map_create(root->file, (int32_t)extent->area.width, (int32_t)extent->area.height);
    size_t cells = (size_t)map->width * (size_t)map->height;
    memset(map->terrain, NO_TILE, cells);
    painter->map = map;
    painter->markers = (Markers){.trees = &painter->files.trees, .map = map};

    Layer whole = {.node = root, .verdict = NO_VERDICT};
    whole.frame = (Frame){
        .offset = {(double)(-extent->area.x * extent->tile_width),
                   (double)(-extent->area.y * extent->tile_height)},
        .tile_size = {(double)extent->tile_width, (double)extent->tile_height},
        .width = map->width,
        .height = map->height,
    };
    paint_group(painter, &whole);

    uint8_t empty = (uint8_t)terrain_of_empty(&painter->judge);
    for (size_t i = 0; i < cells; i++) {
        if (map->terrain[i] >= TERRAIN_UNSAID)
            map->terrain[i] = map->terrain[i] == NO_TILE ? empty : TERRAIN_FLOOR;
    }
    markers_finish(&painter->markers);
}

static void painter_destroy(Painter *painter)
{
    map_destroy(painter->map);
    free(painter->shape.points.items);
    free(painter->covered.items);
    markers_free(&painter->markers);
    templates_free(&painter->templates);
    tilesets_free(&painter->tilesets);
    files_free(&painter->files);
    free(painter);
}

Map *map_from_tiled(const Source *source, const char *path, const MapOptions *options,
                    MapCounts *counts, Problems *problems)
{
    uint32_t errors = problems->errors;
    Painter *painter = NEW(Painter, 1);
    painter->problems = painter->files.trees.problems = problems;
    painter->judge = (TerrainJudge){&painter->files.trees, options->rules, options->rule_count};

    const Node *root = files_parse_map(&painter->files, source, path);
    if (root && extent_measure(&painter->extent, root, problems))
        tilesets_read(&painter->tilesets, &painter->files, root);
    if (root && problems->errors == errors) {
        paint_map(painter, root);
        terrain_check_rules(&painter->judge, root, &painter->tilesets, &painter->files);
    }

    Map *map = NULL;
    if (problems->errors == errors) {
        if (painter->counts.tiles && !painter->has_terrain && !options->rule_count)
            problems_note(problems, path, 0,
                          "no tile has a terrain, so every cell is floor; give tiles the class "
                          "wall, water or low_cover, or give the world a `terrain` mapping");
        *counts = painter->counts;
        map = painter->map;
        painter->map = NULL;
    }
    painter_destroy(painter);
    return map;
}
