/* atlas.h: the latest view of the fleet, where the HTTP threads can see it. Readers share one copy,
 * which never changes, so a request costs the same whatever the fleet's size. */
#pragma once
#include "defs/fleet_view.h"

typedef struct Atlas Atlas;

/* Until the first post, the view has one member with this id, and is not fresh. */
Atlas *atlas_create(const char *own_id);
void atlas_destroy(Atlas *atlas);

/* For the tick thread. Closing tells those who wait on other processes to finish. */
void atlas_post(Atlas *atlas, const FleetView *view);
void atlas_close(Atlas *atlas);

/* For any thread. Each view that is borrowed must be given back. */
const FleetView *atlas_borrow(Atlas *atlas);
void atlas_return(const FleetView *view);
bool atlas_closed(Atlas *atlas);

/* NULL if there is none. The second accepts a NULL name, and the third a NULL world. */
const FleetMember *atlas_member(const FleetView *view, const char *id);
const FleetWorld *atlas_world(const FleetView *view, const char *name);
const FleetMember *atlas_holder(const FleetView *view, const FleetWorld *world);

static inline const FleetMember *atlas_self(const FleetView *view)
{
    return &view->members[view->self];
}
