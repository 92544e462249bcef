/* serve.h: the running server: its clock, its ports and its worlds. */
#pragma once
#include "base/log.h"
#include "content/content.h"
#include "serve/spool.h"

typedef struct {
    const Content *content;
    const ContentOptions *source; /* What it was loaded with, for reloads. */
    Problems *inputs;             /* Those of that load. The server may empty them. */
    bool watch;                   /* Reload when a file changes, as well as on SIGHUP. */
    Spool *spool;                 /* The log's, or NULL. */
} ServeOptions;

/* Keeps SIGTERM, SIGINT and SIGHUP for serve_run. Call it before loading the content: a signal that
 * came meanwhile would end the process or, for the first process of a container, be lost. */
void serve_hold_signals(void);

/* Serves until SIGTERM or SIGINT, and returns the exit status. Call it from the main thread, before
 * any other that takes signals. It takes over those two, SIGHUP and SIGPIPE for good. */
int serve_run(const ServeOptions *options, const Log *log);
