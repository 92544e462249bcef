/* scenario.h: a scenario file, read and checked. docs/scenarios.md has the format. */
#pragma once
#include "content/content.h"
#include "harness/scenario/expect.h"
#include "harness/scenario/script.h"

#define SCENARIO_MOST_SEEDS 100000

/* A creature or a player that the file lists. */
typedef struct {
    const Yaml *source;
    Command command; /* What brings them in. */
    Angle facing;
    const Stack *items; /* Besides their kit. */
    uint32_t item_count;
} Entrant;

typedef struct {
    const char *path;
    Content *content;
    WorldDef world;
    uint64_t seed;  /* The first. */
    uint32_t seeds; /* How many runs, with that seed and those after it. */
    Moment last;
    Cast listed;             /* Their names and kinds. */
    ARRAY(Entrant) entrants; /* In the same order. */
    ARRAY(ScriptLine) script;
    ARRAY(Expectation) expectations;
    Arena arena;
} Scenario;

/* `game` gives the config's path and overrides. NULL after reporting at least one error. */
Scenario *scenario_load(const char *path, ContentOptions game, Problems *problems);
void scenario_destroy(Scenario *scenario); /* Accepts NULL. */

/* The keys of the file, and of its creatures and players. Each list ends with NULL. */
extern const char *const scenario_keys[], *const scenario_creature_keys[],
                                              *const scenario_player_keys[];
