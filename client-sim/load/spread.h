/* spread.h: the worlds over which --spread deals the bots. */
#pragma once
#include "base/text.h"
#include "bots/swarm.h"

/* Asks the plan's server for its worlds, and adds the names of the plan's worlds, or of all if it
 * has none, to `names` with commas. A world with copies gives their names. It returns an exit
 * status, having said why unless that is EXIT_FINE. */
int spread_find(const SwarmPlan *plan, Text *names);
