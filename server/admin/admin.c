#include "admin/admin.h"

#include <errno.h>
#include <jansson.h>
#include <microhttpd.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "admin/routes.h"

enum { MOST_CONNECTIONS = 64, IDLE_SECONDS = 10 };

struct Admin {
    struct MHD_Daemon *daemon;
    Board board;
    Text address;
    bool on_loopback;
};

/* NULL after setting `cause`. */
static struct addrinfo *resolve(const char *address, const char **cause)
{
    const char *colon = strrchr(address, ':');
    const char *port = colon ? colon + 1 : "";
    if (colon == address || !*port || port[strspn(port, "0123456789")] ||
        strtoul(port, NULL, 10) > UINT16_MAX) {
        *cause = "it must be HOST:PORT, such as 127.0.0.1:7778";
        return NULL;
    }
    int bracket = address[0] == '[' && colon[-1] == ']';
    Text host = {0};
    text_add(&host, "%.*s", (int)(colon - address) - 2 * bracket, address + bracket);
    struct addrinfo hints = {.ai_family = bracket ? AF_INET6 : AF_INET, .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    int failure = getaddrinfo(text_get(&host), port, &hints, &found);
    text_free(&host);
    if (failure)
        *cause = gai_strerror(failure);
    return failure ? NULL : found;
}

/* The socket is made here because libmicrohttpd does not say why a bind fails. -1 after setting
 * `cause`. */
static int listen_on(const char *address, const char **cause)
{
    struct addrinfo *place = resolve(address, cause);
    if (!place)
        return -1;
    int listener = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    /* Without SO_REUSEADDR, the last run's connections would hold the port for a minute. */
    if (listener < 0 ||
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, place->ai_addr, place->ai_addrlen) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        *cause = errno == EADDRINUSE
                     ? "the port is in use; stop what uses it, or choose another with --admin"
                     : strerror(errno);
        if (listener >= 0)
            close(listener);
        listener = -1;
    }
    freeaddrinfo(place);
    return listener;
}

static void note_address(Admin *admin, int listener)
{
    struct sockaddr_storage bound = {0};
    socklen_t size = sizeof bound;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    getsockname(listener, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    if (bound.ss_family == AF_INET6)
        text_add(&admin->address, "[%s]:%s", host, port);
    else
        text_add(&admin->address, "%s:%s", host, port);
    admin->on_loopback = strncmp(host, "127.", 4) == 0 || strcmp(host, "::1") == 0;
}

static enum MHD_Result respond(struct MHD_Connection *connection, Answer answer)
{
    struct MHD_Response *response = MHD_create_response_from_buffer(
        answer.body.length, answer.body.bytes, MHD_RESPMEM_MUST_FREE);
    if (!response) {
        text_free(&answer.body);
        return MHD_NO;
    }
    MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, "application/json");
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    if (answer.status == MHD_HTTP_METHOD_NOT_ALLOWED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, ROUTES_ALLOWED_METHODS);
    enum MHD_Result result = MHD_queue_response(connection, answer.status, response);
    MHD_destroy_response(response);
    return result;
}

/* It is called for the headers, for each piece of a body, and at the end. An answer given before
 * the end would close the connection. */
static enum MHD_Result on_request(void *admin, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *body,
                                  size_t *body_size, void **begun)
{
    (void)version, (void)body;
    if (!*begun || *body_size) {
        *begun = admin;
        *body_size = 0;
        return MHD_YES;
    }
    return respond(connection, routes_answer(&((Admin *)admin)->board, method, path));
}

Admin *admin_create(const char *address, const Log *log, Text *error)
{
    Admin *admin = NEW(Admin, 1);
    board_init(&admin->board);
    json_object_seed(0); /* Jansson asks for this before there are threads. */

    const char *cause = "the HTTP server does not start";
    int listener = listen_on(address, &cause);
    if (listener >= 0) {
        note_address(admin, listener);
        admin->daemon =
            MHD_start_daemon(MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL, on_request,
                             admin, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
                             (unsigned)MOST_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT,
                             (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    }
    if (!admin->daemon) {
        text_add(error, "cannot open the admin port on %s: %s", address, cause);
        admin_destroy(admin);
        return NULL;
    }
    if (!admin->on_loopback)
        log_write(log, LOG_WARNING,
                  "the admin port is not on loopback, and asks for no password: anyone who can "
                  "reach %s can read the worlds",
                  admin_address(admin));
    return admin;
}

void admin_destroy(Admin *admin)
{
    if (!admin)
        return;
    board_close(&admin->board);
    if (admin->daemon)
        MHD_stop_daemon(admin->daemon);
    board_free(&admin->board);
    text_free(&admin->address);
    free(admin);
}

const char *admin_address(const Admin *admin)
{
    return text_get(&admin->address);
}

void admin_update(Admin *admin, const AdminWorld *worlds, uint32_t count, bool stopping)
{
    board_post(&admin->board, worlds, count, stopping);
}
