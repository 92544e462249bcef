/* hosted.h: one world in a running server. It joins the world's game, clients and store.
 * tenure.h has it come to this process and leave again. */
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
/* It waits for a store that is still open, as store_close does. Accepts NULL. */
void hosted_destroy(Hosted *hosted);

/* Between ticks, goes over to other content and lets go of the old. False, with nothing done, if it
 * cannot just now. */
bool hosted_reload(Hosted *hosted, const Defs *defs, const WorldDef *def);
/* Says a line to its players, and returns how many they are. */
uint32_t hosted_broadcast(Hosted *hosted, const char *text);

NetWorld *hosted_clients(const Hosted *hosted);
const char *hosted_name(const Hosted *hosted);
const char *hosted_stored_as(const Hosted *hosted);
AdminWorld hosted_facts(const Hosted *hosted);
/* Brings its measurements up to date. Call it once a tick. */
Probe *hosted_probe(Hosted *hosted);
