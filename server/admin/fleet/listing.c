/* listing.c: GET /api/fleet. */
#include "admin/internal.h"

static json_t *text_or_null(const char *text)
{
    return *text ? json_string(text) : json_null();
}

static json_t *describe_member(const FleetMember *member)
{
    return json_pack("{ss ss so so ss so s[] sI sI sb}", "id", member->id, "name", member->name,
                     "address", text_or_null(member->address), "admin_address",
                     text_or_null(member->admin_address), "version", member->version, "max_worlds",
                     member->max_worlds ? json_integer(member->max_worlds) : json_null(), "worlds",
                     "players", (json_int_t)member->players, "uptime_seconds",
                     (json_int_t)(member->up_ms / 1000), "draining", member->draining);
}

static json_t *describe_world(const FleetWorld *world, const FleetMember *holder)
{
    return json_pack("{ss ss ss? sI sb sb}", "name", world->name, "placement",
                     fleet_world_state_name(world->state), "holder", holder ? holder->id : NULL,
                     "players", (json_int_t)world->players, "saving", world->saving, "paused",
                     world->paused);
}

static Answer get_fleet(Request *request)
{
    const FleetView *fleet = request->fleet;
    if (!request->posting.worlds.count)
        return answer_error(HTTP_UNAVAILABLE, "the server is starting");
    json_t *processes = json_array(), *worlds = json_array(), *unheld = json_array();
    for (uint32_t i = 0; i < fleet->member_count; i++)
        json_array_append_new(processes, describe_member(&fleet->members[i]));
    for (uint32_t i = 0; i < fleet->world_count; i++) {
        const FleetWorld *world = &fleet->worlds[i];
        const FleetMember *holder = atlas_holder(fleet, world);
        json_array_append_new(worlds, describe_world(world, holder));
        json_array_append_new(
            holder ? json_object_get(json_array_get(processes, world->holder), "worlds") : unheld,
            json_string(world->name));
    }
    return answer_json(HTTP_OK,
                       json_pack("{ss sb sb so so so}", "self", atlas_self(fleet)->id, "shared",
                                 fleet->shared, "fresh", fleet->fresh || !fleet->shared,
                                 "processes", processes, "worlds", worlds, "unheld", unheld));
}

const AdminRoute fleet_routes[] = {{"GET", "/api/fleet", get_fleet, false}, {0}};
