#include "serve/pace.h"
#include "support/test.h"

#define MS UINT64_C(1000000)

static uint32_t ticks_due(Pace *pace, uint64_t now_ns, uint64_t *skipped)
{
    uint32_t ticks = 0;
    while (pace_take_tick(pace, now_ns, skipped))
        ticks++;
    return ticks;
}

static void late_wakes_do_not_add_up(void **state)
{
    (void)state;
    uint64_t now = 5 * MS, skipped = 0, ticks = 0;
    Pace pace = pace_start(60, now);
    for (uint64_t end = now + 600000 * MS; now < end; now += pace_sleep_ns(&pace, now) + MS)
        ticks += ticks_due(&pace, now, &skipped);
    assert_int_equal(ticks, 60 * 600);
    assert_int_equal(skipped, 0);
}

static void the_socket_is_drained_five_times_a_tick(void **state)
{
    (void)state;
    uint64_t now = 0, skipped = 0, wakes = 0;
    Pace pace = pace_start(20, now);
    assert_true(pace_take_tick(&pace, now, &skipped));
    for (now += 3 * MS; !pace_take_tick(&pace, now, &skipped); wakes++)
        now += pace_sleep_ns(&pace, now);
    assert_int_equal(wakes, 5);
    assert_int_equal(now, 50 * MS);
}

static void a_short_stall_is_caught_up_and_a_long_one_is_not(void **state)
{
    (void)state;
    uint64_t skipped = 0;
    Pace pace = pace_start(20, 0);
    assert_int_equal(ticks_due(&pace, 200 * MS, &skipped), 5);
    assert_int_equal(skipped, 0);
    assert_int_equal(ticks_due(&pace, 10200 * MS, &skipped), 6);
    assert_int_equal(skipped, 200 - 6);
    assert_int_equal(ticks_due(&pace, 10250 * MS, &skipped), 1);
}

static void the_meter_reads_the_latest_ticks(void **state)
{
    (void)state;
    Meter meter = {0};
    assert_true(meter_read(&meter).ticks_per_second == 0);
    meter_add(&meter, 0, 900 * MS);
    for (uint64_t i = 0; i < METER_TICKS; i++)
        meter_add(&meter, (1000 + i * 100) * MS, (1000 + i * 100 + 1 + i % 2 * 2) * MS);
    MeterReading reading = meter_read(&meter);
    assert_float_equal(reading.ticks_per_second, 10, 0.001);
    assert_float_equal(reading.mean_ms, 2, 0.001);
    assert_float_equal(reading.max_ms, 3, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(late_wakes_do_not_add_up),
        cmocka_unit_test(the_socket_is_drained_five_times_a_tick),
        cmocka_unit_test(a_short_stall_is_caught_up_and_a_long_one_is_not),
        cmocka_unit_test(the_meter_reads_the_latest_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
