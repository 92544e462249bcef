/* expect.h: one entry of a scenario's `expect`. */
#pragma once
#include "harness/scenario/facts.h"
#include "harness/scenario/pattern.h"

/* The share of the seeds for which an expectation must hold. */
typedef struct {
    Fix at_least, at_most;
} PassRate;

typedef struct {
    const Yaml *source;
    enum {
        EXPECT_EVENTS,   /* `pattern`, so many times. */
        EXPECT_NEVER,    /* Nobody is in, or passes through, the states that `pattern` enters. */
        EXPECT_SOMETIME, /* `check` holds at one moment at least. */
        EXPECT_ALWAYS,   /* `check` holds at every moment that it finds anybody, and finds some. */
    } type;
    Moment first, last;
    PassRate rate;
    Check check;
    Pattern pattern;
    Range times;    /* For each of the pattern's `who`, or for everyone together with no `who`. */
    Range how_many; /* Of `who`, for whom `times` holds. All, when it is not given. */
    Range in_all;   /* The sum over `who`. */
} Expectation;

/* Reads the keys `at_least` and `at_most`. With neither, it gives `usual`. */
PassRate pass_rate_read(const Reader *reader, const Yaml *map, PassRate usual);
bool pass_rate_holds(PassRate rate, uint32_t passed, uint32_t runs);

Expectation expectation_read(const Reader *reader, const Yaml *map, PassRate usual);

/* The keys of an expectation besides those of its pattern, or its check. They end with NULL. */
extern const char *const expectation_event_keys[], *const expectation_fact_keys[];
