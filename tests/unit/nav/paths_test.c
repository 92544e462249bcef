#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "nav/ranging.h"
#include "support/field.h"
#include "support/test.h"

static void assert_near(double actual, double expected)
{
    if (!(fabs(actual - expected) < 0.001))
        fail_msg("%f is not %f", actual, expected);
}

/* A path that is too long for one answer is asked for again from its end. */
static void assert_shortest(Nav *nav, const Grid *grid, Mover mover, Cell from, Cell to,
                            NavPath path, double shortest)
{
    double walked = field_follow(grid, mover, &from, &path);
    while (path.partial) {
        assert_true(nav_find_now(nav, mover, from, to, &path, NULL));
        walked += field_follow(grid, mover, &from, &path);
    }
    assert_true(cell_equal(from, to));
    assert_near(walked, shortest);
}

static void check_path(Nav *nav, const Grid *grid, Mover mover, Cell from, Cell to, double shortest)
{
    NavPath path;
    Fix length = 0;
    bool found = nav_find_now(nav, mover, from, to, &path, &length);
    assert_int_equal(found, field_passable(grid, mover, from) && isfinite(shortest));
    if (!found)
        return;
    assert_near(fix_to_double(length), shortest);
    assert_shortest(nav, grid, mover, from, to, path, shortest);
}

static void check_maps(Rng rng, int maps, int32_t widest, int32_t tallest)
{
    for (int i = 0; i < maps; i++) {
        int32_t width = rng_between(&rng, 1, widest);
        int32_t height = rng_between(&rng, 1, tallest);
        Grid grid = field_random(&rng, width, height);
        Nav *nav = nav_create(&grid, 0);
        Mover mover = rng_below(&rng, MOVER_COUNT);
        Cell from = field_any_cell(&rng, &grid);
        double *distances = field_distances(&grid, mover, from, 0);
        for (int query = 0; query < 40; query++) {
            Cell to = field_any_cell(&rng, &grid);
            check_path(nav, &grid, mover, from, to, distances[grid_index(&grid, to)]);
        }
        free(distances);
        nav_destroy(nav);
        grid_destroy(&grid);
    }
}

static void paths_are_as_short_as_dijkstras(void **state)
{
    (void)state;
    check_maps(rng_stream(test_seed(1), 0), 500, 70, 70);
}

static void paths_stay_shortest_where_jumps_reach_their_bounds(void **state)
{
    (void)state;
    uint64_t seed = test_seed(2);
    check_maps(rng_stream(seed, 0), 25, 600, 50);
    check_maps(rng_stream(seed, 1), 25, 50, 600);
    check_maps(rng_stream(seed, 2), 10, 200, 200);
}

typedef struct {
    Mover mover;
    Cell from, to;
    bool waiting;
    bool disturbed; /* A gate has moved since it was asked. */
} Question;

typedef struct {
    Grid grid;
    Grid unbarred; /* With every gate open. */
    Nav *nav;
    Question questions[6];
    uint32_t resumed, disturbed; /* Answers that came in a later tick. */
} Quiz;

static void check_answer(Quiz *quiz, const NavAnswer *answer)
{
    Question *asked = &quiz->questions[answer->asker];
    assert_true(asked->waiting);
    asked->waiting = false;
    double *distances = field_distances(&quiz->grid, asked->mover, asked->from, 0);
    double shortest = distances[grid_index(&quiz->grid, asked->to)];
    free(distances);
    bool reachable = field_passable(&quiz->grid, asked->mover, asked->from) && isfinite(shortest);
    if (answer->status == NAV_UNREACHABLE) {
        assert_false(reachable);
    } else if (asked->disturbed) {
        Cell end = asked->from;
        field_follow(&quiz->unbarred, asked->mover, &end, &answer->path);
        assert_true(answer->path.partial || cell_equal(end, asked->to));
    } else {
        assert_true(reachable);
        assert_shortest(quiz->nav, &quiz->grid, asked->mover, asked->from, asked->to, answer->path,
                        shortest);
    }
}

static void ask(Quiz *quiz, Rng *rng, uint32_t asker)
{
    Question *asked = &quiz->questions[asker];
    *asked = (Question){.mover = rng_below(rng, MOVER_COUNT), .waiting = true};
    asked->from = field_any_cell(rng, &quiz->grid);
    asked->to = field_any_cell(rng, &quiz->grid);
    NavAnswer answer = {.asker = asker};
    answer.status =
        nav_request(quiz->nav, asker, asked->mover, asked->from, asked->to, &answer.path);
    if (answer.status != NAV_PENDING)
        check_answer(quiz, &answer);
}

static void swing_gates(Quiz *quiz, Rng *rng)
{
    Grid *grid = &quiz->grid;
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        if (!(grid->flags[i] & CELL_GATE) || rng_below(rng, 3))
            continue;
        grid->flags[i] ^= CELL_STOPS_FEET;
        nav_cell_changed(quiz->nav, cell_at(i % grid->width, i / grid->width));
    }
    for (size_t i = 0; i < COUNT_OF(quiz->questions); i++)
        quiz->questions[i].disturbed = true;
}

static void hold_quiz(Quiz *quiz, Rng *rng)
{
    for (int tick = 0; tick < 60 || nav_stats(quiz->nav).pending; tick++) {
        assert_true(tick < 100000);
        nav_begin_tick(quiz->nav, rng_below(rng, 40));
        for (NavAnswer answer; nav_take_answer(quiz->nav, &answer);) {
            *(quiz->questions[answer.asker].disturbed ? &quiz->disturbed : &quiz->resumed) += 1;
            check_answer(quiz, &answer);
        }
        uint32_t asker = rng_below(rng, COUNT_OF(quiz->questions));
        if (tick < 60 && (!quiz->questions[asker].waiting || rng_below(rng, 8) == 0))
            ask(quiz, rng, asker);
        if (tick < 60 && rng_below(rng, 15) == 0)
            swing_gates(quiz, rng);
    }
    for (size_t i = 0; i < COUNT_OF(quiz->questions); i++)
        assert_false(quiz->questions[i].waiting);
}

static void searches_spread_over_ticks_agree_with_dijkstra_while_gates_swing(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(4), 0);
    Quiz quiz = {0};
    while (quiz.resumed < 300 || quiz.disturbed < 100) {
        int32_t width = rng_between(&rng, 10, 40), height = rng_between(&rng, 10, 40);
        quiz.grid = field_random(&rng, width, height);
        quiz.unbarred = field_open(width, height);
        for (int32_t i = 0; i < width * height; i++)
            quiz.unbarred.flags[i] = quiz.grid.flags[i] & CELL_GATE ? 0 : quiz.grid.flags[i];
        quiz.nav = nav_create(&quiz.grid, COUNT_OF(quiz.questions));
        hold_quiz(&quiz, &rng);
        nav_destroy(quiz.nav);
        grid_destroy(&quiz.unbarred);
        grid_destroy(&quiz.grid);
    }
}

static void a_door_stops_a_walker_and_not_a_door_opener(void **state)
{
    (void)state;
    Grid grid = field_draw("..#..\n"
                           "..+..\n"
                           "..~..\n");
    Nav *nav = nav_create(&grid, 0);
    check_path(nav, &grid, MOVER_WALKER, cell_at(1, 0), cell_at(3, 0), INFINITY);
    check_path(nav, &grid, MOVER_DOOR_OPENER, cell_at(1, 0), cell_at(3, 0), 4);
    grid.flags[grid_index(&grid, cell_at(2, 1))] = CELL_DOOR | CELL_GATE;
    nav_cell_changed(nav, cell_at(2, 1));
    check_path(nav, &grid, MOVER_WALKER, cell_at(1, 0), cell_at(3, 0), 4);
    nav_destroy(nav);
    grid_destroy(&grid);
}

static void cells_off_the_grid_or_solid_lead_nowhere(void **state)
{
    (void)state;
    Grid grid = field_draw(".#.\n"
                           "...\n");
    Nav *nav = nav_create(&grid, 1);
    const Cell bad[] = {{1, 0}, {-1, 0}, {3, 1}, {0, 2}, {INT16_MIN, INT16_MAX}};
    const Cell good = {0, 0};
    NavPath path;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        nav_cell_changed(nav, bad[i]);
        assert_false(nav_passable(nav, MOVER_DOOR_OPENER, bad[i]));
        assert_int_equal(nav_request(nav, 0, MOVER_WALKER, bad[i], good, &path), NAV_UNREACHABLE);
        assert_int_equal(nav_request(nav, 0, MOVER_WALKER, good, bad[i], &path), NAV_UNREACHABLE);
        assert_false(nav_find_now(nav, MOVER_WALKER, bad[i], bad[i], &path, NULL));
        assert_int_equal(nav_distance(nav, MOVER_WALKER, good, bad[i], FIX(9), 0), NAV_FAR);
        nav_flood(nav, MOVER_WALKER, bad[i], FIX(9), 0);
        assert_int_equal(nav_flood_distance(nav, good), i == 0 ? FIX_ONE : NAV_FAR);
    }
    assert_int_equal(nav_request(nav, 0, MOVER_WALKER, good, good, &path), NAV_FOUND);
    assert_int_equal(path.count, 0);
    nav_destroy(nav);
    grid_destroy(&grid);
}

static int rangings_flooded;

static void check_flood(Nav *nav, const Grid *grid, Rng *rng)
{
    Mover mover = rng_below(rng, MOVER_COUNT);
    Cell from = field_any_cell(rng, grid);
    Fix limit = rng_between(rng, 0, FIX(120));
    Fix door_cost = FIX(rng_between(rng, 0, 6));
    double *distances = field_distances(grid, mover, from, fix_to_double(door_cost));
    double most = fix_to_double(MIN(limit, NAV_FLOOD_MOST));
    nav_flood(nav, mover, from, limit, door_cost);
    Fix *flooded = NEW(Fix, (size_t)grid->width * (size_t)grid->height);
    for (int32_t i = 0; i < grid->width * grid->height; i++) {
        flooded[i] = nav_flood_distance(nav, cell_at(i % grid->width, i / grid->width));
        if (distances[i] > most + 0.001)
            assert_int_equal(flooded[i], NAV_FAR);
        else if (distances[i] < most - 0.001)
            assert_near(fix_to_double(flooded[i]), distances[i]);
    }
    for (int query = 0; query < 30; query++) {
        Cell to = field_any_cell(rng, grid);
        assert_int_equal(nav_distance(nav, mover, from, to, limit, door_cost),
                         flooded[grid_index(grid, to)]);
    }
    Ranging ranging = {0};
    ranging_begin(&ranging, nav, mover, from, limit, door_cost);
    for (int query = 0; query < 200; query++) {
        /* The first hundred are each asked alone, and the rest go on until one flood answers. */
        if (query <= 100)
            ranging_begin(&ranging, nav, mover, from, limit, door_cost);
        Cell to = field_any_cell(rng, grid);
        assert_int_equal(ranging_to(&ranging, to), flooded[grid_index(grid, to)]);
    }
    rangings_flooded += ranging.flooded;
    ranging_free(&ranging);
    free(flooded);
    free(distances);
}

static void floods_and_distances_agree_with_dijkstra(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(3), 0);
    for (int i = 0; i < 80; i++) {
        int32_t width = rng_between(&rng, 1, 220);
        Grid grid = field_random(&rng, i % 2 ? width : 30, i % 2 ? 30 : width);
        Nav *nav = nav_create(&grid, 0);
        for (int flood = 0; flood < 3; flood++)
            check_flood(nav, &grid, &rng);
        nav_destroy(nav);
        grid_destroy(&grid);
    }
    assert_in_range(rangings_flooded, 1, 239);
}

static void a_distance_limit_includes_its_end_and_takes_any_number(void **state)
{
    (void)state;
    Grid grid = field_draw(".+.\n");
    Nav *nav = nav_create(&grid, 0);
    const Cell from = {0, 0}, to = {2, 0};
    assert_int_equal(nav_flood_distance(nav, from), NAV_FAR);
    assert_int_equal(nav_distance(nav, MOVER_DOOR_OPENER, from, to, FIX(5), FIX(3)), FIX(5));
    assert_int_equal(nav_distance(nav, MOVER_DOOR_OPENER, from, to, FIX(5) - 1, FIX(3)), NAV_FAR);
    assert_int_equal(nav_distance(nav, MOVER_DOOR_OPENER, from, to, FIX_MAX, FIX_MAX), NAV_FAR);
    assert_int_equal(nav_distance(nav, MOVER_DOOR_OPENER, from, to, FIX_MAX, -FIX_MAX), FIX(2));
    nav_flood(nav, MOVER_DOOR_OPENER, from, -FIX_MAX, 0);
    assert_int_equal(nav_flood_distance(nav, from), NAV_FAR);
    nav_destroy(nav);
    grid_destroy(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_as_short_as_dijkstras),
        cmocka_unit_test(paths_stay_shortest_where_jumps_reach_their_bounds),
        cmocka_unit_test(searches_spread_over_ticks_agree_with_dijkstra_while_gates_swing),
        cmocka_unit_test(a_door_stops_a_walker_and_not_a_door_opener),
        cmocka_unit_test(cells_off_the_grid_or_solid_lead_nowhere),
        cmocka_unit_test(floods_and_distances_agree_with_dijkstra),
        cmocka_unit_test(a_distance_limit_includes_its_end_and_takes_any_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
