/* story.h: the trace of a replay. Its lines are a scenario's, with the time of day, the world and
 * ids added. A name comes from the entity itself, `wolf#1048617`, so it is the same from whichever
 * file the replay starts, and nothing is remembered from one step to the next. */
#pragma once
#include "harness/replay/filter.h"
#include "harness/replay/playback.h"

/* Set the first two. */
typedef struct {
    const Filter *filter;
    FILE *out;
    uint64_t lines;

    const PlaybackState *now;
    Table gone; /* The step's events by `who`: they may be all that is left of an entity. */
    Cast cast;  /* Those whom one line names. */
} Story;

/* Prints what has just been played, as far as the filter wants it. */
void story_tell(Story *story, const PlaybackState *now, Played played);
void story_free(Story *story);
