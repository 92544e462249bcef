/* ai.h: the brains of one world's creatures. */
#pragma once
#include "ai/mind.h"

/* Borrows the world. */
Ai *ai_create(World *world);
void ai_destroy(Ai *ai); /* Accepts NULL. */

/* A new member of a group, whose brain its kind must have. The world must have room. It has its
 * first thought in this step. */
Entity *ai_spawn(Ai *ai, KindId kind, Cell at, Angle facing, uint32_t group);

/* What thinks for the world's rules: an entity that no query finds and no client hears of. */
Entity *ai_add_director(Ai *ai);

/* Sets or clears ENTITY_FROZEN or ENTITY_ASLEEP. With both clear it goes on exactly as it was. */
void ai_set_stopped(Ai *ai, Entity *creature, uint16_t flag, bool on);

/* A held player cannot move or act, and a held creature is as if frozen. */
void ai_set_held(Ai *ai, Entity *character, bool held);

/* The cell must be walkable. */
void ai_teleport(Ai *ai, Entity *character, Cell to);

/* Hands out the tick's path budget, and the paths that were waited for. */
void ai_begin_step(Ai *ai);

/* Lets go of all that the dying hold, and tells their groups. Call it before combat_reap. */
void ai_bury(Ai *ai);

/* Takes a living creature out of the world, with all that it holds, and leaves no corpse. */
void ai_dismiss(Ai *ai, Entity *creature);

/* Runs every creature whose time has come. */
void ai_think(Ai *ai);

uint64_t ai_hash(const Ai *ai, uint64_t digest);
