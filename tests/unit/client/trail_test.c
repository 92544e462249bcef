#include "client/trail.h"

#include <math.h>

#include "support/test.h"

static const Leg east = {{FIX(10), FIX(10)}, {FIX(0.25), 0}, 100, 0};
static const Leg south = {{FIX(11), FIX(10)}, {0, FIX(0.25)}, 104, 0};

static void assert_at(Point place, double x, double y)
{
    assert_true(hypot(place.x - x, place.y - y) < 0.001);
}

static void a_leg_that_comes_in_time_is_drawn_exactly(void **state)
{
    (void)state;
    Trail trail = {0};
    trail_add(&trail, &east, 99, 0);
    trail_add(&trail, &south, 102, 150);
    assert_at(trail_point(&trail, 99, 150), 10, 10);
    assert_at(trail_point(&trail, 103.5, 150), 10.875, 10);
    assert_at(trail_point(&trail, 106, 150), 11, 10.5);
}

static void a_late_leg_moves_nothing_at_once_and_is_soon_caught_up_with(void **state)
{
    (void)state;
    Trail trail = {0};
    trail_add(&trail, &east, 100, 0);
    trail_add(&trail, &south, 106, 300);
    assert_at(trail_point(&trail, 106, 300), 11.5, 10);
    assert_at(trail_point(&trail, 126, 1300), 11, 15.5);
}

static void a_stop_is_not_overshot(void **state)
{
    (void)state;
    Trail trail = {0};
    trail_add(&trail, &east, 100, 0);
    /* A player who last stepped on tick 104 is found standing on 105. */
    trail_add(&trail, &(Leg){.origin = {FIX(11), FIX(10)}, .start = 105}, 103, 150);
    assert_at(trail_point(&trail, 104.5, 150), 11, 10);
}

static void the_way_over_a_lost_leg_is_unbroken(void **state)
{
    (void)state;
    Trail trail = {0};
    trail_add(&trail, &east, 100, 0);
    trail_add(&trail, &(Leg){.origin = {FIX(11), FIX(11)}, .start = 108}, 101, 50);
    for (int tenth = 1010; tenth < 1100; tenth++) {
        Point from = trail_point(&trail, tenth / 10.0, 50);
        Point to = trail_point(&trail, (tenth + 1) / 10.0, 50);
        assert_true(hypot(to.x - from.x, to.y - from.y) < 0.03);
    }
}

static void a_teleport_is_not_glided_over(void **state)
{
    (void)state;
    Trail trail = {0};
    trail_add(&trail, &east, 100, 0);
    trail_add(&trail, &(Leg){.origin = {FIX(30), FIX(30)}, .start = 104}, 105, 250);
    assert_at(trail_point(&trail, 105, 250), 30, 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leg_that_comes_in_time_is_drawn_exactly),
        cmocka_unit_test(a_late_leg_moves_nothing_at_once_and_is_soon_caught_up_with),
        cmocka_unit_test(a_stop_is_not_overshot),
        cmocka_unit_test(the_way_over_a_lost_leg_is_unbroken),
        cmocka_unit_test(a_teleport_is_not_glided_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
