/* survival.h: hunger, and what players do with their things. Each action moves all of its items in
 * one step, so they reach the store in one commit. */
#pragma once
#include "sim/world.h"

/* Hunger grows, the starving suffer, and the well fed mend. */
void survival_step(World *world);

/* Eats or applies one. With NO_ID it takes whatever does the most good. */
Outcome survival_consume(World *world, Entity *player, ItemId item);

/* Makes an item by its recipe. With NO_ID it makes the first that it can. */
Outcome survival_craft(World *world, Entity *player, ItemId item);

/* These two move up to `count`; with 0, as many as a harvest takes. */
Outcome survival_drop(World *world, Entity *player, ItemId item, int32_t count);
Outcome survival_give(World *world, Entity *player, Entity *receiver, ItemId item, int32_t count);
