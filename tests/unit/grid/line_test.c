#include <math.h>

#include "grid/line.h"
#include "support/field.h"
#include "support/test.h"

static Vec centre(int32_t x, int32_t y)
{
    return cell_centre(cell_at(x, y));
}

/* Half of them lie on edges, corners and centres, where the ties are. */
static Vec any_place(Rng *rng, const Grid *grid)
{
    Fix grain = rng_below(rng, 2) ? 1 : FIX_HALF;
    Fix x = rng_between(rng, 0, FIX(grid->width) - 1) / grain * grain;
    return (Vec){x, rng_between(rng, 0, FIX(grid->height) - 1) / grain * grain};
}

/* Whether the segment meets the cell's square, grown by `margin` cells on every side. */
static bool meets(Vec from, Vec to, Cell cell, double margin)
{
    const double starts[] = {fix_to_double(from.x) - cell.x, fix_to_double(from.y) - cell.y};
    const double spans[] = {fix_to_double(to.x - from.x), fix_to_double(to.y - from.y)};
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 2; axis++) {
        double low = -margin - starts[axis];
        double high = 1 + margin - starts[axis];
        if (spans[axis] == 0 && (low > 0 || high < 0))
            return false;
        if (spans[axis] == 0)
            continue;
        first = fmax(first, fmin(low / spans[axis], high / spans[axis]));
        last = fmin(last, fmax(low / spans[axis], high / spans[axis]));
    }
    return first <= last;
}

static bool meets_a_wall(const Grid *grid, Vec from, Vec to, double margin)
{
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        Cell cell = cell_at(i % grid->width, i / grid->width);
        if ((grid->flags[i] & CELL_STOPS_SIGHT) && !cell_equal(cell, cell_of(from)) &&
            !cell_equal(cell, cell_of(to)) && meets(from, to, cell, margin))
            return true;
    }
    return false;
}

static void check_random_lines(uint64_t seed, void (*check)(const Grid *, Vec, Vec))
{
    Rng rng = rng_stream(seed, 0);
    for (int map = 0; map < 100; map++) {
        Grid grid = field_random(&rng, 14, 11);
        for (int line = 0; line < 300; line++) {
            Vec from = any_place(&rng, &grid);
            check(&grid, from, any_place(&rng, &grid));
        }
        grid_destroy(&grid);
    }
}

static void check_sight(const Grid *grid, Vec from, Vec to)
{
    bool clear = line_clear(grid, from, to, CELL_STOPS_SIGHT);
    assert_int_equal(clear, line_clear(grid, to, from, CELL_STOPS_SIGHT));
    if (clear)
        assert_false(meets_a_wall(grid, from, to, -1e-7));
    else
        assert_true(meets_a_wall(grid, from, to, 1e-7));
}

static void sight_is_symmetric_and_agrees_with_geometry(void **state)
{
    (void)state;
    check_random_lines(test_seed(1), check_sight);
}

/* Lines between centres pass exactly through corners far more often than others do. */
static void so_is_sight_between_every_two_cells(void **state)
{
    (void)state;
    enum { SIDE = 9, CELLS = SIDE * SIDE };
    Rng rng = rng_stream(test_seed(3), 0);
    for (int map = 0; map < 20; map++) {
        Grid grid = field_random(&rng, SIDE, SIDE);
        for (int32_t one = 0; one < CELLS; one++)
            for (int32_t other = one; other < CELLS; other++)
                check_sight(&grid, centre(one % SIDE, one / SIDE),
                            centre(other % SIDE, other / SIDE));
        grid_destroy(&grid);
    }
}

static void check_end(const Grid *grid, Vec from, Vec to)
{
    if (grid_flags(grid, cell_of(from)) & CELL_STOPS_SIGHT)
        return;
    Vec end = line_end(grid, from, to, CELL_STOPS_SIGHT);
    assert_false(grid_flags(grid, cell_of(end)) & CELL_STOPS_SIGHT);
    assert_false(meets_a_wall(grid, from, end, -1e-3));
    assert_true(vec_within(end, vec_nearest_on_segment(from, to, end), 32));
    if (line_passable(grid, from, to, CELL_STOPS_SIGHT))
        assert_true(vec_equal(end, to));
}

static void a_line_ends_on_its_way_and_never_in_or_past_a_wall(void **state)
{
    (void)state;
    check_random_lines(test_seed(2), check_end);
}

static void a_wall_can_be_seen_and_water_seen_across(void **state)
{
    (void)state;
    Grid grid = field_draw(".~=#.\n");
    assert_true(line_clear(&grid, centre(0, 0), centre(3, 0), CELL_STOPS_SIGHT));
    assert_false(line_clear(&grid, centre(0, 0), centre(4, 0), CELL_STOPS_SIGHT));
    assert_false(line_passable(&grid, centre(0, 0), centre(1, 0), CELL_STOPS_FEET));
    assert_int_equal(line_end(&grid, centre(0, 0), centre(4, 0), CELL_STOPS_SHOTS).x, FIX(3) - 1);
    assert_int_equal(line_end(&grid, centre(4, 0), centre(0, 0), CELL_STOPS_SHOTS).x, FIX(4));
    assert_int_equal(line_end(&grid, centre(0, 0), centre(-9, 0), CELL_STOPS_SHOTS).x, 0);
    grid_destroy(&grid);
}

static void a_diagonal_join_has_no_gap(void **state)
{
    (void)state;
    Grid grid = field_draw(".#.\n"
                           "#.#\n"
                           ".#.\n");
    for (int corner = 0; corner < 4; corner++) {
        Vec outside = centre(corner % 2 * 2, corner / 2 * 2);
        assert_false(line_clear(&grid, centre(1, 1), outside, CELL_STOPS_SIGHT));
        assert_false(line_passable(&grid, centre(1, 1), outside, CELL_STOPS_FEET));
        Vec end = line_end(&grid, centre(1, 1), outside, CELL_STOPS_SHOTS);
        assert_true(cell_equal(cell_of(end), cell_at(1, 1)));
    }
    grid_destroy(&grid);
}

static void a_single_corner_stops_feet_and_not_sight(void **state)
{
    (void)state;
    Grid grid = field_draw(".#\n"
                           "..\n");
    assert_true(line_clear(&grid, centre(0, 0), centre(1, 1), CELL_STOPS_SIGHT));
    assert_false(line_passable(&grid, centre(0, 0), centre(1, 1), CELL_STOPS_FEET));
    assert_false(line_passable(&grid, centre(1, 1), centre(0, 0), CELL_STOPS_FEET));
    assert_true(line_passable(&grid, centre(0, 1), centre(1, 1), CELL_STOPS_FEET));
    grid_destroy(&grid);
}

static void low_cover_shelters_only_who_is_right_behind_it(void **state)
{
    (void)state;
    Grid grid = field_draw(".......\n"
                           ".......\n"
                           "...=...\n"
                           "....=..\n");
    assert_true(line_ends_behind_cover(&grid, centre(0, 2), centre(4, 2)));
    assert_false(line_ends_behind_cover(&grid, centre(0, 2), centre(5, 2)));
    assert_false(line_ends_behind_cover(&grid, centre(4, 2), centre(0, 2)));
    assert_false(line_ends_behind_cover(&grid, centre(0, 2), centre(2, 2)));
    assert_false(line_ends_behind_cover(&grid, centre(4, 0), centre(4, 2)));
    assert_true(line_ends_behind_cover(&grid, centre(6, 0), centre(3, 3)));
    grid_destroy(&grid);
}

/* Up to `most` cells off, and so perhaps off the grid. Many land on or right by an edge. */
static Fix any_offset(Rng *rng, Fix from, int32_t most)
{
    Fix to = from + rng_between(rng, -FIX(most), FIX(most));
    return rng_below(rng, 2) ? to : to / FIX_HALF * FIX_HALF + rng_between(rng, -1, 1);
}

/* Returns whether the line is clear. */
static bool check_marks(const Grid *marked, Vec from, Vec to)
{
    Grid bare = {marked->width, marked->height, .flags = marked->flags};
    bool clear = line_clear(&bare, from, to, CELL_STOPS_SIGHT);
    assert_int_equal(line_clear(marked, from, to, CELL_STOPS_SIGHT), clear);
    assert_int_equal(line_passable(marked, from, to, CELL_STOPS_FEET),
                     line_passable(&bare, from, to, CELL_STOPS_FEET));
    assert_true(vec_equal(line_end(marked, from, to, CELL_STOPS_SHOTS),
                          line_end(&bare, from, to, CELL_STOPS_SHOTS)));
    assert_int_equal(grid_flags(marked, cell_of(to)), grid_flags(&bare, cell_of(to)));
    return clear;
}

static void marks_change_no_answer(void **state)
{
    (void)state;
    static const uint8_t sorts[] = {0, CELL_SOLID, CELL_SOLID, CELL_STOPS_FEET, CELL_GATE};
    static const int32_t lengths[] = {0, 2, 12, 40, 150};
    enum { MAPS = 30, LINES = 10000 };
    Rng rng = rng_stream(test_seed(4), 0);
    uint32_t clear = 0;
    for (int map = 0; map < MAPS; map++) {
        int32_t width = map % 2 ? rng_between(&rng, 1, 140) : GRID_STRIP_CELLS * (1 + map % 4);
        Grid grid = field_open(width, rng_between(&rng, 1, 200));
        int32_t obstacles = grid.width * grid.height / rng_between(&rng, 3, 80);
        for (int32_t i = 0; i < obstacles || !grid.marks; i++) {
            if (i == obstacles / 2)
                grid_add_marks(&grid);
            Cell cell = field_any_cell(&rng, &grid);
            grid_set_flags(&grid, cell, sorts[rng_below(&rng, sizeof sorts)]);
        }
        for (int line = 0; line < LINES; line++) {
            Vec from = any_place(&rng, &grid);
            Fix x = any_offset(&rng, from.x, lengths[line % 5]);
            clear +=
                check_marks(&grid, from, (Vec){x, any_offset(&rng, from.y, lengths[line / 5 % 5])});
        }
        grid_destroy(&grid);
    }
    assert_in_range(clear, MAPS * LINES / 10, MAPS * LINES * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_is_symmetric_and_agrees_with_geometry),
        cmocka_unit_test(so_is_sight_between_every_two_cells),
        cmocka_unit_test(a_line_ends_on_its_way_and_never_in_or_past_a_wall),
        cmocka_unit_test(a_wall_can_be_seen_and_water_seen_across),
        cmocka_unit_test(a_diagonal_join_has_no_gap),
        cmocka_unit_test(a_single_corner_stops_feet_and_not_sight),
        cmocka_unit_test(low_cover_shelters_only_who_is_right_behind_it),
        cmocka_unit_test(marks_change_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
