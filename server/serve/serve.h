/* serve.h: the running server: its clock, its ports and its worlds. */
#pragma once
#include "base/log.h"
#include "content/content.h"

/* Serves until SIGTERM or SIGINT, and returns the exit status. Call it from the main thread, before
 * there are others. It takes over those two signals, and SIGPIPE, for good. */
int serve_run(const Content *content, const Log *log);
