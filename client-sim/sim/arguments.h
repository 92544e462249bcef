/* arguments.h: what gloam-sim's command line and environment ask for. */
#pragma once
#include "base/options.h"
#include "load/run.h"
#include "load/thresholds.h"

/* Zeroed is empty. The plan borrows from the rest, and from argv. It has no scraper yet. */
typedef struct {
    RunPlan plan;
    bool search;
    Thresholds thresholds;
    TextList reports;
    Text servers, worlds, admins; /* With commas. */
    Text password, key, admin_token;
} Arguments;

/* Returns true when the test should run. Otherwise `status` is the exit status, and either all has
 * been said or `error` has the cause. */
bool arguments_read(Arguments *arguments, int argc, char **argv, int *status, Text *error);
void arguments_free(Arguments *arguments);
