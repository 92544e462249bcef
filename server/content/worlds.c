/* worlds.c: a world's file: its map and its settings. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "content/capsule.h"
#include "content/inputs.h"
#include "content/library.h"
#include "content/strays.h"

typedef struct {
    WorldDef def; /* First, so that the offsets of world_form also fit a WorldDef. */
    MapRecipe recipe;
    const Yaml *map, *generate, *terrain, *seed, *spawners, *player_spawns, *objects, *rules;
} WorldKeys;

#define KEY(name, shape, about) PART(#name, WorldKeys, name, shape, about)
#define SETTING(name, type, member, least, most, about)                                            \
    FIELD(name, type, WorldKeys, def.member, NULL, least, most, about)

enum { TEN_YEARS_SECONDS = 315360000 };

static const Field world_fields[] = {
    KEY(map, "text", "The path of its map, or a text map as a block."),
    KEY(generate, "generate", "Makes the map from a seed, in place of `map`."),
    KEY(terrain, "terrain", "Says which tiles of a Tiled map are walls, water and low cover."),
    KEY(spawners, "list of spawner", "Spawners, besides those on the map."),
    KEY(player_spawns, "list of place_to_appear",
        "Where players appear, besides the places on the map."),
    KEY(objects, "list of object",
        "Zones, doors, containers and other objects, besides those on the map."),
    KEY(rules, "brain_name", "The name of the file under rules/ that runs this world."),
    KEY(seed, "seed", "Fixes all chance. Without it, each run draws its own."),
    SETTING("copies", WHOLE, copies, 0, WORLD_MAX_COPIES,
            "Serves it this many times, as NAME-1, NAME-2 and so on. With 0 it is just NAME."),
    SETTING("view_radius", NUMBER, view_cells, FIX(1), FIX(96), "How far a player is told of."),
    CHOICE("visibility", WorldKeys, def.visibility, NULL, visibility_names,
           "With `sight`, a player is told only of what walls and closed doors do not hide."),
    SETTING("max_players", WHOLE, max_players, 1, 100000, "Players in the world at once."),
    SETTING("max_characters", WHOLE, max_characters, 1, 10000000,
            "With this many characters, stored or playing, only they and guests can join."),
    SETTING("max_corpses", WHOLE, max_corpses, 1, 1000000,
            "With this many corpses, spawners wait. No corpse is dropped."),
    SETTING("rot_seconds", WHOLE, rot_seconds, 1, TEN_YEARS_SECONDS, "How long a corpse lasts."),
    SETTING("empty_corpse_seconds", WHOLE, empty_corpse_seconds, 0, TEN_YEARS_SECONDS,
            "How long a corpse lies that never held anything."),
    SETTING("linger_seconds", NUMBER, linger_seconds, 0, FIX(3600),
            "How long a body stays after its player has gone."),
    SETTING("respawn_seconds", NUMBER, respawn_seconds, 0, FIX(3600),
            "How long a dead player must wait."),
    SETTING("players_hurt_players", FLAG, players_hurt_players, 0, 0,
            "Whether players can hit one another."),
    SETTING("players_invulnerable", FLAG, players_invulnerable, 0, 0,
            "Whether players lose no health when hit."),
    SETTING("hunger", FLAG, hunger, 0, 0, "Whether players get hungry, and mend when fed."),
    SETTING("day_seconds", WHOLE, day_seconds, 0, TEN_YEARS_SECONDS / 100,
            "The length of a day and a night. With 0 the hour never changes."),
    SETTING("hour", NUMBER, hour, 0, FIX(24), "The time of day when the world is new."),
    SETTING("dawn_hour", NUMBER, dawn_hour, 0, FIX(24), "When night ends."),
    SETTING("dusk_hour", NUMBER, dusk_hour, 0, FIX(24), "When night starts."),
    SETTING("twilight_hours", NUMBER, twilight_hours, 0, FIX(12),
            "How long the light takes to come or go."),
    SETTING("night_view", NUMBER, night_view_share, FIX_ONE / 10, FIX_ONE,
            "The share of the view radius that is left at night."),
    SETTING("replace_seconds", NUMBER, replace_seconds, 0, FIX(32000),
            "The time from a group's last death to its replacement."),
    SETTING("replace_singly", FLAG, replace_singly, 0, 0,
            "Whether each dead creature is replaced without waiting for the rest of its group."),
    SETTING("spawn_in_sight", FLAG, spawn_in_sight, 0, 0,
            "Whether creatures may appear where a player can see."),
    SETTING("sleep_beyond", NUMBER, sleep_cells, 0, FIX(GRID_MAX_SIDE),
            "Groups this far from all players sleep. With 0 none does."),
    SETTING("path_budget", WHOLE, path_budget, 0, 100000000,
            "Cells that path searches may visit a tick. With 0 it suits the population, and no "
            "path takes over half a second."),
    SETTING("door_muffle_cells", NUMBER, door_muffle_cells, 0, FIX(96),
            "What a closed door adds to the distance that a sound travels."),
};
const Form world_form = FORM("setting", world_fields);

static const Field generate_fields[] = {
    FIELD("seed", SEED, MapRecipe, seed, "1", 0, 0, "Each gives another map."),
    FIELD("width", WHOLE, MapRecipe, width, "128", 1, GRID_MAX_SIDE, "In cells."),
    FIELD("height", WHOLE, MapRecipe, height, "128", 1, GRID_MAX_SIDE, "In cells."),
    FIELD("walls", NUMBER, MapRecipe, walls, "10%", 0, FIX_HALF, "The share that is wall."),
    FIELD("water", NUMBER, MapRecipe, water, "0", 0, FIX_HALF, "The share that is water."),
};
const Form generate_form = FORM("setting", generate_fields);

static void read_counter(const Yaml *value, int32_t *out, Problems *problems)
{
    bool flag = false;
    if (!value->text[0] || strchr("0123456789+-.", value->text[0]))
        yaml_number(value, -FIX_MAX, FIX_MAX, out, problems);
    else if (yaml_flag(value, &flag, problems))
        *out = flag ? FIX_ONE : 0;
}

/* `answers` are those of the counters among the world slots, in their order. */
static void read_memory(Library *library, const Answer *answers, WorldDef *world)
{
    const Defs *defs = library->defs;
    int32_t *memory = ARENA_NEW(&library->arena, int32_t, defs->world_memory_cells);
    if (world->memory)
        memcpy(memory, world->memory, defs->world_memory_cells * sizeof *memory);
    for (uint32_t i = 0; i < defs->world_slots.count; i++) {
        const Slot *slot = defs->world_slots.items[i];
        const Yaml *value = slot->type == SLOT_COUNTER ? (answers++)->value : NULL;
        if (value) {
            read_counter(value, &memory[slot->offset], library->problems);
            world->memory = memory;
        }
    }
}

static void read_recipe(Library *library, const Yaml *settings, const Answers *answers,
                        WorldKeys *keys)
{
    form_store(&generate_form, answers, &keys->recipe, &library->arena, library->problems);
    if (!keys->generate)
        keys->generate = yaml_get(settings, "generate");
    yaml_is_map(keys->generate, library->problems);
    /* Its parts may also come with their dots, or from outside the file. */
    for (uint32_t i = 0; i < answers->count && !keys->generate; i++)
        keys->generate = answers->items[i].value;
}

static WorldKeys read_settings(Library *library, const Yaml *settings, const WorldDef *defaults)
{
    const Defs *defs = library->defs;
    Answers answers = form_ask(&world_form);
    for (uint32_t i = 0; i < generate_form.count; i++)
        ARRAY_PUSH(answers, (Answer){.name = arena_format(&library->arena, "generate.%s",
                                                          generate_fields[i].name)});
    for (uint32_t i = 0; i < defs->world_slots.count; i++)
        if (defs->world_slots.items[i]->type == SLOT_COUNTER)
            ARRAY_PUSH(answers, (Answer){.name = defs->world_slots.items[i]->name});
    answers_gather(&answers, settings, world_form.what, &library->arena, library->problems);
    if (library->options)
        overrides_answer(library, arena_format(&library->arena, "worlds.%s.", defaults->name),
                         &answers);
    WorldKeys keys = {.def = *defaults};
    form_store(&world_form, &answers, &keys, &library->arena, library->problems);
    keys.def.has_seed |= yaml_seed(keys.seed, &keys.def.seed, library->problems);
    Answers recipe = {answers.items + world_form.count, generate_form.count, 0};
    read_recipe(library, settings, &recipe, &keys);
    read_memory(library, recipe.items + recipe.count, &keys.def);
    free(answers.items);
    return keys;
}

static void refuse_map(const WorldKeys *keys, Problems *problems)
{
    const Yaml *given = keys->map ? keys->map : keys->generate;
    if (given)
        yaml_key_error(given, problems, "this world gets its map elsewhere; remove `%s`",
                       given->key);
}

/* In double quotes, the path "maps\new.tmx" has a line break too. */
static bool is_drawn(const Yaml *map)
{
    return strchr(map->text, '\n') && !map_has_ending(map->text);
}

static Map *make_map(Library *library, const WorldKeys *keys, const Yaml *file)
{
    Problems *problems = library->problems;
    const char *path = "";
    if (!keys->map == !keys->generate) {
        yaml_key_error(keys->map ? keys->map : file, problems,
                       "a world needs either `map: PATH` or `generate`, and not both");
        return NULL;
    }
    bool is_text = keys->map && is_drawn(keys->map);
    if (keys->terrain && (keys->generate || is_text))
        yaml_key_error(keys->terrain, problems, "only a Tiled map has tiles; remove `terrain`");
    if (keys->generate)
        return map_generate(&keys->recipe);
    if (is_text)
        return map_from_text(keys->map->text, keys->map->file, keys->map->line, problems);
    if (!yaml_path(keys->map, &library->arena, &path, problems))
        return NULL;
    inputs_note(problems, path);
    if (!capsule_has(path, problems)) {
        const char *cause = strerror(errno), *hint = strays_hint(path, &library->arena, problems);
        yaml_error(keys->map, problems, "cannot find the map %s (%s)%s", path, cause,
                   *hint ? hint : "; a path starts at this file");
        return NULL;
    }
    return content_load_map(path, file, problems);
}

static void populate(Library *library, Map *map, WorldKeys *keys)
{
    if (map)
        ARRAY_PUSH(library->content->maps, map);
    keys->def.map = map;
    objects_add(library, map, keys->objects);
    population_build(library, map, keys->spawners, keys->player_spawns, &keys->def);
    objectives_read(library, keys->rules, &keys->def);
}

bool content_build_world(Content *content, const Yaml *settings, Map *map, WorldDef *world,
                         Problems *problems)
{
    uint32_t errors = problems->errors;
    content->library->problems = problems;
    WorldKeys keys = read_settings(content->library, settings, world);
    if (map)
        refuse_map(&keys, problems);
    else
        map = make_map(content->library, &keys, settings);
    populate(content->library, map, &keys);
    *world = keys.def;
    return problems->errors == errors;
}

static void load_world(Library *library, Definition *definition, const Config *config)
{
    WorldDef world = world_def_defaults();
    world.name = world.stored_as = definition->name;
    definition->progress = FINISHED;
    WorldKeys keys;
    Map *map;
    if (definition->path) {
        const Yaml *file = capsule_yaml(definition->path, &library->arena, library->problems);
        if (!yaml_is_map(file, library->problems))
            return;
        keys = read_settings(library, file, &world);
        map = make_map(library, &keys, file);
    } else {
        map = bench_build(library, config, &world);
        keys = read_settings(library, config->bench.world, &world);
        refuse_map(&keys, library->problems);
    }
    populate(library, map, &keys);
    keys_check(library, &keys.def);
    copies_add(library, definition, &keys.def);
}

static void load_named(Library *library, const Yaml *name, const Config *config)
{
    uint16_t at = shelf_read(&library->worlds, name, library->problems);
    if (at == NO_ID)
        return;
    if (library->worlds.all.items[at]->progress == FINISHED)
        yaml_error(name, library->problems, "the world `%s` is listed twice", name->text);
    else
        load_world(library, library->worlds.all.items[at], config);
}

/* Outside a file, a list is written with commas. */
static void load_listed(Library *library, const Yaml *list, const Config *config)
{
    uint32_t count;
    const Yaml *names = yaml_each(list, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (names[i].line) {
            load_named(library, &names[i], config);
            continue;
        }
        char *rest = arena_copy_text(&library->arena, names[i].text);
        Yaml name = names[i];
        while ((name.text = strsep(&rest, ", []")))
            if (*name.text)
                load_named(library, &name, config);
    }
}

void worlds_load(Library *library, const Yaml *top, const Config *config)
{
    if (config->bench.mixes) {
        Yaml *bench = arena_copy(&library->arena, config->bench.mixes, 1, sizeof(Yaml));
        bench->key = "bench";
        library_add_all(library, &library->worlds, &(Yaml){YAML_MAP, .items = bench, .count = 1});
    }
    uint32_t errors = library->problems->errors;
    load_listed(library, config->worlds, config);
    bool none_listed = config->worlds && !library->content->worlds.count;
    if (library->problems->errors == errors && (none_listed || !library->worlds.all.count))
        yaml_key_error(
            config->worlds ? config->worlds : top, library->problems,
            "there is no world to serve; write worlds/NAME.yaml and list it in `worlds`");
    for (uint32_t i = 0; i < library->worlds.all.count; i++)
        if (library->worlds.all.items[i]->progress == NOT_STARTED &&
            (!config->worlds || library->options->every_world))
            load_world(library, library->worlds.all.items[i], config);
}
