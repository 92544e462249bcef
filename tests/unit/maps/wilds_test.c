/* What the default world's map promises, so that an edit in Tiled cannot break it unnoticed. */
#include <string.h>

#include "support/map_trial.h"

enum { ROAMING_CELLS = 25 };

static const Map *load_wilds(MapTrial *trial)
{
    map_trial_open(trial, GLOAM_SOURCE_DIR "/config/maps/wilds.tmx");
    assert_string_equal(trial->messages, "");
    return trial->map;
}

static const Marker *player_spawn(const Map *map)
{
    uint32_t i = 0;
    while (map->markers.items[i].type != MARKER_PLAYER_SPAWN)
        assert_true(++i < map->markers.count);
    return &map->markers.items[i];
}

static bool spawns(const Marker *marker, const char *kind)
{
    return marker->type == MARKER_SPAWNER && strcmp(marker->kind, kind) == 0;
}

static int32_t cells_to_nearest(const Map *map, Cell from, const char *kind)
{
    Fix nearest = FIX_MAX;
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (spawns(marker, kind))
            nearest = MIN(nearest, vec_distance(cell_centre(from), cell_centre(marker->cell)));
    }
    return fix_floor(nearest);
}

static void every_walkable_cell_can_be_reached(void **state)
{
    const Map *map = load_wilds(*state);
    assert_true(map->width >= 192 && map->height >= 192);
    assert_int_equal(map_cells_cut_off(map), 0);
}

static void the_camp_has_floor_for_two_hundred_players(void **state)
{
    const Map *map = load_wilds(*state);
    const Marker *spawn = player_spawn(map);
    int floor = 0;
    for (int32_t y = spawn->low.y; y <= spawn->high.y; y++) {
        for (int32_t x = spawn->low.x; x <= spawn->high.x; x++)
            floor += map->terrain[y * map->width + x] == TERRAIN_FLOOR;
    }
    assert_true(floor >= 200);
}

static void deer_surround_the_camp_and_predators_keep_away(void **state)
{
    const Map *map = load_wilds(*state);
    Cell camp = player_spawn(map)->cell;
    for (int eighth = 0; eighth < 8; eighth++) {
        Vec walk = vec_from_angle((Angle)(eighth * ANGLE_QUARTER / 2), FIX(20));
        assert_in_range(cells_to_nearest(map, cell_of(vec_add(cell_centre(camp), walk)), "deer"), 0,
                        20);
    }
    assert_in_range(cells_to_nearest(map, camp, "wolf"), 40 + ROAMING_CELLS, 100);
    assert_in_range(cells_to_nearest(map, camp, "bear"), 40 + ROAMING_CELLS, 100);
}

static void every_pack_has_deer_in_its_territory(void **state)
{
    const Map *map = load_wilds(*state);
    uint32_t packs = 0;
    for (uint32_t i = 0; i < map->markers.count; i++) {
        const Marker *marker = &map->markers.items[i];
        if (spawns(marker, "wolf")) {
            assert_in_range(cells_to_nearest(map, marker->cell, "deer"), 0, ROAMING_CELLS + 5);
            packs += marker->count;
        }
    }
    assert_true(packs > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(every_walkable_cell_can_be_reached),
        MAP_TEST(the_camp_has_floor_for_two_hundred_players),
        MAP_TEST(deer_surround_the_camp_and_predators_keep_away),
        MAP_TEST(every_pack_has_deer_in_its_territory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
