#include "admin/fleet/relay.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "admin/fleet/forward.h"
#include "admin/form.h"
#include "admin/internal.h"
#include "base/clock.h"

enum { MOVE_MS = 2000, LOOK_AGAIN_MS = 100 };

bool relay_received(const Request *request)
{
    return request_header(request, RELAY_HEADER) != NULL;
}

/* Any client can send that header, so the address that it really came from is told too. */
void relay_add_caller(const Request *request, Text *line)
{
    const char *caller = request_header(request, CALLER_HEADER);
    struct in6_addr parsed;
    if (caller &&
        (inet_pton(AF_INET, caller, &parsed) == 1 || inet_pton(AF_INET6, caller, &parsed) == 1))
        text_add(line, "%s via ", caller);
    text_add(line, "%s", request->peer);
}

bool relay_named(Request *request, const FleetMember **member, Answer *refusal)
{
    const FleetView *fleet = request->fleet;
    const char *wanted = relay_received(request) ? NULL : request_query(request, "process");
    *member = wanted ? atlas_member(fleet, wanted) : NULL;
    if (!wanted || *member)
        return true;
    uint32_t found = 0;
    for (uint32_t i = 0; i < fleet->member_count; i++) {
        if (strcmp(fleet->members[i].name, wanted) == 0) {
            *member = &fleet->members[i];
            found++;
        }
    }
    if (found == 0)
        *refusal = answer_error(HTTP_NOT_FOUND, "no such process; /api/fleet lists them");
    else if (found > 1)
        *refusal = answer_error(
            HTTP_BAD_REQUEST, "%u processes are called `%s`; give the `id` of one", found, wanted);
    return found == 1;
}

static bool served_here(const Request *request)
{
    return request->world && request->world->served;
}

/* An address may lead to another process than the registry says: to a later one on the same port,
 * or to this one, when it is the loopback of another machine. */
static bool refuse_misdirected(const Request *request, Answer *answer)
{
    if (strcmp(request_header(request, RELAY_HEADER), admin_id(request->admin)) != 0)
        *answer = answer_error(
            HTTP_MISDIRECTED, "another process answers at that address; see `fleet.admin_address`");
    else if (request->world_name && !served_here(request))
        *answer = answer_error(HTTP_MISDIRECTED, "it does not serve the world just now");
    else
        return false;
    return true;
}

/* `retry` says that nothing was done, and that a move of the world may be the cause. */
static Answer pass_to(Request *request, const FleetMember *member, bool *retry)
{
    Calls *calls = calls_open(request);
    Call *call = forward_start(calls, request, member);
    forward_await(calls, request, &call, 1);
    bool harmless = !call->sent || strcmp(request->method, "GET") == 0;
    *retry = call->status == HTTP_MISDIRECTED || (!call->status && harmless);
    Answer answer = forward_answer(request, call);
    call_end(call);
    calls_close(calls);
    return answer;
}

static const FleetMember *holder_elsewhere(const Request *request)
{
    const FleetView *fleet = request->fleet;
    const FleetMember *holder = atlas_holder(fleet, atlas_world(fleet, request->world_name));
    return holder == atlas_self(fleet) ? NULL : holder;
}

static Answer refuse_unheld(const Request *request, bool *retry)
{
    const FleetWorld *world = atlas_world(request->fleet, request->world_name);
    FleetWorldState state = world ? world->state : FLEET_WORLD_WAITING;
    *retry = state != FLEET_WORLD_NO_ROOM && state != FLEET_WORLD_REFUSED;
    return answer_error(HTTP_UNAVAILABLE, "no process serves world `%s`: %s", request->world_name,
                        *retry ? "it waits for Redis, or for a lease to lapse"
                        : state == FLEET_WORLD_NO_ROOM ? "none has room for it"
                                                       : "none can load it");
}

/* False if the world has come to this process meanwhile. */
static bool follow_world(Request *request, Answer *answer)
{
    for (uint64_t end_ms = clock_now_ms() + MOVE_MS; !served_here(request);) {
        const FleetMember *holder = holder_elsewhere(request);
        bool retry;
        *answer = holder ? pass_to(request, holder, &retry) : refuse_unheld(request, &retry);
        if (!retry || clock_now_ms() >= end_ms || atlas_closed(request->admin->atlas))
            return true;
        text_free(&answer->body);
        poll(NULL, 0, LOOK_AGAIN_MS);
        request_look(request);
    }
    return false;
}

static bool belongs_elsewhere(const Request *request, const AdminRoute *route)
{
    if (!request->world_name || served_here(request))
        return false;
    if (holder_elsewhere(request))
        return true;
    /* Any process can describe a world that none holds. */
    bool describes = strcmp(route->path, "/api/worlds/WORLD") == 0;
    return !describes && (request->fleet->member_count > 1 || !request->world);
}

static bool pass_on(Request *request, const FleetMember *named, Answer *answer)
{
    bool answered = true;
    if (++request->admin->relays > MOST_RELAYS)
        *answer = answer_error(HTTP_UNAVAILABLE,
                               "%d requests are waiting on other processes; nothing was done",
                               MOST_RELAYS);
    else if (named)
        *answer = pass_to(request, named, &(bool){false});
    else
        answered = follow_world(request, answer);
    request->admin->relays--;
    /* The process that does an act logs it. This one logs what may never have got there. */
    if (answered && strcmp(request->method, "GET") != 0 && answer->status >= HTTP_UNAVAILABLE) {
        Form form = form_open(request, NULL);
        Text act = {0};
        text_add(&act, "passing on %s ", request->method);
        request_add_target(request, &act);
        *answer = form_close(&form, text_get(&act), *answer);
        text_free(&act);
    }
    return answered;
}

/* False if it is for this process's own route to answer. */
static bool divert(Request *request, const AdminRoute *route, Answer *answer)
{
    if (relay_received(request))
        return refuse_misdirected(request, answer);
    /* A stream gathers from other processes by itself. */
    if (strncmp(route->path, "/api/", 5) != 0 || strcmp(route->path, "/api/events") == 0)
        return false;
    const FleetMember *named;
    if (!relay_named(request, &named, answer))
        return true;
    if (named != atlas_self(request->fleet))
        return (named || belongs_elsewhere(request, route)) && pass_on(request, named, answer);
    if (!request->world_name || request->world)
        return false;
    *answer = answer_error(HTTP_UNAVAILABLE, "that process does not list world `%s`",
                           request->world_name);
    return true;
}

/* The tick that refuses an act may not yet have posted why. */
static bool world_is_leaving(Request *request)
{
    poll(NULL, 0, LOOK_AGAIN_MS);
    request_look(request);
    const FleetWorld *world = atlas_world(request->fleet, request->world_name);
    return !served_here(request) || request->posting.stopping ||
           (world && world->state == FLEET_WORLD_MOVING);
}

Answer relay_answer(Request *request, const AdminRoute *route)
{
    Answer answer, second;
    if (divert(request, route, &answer))
        return answer;
    answer = route->answer(request);
    /* Nothing was done, so the world's next holder may be asked. */
    if (answer.status != HTTP_UNAVAILABLE || !request->world_name ||
        request->fleet->member_count == 1 || !world_is_leaving(request))
        return answer;
    if (relay_received(request)) {
        answer.status = HTTP_MISDIRECTED;
    } else if (divert(request, route, &second)) {
        text_free(&answer.body);
        return second;
    }
    return answer;
}
