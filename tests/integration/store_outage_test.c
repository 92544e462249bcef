/* Redis goes away, forgets or refuses; a server stops turning, and another takes its place. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "store/keys.h"
#include "support/store_rig.h"

static bool logs_while_ticking(Keeper *keeper, const char *part)
{
    keeper_tick(keeper);
    return strstr(rig_log(keeper->rig), part);
}

static CharacterId start_with_a_hunter(Keeper *keeper)
{
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    keeper_kill_deer(keeper);
    keeper_settle(keeper);
    return ada;
}

static void assert_meat_is_stored(Rig *rig, CharacterId ada, int64_t in_all)
{
    keeper_settle(&rig->first);
    int32_t taken = keeper_carried(&rig->first, ada, "raw_meat");
    assert_int_equal(rig->first.saved[ada], rig->first.world->characters.items[ada].last_action);
    assert_int_equal(rig_stored_count(rig, CHARACTERS, "ada", "raw_meat"), taken);
    assert_int_equal(rig_stored_count(rig, CORPSES, "1", "raw_meat"), in_all - taken);
}

static void keep_a_file(Rig *rig)
{
    test_redis_kill(&rig->redis);
    test_redis_start(&rig->redis, rig->folder);
}

static void an_outage_holds_no_more_than_the_world_does(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    rig->def.rot_seconds = 1;
    keeper_start(keeper);
    test_redis_kill(&rig->redis);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    for (int i = 0; i < 500; i++) {
        keeper_kill_deer(keeper);
        keeper_do(keeper, (Command){.type = COMMAND_GIVE,
                                    .entity = keeper->world->characters.items[ada].body,
                                    .give = {.count = 1}});
    }
    Unsaved unsaved = store_unsaved(keeper->store);
    assert_int_equal(unsaved.characters, 2); /* One in the commit that was sent, and one since. */
    assert_int_equal(unsaved.corpses, keeper->world->counts[ROLE_CORPSE]);
}

static void a_redis_that_returns_empty_gets_the_whole_world_again(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    start_with_a_hunter(keeper);
    keeper_join(keeper, "Offline", false);
    keeper_finish(keeper);
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    int64_t meat = rig_stored_count(rig, CORPSES, "1", "raw_meat");

    test_redis_kill(&rig->redis);
    keeper_harvest(keeper, ada, "raw_meat");
    test_redis_start(&rig->redis, NULL);
    assert_meat_is_stored(rig, ada, meat);
    assert_contains(rig_log(rig), "Redis is empty or behind");
    assert_int_equal(rig_stored_count(rig, CHARACTERS, "offline", "raw_meat"), 0);
}

static void copy_keys(Rig *rig, const char *from, const char *to)
{
    static const char copy[] = "for _, key in ipairs(KEYS) do "
                               "redis.call('RESTORE', ARGV[2] .. key, 0, "
                               "redis.call('DUMP', ARGV[1] .. key), 'REPLACE') end";
    test_redis_ask(&rig->redis, "EVAL", copy, "3", META, CORPSES, CHARACTERS, from, to, NULL);
}

static void go_back_in_time(Rig *rig, bool to_an_earlier_holder)
{
    Keeper *keeper = &rig->first;
    CharacterId ada = start_with_a_hunter(keeper);
    int64_t meat = rig_stored_count(rig, CORPSES, "1", "raw_meat");
    copy_keys(rig, "", "old:");
    test_redis_ask(&rig->redis, "HSET", "old:" CORPSES, "99", "since emptied", NULL);
    if (to_an_earlier_holder) {
        keeper_finish(keeper);
        keeper_start(keeper);
        keeper_join(keeper, "Ada", false);
    }
    keeper_harvest(keeper, ada, "raw_meat");
    keeper_settle(keeper);

    copy_keys(rig, "old:", "");
    WAIT_UNTIL(logs_while_ticking(keeper, "replaced"));
    assert_meat_is_stored(rig, ada, meat);
    assert_string_equal(test_redis_ask(&rig->redis, "HLEN", CORPSES, NULL), "1");
}

static void a_redis_that_is_one_commit_behind_gets_the_whole_world_again(void **state)
{
    go_back_in_time(*state, false);
}

static void a_redis_from_before_this_holder_gets_the_whole_world_again(void **state)
{
    go_back_in_time(*state, true);
}

static void a_request_with_extra_time_gets_it_unless_the_store_is_stopping(void **state)
{
    Rig *rig = *state;
    atomic_bool stopping = false;
    Link link = {.url = &rig->url, .timeout_ms = 100, .extra_ms = 3600000, .hurry = &stopping};
    WAIT_UNTIL(link_open(&link));
    redisReply *reply = link_call(&link, WORDS("BLPOP", "nothing", "0.3"));
    assert_non_null(reply);
    freeReplyObject(reply);

    stopping = true;
    assert_null(link_call(&link, WORDS("BLPOP", "nothing", "0")));
    assert_string_equal(text_get(&link.error), "it does not answer");
    link_free(&link);
}

static bool is_saved_though_slow(Rig *rig, Keys *keys, const Writes *writes)
{
    if (!link_open(keys->link))
        return false;
    test_redis_ask(&rig->redis, "CLIENT", "PAUSE", "500", NULL);
    return keys_commit(keys, writes) == KEYS_DONE;
}

/* It has too few records to get extra time at its first try. */
static Writes middling_commit(void)
{
    Writes writes = {.whole = true};
    for (int i = 1; i <= 4000; i++) {
        request_add(&writes.corpses, arena_format(&writes.arena, "%d", i));
        request_add(&writes.corpses, "{}");
    }
    return writes;
}

static void a_middling_commit_that_always_overruns_is_saved_in_the_end(void **state)
{
    Rig *rig = *state;
    Link link = {.url = &rig->url, .timeout_ms = 100};
    Keys keys;
    keys_init(&keys, &link, &rig->settings, "field", "");
    Writes writes = middling_commit();
    WAIT_UNTIL(is_saved_though_slow(rig, &keys, &writes));
    assert_string_equal(test_redis_ask(&rig->redis, "HLEN", CORPSES, NULL), "4000");
    writes_free(&writes);
    keys_free(&keys);
    link_free(&link);
}

static void a_commit_that_is_refused_at_once_earns_no_extra_time(void **state)
{
    Rig *rig = *state;
    Link link = {.url = &rig->url, .timeout_ms = 600000};
    Keys keys;
    keys_init(&keys, &link, &rig->settings, "field", "");
    Writes writes = middling_commit();
    test_redis_ask(&rig->redis, "CONFIG", "SET", "maxmemory", "1", NULL);
    WAIT_UNTIL(link_open(&link));
    assert_int_equal(keys_commit(&keys, &writes), KEYS_FAILED);
    assert_contains(text_get(&link.error), "OOM");
    assert_int_equal(keys.overruns, 0);
    writes_free(&writes);
    keys_free(&keys);
    link_free(&link);
}

static void an_evicted_key_is_written_again(void **state)
{
    Rig *rig = *state;
    start_with_a_hunter(&rig->first);
    test_redis_ask(&rig->redis, "DEL", CHARACTERS, NULL);
    WAIT_UNTIL(logs_while_ticking(&rig->first, "replaced"));
    assert_int_equal(rig_stored_count(rig, CHARACTERS, "ada", "raw_meat"), 0);
}

static void a_redis_that_refuses_writes_takes_no_part_of_a_commit(void **state)
{
    Rig *rig = *state;
    char port[8];
    snprintf(port, sizeof port, "%u", rig->redis.port);
    /* As a replica of itself it is read-only, and keeps its data. */
    const struct {
        const char *on[4], *off[4], *error;
    } faults[] = {
        {{"CONFIG", "SET", "maxmemory", "1"}, {"CONFIG", "SET", "maxmemory", "0"}, "OOM"},
        {{"REPLICAOF", "127.0.0.1", port}, {"REPLICAOF", "NO", "ONE"}, "READONLY"},
    };
    Keeper *keeper = &rig->first;
    CharacterId ada = start_with_a_hunter(keeper);
    int64_t meat = rig_stored_count(rig, CORPSES, "1", "raw_meat");
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        int32_t had = keeper_carried(keeper, ada, "raw_meat");
        const char *const *on = faults[i].on, *const *off = faults[i].off;
        test_redis_ask(&rig->redis, on[0], on[1], on[2], on[3], NULL);
        keeper_harvest(keeper, ada, "raw_meat");
        WAIT_UNTIL(logs_while_ticking(keeper, faults[i].error) && !keeper->news.saving);
        assert_int_equal(rig_stored_count(rig, CHARACTERS, "ada", "raw_meat"), had);
        assert_int_equal(rig_stored_count(rig, CORPSES, "1", "raw_meat"), meat - had);

        test_redis_ask(&rig->redis, off[0], off[1], off[2], off[3], NULL);
        assert_meat_is_stored(rig, ada, meat);
    }
}

static void lose_the_lease(Rig *rig, bool successor_stays)
{
    CharacterId ada = start_with_a_hunter(&rig->first);
    keeper_open(&rig->second, "127.0.0.1:2");
    WAIT_UNTIL(keeper_poll(&rig->second) == STORE_HELD);
    assert_int_equal(rig->second.world->counts[ROLE_CORPSE], 1);
    if (!successor_stays)
        keeper_finish(&rig->second);

    /* It wakes, and commits before it has heard of anything. */
    Command give = {.type = COMMAND_GIVE,
                    .entity = rig->first.world->characters.items[ada].body,
                    .give = {defs_find_item(rig->content->defs, "hide"), 5}};
    game_step(rig->first.game, &give, 1);
    store_note_step(rig->first.store, rig->first.world);
    WAIT_UNTIL(keeper_poll(&rig->first) == STORE_LOST);
    assert_false(rig->first.news.saving);
    assert_string_equal(rig->first.news.holder.text, "127.0.0.1:2");
    assert_int_equal(rig_stored_count(rig, CHARACTERS, "ada", "hide"), 0);
}

static void a_holder_whose_loop_stops_loses_the_world_and_writes_no_more(void **state)
{
    lose_the_lease(*state, true);
}

static void an_old_holder_does_not_overwrite_a_successor_that_has_gone(void **state)
{
    lose_the_lease(*state, false);
}

static void a_holder_renews_a_lease_that_ran_out_untaken(void **state)
{
    Rig *rig = *state;
    CharacterId ada = start_with_a_hunter(&rig->first);
    WAIT_UNTIL(strcmp(test_redis_ask(&rig->redis, "EXISTS", LEASE, NULL), "0") == 0);
    uint64_t action = keeper_harvest(&rig->first, ada, "raw_meat");
    keeper_settle(&rig->first);
    assert_int_equal(rig->first.saved[ada], action);
    assert_null(strstr(rig_log(rig), "replac"));
}

static void the_lease_for_loading_grows_with_the_world(void **state)
{
    Rig *rig = *state;
    test_redis_ask(&rig->redis, "EVAL",
                   "for i = 1, 50000 do redis.call('HSET', KEYS[1], i, '') end", "1", CORPSES,
                   NULL);
    Link link = {.url = &rig->url};
    Keys keys;
    keys_init(&keys, &link, &rig->settings, "field", "127.0.0.1:1");
    StoredRecords records;
    assert_true(link_open(&link));
    assert_int_equal(keys_take(&keys, TAKE_IF_FREE, &records), KEYS_DONE);
    long lease_ms = rig->settings.lease_ms;
    assert_true(strtol(test_redis_ask(&rig->redis, "PTTL", LEASE, NULL), NULL, 10) > lease_ms);
    assert_int_equal(keys_renew(&keys), KEYS_DONE);
    assert_true(strtol(test_redis_ask(&rig->redis, "PTTL", LEASE, NULL), NULL, 10) <= lease_ms);
    stored_records_free(&records);
    keys_free(&keys);
    link_free(&link);
}

static void start_a_holder_and_a_standby(Rig *rig, uint32_t lease_ms)
{
    rig->settings.lease_ms = lease_ms;
    start_with_a_hunter(&rig->first);
    keeper_open(&rig->second, "127.0.0.1:2");
    WAIT_UNTIL(keeper_tick(&rig->first) && keeper_poll(&rig->second) == STORE_STANDBY);
}

static void a_standby_names_the_holder_and_takes_over_when_it_leaves(void **state)
{
    Rig *rig = *state;
    start_a_holder_and_a_standby(rig, 10 * TEST_PATIENCE_MS);
    assert_string_equal(rig->second.news.holder.text, "127.0.0.1:1");
    WAIT_UNTIL(strstr(rig_log(rig), "waiting as a standby"));

    keeper_finish(&rig->first);
    WAIT_UNTIL(keeper_poll(&rig->second) == STORE_HELD);
    assert_int_equal(rig->second.world->characters.count, 1);
}

static void a_standby_never_starts_afresh_a_world_that_it_has_seen(void **state)
{
    Rig *rig = *state;
    start_a_holder_and_a_standby(rig, 10 * TEST_PATIENCE_MS);
    store_stop(rig->first.store);
    test_redis_ask(&rig->redis, "FLUSHALL", NULL);
    WAIT_UNTIL(strstr(rig_log(rig), "it was in Redis and is gone"));
    assert_int_equal(keeper_poll(&rig->second), STORE_STANDBY);
    assert_string_equal(test_redis_ask(&rig->redis, "EXISTS", META, NULL), "0");
}

static void a_new_server_leaves_an_emptied_redis_to_the_holder(void **state)
{
    Rig *rig = *state;
    rig->settings.lease_ms = 10 * TEST_PATIENCE_MS;
    CharacterId ada = start_with_a_hunter(&rig->first);
    int64_t meat = rig_stored_count(rig, CORPSES, "1", "raw_meat");
    test_redis_kill(&rig->redis);
    test_redis_start(&rig->redis, NULL);

    keeper_open(&rig->second, "127.0.0.1:2");
    WAIT_UNTIL(keeper_tick(&rig->first) && keeper_poll(&rig->second) != STORE_WAITING);
    assert_int_equal(rig->second.news.state, STORE_STANDBY);
    keeper_harvest(&rig->first, ada, "raw_meat");
    assert_meat_is_stored(rig, ada, meat);
}

static void a_restart_of_redis_leaves_the_world_with_its_holder(void **state)
{
    Rig *rig = *state;
    keep_a_file(rig);
    start_a_holder_and_a_standby(rig, 1500);

    /* The holder's loop pauses until the lease has run out and the standby is back. */
    WAIT_UNTIL(strcmp(test_redis_ask(&rig->redis, "EXISTS", LEASE, NULL), "1") == 0);
    test_redis_kill(&rig->redis);
    WAIT_UNTIL(keeper_poll(&rig->second) == STORE_WAITING);
    test_redis_start(&rig->redis, rig->folder);
    test_redis_ask(&rig->redis, "DEL", LEASE, NULL);
    WAIT_UNTIL(strstr(test_redis_ask(&rig->redis, "CLIENT", "LIST", NULL), "cmd=type"));
    WAIT_UNTIL(keeper_tick(&rig->first) && keeper_poll(&rig->second) != STORE_WAITING);
    assert_int_equal(rig->second.news.state, STORE_STANDBY);
    keeper_settle(&rig->first);
}

static void use_url(Rig *rig, const char *credentials, int database)
{
    char url[128];
    snprintf(url, sizeof url, "redis://%s127.0.0.1:%u/%d", credentials, rig->redis.port, database);
    keeper_close(&rig->first);
    assert_true(redis_url_parse(url, &rig->url, &(Text){0}));
}

static void a_url_gives_the_user_the_password_and_the_database(void **state)
{
    Rig *rig = *state;
    test_redis_ask(&rig->redis, "ACL", "SETUSER", "warden", "on", ">s3cr@t/ %", "~gloam:*",
                   "+@read", "+@write", "+@scripting", "+select", "+time", NULL);
    test_redis_ask(&rig->redis, "CONFIG", "SET", "requirepass", "0ther", NULL);
    rig->redis.password = "0ther";
    use_url(rig, "warden:s3cr%40t%2F%20%25@", 3);
    start_with_a_hunter(&rig->first);
    assert_contains(test_redis_ask(&rig->redis, "INFO", "keyspace", NULL), "db3:keys=");
    assert_string_equal(test_redis_ask(&rig->redis, "DBSIZE", NULL), "0");
    assert_contains(rig_log(rig), "Redis does not show its `appendonly`");

    static const struct {
        const char *credentials;
        int database;
        const char *error;
    } wrong[] = {{"warden:s3cr-wrong@", 0, "refuses the URL's user or password"},
                 {"", 0, "needs a password"},
                 {":0ther@", 99, "no such database"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        use_url(rig, wrong[i].credentials, wrong[i].database);
        keeper_open(&rig->first, "");
        WAIT_UNTIL(keeper_poll(&rig->first) == STORE_REFUSED);
        assert_contains(rig_log(rig), wrong[i].error);
    }
    assert_null(strstr(rig_log(rig), "s3cr"));
    assert_null(strstr(rig_log(rig), "0ther"));
}

static void settings_that_can_lose_data_are_warned_of(void **state)
{
    Rig *rig = *state;
    test_redis_ask(&rig->redis, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru", NULL);
    test_redis_ask(&rig->redis, "CONFIG", "SET", "appendfsync", "always", NULL);
    keeper_start(&rig->first);
    assert_contains(rig_log(rig), "warning Redis has `appendonly no`");
    assert_contains(rig_log(rig), "warning Redis has `maxmemory-policy allkeys-lru`");
    assert_null(strstr(rig_log(rig), "appendfsync"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(an_outage_holds_no_more_than_the_world_does),
        RIG_TEST(a_redis_that_returns_empty_gets_the_whole_world_again),
        RIG_TEST(a_redis_that_is_one_commit_behind_gets_the_whole_world_again),
        RIG_TEST(a_redis_from_before_this_holder_gets_the_whole_world_again),
        RIG_TEST(a_request_with_extra_time_gets_it_unless_the_store_is_stopping),
        RIG_TEST(a_middling_commit_that_always_overruns_is_saved_in_the_end),
        RIG_TEST(a_commit_that_is_refused_at_once_earns_no_extra_time),
        RIG_TEST(an_evicted_key_is_written_again),
        RIG_TEST(a_redis_that_refuses_writes_takes_no_part_of_a_commit),
        RIG_TEST(a_holder_whose_loop_stops_loses_the_world_and_writes_no_more),
        RIG_TEST(an_old_holder_does_not_overwrite_a_successor_that_has_gone),
        RIG_TEST(a_holder_renews_a_lease_that_ran_out_untaken),
        RIG_TEST(the_lease_for_loading_grows_with_the_world),
        RIG_TEST(a_standby_names_the_holder_and_takes_over_when_it_leaves),
        RIG_TEST(a_standby_never_starts_afresh_a_world_that_it_has_seen),
        RIG_TEST(a_new_server_leaves_an_emptied_redis_to_the_holder),
        RIG_TEST(a_restart_of_redis_leaves_the_world_with_its_holder),
        RIG_TEST(a_url_gives_the_user_the_password_and_the_database),
        RIG_TEST(settings_that_can_lose_data_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
