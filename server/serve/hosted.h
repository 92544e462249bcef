/* hosted.h: one world in a running server. It joins the world's game, clients and store, and takes
 * it from waiting to being served, and back if the lease is lost. */
#pragma once
#include "admin/admin.h"
#include "net/net.h"
#include "record/recorder.h"
#include "serve/probe.h"
#include "store/store.h"

typedef struct Hosted Hosted;

/* Borrows all that it is given, and all that `storage` points to. It fills in the `world`. The
 * recorder may be NULL. */
Hosted *hosted_create(const WorldDef *def, Net *net, Admin *admin, Recorder *recorder,
                      StoreOptions storage);
/* As store_stop and store_close. The first also sends the clients away and answers the orders that
 * are left, and the second accepts NULL. */
void hosted_stop(Hosted *hosted);
void hosted_destroy(Hosted *hosted);

/* False, after logging why, if the world can never be served. */
bool hosted_tick(Hosted *hosted);

/* Between ticks, goes over to other content and lets go of the old. False, with nothing done, if it
 * cannot just now. */
bool hosted_reload(Hosted *hosted, const Defs *defs, const WorldDef *def);
/* In place of hosted_tick for a world that is to go while the server stays. It saves it, however
 * long Redis takes, and sends its clients away. True when it can be destroyed. */
bool hosted_retire(Hosted *hosted);
/* Says a line to its players, and returns how many they are. */
uint32_t hosted_broadcast(Hosted *hosted, const char *text);
/* Puts it last in the list that clients get. */
void hosted_list_last(Hosted *hosted);
const char *hosted_name(const Hosted *hosted);

/* In place of hosted_tick once the server is stopping. True when all is saved. */
bool hosted_finish(Hosted *hosted);
void hosted_log_unsaved(const Hosted *hosted);

/* The world is served, and its store can be written. */
bool hosted_ready(const Hosted *hosted);
AdminWorld hosted_facts(const Hosted *hosted);
/* Brings its measurements up to date. Call it once a tick. */
Probe *hosted_probe(Hosted *hosted);
