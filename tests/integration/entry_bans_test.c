/* Bans in a real Redis, between two keepers of the test's own and a real server. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "store/ban_keeper.h"
#include "support/venue.h"

typedef struct {
    Venue *venue;
    RedisUrl url;
    Bans *bans[2];
    BanKeeper *keepers[2];
} Fleet;

static int fleet_setup(void **state)
{
    Fleet *fleet = *state = NEW(Fleet, 1);
    venue_setup((void **)&fleet->venue);
    test_redis_start(&fleet->venue->redis, NULL);
    assert_true(redis_url_parse(fleet->venue->redis.url, &fleet->url, NULL));
    for (int i = 0; i < 2; i++) {
        fleet->bans[i] = bans_create();
        fleet->keepers[i] =
            ban_keeper_start(fleet->bans[i], &fleet->url, &(Settings){.key_prefix = "gloam"}, NULL);
    }
    WAIT_UNTIL(bans_loaded(fleet->bans[0]) && bans_loaded(fleet->bans[1]));
    return 0;
}

static int fleet_teardown(void **state)
{
    Fleet *fleet = *state;
    for (int i = 0; i < 2; i++) {
        ban_keeper_close(fleet->keepers[i]);
        bans_destroy(fleet->bans[i]);
    }
    int result = venue_teardown((void **)&fleet->venue);
    free(fleet);
    return result;
}

static Ban add(Bans *bans, const char *name, const char *address)
{
    Ban ban;
    assert_true(ban_make(&ban, name, address, "said \"no\"", 0, NULL) && bans_add(bans, &ban));
    return ban;
}

static uint32_t count(Bans *bans)
{
    BanList list = bans_list(bans);
    free(list.items);
    return list.count;
}

static const char *stored(Fleet *fleet, const char *field)
{
    return test_redis_ask(&fleet->venue->redis, "HGET", "gloam:bans", field, NULL);
}

static void servers_agree_through_an_outage_and_an_old_backup(void **state)
{
    Fleet *fleet = *state;
    TestRedis *redis = &fleet->venue->redis;
    Ban ada = add(fleet->bans[0], "Ada", NULL);
    add(fleet->bans[1], NULL, "10.0.0.0/8");
    WAIT_UNTIL(count(fleet->bans[0]) == 2 && count(fleet->bans[1]) == 2);
    char *old = memory_copy_text(stored(fleet, "name:ada"));

    test_redis_kill(redis);
    assert_true(bans_lift(fleet->bans[1], &ada));
    add(fleet->bans[0], "Bo", NULL);
    assert_false(bans_await_saved(fleet->bans[0], 50));
    test_redis_start(redis, NULL);
    assert_true(bans_await_saved(fleet->bans[0], TEST_PATIENCE_MS) &&
                bans_await_saved(fleet->bans[1], TEST_PATIENCE_MS));
    assert_contains(stored(fleet, "name:bo"), "\"lifted\":false");
    assert_contains(stored(fleet, "address:10.0.0.0/8"), "said \\\"no\\\"");

    test_redis_ask(redis, "HSET", "gloam:bans", "name:ada", old, "version", "older", NULL);
    free(old);
    WAIT_UNTIL(strstr(stored(fleet, "name:ada"), "\"lifted\":true"));
    WAIT_UNTIL(count(fleet->bans[0]) == 2 && count(fleet->bans[1]) == 2);
    test_redis_ask(redis, "FLUSHALL", NULL);
    WAIT_UNTIL(strstr(stored(fleet, "name:bo"), "Bo"));
}

static void what_cannot_be_read_is_kept_and_what_ended_long_ago_goes(void **state)
{
    Fleet *fleet = *state;
    test_redis_ask(&fleet->venue->redis, "HSET", "gloam:bans", "name:ada", "{damaged", "name:bo",
                   "{\"name\":\"Bo\",\"since_ms\":1,\"until_ms\":2}", "name:cy",
                   "{\"format\":2,\"name\":\"Cy\",\"since_ms\":1,\"by\":\"Di\"}", NULL);
    WAIT_UNTIL(count(fleet->bans[0]) == 1 && strcmp(stored(fleet, "name:bo"), "(nil)") == 0);
    assert_string_equal(stored(fleet, "name:ada"), "{damaged");
    assert_contains(stored(fleet, "name:cy"), "\"by\"");
}

static bool is_closed(Venue *venue)
{
    assert_null(venue_play(venue));
    return gloam_client_status(venue->client) == GLOAM_STATUS_CLOSED;
}

static void a_server_applies_the_bans_of_others_and_lets_nobody_in_unread(void **state)
{
    Fleet *fleet = *state;
    Venue *venue = fleet->venue;
    TestRedis *redis = &venue->redis;
    venue->server.environment = (const char *[]){"GLOAM_STORE_LEASE_SECONDS=1", NULL};
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      redis->url, NULL);
    venue_join(venue, &venue->server);
    add(fleet->bans[0], NULL, "127.0.0.0/24");
    WAIT_UNTIL(!venue_play(venue));
    assert_int_equal(venue->reason, GLOAM_REASON_BANNED);
    venue_leave(venue);
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);

    for (int i = 0; i < 2; i++) {
        ban_keeper_close(fleet->keepers[i]);
        fleet->keepers[i] = NULL;
    }
    test_redis_ask(redis, "RENAME", "gloam:bans", "aside", NULL);
    test_redis_ask(redis, "SET", "gloam:bans", "not a hash", NULL);
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, "--redis",
                       redis->url, "--set", "log.level=debug", NULL);
    test_process_await(&venue->server.process, "nobody gets in until they are read");
    WAIT_UNTIL(strcmp(test_redis_ask(redis, "EXISTS", "gloam:{meadow}:lease", NULL), "1") == 0);
    venue->client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                        .server = venue->server.address,
                                                        .name = "Bo",
                                                        .guest = true});
    WAIT_UNTIL(!is_closed(venue) && gloam_client_stats(venue->client)->datagrams_in >= 8);
    assert_int_equal(test_http_status(venue->server.admin_port, "/readyz"), 503);
    test_redis_ask(redis, "RENAME", "aside", "gloam:bans", NULL);
    WAIT_UNTIL(is_closed(venue));
    test_process_await(&venue->server.process, "Your address is banned");
    test_process_await(&venue->server.process, "info ready");
}

#define FLEET_TEST(test) cmocka_unit_test_setup_teardown(test, fleet_setup, fleet_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FLEET_TEST(servers_agree_through_an_outage_and_an_old_backup),
        FLEET_TEST(what_cannot_be_read_is_kept_and_what_ended_long_ago_goes),
        FLEET_TEST(a_server_applies_the_bans_of_others_and_lets_nobody_in_unread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
