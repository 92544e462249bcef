/* routes.c: from a path to the route that answers it. */
#include <stdlib.h>
#include <string.h>

#include "admin/fleet/relay.h"
#include "admin/internal.h"

static const AdminRoute *const tables[] = {
    page_routes, health_routes,    metrics_routes, history_routes,  world_routes, corpse_routes,
    map_routes,  catalogue_routes, entity_routes,  creature_routes, brain_routes, player_routes,
    act_routes,  ban_routes,       event_routes,   fleet_routes,
};

/* What a path has in a pattern's `WORLD` and `*`, still percent-encoded. */
typedef struct {
    const char *world, *part;
} Match;

static bool matches(const char *pattern, const char *path, Match *match)
{
    *match = (Match){0};
    while (*pattern == '/' && *path == '/') {
        size_t wanted = strcspn(++pattern, "/"), given = strcspn(++path, "/");
        if (given && wanted == 5 && strncmp(pattern, "WORLD", wanted) == 0)
            match->world = path;
        else if (given && *pattern == '*')
            match->part = path;
        else if (given != wanted || strncmp(pattern, path, wanted) != 0)
            return false;
        pattern += wanted;
        path += given;
    }
    return !*pattern && !*path;
}

/* NULL if there is none for this method; `others` then lists the methods that have one. */
static const AdminRoute *find_route(const char *method, const char *path, Match *match,
                                    Text *others)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const AdminRoute *route = tables[i]; route->path; route++) {
            if (!matches(route->path, path, match))
                continue;
            if (strcmp(route->method, method) == 0)
                return route;
            if (!strstr(text_get(others), route->method))
                text_add(others, "%s%s", others->length ? ", " : "",
                         strcmp(route->method, "GET") == 0 ? "GET, HEAD" : route->method);
        }
    }
    return NULL;
}

static Answer refuse_route(const char *methods)
{
    if (!*methods)
        return answer_error(HTTP_NOT_FOUND, "no such route; docs/api.md lists them, and "
                                            "/api/worlds is a good start");
    Answer answer = answer_error(HTTP_METHOD_NOT_ALLOWED, "this route takes only %s", methods);
    snprintf(answer.allow, sizeof answer.allow, "%s", methods);
    return answer;
}

/* NULL if there is none, or it is not text. */
static const char *decode_part(Request *request, const char *encoded)
{
    return encoded ? request_decode(request, encoded, strcspn(encoded, "/")) : NULL;
}

static Answer ask_route(Request *request, const AdminRoute *route, Match match, const Text *body)
{
    request->world_name = decode_part(request, match.world);
    request_look(request);
    if (match.world && !request->world && !atlas_world(request->fleet, request->world_name) &&
        !(request->world_name && relay_received(request)))
        return answer_unknown_world(request);
    request->part = decode_part(request, match.part);
    if ((match.part && !request->part) || !request_query_is_text(request))
        return answer_error(HTTP_BAD_REQUEST,
                            "the URL must be percent-encoded UTF-8, with no control characters");

    json_error_t error = {0};
    request->body = body->length
                        ? json_loadb(body->bytes, body->length, JSON_REJECT_DUPLICATES, &error)
                        : json_object();
    if (!request->body)
        return answer_error(HTTP_BAD_REQUEST, "the body is not JSON: %s, at line %d, column %d",
                            error.text, error.line, error.column);
    if (!json_is_object(request->body))
        return answer_error(HTTP_BAD_REQUEST, "the body must be a JSON object");
    return relay_answer(request, route);
}

Answer routes_answer(Request *request, const char *path, const Text *body)
{
    request->path = path;
    request->sent_body = body;
    Match match;
    Text others = {0};
    const AdminRoute *route = find_route(request->method, path, &match, &others);
    Answer answer;
    Guard *guard = &request->admin->guard;
    bool never_waits = !route || route->open || route == metrics_routes;
    if (guard_admits(guard, request, route && route->open, &answer) &&
        (never_waits || guard_has_room(guard, request, &answer)))
        answer = route ? ask_route(request, route, match, body) : refuse_route(text_get(&others));
    text_free(&others);
    json_decref(request->body);
    free(request->posting.worlds.items);
    if (request->fleet)
        atlas_return(request->fleet);
    arena_free(&request->arena);
    return answer;
}
