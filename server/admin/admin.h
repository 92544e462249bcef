/* admin.h: the admin port. Threads of its own talk HTTP and read only copies that the tick thread
 * has made, so no client, however slow, can delay a tick. Call all this from the tick thread. */
#pragma once
#include "base/log.h"
#include "base/text.h"
#include "defs/settings.h"
#include "game/game.h"

typedef struct Admin Admin;

/* Binds `settings->admin`, and borrows the log. NULL after adding the cause to `error`. */
Admin *admin_create(const Settings *settings, const Log *log, Text *error);
void admin_destroy(Admin *admin); /* Accepts NULL. */

/* "HOST:PORT" as bound. */
const char *admin_address(const Admin *admin);

typedef struct {
    const WorldDef *def;
    const Game *game; /* NULL unless it is being served. */
    bool standby;     /* Another server has it. */
    bool saving;
    uint32_t players;
    double ticks_per_second, tick_mean_ms, tick_max_ms;
} AdminWorld;

/* Call it once a tick, between steps. It borrows the worlds and their definitions for this call
 * only. */
void admin_update(Admin *admin, const AdminWorld *worlds, uint32_t count, bool stopping);
