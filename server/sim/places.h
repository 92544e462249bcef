/* places.h: finding somewhere to stand. */
#pragma once
#include "sim/world.h"

/* The nearest cell that is walkable and always will be, or `cell` on the grid if there is none. */
Cell place_nearest_floor(const World *world, Cell cell);

/* The position itself if a player can walk there from a spawn, or else the nearest that is.
 */
Vec place_nearest_reachable(const World *world, Vec position);

/* Likewise for a player's body, which is also drawn in from anything that it would overlap: a
 * walker is stopped only by what it is not yet touching. */
Vec place_for_body(const World *world, Vec position);

/* As place_for_body, for what was at `position` in the world before a reload. What was shut in
 * already, as behind a locked door, stays so. */
Vec place_carried_over(const World *world, const World *old, Vec position);

/* A random cell of floor within a rectangle, or near it. */
Cell place_in_area(const World *world, Rng *rng, Cell low, Cell high);

Cell place_for_player(World *world);

/* Whether any part of a character is in a cell. It must not turn solid then, or they could walk
 * on through it. `except` may be NULL. */
bool place_taken(const World *world, Cell cell, const Entity *except);

/* Whether someone stands near enough to use a thing, with no wall between. */
bool place_in_reach(const World *world, const Entity *user, const Entity *thing);

/* The nearest thing in reach that `wanted` accepts. With none, `outcome` says why: there is one
 * a little too far off, or none at all. */
Entity *place_nearest_in_reach(const World *world, const Entity *user, uint32_t tags,
                               bool (*wanted)(const World *, const Entity *), Outcome *outcome);
