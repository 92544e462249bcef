/* The figures that gloam-sim reports, from histories whose right answers are known. */
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "bots/meter.h"
#include "support/test.h"
#include "support/trend.h"

#define MS(count) ((uint64_t)(count)*NS_A_MS)

/* It began to play at 1000 ms, on tick 7, and has an input due every 50 ms from 1010. */
static int setup(void **state)
{
    Meter *meter = *state = NEW(Meter, 1);
    meter->tally = NEW(Tally, 1);
    meter_begin(meter, MS(1000), 7, MS(1010), MS(50));
    return 0;
}

static int teardown(void **state)
{
    Meter *meter = *state;
    tally_free(meter->tally);
    free(meter->tally);
    meter_free(meter);
    free(meter);
    return 0;
}

static int compare(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void a_percentile_is_at_most_one_percent_high_at_any_scale(void **state)
{
    Histogram *histogram = &((Meter *)*state)->tally->lag_us;
    assert_int_equal(histogram_percentile(histogram, 50), 0);
    Rng rng = rng_stream(test_seed(1), 0);
    uint64_t values[1000];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        uint32_t shift = 32 + rng_below(&rng, 32);
        values[i] = rng_next(&rng) >> shift;
        histogram_add(histogram, values[i]);
    }
    qsort(values, COUNT_OF(values), sizeof *values, compare);
    for (int percent = 1; percent <= 100; percent++) {
        uint64_t exact = values[percent * 10 - 1];
        assert_in_range(histogram_percentile(histogram, percent), exact, exact + exact / 100);
    }
    assert_int_equal(histogram_percentile(histogram, 100), values[COUNT_OF(values) - 1]);
    histogram_add(histogram, UINT64_MAX);
    assert_int_equal(histogram_percentile(histogram, 100), UINT32_MAX);
}

static void latency_runs_from_when_an_input_was_due_however_late_it_was_sent(void **state)
{
    Meter *meter = *state;
    for (int i = 0; i < 3; i++)
        meter_input_sent(meter, MS(1120));
    meter_observe(meter, MS(1130), 8, 2);
    meter_observe(meter, MS(1140), 8, 2);
    const Histogram *latency = &meter->tally->input_latency_us;
    assert_int_equal(latency->count, 2);
    assert_int_equal(latency->sum, 120000 + 70000);
    assert_int_equal(meter->tally->lag_us.most, 110000);
    assert_false(meter_settled(meter));

    meter_observe(meter, MS(1150), 9, 1000); /* A server cannot acknowledge what was not sent. */
    assert_int_equal(latency->count, 3);
    assert_true(meter_settled(meter));
}

static void time_between_connections_counts_toward_no_rate(void **state)
{
    Meter *meter = *state;
    meter_input_sent(meter, MS(1010));
    meter_observe(meter, MS(1200), 11, 0);
    meter_end(meter, MS(1250));
    meter_begin(meter, MS(9000), 1, MS(9010), MS(50));
    meter_observe(meter, MS(9100), 3, 0);
    assert_int_equal(meter->tally->server_ticks, 6);
    assert_int_equal(meter->tally->server_ticks_ns, MS(300));
    assert_int_equal(meter->tally->played_ns, MS(350));
    assert_int_equal(meter->tally->inputs_unacknowledged, 1);
    assert_int_equal(meter_next_due_ns(meter), MS(9010));
}

static void inputs_that_a_lost_connection_never_answers_count_with_their_wait(void **state)
{
    Meter *meter = *state;
    meter_input_sent(meter, MS(1010));
    meter_input_sent(meter, MS(1060));
    meter_give_up(meter, MS(3010));
    meter_end(meter, MS(3010));
    assert_int_equal(meter->tally->input_latency_us.sum, 2000000 + 1950000);
    assert_int_equal(meter->tally->inputs_unacknowledged, 2);
}

static void a_rest_puts_off_later_inputs_and_shortens_no_wait(void **state)
{
    Meter *meter = *state;
    meter_input_sent(meter, MS(1010));
    meter_rest(meter, 2);
    meter_rest(meter, 1);
    assert_int_equal(meter_next_due_ns(meter), MS(1160));
    meter_observe(meter, MS(1100), 8, 1);
    assert_int_equal(meter->tally->input_latency_us.sum, 90000);
    meter_rest(meter, 1);
    assert_int_equal(meter_next_due_ns(meter), MS(1210));
}

/* Every byte is set, so that a member which the merge forgets shows. */
static void a_merge_carries_every_member_of_a_tally(void **state)
{
    Tally *into = ((Meter *)*state)->tally, *from = NEW(Tally, 1);
    memset(from, 1, sizeof *from);
    memset(&from->worlds, 0, sizeof from->worlds);
    memset(&from->problems, 0, sizeof from->problems);
    tally_merge(into, from);
    assert_memory_equal(into, from, offsetof(Tally, tick_rate) + sizeof from->tick_rate);
    assert_memory_equal(&into->played_ns, &from->played_ns,
                        sizeof *from - offsetof(Tally, played_ns));
    free(from);
}

static void a_harvest_counts_as_saved_once_and_only_when_the_server_says_so(void **state)
{
    Meter *meter = *state;
    meter_harvested(meter, 4, true);
    meter_harvested(meter, 6, true);
    meter_saved(meter, 3);
    assert_int_equal(meter->tally->harvests_saved, 0);
    meter_saved(meter, 4);
    meter_saved(meter, 5);
    assert_int_equal(meter->tally->harvests_saved, 1);
    assert_false(meter_settled(meter));
}

static void a_harvest_that_a_crash_undid_is_not_saved_by_the_reuse_of_its_number(void **state)
{
    Meter *meter = *state;
    meter_harvested(meter, 4, true);
    meter_harvested(meter, 5, true);
    meter_rewind(meter, 4);
    meter_saved(meter, 9);
    assert_int_equal(meter->tally->harvests, 2);
    assert_int_equal(meter->tally->harvests_saved, 1);
    assert_int_equal(meter->tally->harvests_undone, 1);
}

static void a_steady_leak_is_a_trend_and_a_warm_up_or_a_spike_is_none(void **state)
{
    (void)state;
    double leaking[90], settling[90];
    for (int i = 0; i < 90; i++) {
        leaking[i] = 1000 + i;
        settling[i] = i < 30 ? i * 30 : i % 9 == 8 && i > 60 ? 5000 : 1000;
    }
    assert_false(trend_judge(leaking, 90, 2, 10).flat);
    assert_true(trend_judge(leaking, 90, 2, 30).flat);
    assert_true(trend_judge(settling, 90, 0, 0).flat);
}

int main(void)
{
#define TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)
    const struct CMUnitTest tests[] = {
        TEST(a_percentile_is_at_most_one_percent_high_at_any_scale),
        TEST(latency_runs_from_when_an_input_was_due_however_late_it_was_sent),
        TEST(time_between_connections_counts_toward_no_rate),
        TEST(inputs_that_a_lost_connection_never_answers_count_with_their_wait),
        TEST(a_rest_puts_off_later_inputs_and_shortens_no_wait),
        TEST(a_merge_carries_every_member_of_a_tally),
        TEST(a_harvest_counts_as_saved_once_and_only_when_the_server_says_so),
        TEST(a_harvest_that_a_crash_undid_is_not_saved_by_the_reuse_of_its_number),
        TEST(a_steady_leak_is_a_trend_and_a_warm_up_or_a_spike_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
