/* daemon.c: between libmicrohttpd and the routes. */
#include <microhttpd.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>

#include "admin/internal.h"

enum { IDLE_SECONDS = 10, MOST_BODY_BYTES = 65536, STREAM_BLOCK = 16384 };

/* Nothing may come from elsewhere, no string may become markup or code, and no other page may frame
 * or embed what is served. */
static const char *const fixed_headers[][2] = {
    {"Cache-Control", "no-store"},
    {"Content-Security-Policy",
     "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "object-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
};

static ssize_t read_stream(void *stream, uint64_t position, char *into, size_t most)
{
    (void)position;
    ssize_t size = ((Stream *)stream)->read(((Stream *)stream)->source, into, most);
    return size < 0 ? MHD_CONTENT_READER_END_OF_STREAM : size;
}

static void close_stream(void *stream)
{
    ((Stream *)stream)->close(((Stream *)stream)->source);
    free(stream);
}

/* It takes over the answer's body or stream, even when it returns NULL. */
static struct MHD_Response *response_of(Answer *answer)
{
    struct MHD_Response *response;
    if (answer->stream.read) {
        Stream *stream = NEW(Stream, 1);
        *stream = answer->stream;
        response = MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, STREAM_BLOCK, read_stream,
                                                     stream, close_stream);
        if (!response)
            close_stream(stream);
    } else {
        response = MHD_create_response_from_buffer(answer->body.length, answer->body.bytes,
                                                   MHD_RESPMEM_MUST_FREE);
        if (!response)
            text_free(&answer->body);
    }
    return response;
}

static enum MHD_Result respond(struct MHD_Connection *connection, Answer answer)
{
    struct MHD_Response *response = response_of(&answer);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE,
                            answer.type ? answer.type : "application/json");
    for (size_t i = 0; i < COUNT_OF(fixed_headers); i++)
        MHD_add_response_header(response, fixed_headers[i][0], fixed_headers[i][1]);
    if (*answer.allow)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, answer.allow);
    if (answer.status == HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    enum MHD_Result result = MHD_queue_response(connection, answer.status, response);
    MHD_destroy_response(response);
    return result;
}

static void name_peer(struct MHD_Connection *connection, char peer[NI_MAXHOST])
{
    const struct sockaddr *address =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    socklen_t size =
        address->sa_family == AF_INET6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in);
    getnameinfo(address, size, peer, NI_MAXHOST, NULL, 0, NI_NUMERICHOST);
}

static void on_connection(void *lobby, struct MHD_Connection *connection, void **tenant,
                          enum MHD_ConnectionNotificationCode what)
{
    if (what == MHD_CONNECTION_NOTIFY_STARTED)
        *tenant = lobby_enter(
            lobby,
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    else
        lobby_leave(*tenant);
}

static Tenant *tenant_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

/* A stream keeps its connection to the end. One that has made way does nothing more, since its
 * client could not be told. */
static enum MHD_Result serve(Request *request, const char *path, const Text *body)
{
    Tenant *tenant = tenant_of(request->connection);
    if (!lobby_hold(tenant))
        return MHD_NO;
    Answer answer = routes_answer(request, path, body);
    if (!answer.stream.read)
        lobby_release(tenant);
    return respond(request->connection, answer);
}

/* It is called for the headers, for each piece of a body, and at the end. An answer given before
 * the end would close the connection. */
static enum MHD_Result on_request(void *admin, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *piece_size, void **state)
{
    (void)version;
    Text *body = *state;
    if (!body) {
        *state = NEW(Text, 1);
        return MHD_YES;
    }
    if (*piece_size) {
        if (body->length <= MOST_BODY_BYTES)
            text_add_bytes(body, piece, *piece_size);
        *piece_size = 0;
        return MHD_YES;
    }
    if (body->length > MOST_BODY_BYTES)
        return respond(connection, answer_error(HTTP_TOO_LARGE, "a body may have %d bytes at most",
                                                MOST_BODY_BYTES));
    char peer[NI_MAXHOST] = "";
    name_peer(connection, peer);
    Request request = {.admin = admin,
                       .connection = connection,
                       .method = strcmp(method, "HEAD") == 0 ? "GET" : method,
                       .peer = peer};
    return serve(&request, path, body);
}

static void on_end(void *admin, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode why)
{
    (void)admin, (void)why;
    lobby_release(tenant_of(connection));
    if (*state)
        text_free(*state);
    free(*state);
    *state = NULL;
}

/* A path is split before it is decoded, so that a player's name may hold a slash. */
static size_t leave_encoded(void *admin, struct MHD_Connection *connection, char *text)
{
    (void)admin, (void)connection;
    return strlen(text);
}

struct MHD_Daemon *daemon_start(Admin *admin, int listener)
{
    return MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        on_request, admin, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
        (unsigned)LOBBY_PLACES, MHD_OPTION_NOTIFY_CONNECTION, on_connection, admin->lobby,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED, on_end,
        NULL, MHD_OPTION_UNESCAPE_CALLBACK, leave_encoded, NULL, MHD_OPTION_END);
}

void daemon_stop(struct MHD_Daemon *daemon)
{
    if (daemon)
        MHD_stop_daemon(daemon);
}
