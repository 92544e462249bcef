/* invariants.h: what must be so after every step of any world, whatever its content:
 *
 *   - nobody stands in a wall, water, low cover or a closed door
 *   - nobody moves faster than they can, teleports and respawns aside
 *   - no two creatures rest on one cell for long
 *   - what everyone holds adds up to the world's totals of each item
 *   - every change of state has a reason */
#pragma once
#include "base/text.h"
#include "record/cast.h"

#define INVARIANT_SHARED_CELL_SECONDS 3

/* Zeroed is fresh. */
typedef struct {
    ARRAY(struct Watched) watched; /* By actor. */
    Table resting;
} Invariants;

/* Call it after every step, once the cast has followed it. Returns
 * false, and adds to `breach` what is wrong, when something is. */
bool invariants_hold(Invariants *invariants, const World *world, const Cast *cast, Text *breach);
void invariants_free(Invariants *invariants);
