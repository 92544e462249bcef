/* ranging.h: walking distances from one cell to others, as nav_distance gives them. It works in its
 * own memory and at no charge, for those who must not alter the course of a world. */
#pragma once
#include "nav/flood.h"

/* Zeroed is ready for ranging_begin. */
typedef struct {
    const Nav *nav;
    Mover mover;
    FloodOrder order;
    Flood flood;
    uint32_t visited; /* By the searches for single cells. */
    bool flooded;
} Ranging;

/* Gives the distance, or NAV_FAR, if that needs no search. */
bool ranging_at_once(const Nav *nav, Mover mover, Cell from, Cell to, Fix limit, Fix *distance);

/* The grid must stay as it is until the last ranging_to. */
void ranging_begin(Ranging *ranging, const Nav *nav, Mover mover, Cell from, Fix limit,
                   Fix door_cost);
/* NAV_FAR when it is over the limit. */
Fix ranging_to(Ranging *ranging, Cell to);
void ranging_free(Ranging *ranging);
