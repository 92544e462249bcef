/* bench.c: the benchmark world, whose size follows from its head count. */
#include <stdlib.h>

#include "base/rng.h"
#include "base/table.h"
#include "content/library.h"

enum {
    CELLS_A_CREATURE = 128,
    LEAST_SIDE = 512,
    MOST_WEIGHT = 1000000,
    STREAM_LAYOUT = 10, /* Clear of the map generator's. */
    WAYPOINTS = 5,
    ROUTE_CELLS = 12, /* From a route's middle to its farthest waypoint. */
    ALERT_ROUTE_CELLS = 20,
    MOST_TRIES = 100,
};

typedef struct {
    MapRecipe recipe;
    const Yaml *kinds, *patrols;
    Fix points_of_interest, hiding_places, mimic_spots, props;
} Mix;

typedef struct {
    Library *library;
    Map *map;
    Rng rng;
    Table taken; /* The cells that have a marker. */
    ARRAY(SpawnerDef) spawners;
} Layout;

#define PLACES(name, about) FIELD(#name, NUMBER, Mix, name, "0", 0, FIX(4), about)

static const Field fields[] = {
    PART("kinds", Mix, kinds, "mapping of whole",
         "Each kind's part of the head count, as a whole number. Required."),
    FIELD("walls", NUMBER, Mix, recipe.walls, "0", 0, FIX_HALF, "The share that is wall."),
    FIELD("water", NUMBER, Mix, recipe.water, "0", 0, FIX_HALF, "The share that is water."),
    FIELD("low_cover", NUMBER, Mix, recipe.low_cover, "0", 0, FIX_ONE / 10 + 1,
          "The share that is low cover."),
    PART("patrols", Mix, patrols, "some kind_name",
         "The kinds whose groups each get a route and an alert route."),
    PLACES(points_of_interest, "Points of interest for each creature."),
    PLACES(hiding_places, "Hiding places for each creature."),
    PLACES(mimic_spots, "Mimic spots for each creature."),
    PLACES(props, "Real props for each creature."),
};
const Form bench_mix_form = FORM("key", fields);

static const Yaml *choose_mix(const Yaml *mixes, const Yaml *name, Problems *problems)
{
    if (mixes->type != YAML_MAP || mixes->count == 0) {
        yaml_error(mixes, problems, "`bench.mixes` must be a mapping with at least one mix");
        return NULL;
    }
    if (!name)
        return &mixes->items[0];
    const Yaml *mix = yaml_get(mixes, name->text);
    Unknown unknown = {0};
    if (mix || !yaml_text(name, &unknown.wrong, problems))
        return mix;
    for (uint32_t i = 0; i < mixes->count; i++)
        unknown_offer(&unknown, mixes->items[i].key);
    unknown_report(&unknown, "mix", name, problems);
    return NULL;
}

static int32_t side_for(uint32_t creatures)
{
    int32_t side = LEAST_SIDE;
    while ((int64_t)side * side < (int64_t)creatures * CELLS_A_CREATURE)
        side++;
    return side;
}

static bool is_floor(const Map *map, Cell cell)
{
    return cell.x >= 0 && cell.y >= 0 && cell.x < map->width && cell.y < map->height &&
           map->terrain[cell.y * map->width + cell.x] == TERRAIN_FLOOR;
}

static bool in_the_open(const Map *map, Cell cell)
{
    for (int32_t i = 0; i < 9; i++)
        if (!is_floor(map, cell_at(cell.x + i % 3 - 1, cell.y + i / 3 - 1)))
            return false;
    return true;
}

static Cell any_cell(Layout *layout)
{
    int32_t x = rng_between(&layout->rng, 0, layout->map->width - 1);
    int32_t y = rng_between(&layout->rng, 0, layout->map->height - 1);
    return cell_at(x, y);
}

/* Markers take even cells with floor all round, so that solid ones cut nothing off. A map that is
 * too crowded gets fewer. */
static void scatter_markers(Layout *layout, MarkerClass type, Fix each, uint32_t creatures)
{
    uint64_t wanted = ((uint64_t)each * creatures + FIX_HALF) / FIX_ONE;
    for (uint32_t misses = 0; wanted && misses < MOST_TRIES; misses++) {
        Cell cell = any_cell(layout);
        cell = cell_at(cell.x & ~1, cell.y & ~1);
        uint64_t key = (uint64_t)cell.y * GRID_MAX_SIDE + (uint64_t)cell.x;
        if (!in_the_open(layout->map, cell) || table_get(&layout->taken, key, NULL))
            continue;
        table_put(&layout->taken, key, 0);
        map_add_marker(layout->map, type, cell);
        wanted--;
        misses = 0;
    }
}

/* A rough ring. Waypoints take odd cells, where no prop stands. */
static Route draw_route(Layout *layout, Cell middle, int32_t radius)
{
    Cell *points = ARENA_NEW(&layout->library->arena, Cell, WAYPOINTS);
    Route route = {.points = points};
    Angle start = (Angle)rng_next(&layout->rng);
    for (uint32_t tries = 0; route.count < WAYPOINTS && tries < MOST_TRIES; tries++) {
        Angle bearing = (Angle)(start + tries * 4 * ANGLE_QUARTER / WAYPOINTS);
        Fix reach = rng_between(&layout->rng, FIX(radius) / 2, FIX(radius));
        Cell cell = cell_of(vec_add(cell_centre(middle), vec_from_angle(bearing, reach)));
        cell = cell_at(cell.x | 1, cell.y | 1);
        if (is_floor(layout->map, cell))
            points[route.count++] = cell;
    }
    return route;
}

/* A spawner for each group, since the routes are the spawner's. */
static void add_patrols(Layout *layout, SpawnerDef all)
{
    const Fix *numbers = layout->library->defs->kinds.items[all.kind].numbers;
    for (uint32_t left = all.creatures; left;) {
        SpawnerDef patrol = all;
        uint32_t size = (uint32_t)rng_between(&layout->rng, fix_round(numbers[KIND_GROUP_LEAST]),
                                              fix_round(numbers[KIND_GROUP_MOST]));
        patrol.creatures = CLAMP(size, 1, left);
        Cell middle = any_cell(layout);
        patrol.route = draw_route(layout, middle, ROUTE_CELLS);
        patrol.alert_route = draw_route(layout, middle, ALERT_ROUTE_CELLS);
        if (patrol.route.count)
            patrol.low = patrol.high = patrol.route.points[0];
        ARRAY_PUSH(layout->spawners, patrol);
        left -= patrol.creatures;
    }
}

/* By kind: whether the list names it. */
static const bool *read_patrols(Library *library, const Yaml *list)
{
    bool *patrols = ARENA_NEW(&library->arena, bool, library->defs->kinds.count);
    if (!yaml_is_list(list, library->problems))
        return patrols;
    for (uint32_t i = 0; i < list->count; i++) {
        KindId kind = shelf_read(&library->kinds, &list->items[i], library->problems);
        if (population_is_creature(library, kind, &list->items[i]))
            patrols[kind] = true;
    }
    return patrols;
}

/* Rounding the running total, and not each share, keeps the head count exact. */
static void share_out(Layout *layout, const Mix *mix, uint32_t creatures)
{
    Library *library = layout->library;
    const Yaml *kinds = mix->kinds;
    int64_t *weights = ARENA_NEW(&library->arena, int64_t, kinds->count);
    int64_t total = 0;
    for (uint32_t i = 0; i < kinds->count; i++) {
        yaml_whole(&kinds->items[i], 0, MOST_WEIGHT, &weights[i], library->problems);
        total += weights[i];
    }
    if (total == 0) {
        yaml_key_error(kinds, library->problems, "a mix needs a kind whose part is more than 0");
        return;
    }
    const bool *patrols = read_patrols(library, mix->patrols);
    int64_t weighed = 0;
    uint32_t placed = 0;
    for (uint32_t i = 0; i < kinds->count; i++) {
        Yaml name = key_as_value(&kinds->items[i]);
        SpawnerDef spawner = {.kind = shelf_read(&library->kinds, &name, library->problems),
                              .high = cell_at(layout->map->width - 1, layout->map->height - 1)};
        weighed += weights[i];
        spawner.creatures = (uint32_t)((creatures * weighed + total / 2) / total) - placed;
        placed += spawner.creatures;
        if (!population_is_creature(library, spawner.kind, &name) || !spawner.creatures)
            continue;
        if (patrols[spawner.kind])
            add_patrols(layout, spawner);
        else
            ARRAY_PUSH(layout->spawners, spawner);
    }
}

static Map *lay_out(Library *library, const Mix *mix, uint32_t creatures, WorldDef *world)
{
    Layout layout = {library, map_generate(&mix->recipe),
                     .rng = rng_stream(mix->recipe.seed, STREAM_LAYOUT)};
    scatter_markers(&layout, MARKER_MIMIC_SPOT, mix->mimic_spots, creatures);
    scatter_markers(&layout, MARKER_PROP, mix->props, creatures);
    scatter_markers(&layout, MARKER_HIDING_PLACE, mix->hiding_places, creatures);
    scatter_markers(&layout, MARKER_POINT_OF_INTEREST, mix->points_of_interest, creatures);
    share_out(&layout, mix, creatures);
    world->spawner_count = layout.spawners.count;
    world->spawners = arena_copy(&library->arena, layout.spawners.items, layout.spawners.count,
                                 sizeof(SpawnerDef));
    free(layout.spawners.items);
    table_free(&layout.taken);
    return layout.map;
}

Map *bench_build(Library *library, const Config *config, WorldDef *world)
{
    Problems *problems = library->problems;
    const Yaml *chosen = choose_mix(config->bench.mixes, config->bench.mix, problems);
    Mix mix = {0};
    if (!chosen || !form_read(&bench_mix_form, chosen, &mix, &library->arena, problems) ||
        !yaml_is_map(yaml_require(chosen, "kinds", problems), problems))
        return NULL;
    uint32_t creatures = config->bench.creatures;
    int32_t side = config->bench.size ? (int32_t)config->bench.size : side_for(creatures);
    if (creatures > (uint32_t)(side * side) / 2) {
        yaml_error(config->bench.mixes, problems,
                   "%u creatures do not fit on a map of side %d; raise `bench.size`", creatures,
                   side);
        return NULL;
    }
    world->has_seed = true;
    world->seed = mix.recipe.seed = config->bench.seed;
    mix.recipe.width = mix.recipe.height = side;
    return lay_out(library, &mix, creatures, world);
}
