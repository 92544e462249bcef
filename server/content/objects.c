/* objects.c: objects that a world's file adds to its map, for text maps and maps used unedited. */
#include "content/library.h"
#include "content/maps/source.h"

typedef struct {
    int type;
    const char *name, *kind, *key;
    const Yaml *at, *to, *facing;
    bool open;
} ObjectKeys;

static const char *const classes[] = {"zone",     "door",         "container",         "prop",
                                      "campfire", "hiding_place", "point_of_interest", "mimic_spot",
                                      NULL};
static const MarkerClass types[] = {
    MARKER_ZONE,     MARKER_DOOR,         MARKER_CONTAINER,         MARKER_PROP,
    MARKER_CAMPFIRE, MARKER_HIDING_PLACE, MARKER_POINT_OF_INTEREST, MARKER_MIMIC_SPOT};

static const Field object_fields[] = {
    CHOICE("class", ObjectKeys, type, NULL, classes, "What it is, as in Tiled. Required."),
    FIELD("name", TEXT, ObjectKeys, name, NULL, 0, 0, "What rules call it."),
    PART("at", ObjectKeys, at, "cell", "Its cell, [x, y]. Required."),
    PART("to", ObjectKeys, to, "cell", "Zone: the opposite corner."),
    FIELD("kind", NAME, ObjectKeys, kind, NULL, 0, 0,
          "What a container or prop is, or a mimic spot looks like. A container is by default a "
          "`chest`."),
    FIELD("key", NAME, ObjectKeys, key, NULL, 0, 0,
          "Door: the item that unlocks it. It starts locked."),
    FIELD("open", FLAG, ObjectKeys, open, NULL, 0, 0, "Door: whether it starts open."),
    PART("facing", ObjectKeys, facing, "direction",
         "east, north_west and so on, or degrees clockwise from east."),
};
const Form object_form = FORM("key", object_fields);

/* One that the map already has in that cell is changed, so a text map's door can get a key. */
static Marker *marker_for(Map *map, MarkerClass type, Cell cell)
{
    for (uint32_t i = 0; type != MARKER_ZONE && i < map->markers.count; i++)
        if (map->markers.items[i].type == type && cell_equal(map->markers.items[i].cell, cell))
            return &map->markers.items[i];
    if (type != MARKER_ZONE && type != MARKER_POINT_OF_INTEREST)
        map->terrain[cell.y * map->width + cell.x] = TERRAIN_FLOOR;
    return map_add_marker(map, type, cell);
}

static void add_object(Library *library, Map *map, const Yaml *value)
{
    Problems *problems = library->problems;
    ObjectKeys keys = {.name = "", .kind = "", .key = ""};
    Cell at = {0};
    if (!form_read(&object_form, value, &keys, &library->arena, problems) ||
        !yaml_require(value, "class", problems) || !yaml_require(value, "at", problems) ||
        !yaml_cell(keys.at, map->width, map->height, &at, problems))
        return;
    MarkerClass type = types[keys.type];
    Cell to = at;
    if (keys.to && type != MARKER_ZONE)
        yaml_key_error(keys.to, problems, "only a zone covers several cells; remove `to`");
    else
        yaml_cell(keys.to, map->width, map->height, &to, problems);
    if (type != MARKER_DOOR && (*keys.key || keys.open))
        yaml_error(value, problems, "only a door has `key` or `open`");

    Marker *marker = marker_for(map, type, cell_at((at.x + to.x) / 2, (at.y + to.y) / 2));
    marker->low = cell_at(MIN(at.x, to.x), MIN(at.y, to.y));
    marker->high = cell_at(MAX(at.x, to.x), MAX(at.y, to.y));
    marker->file = arena_copy_text(&map->arena, value->file);
    marker->line = value->line;
    marker->name = *keys.name ? arena_copy_text(&map->arena, keys.name) : marker->name;
    marker->kind = *keys.kind ? arena_copy_text(&map->arena, keys.kind) : marker->kind;
    marker->key = *keys.key ? arena_copy_text(&map->arena, keys.key) : marker->key;
    marker->open = yaml_get(value, "open") ? keys.open : marker->open;
    yaml_facing(keys.facing, &marker->facing, problems);
}

void objects_add(Library *library, Map *map, const Yaml *objects)
{
    if (!map || !yaml_is_list(objects, library->problems))
        return;
    for (uint32_t i = 0; i < objects->count; i++) {
        add_object(library, map, &objects->items[i]);
        if (map->markers.count > SOURCE_MOST_MARKERS) {
            yaml_error(&objects->items[i], library->problems,
                       "with this object the map has more than %d markers", SOURCE_MOST_MARKERS);
            return;
        }
    }
}
