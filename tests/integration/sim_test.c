/* gloam-sim as its user runs it. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/scrape.h"
#include "support/venue.h"

static void start_server(Venue *venue, const char *setting)
{
    free(test_write_file(venue->folder, "worlds/pen.yaml",
                         "map: |\n"
                         "  ....\n"
                         "spawners: [{kind: deer, creatures: 1}]\n"));
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--set",
                      "worlds=meadow,pen", setting ? "--set" : NULL, setting, NULL);
}

/* It runs as `other`, and reports to FOLDER/report.json. The arguments end with NULL. */
static void launch(Venue *venue, ...)
{
    static const char program[] = GLOAM_BIN_DIR "/gloam-sim";
    char *report = test_write_file(venue->folder, "report.json", "");
    const char *argv[32] = {program, "--server", venue->server.address, "--report", report};
    va_list arguments;
    va_start(arguments, venue);
    for (size_t i = 5; i + 1 < COUNT_OF(argv) && argv[i - 1]; i++)
        argv[i] = va_arg(arguments, const char *);
    va_end(arguments);
    test_process_start(&venue->other.process, argv, NULL);
    free(report);
}

static int finish(Venue *venue, int signal)
{
    return test_process_stop(&venue->other.process, signal);
}

/* `member` may be NULL. NaN for null. */
static double figure(const Venue *venue, const char *key, const char *member)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/report.json", venue->folder);
    json_t *report = json_load_file(path, 0, NULL);
    const json_t *value = json_object_get(report, key);
    value = member ? json_object_get(value, member) : value;
    assert_non_null(value);
    double number = json_is_null(value) ? NAN : json_number_value(value);
    json_decref(report);
    return number;
}

static int count(const Venue *venue, const char *key)
{
    return (int)figure(venue, key, NULL);
}

static void the_report_follows_the_server_and_not_the_defaults(void **state)
{
    Venue *venue = *state;
    start_server(venue, "tick_rate=10");
    launch(venue, "--clients", "5", "--seconds", "2", NULL);
    assert_int_equal(finish(venue, 0), 0);
    assert_contains(test_process_output(&venue->other.process), "5 of 5 connected, 0 dropped");
    assert_int_equal(count(venue, "connected"), 5);
    assert_int_equal(count(venue, "dropped"), 0);
    assert_int_equal(count(venue, "inputs_unacknowledged"), 0);
    assert_in_range(count(venue, "server_ticks_per_second"), 1, 14);
    assert_true(count(venue, "inputs") <= 5 * 10 * figure(venue, "seconds", NULL) + 5);
    assert_in_range(count(venue, "entities_in_view"), 4, 5);
    assert_true(count(venue, "down_bytes_per_client_second") > 0);
    assert_true(figure(venue, "input_latency_ms", "p50") > 0);
    assert_true(figure(venue, "input_latency_ms", "p99") >=
                figure(venue, "input_latency_ms", "p50"));
}

static size_t corpses_in_the_pen(const Venue *venue)
{
    json_t *corpses = test_http_json(venue->server.admin_port, "/api/worlds/pen/corpses");
    size_t size = json_array_size(corpses);
    json_decref(corpses);
    return size;
}

static void hunt_in_the_pen(Venue *venue, const char *flag)
{
    start_server(venue, NULL);
    launch(venue, "--clients", "2", "--seconds", "600", "--behaviour", "hunt", "--world", "pen",
           flag, NULL);
    WAIT_UNTIL(corpses_in_the_pen(venue) == 1);
    WAIT_UNTIL(corpses_in_the_pen(venue) == 0);
    assert_int_equal(finish(venue, SIGINT), 0);
    assert_contains(test_process_output(&venue->other.process), "(interrupted)");
    assert_int_equal(count(venue, "kills"), 1);
    assert_in_range(count(venue, "harvests"), 3, 4);
}

static void ctrl_c_ends_a_hunt_with_a_report_of_its_saved_harvests(void **state)
{
    hunt_in_the_pen(*state, NULL);
    assert_int_equal(count(*state, "harvests_saved"), count(*state, "harvests"));
}

static void the_harvests_of_guests_are_not_called_saved(void **state)
{
    hunt_in_the_pen(*state, "--guests");
    assert_int_equal(count(*state, "harvests_saved"), 0);
}

static void a_second_run_gets_the_same_characters_whatever_its_seed(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, NULL);
    for (const char *const *seed = (const char *[]){"1", "2", NULL}; *seed; seed++) {
        launch(venue, "--clients", "3", "--seconds", "1", "--prefix", "Zoë", "--seed", *seed, NULL);
        assert_int_equal(finish(venue, 0), 0);
    }
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);
    const char *key = "gloam:{meadow}:characters";
    assert_string_equal(test_redis_ask(&venue->redis, "HLEN", key, NULL), "3");
    assert_string_equal(test_redis_ask(&venue->redis, "HEXISTS", key, "zoë-3", NULL), "1");
}

static void a_refusal_is_passed_on_in_the_words_of_the_server(void **state)
{
    Venue *venue = *state;
    start_server(venue, "net.max_clients=2");
    launch(venue, "--clients", "3", "--seconds", "600", "--world", "moon", NULL);
    assert_int_equal(finish(venue, 0), 1);
    assert_contains(test_process_output(&venue->other.process),
                    "3 x no_such_world: There is no world named `moon`");
    assert_int_equal(count(venue, "failed"), 3);
    assert_true(isnan(figure(venue, "input_latency_ms", "p99")));

    launch(venue, "--clients", "3", "--seconds", "1", NULL);
    assert_int_equal(finish(venue, 0), 1);
    assert_contains(test_process_output(&venue->other.process), "1 x full: ");
    assert_int_equal(count(venue, "connected"), 2);
}

static void a_server_that_hangs_as_the_run_ends_still_fails_it(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    launch(venue, "--clients", "3", "--seconds", "2", NULL);
    test_process_await(&venue->other.process, "3/3 playing");
    kill(venue->server.process.pid, SIGSTOP);
    assert_int_equal(finish(venue, 0), 1);
    assert_contains(test_process_output(&venue->other.process), "fell silent");
    assert_int_equal(count(venue, "dropped"), 3);
    assert_true(count(venue, "inputs_unacknowledged") > 0);
}

static void a_bad_network_slows_inputs_and_drops_nobody(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    launch(venue, "--clients", "5", "--seconds", "3", "--loss", "2", "--latency", "150", "--jitter",
           "30", NULL);
    assert_int_equal(finish(venue, 0), 0);
    assert_contains(test_process_output(&venue->other.process), "prediction");
    assert_true(figure(venue, "input_latency_ms", "p50") >= 150);
    assert_true(figure(venue, "corrections_percent", NULL) < 50);
}

static void with_churn_some_say_goodbye_some_vanish_and_guests_come_back_as_others(void **state)
{
    Venue *venue = *state;
    start_server(venue, "worlds.meadow.linger_seconds=3600");
    launch(venue, "--clients", "10", "--seconds", "3", "--stay", "1", "--away", "0", "--vanish",
           "50", "--guest-percent", "50", NULL);
    assert_int_equal(finish(venue, 0), 0);
    assert_contains(test_process_output(&venue->other.process), "10 players made");
    int visits = (int)figure(venue, "churn", "visits");
    int vanished = (int)figure(venue, "churn", "vanished");
    assert_true(vanished > 0 && figure(venue, "churn", "left") > 0);
    assert_int_equal(count(venue, "connected"), visits);
    assert_int_equal(test_metric(&venue->server, "gloam_joins_total"), visits);
    /* The server hears from none of those that vanish. */
    WAIT_UNTIL(test_metric(&venue->server, "gloam_disconnects_total{reason=\"client\"") >=
               visits - vanished);
    assert_int_equal(test_metric(&venue->server, "gloam_disconnects_total{reason=\"client\""),
                     visits - vanished);

    json_t *players = test_http_json(venue->server.admin_port, "/api/worlds/meadow/players");
    size_t guests = 0;
    for (size_t i = 0; i < json_array_size(players); i++)
        guests += json_is_true(json_object_get(json_array_get(players, i), "guest"));
    assert_int_equal(json_array_size(players) - guests, 5);
    assert_true(guests > 5);
    json_decref(players);
}

static void bad_usage_is_named_before_anything_is_sent(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    static const char *const mistakes[][3] = {
        {"--clients", "0", "from 1 to"},
        {"--behaviour", "dance", "choose from walk, hunt, hide, mixed"},
        {"--behavior", "hunt", "did you mean `--behaviour`"},
        {"--server", "127.0.0.1:port", "HOST:PORT"},
        {"--prefix", "a-name-that-leaves-no-room-for-a-number", "1 to 24 bytes"},
        {"--world", "\xff", "printable"},
        {"--vanish", "10", "need --stay"},
        {"--guests", "--guest-percent=5", "not both"},
        {"--report", "run.txt", "ends in .json"},
        {"--report", "no/such/folder/run.json", "No such file"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        launch(venue, mistakes[i][0], mistakes[i][1], NULL);
        assert_int_equal(finish(venue, 0), 2);
        assert_contains(test_process_output(&venue->other.process), mistakes[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(the_report_follows_the_server_and_not_the_defaults),
        VENUE_TEST(ctrl_c_ends_a_hunt_with_a_report_of_its_saved_harvests),
        VENUE_TEST(the_harvests_of_guests_are_not_called_saved),
        VENUE_TEST(a_second_run_gets_the_same_characters_whatever_its_seed),
        VENUE_TEST(a_refusal_is_passed_on_in_the_words_of_the_server),
        VENUE_TEST(a_server_that_hangs_as_the_run_ends_still_fails_it),
        VENUE_TEST(a_bad_network_slows_inputs_and_drops_nobody),
        VENUE_TEST(with_churn_some_say_goodbye_some_vanish_and_guests_come_back_as_others),
        VENUE_TEST(bad_usage_is_named_before_anything_is_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
