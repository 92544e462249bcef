/* That a track repeats, or differs from another, is more than a scenario can expect. */
#include <jansson.h>
#include <string.h>

#include "base/memory.h"
#include "support/test.h"

#define SCENARIO GLOAM_SOURCE_DIR "/tests/scenarios/haunt/a_paranoid_haunt_roams_without_rest.yaml"

enum { TICKS = 2400, SETTLED = 400, ROOMS_APART = 8 };

typedef struct {
    double x[TICKS], y[TICKS];
} Track;

static void read_track(const char *trace, const char *who, double top, Track *track)
{
    size_t count = 0;
    for (const char *end; count < TICKS && (end = strchr(trace, '\n')); trace = end + 1) {
        json_t *line = json_loadb(trace, (size_t)(end - trace), 0, NULL);
        const char *event = "";
        const char *name = "";
        double x = 0;
        double y = 0;
        if (json_unpack(line, "{s:s, s:s, s:F, s:F}", "event", &event, "who", &name, "x", &x, "y",
                        &y) == 0 &&
            strcmp(event, "sample") == 0 && strcmp(name, who) == 0) {
            track->x[count] = x;
            track->y[count++] = y - top;
        }
        json_decref(line);
    }
    assert_int_equal(count, TICKS);
}

/* Whether `later` goes where `track` went, that many ticks after it. */
static bool follows(const Track *track, const Track *later, size_t lag)
{
    for (size_t i = SETTLED; i + lag < TICKS; i++) {
        double x = track->x[i] - later->x[i + lag];
        double y = track->y[i] - later->y[i + lag];
        if (x * x + y * y > 0.01)
            return false;
    }
    return true;
}

/* The least lag, from `least` on, or -1. */
static int lag_of(const Track *track, const Track *later, size_t least)
{
    for (size_t lag = least; lag < (TICKS - SETTLED) / 2; lag++)
        if (follows(track, later, lag))
            return (int)lag;
    return -1;
}

static void a_paranoid_pattern_is_its_own_and_repeats(void **state)
{
    (void)state;
    static const char *const seeds[] = {"1", "2", "3"};
    static Track a;
    static Track b;
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        print_message("seed %s\n", seeds[i]);
        TestRun run = test_run("gloam", "scenario", SCENARIO, "--trace", "--seed", seeds[i], NULL);
        assert_int_equal(run.status, 0);
        read_track(run.out, "a", 0, &a);
        read_track(run.out, "b", ROOMS_APART, &b);
        test_run_free(&run);
        assert_true(lag_of(&a, &a, 1) > 100);
        assert_true(lag_of(&b, &b, 1) > 100);
        assert_int_equal(lag_of(&a, &b, 0), -1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_paranoid_pattern_is_its_own_and_repeats)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
