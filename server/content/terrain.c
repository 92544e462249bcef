/* terrain.c: a world's `terrain` mapping, with which a Tiled map is used unedited. */
#include <stdlib.h>
#include <string.h>

#include "content/library.h"

typedef struct {
    const Yaml *layers, *classes, *properties, *tiles, *empty;
} TerrainKeys;

#define KEY(name, shape, about) PART(#name, TerrainKeys, name, shape, about)

static const Field fields[] = {
    KEY(layers, "mapping of terrain_name",
        "The terrain of every tile on a layer or in a group, by its name."),
    KEY(classes, "mapping of terrain_name", "The terrain of the tiles of a class, by its name."),
    KEY(properties, "mapping of terrain_name",
        "The terrain of the tiles for which a property is true, by its name."),
    KEY(tiles, "mapping of mapping of terrain_name",
        "For each tileset, the terrain of a tile (12) or of a range of tiles (20-31)."),
    KEY(empty, "terrain_name", "The terrain of cells with no tile on any layer."),
};
const Form terrain_form = FORM("key", fields);

typedef ARRAY(TerrainRule) Rules;

static void add_rule(Rules *rules, TerrainRule rule, const Yaml *value, Problems *problems)
{
    const char *names[TERRAIN_COUNT + 1] = {0};
    for (Terrain terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        names[terrain] = terrain_name(terrain);
    Yaml renamed = *value;
    renamed.key = "terrain";
    int choice = 0;
    if (!yaml_choice(&renamed, names, &choice, problems))
        return;
    rule.terrain = (Terrain)choice;
    rule.file = value->file;
    rule.line = value->key_line;
    ARRAY_PUSH(*rules, rule);
}

static void add_named(Rules *rules, TerrainRule rule, const Yaml *map, Problems *problems)
{
    if (!yaml_is_map(map, problems))
        return;
    for (uint32_t i = 0; i < map->count; i++) {
        rule.name = map->items[i].key;
        add_rule(rules, rule, &map->items[i], problems);
    }
}

static bool read_id(const char **text, uint32_t *id)
{
    size_t digits = strspn(*text, "0123456789");
    *id = (uint32_t)strtoul(*text, NULL, 10);
    *text += digits + strspn(*text + digits, " ");
    return digits > 0 && digits <= 9;
}

static bool read_range(const char *text, TerrainRule *rule)
{
    if (!read_id(&text, &rule->first))
        return false;
    rule->last = rule->first;
    if (*text != '-')
        return !*text;
    text += 1 + strspn(text + 1, " ");
    return read_id(&text, &rule->last) && !*text && rule->first <= rule->last;
}

static void add_tileset(Rules *rules, const Yaml *tileset, Problems *problems)
{
    if (!yaml_is_map(tileset, problems))
        return;
    for (uint32_t i = 0; i < tileset->count; i++) {
        const Yaml *tiles = &tileset->items[i];
        TerrainRule rule = {.by = TERRAIN_BY_ID, .name = tileset->key};
        if (read_range(tiles->key, &rule))
            add_rule(rules, rule, tiles, problems);
        else
            yaml_key_error(tiles, problems,
                           "`%.60s` must be a tile's id such as 12, or a range such as 20-31",
                           tiles->key);
    }
}

Map *content_load_map(const char *path, const Yaml *world, Problems *problems)
{
    uint32_t errors = problems->errors;
    Arena arena = {0};
    Rules rules = {0};
    TerrainKeys keys = {0};
    form_read(&terrain_form, yaml_get(world, "terrain"), &keys, &arena, problems);
    add_named(&rules, (TerrainRule){.by = TERRAIN_BY_LAYER}, keys.layers, problems);
    add_named(&rules, (TerrainRule){.by = TERRAIN_BY_CLASS}, keys.classes, problems);
    add_named(&rules, (TerrainRule){.by = TERRAIN_BY_PROPERTY}, keys.properties, problems);
    if (yaml_is_map(keys.tiles, problems))
        for (uint32_t i = 0; i < keys.tiles->count; i++)
            add_tileset(&rules, &keys.tiles->items[i], problems);
    if (keys.empty)
        add_rule(&rules, (TerrainRule){.by = TERRAIN_BY_EMPTY, .name = ""}, keys.empty, problems);

    Map *map = map_load(path, &(MapOptions){rules.items, rules.count}, NULL, problems);
    free(rules.items);
    arena_free(&arena);
    if (problems->errors == errors)
        return map;
    map_destroy(map);
    return NULL;
}
