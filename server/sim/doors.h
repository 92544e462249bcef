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

void door_open(World *world, const Entity *by, Entity *door);
Outcome door_close(World *world, const Entity *by, Entity *door);
void door_bang(World *world, const Entity *by, const Entity *door);

void doors_swing(World *world);
