#include "admin/http.h"

#include <ctype.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "admin/internal.h"

void request_look(Request *request)
{
    free(request->posting.worlds.items);
    if (request->fleet)
        atlas_return(request->fleet);
    request->posting = board_read(&request->admin->board);
    request->fleet = atlas_borrow(request->admin->atlas);
    request->world = request_find_world(request, request->world_name);
}

void text_add_escaped(Text *text, const char *part, const char *spared)
{
    for (const unsigned char *at = (const unsigned char *)part; *at; at++)
        text_add(text, isalnum(*at) || strchr("-._~", *at) || strchr(spared, *at) ? "%c" : "%%%02X",
                 *at);
}

/* Both are still percent-encoded, but for spaces. */
static enum MHD_Result add_pair(void *target, enum MHD_ValueKind kind, const char *name,
                                const char *value)
{
    (void)kind;
    text_add(target, "%c", strchr(text_get(target), '?') ? '&' : '?');
    text_add_escaped(target, name, "%");
    text_add_bytes(target, "=", value != NULL);
    text_add_escaped(target, value ? value : "", "%");
    return MHD_YES;
}

void request_add_target(const Request *request, Text *target)
{
    text_add_escaped(target, request->path, "%/");
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, add_pair, target);
}

const char *request_header(const Request *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *request_decode(Request *request, const char *bytes, size_t size)
{
    char *text = arena_format(&request->arena, "%.*s", (int)size, bytes);
    return text_is_printable(text, MHD_http_unescape(text)) ? text : NULL;
}

const char *request_query(Request *request, const char *name)
{
    const char *value =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? request_decode(request, value, strlen(value)) : NULL;
}

const PostedWorld *request_find_world(const Request *request, const char *name)
{
    for (uint32_t i = 0; name && i < request->posting.worlds.count; i++)
        if (strcmp(request->posting.worlds.items[i].name, name) == 0)
            return &request->posting.worlds.items[i];
    return NULL;
}

typedef struct {
    Request *request;
    bool is_text;
} QueryCheck;

static enum MHD_Result check_pair(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *value)
{
    (void)kind;
    QueryCheck *check = context;
    check->is_text = request_decode(check->request, name, strlen(name)) &&
                     (!value || request_decode(check->request, value, strlen(value)));
    return check->is_text ? MHD_YES : MHD_NO;
}

bool request_query_is_text(Request *request)
{
    QueryCheck check = {request, true};
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, check_pair, &check);
    return check.is_text;
}

static int append(const char *bytes, size_t size, void *out)
{
    text_add_bytes(out, bytes, size);
    return 0;
}

void text_add_json(Text *text, json_t *value)
{
    json_dump_callback(value, append, text,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(10));
    json_decref(value);
}

Answer answer_json(unsigned status, json_t *value)
{
    Answer answer = {.status = status};
    text_add_json(&answer.body, value);
    text_add(&answer.body, "\n");
    return answer;
}

Answer answer_error(unsigned status, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    json_t *text = json_string(text_get(&message));
    /* It may quote bytes that are no UTF-8, or cut a letter in two. */
    for (uint32_t i = 0; !text && i < message.length; i++)
        if (message.bytes[i] & 0x80)
            message.bytes[i] = '?';
    text = text ? text : json_string(text_get(&message));
    text_free(&message);
    return answer_json(status, json_pack("{so}", "error", text));
}

Answer answer_unknown_world(const Request *request)
{
    if (!request->posting.worlds.count)
        return answer_error(HTTP_UNAVAILABLE, "the server is starting");
    const char *name = request->world_name;
    Text first = {0};
    text_add(&first, "%s-1", name ? name : "");
    Answer answer = atlas_world(request->fleet, first.bytes)
                        ? answer_error(HTTP_NOT_FOUND,
                                       "no such world; name one of its copies, such as `%s`. "
                                       "/api/worlds/%s/homes/NAME says which a player lives in",
                                       first.bytes, first.bytes)
                        : answer_error(HTTP_NOT_FOUND, "no such world; /api/worlds lists them");
    text_free(&first);
    return answer;
}

Answer answer_unserved(const PostedWorld *world)
{
    if (world->served)
        return answer_error(HTTP_UNAVAILABLE, "world `%s` is not running", world->name);
    return answer_error(HTTP_UNAVAILABLE, "world `%s` is %s", world->name,
                        world->facts.standby ? "on standby" : "loading");
}
