/* metrics.c: GET /metrics. Every label's value is from the code or the content, never a player's.
 */
#include <stddef.h>
#include <string.h>

#include "admin/exposition.h"
#include "admin/internal.h"
#include "base/clock.h"

/* A family that is one uint64_t of the readings. Those named in seconds are kept in nanoseconds. */
typedef struct {
    const char *name;
    size_t offset;
    const char *help;
} Plain;

#define OF_SERVER(member) offsetof(ServerReadings, member)
#define OF_WORLD(member) offsetof(WorldReadings, member)

static const Plain server_plains[] = {
    {"gloam_tick_rate", OF_SERVER(tick_rate), "Ticks a second that the server aims for."},
    {"gloam_tick_longest_seconds", OF_SERVER(longest_tick_ns),
     "The longest tick of the last 30 to 60 seconds."},
    {"gloam_ticks_late_total", OF_SERVER(late_ticks), "Ticks that ended after the next was due."},
    {"gloam_ticks_skipped_total", OF_SERVER(skipped_ticks),
     "Ticks given up, since the server was too far behind."},
    {"gloam_connections", OF_SERVER(connections), "Game connections, joined or not."},
    {"gloam_max_clients", OF_SERVER(most_clients), "The limit on players, over all worlds."},
    {"gloam_joins_total", OF_SERVER(joins), "Players let in."},
    {"gloam_received_bytes_total", OF_SERVER(bytes_in), "UDP payload received."},
    {"gloam_sent_bytes_total", OF_SERVER(bytes_out), "UDP payload sent."},
    {"gloam_received_datagrams_total", OF_SERVER(datagrams_in), "Datagrams received."},
    {"gloam_sent_datagrams_total", OF_SERVER(datagrams_out), "Datagrams sent."},
    {"gloam_snapshots_total", OF_SERVER(snapshots), "Snapshots sent."},
    {"gloam_socket_kernel_drops_total", OF_SERVER(kernel_drops),
     "Datagrams that the kernel dropped at the game socket, mostly for a full buffer."},
    {"gloam_socket_receive_buffer_bytes", OF_SERVER(receive_buffer_bytes),
     "The receive buffer that the kernel granted the game socket."},
    {"gloam_socket_send_buffer_bytes", OF_SERVER(send_buffer_bytes),
     "The send buffer that the kernel granted the game socket."},
    {"gloam_socket_errors_total", OF_SERVER(socket_errors),
     "Failed sends and receives on the game socket."},
    {"gloam_handshakes_abandoned_total", OF_SERVER(half_open_reset),
     "Connections that were begun and never completed."},
    {"gloam_messages_unknown_total", OF_SERVER(messages_unknown),
     "Messages that were ignored, since their type is unknown."},
    {"gloam_inputs_dropped_total", OF_SERVER(inputs_dropped),
     "Moves dropped, since they came faster than one a tick."},
    {"gloam_reloads_total", OF_SERVER(reloads), "Reloads that every world has taken."},
    {"gloam_reloads_refused_total", OF_SERVER(reloads_refused),
     "Reloads refused for a mistake in the content."},
    {"gloam_last_reload_refused", OF_SERVER(last_reload_refused),
     "1 if the latest reload was refused, so that the files differ from what runs."},
    {"gloam_log_lines_dropped_total", OF_SERVER(log_lines_dropped),
     "Lines of the log dropped, since its reader fell behind."},
};

static const Plain world_plains[] = {
    {"gloam_world_paused", OF_WORLD(paused), "1 while an operator has the world paused."},
    {"gloam_unrecorded_ticks_total", OF_WORLD(unrecorded_ticks),
     "Ticks that should have been recorded, while the recording had a gap."},
    {"gloam_creatures_alive", OF_WORLD(creatures), "Living creatures, exactly."},
    {"gloam_players", OF_WORLD(players), "Connected players."},
    {"gloam_creatures_asleep", OF_WORLD(asleep), "Creatures asleep, far from every player."},
    {"gloam_creatures_frozen", OF_WORLD(frozen), "Creatures frozen by an operator."},
    {"gloam_corpses", OF_WORLD(corpses), "Corpses, dropped bundles and containers."},
    {"gloam_max_corpses", OF_WORLD(most_corpses), "The number of corpses at which spawners wait."},
    {"gloam_entities", OF_WORLD(entities), "Slots of the entity pool that are in use."},
    {"gloam_max_entities", OF_WORLD(most_entities), "The size of the entity pool."},
    {"gloam_characters", OF_WORLD(characters), "Stored characters, and guests who are playing."},
    {"gloam_max_characters", OF_WORLD(most_characters),
     "The number of characters at which new names are refused."},
    {"gloam_path_queue_length", OF_WORLD(paths_waiting), "Path searches that wait for budget."},
    {"gloam_path_longest_wait_seconds", OF_WORLD(longest_path_wait_ns),
     "The longest wait for a path in the last 30 to 60 seconds, in world time."},
    {"gloam_path_requests_total", OF_WORLD(path_requests), "Paths asked for."},
    {"gloam_path_nodes_total", OF_WORLD(path_nodes), "Nodes searched."},
    {"gloam_saving", OF_WORLD(saving), "1 while the world is held and Redis takes its writes."},
    {"gloam_unsaved_records", OF_WORLD(unsaved_records),
     "Changes to characters and corpses that Redis has not confirmed."},
    {"gloam_store_failures_total", OF_WORLD(store_failures),
     "Requests to Redis that failed or timed out."},
    {"gloam_leases_lost_total", OF_WORLD(leases_lost), "Times that another server took the world."},
};

static double plain_value(const Plain *plain, const void *readings)
{
    uint64_t value;
    memcpy(&value, (const char *)readings + plain->offset, sizeof value);
    return (double)value / (strstr(plain->name, "_seconds") ? 1e9 : 1);
}

static double seconds_since(uint64_t ms)
{
    return (double)(clock_now_ms() - ms) / 1000;
}

static void expose_reasons(Exposition *page, const char *name, const char *help,
                           const Reasons *reasons)
{
    expose_family(page, name, help);
    for (uint32_t i = 0; i < reasons->count; i++)
        expose_sample(page, LABELS("reason", reasons->items[i].name),
                      (double)reasons->items[i].total);
}

static void expose_server(Exposition *page, const KeptReadings *kept)
{
    const ServerReadings *server = &kept->server;
    expose_family(page, "gloam_build_info", "Always 1. The label gives the version.");
    expose_sample(page, LABELS("version", GLOAM_VERSION), 1);
    expose_histogram_family(page, "gloam_tick_duration_seconds",
                            "The work of a tick over all worlds, with the reading of the socket.");
    expose_durations(page, NULL, &server->ticks);
    expose_family(page, "gloam_tick_phase_seconds_total", "The time of all ticks, by phase.");
    for (TickPhase phase = 0; phase < PHASE_COUNT; phase++)
        expose_sample(page, LABELS("phase", tick_phase_name(phase)),
                      (double)server->phase_ns[phase] / 1e9);
    expose_value(page, "gloam_last_tick_age_seconds", "How long ago the latest tick ended.",
                 seconds_since(kept->posted_at_ms));
    for (size_t i = 0; i < COUNT_OF(server_plains); i++)
        expose_value(page, server_plains[i].name, server_plains[i].help,
                     plain_value(&server_plains[i], server));
    expose_histogram_family(page, "gloam_snapshot_backlog_seconds",
                            "For each snapshot, the wait of the oldest change that did not fit.");
    expose_durations(page, LABELS("of", "nearest"), &server->nearest_backlogs);
    expose_durations(page, LABELS("of", "all"), &server->backlogs);
    expose_reasons(page, "gloam_joins_refused_total", "Connections turned away before they played.",
                   &server->refusals);
    expose_reasons(page, "gloam_disconnects_total", "Players whose connection ended.",
                   &server->leaves);
    expose_reasons(page, "gloam_datagrams_dropped_total", "Datagrams that the server threw away.",
                   &server->datagrams_dropped);
    expose_reasons(page, "gloam_chat_refused_total", "Lines of chat that were not passed on.",
                   &server->chat_refused);
    expose_reasons(page, "gloam_credentials_refused_total",
                   "Passwords and tokens that were not accepted.", &server->credentials_refused);
}

static void expose_admin(Exposition *page, Guard *guard)
{
    Reasons reasons = {0};
    reasons_add(&reasons, "no_token", guard->no_token.count);
    reasons_add(&reasons, "wrong_token", guard->wrong_token.count);
    reasons_add(&reasons, "cross_site", guard->foreign.count);
    reasons_add(&reasons, "busy", guard->busy.count);
    expose_reasons(page, "gloam_admin_refused_total", "Requests that the admin port refused.",
                   &reasons);
}

static void expose_hosting(Exposition *page, const WorldReadings *world)
{
    static const char *const names[HOSTING_COUNT] = {"loading", "standby", "serving"};
    for (Hosting hosting = 0; hosting < HOSTING_COUNT; hosting++)
        expose_sample(page, LABELS("world", world->name, "state", names[hosting]),
                      hosting == world->hosting);
}

static void expose_phases(Exposition *page, const WorldReadings *world)
{
    for (TickPhase phase = PHASE_PATHS; phase <= PHASE_SNAPSHOTS; phase++)
        expose_sample(page, LABELS("world", world->name, "phase", tick_phase_name(phase)),
                      (double)world->phase_ns[phase] / 1e9);
}

static void expose_creatures(Exposition *page, const WorldReadings *world)
{
    for (uint32_t i = 0; i < world->headcount_count; i++) {
        const KindCount *row = &world->headcounts[i];
        expose_sample(page, LABELS("world", world->name, "kind", row->kind, "state", row->state),
                      row->count);
    }
}

/* A blow that misses was still struck. */
static bool is_refusal(Outcome outcome)
{
    return outcome != OUTCOME_DONE && outcome != OUTCOME_MISSED && outcome != OUTCOME_NAME_TAKEN;
}

static void expose_actions(Exposition *page, const WorldReadings *world)
{
    uint64_t total = 0;
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        total += world->outcomes[outcome];
    expose_sample(page, LABELS("world", world->name), (double)total);
}

static void expose_refused_actions(Exposition *page, const WorldReadings *world)
{
    for (Outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (is_refusal(outcome))
            expose_sample(page, LABELS("world", world->name, "reason", outcome_name(outcome)),
                          (double)world->outcomes[outcome]);
}

static void expose_unsaved_age(Exposition *page, const WorldReadings *world)
{
    expose_sample(page, LABELS("world", world->name),
                  world->unsaved_since_ms ? seconds_since(world->unsaved_since_ms) : 0);
}

static const struct {
    const char *name;
    void (*expose)(Exposition *page, const WorldReadings *world);
    const char *help;
} world_families[] = {
    {"gloam_world_state", expose_hosting,
     "1 for the state that the world is in here. It is serving while this server has its lease."},
    {"gloam_world_phase_seconds_total", expose_phases, "The world's share of tick time, by phase."},
    {"gloam_creatures", expose_creatures, "Living creatures, as of the last count."},
    {"gloam_actions_total", expose_actions, "Players' actions, refused or not."},
    {"gloam_actions_refused_total", expose_refused_actions, "Players' actions that were refused."},
    {"gloam_unsaved_age_seconds", expose_unsaved_age,
     "The age of the oldest change that is due to be saved and that Redis has not confirmed."},
};

static void expose_worlds(Exposition *page, const KeptWorld *worlds, uint32_t count)
{
    for (size_t i = 0; i < COUNT_OF(world_families); i++) {
        expose_family(page, world_families[i].name, world_families[i].help);
        for (uint32_t at = 0; at < count; at++)
            world_families[i].expose(page, &worlds[at].readings);
    }
    for (size_t i = 0; i < COUNT_OF(world_plains); i++) {
        expose_family(page, world_plains[i].name, world_plains[i].help);
        for (uint32_t at = 0; at < count; at++)
            expose_sample(page, LABELS("world", worlds[at].readings.name),
                          plain_value(&world_plains[i], &worlds[at].readings));
    }
    expose_histogram_family(page, "gloam_commit_duration_seconds",
                            "From cutting a commit to Redis's confirmation, with any retries.");
    for (uint32_t at = 0; at < count; at++)
        expose_durations(page, LABELS("world", worlds[at].readings.name),
                         &worlds[at].readings.commits);
}

static Answer get_metrics(Request *request)
{
    Admin *admin = request->admin;
    Answer answer = {.status = HTTP_OK, .type = "text/plain; version=0.0.4; charset=utf-8"};
    Exposition page = {.out = &answer.body};
    KeptReadings kept = dials_read(admin->dials);
    expose_server(&page, &kept);
    expose_admin(&page, &admin->guard);
    expose_fleet(&page, request->fleet);
    expose_worlds(&page, kept.worlds.items, kept.worlds.count);
    expose_process(&page, admin->dials->started_at_ms);
    kept_readings_free(&kept);
    return answer;
}

void admin_post_readings(Admin *admin, const ServerReadings *server, const WorldReadings *worlds,
                         uint32_t count)
{
    dials_post(admin->dials, server, worlds, count, clock_now_ms());
}

const AdminRoute metrics_routes[] = {{"GET", "/metrics", get_metrics, false}, {0}};
