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

bool travel_reachable(const Thought *thought, Cell cell);
/* Of the shortest path, or NAV_FAR when it is over `limit`. It is charged to the tick's budget. */
Fix travel_path_length(const Thought *thought, Cell to, Fix limit);
/* The same for every cell at once, to be read with nav_flood_distance. */
void travel_flood(const Thought *thought, Fix limit);
/* The first cell of that path; false when there is none within NAV_FLOOD_MOST. */
bool travel_first_step(const Thought *thought, Cell to, Cell *step);
/* Whether it could rest there: floor that is not reserved by another, not a doorway, and not a
 * mimic spot unless it has claimed that. */
bool travel_vacant(const Thought *thought, Cell cell);
/* Whether another creature has reserved it. */
bool travel_reserved(const Thought *thought, Cell cell);
/* Whether a body could go straight from where it is. */
bool travel_straight(const Thought *thought, Vec to);
/* Cells a second. */
Fix travel_speed(const Thought *thought, Gait gait);
