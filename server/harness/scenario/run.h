/* run.h: runs a scenario with each of its seeds, and says what did not go as expected. */
#pragma once
#include "harness/picture/picture.h"
#include "harness/scenario/scenario.h"

/* The trace and the picture are of the first seed. */
typedef struct {
    FILE *report;        /* Gets "FILE:LINE: ..." for each failure. */
    FILE *trace;         /* Or NULL. */
    FILE *picture;       /* Or NULL. */
    PictureOptions view; /* Its titles are not read. */
    Moment first, last;  /* The part of the run that is drawn. */
    bool verbose;        /* Also reports the pass rate of each expectation that has one. */
} RunOptions;

/* Whether every expectation and every invariant held. */
bool scenario_run(const Scenario *scenario, const RunOptions *options);
