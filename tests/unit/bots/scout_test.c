#include <stdlib.h>

#include "bots/scout.h"
#include "support/field.h"
#include "support/test.h"

static uint32_t grid_cell(const void *grid, int32_t x, int32_t y)
{
    return grid_flags(grid, cell_at(x, y));
}

static Point centre(Cell cell)
{
    return (Point){cell.x + 0.5, cell.y + 0.5};
}

static ScoutResult search(const Grid *grid, Cell from, Cell to, Trail *trail)
{
    Scout *scout = scout_create();
    ScoutResult result =
        scout_search(scout, &(Land){grid_cell, grid}, centre(from), centre(to), trail);
    free(scout);
    return result;
}

/* Fails unless each step is to a neighbour and cuts no corner. Returns where it ends. */
static Cell follow(const Grid *grid, Cell at, const Trail *trail)
{
    for (uint32_t i = 0; i < trail->count; i++) {
        Cell next = cell_at(trail->cells[i].x, trail->cells[i].y);
        assert_int_equal(MAX(abs(next.x - at.x), abs(next.y - at.y)), 1);
        assert_true(field_passable(grid, MOVER_DOOR_OPENER, next));
        assert_true(field_passable(grid, MOVER_DOOR_OPENER, cell_at(at.x, next.y)));
        assert_true(field_passable(grid, MOVER_DOOR_OPENER, cell_at(next.x, at.y)));
        at = next;
    }
    return at;
}

static void within_its_window_it_finds_a_way_exactly_when_there_is_one(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(1), 0);
    int found = 0, cut_off = 0;
    for (int round = 0; round < 400; round++) {
        Grid grid = field_random(&rng, 24, 24);
        Cell from = field_any_cell(&rng, &grid);
        Cell to = field_any_cell(&rng, &grid);
        if (field_passable(&grid, MOVER_DOOR_OPENER, from)) {
            double *distances = field_distances(&grid, MOVER_DOOR_OPENER, from, 0);
            bool reachable = isfinite(distances[grid_index(&grid, to)]);
            Trail trail;
            ScoutResult result = search(&grid, from, to, &trail);
            assert_int_equal(result != SCOUT_CUT_OFF, reachable);
            assert_int_equal(cell_equal(follow(&grid, from, &trail), to), result == SCOUT_FOUND);
            found += result == SCOUT_FOUND;
            cut_off += result == SCOUT_CUT_OFF;
            free(distances);
        }
        grid_destroy(&grid);
    }
    assert_true(found > 20 && cut_off > 20);
}

static void a_far_goal_gives_a_trail_to_the_rim_of_the_window(void **state)
{
    (void)state;
    Grid grid = field_open(300, 5);
    Trail trail;
    assert_int_equal(search(&grid, cell_at(100, 2), cell_at(299, 2), &trail), SCOUT_ONWARD);
    assert_int_equal(follow(&grid, cell_at(100, 2), &trail).x, 100 + SCOUT_RANGE);
    grid_destroy(&grid);
}

static void a_trail_too_long_to_hold_keeps_its_start(void **state)
{
    (void)state;
    Grid grid = field_open(25, 25);
    for (int y = 1; y < 25; y += 2)
        for (int x = 0; x < 24; x++)
            grid.flags[grid_index(&grid, cell_at(y % 4 == 1 ? x : x + 1, y))] = CELL_SOLID;
    Trail trail;
    assert_int_equal(search(&grid, cell_at(0, 0), cell_at(0, 24), &trail), SCOUT_ONWARD);
    assert_int_equal(trail.count, TRAIL_MOST);
    assert_int_equal(follow(&grid, cell_at(0, 0), &trail).y, 6);
    grid_destroy(&grid);
}

static void shots_cross_water_and_a_walker_needs_room_for_its_shoulders(void **state)
{
    (void)state;
    Grid grid = field_draw(".~...\n"
                           "..#..\n"
                           ".....\n");
    Land land = {grid_cell, &grid};
    assert_true(land_line_clear(&land, (Point){0.5, 0.5}, (Point){4.5, 0.5}, GLOAM_STOPS_SHOTS));
    assert_false(land_line_clear(&land, (Point){4.5, 2.5}, (Point){0.5, 0.5}, GLOAM_STOPS_SHOTS));
    assert_false(land_lane_clear(&land, (Point){0.5, 0.5}, (Point){4.5, 0.5}));
    assert_true(land_lane_clear(&land, (Point){0.5, 2.5}, (Point){4.5, 2.5}));
    assert_true(land_line_clear(&land, (Point){0.5, 2.1}, (Point){4.5, 2.1}, GLOAM_STOPS_FEET));
    assert_false(land_lane_clear(&land, (Point){0.5, 2.1}, (Point){4.5, 2.1}));
    grid_destroy(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(within_its_window_it_finds_a_way_exactly_when_there_is_one),
        cmocka_unit_test(a_far_goal_gives_a_trail_to_the_rim_of_the_window),
        cmocka_unit_test(a_trail_too_long_to_hold_keeps_its_start),
        cmocka_unit_test(shots_cross_water_and_a_walker_needs_room_for_its_shoulders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
