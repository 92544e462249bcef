/* manor.h: a small world with every shipped creature, rules, and all that can stand on a map. */
#pragma once
#include "support/rabble.h"

/* Adds its world's file to an input. `more` has its spawners and rules. */
void manor_add(Text *input, const char *more);

/* Paths are slow to find in it, so that some searches are always half done. */
#define MANOR_FULL                                                                                 \
    "rules: escape_the_manor\n"                                                                    \
    "path_budget: 3\n"                                                                             \
    "spawners:\n"                                                                                  \
    "  - {kind: wolf, creatures: 2}\n"                                                             \
    "  - {kind: deer, creatures: 2, when: day}\n"                                                  \
    "  - {kind: bear}\n"                                                                           \
    "  - {kind: mimic, count: 2}\n"                                                                \
    "  - {kind: stalker, route: [[2, 2], [20, 9]]}\n"                                              \
    "  - {kind: haunt, route: [[12, 2]]}\n"                                                        \
    "  - {kind: soldier, creatures: 2, route: [[2, 9], [20, 2]], alert_route: [[9, 9]]}\n"

/* Its game, before the first step. Its Defs have their capsule. */
Rabble manor_open(const char *more, uint64_t seed);
