/* worlds.c: the server, and its list of worlds. */
#include "admin/internal.h"
#include "base/clock.h"

static const char *state_of(const PostedWorld *world)
{
    if (world->served)
        return "serving";
    return world->facts.standby ? "standby" : "loading";
}

static double thousandths(double value)
{
    return (double)(int64_t)(value * 1000) / 1000;
}

static json_t *describe_world(const PostedWorld *world)
{
    const AdminWorld *facts = &world->facts;
    json_t *object = json_object();
    json_object_set_new(object, "name", json_string(world->name));
    json_object_set_new(object, "state", json_string(state_of(world)));
    json_object_set_new(object, "paused", json_boolean(facts->paused));
    member_set(object, "content", world->served ? json_integer(facts->content) : NULL);
    member_set(object, "hour", world->served ? fix_json(world->hour) : NULL);
    json_object_set_new(object, "width", json_integer(world->width));
    json_object_set_new(object, "height", json_integer(world->height));
    json_object_set_new(object, "tick", json_integer(world->tick));
    json_object_set_new(object, "players", json_integer(facts->players));
    json_object_set_new(object, "creatures", json_integer(world->creatures));
    json_object_set_new(object, "corpses", json_integer(world->corpses));
    json_object_set_new(object, "saving", json_boolean(facts->saving));
    json_object_set_new(object, "ticks_per_second",
                        json_real(thousandths(facts->ticks_per_second)));
    json_object_set_new(object, "tick_ms",
                        json_pack("{sf sf}", "mean", thousandths(facts->tick_mean_ms), "max",
                                  thousandths(facts->tick_max_ms)));
    return object;
}

static Answer get_worlds(Request *request)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < request->posting.worlds.count; i++)
        json_array_append_new(list, describe_world(&request->posting.worlds.items[i]));
    return answer_json(HTTP_OK, list);
}

static Answer get_world(Request *request)
{
    return answer_json(HTTP_OK, describe_world(request->world));
}

static Answer get_server(Request *request)
{
    const Admin *admin = request->admin;
    json_int_t uptime = (json_int_t)((clock_now_ms() - admin->started_ms) / 1000);
    return answer_json(HTTP_OK,
                       json_pack("{ss ss sI si ss}", "version", GLOAM_VERSION, "address",
                                 admin->server.address, "uptime_seconds", uptime, "tick_rate",
                                 (int)admin->tick_rate, "entry", admin->server.entry));
}

const AdminRoute world_routes[] = {
    {"GET", "/api/server", get_server, false},
    {"GET", "/api/worlds/WORLD", get_world, false},
    {"GET", "/api/worlds", get_worlds, false},
    {0},
};
