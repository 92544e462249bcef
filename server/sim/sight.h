/* sight.h: the cells that a player can see, or very nearly.
 *
 * Each cell holds how many steps the player and someone in that cell would have to take, between
 * them, to come into each other's sight. No step passes a wall or a closed door, so the margin
 * reaches round corners and never through anything:
 *
 *     . . . . . . . .        @  the player       .  in sight
 *     @ . . . . . . .        1  one step out of sight, and so on
 *     # # # # # . # #
 *     - - - 3 2 1 2 3        -  too far to count
 */
#pragma once
#include "sim/world.h"

/* What is this many steps out of sight is told, so that it does not pop in; and once told, it is
 * kept for one step more, so that it does not flicker. */
enum { SIGHT_MARGIN_STEPS = 2, SIGHT_KEEP_STEPS = 3 };

typedef struct {
    Cell cell;
    bool shut;
} SightDoor;

/* Zeroed sees nothing. */
typedef struct {
    Cell centre;
    int32_t reach;
    ARRAY(uint8_t) steps;   /* A square round the centre, row by row. */
    ARRAY(SightDoor) doors; /* Those on which it depends, as they were. */
} Sight;

/* Where a player looks and listens from. */
Vec sight_viewpoint(const World *world, const Character *character);

/* It is cheap unless they have moved to another cell or a door in view has swung. */
void sight_update(Sight *sight, const Grid *grid, Vec viewpoint, Fix radius);
void sight_free(Sight *sight);

/* More than SIGHT_KEEP_STEPS for a cell that is well out of sight. The radius is for the caller to
 * check: some cells beyond it count as seen. */
uint32_t sight_steps(const Sight *sight, Cell cell);
