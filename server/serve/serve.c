#include "serve/serve.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/options.h"
#include "serve/dispatch.h"
#include "serve/loader.h"
#include "serve/monitor.h"
#include "serve/pace.h"
#include "serve/roster.h"
#include "store/ban_keeper.h"
#include "store/nodes.h"
#include "store/private_redis.h"

enum {
    /* One Redis time-out and its stop may follow, and Docker allows 10 s in all. */
    FINAL_SAVE_MS = 5000,
    GOODBYE_MS = 1000,
    LATE_WARNING_EVERY_MS = 10000,
};

typedef struct {
    const ServeOptions *options;
    const Content *content; /* The first. Its settings hold for the whole run. */
    const Log *log;
    sigset_t signals;
    RedisUrl url;
    PrivateRedis *redis; /* NULL with --redis. */
    Policy policy;
    Bans *bans;
    BanKeeper *ban_keeper;
    Net *net;
    Admin *admin;
    Roster roster;
    Loader *loader;
    Dispatch dispatch;
    ARRAY(AdminWorld) facts;
    Text unready;

    Monitor monitor;
    Pace pace;
    uint64_t skipped, warn_late_at_ms;
    bool announced;
} Server;

/* They are blocked in every thread, and collected while the loop sleeps. */
static void take_over_signals(sigset_t *signals)
{
    sigemptyset(signals);
    sigaddset(signals, SIGTERM);
    sigaddset(signals, SIGINT);
    sigaddset(signals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, signals, NULL);
    signal(SIGPIPE, SIG_IGN);
}

void serve_hold_signals(void)
{
    take_over_signals(&(sigset_t){0});
}

static bool find_redis(Server *server, Text *error)
{
    const Settings *settings = &server->content->settings;
    if (*settings->redis) {
        bool found = redis_url_configured(settings, &server->url, error);
        server->url.book = node_book_create();
        return found;
    }
    if (settings->replicas) {
        text_add(error, "`store.replicas` needs --redis: the private Redis has no replicas");
        return false;
    }
    server->redis = private_redis_start(settings->data_dir, server->log);
    if (server->redis)
        server->url = *private_redis_url(server->redis);
    return server->redis != NULL;
}

static bool open_ports(Server *server, Text *error)
{
    const Settings *settings = &server->content->settings;
    server->net = net_create(settings, server->log, error);
    if (server->net)
        server->admin = admin_create(settings,
                                     (AdminServer){net_advertised(server->net),
                                                   policy_mode_name(&server->policy), server->bans},
                                     server->log, error);
    if (!server->admin)
        return false;
    log_write(server->log, LOG_INFO, "game port on %s (UDP)", net_address(server->net));
    log_write(server->log, LOG_INFO, "admin port on http://%s", admin_address(server->admin));
    return true;
}

static void guard_entry(Server *server)
{
    policy_log(&server->policy, server->log);
    net_set_policy(server->net, &server->policy);
    net_set_bans(server->net, server->bans);
    server->ban_keeper =
        ban_keeper_start(server->bans, &server->url, &server->content->settings, server->log);
}

static void add_worlds(Server *server)
{
    const Settings *settings = &server->content->settings;
    server->roster = (Roster){.net = server->net,
                              .admin = server->admin,
                              .storage = {.url = &server->url,
                                          .settings = settings,
                                          .address = net_advertised(server->net),
                                          .log = server->log,
                                          .is_private = server->redis != NULL,
                                          .check_settings = !server->redis},
                              .first = server->content};
    roster_open(&server->roster);
    const ServeOptions *options = server->options;
    server->loader =
        loader_start(options->source, settings, options->inputs, options->watch, server->log);
    server->dispatch = (Dispatch){
        .orders = admin_orders(server->admin), .roster = &server->roster, .loader = server->loader};
    monitor_init(&server->monitor,
                 (MonitorSources){server->admin, &server->roster, server->loader, options->spool},
                 settings);
}

/* The data folder comes before the ports: the wait for its lock outlasts a server that is dying. */
static bool start(Server *server)
{
    Text error = {0};
    server->bans = bans_create();
    bool started = policy_read(&server->policy, &server->content->settings, &error) &&
                   find_redis(server, &error) && open_ports(server, &error);
    if (error.length)
        log_write(server->log, LOG_ERROR, "%s", text_get(&error));
    text_free(&error);
    if (started) {
        guard_entry(server);
        add_worlds(server);
    }
    server->pace = pace_start(server->content->defs->tick_rate, clock_now_ns());
    return started;
}

static void end_tick(Server *server, bool stopping)
{
    monitor_lap(&server->monitor, PHASE_OTHER);
    net_flush(server->net, clock_now_ms());
    monitor_lap(&server->monitor, PHASE_NETWORK_OUT);
    server->facts.count = 0;
    for (uint32_t i = 0; i < server->roster.seats.count; i++)
        ARRAY_PUSH(server->facts, hosted_facts(server->roster.seats.items[i].hosted));
    text_clear(&server->unready);
    fleet_explain_unreadiness(server->roster.fleet, &server->unready);
    admin_set_unready(server->admin, text_get(&server->unready));
    admin_set_fleet(server->admin, roster_fleet(&server->roster));
    admin_update(server->admin, server->facts.items, server->facts.count, stopping);
    monitor_lap(&server->monitor, PHASE_ADMIN);
    if (server->redis)
        private_redis_tend(server->redis);
    monitor_end_tick(&server->monitor, pace_sleep_ns(&server->pace, clock_now_ns()) == 0);
}

static void announce_when_ready(Server *server)
{
    if (!fleet_has_started(server->roster.fleet))
        return;
    Text names = {0};
    for (uint32_t i = 0; i < server->roster.seats.count; i++) {
        const Hosted *hosted = server->roster.seats.items[i].hosted;
        if (tenure_of(hosted)->phase == TENURE_SERVING)
            text_add(&names, "%s%s", names.length ? ", " : "", hosted_name(hosted));
    }
    log_write(server->log, LOG_INFO, "ready: serving %s on %s",
              names.length ? text_get(&names) : "no world yet", net_advertised(server->net));
    text_free(&names);
    server->announced = true;
    /* The time that loading took is not owed to anyone. */
    server->pace = pace_start(server->pace.rate, clock_now_ns());
    server->skipped = 0;
}

static void warn_if_late(Server *server)
{
    if (!server->skipped || clock_now_ms() < server->warn_late_at_ms)
        return;
    log_write(server->log, LOG_WARNING, "running late: skipped %" PRIu64 " ticks", server->skipped);
    server->skipped = 0;
    server->warn_late_at_ms = clock_now_ms() + LATE_WARNING_EVERY_MS;
}

static bool tick(Server *server)
{
    Content *fresh = server->roster.reloading ? NULL : loader_take(server->loader);
    if (fresh)
        roster_reload(&server->roster, fresh);
    bool fine = roster_tick(&server->roster);
    dispatch_tick(&server->dispatch);
    end_tick(server, false);
    if (fine && !server->announced)
        announce_when_ready(server);
    warn_if_late(server);
    return fine;
}

/* Drains the socket until a tick is due. It returns a stop signal that came meanwhile, or 0. */
static int await_tick(Server *server)
{
    int received = 0;
    uint64_t skipped = 0;
    do {
        struct timespec sleep = {.tv_nsec = (long)pace_sleep_ns(&server->pace, clock_now_ns())};
        int caught = sigtimedwait(&server->signals, NULL, &sleep);
        monitor_wake(&server->monitor);
        if (caught == SIGHUP)
            loader_request(server->loader, "SIGHUP");
        else if (caught > 0)
            received = caught;
        net_service(server->net, clock_now_ms());
        monitor_lap(&server->monitor, PHASE_NETWORK_IN);
    } while (!pace_take_tick(&server->pace, clock_now_ns(), &skipped));
    server->skipped += skipped;
    monitor_count_skipped(&server->monitor, skipped);
    return received;
}

static int run(Server *server)
{
    int received;
    while (!(received = await_tick(server)))
        if (!tick(server))
            return EXIT_BAD_INPUT;
    log_write(server->log, LOG_INFO, "%s: saving and stopping",
              received == SIGINT ? "SIGINT" : "SIGTERM");
    return EXIT_FINE;
}

/* Further signals change nothing: a wrapper such as `sudo` turns one Ctrl-C into two. */
static void drain(Server *server)
{
    Fleet *fleet = server->roster.fleet;
    uint64_t deadline = clock_now_ms() + FINAL_SAVE_MS;
    fleet_drain(fleet);
    for (;;) {
        fleet_tick(fleet);
        end_tick(server, true);
        if ((fleet_is_drained(fleet) && bans_await_saved(server->bans, 0)) ||
            clock_now_ms() >= deadline)
            return;
        await_tick(server);
    }
}

static int stop(Server *server, int status)
{
    dispatch_stop(&server->dispatch);
    drain(server);
    bool saved = bans_await_saved(server->bans, 0);
    if (!saved)
        log_write(server->log, LOG_ERROR, "bans: unsaved: the latest changes");
    ban_keeper_stop(server->ban_keeper);
    saved &= fleet_leave(server->roster.fleet);
    net_goodbye(server->net, NULL, GOODBYE_MS);
    if (status == EXIT_FINE && saved)
        log_write(server->log, LOG_INFO, "stopped, with everything saved");
    return status == EXIT_FINE && !saved ? EXIT_CHECK_FAILED : status;
}

static void release(Server *server)
{
    admin_destroy(server->admin);
    loader_stop(server->loader);
    roster_free(&server->roster);
    net_destroy(server->net);
    ban_keeper_close(server->ban_keeper);
    bans_destroy(server->bans);
    policy_free(&server->policy);
    private_redis_stop(server->redis);
    node_book_destroy(server->url.book);
    monitor_free(&server->monitor);
    free(server->facts.items);
    text_free(&server->unready);
}

int serve_run(const ServeOptions *options, const Log *log)
{
    Server server = {.options = options, .content = options->content, .log = log};
    take_over_signals(&server.signals);
    int status = start(&server) ? stop(&server, run(&server)) : EXIT_BAD_INPUT;
    release(&server);
    return status;
}
