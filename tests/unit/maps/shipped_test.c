/* What every shipped world promises, so that an edit in Tiled cannot break it unnoticed. */
#include <stdlib.h>
#include <string.h>

#include "content/content.h"
#include "nav/nav.h"
#include "support/map_trial.h"

static int load_shipped(void **state)
{
    Problems problems = {0};
    *state = content_load(&(ContentOptions){0}, &problems);
    problems_free(&problems);
    return *state ? 0 : -1;
}

static int unload(void **state)
{
    content_destroy(*state);
    return 0;
}

static const WorldDef *world_named(const Content *content, const char *name)
{
    uint32_t i = 0;
    while (strcmp(content->worlds.items[i].name, name) != 0)
        assert_true(++i < content->worlds.count);
    return &content->worlds.items[i];
}

static const Marker *marker_named(const Map *map, MarkerClass type, const char *name)
{
    uint32_t i = 0;
    while (map->markers.items[i].type != type ||
           (name && strcmp(map->markers.items[i].name, name) != 0))
        assert_true(++i < map->markers.count);
    return &map->markers.items[i];
}

/* A copy with a mimic on every spot. The caller frees its terrain. */
static Map furnished(const Map *map, bool doors_shut)
{
    size_t cells = (size_t)map->width * (size_t)map->height;
    Map copy = *map;
    copy.terrain = memcpy(NEW(uint8_t, cells), map->terrain, cells);
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (marker->type == MARKER_PROP || marker->type == MARKER_MIMIC_SPOT ||
            (doors_shut && marker->type == MARKER_DOOR))
            copy.terrain[marker->cell.y * map->width + marker->cell.x] = TERRAIN_WALL;
    }
    return copy;
}

static void no_furniture_cuts_any_floor_off(void **state)
{
    const Content *content = *state;
    for (uint32_t i = 0; i < content->worlds.count; i++) {
        Map map = furnished(content->worlds.items[i].map, false);
        assert_int_equal(map_cells_cut_off(&map), 0);
        free(map.terrain);
    }
}

static void assert_can_walk(const WorldDef *world, const SpawnerDef *spawner, Route route,
                            bool opens_doors)
{
    Map map = furnished(world->map, !opens_doors);
    Grid grid = grid_create(map.width, map.height, map.terrain);
    Nav *nav = nav_create(&grid, 1);
    for (uint32_t i = 0; i < route.count; i++)
        if (!nav_reachable(nav, MOVER_WALKER, spawner->low, route.points[i]))
            fail_msg("%s: no way to [%d, %d]", world->name, route.points[i].x, route.points[i].y);
    nav_destroy(nav);
    grid_destroy(&grid);
    free(map.terrain);
}

static void every_route_can_be_walked_even_with_the_doors_shut(void **state)
{
    const Content *content = *state;
    for (uint32_t i = 0; i < content->worlds.count; i++) {
        const WorldDef *world = &content->worlds.items[i];
        uint32_t routes = 0;
        for (uint32_t j = 0; j < world->spawner_count; j++) {
            const SpawnerDef *spawner = &world->spawners[j];
            bool opens_doors = content->defs->kinds.items[spawner->kind].brain->opens_doors;
            assert_can_walk(world, spawner, spawner->route, opens_doors);
            assert_can_walk(world, spawner, spawner->alert_route, opens_doors);
            routes += spawner->route.count > 0;
        }
        assert_true(routes >= 3);
    }
}

static void assert_out_of_sight(const Kind *kind, Cell cell, const Marker *spawn)
{
    Cell nearest = cell_at(CLAMP(cell.x, spawn->low.x, spawn->high.x),
                           CLAMP(cell.y, spawn->low.y, spawn->high.y));
    if (vec_within(cell_centre(cell), cell_centre(nearest), kind->numbers[KIND_SIGHT_CELLS]))
        fail_msg("a %s at [%d, %d] is too near the players' spawn", kind->name, cell.x, cell.y);
}

static void no_soldier_is_posted_in_sight_of_the_outposts_spawn(void **state)
{
    const Content *content = *state;
    const WorldDef *world = world_named(content, "outpost");
    const Marker *spawn = marker_named(world->map, MARKER_PLAYER_SPAWN, NULL);
    for (uint32_t i = 0; i < world->spawner_count; i++) {
        const SpawnerDef *spawner = &world->spawners[i];
        const Kind *kind = &content->defs->kinds.items[spawner->kind];
        assert_out_of_sight(kind, spawner->low, spawn);
        for (uint32_t j = 0; j < spawner->route.count; j++)
            assert_out_of_sight(kind, spawner->route.points[j], spawn);
        for (uint32_t j = 0; j < spawner->alert_route.count; j++)
            assert_out_of_sight(kind, spawner->alert_route.points[j], spawn);
    }
}

static void doors_shut_off_the_manors_porch_cellar_and_exit(void **state)
{
    static const char *const zones[] = {"porch", "cellar", "exit"};
    const WorldDef *world = world_named(*state, "manor");
    Map map = furnished(world->map, true);
    Grid grid = grid_create(map.width, map.height, map.terrain);
    Nav *nav = nav_create(&grid, 1);
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        Cell inside = marker_named(&map, MARKER_ZONE, zones[i])->cell;
        assert_true(nav_passable(nav, MOVER_WALKER, inside));
        for (uint32_t j = 0; j < world->spawner_count; j++)
            assert_false(nav_reachable(nav, MOVER_WALKER, world->spawners[j].low, inside));
    }
    nav_destroy(nav);
    grid_destroy(&grid);
    free(map.terrain);
}

static void whatever_a_mimic_can_look_like_also_stands_there_for_real(void **state)
{
    static const char *const names[] = {"wilds", "manor"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const WorldDef *world = world_named(*state, names[i]);
        assert_true(world->mimic_spot_count >= 6);
        for (uint32_t j = 0; j < world->mimic_spot_count; j++) {
            uint32_t alike = 0;
            for (uint32_t k = 0; k < world->prop_count; k++)
                alike += world->props[k].kind == world->mimic_spots[j].kind &&
                         world->props[k].facing == world->mimic_spots[j].facing;
            if (!alike)
                fail_msg("%s: no prop is like the spot at [%d, %d]", world->name,
                         world->mimic_spots[j].cell.x, world->mimic_spots[j].cell.y);
        }
    }
}

static void the_first_world_has_every_creature(void **state)
{
    static const char *const kinds[] = {"deer",  "wolf",  "bear",   "stalker",
                                        "haunt", "mimic", "soldier"};
    const Content *content = *state;
    const WorldDef *world = &content->worlds.items[0];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        uint32_t j = 0;
        while (world->spawners[j].kind != defs_find_kind(content->defs, kinds[i]))
            assert_true(++j < world->spawner_count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_furniture_cuts_any_floor_off),
        cmocka_unit_test(every_route_can_be_walked_even_with_the_doors_shut),
        cmocka_unit_test(no_soldier_is_posted_in_sight_of_the_outposts_spawn),
        cmocka_unit_test(doors_shut_off_the_manors_porch_cellar_and_exit),
        cmocka_unit_test(whatever_a_mimic_can_look_like_also_stands_there_for_real),
        cmocka_unit_test(the_first_world_has_every_creature),
    };
    return cmocka_run_group_tests(tests, load_shipped, unload);
}
