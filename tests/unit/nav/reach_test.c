#include <math.h>
#include <stdlib.h>

#include "support/field.h"
#include "support/test.h"

static void check_reachability(Nav *nav, const Grid *grid, Rng *rng)
{
    Mover mover = rng_below(rng, MOVER_COUNT);
    Cell from = field_any_cell(rng, grid);
    double *distances = field_distances(grid, mover, from, 0);
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        Cell to = cell_at(i % grid->width, i / grid->width);
        assert_int_equal(nav_passable(nav, mover, to), field_passable(grid, mover, to));
        assert_int_equal(nav_reachable(nav, mover, from, to),
                         field_passable(grid, mover, from) && isfinite(distances[i]));
    }
    free(distances);
}

static void move_gates(Nav *nav, Grid *grid, Rng *rng)
{
    for (uint32_t tries = rng_below(rng, 60); tries > 0; tries--) {
        Cell cell = field_any_cell(rng, grid);
        if (grid_flags(grid, cell) & CELL_GATE) {
            grid->flags[grid_index(grid, cell)] ^= CELL_STOPS_FEET;
            nav_cell_changed(nav, cell);
        }
    }
}

static void change_any_cell(Nav *nav, Grid *grid, Rng *rng)
{
    move_gates(nav, grid, rng);
    Cell cell = field_any_cell(rng, grid);
    grid->flags[grid_index(grid, cell)] = rng_next(rng) & (CELL_STOPS_FEET | CELL_DOOR | CELL_GATE);
    nav_cell_changed(nav, cell);
}

static void check_under_change(uint64_t seed, void (*change)(Nav *, Grid *, Rng *))
{
    Rng rng = rng_stream(seed, 0);
    for (int i = 0; i < 150; i++) {
        int32_t width = rng_between(&rng, 1, 40);
        Grid grid = field_random(&rng, width, rng_between(&rng, 1, 16));
        Nav *nav = nav_create(&grid, 0);
        for (int round = 0; round < 30; round++) {
            check_reachability(nav, &grid, &rng);
            change(nav, &grid, &rng);
        }
        nav_destroy(nav);
        grid_destroy(&grid);
    }
}

static void reachability_stays_right_as_gates_open_and_shut(void **state)
{
    (void)state;
    check_under_change(test_seed(1), move_gates);
}

static void reachability_stays_right_when_any_cell_changes(void **state)
{
    (void)state;
    check_under_change(test_seed(2), change_any_cell);
}

/* Most squares of this map lie within one region, and its walls run on, by and between their edges.
 */
static void so_it_does_between_large_rooms(void **state)
{
    (void)state;
    enum { WIDTH = 130, HEIGHT = 40 };
    Rng rng = rng_stream(test_seed(4), 0);
    for (int32_t wall = 30; wall <= 34; wall++) {
        Grid grid = field_open(WIDTH, HEIGHT);
        for (int32_t y = 0; y < HEIGHT; y++) {
            grid_set_flags(&grid, cell_at(wall, y), y == 35 ? CELL_GATE | CELL_DOOR : CELL_SOLID);
            grid_set_flags(&grid, cell_at(wall + 64, y), y == 35 ? 0 : CELL_SOLID);
        }
        grid_add_marks(&grid);
        Nav *nav = nav_create(&grid, 0);
        for (int round = 0; round < 24; round++) {
            Cell gap = cell_at(round % 3 ? wall : wall + 64, 35);
            grid_set_flags(&grid, gap, grid_flags(&grid, gap) ^ CELL_STOPS_FEET);
            nav_cell_changed(nav, gap);
            assert_int_equal(
                nav_reachable(nav, MOVER_WALKER, cell_at(wall + 1, 0), cell_at(WIDTH - 1, 0)),
                grid_walkable(&grid, cell_at(wall + 64, 35)));
            check_reachability(nav, &grid, &rng);
        }
        nav_destroy(nav);
        grid_destroy(&grid);
    }
}

static int32_t gap_squared(Cell a, Cell b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static void check_nearest(Nav *nav, const Grid *grid, Rng *rng)
{
    Cell from = field_any_cell(rng, grid);
    Cell goal =
        field_any_cell(rng, &(Grid){.width = grid->width + 10, .height = grid->height + 10});
    goal = cell_at(goal.x - 5, goal.y - 5);
    int32_t radius = rng_between(rng, 0, 12);
    int32_t best = INT32_MAX;
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        Cell cell = cell_at(i % grid->width, i / grid->width);
        if (nav_reachable(nav, MOVER_WALKER, from, cell))
            best = MIN(best, gap_squared(cell, goal));
    }
    Cell found = {-1, -1};
    assert_int_equal(nav_nearest_reachable(nav, MOVER_WALKER, from, goal, radius, &found),
                     best <= radius * radius);
    if (best <= radius * radius) {
        assert_int_equal(gap_squared(found, goal), best);
        assert_true(nav_reachable(nav, MOVER_WALKER, from, found));
    }
}

static void no_reachable_cell_is_nearer_than_the_nearest(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(3), 0);
    for (int i = 0; i < 60; i++) {
        Grid grid = field_random(&rng, 30, 20);
        Nav *nav = nav_create(&grid, 0);
        for (int query = 0; query < 30; query++)
            check_nearest(nav, &grid, &rng);
        nav_destroy(nav);
        grid_destroy(&grid);
    }
}

static void the_nearest_cell_to_an_obstacle_is_on_the_askers_side(void **state)
{
    (void)state;
    Grid grid = field_draw(".....\n"
                           "..#..\n"
                           ".....\n");
    Nav *nav = nav_create(&grid, 0);
    for (int32_t side = -1; side <= 1; side += 2) {
        Cell found = {0, 0};
        assert_true(nav_nearest_reachable(nav, MOVER_WALKER, cell_at(2 + 2 * side, 1),
                                          cell_at(2, 1), INT32_MAX, &found));
        assert_true(cell_equal(found, cell_at(2 + side, 1)));
    }
    nav_destroy(nav);
    grid_destroy(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reachability_stays_right_as_gates_open_and_shut),
        cmocka_unit_test(reachability_stays_right_when_any_cell_changes),
        cmocka_unit_test(so_it_does_between_large_rooms),
        cmocka_unit_test(no_reachable_cell_is_nearer_than_the_nearest),
        cmocka_unit_test(the_nearest_cell_to_an_obstacle_is_on_the_askers_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
