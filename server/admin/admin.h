/* admin.h: the admin port. Threads of its own talk HTTP and read only copies that the tick thread
 * has made, so no client, however slow, can delay a tick. Call all this from the tick thread. */
#pragma once
#include "admin/transitions.h"
#include "base/log.h"
#include "base/text.h"
#include "defs/fleet_view.h"
#include "defs/settings.h"
#include "game/game.h"

typedef struct Admin Admin;
typedef struct Orders Orders;
typedef struct Feed Feed;

typedef struct {
    const char *address; /* Where clients are told that the game port is. */
    const char *entry;   /* The name of the mode of entry. */
    struct Bans *bans;
} AdminServer;

/* Binds `settings->admin`, and borrows the rest. NULL after adding the cause to
 * `error`. */
Admin *admin_create(const Settings *settings, AdminServer server, const Log *log, Text *error);
void admin_destroy(Admin *admin); /* Accepts NULL. */

/* "HOST:PORT" as bound. */
const char *admin_address(const Admin *admin);
/* 16 hex digits, drawn at each start: this process's id in the fleet and in the ids of events. */
const char *admin_id(const Admin *admin);
/* Both last as long as the Admin. Answer every order that was taken before destroying it. */
Orders *admin_orders(const Admin *admin);
Feed *admin_feed(const Admin *admin);

typedef struct {
    const WorldDef *def;
    const Game *game;               /* NULL unless it is being served. */
    const Transitions *transitions; /* Likewise. */
    uint32_t content;               /* It changes with each load and reload. */
    bool paused;
    bool standby; /* Another server has it. */
    bool saving;
    uint32_t players;
    double ticks_per_second, tick_mean_ms, tick_max_ms;
} AdminWorld;

/* Whether a route is reading these definitions, or a world's of the same content. Until it has
 * done they must not be freed, which never waits on a client. */
bool admin_reads(Admin *admin, const Defs *defs);

/* Call it before admin_update. It copies the view when its edition has changed. */
void admin_set_fleet(Admin *admin, const FleetView *view);

/* Why /readyz fails, or "". */
void admin_set_unready(Admin *admin, const char *why);

/* Call it once a tick, between steps. It borrows the worlds for this call only. */
void admin_update(Admin *admin, const AdminWorld *worlds, uint32_t count, bool stopping);
