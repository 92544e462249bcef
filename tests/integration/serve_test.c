/* `gloam serve` as a process: its settings, its signals, and another server on the same Redis. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/venue.h"

#define ON_REDIS(venue) "--config", (venue)->config, "--redis", (venue)->redis.url

static void each_stop_signal_saves_tells_the_clients_and_exits_with_0(void **state)
{
    static const int signals[] = {SIGTERM, SIGINT};
    Venue *venue = *state;
    TestProcess *process = &venue->server.process;
    uint64_t action = 0;
    for (size_t i = 0; i < 2; i++) {
        test_server_start(&venue->server, venue->folder, "--config", venue->config, "--set",
                          "store.save_every_seconds=600", NULL);
        venue_join(venue, &venue->server);
        assert_int_equal(venue_play(venue)->last_action, action);
        action = venue_act(venue);

        kill(process->pid, SIGPIPE);
        kill(-process->pid, signals[i]); /* The whole group, as a terminal does. */
        WAIT_UNTIL(!venue_play(venue));
        assert_int_equal(venue->reason, GLOAM_REASON_SHUTDOWN);
        assert_int_equal(test_process_stop(process, 0), 0);
        assert_contains(test_process_output(process), "stopped, with everything saved");
        assert_null(strstr(test_process_output(process), " error "));
    }
    assert_int_equal(action, 2);
}

static void without_redis_it_plays_on_and_a_stop_says_what_is_unsaved(void **state)
{
    Venue *venue = *state;
    TestServer *server = &venue->server;
    test_redis_start(&venue->redis, NULL);
    test_server_start(server, venue->folder, ON_REDIS(venue), NULL);
    venue_join(venue, server);
    assert_true(gloam_client_world(venue->client)->saving);

    test_redis_kill(&venue->redis);
    venue_act(venue);
    WAIT_UNTIL(venue_play(venue) && !gloam_client_world(venue->client)->saving);
    assert_int_equal(venue_play(venue)->saved_action, 0);
    venue_leave(venue);
    assert_int_equal(test_process_stop(&server->process, SIGTERM), 1);
    assert_contains(test_process_output(&server->process), "error meadow: unsaved: the world's");
}

static void a_server_that_lost_its_worlds_sends_its_clients_to_the_standby(void **state)
{
    Venue *venue = *state;
    TestServer *first = &venue->server, *second = &venue->other;
    first->environment = second->environment =
        (const char *const[]){"GLOAM_WORLDS=meadow", "GLOAM_STORE_LEASE_SECONDS=1",
                              "GLOAM_STORE_SAVE_EVERY_SECONDS=0.2", NULL};
    test_redis_start(&venue->redis, NULL);
    test_server_start(first, venue->folder, ON_REDIS(venue), NULL);
    test_server_launch(second, venue->folder, ON_REDIS(venue), NULL);
    test_process_await(&second->process, "meadow: another server holds its lease");
    test_process_await(&second->process, "ready: serving no world yet");
    WAIT_UNTIL(test_http_status(second->admin_port, "/readyz") == 200);
    venue_join(venue, first);
    uint64_t action = venue_act(venue);
    venue_await_saved(venue, action);

    kill(first->process.pid, SIGSTOP);
    test_process_await(&second->process, "meadow: loaded");
    kill(first->process.pid, SIGCONT);
    WAIT_UNTIL(!venue_play(venue));
    assert_contains(test_process_output(&first->process), "another server has taken its lease");
    WAIT_UNTIL(venue_play(venue));
    assert_int_equal(venue_play(venue)->last_action, action);
    venue_leave(venue);

    assert_int_equal(test_process_stop(&second->process, SIGTERM), 0);
    assert_contains(test_process_output(&second->process), "meadow: handed over to");
    venue_join(venue, first);
    assert_int_equal(venue_play(venue)->last_action, action);
    venue_leave(venue);
    assert_int_equal(test_process_stop(&first->process, SIGTERM), 0);
}

static void flags_beat_variables_which_beat_the_file(void **state)
{
    Venue *venue = *state;
    TestServer *server = &venue->server;
    server->environment = (const char *const[]){"GLOAM_STORE_KEY_PREFIX=variable",
                                                "GLOAM_REDIS=nonsense", "GLOAM_WORLDS=cave", NULL};
    test_redis_start(&venue->redis, NULL);
    test_server_start(server, venue->folder, ON_REDIS(venue), "--set", "worlds=meadow",
                      "--advertise", "127.0.0.1:9", NULL);
    assert_string_equal(test_redis_ask(&venue->redis, "KEYS", "*:meta", NULL),
                        "variable:{meadow}:meta\n");
    assert_contains(test_process_output(&server->process),
                    "ready: serving meadow on 127.0.0.1:9\n");
}

static void a_world_with_no_seed_draws_one_each_run(void **state)
{
    Venue *venue = *state;
    unsigned long seeds[2];
    for (size_t i = 0; i < 2; i++) {
        test_server_start(&venue->server, venue->folder, "--config", venue->config, NULL);
        const char *log = test_process_output(&venue->server.process);
        assert_contains(log, "1 creatures, seed 77\n");
        assert_contains(log, "0 creatures, seed ");
        seeds[i] =
            strtoul(strstr(log, "0 creatures, seed ") + strlen("0 creatures, seed "), NULL, 10);
    }
    assert_int_not_equal(seeds[0], seeds[1]);
}

static void assert_refused(Venue *venue, const char *flag, const char *value, const char *cause)
{
    test_server_launch(&venue->other, venue->folder, ON_REDIS(venue), flag, value, NULL);
    assert_int_equal(test_process_stop(&venue->other.process, 0), 2);
    assert_contains(test_process_output(&venue->other.process), cause);
    assert_null(strstr(test_process_output(&venue->other.process), "hunter2"));
}

static void what_stops_it_from_starting_is_named_and_exits_with_2(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_server_start(&venue->server, venue->folder, "--config", venue->config, NULL);
    char text[64];
    assert_refused(venue, "--listen", venue->server.address, "in use");
    snprintf(text, sizeof text, "127.0.0.1:%u", venue->server.admin_port);
    assert_refused(venue, "--admin", text, "the port is in use");
    assert_refused(venue, "--admin", "7778", "HOST:PORT");
    assert_refused(venue, "--set", "hunter2", "--set takes KEY=VALUE");
    assert_refused(venue, "--set", "net.max_client=5", "did you mean");
    assert_refused(venue, "--redis", "hunter2@127.0.0.1", "redis://");
    snprintf(text, sizeof text, "redis://me:hunter2@127.0.0.1:%u", venue->redis.port);
    assert_refused(venue, "--redis", text, "refuses the URL's user or password");

    test_redis_ask(&venue->redis, "HSET", "gloam:{cave}:meta", "format", "2", NULL);
    assert_refused(venue, NULL, NULL, "has format 2, and this server reads format 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(each_stop_signal_saves_tells_the_clients_and_exits_with_0),
        VENUE_TEST(without_redis_it_plays_on_and_a_stop_says_what_is_unsaved),
        VENUE_TEST(a_server_that_lost_its_worlds_sends_its_clients_to_the_standby),
        VENUE_TEST(flags_beat_variables_which_beat_the_file),
        VENUE_TEST(a_world_with_no_seed_draws_one_each_run),
        VENUE_TEST(what_stops_it_from_starting_is_named_and_exits_with_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
