/* sim.h: runs gloam-sim on a venue's server, as its `other` process, and reads the report. */
#pragma once
#include "support/venue.h"

/* It reports to FOLDER/report.json. The arguments end with NULL. */
void sim_launch(Venue *venue, ...) __attribute__((sentinel));
/* Sends the signal, unless that is 0, and returns the exit status. */
int sim_finish(Venue *venue, int signal);
const char *sim_output(Venue *venue);

/* The caller releases it. */
json_t *sim_report(const Venue *venue);
/* By a path with dots, which must be there. NaN for null. */
double sim_figure(const Venue *venue, const char *path);
int sim_count(const Venue *venue, const char *path);
