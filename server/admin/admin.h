/* admin.h: the admin port. Its own thread talks HTTP and reads only copies that the tick thread has
 * made, so no client, however slow, can delay a tick. Call everything here from the tick thread. */
#pragma once
#include "base/log.h"
#include "base/text.h"
#include "sim/world.h"

typedef struct Admin Admin;

/* Binds "HOST:PORT". NULL after adding the cause to `error`. */
Admin *admin_create(const char *address, const Log *log, Text *error);
void admin_destroy(Admin *admin); /* Accepts NULL. */

/* "HOST:PORT" as bound. */
const char *admin_address(const Admin *admin);

typedef struct {
    const WorldDef *def;
    const World *world; /* NULL unless it is being served. */
    bool standby;       /* Another server has it. */
    bool saving;
    uint32_t players;
    double ticks_per_second, tick_mean_ms, tick_max_ms;
} AdminWorld;

/* Call it once a tick, between steps. It borrows the worlds and their definitions for this call
 * only. */
void admin_update(Admin *admin, const AdminWorld *worlds, uint32_t count, bool stopping);
