/* Histograms, their text, and the history's ring. */
#include "admin/dials.h"

#include <stdlib.h>

#include "admin/exposition.h"
#include "support/test.h"

static void buckets_are_cumulative_and_hold_their_bound(void **state)
{
    (void)state;
    Durations durations = durations_of_ticks();
    static const uint64_t ns[] = {0, 50000000, 50000001, 9000000000};
    for (size_t i = 0; i < COUNT_OF(ns); i++)
        durations_observe(&durations, ns[i]);
    Text text = {0};
    Exposition page = {.out = &text};
    expose_histogram_family(&page, "t", "Help.");
    expose_durations(&page, NULL, &durations);
    expose_sample(&page, LABELS("a", "\"\\\n", "b", ""), 123456789012345);
    assert_contains(text_get(&text), "# TYPE t histogram\nt_bucket{le=\"5e-05\"} 1\n");
    assert_contains(text_get(&text), "t_bucket{le=\"0.045\"} 1\nt_bucket{le=\"0.05\"} 2\n"
                                     "t_bucket{le=\"0.06\"} 3\n");
    assert_contains(text_get(&text), "t_bucket{le=\"2.5\"} 3\nt_bucket{le=\"+Inf\"} 4\n"
                                     "t_sum 9.100000001\nt_count 4\n");
    assert_contains(text_get(&text), "t{a=\"\\\"\\\\\\n\",b=\"\"} 123456789012345\n");
    text_free(&text);

    for (uint32_t i = 1; i < durations.bound_count; i++) {
        uint32_t below = durations.bounds_us[i - 1], bound = durations.bounds_us[i];
        bool fine = below >= 1000 && bound <= 60000;
        assert_in_range(bound, below + 1, fine ? below + below / 4 : UINT32_MAX);
    }
}

static void the_history_keeps_the_last_ten_minutes_a_second_at_a_time(void **state)
{
    (void)state;
    enum { SECONDS = 700 };
    Dials *dials = dials_create();
    ServerReadings server = {.tick_rate = 20};
    WorldReadings worlds[] = {{.name = "goes"}, {.name = "stays"}};
    for (uint64_t tick = 0; tick <= (uint64_t)SECONDS * 20; tick++) {
        server.ticks.count = tick;
        server.bytes_out = tick * 7;
        server.last_tick_ns = tick % 20 == 9 ? 5000 - tick / 20 : 1;
        worlds[1].phase_ns[PHASE_STORE] = tick * 3;
        worlds[1].players = tick / 20;
        uint32_t gone = tick > 6000;
        dials_post(dials, &server, worlds + gone, 2 - gone, 1000 + tick * 50 + tick % 7);
    }
    Sample sample = {0};
    uint64_t second = SECONDS - HISTORY_SAMPLES;
    while (dials_next_sample(dials, sample.time_ms, &sample)) {
        assert_int_equal(sample.longest_tick_ns, 5000 - second++);
        assert_int_equal(sample.ticks, 20);
        assert_int_equal(sample.bytes_out, 140);
        assert_int_equal(sample.worlds.count, second > 300 ? 1 : 2);
        const WorldSample *world = &sample.worlds.items[sample.worlds.count - 1];
        assert_int_equal(world->players, second);
        assert_int_equal(world->ns, 60);
    }
    assert_int_equal(second, SECONDS);
    free(sample.worlds.items);
    dials_destroy(dials);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buckets_are_cumulative_and_hold_their_bound),
        cmocka_unit_test(the_history_keeps_the_last_ten_minutes_a_second_at_a_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
