/* sleep.h: whole groups that are far from every player stand still, and cost nothing. */
#pragma once
#include "ai/ai.h"

/* Call it before anything moves in the step. */
void sleep_step(Ai *ai);
