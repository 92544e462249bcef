/* motion.h: every change of position, and the short memory of where everyone has been. */
#pragma once
#include "sim/world.h"

/* Cells a second, for a leap or a knock back: the most that any kind may run. */
#define MOTION_FASTEST_THROW FIX(30)

/* How far back an attack may be judged. */
#define MOTION_MEMORY_MS 250

/* Puts it there at rest, as if it had always been there. */
void motion_place(World *world, Entity *entity, Vec position);
void motion_halt(World *world, Entity *entity);

/* Starts a creature on a leg that ends exactly at `to` after that many ticks, at least 1. If the
 * way is shut when it gets there, it stops short and is listed in `bumped`. */
void motion_start(World *world, Entity *creature, Vec to, uint32_t ticks);

/* Takes up again a leg that was halted, moved on in time. Call it before motion_advance. */
void motion_resume(World *world, Entity *creature, Leg leg);

/* A player has stepped to `to` in this tick. The leg goes on for as long as the steps are equal. */
void motion_follow(World *world, Entity *player, Vec to);

/* Throws a character that far, or until something stops it. A creature is listed in `bumped`. */
void motion_push(World *world, Entity *entity, Vec throw_by);

/* Moves every creature along its leg. */
void motion_advance(World *world);

/* Where it was after a tick, which is brought into the remembered range. 0 is now. */
Vec motion_recall(const World *world, const Entity *entity, uint32_t tick);

/* A little more than anyone can have moved within the remembered range. */
#define MOTION_MEMORY_CELLS FIX(8)
