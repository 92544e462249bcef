/* progress_line.h: a line on standard error that shows how the run is going. A terminal has it
 * redrawn in place; a file or a pipe gets a new one every few seconds. */
#pragma once
#include "load/run.h"

typedef struct {
    bool terminal;
    uint64_t next_seconds;
} Progress;

Progress progress_begin(void);
/* Does nothing until a line is due. The rates and times are those of `lately`. */
void progress_show(Progress *progress, const Run *run, const Window *lately, uint64_t seconds,
                   bool warming);
void progress_end(const Progress *progress);
