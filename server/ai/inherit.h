/* inherit.h: what brains keep when the content is reloaded: their states, and the entities, places,
 * counters and stamps that they remember, all by name. Claims, marks and contacts are let go, and
 * the work of each state starts over. */
#pragma once
#include "ai/mind.h"

/* `successors` gives the new entity, if any, for each slot of the old world. */
void inherit_minds(Ai *from, Ai *to, const EntityId *successors);
