#include "support/cluster_rig.h"

#include <stdlib.h>
#include <string.h>

int hunt_group_setup(void **state, uint32_t primaries, uint32_t replicas_each)
{
    Hunt *hunt = *state = NEW(Hunt, 1);
    assert_int_equal(test_folder_setup((void **)&hunt->folder), 0);
    test_cluster_start(&hunt->cluster, hunt->folder, primaries, replicas_each);
    return 0;
}

int hunt_group_teardown(void **state)
{
    Hunt *hunt = *state;
    test_cluster_free(&hunt->cluster);
    int result = test_folder_teardown((void **)&hunt->folder);
    free(hunt);
    return result;
}

int hunt_setup(void **state)
{
    Hunt *hunt = *state;
    TestCluster *cluster = &hunt->cluster;
    for (TestNode *node = cluster->nodes; node < cluster->nodes + cluster->count; node++) {
        test_cluster_revive(cluster, node);
        test_redis_cut_off(&node->redis, false);
    }
    WAIT_UNTIL(test_cluster_settled(cluster));
    for (TestNode *node = cluster->nodes; node < cluster->nodes + cluster->count; node++) {
        test_redis_ask(&node->redis, "SCRIPT", "FLUSH", NULL);
        if (strstr(test_redis_ask(&node->redis, "INFO", "replication", NULL), "role:master"))
            test_redis_ask(&node->redis, "FLUSHALL", NULL);
    }
    rig_setup((void **)&hunt->rig);
    hunt->rig->settings.lease_ms = 1000;
    hunt->rig->settings.replica_wait_ms = 1000;
    hunt_use_url(hunt, "%s", test_cluster_at(cluster, META)->url);
    return 0;
}

int hunt_teardown(void **state)
{
    Hunt *hunt = *state;
    int result = rig_teardown((void **)&hunt->rig);
    node_book_destroy(hunt->book);
    hunt->book = NULL;
    return result;
}

void hunt_use_url(Hunt *hunt, const char *format, ...)
{
    Text url = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&url, format, arguments);
    va_end(arguments);
    assert_true(redis_url_parse(text_get(&url), &hunt->rig->url, &(Text){0}));
    text_free(&url);
    node_book_destroy(hunt->book);
    hunt->rig->url.book = hunt->book = node_book_create();
}

void hunt_begin(Hunt *hunt)
{
    Keeper *keeper = &hunt->rig->first;
    keeper_start(keeper);
    hunt->ada = keeper_join(keeper, "Ada", false);
    keeper_kill_deer(keeper);
    keeper_settle(keeper);
    hunt->meat = rig_count_at(test_cluster_at(&hunt->cluster, META), CORPSES, "1", "raw_meat");
    assert_true(hunt->meat > 1);
}

void hunt_add_standby(Hunt *hunt)
{
    keeper_open(&hunt->rig->second, "127.0.0.1:2");
    WAIT_UNTIL(hunt_tick(hunt) && hunt->rig->second.news.state == STORE_STANDBY);
}

bool hunt_tick(Hunt *hunt)
{
    Rig *rig = hunt->rig;
    assert_int_equal(keeper_tick(&rig->first), STORE_HELD);
    if (rig->second.store)
        assert_in_range(keeper_poll(&rig->second), STORE_WAITING, STORE_STANDBY);
    return true;
}

void hunt_expect_saved(Hunt *hunt, Keeper *keeper)
{
    keeper_settle(keeper);
    TestRedis *primary = test_cluster_at(&hunt->cluster, META);
    int32_t taken = keeper_carried(keeper, hunt->ada, "raw_meat");
    assert_int_equal(rig_count_at(primary, CHARACTERS, "ada", "raw_meat"), taken);
    assert_int_equal(rig_count_at(primary, CORPSES, "1", "raw_meat"), hunt->meat - taken);
}
