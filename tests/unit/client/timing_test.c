#include "client/timing.h"

#include <math.h>

#include "base/rng.h"
#include "support/test.h"

/* Each snapshot takes from 0 to `spread_ms` to come, and each move is applied `lead_ticks` after
 * it is made. Returns how far behind the server the drawing is after ten seconds. */
static double ticks_behind(uint32_t spread_ms, uint32_t lead_ticks)
{
    Rng rng = rng_stream(test_seed(1), 0);
    Timing timing = timing_start(20, 100, 5000);
    for (uint32_t tick = 101; tick < 300; tick++) {
        timing_advance(&timing, tick * (uint64_t)50);
        timing_arrived(&timing, tick, tick * 50 + rng_below(&rng, spread_ms + 1));
        timing_applied(&timing, tick, (tick - lead_ticks) * 50.0);
    }
    return 299 - timing.draw_tick;
}

static void jitter_puts_the_drawing_farther_behind(void **state)
{
    (void)state;
    assert_true(fabs(ticks_behind(0, 0) - 1) < 0.01);
    /* Behind by a tick more than the latest arrival, but not by much more. */
    assert_true(ticks_behind(48, 0) > 1.7 && ticks_behind(48, 0) < 2.5);
}

static void a_slow_link_draws_ahead_but_only_so_far(void **state)
{
    (void)state;
    assert_true(fabs(ticks_behind(0, 5) + 0.5) < 0.01);
    assert_true(fabs(ticks_behind(0, 12) + 2) < 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jitter_puts_the_drawing_farther_behind),
        cmocka_unit_test(a_slow_link_draws_ahead_but_only_so_far),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
