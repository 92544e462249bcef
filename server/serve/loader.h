/* loader.h: reads the content again on a thread of its own, when asked or when a file changes. It
 * logs every mistake, and hands over only content that has none. */
#pragma once
#include "base/log.h"
#include "content/content.h"

typedef struct Loader Loader;

/* It takes over `inputs`, those of the load that is running, and borrows all else. */
Loader *loader_start(const ContentOptions *options, const Settings *running, Problems *inputs,
                     bool watch, const Log *log);
void loader_stop(Loader *loader); /* Accepts NULL. */

/* `cause` is for the log, and lasts for ever. It returns a number for loader_verdict. */
uint64_t loader_request(Loader *loader, const char *cause);
/* False until the files have been read since that request, and what came of it has been refused or
 * taken. It then adds what was wrong with them to `problems`. */
bool loader_verdict(Loader *loader, uint64_t request, Problems *problems);
/* The latest content that is ready, which the caller then owns; or NULL. It has the tick rate that
 * is running, and its other settings are to be passed over. */
Content *loader_take(Loader *loader);

/* Of the loads so far, those that had a mistake. */
typedef struct {
    uint64_t count;
    bool last_was_one;
} LoaderRefusals;

LoaderRefusals loader_refusals(Loader *loader);
