#include "admin/admin.h"

#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "admin/feed.h"
#include "admin/fleet/call.h"
#include "admin/internal.h"
#include "admin/orders.h"
#include "base/clock.h"
#include "base/secret.h"

enum { ORDER_PATIENCE_MS = 3000 };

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

/* True if it is on loopback. */
static bool note_address(Admin *admin, int listener)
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
    return strncmp(host, "127.", 4) == 0 || strcmp(host, "::1") == 0;
}

/* False after adding the cause to `error`. */
static bool open_port(Admin *admin, const Settings *settings, Text *error)
{
    const char *cause = "the HTTP server does not start";
    int listener = listen_on(settings->admin, &cause);
    if (listener < 0) {
        text_add(error, "%s", cause);
        return false;
    }
    Text token = {0};
    bool on_loopback = note_address(admin, listener);
    bool guarded = secret_read("GLOAM_ADMIN_TOKEN", settings->admin_token_file, &token, error) &&
                   guard_init(&admin->guard, text_get(&token), on_loopback, error);
    text_free(&token);
    if (!guarded) {
        close(listener);
        return false;
    }
    admin->daemon = daemon_start(admin, listener);
    if (!admin->daemon)
        text_add(error, "%s", cause);
    return admin->daemon != NULL;
}

Admin *admin_create(const Settings *settings, AdminServer server, const Log *log, Text *error)
{
    if (!calls_init()) {
        text_add(error, "cannot open the admin port: libcurl does not start");
        return NULL;
    }
    Admin *admin = NEW(Admin, 1);
    admin->log = log;
    admin->server = server;
    admin->tick_rate = settings->tick_rate;
    admin->started_ms = clock_now_ms();
    admin->lobby = lobby_create();
    board_init(&admin->board);
    admin->orders = orders_create(ORDER_PATIENCE_MS);
    admin->feed = feed_create();
    admin->atlas = atlas_create(admin_id(admin));
    loans_init(&admin->loans);
    admin->dials = dials_create();
    json_object_seed(0); /* Jansson asks for this before there are threads. */

    Text cause = {0};
    if (!open_port(admin, settings, &cause)) {
        text_add(error, "cannot open the admin port on %s: %s", settings->admin, text_get(&cause));
        admin_destroy(admin);
        admin = NULL;
    }
    text_free(&cause);
    return admin;
}

void admin_destroy(Admin *admin)
{
    if (!admin)
        return;
    board_close(&admin->board);
    atlas_close(admin->atlas);
    orders_close(admin->orders);
    feed_close(admin->feed);
    daemon_stop(admin->daemon);
    lobby_destroy(admin->lobby);
    orders_destroy(admin->orders);
    feed_destroy(admin->feed);
    atlas_destroy(admin->atlas);
    board_free(&admin->board);
    loans_free(&admin->loans);
    dials_destroy(admin->dials);
    text_free(&admin->address);
    free(admin);
    calls_cleanup();
}

const char *admin_address(const Admin *admin)
{
    return text_get(&admin->address);
}

const char *admin_id(const Admin *admin)
{
    return feed_run(admin->feed);
}

void admin_set_fleet(Admin *admin, const FleetView *view)
{
    atlas_post(admin->atlas, view);
}

bool admin_reads(Admin *admin, const Defs *defs)
{
    return loans_use(&admin->loans, defs);
}

Orders *admin_orders(const Admin *admin)
{
    return admin->orders;
}

Feed *admin_feed(const Admin *admin)
{
    return admin->feed;
}

void admin_set_unready(Admin *admin, const char *why)
{
    board_post_unready(&admin->board, why);
}

void admin_update(Admin *admin, const AdminWorld *worlds, uint32_t count, bool stopping)
{
    feed_publish(admin->feed);
    board_post(&admin->board, worlds, count, stopping);
}
