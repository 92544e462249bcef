/* faults.h: times takeovers, hand-overs and failovers in a fleet of three on a Redis Cluster. */
#pragma once
#include "plan.h"

/* Prints their table. */
void faults_measure(const Plan *plan);
