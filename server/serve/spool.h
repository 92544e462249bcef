/* spool.h: stands between a log and a pipe, socket or terminal, whose reader may stall. A thread of
 * its own does the writing. Lines that find no room are dropped whole, and the log says how many.
 */
#pragma once
#include "base/log.h"

typedef struct Spool Spool;

enum { SPOOL_BYTES = 1 << 20 };

/* From now on the log's lines go through the spool. Call both while no other thread uses the log.
 * A log that goes to a file has no reader to wait for: it is left as it is, and this gives NULL. */
Spool *spool_start(Log *log);
/* Waits a second at most for the rest to be read. Accepts NULL. */
void spool_stop(Spool *spool);

uint64_t spool_dropped(Spool *spool); /* Lines, in all. Accepts NULL. */
