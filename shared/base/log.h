/* log.h: one line a message, with the time in UTC. Any thread may write. */
#pragma once
#include <stdio.h>

#include "base/log_level.h"

typedef struct {
    FILE *out;
    LogLevel least; /* Lower levels are left out. */
} Log;

/* A NULL log is silent. Control characters in the message are written as '?'. */
void log_write(const Log *log, LogLevel level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
