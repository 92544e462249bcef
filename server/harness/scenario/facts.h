/* facts.h: what can be asked of a character, or of the world, at one moment. */
#pragma once
#include "harness/scenario/terms.h"

typedef struct {
    const struct Fact *items;
    uint32_t count;
    bool about_the_dead; /* So a kind stands for its dead too. */
} Facts;

typedef struct {
    Who who;
    Facts where; /* Narrows `who`. */
    Facts facts;
    Range how_many; /* Of `who`, for whom the facts hold. All, when it is not given. */
    Range corpses;
    ItemRanges total;
    const struct FlagRange *flags; /* The world's, or with `who` the players'. */
    uint32_t flag_count;
    const char *objective; /* A part of it, or NULL. */
    Choices rules_states;  /* With `who: world`: its rules are in one of these. */
} Check;

/* The state of the world's rules, or NULL. */
const char *scene_rules_state(const Scene *scene);

/* Reads a mapping, whose only other keys may be `own_keys`, which end with NULL. */
Check check_read(const Reader *reader, const Yaml *map, const char *const *own_keys);

typedef enum { CHECK_HOLDS, CHECK_FAILS, CHECK_FINDS_NOBODY } CheckResult;

/* Unless it holds, adds to `found` what is so instead. `found` may be NULL. */
CheckResult check_test(const Check *check, const Scene *scene, Text *found);

/* Each fact's key and its shape, as in content/kit/shapes.h. NULL past the last. */
const char *fact_key(size_t index, const char **shape);
/* The keys that go with some facts, and the other keys of a check. They end with NULL. */
extern const char *const fact_helper_keys[], *const check_own_keys[];
