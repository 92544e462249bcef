/* foresight.h: a thought is mostly waiting for memory, so that is asked for some turns ahead. */
#pragma once
#include "ai/mind.h"

/* Call it before each thought, with the slots that have yet to think. It changes nothing. */
void foresight_prefetch(const Ai *ai, const uint32_t *due, uint32_t count);
