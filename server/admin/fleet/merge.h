/* merge.h: the other processes' events, for one reader and on its thread. It keeps a stream open
 * to each, follows the fleet as processes come and go, and tells of whatever it cannot get. */
#pragma once
#include "admin/fleet/cursor.h"
#include "admin/http.h"

/* What a process says last to another that has had all of its events. */
#define MERGE_FAREWELL ": end\n"

typedef struct Merge Merge;

/* It goes on from `cursor`, or with an empty one from the next events, for which it waits until
 * the others have answered. With `only`, it follows that process and no other. */
Merge *merge_open(Request *request, const Cursor *cursor, const FleetMember *only);
void merge_close(Merge *merge); /* Accepts NULL. */

/* Takes in what has come, waiting up to `most_ms` for it. False, at once, if there is no other
 * process to hear from. */
bool merge_gather(Merge *merge, int most_ms);
/* The `event` and `data` lines of the next event that has come, or NULL. They last until the next
 * call. */
const char *merge_next(Merge *merge);

/* How many processes it follows, and how far it has come in each. */
uint32_t merge_width(const Merge *merge);
void merge_add_marks(const Merge *merge, Text *id);

/* Adds the lines of a gap. It takes over `missed`, which may be NULL, as may `error`. */
void merge_add_gap(Text *lines, const char *process, const char *reason, json_t *missed,
                   const char *error);
