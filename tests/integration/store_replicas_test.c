/* `store.replicas`, on a Redis with one replica and no cluster. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "store/ban_keeper.h"
#include "store/keys.h"
#include "support/store_rig.h"
#include "support/venue.h"

static void start_replica(TestRedis *replica, TestRedis *primary, const char *folder)
{
    char port[8];
    snprintf(port, sizeof port, "%u", primary->port);
    test_redis_ask(primary, "CONFIG", "SET", "repl-diskless-sync-delay", "0", NULL);
    test_redis_ask(primary, "CONFIG", "SET", "repl-diskless-sync", "yes", NULL);
    test_redis_start_with(replica, folder, WORDS("--replicaof", "127.0.0.1", port));
    WAIT_UNTIL(strstr(test_redis_ask(replica, "INFO", NULL), "master_link_status:up"));
}

static void want_a_replica(Rig *rig)
{
    rig->settings.replicas = 1;
    rig->settings.replica_wait_ms = 100;
}

static void with_too_few_replicas_the_holder_plays_on_and_calls_nothing_saved(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    want_a_replica(rig);
    rig->settings.lease_ms = 1000;
    rig->settings.replica_wait_ms = 60000;
    keeper_start(keeper);
    keeper_open(&rig->second, "127.0.0.1:2");
    CharacterId ada = keeper_join(keeper, "Ada", false);
    keeper_kill_deer(keeper);
    uint64_t action = keeper_harvest(keeper, ada, "raw_meat");
    uint64_t ticket = store_ticket(keeper->store), acted_at_ms = clock_now_ms();

    /* Three waits are longer than the lease. */
    uint32_t waits = 0;
    WAIT_UNTIL(keeper_tick(keeper) == STORE_HELD && (waits += keeper->news.failures) >= 3 &&
               !store_unsaved(keeper->store).characters);
    assert_contains(rig_log(rig), "too few replicas: 0 answered in 400 ms");
    assert_false(keeper->news.saving);
    assert_int_equal(keeper->saved[ada], 0);
    assert_true(store_unsaved(keeper->store).unreplicated);
    assert_in_range(store_unsaved(keeper->store).since_ms, 1, acted_at_ms);
    assert_false(store_redeemed(keeper->store, ticket));
    assert_int_equal(keeper_poll(&rig->second), STORE_STANDBY);
    int32_t taken = keeper_carried(keeper, ada, "raw_meat");
    assert_int_equal(rig_stored_count(rig, CHARACTERS, "ada", "raw_meat"), taken);

    keeper_close(&rig->second);
    TestRedis replica = {0};
    start_replica(&replica, &rig->redis, rig->folder);
    keeper_settle(keeper);
    assert_int_equal(keeper->saved[ada], action);
    assert_true(store_redeemed(keeper->store, ticket));
    assert_false(store_unsaved(keeper->store).unreplicated);
    assert_int_equal(rig_count_at(&replica, CHARACTERS, "ada", "raw_meat"), taken);
    test_redis_free(&replica);
}

static void take(Rig *rig, Keys *keys, Link *link)
{
    *link = (Link){.url = &rig->url};
    keys_init(keys, link, &rig->settings, "field", "");
    StoredRecords records;
    assert_true(link_open(link));
    assert_int_equal(keys_take(keys, TAKE_BY_FORCE, &records), KEYS_DONE);
    stored_records_free(&records);
}

static void let_go(Keys *keys)
{
    link_free(keys->link);
    keys_free(keys);
}

static void a_commit_sent_again_on_a_new_connection_still_waits(void **state)
{
    Rig *rig = *state;
    want_a_replica(rig);
    TestRedis replica = {0};
    start_replica(&replica, &rig->redis, rig->folder);
    Link link;
    Keys keys;
    take(rig, &keys, &link);
    WAIT_UNTIL(keys_renew(&keys) == KEYS_DONE && !keys.unreplicated);

    kill(replica.process.pid, SIGSTOP);
    assert_int_equal(keys_commit(&keys, &(Writes){0}), KEYS_DONE);
    keys.commit--; /* As if the answer had been lost. */
    link_free(&link);
    link = (Link){.url = &rig->url};
    assert_true(link_open(&link));
    assert_int_equal(keys_commit(&keys, &(Writes){0}), KEYS_DONE);
    assert_true(keys.unreplicated);
    let_go(&keys);
    test_redis_free(&replica);
}

/* As after the promotion of a replica that never heard of the second holder. */
static void forget_the_second_holder(Rig *rig, const Keys *first)
{
    char taken_at[24];
    snprintf(taken_at, sizeof taken_at, "%llu", (unsigned long long)first->taken_at_ms);
    test_redis_ask(&rig->redis, "HSET", META, "holder", first->token, "taken_at_ms", taken_at,
                   NULL);
    test_redis_ask(&rig->redis, "DEL", LEASE, NULL);
}

static void a_holder_unknown_to_the_replicas_gives_way_to_one_that_has_saved(void **state)
{
    Rig *rig = *state;
    want_a_replica(rig);
    Link links[2];
    Keys first, second;
    take(rig, &first, &links[0]);
    take(rig, &second, &links[1]);
    forget_the_second_holder(rig, &first);
    assert_int_equal(keys_renew(&second), KEYS_BEHIND);

    forget_the_second_holder(rig, &first);
    assert_int_equal(keys_commit(&first, &(Writes){0}), KEYS_DONE);
    assert_int_equal(keys_commit(&second, &(Writes){.whole = true}), KEYS_HELD);
    let_go(&first);
    let_go(&second);
}

static void a_ban_is_saved_only_once_a_replica_has_it(void **state)
{
    Rig *rig = *state;
    want_a_replica(rig);
    Bans *bans = bans_create();
    BanKeeper *keeper = ban_keeper_start(bans, &rig->url, &rig->settings, &rig->log);
    WAIT_UNTIL(bans_loaded(bans));
    Ban ban;
    assert_true(ban_make(&ban, "Eve", NULL, NULL, 0, NULL));
    bans_add(bans, &ban);
    WAIT_UNTIL(strstr(rig_log(rig), "too few replicas"));
    /* By now Redis has the ban, so the next look finds nothing to change. */
    assert_false(bans_await_saved(bans, 900));

    TestRedis replica = {0};
    start_replica(&replica, &rig->redis, rig->folder);
    assert_true(bans_await_saved(bans, TEST_PATIENCE_MS));
    assert_string_equal(test_redis_ask(&replica, "HEXISTS", "gloam:bans", "name:eve", NULL), "1");
    ban_keeper_close(keeper);
    bans_destroy(bans);
    test_redis_free(&replica);
}

#define ONE_REPLICA                                                                                \
    "--config", venue->config, "--set", "store.replicas=1", "--set", "store.lease_seconds=1"

static void serve_without_a_replica(Venue *venue)
{
    test_server_launch(&venue->server, venue->folder, ONE_REPLICA, "--redis", venue->redis.url,
                       NULL);
    test_process_await(&venue->server.process, "meadow: not saving");
    venue_join(venue, &venue->server);
    assert_int_equal(test_http_status(venue->server.admin_port, "/readyz"), 503);
}

static void a_player_hears_of_a_save_only_once_a_replica_has_it(void **state)
{
    Venue *venue = *state;
    test_server_launch(&venue->server, venue->folder, ONE_REPLICA, NULL);
    assert_int_equal(test_process_stop(&venue->server.process, 0), 2);
    assert_contains(test_process_output(&venue->server.process), "`store.replicas` needs --redis");

    test_redis_start(&venue->redis, NULL);
    serve_without_a_replica(venue);
    uint64_t action = venue_act(venue);
    venue_leave(venue);
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 1);
    assert_null(strstr(test_process_output(&venue->server.process), "everything saved"));
    assert_contains(test_process_output(&venue->server.process), "a failover could undo");

    serve_without_a_replica(venue);
    assert_int_equal(venue_play(venue)->last_action, action);
    assert_int_equal(venue_play(venue)->saved_action, 0);
    TestRedis replica = {0};
    start_replica(&replica, &venue->redis, venue->folder);
    venue_await_saved(venue, action);
    venue_leave(venue);
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);
    test_redis_free(&replica);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(with_too_few_replicas_the_holder_plays_on_and_calls_nothing_saved),
        RIG_TEST(a_commit_sent_again_on_a_new_connection_still_waits),
        RIG_TEST(a_holder_unknown_to_the_replicas_gives_way_to_one_that_has_saved),
        RIG_TEST(a_ban_is_saved_only_once_a_replica_has_it),
        VENUE_TEST(a_player_hears_of_a_save_only_once_a_replica_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
