/* happenings.h: tells creatures of the hits, sounds, shots and hidings that they would notice. */
#pragma once
#include "ai/thought.h"

/* Keeps a happening for its next decision, and forces one if it is urgent. */
void happenings_tell(Ai *ai, Entity *creature, Happening happening, Happened what);

/* Passes on to creatures the world's events that have not been passed on yet. */
void happenings_notice_events(Ai *ai);
