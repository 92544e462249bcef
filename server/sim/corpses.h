/* corpses.h: what the dead leave, from death until it is emptied or has rotted. */
#pragma once
#include "sim/world.h"

/* Makes the one corpse of a dying character: its inventory, and one roll of its kind's loot. */
Entity *corpse_make(World *world, Entity *dying);
/* What a player drops things into: a bundle at their feet, which is a corpse in all but name. It is
 * new or made fresh, so put something in it. NULL when the world has no room. */
Entity *corpse_bundle_at(World *world, const Entity *player);
/* Empty, and with no time set for it to rot. */
Entity *corpse_add(World *world, KindId kind, Vec position, Angle facing, uint64_t record);
void corpse_roll_loot(World *world, Entity *corpse);
void corpse_restore(World *world, const SavedCorpse *saved);

/* Takes one part of an item, or of the first if that is NO_ID. An emptied corpse goes. */
Outcome corpse_harvest(World *world, Entity *taker, Entity *corpse, ItemId item);

void corpses_rot(World *world);
/* Takes away all but the containers. */
void corpses_clear(World *world);
