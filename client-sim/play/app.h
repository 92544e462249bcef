/* app.h: the loop of frames, which runs the menu or a game. */
#pragma once
#include "client/gloam_client.h"

/* Given a world, it skips the menu if it knows a name. `font` may be NULL. Returns the
 * exit status. */
int app_run(const GloamOptions *options, const char *font);
