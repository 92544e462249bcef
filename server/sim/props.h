/* props.h: things that stand still, and players who hide in them. */
#pragma once
#include "sim/world.h"

/* While the world is being made, before its Nav. */
void prop_add(World *world, const PropDef *prop);

bool prop_is_hiding_place(const World *world, const Entity *entity);

/* Makes a creature that stands on a mimic spot a new prop to every client, and back. */
void prop_disguise(World *world, Entity *creature, const PropDef *spot);
/* Does nothing to a creature that is not disguised. */
void prop_reveal(World *world, Entity *creature);

Outcome prop_hide(World *world, Entity *player, Entity *place);
/* Where a player stands; or, in a hiding place that nobody can stand in, where they got in from.
 * The nearest floor might be beyond a wall. */
Vec prop_way_out(const World *world, const Character *character);
/* Does nothing to a player who is not hidden. */
void prop_unhide(World *world, Entity *player);
