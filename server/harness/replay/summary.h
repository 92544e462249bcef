/* summary.h: what a recording holds, without playing it. */
#pragma once
#include <stdio.h>

#include "harness/replay/playback.h"

/* Reads it to its end and prints a few lines. It prints nothing of a file that has no head. */
Played summary_print(Playback *playback, const char *path, FILE *out);

/* "the server stopped", for one that has played out and was not astray or bad. */
const char *summary_ending(const PlaybackState *state, Played played);
