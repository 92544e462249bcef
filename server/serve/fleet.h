/* fleet.h: this process as one of those that share a Redis. Each tick it steps the worlds that are
 * here, tells the registry about them, and acts on what the others have told it. A process with a
 * private Redis is a fleet of one, and has no registry. */
#pragma once
#include "serve/errand.h"

typedef struct Fleet Fleet;

/* Borrows all that it is given. It waits a moment for the registry's first answer. */
Fleet *fleet_create(const StoreOptions *storage, Net *net, Admin *admin, Seats *seats);
/* It may wait for one request to time out. Accepts NULL. */
void fleet_destroy(Fleet *fleet);

void fleet_tick(Fleet *fleet);
/* Call it as soon as seats have been added, moved or removed. */
void fleet_note_seats(Fleet *fleet);

/* Valid until either of those two is next called. */
const FleetView *fleet_view(const Fleet *fleet);
/* No other process is there, as far as this one can tell. */
bool fleet_is_alone(const Fleet *fleet);

/* It has been ready once. */
bool fleet_has_started(const Fleet *fleet);
/* Adds why it is not ready, or nothing. */
void fleet_explain_unreadiness(const Fleet *fleet, Text *why);

/* From now on its ticks hand every world over, or else save and release it. */
void fleet_drain(Fleet *fleet);
/* They have, and the other processes have had time to hear of it. */
bool fleet_is_drained(const Fleet *fleet);
/* Gives up whatever is left, and does not wait. False if anything was unsaved. */
bool fleet_leave(Fleet *fleet);
