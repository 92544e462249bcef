/* lanes.h: deals a plan's faults out to lanes, and runs those side by side. Each lane is a process
 * with a stage of its own, since most of a fault's time goes on waiting for leases and clients. */
#pragma once
#include "plan.h"

/* Adds every lane's score to `total`. False if any lane failed, which has then said why on standard
 * error, and the others have stopped early. SIGINT and SIGTERM stop them all in the same way. */
bool lanes_run(const Plan *plan, Score *total);
