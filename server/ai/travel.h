/* travel.h: getting about. It turns a goal into a path, and the path into legs.
 *
 * Creatures pass through one another, so none can block another. But each reserves the cell on
 * which it will stop, so none rests on another. An action asks for its trip again each time that
 * it runs; a trip that nothing asks for ends on the nearest free cell. */
#pragma once
#include "ai/thought.h"

void travel_begin(Ai *ai, Mind *mind, Cell at);
void travel_end(Ai *ai, Mind *mind);

/* Something else has moved it or stopped it, so that its path is void. */
void travel_disturb(Ai *ai, Entity *creature);
void travel_answer(Ai *ai, Entity *creature, const NavAnswer *answer);

/* At the start of a thought: goes on to the next leg. Returns whether the trip has ended or is
 * blocked, which its action needs to know. */
bool travel_update(Thought *thought);
/* After its actions have run. */
void travel_conclude(Thought *thought);

typedef enum {
    TRIP_TO_STAY,  /* To rest on the cell, or on the nearest that is free. */
    TRIP_PASSING,  /* To that very cell, on the way to somewhere else. */
    TRIP_STRAIGHT, /* As to stay, but in a straight line where that is clear. */
} TripType;

/* Failed when the cell cannot be reached. */
Status travel_to(Thought *thought, Cell goal, Gait gait, TripType type);

/* Sends it along a straight leg of that many ticks, whatever it was doing. */
void travel_throw(Thought *thought, Vec to, uint32_t ticks);

/* Cells a second. */
Fix travel_speed(const Thought *thought, Gait gait);
