/* log.h: one line a message, as text or JSON, with the time in UTC. Any thread may write. */
#pragma once
#include <stdio.h>

#include "base/log_level.h"
#include "base/text.h"

typedef struct {
    FILE *out;
    LogLevel least; /* Lower levels are left out. */
    LogFormat format;
    /* If set, it takes each line, with its newline, in place of `out`. */
    void (*take)(void *taker, LogLevel level, const Text *line);
    void *taker;
} Log;

/* What a line is about. Each may be NULL. JSON has them as fields. Text has only the world, before
 * the message, so the message must say the rest too. */
typedef struct {
    const char *world, *event, *player, *address, *reason;
} LogFields;

/* A NULL log is silent. Control characters and bytes that are not UTF-8 are written as '?'. */
void log_about(const Log *log, LogLevel level, const LogFields *fields, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

#define log_write(log, level, ...) log_about((log), (level), &(LogFields){0}, __VA_ARGS__)
#define log_world(log, level, name, ...)                                                           \
    log_about((log), (level), &(LogFields){.world = (name)}, __VA_ARGS__)
