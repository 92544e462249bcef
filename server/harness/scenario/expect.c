#include "harness/scenario/expect.h"

#include <math.h>

PassRate pass_rate_read(const Reader *reader, const Yaml *map, PassRate usual)
{
    const Yaml *least = yaml_get(map, "at_least"), *most = yaml_get(map, "at_most");
    if (!least && !most)
        return usual;
    PassRate rate = {0, FIX_ONE};
    yaml_number(least, 0, FIX_ONE, &rate.at_least, reader->problems);
    yaml_number(most, rate.at_least, FIX_ONE, &rate.at_most, reader->problems);
    return rate;
}

bool pass_rate_holds(PassRate rate, uint32_t passed, uint32_t runs)
{
    /* Rounded as the bounds were, so that 6 of 10 is at least 60%. */
    Fix share = fix_from_double((double)passed / runs);
    bool needs_all = rate.at_least == FIX_ONE;
    return needs_all ? passed == runs : share >= rate.at_least && share <= rate.at_most;
}

static void read_span(const Reader *reader, const Yaml *value, Expectation *expectation)
{
    if (value->type != YAML_LIST || value->count != 2) {
        yaml_mismatch(value, "two times in seconds, such as [1, 2.5]", reader->problems);
        return;
    }
    if (read_moment(reader, &value->items[0], &expectation->first) &&
        read_moment(reader, &value->items[1], &expectation->last) &&
        expectation->first > expectation->last)
        yaml_error(value, reader->problems, "`%s` ends before it starts", value->key);
}

/* With no time given, facts are about the end, and events about the whole run. */
static void read_times(const Reader *reader, const Yaml *map, Expectation *expectation)
{
    const Yaml *t = yaml_get(map, "t"), *between = yaml_get(map, "between");
    const Yaml *always = yaml_get(map, "always");
    bool throughout = always != NULL;
    if (always && always->type == YAML_SCALAR) {
        if (yaml_flag(always, &throughout, reader->problems) && !throughout)
            yaml_mismatch(always, "true, or two times in seconds", reader->problems);
        always = NULL;
    }
    if (throughout && expectation->type == EXPECT_SOMETIME)
        expectation->type = EXPECT_ALWAYS;
    expectation->first = expectation->type == EXPECT_SOMETIME ? reader->last : 0;
    expectation->last = reader->last;

    const Yaml *span = between ? between : always;
    if ((t && span) || (between && always))
        yaml_error(map, reader->problems, "give the time once: as `t`, `between` or `always`");
    else if (span)
        read_span(reader, span, expectation);
    else if (read_moment(reader, t, &expectation->first))
        expectation->last = expectation->first;
    if (expectation->first > reader->last)
        yaml_error(map, reader->problems, "this is about t = %g, but the scenario ends at %g",
                   moment_seconds(reader->defs, expectation->first),
                   moment_seconds(reader->defs, reader->last));
    expectation->last = MIN(expectation->last, reader->last);
}

#define SHARED_KEYS "t", "between", "at_least", "at_most"

const char *const expectation_event_keys[] = {SHARED_KEYS, "times", "how_many", "in_all", NULL};

static void read_events(const Reader *reader, const Yaml *map, Expectation *expectation)
{
    expectation->pattern = pattern_read(reader, map, yaml_get(map, "enters") ? "enters" : NULL,
                                        expectation_event_keys);
    expectation->times = read_range(reader, yaml_get(map, "times"));
    expectation->how_many = read_range(reader, yaml_get(map, "how_many"));
    expectation->in_all = read_range(reader, yaml_get(map, "in_all"));
    if (expectation->how_many.given || expectation->in_all.given)
        yaml_require(map, "who", reader->problems);
    if (!expectation->times.given && (expectation->how_many.given || !expectation->in_all.given))
        expectation->times = (Range){true, 1, INFINITY};
}

const char *const expectation_fact_keys[] = {SHARED_KEYS, "always", "enters",
                                             "never",     "event",  NULL};

Expectation expectation_read(const Reader *reader, const Yaml *map, PassRate usual)
{
    static const char *const never_keys[] = {SHARED_KEYS, NULL};
    Expectation expectation = {.source = map};
    if (!yaml_is_map(map, reader->problems))
        return expectation;
    if (yaml_get(map, "enters") || yaml_get(map, "event")) {
        expectation.type = EXPECT_EVENTS;
        read_events(reader, map, &expectation);
    } else if (yaml_get(map, "never")) {
        expectation.type = EXPECT_NEVER;
        expectation.pattern = pattern_read(reader, map, "never", never_keys);
        yaml_require(map, "who", reader->problems);
    } else {
        expectation.type = EXPECT_SOMETIME;
        expectation.check = check_read(reader, map, expectation_fact_keys);
    }
    read_times(reader, map, &expectation);
    expectation.rate = pass_rate_read(reader, map, usual);
    return expectation;
}
