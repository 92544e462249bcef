/* A Redis Cluster sends a server elsewhere, and moves a world's slot while the world is played. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "store/backup/transfer.h"
#include "store/ban_keeper.h"
#include "support/cluster_rig.h"

#define ASK(node, ...) test_redis_ask(&(node)->redis, __VA_ARGS__, NULL)
#define ASK_ALL(hunt, ...)                                                                         \
    for (uint32_t each = 0; each < (hunt)->cluster.count; each++)                                  \
    ASK(&(hunt)->cluster.nodes[each], __VA_ARGS__)
#define PASSES "gloam:{field}:passes"

static int group_setup(void **state)
{
    return hunt_group_setup(state, 2, 0);
}

static TestNode *node_without(Hunt *hunt, const char *key)
{
    TestNode *nodes = hunt->cluster.nodes;
    return &nodes[test_cluster_primary(&hunt->cluster, key) == &nodes[0]];
}

static void harvest_and_await_saved(Hunt *hunt, Keeper *keeper)
{
    uint64_t action = keeper_harvest(keeper, hunt->ada, "raw_meat");
    WAIT_UNTIL(keeper_tick(keeper) == STORE_HELD && keeper->saved[hunt->ada] == action);
}

static void tick_for_leases(Hunt *hunt, double leases)
{
    uint64_t end = clock_now_ms() + (uint64_t)(leases * hunt->rig->settings.lease_ms);
    WAIT_UNTIL(hunt_tick(hunt) && clock_now_ms() > end);
}

static void any_node_leads_to_the_world_and_its_own_settings_are_checked(void **state)
{
    Hunt *hunt = *state;
    Rig *rig = hunt->rig;
    TestNode *primary = test_cluster_primary(&hunt->cluster, META);
    ASK(primary, "CONFIG", "SET", "maxmemory-policy", "allkeys-lru");
    hunt_use_url(hunt, "redis://127.0.0.1:%u,127.0.0.1:%u", test_free_port(),
                 node_without(hunt, META)->redis.port);
    hunt_begin(hunt);
    harvest_and_await_saved(hunt, &rig->first);
    hunt_expect_saved(hunt, &rig->first);
    char warning[80];
    snprintf(warning, sizeof warning, "node 127.0.0.1:%u has `maxmemory-policy allkeys-lru`",
             primary->redis.port);
    assert_contains(rig_log(rig), warning);
    assert_null(strstr(rig_log(rig), "waiting to load"));
    ASK(primary, "CONFIG", "SET", "maxmemory-policy", "noeviction");
}

static bool reaches_the_world(Hunt *hunt, Link *link)
{
    link_free(link);
    hunt->rig->url.book = NULL; /* So that it starts from the seed. */
    *link = (Link){.url = &hunt->rig->url};
    redisReply *reply = link_open(link) ? link_call(link, WORDS("HLEN", META)) : NULL;
    freeReplyObject(reply);
    return reply != NULL;
}

static void a_redirect_may_give_a_name_or_no_host(void **state)
{
    Hunt *hunt = *state;
    TestNode *seed = node_without(hunt, META);
    hunt_use_url(hunt, "redis://localhost:%u", seed->redis.port);
    Link link = {0};
    assert_true(reaches_the_world(hunt, &link));
    assert_string_equal(link.home.node.host, "127.0.0.1");

    ASK(seed, "CONFIG", "SET", "cluster-preferred-endpoint-type", "unknown-endpoint");
    assert_true(reaches_the_world(hunt, &link));
    assert_string_equal(link.home.node.host, "localhost");

    hunt_use_url(hunt, "%s", seed->redis.url);
    ASK(seed, "CONFIG", "SET", "cluster-preferred-endpoint-type", "hostname");
    assert_false(reaches_the_world(hunt, &link));
    assert_contains(text_get(&link.error), "cluster-announce-hostname");
    ASK_ALL(hunt, "CONFIG", "SET", "cluster-announce-hostname", "localhost");
    WAIT_UNTIL(reaches_the_world(hunt, &link));
    assert_string_equal(link.home.node.host, "localhost");
    ASK(seed, "CONFIG", "SET", "cluster-preferred-endpoint-type", "ip");
    link_free(&link);
}

static void expect_refusal(Hunt *hunt, const char *cause)
{
    keeper_open(&hunt->rig->first, "");
    WAIT_UNTIL(keeper_poll(&hunt->rig->first) == STORE_REFUSED);
    assert_contains(rig_log(hunt->rig), cause);
    keeper_close(&hunt->rig->first);
}

static void a_url_that_cannot_work_is_refused_with_the_cause(void **state)
{
    Hunt *hunt = *state;
    TestNode *seed = node_without(hunt, META);
    hunt_use_url(hunt, "%s/2", seed->redis.url);
    expect_refusal(hunt, "only database 0");
    hunt_use_url(hunt, "%s,127.0.0.1:%u", hunt->rig->redis.url, seed->redis.port);
    expect_refusal(hunt, "not part of a cluster");

    ASK(seed, "ACL", "SETUSER", "local", "on", ">s3cret", "~*", "+@all");
    hunt_use_url(hunt, "redis://local:s3cret@127.0.0.1:%u", seed->redis.port);
    char cause[80];
    snprintf(cause, sizeof cause, "node 127.0.0.1:%u: it refuses the URL's user",
             test_cluster_at(&hunt->cluster, META)->port);
    expect_refusal(hunt, cause);
}

/* The world has no passes, so Redis refuses any script that names all five keys. */
static void a_world_is_saved_before_and_after_its_keys_cross(void **state)
{
    Hunt *hunt = *state;
    Rig *rig = hunt->rig;
    ASK_ALL(hunt, "ACL", "SETUSER", "warden", "on", ">pw", "~gloam:*", "+@read", "+@write",
            "+@scripting", "+time", "+asking", "+cluster|slots");
    hunt_use_url(hunt, "redis://warden:pw@127.0.0.1:%u",
                 test_cluster_at(&hunt->cluster, META)->port);
    hunt_begin(hunt);
    hunt_add_standby(hunt);
    TestMigration migration = test_migration_begin(&hunt->cluster, META);
    assert_string_equal(ASK(migration.from, "CLUSTER", "COUNTKEYSINSLOT", migration.slot), "4");
    harvest_and_await_saved(hunt, &rig->first);
    tick_for_leases(hunt, 1.3);
    assert_null(strstr(rig_log(rig), "not saving"));
    assert_int_equal(rig->second.news.state, STORE_STANDBY);
    assert_string_equal(rig->second.news.holder.text, "127.0.0.1:1");

    test_migration_move(&migration, NULL);
    harvest_and_await_saved(hunt, &rig->first);
    test_migration_end(&migration);
    harvest_and_await_saved(hunt, &rig->first);
    hunt_expect_saved(hunt, &rig->first);
    assert_null(strstr(rig_log(rig), "replac"));
}

static void a_world_that_is_split_for_longer_than_a_lease_stays_with_its_holder(void **state)
{
    Hunt *hunt = *state;
    Rig *rig = hunt->rig;
    Keeper *keeper = &rig->first;
    hunt_begin(hunt);
    hunt_add_standby(hunt);
    TestMigration migration = test_migration_begin(&hunt->cluster, META);
    test_migration_move(&migration, CORPSES);
    uint64_t action = keeper_harvest(keeper, hunt->ada, "raw_meat");
    WAIT_UNTIL(keeper_logs(keeper, "middle of a migration") && !keeper->news.saving);
    tick_for_leases(hunt, 1.3);
    assert_string_equal(ASK(migration.from, "EXISTS", LEASE), "1");
    assert_int_equal(rig_count_at(&migration.from->redis, CHARACTERS, "ada", "raw_meat"), 0);

    test_migration_move(&migration, META);
    tick_for_leases(hunt, 0.5);
    assert_int_equal(keeper->saved[hunt->ada], 0);
    test_migration_move(&migration, CHARACTERS);
    WAIT_UNTIL(hunt_tick(hunt) && keeper->saved[hunt->ada] == action);
    test_migration_end(&migration);
    hunt_expect_saved(hunt, keeper);
    assert_null(strstr(rig_log(rig), "replac"));
}

static void a_lease_that_lapses_in_a_migration_is_taken_over_and_fences(void **state)
{
    Hunt *hunt = *state;
    Rig *rig = hunt->rig;
    hunt_begin(hunt);
    harvest_and_await_saved(hunt, &rig->first);
    TestMigration migration = test_migration_begin(&hunt->cluster, META);
    keeper_open(&rig->second, "127.0.0.1:2");
    WAIT_UNTIL(keeper_poll(&rig->second) == STORE_HELD);
    int32_t taken = keeper_carried(&rig->first, hunt->ada, "raw_meat");
    assert_int_equal(keeper_carried(&rig->second, hunt->ada, "raw_meat"), taken);

    keeper_harvest(&rig->first, hunt->ada, "raw_meat");
    WAIT_UNTIL(keeper_tick(&rig->second) && keeper_poll(&rig->first) == STORE_LOST);
    assert_string_equal(rig->first.news.holder.text, "127.0.0.1:2");
    test_migration_end(&migration);
    hunt_expect_saved(hunt, &rig->second);
}

static Writes writes_of(bool whole, const char *corpse)
{
    Writes writes = {.whole = whole, .next_record = 9};
    Request *parts[] = {&writes.corpses, &writes.characters, &writes.passes};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        request_add(parts[i], i ? "one" : corpse);
        request_add(parts[i], corpse);
    }
    return writes;
}

static KeysAnswer commit(Keys *keys, Writes writes)
{
    KeysAnswer answer = keys_commit(keys, &writes);
    writes_free(&writes);
    return answer;
}

/* With all five keys present Redis starts the script, and would stop it at the first key that has
 * been emptied. */
static void no_script_is_cut_short_on_the_node_that_a_slot_is_leaving(void **state)
{
    Hunt *hunt = *state;
    hunt->rig->settings.lease_ms = TEST_PATIENCE_MS;
    Link link = {.url = &hunt->rig->url};
    Keys keys;
    keys_init(&keys, &link, &hunt->rig->settings, "field", "");
    StoredRecords records;
    assert_true(link_open(&link));
    assert_int_equal(keys_take(&keys, TAKE_IF_FREE, &records), KEYS_DONE);
    stored_records_free(&records);
    assert_int_equal(commit(&keys, writes_of(true, "1")), KEYS_DONE);
    TestMigration migration = test_migration_begin(&hunt->cluster, META);

    assert_int_equal(transfer_write(&keys, &(BackupWorld){0}), KEYS_FAILED);
    assert_string_equal(ASK(migration.from, "HGETALL", CORPSES), "1\n1\n");
    assert_int_equal(commit(&keys, writes_of(true, "2")), KEYS_DONE);
    assert_string_equal(ASK(migration.from, "HGETALL", CORPSES), "2\n2\n");

    Writes swap = writes_of(false, "3");
    request_add(&swap.removed_corpses, "2");
    assert_int_equal(commit(&keys, swap), KEYS_DONE);
    assert_string_equal(ASK(migration.from, "HGETALL", CORPSES), "3\n3\n");
    Writes last = {0};
    request_add(&last.removed_corpses, "3");
    assert_int_equal(commit(&keys, last), KEYS_DONE);
    assert_string_equal(ASK(migration.from, "HGET", META, "corpses"), "0");

    /* That node can make no key, so a first corpse waits, with all of its commit, for the next. */
    assert_int_equal(commit(&keys, writes_of(false, "4")), KEYS_FAILED);
    assert_string_equal(ASK(migration.from, "HGETALL", CHARACTERS), "one\n3\n");
    test_migration_move(&migration, NULL);
    assert_int_equal(commit(&keys, writes_of(false, "4")), KEYS_DONE);
    test_migration_end(&migration);
    assert_string_equal(ASK(migration.to, "HGETALL", CORPSES), "4\n4\n");
    assert_string_equal(ASK(migration.to, "HGETALL", PASSES), "one\n4\n");
    keys_free(&keys);
    link_free(&link);
}

static void ban_and_await_saved(Bans *bans, const char *name)
{
    Ban ban;
    assert_true(ban_make(&ban, name, NULL, NULL, 0, NULL));
    bans_add(bans, &ban);
    assert_true(bans_await_saved(bans, TEST_PATIENCE_MS));
}

static void bans_follow_their_slot(void **state)
{
    Hunt *hunt = *state;
    hunt_use_url(hunt, "%s", node_without(hunt, "gloam:bans")->redis.url);
    Bans *bans = bans_create();
    BanKeeper *keeper = ban_keeper_start(bans, &hunt->rig->url, &hunt->rig->settings, NULL);
    WAIT_UNTIL(bans_loaded(bans));
    ban_and_await_saved(bans, "before");
    TestMigration migration = test_migration_begin(&hunt->cluster, "gloam:bans");
    test_migration_move(&migration, NULL);
    ban_and_await_saved(bans, "during");
    test_migration_end(&migration);
    ban_and_await_saved(bans, "after");
    assert_string_equal(ASK(migration.to, "HLEN", "gloam:bans"), "4");
    ban_keeper_close(keeper);
    bans_destroy(bans);
}

static void export_and_import_wait_out_a_migration(void **state)
{
    Hunt *hunt = *state;
    hunt_begin(hunt);
    harvest_and_await_saved(hunt, &hunt->rig->first);
    int32_t taken = keeper_carried(&hunt->rig->first, hunt->ada, "raw_meat");
    keeper_finish(&hunt->rig->first);
    TestMigration migration = test_migration_begin(&hunt->cluster, META);
    test_migration_move(&migration, CORPSES);

    static const char gloam[] = GLOAM_BIN_DIR "/gloam";
    char *file = test_write_file(hunt->rig->folder, "backup.json", "");
    const char *url = migration.to->redis.url;
    ASK(migration.from, "CONFIG", "RESETSTAT");
    TestProcess export = {0};
    test_process_start(&export, WORDS(gloam, "export", file, "--world", "field", "--redis", url),
                       NULL);
    WAIT_UNTIL(strstr(ASK(migration.from, "INFO", "errorstats"), "TRYAGAIN") ||
               !test_process_running(&export));
    test_migration_end(&migration);
    test_process_await(&export, "exported 1 characters and 1 corpses");
    assert_int_equal(test_process_stop(&export, 0), 0);
    test_process_free(&export);

    TestRun run = test_run("gloam", "import", file, "--as", "twin", "--redis", hunt->cluster.url,
                           "--set", "store.lease_seconds=0.5", NULL);
    assert_contains(run.err, "imported 1 characters and 1 corpses");
    const char *key = "gloam:{twin}:characters";
    assert_int_equal(rig_count_at(test_cluster_at(&hunt->cluster, key), key, "ada", "raw_meat"),
                     taken);
    test_run_free(&run);
    run = test_run("gloam", "audit", "--world", "field", "--world", "twin", "--redis",
                   hunt->cluster.url, NULL);
    assert_contains(run.out, "twin, at commit");
    assert_contains(run.out, "raw_meat");
    assert_int_equal(run.status, 0);
    test_run_free(&run);
    free(file);
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        HUNT_TEST(any_node_leads_to_the_world_and_its_own_settings_are_checked),
        HUNT_TEST(a_redirect_may_give_a_name_or_no_host),
        HUNT_TEST(a_url_that_cannot_work_is_refused_with_the_cause),
        HUNT_TEST(a_world_is_saved_before_and_after_its_keys_cross),
        HUNT_TEST(a_world_that_is_split_for_longer_than_a_lease_stays_with_its_holder),
        HUNT_TEST(a_lease_that_lapses_in_a_migration_is_taken_over_and_fences),
        HUNT_TEST(no_script_is_cut_short_on_the_node_that_a_slot_is_leaving),
        HUNT_TEST(bans_follow_their_slot),
        HUNT_TEST(export_and_import_wait_out_a_migration),
    };
    return cmocka_run_group_tests(tests, group_setup, hunt_group_teardown);
}
