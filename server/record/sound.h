/* sound.h: whether what was read from a recording fits together. The simulation trusts its own
 * state and the store, so it does not look for an index that leads nowhere. */
#pragma once
#include "sim/world.h"

/* Its indexes and places are within bounds, and its lists end. */
bool sound_world(const World *world);

/* It names only what the content has. For a reload, `old` is the world that it was taken from. */
bool sound_saved(const SavedWorld *saved, const Defs *defs, const World *old);
