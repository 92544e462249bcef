#include <math.h>

#include "base/digest.h"
#include "base/rng.h"
#include "support/test.h"

static void assert_within(double actual, double expected, double tolerance)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("%f is not within %g of %f", actual, tolerance, expected);
}

/* Of any size, from the smallest to the largest. */
static Vec any_vec(Rng *rng)
{
    Fix most = FIX_MAX >> rng_below(rng, 31);
    Fix x = rng_between(rng, -most, most);
    return (Vec){x, rng_between(rng, -most, most)};
}

static void arithmetic_saturates(void **state)
{
    (void)state;
    assert_int_equal(fix_mul(FIX(3) / 2, FIX(-4)), FIX(-6));
    assert_int_equal(fix_div(FIX(-6), FIX(4)), FIX(-3) / 2);
    assert_int_equal(fix_add(FIX_MAX, 1), FIX_MAX);
    assert_int_equal(fix_add(-FIX_MAX, -FIX_MAX), -FIX_MAX);
    assert_int_equal(fix_mul(FIX(30000), FIX(-30000)), -FIX_MAX);
    assert_int_equal(fix_div(FIX(30000), 1), FIX_MAX);
    assert_int_equal(fix_div(FIX(7), 0), 0);
    assert_int_equal(vec_distance((Vec){-FIX_MAX, -FIX_MAX}, (Vec){FIX_MAX, FIX_MAX}), FIX_MAX);
}

static void rounding_is_the_same_on_both_sides_of_zero(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(1), 0);
    for (int i = 0; i < 10000; i++) {
        Fix value = any_vec(&rng).x / 2;
        assert_int_equal(fix_floor(value), (int)floor(fix_to_double(value)));
        assert_int_equal(fix_round(value), (int)floor(fix_to_double(value) + 0.5));
        assert_int_equal(fix_from_double(fix_to_double(value)), value);
    }
    assert_int_equal(fix_from_double(NAN), 0);
    assert_int_equal(fix_from_double(INFINITY), FIX_MAX);
    assert_int_equal(fix_from_double(-1e300), -FIX_MAX);
}

static void seconds_become_the_nearest_tick(void **state)
{
    (void)state;
    assert_int_equal(fix_ticks(fix_from_double(0.35), 20), 7);
    assert_int_equal(fix_ticks(fix_from_double(0.02), 20), 0);
    assert_int_equal(fix_ticks(fix_from_double(0.03), 20), 1);
    assert_int_equal(fix_ticks(FIX(-5), 20), 0);
    for (uint32_t ticks = 0; ticks < 1000; ticks++)
        assert_int_equal(fix_ticks(fix_seconds(ticks, 30), 30), ticks);
    assert_int_equal(fix_seconds(UINT32_MAX, 20), FIX_MAX);
}

static void every_sine_and_cosine_agrees_with_libm(void **state)
{
    (void)state;
    for (int angle = 0; angle < 65536; angle++) {
        Vec unit = vec_from_angle((Angle)angle, FIX_ONE);
        assert_within(unit.x, cos(angle * M_PI / ANGLE_HALF) * FIX_ONE, 1);
        assert_within(unit.y, sin(angle * M_PI / ANGLE_HALF) * FIX_ONE, 1);
    }
    assert_true(vec_equal(vec_from_angle(0, FIX(3)), (Vec){FIX(3), 0}));
    assert_true(vec_equal(vec_from_angle(ANGLE_QUARTER, FIX(3)), (Vec){0, FIX(3)}));
    assert_true(vec_equal(vec_from_angle(ANGLE_HALF, FIX(3)), (Vec){FIX(-3), 0}));
}

static void angles_and_lengths_agree_with_libm(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(2), 0);
    for (int i = 0; i < 100000; i++) {
        Vec a = any_vec(&rng);
        double degrees = vec_angle(a) * 180.0 / ANGLE_HALF;
        assert_within(remainder(degrees - atan2(a.y, a.x) * 180 / M_PI, 360), 0, 0.01);
        assert_within(vec_length(a), fmin(hypot(a.x, a.y), FIX_MAX), 1);
    }
    static const Vec compass[] = {{5, 0},  {5, 5},   {0, 5},  {-5, 5},
                                  {-5, 0}, {-5, -5}, {0, -5}, {5, -5}};
    for (int i = 0; i < 8; i++)
        assert_int_equal(vec_angle(compass[i]), i * ANGLE_QUARTER / 2);
}

static void resizing_keeps_the_direction_and_gives_the_length(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(3), 0);
    for (int i = 0; i < 100000; i++) {
        Vec a = any_vec(&rng);
        Vec resized = vec_resize(a, FIX(10));
        double scale = vec_is_zero(a) ? 0 : FIX(10) / hypot(a.x, a.y);
        assert_within(resized.x, a.x * scale, 2);
        assert_within(resized.y, a.y * scale, 2);
    }
}

static void the_nearest_point_stays_on_the_segment(void **state)
{
    (void)state;
    const Vec a = {FIX(1), FIX(1)}, b = {FIX(4), FIX(5)};
    assert_true(vec_equal(vec_nearest_on_segment(a, b, (Vec){FIX(-9), 0}), a));
    assert_true(vec_equal(vec_nearest_on_segment(a, b, (Vec){FIX(9), FIX(9)}), b));
    assert_true(vec_equal(vec_nearest_on_segment(a, a, b), a));
    Vec beside_middle = {FIX(5) / 2 + FIX(4), 0};
    assert_true(vec_equal(vec_nearest_on_segment(a, b, beside_middle), (Vec){FIX(5) / 2, FIX(3)}));
}

static void ranges_and_cones_include_their_edges(void **state)
{
    (void)state;
    const Vec origin = {0, 0}, there = {FIX(3), FIX(-4)};
    assert_true(vec_within(origin, there, FIX(5)));
    assert_false(vec_within(origin, there, FIX(5) - 1));
    assert_false(vec_within(origin, there, FIX(-5)));
    assert_int_equal(angle_from_degrees(FIX(-90)), 3 * ANGLE_QUARTER);
    assert_int_equal(angle_between(65530, 4), 10);
    assert_true(angle_in_cone(angle_from_degrees(FIX(-45)), 0, FIX(90)));
    assert_false(angle_in_cone(ANGLE_QUARTER / 2 + 1, 0, FIX(90)));
    assert_true(angle_in_cone(ANGLE_HALF, 0, FIX(360)));
}

static void random_draws_cover_their_range_evenly(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(4), 0);
    int counts[5] = {0};
    int chances = 0;
    for (int i = 0; i < 50000; i++) {
        int32_t place = rng_between(&rng, -2, 2) + 2;
        assert_in_range(place, 0, 4);
        counts[place]++;
        chances += rng_chance(&rng, FIX_ONE / 4);
        assert_false(rng_chance(&rng, 0));
        assert_true(rng_chance(&rng, FIX_ONE));
    }
    for (int i = 0; i < 5; i++)
        assert_in_range(counts[i], 9400, 10600);
    assert_in_range(chances, 11900, 13100);
    assert_int_equal(rng_below(&rng, 0), 0);
    assert_int_equal(rng_between(&rng, 7, 3), 7);
    assert_int_not_equal(rng_between(&rng, INT32_MIN, INT32_MAX), INT32_MIN);
}

static void the_generator_is_splitmix64_and_its_streams_differ(void **state)
{
    (void)state;
    Rng rng = {0};
    assert_int_equal(rng_next(&rng), 0xe220a8397b1dcdafU);
    assert_int_equal(rng_next(&rng), 0x6e789e6aa1b965f4U);
    assert_int_not_equal(rng_stream(1, 2).state, rng_stream(1, 3).state);
    assert_int_not_equal(rng_stream(1, 2).state, rng_stream(2, 1).state);
}

static void a_digest_notices_order_and_zeroes(void **state)
{
    (void)state;
    assert_int_not_equal(digest_add(digest_add(0, 1), 2), digest_add(digest_add(0, 2), 1));
    assert_int_not_equal(digest_add(0, 0), digest_add(digest_add(0, 0), 0));
    assert_int_not_equal(digest_vec(0, (Vec){1, -1}), digest_vec(0, (Vec){2, -1}));
    assert_int_not_equal(digest_bytes(0, "ab", 2), digest_bytes(0, "ba", 2));
    assert_int_not_equal(digest_bytes(0, "\0", 1), digest_bytes(0, "\0", 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_saturates),
        cmocka_unit_test(rounding_is_the_same_on_both_sides_of_zero),
        cmocka_unit_test(seconds_become_the_nearest_tick),
        cmocka_unit_test(every_sine_and_cosine_agrees_with_libm),
        cmocka_unit_test(angles_and_lengths_agree_with_libm),
        cmocka_unit_test(resizing_keeps_the_direction_and_gives_the_length),
        cmocka_unit_test(the_nearest_point_stays_on_the_segment),
        cmocka_unit_test(ranges_and_cones_include_their_edges),
        cmocka_unit_test(random_draws_cover_their_range_evenly),
        cmocka_unit_test(the_generator_is_splitmix64_and_its_streams_differ),
        cmocka_unit_test(a_digest_notices_order_and_zeroes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
