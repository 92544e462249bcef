/* Worlds, their populations, and the benchmark world. */
#include <stdlib.h>
#include <string.h>

#include "support/content_trial.h"

#define MAP "map: |\n  ########\n  #..H.m.#\n  #......#\n  ########\n"

static void serve_one_world(ContentTrial *trial)
{
    trial->options.skip_worlds = false;
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: [w]");
}

static const WorldDef *load_world(ContentTrial *trial, const char *text)
{
    serve_one_world(trial);
    content_trial_write(trial, "worlds/w.yaml", text);
    return &content_trial_load(trial)->worlds.items[0];
}

static void a_worlds_file_can_populate_a_bare_map(void **state)
{
    ContentTrial *trial = *state;
    const WorldDef *world =
        load_world(trial, MAP "seed: 7\nsleep_beyond: 40\nplayer_spawns: [[2, 1]]\nspawners:\n"
                              "- {kind: wolf, count: 2, area: [[5, 2], [1, 1]], facing: south,"
                              "   route: [[1, 1], [6, 2]]}\n"
                              "- {kind: deer, creatures: 9}\n");
    assert_true(world->has_seed);
    assert_int_equal(world->seed, 7);
    assert_int_equal(world->sleep_cells, FIX(40));
    assert_int_equal(world->spawner_count, 2);
    const SpawnerDef *wolves = &world->spawners[0];
    assert_int_equal(wolves->groups, 2);
    assert_true(cell_equal(wolves->low, cell_at(1, 1)) && cell_equal(wolves->high, cell_at(5, 2)));
    assert_int_equal(wolves->facing, ANGLE_QUARTER);
    assert_true(cell_equal(wolves->route.points[1], cell_at(6, 2)));
    assert_int_equal(world->spawners[1].creatures, 9);
    assert_true(cell_equal(world->spawners[1].high, cell_at(7, 3)));
    const Marker *last = &world->map->markers.items[world->map->markers.count - 1];
    assert_true(last->type == MARKER_PLAYER_SPAWN && cell_equal(last->cell, cell_at(2, 1)));
    assert_int_equal(world->props[0].kind, trial->content->defs->hiding_place);
    assert_true(trial->content->defs->kinds.items[world->mimic_spots[0].kind].numbers[KIND_SOLID]);
}

static void a_terrain_mapping_gives_an_unedited_map_its_walls(void **state)
{
    content_trial_write(*state, "maps/m.tmx",
                        "<map orientation='orthogonal' width='4' height='1' tilewidth='8' "
                        "tileheight='8'><tileset firstgid='1' name='set' tilecount='9'/>"
                        "<layer name='ground' width='4' height='1'>"
                        "<data encoding='csv'>1,3,5,0</data></layer></map>");
    const WorldDef *world = load_world(*state, "map: ../maps/m.tmx\nterrain:\n"
                                               "  tiles: {set: {1-2: wall, 4: low_cover}}\n"
                                               "  empty: water\n");
    const uint8_t cells[] = {TERRAIN_FLOOR, TERRAIN_WALL, TERRAIN_LOW_COVER, TERRAIN_WATER};
    assert_memory_equal(world->map->terrain, cells, sizeof cells);
}

static Fix counter(const Defs *defs, const WorldDef *world, const char *name)
{
    for (uint32_t i = 0; i < defs->world_slots.count; i++)
        if (strcmp(defs->world_slots.items[i]->name, name) == 0)
            return world->memory[defs->world_slots.items[i]->offset];
    fail_msg("there is no world slot `%s`", name);
    return 0;
}

static void a_world_sets_its_brains_counters_by_name(void **state)
{
    content_trial_write(*state, "brains/b.yaml",
                        "world: {memory: {lair: place, paranoia: counter, dread: counter}}\n"
                        "tree: {is: world.paranoia}");
    const WorldDef *world = load_world(*state, MAP "paranoia: true\ndread: 2.5");
    const Defs *defs = ((ContentTrial *)*state)->content->defs;
    assert_int_equal(counter(defs, world, "paranoia"), FIX_ONE);
    assert_int_equal(counter(defs, world, "dread"), FIX(5) / 2);
}

static void mistakes_in_worlds_are_named(void **state)
{
    static const ContentMistake mistakes[] = {
        {"view_radius: 3", "needs either `map: PATH` or `generate`"},
        {"\nmap: gone.tmx", "worlds/w.yaml:2: error: cannot find the map worlds/gone.tmx"},
        {"map: |\n  ...\n  .Z.\n", "worlds/w.yaml:3: error"},
        {"map: |\n  ##\n  ##\n", "the map has no floor at all"},
        {"map: |\n  #+#/\n", "the map has nowhere to stand"},
        {"generate: {walls: 80%}", "`generate.walls` must be from 0 to 0.5"},
        {"generate: 7", "`generate` must be a mapping"},
        {MAP "rot_second: 3", "w.yaml:6: error: unknown setting `rot_second`; did you mean"},
        {MAP "terrain: {empty: wall}", "`terrain`"},
        {MAP "spawners: [{kind: wolf, at: [0, 0]}]", "spawner at [0, 0] is wholly inside walls"},
        {MAP "spawners: [{kind: wolf, route: [[0, 0], [7, 0]]}]", "route from [0, 0] is wholly"},
        {MAP "player_spawns: [[7, 3]]", "player spawn at [7, 3] is wholly inside walls"},
        {MAP "spawners: [{kind: wolf, at: [8, 0]}]", "cell [8, 0] is off the map"},
        {MAP "spawners: [{kind: wolf, route: beat}]", "unknown route `beat`"},
        {MAP "spawners: [{kind: crate}]", "`crate` is a prop"},
        {MAP "spawners: [{count: 2}]", "`kind` is missing"},
        {MAP "spawners: [{kind: wolf, count: 500000}]", "more than 500000 creatures"},
    };
    serve_one_world(*state);
    content_trial_mistakes(*state, "worlds/w.yaml", mistakes, COUNT_OF(mistakes));
}

static void a_world_that_is_not_served_is_read_only_on_request(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "worlds/draft.yaml", "mpa: x");
    load_world(trial, MAP);
    trial->options.every_world = true;
    assert_contains(content_trial_refuse(trial), "draft.yaml:1: error: unknown setting `mpa`");
}

static const WorldDef *load_bench(ContentTrial *trial, const char *creatures, const char *mix)
{
    const Override overrides[] = {{"bench.creatures", creatures, "--set"},
                                  {"bench.mix", mix, "--set"}};
    char *path = content_shipped_path("bench.yaml");
    content_destroy(trial->content);
    trial->content =
        content_load(&(ContentOptions){path, overrides, .override_count = 2}, &trial->problems);
    free(path);
    assert_int_equal(trial->problems.list.count, 0);
    return &trial->content->worlds.items[0];
}

static void the_benchmark_world_has_an_exact_head_count(void **state)
{
    static const struct {
        const char *text;
        uint32_t creatures;
        int32_t side;
    } cases[] = {{"0", 0, 512}, {"1", 1, 512}, {"3333", 3333, 654}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const WorldDef *world = load_bench(*state, cases[i].text, "full");
        uint32_t total = 0;
        for (uint32_t j = 0; j < world->spawner_count; j++) {
            assert_int_not_equal(world->spawners[j].creatures, 0);
            total += world->spawners[j].creatures;
        }
        assert_int_equal(total, cases[i].creatures);
        assert_int_equal(world->map->width, cases[i].side);
        assert_true(world->has_seed && world->players_invulnerable && !world->sleep_cells);
    }
}

static void the_full_mix_has_every_creature_and_work_for_each(void **state)
{
    static const struct {
        const char *kind;
        uint32_t count, waypoints;
    } shares[] = {{"deer", 800, 0},  {"wolf", 700, 0}, {"bear", 100, 0},   {"stalker", 100, 5},
                  {"haunt", 100, 5}, {"mimic", 40, 0}, {"soldier", 160, 5}};
    const WorldDef *world = load_bench(*state, "2000", "full");
    const Defs *defs = ((ContentTrial *)*state)->content->defs;
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        uint32_t count = 0;
        for (uint32_t j = 0; j < world->spawner_count; j++) {
            const SpawnerDef *spawner = &world->spawners[j];
            if (spawner->kind != defs_find_kind(defs, shares[i].kind))
                continue;
            count += spawner->creatures;
            assert_int_equal(spawner->route.count, shares[i].waypoints);
            assert_int_equal(spawner->alert_route.count, shares[i].waypoints);
        }
        assert_int_equal(count, shares[i].count);
    }
    assert_int_equal(world->mimic_spot_count, 200);
    assert_int_equal(world->prop_count, 200 + 200);
    assert_int_equal(world->map->markers.count, 200 + 200 + 200 + 1000);

    int32_t cells[TERRAIN_LOW_COVER + 1] = {0};
    for (int32_t i = 0; i < 512 * 512; i++)
        cells[world->map->terrain[i]]++;
    assert_in_range(cells[TERRAIN_LOW_COVER], 2610, 2630);
    assert_in_range(512 * 512 - cells[TERRAIN_FLOOR], 26200, 26230);
}

static void wanderers_have_no_obstacles(void **state)
{
    const Map *map = load_bench(*state, "10", "wanderers")->map;
    int32_t floor = 0;
    for (int32_t i = 0; i < map->width * map->height; i++)
        floor += map->terrain[i] == TERRAIN_FLOOR;
    assert_int_equal(floor, 512 * 512);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(a_worlds_file_can_populate_a_bare_map),
        CONTENT_TEST(a_terrain_mapping_gives_an_unedited_map_its_walls),
        CONTENT_TEST(a_world_sets_its_brains_counters_by_name),
        CONTENT_TEST(mistakes_in_worlds_are_named),
        CONTENT_TEST(a_world_that_is_not_served_is_read_only_on_request),
        CONTENT_TEST(the_benchmark_world_has_an_exact_head_count),
        CONTENT_TEST(the_full_mix_has_every_creature_and_work_for_each),
        CONTENT_TEST(wanderers_have_no_obstacles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
