/* worlds.c: the server, and its list of worlds. */
#include "admin/internal.h"
#include "base/clock.h"

static double thousandths(double value)
{
    return (double)(int64_t)(value * 1000) / 1000;
}

static json_t *describe_holder(const FleetMember *holder)
{
    if (!holder)
        return NULL;
    return json_pack("{ss ss ss?}", "id", holder->id, "name", holder->name, "address",
                     *holder->address ? holder->address : NULL);
}

static void add_running(json_t *object, const PostedWorld *world)
{
    const AdminWorld *facts = &world->facts;
    member_set(object, "paused", json_boolean(facts->paused));
    member_set(object, "content", world->served ? json_integer(facts->content) : NULL);
    member_set(object, "hour", world->served ? fix_json(world->hour) : NULL);
    member_set(object, "width", json_integer(world->width));
    member_set(object, "height", json_integer(world->height));
    member_set(object, "tick", json_integer(world->tick));
    member_set(object, "players", json_integer(facts->players));
    member_set(object, "creatures", json_integer(world->creatures));
    member_set(object, "corpses", json_integer(world->corpses));
    member_set(object, "saving", json_boolean(facts->saving));
    member_set(object, "ticks_per_second", json_real(thousandths(facts->ticks_per_second)));
    member_set(object, "tick_ms",
               json_pack("{sf sf}", "mean", thousandths(facts->tick_mean_ms), "max",
                         thousandths(facts->tick_max_ms)));
}

/* The same fields, as far as the registry knows them. */
static void add_registered(json_t *object, const FleetWorld *world)
{
    json_object_update_new(object,
                           json_pack("{sb sn sn sn sn sn sI sn sn sb sn sn}", "paused",
                                     world->paused, "content", "hour", "width", "height", "tick",
                                     "players", (json_int_t)world->players, "creatures", "corpses",
                                     "saving", world->saving, "ticks_per_second", "tick_ms"));
}

/* `own` is NULL if only other processes list it. What this process knows of its own worlds is newer
 * than the fleet's view. */
static json_t *describe_world(const FleetView *fleet, const char *name, const PostedWorld *own)
{
    const FleetWorld *listed = atlas_world(fleet, name);
    const FleetMember *holder = atlas_holder(fleet, listed);
    FleetWorldState placement = listed ? listed->state : FLEET_WORLD_WAITING;
    bool here = own && own->served;
    if (here != (holder == atlas_self(fleet))) {
        holder = here ? atlas_self(fleet) : NULL;
        placement = here ? FLEET_WORLD_SERVING : FLEET_WORLD_WAITING;
    }
    const char *state = holder ? "serving" : own && !own->facts.standby ? "loading" : "standby";
    json_t *object = json_pack("{ss ss}", "name", name, "state", state);
    if (own && (here || !holder))
        add_running(object, own);
    else if (listed)
        add_registered(object, listed);
    member_set(object, "placement", json_string(fleet_world_state_name(placement)));
    member_set(object, "holder", describe_holder(holder));
    return object;
}

static Answer get_worlds(Request *request)
{
    const FleetView *fleet = request->fleet;
    json_t *list = json_array();
    for (uint32_t i = 0; i < request->posting.worlds.count; i++) {
        const PostedWorld *own = &request->posting.worlds.items[i];
        json_array_append_new(list, describe_world(fleet, own->name, own));
    }
    for (uint32_t i = 0; i < fleet->world_count; i++)
        if (!fleet->worlds[i].listed && !request_find_world(request, fleet->worlds[i].name))
            json_array_append_new(list, describe_world(fleet, fleet->worlds[i].name, NULL));
    return answer_json(HTTP_OK, list);
}

static Answer get_world(Request *request)
{
    return answer_json(HTTP_OK,
                       describe_world(request->fleet, request->world_name, request->world));
}

static Answer get_server(Request *request)
{
    const Admin *admin = request->admin;
    json_int_t uptime = (json_int_t)((clock_now_ms() - admin->started_ms) / 1000);
    return answer_json(HTTP_OK,
                       json_pack("{ss ss sI si ss ss ss si}", "version", GLOAM_VERSION, "address",
                                 admin->server.address, "uptime_seconds", uptime, "tick_rate",
                                 (int)admin->tick_rate, "entry", admin->server.entry, "id",
                                 admin_id(admin), "name", atlas_self(request->fleet)->name,
                                 "processes", (int)request->fleet->member_count));
}

const AdminRoute world_routes[] = {
    {"GET", "/api/server", get_server, false},
    {"GET", "/api/worlds/WORLD", get_world, false},
    {"GET", "/api/worlds", get_worlds, false},
    {0},
};
