/* roster.h: the worlds in a server's config, and how they pass from one content to the next. */
#pragma once
#include "content/content.h"
#include "serve/fleet.h"

/* Set the first four and leave the rest zeroed. */
typedef struct {
    Net *net;
    Admin *admin;
    StoreOptions storage; /* All but the `defs` and the `world`. */
    const Content *first; /* Borrowed. */

    Recorder *recorder; /* NULL unless the settings ask for one. */
    Fleet *fleet;
    Seats seats;             /* In the content's order, and then those on their way out. */
    Content *latest, *prior; /* Either is NULL while it would be `first`. */
    bool reloading;
    uint64_t reloads; /* Finished so far. */
} Roster;

void roster_open(Roster *roster);
void roster_free(Roster *roster);

/* Takes the content over. Call it only while it is not `reloading`. */
void roster_reload(Roster *roster, Content *content);

/* Steps every world, and swaps at most one that is served, so that no tick bears the cost of them
 * all. False, after logging why, if a server that starts alone finds a world that it cannot serve.
 */
bool roster_tick(Roster *roster);

/* Valid until the next tick. */
const FleetView *roster_fleet(const Roster *roster);
