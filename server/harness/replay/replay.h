/* replay.h: `gloam replay`, from a list of files and folders to an exit status. */
#pragma once
#include "harness/replay/filter.h"

typedef struct {
    TextList paths;
    Filter filter;
    enum { REPLAY_CHECK, REPLAY_TRACE, REPLAY_SUMMARY } mode;
    FILE *out, *err;
} ReplayOptions;

/* Plays the files that the filter touches, in the order in which they were begun. */
int replay_run(const ReplayOptions *options);
