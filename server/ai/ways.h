/* ways.h: where a creature could get to from where it stands, and how far that is. */
#pragma once
#include "ai/thought.h"

/* The cell from which its paths start: its own, unless that has turned solid under it. */
Cell ways_footing(const Thought *thought);
/* The neighbour of `from` on the way to a point of a path. */
Cell ways_step_toward(Cell from, Cell to);

bool ways_reachable(const Thought *thought, Cell cell);
/* Of the shortest path, or NAV_FAR when it is over `limit`. It is charged to the tick's budget. */
Fix ways_length(const Thought *thought, Cell to, Fix limit);
/* The same for every cell at once, to be read with nav_flood_distance. */
void ways_flood(const Thought *thought, Fix limit);
/* The first cell of that path; false when there is none within NAV_FLOOD_MOST. */
bool ways_first_step(const Thought *thought, Cell to, Cell *step);
/* Whether a body could go straight from where it is. */
bool ways_straight(const Thought *thought, Vec to);
