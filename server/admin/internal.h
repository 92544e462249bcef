/* internal.h: what the routes can reach, and their tables. */
#pragma once
#include "admin/dials.h"
#include "admin/fleet/atlas.h"
#include "admin/guard.h"
#include "admin/http.h"
#include "admin/lobby.h"
#include "admin/reads/reading.h"

struct Admin {
    struct MHD_Daemon *daemon;
    const Log *log;
    Lobby *lobby;
    Board board;
    Atlas *atlas;
    atomic_uint relays; /* Requests that wait on other processes. */
    Orders *orders;
    Feed *feed;
    Dials *dials;
    Loans loans;
    AdminServer server;
    uint32_t tick_rate;
    uint64_t started_ms; /* On the monotonic clock. */
    Guard guard;
    Text address;
};

extern const AdminRoute page_routes[];
extern const AdminRoute health_routes[];
extern const AdminRoute metrics_routes[];
extern const AdminRoute history_routes[];
extern const AdminRoute world_routes[];
extern const AdminRoute fleet_routes[];
extern const AdminRoute corpse_routes[];
extern const AdminRoute act_routes[];
extern const AdminRoute ban_routes[];
extern const AdminRoute event_routes[];
extern const AdminRoute map_routes[];
extern const AdminRoute catalogue_routes[];
extern const AdminRoute entity_routes[];
extern const AdminRoute creature_routes[];
extern const AdminRoute brain_routes[];
extern const AdminRoute player_routes[];

/* routes.c: finds the route for a path as it was sent, and asks it. It fills in the request from
 * `path` on. */
Answer routes_answer(Request *request, const char *path, const Text *body);

/* daemon.c: starts the HTTP threads on a listening socket, which they take over. NULL if not. */
struct MHD_Daemon *daemon_start(Admin *admin, int listener);
void daemon_stop(struct MHD_Daemon *daemon); /* Accepts NULL. */
