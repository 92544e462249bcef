/* Each mode of entry with the real programs: through crashes, moves and a change of key. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "support/entry.h"
#include "support/venue.h"

#define KEY_SET "GLOAM_ENTRY_KEY=" TEST_KEY
#define PASSWORD_SET "GLOAM_ENTRY_PASSWORD=" TEST_PASSWORD
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char gloam[] = GLOAM_BIN_DIR "/gloam", gloam_sim[] = GLOAM_BIN_DIR "/gloam-sim";

static void assert_no_secret_in(const char *text)
{
    /* The last is how every token starts. */
    static const char *const secrets[] = {TEST_KEY, TEST_OTHER_KEY, TEST_PASSWORD, "eyJ"};
    for (size_t i = 0; i < COUNT_OF(secrets); i++)
        if (strstr(text, secrets[i]))
            fail_msg("it tells a secret:\n%s", text);
}

/* With a private Redis, and on the same port as the last time. */
static void serve(Venue *venue, const char *const *environment)
{
    TestServer *server = &venue->server;
    char address[sizeof server->address];
    snprintf(address, sizeof address, "%s", server->game_port ? server->address : "127.0.0.1:0");
    server->environment = environment;
    test_server_start(server, venue->folder, "--config", venue->config, "--listen", address,
                      "--set", "log.level=debug", NULL);
}

static void stop(TestServer *server, int signal)
{
    test_process_stop(&server->process, signal);
    assert_no_secret_in(test_process_output(&server->process));
}

static GloamClient *connect_with(const TestServer *server, const char *name, const char *token)
{
    return gloam_client_create(&(GloamOptions){
        .size = sizeof(GloamOptions), .server = server->address, .name = name, .token = token});
}

static bool is_refused_with(GloamClient *client, const char *text)
{
    gloam_client_update(client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(client));) {
        assert_int_not_equal(event->type, GLOAM_EVENT_WELCOME);
        if (event->type == GLOAM_EVENT_CLOSED) {
            assert_contains(event->text, text);
            return true;
        }
    }
    return false;
}

static void assert_refused(const TestServer *server, const char *name, const char *token,
                           const char *text)
{
    GloamClient *client = connect_with(server, name, token);
    WAIT_UNTIL(is_refused_with(client, text));
    gloam_client_destroy(client);
}

/* Once an action is saved, so is the join before it. */
static void join_for_good(Venue *venue, const TestServer *server, const char *token)
{
    venue_leave(venue);
    venue->client = connect_with(server, "Ada", token);
    venue_await_saved(venue, venue_act(venue));
}

static void await_welcome(Venue *venue, uint64_t number)
{
    WAIT_UNTIL(venue_play(venue) && gloam_client_stats(venue->client)->welcomes >= number);
}

/* The client hears the goodbye, so that neither side waits for the other. */
static void stop_with_client(Venue *venue)
{
    kill(venue->server.process.pid, SIGTERM);
    WAIT_UNTIL(!venue_play(venue) && !test_process_running(&venue->server.process));
    stop(&venue->server, 0);
}

static void a_missing_or_weak_secret_stops_the_start(void **state)
{
    Venue *venue = *state;
    static const char *const mistakes[][4] = {
        {"there is none", "GLOAM_ENTRY_MODE=password", KEY_SET},
        {"tokens need a key", "GLOAM_ENTRY_MODE=token", PASSWORD_SET},
        {"tokens need a key", "GLOAM_ENTRY_PREVIOUS_KEY=" TEST_KEY},
        {"PASSWORD is too weak", "GLOAM_ENTRY_PASSWORD=eyJshrt"},
        {"PASSWORD is too weak", "GLOAM_ENTRY_PASSWORD=eyJeyJeyJeyJ"},
        {"ENTRY_KEY is too weak", "GLOAM_ENTRY_KEY=" TEST_PASSWORD},
        {"PREVIOUS_KEY is too weak", KEY_SET, "GLOAM_ENTRY_PREVIOUS_KEY=" TEST_PASSWORD},
        {"choose with `entry.mode`", KEY_SET, PASSWORD_SET},
        {"cannot read the file", "GLOAM_ENTRY_KEY_FILE=" TEST_KEY},
        {"is empty", "GLOAM_ENTRY_PASSWORD_FILE=/dev/null"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        venue->server.environment = mistakes[i] + 1;
        test_server_launch(&venue->server, venue->folder, "--config", venue->config, NULL);
        assert_contains(test_process_output(&venue->server.process), mistakes[i][0]);
        stop(&venue->server, 0);
        assert_int_equal(venue->server.process.status, 2);
    }
}

static void run_bots(Venue *venue, const char *variable, const char *sort, const char *refusal)
{
    TestProcess bots = {0};
    char *path = test_write_file(venue->folder, "report.json", "");
    test_process_start(&bots,
                       LIST(gloam_sim, "--server", venue->server.address, "--clients", "3",
                            "--seconds", "1", "--report", path, sort),
                       LIST(variable));
    assert_int_equal(test_process_stop(&bots, 0), refusal ? 1 : 0);
    assert_contains(test_process_output(&bots), refusal ? refusal : "");
    assert_no_secret_in(test_process_output(&bots));
    json_t *report = json_load_file(path, 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(report, "connected")), refusal ? 0 : 3);
    char *text = json_dumps(report, 0);
    assert_no_secret_in(text);
    free(text);
    free(path);
    json_decref(report);
    test_process_free(&bots);
}

static void bots_join_in_each_mode_and_nothing_tells_a_secret(void **state)
{
    Venue *venue = *state;
    serve(venue, LIST(PASSWORD_SET));
    run_bots(venue, PASSWORD_SET, NULL, NULL);
    run_bots(venue, KEY_SET, NULL, "Set GLOAM_ENTRY_PASSWORD");
    run_bots(venue, "GLOAM_ENTRY_PASSWORD=" TEST_OTHER_KEY, NULL, "password is wrong");
    stop(&venue->server, SIGTERM);

    char *path = test_write_file(venue->folder, "entry.key", TEST_KEY "\n"), variable[512];
    snprintf(variable, sizeof variable, "GLOAM_ENTRY_KEY_FILE=%s", path);
    free(path);
    serve(venue, LIST("GLOAM_ENTRY_MODE=token", PASSWORD_SET, KEY_SET));
    run_bots(venue, variable, "--guests", NULL);
    run_bots(venue, PASSWORD_SET, NULL, "Set GLOAM_ENTRY_KEY");
    run_bots(venue, "GLOAM_ENTRY_KEY=" TEST_OTHER_KEY, NULL, "not signed");
    json_t *facts = test_http_json(venue->server.admin_port, "/api/server");
    assert_string_equal(json_string_value(json_object_get(facts, "entry")), "token");
    json_decref(facts);
    stop(&venue->server, SIGTERM);

    serve(venue, LIST("GLOAM_ENTRY_MODE=open", PASSWORD_SET));
    assert_contains(test_process_output(&venue->server.process), "warning entry: anyone may join");
    venue_join(venue, &venue->server);
}

static EntryToken mint(const char *const *argv, const char *variable, int status)
{
    EntryToken token;
    TestProcess process = {0};
    test_process_start(&process, argv, LIST(variable));
    assert_int_equal(test_process_stop(&process, 0), status);
    const char *output = test_process_output(&process);
    snprintf(token.text, sizeof token.text, "%.*s", (int)strcspn(output, "\n"), output);
    test_process_free(&process);
    return token;
}

static void gloam_token_says_what_it_lacks(void **state)
{
    (void)state;
    assert_contains(mint(LIST(gloam, "token"), KEY_SET, 2).text, "--name is needed");
    assert_contains(mint(LIST(gloam, "token", "--name", "Ada"), NULL, 2).text, "GLOAM_ENTRY_KEY");
    assert_contains(
        mint(LIST(gloam, "token", "--name", "Ada", "--seconds", "301"), KEY_SET, 2).text,
        "entry.token_seconds");
}

static void a_session_outlives_a_crash_and_a_new_key_but_its_token_stays_spent(void **state)
{
    Venue *venue = *state;
    serve(venue, LIST(KEY_SET));
    EntryToken token = mint(LIST(gloam, "token", "--name", "Ada", "--world", "meadow"), KEY_SET, 0);
    join_for_good(venue, &venue->server, token.text);
    stop(&venue->server, SIGKILL);
    serve(venue, LIST("GLOAM_ENTRY_KEY=" TEST_OTHER_KEY, "GLOAM_ENTRY_PREVIOUS_KEY=" TEST_KEY));
    assert_refused(&venue->server, "Ada", token.text, "already been used");
    await_welcome(venue, 2);

    stop_with_client(venue);
    serve(venue, LIST("GLOAM_ENTRY_KEY=" TEST_OTHER_KEY));
    await_welcome(venue, 3);
    assert_refused(&venue->server, "Bo", entry_token("Bo", NULL).text, "not signed");

    /* A key that is replaced outright takes its sessions with it. */
    stop_with_client(venue);
    serve(venue, LIST("GLOAM_ENTRY_KEY=a third key, for when one has leaked"));
    WAIT_UNTIL(is_refused_with(venue->client, "key has changed"));
}

static bool redis_has_passes(Venue *venue, const char *count)
{
    venue_play(venue);
    return strcmp(test_redis_ask(&venue->redis, "HLEN", "gloam:{meadow}:passes", NULL), count) == 0;
}

static void a_session_follows_its_world_to_another_server(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_redis_ask(&venue->redis, "HSET", "gloam:{meadow}:characters", "bo", "{damaged", NULL);
    venue->server.environment = venue->other.environment =
        LIST(KEY_SET, "GLOAM_STORE_LEASE_SECONDS=1");
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, NULL);
    assert_refused(&venue->server, "Bo", entry_token("Bo", NULL).text, "claimed");
    EntryToken token = entry_token("Ada", NULL);
    join_for_good(venue, &venue->server, token.text);
    test_redis_ask(&venue->redis, "DEL", "gloam:{meadow}:passes", NULL);
    WAIT_UNTIL(redis_has_passes(venue, "2"));

    test_server_launch(&venue->other, venue->folder, "--config", venue->config, "--redis",
                       venue->redis.url, NULL);
    kill(venue->server.process.pid, SIGSTOP);
    test_process_await(&venue->other.process, "info ready");
    kill(venue->server.process.pid, SIGCONT);
    await_welcome(venue, 2);
    assert_refused(&venue->other, "Ada", token.text, "already been used");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_missing_or_weak_secret_stops_the_start),
        VENUE_TEST(bots_join_in_each_mode_and_nothing_tells_a_secret),
        cmocka_unit_test(gloam_token_says_what_it_lacks),
        VENUE_TEST(a_session_outlives_a_crash_and_a_new_key_but_its_token_stays_spent),
        VENUE_TEST(a_session_follows_its_world_to_another_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
