#include "serve/monitor.h"

#include <assert.h>
#include <stdlib.h>

#include "base/clock.h"
#include "net/journal.h"

enum { MOST_IDLE_SHOWN = 8 };

static_assert((int)CLOSE_REASON_COUNT <= (int)MOST_REASONS, "every reason has a total");

void monitor_wake(Monitor *monitor)
{
    monitor->lap_began_ns = clock_now_ns();
}

void monitor_lap(Monitor *monitor, TickPhase phase)
{
    uint64_t now_ns = clock_now_ns();
    monitor->tick_ns[phase] += now_ns - monitor->lap_began_ns;
    monitor->lap_began_ns = now_ns;
}

void monitor_count_skipped(Monitor *monitor, uint64_t ticks)
{
    monitor->readings.skipped_ticks += ticks;
}

/* Hundreds of worlds may be listed, and every process has a probe for each. So one that is not
 * served here is shown only if its loss must be told, or as one of a few that nobody else has. */
static bool is_shown(const WorldReadings *world, bool alone, uint32_t *idle_shown)
{
    if (world->hosting == HOSTING_SERVING || world->leases_lost)
        return true;
    return (alone || world->hosting == HOSTING_LOADING) && ++*idle_shown <= MOST_IDLE_SHOWN;
}

static void read_worlds(Monitor *monitor)
{
    const Roster *roster = monitor->from.roster;
    bool alone = roster_fleet(roster)->member_count == 1;
    uint32_t idle_shown = 0;
    monitor->worlds.count = 0;
    for (uint32_t i = 0; i < roster->seats.count; i++) {
        Probe *probe = hosted_probe(roster->seats.items[i].hosted);
        if (is_shown(&probe->readings, alone, &idle_shown))
            ARRAY_PUSH(monitor->worlds, probe->readings);
        for (int phase = PHASE_PATHS; phase <= PHASE_SNAPSHOTS; phase++) {
            monitor->tick_ns[phase] += probe->tick_ns[phase];
            monitor->tick_ns[PHASE_OTHER] -=
                MIN(probe->tick_ns[phase], monitor->tick_ns[PHASE_OTHER]);
            probe->tick_ns[phase] = 0;
        }
    }
}

static Reasons named_totals(const char *const *names, const uint64_t *totals, size_t count)
{
    Reasons reasons = {0};
    for (size_t i = 0; i < count; i++)
        reasons_add(&reasons, names[i], totals[i]);
    return reasons;
}

/* Every reason is listed from the start: a rate cannot see a series' first step. */
static void read_reasons(ServerReadings *readings, const NetStats *stats)
{
    static const char *const drops[DROP_REASON_COUNT] = {[DROP_MALFORMED] = "malformed",
                                                         [DROP_CONNECT_RATE] = "connect_rate",
                                                         [DROP_NO_ROOM] = "no_room",
                                                         [DROP_STRAY] = "stray",
                                                         [DROP_FLOOD] = "flood"};
    static const char *const unsaid[UNSAID_REASON_COUNT] = {
        [UNSAID_UNFIT] = "unfit", [UNSAID_TOO_FAST] = "too_fast", [UNSAID_CROWDED] = "crowded"};
    static const char *const denials[DENIAL_REASON_COUNT] = {[DENIAL_WRONG_PASSWORD] =
                                                                 "wrong_password",
                                                             [DENIAL_FORGED] = "forged",
                                                             [DENIAL_EXPIRED] = "expired",
                                                             [DENIAL_REUSED] = "reused",
                                                             [DENIAL_PREDATES] = "predates",
                                                             [DENIAL_CLAIMS] = "claims",
                                                             [DENIAL_OLD_SESSION] = "old_session"};
    readings->refusals.count = readings->leaves.count = 0;
    for (CloseReason reason = 0; reason < CLOSE_REASON_COUNT; reason++) {
        if (reason != CLOSE_NONE)
            reasons_add(&readings->refusals, close_reason_name(reason), stats->refused[reason]);
        reasons_add(&readings->leaves, journal_leave_reason(reason), stats->left[reason]);
    }
    readings->datagrams_dropped = named_totals(drops, stats->dropped, DROP_REASON_COUNT);
    readings->chat_refused = named_totals(unsaid, stats->unsaid, UNSAID_REASON_COUNT);
    readings->credentials_refused = named_totals(denials, stats->denied, DENIAL_REASON_COUNT);
}

static Durations backlogs_from(const uint64_t by_ticks[NET_BACKLOG_TICKS], uint64_t tick_rate)
{
    Durations backlogs = durations_of_backlogs();
    for (uint64_t ticks = 0; ticks < NET_BACKLOG_TICKS; ticks++)
        if (by_ticks[ticks])
            durations_observe_many(&backlogs, ticks * 1000000000 / tick_rate, by_ticks[ticks]);
    return backlogs;
}

static void read_net(ServerReadings *readings, const Net *net)
{
    NetStats stats = net_stats(net);
    readings->connections = stats.connections;
    readings->joins = stats.joins;
    readings->bytes_in = stats.bytes_in;
    readings->bytes_out = stats.bytes_out;
    readings->datagrams_in = stats.datagrams_in;
    readings->datagrams_out = stats.datagrams_out;
    readings->snapshots = stats.snapshots;
    readings->nearest_backlogs = backlogs_from(stats.nearest_backlogs, readings->tick_rate);
    readings->backlogs = backlogs_from(stats.backlogs, readings->tick_rate);
    readings->socket_errors = stats.socket_errors;
    readings->half_open_reset = stats.half_open_reset;
    readings->messages_unknown = stats.messages_unknown;
    readings->inputs_dropped = stats.inputs_dropped;
    read_reasons(readings, &stats);

    SocketFacts socket = net_socket_facts(net);
    /* The kernel counts in 32 bits. */
    readings->kernel_drops += (uint32_t)(socket.drops - (uint32_t)readings->kernel_drops);
    readings->receive_buffer_bytes = socket.receive_buffer_bytes;
    readings->send_buffer_bytes = socket.send_buffer_bytes;
}

static void read_all(Monitor *monitor)
{
    ServerReadings *readings = &monitor->readings;
    read_worlds(monitor);
    read_net(readings, monitor->from.roster->net);
    LoaderRefusals refusals = loader_refusals(monitor->from.loader);
    readings->reloads = monitor->from.roster->reloads;
    readings->reloads_refused = refusals.count;
    readings->last_reload_refused = refusals.last_was_one;
    readings->log_lines_dropped = spool_dropped(monitor->from.spool);
}

static void close_tick(Monitor *monitor, bool late)
{
    ServerReadings *readings = &monitor->readings;
    readings->last_tick_ns = 0;
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        readings->last_tick_ns += monitor->tick_ns[phase];
        readings->phase_ns[phase] += monitor->tick_ns[phase];
        monitor->tick_ns[phase] = 0;
    }
    durations_observe(&readings->ticks, readings->last_tick_ns);
    readings->longest_tick_ns =
        peak_add(&monitor->longest_tick, readings->last_tick_ns, clock_now_ms());
    readings->late_ticks += late;
}

static void post(Monitor *monitor)
{
    admin_post_readings(monitor->from.admin, &monitor->readings, monitor->worlds.items,
                        monitor->worlds.count);
}

void monitor_end_tick(Monitor *monitor, bool late)
{
    monitor_lap(monitor, PHASE_OTHER);
    read_all(monitor);
    monitor_lap(monitor, PHASE_ADMIN);
    close_tick(monitor, late);
    post(monitor);
    monitor_lap(monitor, PHASE_ADMIN); /* The next tick's. */
}

void monitor_init(Monitor *monitor, MonitorSources from, const Settings *settings)
{
    *monitor = (Monitor){.from = from,
                         .readings = {.ticks = durations_of_ticks(),
                                      .tick_rate = settings->tick_rate,
                                      .most_clients = settings->max_clients}};
    read_all(monitor);
    post(monitor);
    monitor_wake(monitor);
}

void monitor_free(Monitor *monitor)
{
    free(monitor->worlds.items);
}
