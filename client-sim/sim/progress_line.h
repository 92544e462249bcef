/* progress_line.h: a line on standard error that shows how the run is going. A terminal has it
 * redrawn in place; a file or a pipe gets a new one every few seconds. */
#pragma once
#include "run.h"

typedef struct {
    bool terminal;
    uint64_t began_ms, next_ms;
    uint64_t server_ticks, server_ticks_ns; /* At the last line. */
} Progress;

Progress progress_begin(uint64_t now_ms);
/* Does nothing until a line is due. */
void progress_show(Progress *progress, const Run *run, uint64_t now_ms);
void progress_end(const Progress *progress);
