/* sizing.h: reckons a large fleet from the measured load. Nothing here is measured. */
#pragma once
#include "load.h"

/* These two need only the players' part of the load. */
uint32_t sizing_worlds_a_process(const Plan *plan, const Load *load);
uint32_t sizing_processes(const Plan *plan, const Load *load);

void sizing_print(const Plan *plan, const Load *load);
