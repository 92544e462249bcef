/* /readyz is true only while the store can be written, even when there is nothing to write. */
#include <signal.h>
#include <stdio.h>

#include "support/scrape.h"
#include "support/venue.h"

static bool is_ready(Venue *venue)
{
    return test_http_status(venue->server.admin_port, "/readyz") == 200;
}

static void await_unready(Venue *venue, const char *cause)
{
    WAIT_UNTIL(!is_ready(venue));
    test_process_await(&venue->server.process, cause);
    WAIT_UNTIL(test_metric(&venue->server, "gloam_saving") == 0);
    assert_int_equal(test_http_status(venue->server.admin_port, "/healthz"), 200);
}

static void await_ready(Venue *venue)
{
    WAIT_UNTIL(is_ready(venue));
    assert_float_equal(test_metric(&venue->server, "gloam_saving"), 1, 0);
}

static void an_idle_server_notices_every_way_in_which_writes_fail(void **state)
{
    Venue *venue = *state;
    TestRedis *redis = &venue->redis;
    test_redis_start(redis, NULL);
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      redis->url, "--set", "worlds=meadow", "--set", "store.lease_seconds=0.5",
                      "--set", "store.save_every_seconds=3600", NULL);
    await_ready(venue);
    WAIT_UNTIL(test_metric(&venue->server, "gloam_unsaved_age_seconds") == 0);
    double commits = test_metric(&venue->server, "gloam_commit_duration_seconds_count");
    assert_float_equal(test_metric(&venue->server, "gloam_store_failures_total"), 0, 0);

    /* A replica of itself is read-only, and never syncs. */
    char port[8];
    snprintf(port, sizeof port, "%u", redis->port);
    test_redis_ask(redis, "REPLICAOF", "127.0.0.1", port, NULL);
    await_unready(venue, "READONLY");
    test_redis_ask(redis, "REPLICAOF", "NO", "ONE", NULL);
    await_ready(venue);

    test_redis_ask(redis, "CONFIG", "SET", "maxmemory", "1", NULL);
    await_unready(venue, "OOM");
    test_redis_ask(redis, "CONFIG", "SET", "maxmemory", "0", NULL);
    await_ready(venue);

    test_redis_ask(redis, "CONFIG", "SET", "min-replicas-to-write", "1", NULL);
    await_unready(venue, "NOREPLICAS");
    test_redis_ask(redis, "CONFIG", "SET", "min-replicas-to-write", "0", NULL);
    await_ready(venue);

    kill(redis->process.pid, SIGSTOP);
    WAIT_UNTIL(!is_ready(venue));
    kill(redis->process.pid, SIGCONT);
    await_ready(venue);
    assert_float_equal(test_metric(&venue->server, "gloam_commit_duration_seconds_count"), commits,
                       0);

    test_redis_kill(redis);
    await_unready(venue, "Connection refused");
    assert_true(test_metric(&venue->server, "gloam_store_failures_total") >= 4);
    test_redis_start(redis, NULL);
    test_process_await(&venue->server.process, "replaced, and saving again");
    await_ready(venue);
    WAIT_UNTIL(test_metric(&venue->server, "gloam_unsaved_age_seconds") == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(an_idle_server_notices_every_way_in_which_writes_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
