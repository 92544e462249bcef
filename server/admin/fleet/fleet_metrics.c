/* fleet_metrics.c: the families of /metrics that tell of the fleet. */
#include "admin/exposition.h"
#include "admin/fleet/atlas.h"

/* If every process named every world, the series would be as many as the two multiplied. A second
 * one speaks so that the list outlasts the first. */
enum { SPEAKERS = 2 };

static void expose_placement(Exposition *page, const FleetView *fleet)
{
    uint32_t counts[FLEET_WORLD_STATE_COUNT] = {0};
    for (uint32_t i = 0; i < fleet->world_count; i++)
        counts[fleet->worlds[i].state]++;
    expose_family(page, "gloam_fleet_worlds", "The fleet's worlds, as this process sees them.");
    for (FleetWorldState state = 0; state < FLEET_WORLD_STATE_COUNT; state++)
        expose_sample(page, LABELS("placement", fleet_world_state_name(state)), counts[state]);
    expose_family(page, "gloam_world_listed",
                  "1 for each world that the fleet should serve. Only two processes give it.");
    for (uint32_t i = 0; fleet->self < SPEAKERS && i < fleet->world_count; i++)
        expose_sample(page, LABELS("world", fleet->worlds[i].name), 1);
}

void expose_fleet(Exposition *page, const FleetView *fleet)
{
    const FleetMember *self = atlas_self(fleet);
    expose_value(page, "gloam_fleet_processes", "The fleet's processes, as this one sees them.",
                 fleet->member_count);
    expose_value(page, "gloam_fleet_fresh", "0 while this process cannot read the registry.",
                 fleet->fresh || !fleet->shared);
    expose_placement(page, fleet);
    expose_value(page, "gloam_worlds_held", "Worlds that this process serves.", self->worlds);
    expose_value(page, "gloam_max_worlds", "The most that it takes, or 0 for no limit.",
                 self->max_worlds);
    expose_value(page, "gloam_draining", "1 while it is stopping, and takes no world.",
                 self->draining);
    expose_value(page, "gloam_worlds_taken_total", "Times that it began to serve a world.",
                 (double)fleet->taken);
    expose_value(page, "gloam_takeovers_total",
                 "Of those, the times that the last holder had died or hung.",
                 (double)fleet->taken_over);
    expose_value(page, "gloam_handovers_total", "Worlds that it handed to another process.",
                 (double)fleet->handed_over);
}
