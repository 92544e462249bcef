/* Each measurement of a real server moves for its own cause. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "support/peers.h"
#include "support/scrape.h"
#include "support/venue.h"

#define METRIC(series) test_metric(&venue->server, series)
#define assert_metric(series, value) assert_float_equal(METRIC(series), value, 0)
#define MEADOW "{world=\"meadow\""
#define CAVE "{world=\"cave\""

static void serve(Venue *venue, const char *setting)
{
    test_server_start(&venue->server, venue->folder, "--config", venue->config,
                      setting ? "--set" : NULL, setting, NULL);
}

static GloamClient *knock(Venue *venue, const char *name, const char *secret)
{
    return gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                               .server = venue->server.address,
                                               .name = name,
                                               .secret = secret});
}

static bool update(GloamClient *client)
{
    gloam_client_update(client, clock_now_ms());
    return true;
}

static void players_actions_refusals_and_traffic_are_counted(void **state)
{
    Venue *venue = *state;
    serve(venue, NULL);
    assert_metric("gloam_players", 0);
    assert_metric("gloam_sent_bytes_total", 0);
    venue_join(venue, &venue->server);
    venue_act(venue);
    gloam_client_act(venue->client, GLOAM_ACTION_RESPAWN, 0, 0, -1, 0);
    WAIT_UNTIL(venue_play(venue) && METRIC("gloam_actions_total" MEADOW) == 2);
    assert_metric("gloam_actions_refused_total" MEADOW ",reason=\"alive\"", 1);
    assert_metric("gloam_actions_refused_total", 1);
    assert_metric("gloam_players" MEADOW, 1);
    assert_metric("gloam_players" CAVE, 0);
    assert_metric("gloam_connections", 1);
    assert_true(METRIC("gloam_snapshots_total") > 0);
    assert_true(METRIC("gloam_received_bytes_total") >
                4 * METRIC("gloam_received_datagrams_total"));
    assert_true(METRIC("gloam_sent_bytes_total") > METRIC("gloam_received_bytes_total"));

    GloamClient *impostor = knock(venue, "Ada", "quite another secret");
    WAIT_UNTIL(update(impostor) && METRIC("gloam_joins_refused_total{reason=\"name_taken\"") == 1);
    gloam_client_destroy(impostor);
    assert_metric("gloam_disconnects_total", 0);
    venue_leave(venue);
    WAIT_UNTIL(METRIC("gloam_disconnects_total{reason=\"client\"") == 1);
    assert_metric("gloam_players", 0);
    assert_metric("gloam_joins_total", 1);
    assert_metric("gloam_joins_refused_total", 1);

    free(test_http_with(venue->server.admin_port, "GET", "/metrics",
                        "Origin: https://example.com\r\n", NULL)
             .head);
    assert_metric("gloam_admin_refused_total{reason=\"cross_site\"", 1);
    assert_metric("gloam_admin_refused_total", 1);
    char *page = test_scrape(&venue->server);
    assert_true(test_scraped(page, "gloam_snapshot_backlog_seconds_bucket{of=\"all\",le=\"0\"") >=
                test_scraped(page, "gloam_snapshots_total"));
    assert_null(strstr(page, "Ada"));
    free(page);
}

static double history_total(Venue *venue, const char *field)
{
    json_t *history = test_http_json(venue->server.admin_port, "/api/history");
    json_t *samples = json_object_get(history, "samples");
    double total = 0;
    for (size_t i = 0; i < json_array_size(samples); i++)
        total += json_number_value(json_object_get(json_array_get(samples, i), field));
    json_decref(history);
    return total;
}

static void a_stopped_process_is_late_and_the_kernel_drops_its_datagrams(void **state)
{
    enum { DATAGRAMS = 400, STOPPED_MS = 600 };
    Venue *venue = *state;
    serve(venue, "net.socket_buffer_kb=64");
    assert_metric("gloam_socket_receive_buffer_bytes", 2 * 64 * 1024);
    assert_metric("gloam_socket_kernel_drops_total", 0);
    double late = METRIC("gloam_ticks_late_total");

    pid_t pid = venue->server.process.pid;
    kill(pid, SIGSTOP);
    assert_int_equal(waitpid(pid, NULL, WUNTRACED), pid);
    uint64_t stopped_ms = clock_now_ms();
    uint8_t junk[1000];
    memset(junk, 0xff, sizeof junk);
    for (int i = 0; i < DATAGRAMS; i++)
        send_datagram(venue->server.game_port, junk, sizeof junk);
    WAIT_UNTIL(clock_now_ms() - stopped_ms > STOPPED_MS);
    kill(pid, SIGCONT);

    /* Of 12 ticks missed, it catches up on 5, and every datagram is accounted for. */
    WAIT_UNTIL(METRIC("gloam_ticks_skipped_total") >= 5);
    WAIT_UNTIL(METRIC("gloam_ticks_late_total") >= late + 4);
    WAIT_UNTIL(METRIC("gloam_socket_kernel_drops_total") +
                   METRIC("gloam_datagrams_dropped_total{reason=\"malformed\"") ==
               DATAGRAMS);
    assert_in_range(METRIC("gloam_socket_kernel_drops_total"), DATAGRAMS / 2, DATAGRAMS - 1);
    WAIT_UNTIL(history_total(venue, "skipped_ticks") >= 5);

    /* It recovers: a tick comes that is not late. */
    char *page = test_scrape(&venue->server);
    assert_true(test_scraped(page, "gloam_ticks_late_total") <
                test_scraped(page, "gloam_tick_duration_seconds_count"));
    free(page);
}

static void a_paused_redis_ages_the_unsaved_and_slows_a_commit(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, "--set", "store.lease_seconds=0.5", "--set",
                      "store.save_every_seconds=3600", NULL);
    WAIT_UNTIL(METRIC("gloam_unsaved_age_seconds") == 0);
    assert_metric("gloam_saving", 2);
    assert_metric("gloam_world_state" MEADOW ",state=\"serving\"", 1);
    assert_metric("gloam_world_state" MEADOW, 1);

    kill(venue->redis.process.pid, SIGSTOP);
    venue_join(venue, &venue->server);
    WAIT_UNTIL(venue_play(venue) && METRIC("gloam_unsaved_age_seconds" MEADOW) > 0.6);
    assert_metric("gloam_unsaved_records" MEADOW, 1);
    assert_metric("gloam_unsaved_age_seconds" CAVE, 0);
    double commits = METRIC("gloam_commit_duration_seconds_count" MEADOW);
    double quick = METRIC("gloam_commit_duration_seconds_bucket" MEADOW ",le=\"0.5\"");

    kill(venue->redis.process.pid, SIGCONT);
    WAIT_UNTIL(METRIC("gloam_unsaved_age_seconds") == 0);
    assert_metric("gloam_unsaved_records", 0);
    assert_metric("gloam_commit_duration_seconds_count" MEADOW, commits + 1);
    assert_metric("gloam_commit_duration_seconds_bucket" MEADOW ",le=\"0.5\"", quick);

    test_redis_ask(&venue->redis, "HSET", "gloam:{cave}:meta", "holder", "another", "taken_at_ms",
                   "9000000000000", NULL);
    WAIT_UNTIL(METRIC("gloam_leases_lost_total" CAVE) == 1);
    assert_metric("gloam_leases_lost_total" MEADOW, 0);
}

static void add_wolves(Venue *venue, const char *kind)
{
    Text world = {0};
    text_add(
        &world,
        "sleep_beyond: 0\npath_budget: 1\n"
        "generate: {width: 64, height: 64, walls: 20%%}\nspawners: [{kind: %s, creatures: 40}]\n",
        kind);
    free(test_write_file(venue->folder, "worlds/meadow.yaml", text_get(&world)));
    text_free(&world);
}

static void assert_no_counter_fell(Venue *venue, const char *before)
{
    char *after = test_scrape(&venue->server);
    int counters = 0;
    for (const char *line = before, *end; (end = strchr(line, '\n')); line = end + 1) {
        char series[200];
        snprintf(series, sizeof series, "%.*s", (int)strcspn(line, " "), line);
        if (!strstr(series, "_total") && !strstr(series, "_bucket"))
            continue;
        if (test_scraped(after, series) < test_scraped(before, series))
            fail_msg("%s fell", series);
        counters++;
    }
    assert_true(counters > 100);
    free(after);
}

static bool has_series(Venue *venue, const char *series)
{
    char *page = test_scrape(&venue->server);
    bool found = strstr(page, series) != NULL;
    free(page);
    return found;
}

static void creatures_and_paths_are_counted_and_counters_survive_a_reload(void **state)
{
    Venue *venue = *state;
    add_wolves(venue, "wolf");
    serve(venue, NULL);
    WAIT_UNTIL(has_series(venue, "gloam_creatures" MEADOW ",kind=\"wolf\",state=\"patrol"));
    assert_metric("gloam_creatures" MEADOW ",kind=\"wolf\"", 40);
    WAIT_UNTIL(METRIC("gloam_path_queue_length" MEADOW) > 0);
    WAIT_UNTIL(METRIC("gloam_path_longest_wait_seconds" MEADOW) > 0.1);
    assert_metric("gloam_path_queue_length" CAVE, 0);
    assert_metric("gloam_creatures" CAVE ",kind=\"bear\"", 1);
    assert_metric("gloam_creatures_asleep" MEADOW, 0);
    assert_metric("gloam_creatures_alive", 41);

    add_wolves(venue, "wolff");
    kill(venue->server.process.pid, SIGHUP);
    WAIT_UNTIL(METRIC("gloam_reloads_refused_total") == 1);
    assert_metric("gloam_last_reload_refused", 1);
    assert_metric("gloam_reloads_total", 0);

    char *before = test_scrape(&venue->server);
    assert_true(test_scraped(before, "gloam_path_requests_total" MEADOW) > 0);
    add_wolves(venue, "deer");
    kill(venue->server.process.pid, SIGHUP);
    WAIT_UNTIL(METRIC("gloam_reloads_total") == 1);
    assert_metric("gloam_last_reload_refused", 0);
    assert_no_counter_fell(venue, before);
    assert_true(METRIC("gloam_path_nodes_total") < 1e9);
    free(before);
    WAIT_UNTIL(has_series(venue, "kind=\"deer\""));
    assert_false(has_series(venue, "kind=\"wolf\""));
}

static void post(Venue *venue, const char *path)
{
    TestResponse response = test_http_with(venue->server.admin_port, "POST", path,
                                           "Content-Type: application/json\r\n", "{}");
    assert_int_equal(response.status, 200);
    free(response.head);
}

static void an_operators_acts_and_a_gap_in_the_recording_show(void **state)
{
    Venue *venue = *state;
    char tapes[512], moved[512];
    snprintf(tapes, sizeof tapes, "%s/tapes", venue->folder);
    snprintf(moved, sizeof moved, "%s/moved", venue->folder);
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--record", tapes,
                      "--set", "record.file_seconds=1", NULL);
    post(venue, "/api/worlds/cave/freeze");
    WAIT_UNTIL(METRIC("gloam_creatures_frozen" CAVE) == 1);
    post(venue, "/api/worlds/cave/pause");
    WAIT_UNTIL(METRIC("gloam_world_paused" CAVE) == 1);
    assert_metric("gloam_world_paused" MEADOW, 0);
    assert_metric("gloam_unrecorded_ticks_total", 0);

    assert_int_equal(rename(tapes, moved), 0);
    free(test_write_file(venue->folder, "tapes", "not a folder"));
    WAIT_UNTIL(METRIC("gloam_unrecorded_ticks_total" MEADOW) > 0);
}

static void assert_sample_adds_up(json_t *sample, json_t *phases)
{
    double sum = 0;
    json_t *by_phase = json_object_get(sample, "phase_ms");
    assert_int_equal(json_object_size(by_phase), json_array_size(phases));
    for (size_t i = 0; i < json_array_size(phases); i++)
        sum += json_real_value(
            json_object_get(by_phase, json_string_value(json_array_get(phases, i))));
    double mean = 0, max = 0, bytes_out = 0;
    int players = 0, creatures = 0;
    assert_int_equal(json_unpack(sample, "{s{sf sf} sf s{s{si} s{si}}}", "tick_ms", "mean", &mean,
                                 "max", &max, "bytes_out_per_second", &bytes_out, "worlds",
                                 "meadow", "players", &players, "cave", "creatures", &creatures),
                     0);
    assert_float_equal(sum, mean, 0.001);
    assert_true(mean > 0 && max >= mean && bytes_out > 0);
    assert_int_equal(players, 1);
    assert_int_equal(creatures, 1);
}

static void assert_phases_add_up(Venue *venue, json_t *phases)
{
    char *page = test_scrape(&venue->server);
    assert_true(fabs(test_scraped(page, "gloam_tick_phase_seconds_total") -
                     test_scraped(page, "gloam_tick_duration_seconds_sum")) < 1e-8);
    for (size_t i = 0; i < json_array_size(phases); i++) {
        char series[80];
        snprintf(series, sizeof series, "gloam_tick_phase_seconds_total{phase=\"%s\"",
                 json_string_value(json_array_get(phases, i)));
        assert_true(test_scraped(page, series) > 0);
    }
    assert_true(
        fabs(test_scraped(page, "gloam_tick_phase_seconds_total{phase=\"brains\"") -
             test_scraped(page, "gloam_world_phase_seconds_total" MEADOW ",phase=\"brains\"") -
             test_scraped(page, "gloam_world_phase_seconds_total" CAVE ",phase=\"brains\"")) <
        1e-8);
    free(page);
}

static void the_phases_add_up_in_the_metrics_and_the_history(void **state)
{
    Venue *venue = *state;
    serve(venue, NULL);
    uint16_t port = venue->server.admin_port;
    venue_join(venue, &venue->server);
    WAIT_UNTIL(venue_play(venue) && history_total(venue, "players") >= 1);
    json_t *history = test_http_json(port, "/api/history");
    json_t *samples = json_object_get(history, "samples");
    json_t *last = json_array_get(samples, json_array_size(samples) - 1);
    assert_float_equal(json_number_value(json_object_get(history, "tick_budget_ms")), 50, 0);
    assert_int_equal(json_array_size(json_object_get(history, "phases")), 12);
    assert_sample_adds_up(last, json_object_get(history, "phases"));
    assert_phases_add_up(venue, json_object_get(history, "phases"));

    char path[64];
    json_int_t time = json_integer_value(json_object_get(last, "time"));
    for (int back = 0; back <= 1; back++) {
        snprintf(path, sizeof path, "/api/history?after=%lld", time - back);
        json_t *newer = test_http_json(port, path);
        assert_int_equal(json_equal(json_array_get(json_object_get(newer, "samples"), 0), last),
                         back);
        json_decref(newer);
    }
    json_decref(history);
    assert_int_equal(test_http_status(port, "/api/history?after=yesterday"), 400);
    assert_int_equal(test_http_status(port, "/api/history?after=-1"), 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(players_actions_refusals_and_traffic_are_counted),
        VENUE_TEST(a_stopped_process_is_late_and_the_kernel_drops_its_datagrams),
        VENUE_TEST(a_paused_redis_ages_the_unsaved_and_slows_a_commit),
        VENUE_TEST(creatures_and_paths_are_counted_and_counters_survive_a_reload),
        VENUE_TEST(an_operators_acts_and_a_gap_in_the_recording_show),
        VENUE_TEST(the_phases_add_up_in_the_metrics_and_the_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
