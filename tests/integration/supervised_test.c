/* `gloam health`, and what else a supervisor counts on. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/clock.h"
#include "support/venue.h"

#define ON_REDIS(venue) "--config", (venue)->config, "--redis", (venue)->redis.url

static void assert_health(uint16_t port, const char *flag, int status, const char *part)
{
    char address[24];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    TestRun run = test_run("gloam", "health", "--admin", address, flag, NULL);
    assert_contains(run.out, part);
    assert_int_equal(run.status, status);
    test_run_free(&run);
}

static void it_tells_healthy_from_ready_from_hung_from_gone(void **state)
{
    Venue *venue = *state;
    TestServer *server = &venue->server;
    server->environment = (const char *const[]){"GLOAM_ADMIN_TOKEN=a-token-of-some-length",
                                                "GLOAM_STORE_LEASE_SECONDS=1", NULL};
    test_redis_start(&venue->redis, NULL);
    test_server_start(server, venue->folder, ON_REDIS(venue), NULL);
    assert_health(server->admin_port, "--ready", 0, "ready\n");

    test_redis_ask(&venue->redis, "CONFIG", "SET", "maxmemory", "1", NULL);
    WAIT_UNTIL(test_http_status(server->admin_port, "/readyz") == 503);
    assert_health(server->admin_port, NULL, 0, "healthy\n");
    assert_health(server->admin_port, "--ready", 1, "not ready: world `");

    kill(server->process.pid, SIGSTOP);
    assert_health(server->admin_port, "--timeout=1", 1, "timed out");
    test_process_stop(&server->process, SIGKILL);
    assert_health(server->admin_port, NULL, 1, "refused");
}

static void it_can_wait_for_a_server_that_has_yet_to_start(void **state)
{
    static const char program[] = GLOAM_BIN_DIR "/gloam";
    Venue *venue = *state;
    uint16_t port = test_free_port();
    assert_health(port, "--wait=1", 1, "refused");

    char address[24];
    snprintf(address, sizeof address, "127.0.0.1:%u", port);
    TestProcess asker = {0};
    test_process_start(
        &asker,
        (const char *[]){program, "health", "--admin", address, "--ready", "--wait=30", NULL},
        NULL);
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, "--admin", address,
                       NULL);
    assert_int_equal(test_process_stop(&asker, 0), 0);
    assert_string_equal(test_process_output(&asker), "ready\n");
    test_process_free(&asker);
}

static void it_takes_the_address_from_the_server_s_own_variable(void **state)
{
    Venue *venue = *state;
    test_server_start(&venue->server, venue->folder, "--config", venue->config, NULL);
    char address[24];
    snprintf(address, sizeof address, "0.0.0.0:%u", venue->server.admin_port);
    setenv("GLOAM_ADMIN", address, 1);
    TestRun run = test_run("gloam", "health", NULL);
    unsetenv("GLOAM_ADMIN");
    assert_string_equal(run.out, "healthy\n");
    test_run_free(&run);
}

static void a_bad_address_is_a_mistake_and_not_an_illness(void **state)
{
    (void)state;
    const char *const addresses[] = {"",
                                     "127.0.0.1",
                                     "127.0.0.1:",
                                     ":1",
                                     "127.0.0.1:0",
                                     "127.0.0.1:65536",
                                     "http://127.0.0.1:1"};
    for (size_t i = 0; i < sizeof addresses / sizeof *addresses; i++) {
        TestRun run = test_run("gloam", "health", "--admin", addresses[i], NULL);
        assert_contains(run.err, "must be HOST:PORT");
        assert_int_equal(run.status, 2);
        test_run_free(&run);
    }
}

static int32_t next_refusal(GloamClient *client)
{
    gloam_client_update(client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(client));)
        if (event->type == GLOAM_EVENT_REFUSED)
            return event->reason;
    return GLOAM_REASON_NONE;
}

/* A server in a container listens on 0.0.0.0, which is what it advertises unless it is told. */
static void no_client_is_sent_to_the_address_that_means_everywhere(void **state)
{
    Venue *venue = *state;
    char everywhere[24];
    test_redis_start(&venue->redis, NULL);
    snprintf(everywhere, sizeof everywhere, "0.0.0.0:%u", test_free_port());
    test_server_start(&venue->server, venue->folder, ON_REDIS(venue), "--advertise", everywhere,
                      NULL);
    test_server_launch(&venue->other, venue->folder, ON_REDIS(venue), NULL);
    test_process_await(&venue->other.process, "meadow: another server holds its lease");
    venue->client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                        .server = venue->other.address,
                                                        .name = "Ada",
                                                        .secret = "sixteen or more bytes"});
    /* The first answer may come before the standby's tick has heard of the holder. */
    for (int i = 0; i < 2; i++) {
        int32_t reason;
        WAIT_UNTIL((reason = next_refusal(venue->client)));
        assert_int_equal(reason, GLOAM_REASON_NOT_READY);
    }
}

/* PID 1 never gets a signal that it has not asked for, so the engine would have to kill it. */
static void a_stop_that_comes_while_the_config_is_read_is_heard(void **state)
{
    Venue *venue = *state;
    char *config = test_write_file(venue->folder, "large/gloam.yaml",
                                   "content: shipped\ndata_dir: data\n"
                                   "listen: 127.0.0.1:0\nadmin: 127.0.0.1:0\n");
    struct pollfd opened = {.fd = inotify_init1(IN_CLOEXEC), .events = POLLIN};
    assert_true(inotify_add_watch(opened.fd, config, IN_OPEN) >= 0);
    const char *program = GLOAM_BIN_DIR "/gloam";
    test_process_start(&venue->server.process,
                       (const char *const[]){program, "serve", "--config", config, NULL}, NULL);
    assert_int_equal(poll(&opened, 1, TEST_PATIENCE_MS), 1);
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);
    close(opened.fd);
    free(config);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(it_tells_healthy_from_ready_from_hung_from_gone),
        VENUE_TEST(it_can_wait_for_a_server_that_has_yet_to_start),
        VENUE_TEST(it_takes_the_address_from_the_server_s_own_variable),
        cmocka_unit_test(a_bad_address_is_a_mistake_and_not_an_illness),
        VENUE_TEST(no_client_is_sent_to_the_address_that_means_everywhere),
        VENUE_TEST(a_stop_that_comes_while_the_config_is_read_is_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
