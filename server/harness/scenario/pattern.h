/* pattern.h: which lines of a trace an expectation is about. */
#pragma once
#include "harness/scenario/terms.h"
#include "record/trace.h"

typedef struct {
    TraceEvent event;
    Who who;
    bool of_world;  /* `who: world`, for what its rules do. */
    Choices enters; /* States that it goes into from outside, or into afresh. */
    const struct Filter *filters;
    uint32_t filter_count;
} Pattern;

/* Reads a mapping that has the key `event`, or else `state_key`, which names the states entered.
 * Its only other keys may be `who`, the event's fields, and `own_keys`, which end with NULL. */
Pattern pattern_read(const Reader *reader, const Yaml *map, const char *state_key,
                     const char *const *own_keys);
bool pattern_matches(const Pattern *pattern, const Scene *scene, const TraceLine *line);
