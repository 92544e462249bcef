#include <stdlib.h>

#include "base/memory.h"
#include "support/field.h"
#include "support/test.h"

enum { SIDE = 200, ASKERS = 300, PATIENCE_TICKS = 100000 };

/* A lattice of pillars, with a wall down the middle that is open only at the bottom. */
typedef struct {
    Grid grid;
    Nav *nav;
} Orchard;

static int orchard_setup(void **state)
{
    Orchard *orchard = *state = NEW(Orchard, 1);
    orchard->grid = field_open(SIDE, SIDE);
    for (int32_t y = 0; y < SIDE - 1; y++)
        for (int32_t x = 0; x < SIDE; x++)
            if (x == SIDE / 2 || (x % 3 == 1 && y % 3 == 1))
                orchard->grid.flags[y * SIDE + x] = CELL_SOLID;
    orchard->grid.flags[(SIDE - 1) * SIDE + SIDE / 2] = CELL_GATE;
    orchard->nav = nav_create(&orchard->grid, ASKERS);
    return 0;
}

static int orchard_teardown(void **state)
{
    Orchard *orchard = *state;
    nav_destroy(orchard->nav);
    grid_destroy(&orchard->grid);
    free(orchard);
    return 0;
}

/* Round the wall: thousands of nodes. */
static NavStatus ask_long(Nav *nav, uint32_t asker)
{
    NavPath path;
    return nav_request(nav, asker, MOVER_WALKER, cell_at(SIDE / 2 - 1, 0), cell_at(SIDE / 2 + 1, 0),
                       &path);
}

/* Round one pillar: a handful of nodes. */
static NavStatus ask_short(Nav *nav, uint32_t asker)
{
    NavPath path;
    return nav_request(nav, asker, MOVER_WALKER, cell_at(3, 4), cell_at(5, 4), &path);
}

/* Runs a tick, and tells whether it answered the asker. */
static bool tick_answers(Nav *nav, uint32_t budget, uint32_t asker)
{
    nav_begin_tick(nav, budget);
    bool answered = false;
    for (NavAnswer answer; nav_take_answer(nav, &answer);)
        answered |= answer.asker == asker;
    return answered;
}

static void many_long_searches_hold_up_no_short_one(void **state)
{
    Nav *nav = ((Orchard *)*state)->nav;
    for (uint32_t asker = 1; asker <= 20; asker++)
        assert_int_equal(ask_long(nav, asker), NAV_PENDING);
    while (!tick_answers(nav, 400, 2))
        assert_true(nav_stats(nav).pending > 0);
    for (int tick = 0; tick < 20; tick++) {
        tick_answers(nav, 400, 0);
        assert_int_equal(ask_short(nav, 0), NAV_FOUND);
        nav_flood(nav, MOVER_WALKER, cell_at(0, 0), FIX(30), 0);
        assert_int_equal(nav_stats(nav).budget_left, 0);
        assert_int_equal(ask_short(nav, 0), NAV_PENDING);
        assert_true(tick_answers(nav, 400, 0));
    }
    assert_true(nav_stats(nav).pending > 10);
}

static void a_stream_of_short_searches_starves_no_long_one(void **state)
{
    Nav *nav = ((Orchard *)*state)->nav;
    const uint32_t budgets[] = {1, 7, 64, 500};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        assert_int_equal(ask_long(nav, 0), NAV_PENDING);
        for (int tick = 0; !tick_answers(nav, budgets[i], 0); tick++) {
            assert_true(tick < PATIENCE_TICKS);
            for (uint32_t asker = 1; asker <= budgets[i] / 2 + 2; asker++)
                ask_short(nav, asker);
            assert_int_equal(nav_stats(nav).budget_left, 0);
        }
    }
}

static void a_tick_keeps_to_its_budget_and_equal_searches_end_in_order(void **state)
{
    Nav *nav = ((Orchard *)*state)->nav;
    for (uint32_t asker = 0; asker < 10; asker++)
        assert_int_equal(ask_long(nav, asker), NAV_PENDING);
    uint32_t next = 0;
    uint32_t ticks = 0;
    for (; nav_stats(nav).pending; ticks++) {
        uint64_t before = nav_stats(nav).nodes;
        nav_begin_tick(nav, 1000);
        assert_in_range(nav_stats(nav).nodes - before, 1, 1020);
        for (NavAnswer answer; nav_take_answer(nav, &answer);)
            assert_int_equal(answer.asker, next++);
    }
    assert_int_equal(next, 10);
    assert_true(ticks > 10);
    assert_int_equal(nav_stats(nav).longest_wait, ticks);
    assert_int_equal(nav_stats(nav).requests, 10);
}

static void asking_the_same_again_keeps_the_progress(void **state)
{
    Nav *nav = ((Orchard *)*state)->nav;
    for (int tick = 0; !tick_answers(nav, 100, 0); tick++) {
        assert_true(tick < 1000);
        assert_int_equal(ask_long(nav, 0), NAV_PENDING);
    }
}

static void a_cancelled_or_replaced_request_is_never_answered(void **state)
{
    Nav *nav = ((Orchard *)*state)->nav;
    for (uint32_t asker = 0; asker < 5; asker++)
        ask_long(nav, asker);
    nav_begin_tick(nav, 100);
    nav_cancel(nav, 0);
    nav_cancel(nav, 4);
    nav_cancel(nav, 4);
    nav_begin_tick(nav, 100);
    nav_begin_tick(nav, 0);
    assert_int_equal(ask_short(nav, 2), NAV_PENDING);
    assert_int_equal(nav_stats(nav).pending, 3);
    nav_begin_tick(nav, 1000000);
    nav_cancel(nav, 1);
    nav_cancel(nav, 3);
    NavAnswer answer;
    assert_true(nav_take_answer(nav, &answer));
    assert_int_equal(answer.asker, 2);
    assert_true(cell_equal(answer.path.points[answer.path.count - 1], cell_at(5, 4)));
    assert_false(nav_take_answer(nav, &answer));
}

static void set_gate(Grid *grid, Nav *nav, Cell cell, bool open)
{
    grid->flags[grid_index(grid, cell)] = open ? CELL_GATE : CELL_GATE | CELL_SOLID;
    nav_cell_changed(nav, cell);
}

static void a_gate_that_cuts_off_the_goal_ends_the_search(void **state)
{
    Orchard *orchard = *state;
    ask_long(orchard->nav, 0);
    assert_false(tick_answers(orchard->nav, 100, 0));
    set_gate(&orchard->grid, orchard->nav, cell_at(SIDE / 2, SIDE - 1), false);
    nav_begin_tick(orchard->nav, 100);
    NavAnswer answer;
    assert_true(nav_take_answer(orchard->nav, &answer));
    assert_int_equal(answer.status, NAV_UNREACHABLE);
    assert_int_equal(ask_long(orchard->nav, 0), NAV_UNREACHABLE);
}

/* One of the two doors is always open, yet a search can find each shut when it looks. */
static void doors_that_take_turns_never_make_a_goal_unreachable(void **state)
{
    (void)state;
    Grid grid = field_draw("....#...#...\n"
                           "..#...#...#/\n"
                           "/#########..\n"
                           "............\n");
    Nav *nav = nav_create(&grid, 1);
    Rng rng = rng_stream(test_seed(1), 0);
    for (int round = 0; round < 500; round++) {
        NavPath path;
        nav_begin_tick(nav, 0);
        assert_int_equal(nav_request(nav, 0, MOVER_WALKER, cell_at(5, 0), cell_at(5, 3), &path),
                         NAV_PENDING);
        NavAnswer answer;
        for (int tick = 0; !nav_take_answer(nav, &answer); tick++) {
            assert_true(tick < 100);
            bool west = rng_below(&rng, 2);
            set_gate(&grid, nav, cell_at(0, 2), west);
            set_gate(&grid, nav, cell_at(11, 1), !west);
            nav_begin_tick(nav, 1);
        }
        assert_int_equal(answer.status, NAV_FOUND);
    }
    nav_destroy(nav);
    grid_destroy(&grid);
}

static void assert_same_path(Nav *nav, const Cell ends[2], NavStatus status, const NavPath *path)
{
    NavPath whole;
    bool found = nav_find_now(nav, MOVER_WALKER, ends[0], ends[1], &whole, NULL);
    assert_int_equal(status, found ? NAV_FOUND : NAV_UNREACHABLE);
    assert_int_equal(path->count, whole.count);
    assert_int_equal(path->partial, whole.partial);
    assert_memory_equal(path->points, whole.points, sizeof whole.points);
}

static void a_paused_search_finds_the_same_path_as_an_unbroken_one(void **state)
{
    Orchard *orchard = *state;
    Nav *nav = orchard->nav;
    Rng rng = rng_stream(test_seed(2), 0);
    Cell ends[16][2];
    uint32_t answers = 0;
    for (int tick = 0; tick < 1500; tick++) {
        nav_begin_tick(nav, rng_below(&rng, 800));
        for (NavAnswer answer; nav_take_answer(nav, &answer); answers++)
            assert_same_path(nav, ends[answer.asker], answer.status, &answer.path);
        uint32_t asker = rng_below(&rng, COUNT_OF(ends));
        ends[asker][0] = field_any_cell(&rng, &orchard->grid);
        ends[asker][1] = field_any_cell(&rng, &orchard->grid);
        NavPath path;
        NavStatus status =
            nav_request(nav, asker, MOVER_WALKER, ends[asker][0], ends[asker][1], &path);
        if (status != NAV_PENDING)
            assert_same_path(nav, ends[asker], status, &path);
    }
    assert_true(answers > 100);
}

static void a_short_detour_on_a_vast_open_map_takes_few_nodes(void **state)
{
    (void)state;
    Grid grid = field_open(1500, 1500);
    grid.flags[grid_index(&grid, cell_at(750, 750))] = CELL_SOLID;
    Nav *nav = nav_create(&grid, 1);
    nav_begin_tick(nav, 20);
    NavPath path;
    assert_int_equal(nav_request(nav, 0, MOVER_WALKER, cell_at(745, 750), cell_at(755, 750), &path),
                     NAV_FOUND);
    assert_in_range(nav_stats(nav).nodes, 2, 20);
    nav_destroy(nav);
    grid_destroy(&grid);
}

/* Long like the other, but never the same two ticks running. */
static NavStatus ask_moving(Nav *nav, uint32_t asker, uint32_t tick)
{
    NavPath path;
    return nav_request(nav, asker, MOVER_WALKER, cell_at(SIDE / 2 - 1, 0),
                       cell_at(SIDE / 2 + 1 + (int32_t)tick % 2, 0), &path);
}

static void no_request_is_overdue_however_often_its_goal_moves(void **state)
{
    enum { CROWD = 12, DUE = 10 };
    Nav *nav = ((Orchard *)*state)->nav;
    for (uint32_t asker = 0; asker < CROWD; asker++)
        assert_int_equal(ask_long(nav, asker), NAV_PENDING);
    for (uint32_t tick = 1; tick <= DUE; tick++) {
        assert_int_equal(nav_stats(nav).pending, CROWD);
        assert_int_equal(nav_current_wait(nav), tick);
        nav_begin_tick(nav, 600);
        nav_finish_overdue(nav, DUE);
        for (uint32_t asker = 0; tick < DUE && asker < CROWD; asker += 2)
            assert_int_equal(ask_moving(nav, asker, tick), NAV_PENDING);
    }
    uint32_t found = 0;
    for (NavAnswer answer; nav_take_answer(nav, &answer);)
        found += answer.status == NAV_FOUND && answer.path.count > 0;
    assert_int_equal(found, CROWD);
    assert_int_equal(nav_stats(nav).longest_wait, DUE);
}

static void an_overdue_request_that_a_gate_has_cut_off_is_told_so(void **state)
{
    Orchard *orchard = *state;
    ask_long(orchard->nav, 0);
    set_gate(&orchard->grid, orchard->nav, cell_at(SIDE / 2, SIDE - 1), false);
    nav_begin_tick(orchard->nav, 0);
    nav_finish_overdue(orchard->nav, 1);
    NavAnswer answer;
    assert_true(nav_take_answer(orchard->nav, &answer));
    assert_int_equal(answer.status, NAV_UNREACHABLE);
}

static void a_goal_that_moves_keeps_its_place_in_a_long_queue(void **state)
{
    Nav *nav = ((Orchard *)*state)->nav;
    NavAnswer answer = {.asker = 1};
    Cell goal = {0, 0};
    for (int32_t tick = 0; answer.asker != 0; tick++) {
        assert_true(tick < ASKERS);
        for (uint32_t asker = 1; asker < ASKERS; asker++)
            ask_short(nav, asker);
        goal = cell_at(5 + tick % 2, 4);
        assert_int_equal(nav_request(nav, 0, MOVER_WALKER, cell_at(3, 4), goal, &answer.path),
                         NAV_PENDING);
        nav_begin_tick(nav, 100);
        while (nav_take_answer(nav, &answer) && answer.asker != 0)
            continue;
    }
    assert_true(cell_equal(answer.path.points[answer.path.count - 1], goal));
}

#define IN_ORCHARD(test) cmocka_unit_test_setup_teardown(test, orchard_setup, orchard_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_ORCHARD(many_long_searches_hold_up_no_short_one),
        IN_ORCHARD(a_stream_of_short_searches_starves_no_long_one),
        IN_ORCHARD(a_tick_keeps_to_its_budget_and_equal_searches_end_in_order),
        IN_ORCHARD(asking_the_same_again_keeps_the_progress),
        IN_ORCHARD(a_cancelled_or_replaced_request_is_never_answered),
        IN_ORCHARD(a_gate_that_cuts_off_the_goal_ends_the_search),
        IN_ORCHARD(a_paused_search_finds_the_same_path_as_an_unbroken_one),
        cmocka_unit_test(doors_that_take_turns_never_make_a_goal_unreachable),
        cmocka_unit_test(a_short_detour_on_a_vast_open_map_takes_few_nodes),
        IN_ORCHARD(no_request_is_overdue_however_often_its_goal_moves),
        IN_ORCHARD(an_overdue_request_that_a_gate_has_cut_off_is_told_so),
        IN_ORCHARD(a_goal_that_moves_keeps_its_place_in_a_long_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
