/* steer.h: takes a scripted player to a cell, with the inputs that a client could send. */
#pragma once
#include "sim/world.h"

/* Zeroed has no way planned. */
typedef struct {
    bool planned;
    bool cut_off; /* There was no way to the goal, though one may open. */
    Cell goal;
    NavPath path;
    uint8_t next;       /* The point of the path that they are making for. */
    Vec expected;       /* Where the last input should have put them. */
    uint32_t unsettled; /* Ticks for which a door may yet change the way. */
} Steering;

/* One tick's input toward the goal, or as near to it as they can get. It stands still, at the
 * gait given, once they are there and while a closed door is in the way. */
WalkerInput steer(Steering *steering, const World *world, const Walker *walker, Cell goal,
                  Gait gait);
