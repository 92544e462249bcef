/* A Redis Cluster promotes a replica: for a dead or hung primary, and when the replica is behind.
 */
#include <stdlib.h>
#include <string.h>

#include "support/cluster_rig.h"

#define ASK(node, ...) test_redis_ask(&(node)->redis, __VA_ARGS__, NULL)

static int group_setup(void **state)
{
    return hunt_group_setup(state, 3, 1);
}

static void await_copy(Hunt *hunt, TestNode *replica)
{
    const char *field = "master_repl_offset:";
    TestRedis *primary = test_cluster_at(&hunt->cluster, META);
    long long written =
        strtoll(strstr(test_redis_ask(primary, "INFO", NULL), field) + strlen(field), NULL, 10);
    WAIT_UNTIL(strtoll(strstr(ASK(replica, "INFO", "replication"), field) + strlen(field), NULL,
                       10) >= written);
}

static TestNode *cut_off_replica(Hunt *hunt)
{
    TestNode *replica = test_cluster_replica(&hunt->cluster, META);
    await_copy(hunt, replica);
    test_redis_cut_off(&replica->redis, true);
    return replica;
}

/* The primary is the URL's only seed. */
static void a_hung_primary_is_left_for_its_replica_and_the_world_stays(void **state)
{
    Hunt *hunt = *state;
    Keeper *keeper = &hunt->rig->first;
    hunt->rig->settings.lease_ms = 1500;
    hunt_begin(hunt);
    hunt_add_standby(hunt);
    test_cluster_pause(test_cluster_primary(&hunt->cluster, META));
    uint64_t action = keeper_harvest(keeper, hunt->ada, "raw_meat");
    WAIT_UNTIL(hunt_tick(hunt) && keeper->saved[hunt->ada] == action);
    hunt_expect_saved(hunt, keeper);
    assert_contains(rig_log(hunt->rig), "it does not answer");

    /* A store that is opened only now has never reached the seed. */
    keeper_close(&hunt->rig->second);
    keeper_finish(keeper);
    keeper_start(keeper);
    hunt_expect_saved(hunt, keeper);
}

static void with_replicas_a_saved_item_outlives_the_server_and_the_primary(void **state)
{
    Hunt *hunt = *state;
    Rig *rig = hunt->rig;
    rig->settings.replicas = 1;
    hunt_begin(hunt);
    hunt_add_standby(hunt);
    TestNode *primary = test_cluster_primary(&hunt->cluster, META);
    uint64_t action = keeper_harvest(&rig->first, hunt->ada, "raw_meat");
    int32_t taken = keeper_carried(&rig->first, hunt->ada, "raw_meat");
    WAIT_UNTIL(hunt_tick(hunt) && rig->first.saved[hunt->ada] == action);

    test_redis_cut_off(&test_cluster_replica(&hunt->cluster, META)->redis, true);
    keeper_harvest(&rig->first, hunt->ada, "raw_meat");
    WAIT_UNTIL(keeper_logs(&rig->first, "too few replicas") && !rig->first.news.saving);
    assert_int_equal(rig->first.saved[hunt->ada], action);
    test_cluster_kill(primary);
    keeper_close(&rig->first);

    WAIT_UNTIL(keeper_poll(&rig->second) == STORE_HELD);
    assert_int_equal(keeper_carried(&rig->second, hunt->ada, "raw_meat"), taken);
    assert_false(rig->second.news.saving);
    assert_false(store_redeemed(rig->second.store, store_ticket(rig->second.store)));
    test_cluster_revive(&hunt->cluster, primary);
    hunt_expect_saved(hunt, &rig->second);
}

static void promote_and_expect_a_rewrite(Hunt *hunt, TestNode *replica)
{
    Keeper *keeper = &hunt->rig->first;
    keeper_harvest(keeper, hunt->ada, "raw_meat");
    hunt_expect_saved(hunt, keeper);
    hunt_add_standby(hunt);
    test_cluster_take_over(replica);
    WAIT_UNTIL(hunt_tick(hunt) && strstr(rig_log(hunt->rig), "replaced, and saving again"));
    hunt_expect_saved(hunt, keeper);
    assert_ptr_equal(test_cluster_primary(&hunt->cluster, META), replica);
}

static void a_replica_that_lacks_the_world_gets_all_of_it(void **state)
{
    Hunt *hunt = *state;
    TestNode *replica = cut_off_replica(hunt);
    hunt_begin(hunt);
    promote_and_expect_a_rewrite(hunt, replica);
}

static void a_replica_with_an_earlier_holders_lease_gets_the_whole_world(void **state)
{
    Hunt *hunt = *state;
    Keeper *keeper = &hunt->rig->first;
    hunt->rig->settings.lease_ms = 10 * TEST_PATIENCE_MS;
    hunt_begin(hunt);
    TestNode *replica = cut_off_replica(hunt);
    keeper_finish(keeper);
    keeper_start(keeper);
    keeper_join(keeper, "Ada", false);
    promote_and_expect_a_rewrite(hunt, replica);
}

/* The standby is the first to find the new primary, which has an old world and no lease. */
static void a_standby_leaves_a_replica_that_is_behind_to_the_holder(void **state)
{
    Hunt *hunt = *state;
    Rig *rig = hunt->rig;
    rig->settings.lease_ms = 10 * TEST_PATIENCE_MS;
    hunt_begin(hunt);
    keeper_finish(&rig->first);
    TestNode *replica = cut_off_replica(hunt);
    keeper_start(&rig->first);
    keeper_join(&rig->first, "Ada", false);
    keeper_harvest(&rig->first, hunt->ada, "raw_meat");
    hunt_expect_saved(hunt, &rig->first);
    hunt_add_standby(hunt);

    test_cluster_take_over(replica);
    WAIT_UNTIL(keeper_poll(&rig->second) != STORE_STANDBY);
    assert_int_equal(rig->second.news.state, STORE_WAITING);
    WAIT_UNTIL(hunt_tick(hunt) && strstr(rig_log(rig), "replaced, and saving again"));
    hunt_expect_saved(hunt, &rig->first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HUNT_TEST(a_hung_primary_is_left_for_its_replica_and_the_world_stays),
        HUNT_TEST(with_replicas_a_saved_item_outlives_the_server_and_the_primary),
        HUNT_TEST(a_replica_that_lacks_the_world_gets_all_of_it),
        HUNT_TEST(a_replica_with_an_earlier_holders_lease_gets_the_whole_world),
        HUNT_TEST(a_standby_leaves_a_replica_that_is_behind_to_the_holder),
    };
    return cmocka_run_group_tests(tests, group_setup, hunt_group_teardown);
}
