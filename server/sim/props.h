/* props.h: things that stand still, and players who hide in them. */
#pragma once
#include "sim/world.h"

/* While the world is being made, before its Nav. */
void prop_add(World *world, const PropDef *prop);

bool prop_is_hiding_place(const World *world, const Entity *entity);

Outcome prop_hide(World *world, Entity *player, Entity *place);
/* Does nothing to a player who is not hidden. */
void prop_unhide(World *world, Entity *player);
