#include "harness/scenario/scenario.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "content/maps/load.h"

/* Longer than any scenario, so that the dead stay dead unless it says otherwise. */
#define NEVER_SECONDS FIX(32767)
/* A world is made for every seed, and room for a server's corpses would be most of that cost. */
#define USUAL_MAX_CORPSES 4000

void scenario_destroy(Scenario *scenario)
{
    if (!scenario)
        return;
    content_destroy(scenario->content);
    cast_free(&scenario->listed);
    free(scenario->entrants.items);
    free(scenario->script.items);
    free(scenario->expectations.items);
    arena_free(&scenario->arena);
    free(scenario);
}

static Map *read_map(Scenario *scenario, const Yaml *top, Problems *problems)
{
    const Yaml *drawn = yaml_get(top, "map"), *file = yaml_get(top, "map_file");
    const char *text = NULL;
    if (!drawn == !file) {
        yaml_error(top, problems, "a scenario needs %s `map`, `map_file` or `world_file`",
                   drawn ? "only one of" : "a");
        return NULL;
    }
    if (drawn && yaml_text(drawn, &text, problems))
        return map_from_text(text, drawn->file, drawn->line, problems);
    if (yaml_path(file, &scenario->arena, &text, problems))
        return content_load_map(text, yaml_get(top, "world"), problems);
    return NULL;
}

/* The keys of `changes`, which may be NULL, and those of `base` that it lacks. */
static Yaml overlay(const Yaml *base, const Yaml *changes, Arena *arena)
{
    Yaml both = *base;
    Yaml *items = ARENA_NEW(arena, Yaml, base->count + (changes ? changes->count : 0));
    both.items = items;
    both.count = 0;
    for (uint32_t i = 0; i < base->count; i++)
        if (!yaml_get(changes, base->items[i].key))
            items[both.count++] = base->items[i];
    for (uint32_t i = 0; changes && i < changes->count; i++)
        items[both.count++] = changes->items[i];
    return both;
}

static bool read_world_file(Scenario *scenario, const Yaml *top, Problems *problems)
{
    const Yaml *changes = yaml_get(top, "world");
    const char *path = NULL;
    if (yaml_get(top, "map") || yaml_get(top, "map_file")) {
        yaml_error(top, problems, "a scenario needs only one of `map`, `map_file` or `world_file`");
        return false;
    }
    if (!yaml_path(yaml_get(top, "world_file"), &scenario->arena, &path, problems) ||
        (changes && !yaml_is_map(changes, problems)))
        return false;
    const Yaml *file = yaml_load(path, &scenario->arena, problems);
    if (!yaml_is_map(file, problems))
        return false;
    Yaml settings = overlay(file, changes, &scenario->arena);
    return content_build_world(scenario->content, &settings, NULL, &scenario->world, problems);
}

static bool read_world(Scenario *scenario, const Yaml *top, Problems *problems)
{
    scenario->world = world_def_defaults();
    scenario->world.name = "scenario";
    scenario->world.max_corpses = USUAL_MAX_CORPSES;
    if (yaml_get(top, "world_file"))
        return read_world_file(scenario, top, problems);
    scenario->world.replace_seconds = NEVER_SECONDS;
    scenario->world.hunger = false;
    scenario->world.respawn_seconds = 0;
    Map *map = read_map(scenario, top, problems);
    return map && content_build_world(scenario->content, yaml_get(top, "world"), map,
                                      &scenario->world, problems);
}

static Route read_route(const Reader *reader, const Yaml *value)
{
    if (!yaml_is_list(value, reader->problems))
        return (Route){0};
    Cell *points = ARENA_NEW(reader->arena, Cell, value->count);
    for (uint32_t i = 0; i < value->count; i++)
        read_cell(reader, &value->items[i], &points[i]);
    return (Route){points, value->count};
}

/* Groups are numbered by the place in the list of their first member. */
static uint32_t read_group(const Scenario *scenario, const Yaml *value, Problems *problems)
{
    const char *name = NULL;
    if (!yaml_text(value, &name, problems))
        return 0;
    uint32_t first = 0;
    for (; first < scenario->entrants.count; first++) {
        const Yaml *other = yaml_get(scenario->entrants.items[first].source, "group");
        if (other && strcmp(other->text, name) == 0)
            break;
    }
    return first + 1;
}

static const char *read_name(const Scenario *scenario, const Yaml *value, Problems *problems)
{
    const char *name = NULL;
    if (!yaml_name(value, &name, problems))
        return NULL;
    for (uint32_t i = 0; i < scenario->listed.actors.count; i++)
        if (strcasecmp(scenario->listed.actors.items[i].name, name) == 0)
            yaml_error(value, problems, "the name `%s` is already used on line %d", name,
                       scenario->entrants.items[i].source->line);
    return name;
}

static void read_items(const Reader *reader, const Yaml *value, Entrant *entrant)
{
    ItemRanges named = read_item_ranges(reader, value);
    Stack *items = ARENA_NEW(reader->arena, Stack, named.count);
    for (uint32_t i = 0; i < named.count; i++) {
        int64_t count = 0;
        yaml_whole(&value->items[i], -INT16_MAX, INT16_MAX, &count, reader->problems);
        items[i] = (Stack){named.items[i].item, (int32_t)count};
    }
    entrant->items = items;
    entrant->item_count = named.count;
}

static KindId read_creature_kind(Scenario *scenario, const Yaml *map, Problems *problems)
{
    const Defs *defs = scenario->content->defs;
    const Yaml *name = yaml_require(map, "kind", problems), *with = yaml_get(map, "with");
    KindId kind = content_read_kind(defs, name, problems);
    if (kind != NO_ID && defs->kinds.items[kind].role != ROLE_CREATURE) {
        yaml_error(name, problems, "`%s` is a %s, not a creature", name->text,
                   role_name(defs->kinds.items[kind].role));
        return NO_ID;
    }
    return kind != NO_ID && with ? content_derive_kind(scenario->content, kind, with, problems)
                                 : kind;
}

const char *const scenario_creature_keys[] = {"name",  "kind",  "at",          "facing",
                                              "group", "route", "alert_route", "health",
                                              "with",  "items", NULL};

static void read_creature(Scenario *scenario, const Reader *reader, const Yaml *map)
{
    Problems *problems = reader->problems;
    if (!yaml_is_map(map, problems))
        return;
    yaml_check_keys(map, scenario_creature_keys, problems);
    Entrant entrant = {.source = map, .command.type = COMMAND_SPAWN};
    Command *command = &entrant.command;
    command->spawn.kind = read_creature_kind(scenario, map, problems);
    read_floor(reader, yaml_require(map, "at", problems), &command->spawn.at);
    yaml_facing(yaml_get(map, "facing"), &command->spawn.facing, problems);
    yaml_number(yaml_get(map, "health"), 1, FIX(30000), &command->spawn.health, problems);
    command->spawn.group = read_group(scenario, yaml_get(map, "group"), problems);
    command->spawn.route = read_route(reader, yaml_get(map, "route"));
    command->spawn.alert_route = read_route(reader, yaml_get(map, "alert_route"));
    read_items(reader, yaml_get(map, "items"), &entrant);
    const char *name = read_name(scenario, yaml_get(map, "name"), problems);
    /* One of an unknown kind keeps its name, so that the mistake is reported only once. */
    KindId kind = command->spawn.kind == NO_ID ? reader->defs->door : command->spawn.kind;
    command->tag = cast_await(&scenario->listed, reader->defs, kind, name);
    ARRAY_PUSH(scenario->entrants, entrant);
}

const char *const scenario_player_keys[] = {"name", "at", "facing", "invulnerable", "items", NULL};

static void read_player(Scenario *scenario, const Reader *reader, const Yaml *map)
{
    Problems *problems = reader->problems;
    if (!yaml_is_map(map, problems))
        return;
    yaml_check_keys(map, scenario_player_keys, problems);
    Entrant entrant = {.source = map, .command.type = COMMAND_JOIN};
    Command *command = &entrant.command;
    command->join.placed = read_floor(reader, yaml_get(map, "at"), &command->join.at);
    yaml_facing(yaml_get(map, "facing"), &entrant.facing, problems);
    yaml_flag(yaml_get(map, "invulnerable"), &command->join.invulnerable, problems);
    read_items(reader, yaml_get(map, "items"), &entrant);
    const char *name = read_name(scenario, yaml_get(map, "name"), problems);
    command->tag = cast_await(&scenario->listed, reader->defs, reader->defs->player, name);
    /* The cast has the name that is shown, which need not be one that a client could take:
     * those are short, and differ in more than their letter case. */
    if (name && strlen(name) <= NAME_MAX_BYTES && !strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        snprintf(command->join.name, sizeof command->join.name, "%s", name);
    else
        snprintf(command->join.name, sizeof command->join.name, "Player %u", command->tag);
    ARRAY_PUSH(scenario->entrants, entrant);
}

static uint32_t list_length(const Yaml *list, Problems *problems)
{
    return yaml_is_list(list, problems) ? list->count : 0;
}

static void read_body(Scenario *scenario, const Yaml *top, Problems *problems)
{
    Reader reader = {&scenario->arena,    problems,          scenario->content->defs,
                     scenario->world.map, &scenario->listed, UINT32_MAX};
    read_moment(&reader, yaml_require(top, "seconds", problems), &reader.last);
    scenario->last = reader.last;
    int64_t seeds = 1;
    yaml_whole(yaml_get(top, "seeds"), 1, SCENARIO_MOST_SEEDS, &seeds, problems);
    scenario->seeds = (uint32_t)seeds;
    scenario->seed = scenario->world.has_seed ? scenario->world.seed : 1;
    yaml_seed(yaml_get(top, "seed"), &scenario->seed, problems);
    PassRate rate = pass_rate_read(&reader, top, (PassRate){FIX_ONE, FIX_ONE});

    const Yaml *list = yaml_get(top, "creatures");
    for (uint32_t i = 0, count = list_length(list, problems); i < count; i++)
        read_creature(scenario, &reader, &list->items[i]);
    list = yaml_get(top, "players");
    for (uint32_t i = 0, count = list_length(list, problems); i < count; i++)
        read_player(scenario, &reader, &list->items[i]);
    list = yaml_get(top, "script");
    for (uint32_t i = 0, count = list_length(list, problems); i < count; i++)
        ARRAY_PUSH(scenario->script, script_line_read(&reader, &list->items[i]));
    list = yaml_get(top, "expect");
    for (uint32_t i = 0, count = list_length(list, problems); i < count; i++)
        ARRAY_PUSH(scenario->expectations, expectation_read(&reader, &list->items[i], rate));
}

const char *const scenario_keys[] = {"seed",   "seeds",      "at_least", "at_most",   "seconds",
                                     "world",  "map",        "map_file", "creatures", "players",
                                     "script", "expect",     "brains",   "kinds",     "items",
                                     "loot",   "world_file", NULL};

Scenario *scenario_load(const char *path, ContentOptions game, Problems *problems)
{
    uint32_t errors = problems->errors;
    Scenario *scenario = NEW(Scenario, 1);
    scenario->path = arena_copy_text(&scenario->arena, path);
    const Yaml *top = yaml_load(scenario->path, &scenario->arena, problems);
    if (yaml_is_map(top, problems)) {
        yaml_check_keys(top, scenario_keys, problems);
        game.skip_worlds = true;
        game.extra = top;
        scenario->content = content_load(&game, problems);
    }
    if (scenario->content && read_world(scenario, top, problems))
        read_body(scenario, top, problems);
    if (problems->errors == errors)
        return scenario;
    scenario_destroy(scenario);
    return NULL;
}
