/* gloam-sim as its user runs it. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/scrape.h"
#include "support/sim.h"

static void start_server(Venue *venue, const char *setting)
{
    free(test_write_file(venue->folder, "worlds/pen.yaml",
                         "map: |\n"
                         "  ....\n"
                         "spawners: [{kind: deer, creatures: 1}]\n"));
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--set",
                      "worlds=meadow,pen", setting ? "--set" : NULL, setting, NULL);
}

static void the_report_follows_the_server_and_not_the_defaults(void **state)
{
    Venue *venue = *state;
    start_server(venue, "tick_rate=10");
    sim_launch(venue, "--clients", "5", "--seconds", "2", NULL);
    assert_int_equal(sim_finish(venue, 0), 0);
    assert_contains(sim_output(venue), "5 of 5 connected, 0 dropped");
    assert_int_equal(sim_count(venue, "connected"), 5);
    assert_int_equal(sim_count(venue, "dropped"), 0);
    assert_int_equal(sim_count(venue, "inputs_unacknowledged"), 0);
    assert_in_range(sim_count(venue, "server_ticks_per_second"), 1, 14);
    assert_true(sim_count(venue, "inputs") <= 5 * 10 * sim_figure(venue, "seconds") + 5);
    assert_in_range(sim_count(venue, "entities_in_view"), 4, 5);
    assert_true(sim_count(venue, "down_bytes_per_client_second") > 0);
    assert_true(sim_figure(venue, "input_latency_ms.p50") > 0);
    assert_true(sim_figure(venue, "input_latency_ms.p99") >=
                sim_figure(venue, "input_latency_ms.p50"));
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
    sim_launch(venue, "--clients", "2", "--seconds", "600", "--behaviour", "hunt", "--world", "pen",
               flag, NULL);
    WAIT_UNTIL(corpses_in_the_pen(venue) == 1);
    WAIT_UNTIL(corpses_in_the_pen(venue) == 0);
    assert_int_equal(sim_finish(venue, SIGINT), 0);
    assert_contains(sim_output(venue), "(interrupted)");
    assert_int_equal(sim_count(venue, "kills"), 1);
    assert_in_range(sim_count(venue, "harvests"), 3, 4);
}

static void ctrl_c_ends_a_hunt_with_a_report_of_its_saved_harvests(void **state)
{
    hunt_in_the_pen(*state, NULL);
    assert_int_equal(sim_count(*state, "harvests_saved"), sim_count(*state, "harvests"));
}

static void the_harvests_of_guests_are_not_called_saved(void **state)
{
    hunt_in_the_pen(*state, "--guests");
    assert_int_equal(sim_count(*state, "harvests_saved"), 0);
}

static void a_second_run_gets_the_same_characters_whatever_its_seed(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, NULL);
    for (const char *const *seed = (const char *[]){"1", "2", NULL}; *seed; seed++) {
        sim_launch(venue, "--clients", "3", "--seconds", "1", "--prefix", "Zoë", "--seed", *seed,
                   NULL);
        assert_int_equal(sim_finish(venue, 0), 0);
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
    sim_launch(venue, "--clients", "3", "--seconds", "600", "--world", "moon", NULL);
    assert_int_equal(sim_finish(venue, 0), 1);
    assert_contains(sim_output(venue), "3 x no_such_world: There is no world named `moon`");
    assert_int_equal(sim_count(venue, "failed"), 3);
    assert_true(isnan(sim_figure(venue, "input_latency_ms.p99")));

    sim_launch(venue, "--clients", "3", "--seconds", "1", NULL);
    assert_int_equal(sim_finish(venue, 0), 1);
    assert_contains(sim_output(venue), "1 x full: ");
    assert_int_equal(sim_count(venue, "connected"), 2);
}

static void a_server_that_hangs_as_the_run_ends_still_fails_it(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    sim_launch(venue, "--clients", "3", "--seconds", "2", NULL);
    test_process_await(&venue->other.process, "3/3 playing");
    kill(venue->server.process.pid, SIGSTOP);
    assert_int_equal(sim_finish(venue, 0), 1);
    assert_contains(sim_output(venue), "fell silent");
    assert_int_equal(sim_count(venue, "dropped"), 3);
    assert_true(sim_count(venue, "inputs_unacknowledged") > 0);
    assert_true(sim_figure(venue, "input_latency_ms.max") > 1500);
}

static void a_bad_network_slows_inputs_and_drops_nobody(void **state)
{
    Venue *venue = *state;
    start_server(venue, NULL);
    sim_launch(venue, "--clients", "5", "--seconds", "3", "--loss", "2", "--latency", "150",
               "--jitter", "30", NULL);
    assert_int_equal(sim_finish(venue, 0), 0);
    assert_contains(sim_output(venue), "prediction");
    assert_true(sim_figure(venue, "input_latency_ms.p50") >= 150);
    assert_true(sim_figure(venue, "corrections_percent") < 50);
}

static void with_churn_some_say_goodbye_some_vanish_and_guests_come_back_as_others(void **state)
{
    Venue *venue = *state;
    start_server(venue, "worlds.meadow.linger_seconds=3600");
    sim_launch(venue, "--clients", "10", "--seconds", "3", "--stay", "1", "--away", "0", "--vanish",
               "50", "--guest-percent", "50", NULL);
    assert_int_equal(sim_finish(venue, 0), 0);
    assert_contains(sim_output(venue), "10 players made");
    int visits = (int)sim_figure(venue, "churn.visits");
    int vanished = (int)sim_figure(venue, "churn.vanished");
    assert_true(vanished > 0 && sim_figure(venue, "churn.left") > 0);
    assert_int_equal(sim_count(venue, "connected"), visits);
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
        sim_launch(venue, mistakes[i][0], mistakes[i][1], NULL);
        assert_int_equal(sim_finish(venue, 0), 2);
        assert_contains(sim_output(venue), mistakes[i][2]);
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
