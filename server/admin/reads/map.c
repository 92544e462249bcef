/* map.c: a world's terrain and markers. The tick thread copies none of it, whatever its size. */
#include "admin/internal.h"

/* A map's names are whatever bytes its file had. */
static json_t *name_json(const char *name)
{
    json_t *text = json_string(name);
    return text ? text : json_string("");
}

static void set_area(json_t *object, Cell low, Cell high)
{
    member_set(object, "x", json_integer(low.x));
    member_set(object, "y", json_integer(low.y));
    member_set(object, "width", json_integer(high.x - low.x + 1));
    member_set(object, "height", json_integer(high.y - low.y + 1));
}

static void add_marker(json_t *map, const Marker *marker)
{
    json_t *object = json_pack("{so}", "name", name_json(marker->name));
    const char *list = NULL;
    if (marker->type == MARKER_ZONE) {
        list = "zones";
        set_area(object, marker->low, marker->high);
    } else if (marker->type == MARKER_ROUTE) {
        list = "routes";
        member_set(object, "points", cells_json(marker->points, marker->point_count));
    } else if (marker->type == MARKER_PLAYER_SPAWN || marker->type == MARKER_POINT_OF_INTEREST ||
               marker->type == MARKER_MIMIC_SPOT) {
        list = "points";
        member_set(object, "type", json_string(marker_class_name(marker->type)));
        member_set_place(object, cell_centre(marker->cell));
    }
    if (list)
        json_array_append(json_object_get(map, list), object);
    json_decref(object);
}

static json_t *spawner_json(const Defs *defs, const SpawnerDef *spawner)
{
    static const char *const times[] = {
        [SPAWN_ALWAYS] = "always", [SPAWN_BY_DAY] = "day", [SPAWN_AT_NIGHT] = "night"};
    json_t *object = json_pack("{ss}", "kind", defs->kinds.items[spawner->kind].name);
    set_area(object, spawner->low, spawner->high);
    member_set(object, "groups", spawner->creatures ? NULL : json_integer(spawner->groups));
    member_set(object, "creatures", spawner->creatures ? json_integer(spawner->creatures) : NULL);
    member_set(object, "when", json_string(times[spawner->when]));
    return object;
}

static void add_terrain(Text *out, const Map *map)
{
    static const char letters[TERRAIN_COUNT] = {[TERRAIN_FLOOR] = '.',
                                                [TERRAIN_WALL] = '#',
                                                [TERRAIN_WATER] = '~',
                                                [TERRAIN_LOW_COVER] = '='};
    char row[GRID_MAX_SIDE];
    for (int32_t y = 0; y < map->height; y++) {
        const uint8_t *cells = map->terrain + (size_t)y * (size_t)map->width;
        for (int32_t x = 0; x < map->width; x++)
            row[x] = letters[cells[x]];
        text_add(out, "%s\"", y ? "," : "");
        text_add_bytes(out, row, (size_t)map->width);
        text_add(out, "\"");
    }
}

static Answer describe_map(Request *request, const Reading *reading, void *copy)
{
    (void)request;
    (void)copy;
    const WorldDef *def = reading->def;
    json_t *map = json_pack("{sI si si s[] s[] s[] s[]}", "content", (json_int_t)reading->content,
                            "width", def->map->width, "height", def->map->height, "zones", "routes",
                            "spawners", "points");
    for (uint32_t i = 0; i < def->map->markers.count; i++)
        add_marker(map, &def->map->markers.items[i]);
    for (uint32_t i = 0; i < def->spawner_count; i++)
        json_array_append_new(json_object_get(map, "spawners"),
                              spawner_json(reading->defs, &def->spawners[i]));
    Answer answer = {.status = HTTP_OK};
    text_add_unclosed(&answer.body, map);
    text_add(&answer.body, ",\"terrain\":[");
    add_terrain(&answer.body, def->map);
    text_add(&answer.body, "]}\n");
    return answer;
}

static Answer get_map(Request *request)
{
    return reading_answer(request, NULL, describe_map, NULL);
}

const AdminRoute map_routes[] = {
    {"GET", "/api/worlds/WORLD/map", get_map, false},
    {0},
};
