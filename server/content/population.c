/* population.c: what stands and spawns in a world, from its map's markers and its file. */
#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "content/library.h"
#include "content/maps/classes.h"

typedef struct {
    const Yaml *kind, *at, *area, *facing, *route, *alert_route;
    uint32_t count, creatures;
    SpawnTime when;
} SpawnKeys;

#define KEY(name, shape, about) PART(#name, SpawnKeys, name, shape, about)
#define PLACE_KEYS                                                                                 \
    KEY(at, "cell", "One cell, [x, y]."),                                                          \
        KEY(area, "area", "Two opposite corners, [[x, y], [x, y]]. By default, the whole map."),   \
        KEY(facing, "direction", "east, north_west and so on, or degrees clockwise from east.")

const char *const spawn_times[] = {"always", "day", "night", NULL};

static const Field spawner_fields[] = {
    KEY(kind, "kind_name", "What it makes. Required."),
    FIELD("count", WHOLE, SpawnKeys, count, "1", 0, WORLD_MAX_CREATURES,
          "How many groups it keeps alive."),
    FIELD("creatures", WHOLE, SpawnKeys, creatures, NULL, 1, WORLD_MAX_CREATURES,
          "In place of `count`: how many creatures it keeps alive."),
    PLACE_KEYS,
    CHOICE(
        "when", SpawnKeys, when, "always", spawn_times,
        "When its creatures are about. At other times they slip away, once no player is watching."),
    KEY(route, "text or list of cell",
        "A list of cells that loops, or the name of a route on the map."),
    KEY(alert_route, "text or list of cell", "The route for when they are alerted."),
};
const Form spawner_form = FORM("key", spawner_fields);

static const Field player_spawn_fields[] = {PLACE_KEYS};
const Form player_spawn_form = FORM("key", player_spawn_fields);

typedef ARRAY(PropDef) Props;

typedef struct {
    Library *library;
    Problems *problems;
    Map *map; /* NULL when it is broken. The file's lists are still checked. */
    int32_t width, height;
    ARRAY(SpawnerDef) spawners;
    Props props, mimic_spots, containers;
    uint64_t most_creatures;
} Population;

static bool has_floor(const Map *map, Cell low, Cell high)
{
    for (int32_t y = low.y; y <= high.y; y++)
        for (int32_t x = low.x; x <= high.x; x++)
            if (map->terrain[y * map->width + x] == TERRAIN_FLOOR)
                return true;
    return false;
}

static void check_area(const Population *population, const char *what, Cell low, Cell high,
                       const Yaml *where)
{
    if (population->map && !has_floor(population->map, low, high))
        yaml_error(where, population->problems,
                   "the %s at [%d, %d] is wholly inside walls or water; move it onto floor", what,
                   low.x, low.y);
}

static void check_route(const Population *population, Route route, const Yaml *where)
{
    uint32_t blocked = 0;
    Cell first = {0};
    for (uint32_t i = 0; population->map && i < route.count; i++)
        if (!has_floor(population->map, route.points[i], route.points[i]) && !blocked++)
            first = route.points[i];
    if (blocked && blocked == route.count)
        yaml_error(where, population->problems,
                   "the route from [%d, %d] is wholly inside walls or water; move it onto floor",
                   first.x, first.y);
    else if (blocked)
        problems_note(population->problems, where->file, where->line,
                      "the route's waypoint [%d, %d] is not on floor, so nobody can stand on it",
                      first.x, first.y);
}

static bool has_role(Library *library, KindId id, Role role, const Yaml *where)
{
    if (id == NO_ID)
        return false;
    const Kind *kind = &library->defs->kinds.items[id];
    if (kind->role != role)
        yaml_error(where, library->problems, "`%s` is a %s; name a kind that is a %s", kind->name,
                   role_name(kind->role), role_name(role));
    return kind->role == role;
}

bool population_is_creature(Library *library, KindId kind, const Yaml *where)
{
    return has_role(library, kind, ROLE_CREATURE, where);
}

static void add_spawner(Population *population, SpawnerDef spawner, const Yaml *kind,
                        const Yaml *where)
{
    Library *library = population->library;
    check_area(population, "spawner", spawner.low, spawner.high, where);
    spawner.kind = shelf_read(&library->kinds, kind, library->problems);
    if (!kind || !population_is_creature(library, spawner.kind, kind))
        return;
    Fix group = library->defs->kinds.items[spawner.kind].numbers[KIND_GROUP_MOST];
    bool was_within = population->most_creatures <= WORLD_MAX_CREATURES;
    population->most_creatures +=
        spawner.creatures ? spawner.creatures : (uint64_t)spawner.groups * fix_floor(group);
    if (was_within && population->most_creatures > WORLD_MAX_CREATURES)
        yaml_error(where, library->problems,
                   "with this spawner the world may hold more than %d creatures; lower `count`",
                   WORLD_MAX_CREATURES);
    ARRAY_PUSH(population->spawners, spawner);
}

static Route marked_route(const Map *map, uint32_t marker)
{
    if (marker == NO_MARKER)
        return (Route){0};
    return (Route){map->markers.items[marker].points, map->markers.items[marker].point_count};
}

/* A marker that names no prop gets the one that it is named for, or else the first solid one. */
static KindId prop_kind(Library *library, const Marker *marker, const Yaml *where)
{
    if (*marker->kind) {
        KindId named = shelf_read(&library->kinds, where, library->problems);
        return has_role(library, named, ROLE_PROP, where) ? named : NO_ID;
    }
    KindId found = NO_ID;
    for (uint32_t i = 0; i < library->kinds.all.count; i++) {
        const Kind *kind = &library->defs->kinds.items[i];
        if (kind->role == ROLE_PROP &&
            (!strcmp(kind->name, marker->name) || (found == NO_ID && kind->numbers[KIND_SOLID])))
            found = (KindId)i;
    }
    if (found == NO_ID && !library->kinds.incomplete)
        yaml_error(
            where, library->problems,
            "the %s at [%d, %d] names no kind, and there is no solid prop to use; define one",
            marker_class_name(marker->type), marker->cell.x, marker->cell.y);
    return found;
}

static void add_marked_spawner(Population *population, const Marker *marker, const Yaml *where)
{
    SpawnerDef spawner = {.groups = marker->count,
                          .low = marker->low,
                          .high = marker->high,
                          .facing = marker->facing,
                          .when = marker->when,
                          .route = marked_route(population->map, marker->route),
                          .alert_route = marked_route(population->map, marker->alert_route)};
    if (*marker->kind)
        add_spawner(population, spawner, where, where);
    else
        yaml_error(where, population->problems,
                   "the spawner at [%d, %d] has no kind; give it a property `kind`", marker->cell.x,
                   marker->cell.y);
}

static void add_marker(Population *population, uint32_t index)
{
    Library *library = population->library;
    const Marker *marker = &population->map->markers.items[index];
    Yaml where = {
        YAML_SCALAR,          .file = marker->file ? marker->file : population->map->source,
        .line = marker->line, .key_line = marker->line,
        .key = "kind",        .text = marker->kind};
    PropDef prop = {.cell = marker->cell,
                    .facing = marker->facing,
                    .named = marker->type != MARKER_MIMIC_SPOT &&
                             names_find(&library->defs->labels, marker->name) != NO_ID};
    switch (marker->type) {
    case MARKER_PLAYER_SPAWN:
        check_area(population, "player spawn", marker->low, marker->high, &where);
        break;
    case MARKER_SPAWNER:
        add_marked_spawner(population, marker, &where);
        break;
    case MARKER_ROUTE:
        check_route(population, marked_route(population->map, index), &where);
        break;
    case MARKER_HIDING_PLACE:
    case MARKER_CAMPFIRE:
        prop.kind =
            marker->type == MARKER_CAMPFIRE ? library->defs->campfire : library->defs->hiding_place;
        ARRAY_PUSH(population->props, prop);
        break;
    case MARKER_PROP:
        prop.kind = prop_kind(library, marker, &where);
        ARRAY_PUSH(population->props, prop);
        break;
    case MARKER_CONTAINER:
        where.text = *marker->kind ? marker->kind : USUAL_CONTAINER;
        prop.kind = shelf_read(&library->kinds, &where, library->problems);
        if (has_role(library, prop.kind, ROLE_PROP, &where))
            ARRAY_PUSH(population->containers, prop);
        break;
    case MARKER_DOOR:
        where.key = "key";
        where.text = marker->key;
        shelf_read(&library->items, *marker->key ? &where : NULL, library->problems);
        break;
    case MARKER_MIMIC_SPOT:
        prop.kind = prop_kind(library, marker, &where);
        ARRAY_PUSH(population->mimic_spots, prop);
        break;
    default:
        break;
    }
}

static bool read_cell(const Population *population, const Yaml *value, Cell *cell)
{
    return yaml_cell(value, population->width, population->height, cell, population->problems);
}

/* Fills `low`, `high` and `facing`. A bad place leaves the whole map. */
static SpawnerDef read_place(const Population *population, const SpawnKeys *keys)
{
    SpawnerDef place = {.high = cell_at(population->width - 1, population->height - 1)};
    yaml_facing(keys->facing, &place.facing, population->problems);
    const Yaml *area = keys->area;
    Cell a = {0};
    Cell b = {0};
    if (keys->at && area) {
        yaml_key_error(area, population->problems, "give `at` or `area`, not both");
    } else if (read_cell(population, keys->at, &a)) {
        place.low = place.high = a;
    } else if (area &&
               (area->type != YAML_LIST || area->count != 2 || area->items[0].type != YAML_LIST)) {
        yaml_error(area, population->problems, "`area` must be two corners: [[x, y], [x, y]]");
    } else if (area && read_cell(population, &area->items[0], &a) &&
               read_cell(population, &area->items[1], &b)) {
        place.low = cell_at(MIN(a.x, b.x), MIN(a.y, b.y));
        place.high = cell_at(MAX(a.x, b.x), MAX(a.y, b.y));
    }
    return place;
}

static Route find_route(const Population *population, const Yaml *name)
{
    const Map *map = population->map;
    Unknown unknown = {.wrong = name->text};
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (marker->type == MARKER_ROUTE && strcmp(marker->name, name->text) == 0) {
            free(unknown.known.items);
            return marked_route(map, i);
        }
        if (marker->type == MARKER_ROUTE && *marker->name)
            unknown_offer(&unknown, marker->name);
    }
    unknown_report(&unknown, "route", name, population->problems);
    return (Route){0};
}

static Route read_route(const Population *population, const Yaml *value)
{
    if (value && value->type == YAML_SCALAR)
        return population->map ? find_route(population, value) : (Route){0};
    if (!yaml_is_list(value, population->problems))
        return (Route){0};
    Cell *points = ARENA_NEW(&population->library->arena, Cell, value->count);
    Route route = {.points = points};
    for (uint32_t i = 0; i < value->count; i++)
        route.count += read_cell(population, &value->items[i], &points[route.count]);
    check_route(population, route, value);
    return route;
}

static void read_spawner(Population *population, const Yaml *value)
{
    SpawnKeys keys = {0};
    if (form_read(&spawner_form, value, &keys, &population->library->arena, population->problems))
        yaml_require(value, "kind", population->problems);
    if (keys.creatures && yaml_get(value, "count"))
        yaml_error(value, population->problems, "give `count` or `creatures`, not both");
    SpawnerDef spawner = read_place(population, &keys);
    spawner.groups = keys.count;
    spawner.when = keys.when;
    spawner.creatures = keys.creatures;
    spawner.route = read_route(population, keys.route);
    spawner.alert_route = read_route(population, keys.alert_route);
    add_spawner(population, spawner, keys.kind, value);
}

static void read_player_spawn(Population *population, const Yaml *value)
{
    SpawnKeys keys = {0};
    if (value->type == YAML_MAP)
        form_read(&player_spawn_form, value, &keys, &population->library->arena,
                  population->problems);
    else
        keys.at = value;
    SpawnerDef place = read_place(population, &keys);
    check_area(population, "player spawn", place.low, place.high, value);
    if (!population->map)
        return;
    Cell middle = cell_at((place.low.x + place.high.x) / 2, (place.low.y + place.high.y) / 2);
    Marker *marker = map_add_marker(population->map, MARKER_PLAYER_SPAWN, middle);
    marker->low = place.low;
    marker->high = place.high;
    marker->facing = place.facing;
}

static const PropDef *keep_props(Arena *arena, Props *props, uint32_t *count)
{
    const PropDef *kept = arena_copy(arena, props->items, props->count, sizeof(PropDef));
    *count = props->count;
    free(props->items);
    return kept;
}

static void take_cell(Table *taken, const Map *map, Cell cell)
{
    table_put(taken, (uint64_t)cell.y * map->width + cell.x, 0);
}

static void take_solid(Table *taken, const Population *population, const Props *props)
{
    for (uint32_t i = 0; i < props->count; i++)
        if (props->items[i].kind != NO_ID &&
            population->library->defs->kinds.items[props->items[i].kind].numbers[KIND_SOLID])
            take_cell(taken, population->map, props->items[i].cell);
}

/* Nobody is ever placed in a doorway, on a mimic spot or in something solid. */
static void check_room_to_stand(const Population *population)
{
    const Map *map = population->map;
    Table taken = {0};
    for (uint32_t i = 0; i < map->markers.count; i++)
        if (map->markers.items[i].type == MARKER_DOOR ||
            map->markers.items[i].type == MARKER_MIMIC_SPOT)
            take_cell(&taken, map, map->markers.items[i].cell);
    take_solid(&taken, population, &population->props);
    take_solid(&taken, population, &population->containers);
    bool floor = false, room = false;
    for (uint32_t i = 0, unused; !room && i < (uint32_t)map->width * map->height; i++) {
        floor = floor || map->terrain[i] == TERRAIN_FLOOR;
        room = map->terrain[i] == TERRAIN_FLOOR && !table_get(&taken, i, &unused);
    }
    table_free(&taken);
    if (!room)
        problems_error(population->problems, map->source, 0, "%s",
                       floor ? "the map has nowhere to stand: doors, mimic spots and solid things "
                               "take all of its floor"
                             : "the map has no floor at all; check its tiles and the world's "
                               "`terrain`");
}

void population_build(Library *library, Map *map, const Yaml *spawners, const Yaml *player_spawns,
                      WorldDef *world)
{
    Population population = {library, library->problems, map,
                             .width = map ? map->width : GRID_MAX_SIDE,
                             .height = map ? map->height : GRID_MAX_SIDE};
    for (uint32_t i = 0; i < world->spawner_count; i++) {
        ARRAY_PUSH(population.spawners, world->spawners[i]);
        population.most_creatures += world->spawners[i].creatures;
    }
    for (uint32_t i = 0; map && i < map->markers.count; i++)
        add_marker(&population, i);
    if (map)
        check_room_to_stand(&population);
    if (yaml_is_list(spawners, library->problems))
        for (uint32_t i = 0; i < spawners->count; i++)
            read_spawner(&population, &spawners->items[i]);
    if (yaml_is_list(player_spawns, library->problems))
        for (uint32_t i = 0; i < player_spawns->count; i++)
            read_player_spawn(&population, &player_spawns->items[i]);

    Arena *arena = &library->arena;
    world->spawner_count = population.spawners.count;
    world->spawners =
        arena_copy(arena, population.spawners.items, world->spawner_count, sizeof(SpawnerDef));
    free(population.spawners.items);
    world->props = keep_props(arena, &population.props, &world->prop_count);
    world->containers = keep_props(arena, &population.containers, &world->container_count);
    world->mimic_spots = keep_props(arena, &population.mimic_spots, &world->mimic_spot_count);
}
