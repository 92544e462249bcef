/* The margin of a player's sight reaches round corners, and never through walls. */
#include <stdlib.h>
#include <string.h>

#include "grid/line.h"
#include "sim/sight.h"
#include "support/test.h"

static Grid draw(const char *const *rows, int32_t height)
{
    int32_t width = (int32_t)strlen(rows[0]);
    uint8_t *terrain = NEW(uint8_t, (size_t)(width * height));
    for (int32_t i = 0; i < width * height; i++)
        terrain[i] = rows[i / width][i % width] == '#' ? TERRAIN_WALL : TERRAIN_FLOOR;
    Grid grid = grid_create(width, height, terrain);
    free(terrain);
    return grid;
}

/* Each digit is the steps expected from 0, 0, and a dash is more than count. */
static void assert_steps(const char *const *rows, int32_t height)
{
    Grid grid = draw(rows, height);
    Sight sight = {0};
    sight_update(&sight, &grid, cell_centre(cell_at(0, 0)), FIX(24));
    for (int32_t y = 0; y < height; y++) {
        char found[32] = "";
        for (int32_t x = 0; x < grid.width; x++) {
            uint32_t steps = MIN(sight_steps(&sight, cell_at(x, y)), SIGHT_KEEP_STEPS + 1);
            found[x] = "0123-#"[rows[y][x] == '#' ? 5 : steps];
        }
        assert_string_equal(found, rows[y]);
    }
    sight_free(&sight);
    grid_destroy(&grid);
}

static void the_margin_goes_round_a_corner_and_not_through_the_wall(void **state)
{
    (void)state;
    assert_steps((const char *[]){"00000000", "#######0", "-----321"}, 3);
}

static void a_corridor_counts_once_the_player_is_two_steps_from_its_mouth(void **state)
{
    (void)state;
    assert_steps((const char *[]){"000", "##0", "##1", "##2", "##2", "##2", "##2"}, 7);
}

static void nothing_shows_between_walls_that_touch_at_a_corner(void **state)
{
    (void)state;
    assert_steps((const char *[]){"00#-", "0#--", "#---"}, 3);
    assert_steps((const char *[]){"0#-", "#--", "---"}, 3);
}

static void it_follows_a_door_and_does_not_flicker_at_the_edge_of_a_cell(void **state)
{
    (void)state;
    Grid grid = draw((const char *[]){"......"}, 1);
    Sight sight = {0};
    for (int i = 0; i < 4; i++) {
        grid.flags[2] = CELL_DOOR | (i % 2 ? 0 : CELL_SOLID);
        sight_update(&sight, &grid, (Vec){FIX_ONE - 99, FIX_HALF}, FIX(24));
        sight_update(&sight, &grid, (Vec){FIX_ONE + 99, FIX_HALF}, FIX(24));
        assert_int_equal(sight.centre.x, 0);
        assert_int_equal(sight_steps(&sight, cell_at(2, 0)), 0);
        assert_int_equal(sight_steps(&sight, cell_at(3, 0)) <= SIGHT_KEEP_STEPS, i % 2);
    }
    sight_free(&sight);
    grid_destroy(&grid);
}

/* Some point of the cell, of many tried, is in a clear line from the place. */
static bool partly_in_line(const Grid *grid, Vec from, Cell cell)
{
    enum { PARTS = 256 };
    for (int i = 0; i < 4 * PARTS; i++) {
        Fix along = 7 + i / 4 * (FIX_ONE - 14) / (PARTS - 1), edge = i % 2 ? FIX_ONE - 3 : 3;
        Vec within = i % 4 < 2 ? (Vec){along, edge} : (Vec){edge, along};
        if (line_clear(grid, from, vec_add((Vec){FIX(cell.x), FIX(cell.y)}, within),
                       CELL_STOPS_SIGHT))
            return true;
    }
    return false;
}

static void on_random_maps_it_agrees_with_straight_lines(void **state)
{
    (void)state;
    enum { SIDE = 17 };
    Rng rng = rng_stream(test_seed(5), 0);
    Sight sight = {0};
    uint32_t seen = 0, unseen = 0;
    for (int round = 0; round < 40; round++) {
        uint8_t terrain[SIDE * SIDE];
        for (size_t i = 0; i < sizeof terrain; i++)
            terrain[i] = i != sizeof terrain / 2 && rng_below(&rng, 5) == 0;
        Grid grid = grid_create(SIDE, SIDE, terrain);
        Vec from = cell_centre(cell_at(SIDE / 2, SIDE / 2));
        sight_update(&sight, &grid, from, FIX(24));
        for (int32_t i = 0; i < SIDE * SIDE; i++) {
            Cell cell = cell_at(i % SIDE, i / SIDE);
            /* A line may graze a corner, which a beam of any width cannot. */
            if (line_clear(&grid, from, vec_add(cell_centre(cell), (Vec){5, 1009}),
                           CELL_STOPS_SIGHT))
                assert_int_equal(sight_steps(&sight, cell), 0);
            if (sight_steps(&sight, cell) == 0)
                assert_true(partly_in_line(&grid, from, cell));
            *(sight_steps(&sight, cell) ? &unseen : &seen) += 1;
        }
        sight_free(&sight);
        grid_destroy(&grid);
    }
    assert_true(seen > 1000 && unseen > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_margin_goes_round_a_corner_and_not_through_the_wall),
        cmocka_unit_test(a_corridor_counts_once_the_player_is_two_steps_from_its_mouth),
        cmocka_unit_test(nothing_shows_between_walls_that_touch_at_a_corner),
        cmocka_unit_test(it_follows_a_door_and_does_not_flicker_at_the_edge_of_a_cell),
        cmocka_unit_test(on_random_maps_it_agrees_with_straight_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
