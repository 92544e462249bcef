/* doors.h: doors that swing. One is passable from the moment it starts to open. It stops feet
 * from the moment it starts to shut, and sight and shots once it has. */
#pragma once
#include "sim/world.h"

/* While the world is being made, before its Nav. */
void door_add(World *world, const Marker *marker);

/* NULL when the cell has none. */
Entity *door_at(const World *world, Cell cell);

static inline bool door_is_open(const Entity *door)
{
    return door->state == STATE_OPEN || door->state == STATE_OPENING;
}

/* Does nothing to a locked door. */
void door_open(World *world, const Entity *by, Entity *door);
Outcome door_close(World *world, const Entity *by, Entity *door);
void door_bang(World *world, const Entity *by, const Entity *door);

/* A player opens or shuts it, and unlocks it first if they carry its key. */
Outcome door_use(World *world, const Entity *player, Entity *door);

/* A locked door is a wall to every creature. An open one shuts once the doorway is clear. */
void door_set_locked(World *world, Entity *door, bool locked);
void door_restore_lock(World *world, Entity *door, bool locked);
/* At once and without a sound. Does nothing to a locked door. */
void door_restore_open(World *world, Entity *door, bool open);
/* Puts every door as the map has it. */
void doors_reset(World *world);

void doors_swing(World *world);
