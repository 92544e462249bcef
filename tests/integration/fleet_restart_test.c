/* Redis alone goes away for longer than a lease, so that every world is there for the taking when
 * it comes back. None may move, and no player may be dropped. */
#include "base/clock.h"
#include "support/ordeal.h"

/* One server holds two worlds, so the others have a reason to want one. */
enum { WORLDS = 4, LEASE_MS = 1500 };

static const char *const settings[] = {"GLOAM_STORE_LEASE_SECONDS=1.5", NULL};

typedef struct {
    uint32_t holders[WORLDS];
    uint64_t welcomes[WORLDS];
} Past;

static uint64_t welcomes_of(const Witness *witness)
{
    uint64_t welcomes = 0;
    for (uint32_t i = 0; i < ORDEAL_HUNTERS; i++)
        welcomes += gloam_client_stats(witness_client(witness, i))->welcomes;
    return welcomes;
}

static Past past_of(const Ordeal *ordeal)
{
    Past past;
    for (uint32_t i = 0; i < WORLDS; i++) {
        past.holders[i] = ordeal->witnesses[i]->holders.count;
        past.welcomes[i] = welcomes_of(ordeal->witnesses[i]);
    }
    return past;
}

static bool is_told_of_the_outage(const Witness *witness)
{
    const GloamWorld *world = gloam_client_world(witness_client(witness, 0));
    return world && !world->saving;
}

static void hunt_through_the_outage(Ordeal *ordeal)
{
    for (uint32_t i = 0; i < WORLDS; i++)
        PLAY_UNTIL(ordeal, is_told_of_the_outage(ordeal->witnesses[i]));
    uint64_t harvests = ordeal->witnesses[0]->tally.harvests;
    ordeal_play(ordeal, LEASE_MS + 100 + rng_below(&ordeal->rng, 300));
    PLAY_UNTIL(ordeal, ordeal->witnesses[0]->tally.harvests > harvests);
}

/* A server that has lost Redis holds back for a lease, so a wrong move could come that late. */
static void assert_nothing_moves(Ordeal *ordeal, const Past *before)
{
    uint64_t latest_ms = clock_now_ms() + (uint64_t)2 * LEASE_MS;
    ordeal_recover(ordeal);
    for (uint32_t i = 0; i < WORLDS; i++)
        ordeal->witnesses[i]->redis_may_be_behind = false;
    PLAY_UNTIL(ordeal, clock_now_ms() > latest_ms);
    Past after = past_of(ordeal);
    for (uint32_t i = 0; i < WORLDS; i++) {
        assert_int_equal(after.holders[i], before->holders[i]);
        assert_int_equal(after.welcomes[i], before->welcomes[i]);
        assert_int_equal(ordeal->witnesses[i]->tally.playing, ORDEAL_HUNTERS);
    }
}

static void restart_redis(Ordeal *ordeal, const char *folder)
{
    Past before = past_of(ordeal);
    test_redis_kill(&ordeal->redis);
    hunt_through_the_outage(ordeal);
    test_redis_start(&ordeal->redis, folder);
    assert_nothing_moves(ordeal, &before);
}

static void a_redis_comes_back_with_its_data_and_then_empty(void **state)
{
    Ordeal *ordeal = *state;
    test_redis_start(&ordeal->redis, ordeal->folder);
    ordeal_begin(ordeal, WORLDS, settings);
    restart_redis(ordeal, ordeal->folder);
    for (uint32_t i = 0; i < WORLDS; i++)
        ordeal->witnesses[i]->redis_may_be_behind = true;
    restart_redis(ordeal, NULL);
    ordeal_end(ordeal);
}

static void a_whole_cluster_comes_back(void **state)
{
    Ordeal *ordeal = *state;
    TestCluster *cluster = &ordeal->cluster;
    test_cluster_start(cluster, ordeal->folder, 3, 0);
    ordeal_begin(ordeal, WORLDS, settings);
    Past before = past_of(ordeal);
    for (uint32_t i = 0; i < cluster->count; i++)
        test_cluster_kill(&cluster->nodes[i]);
    hunt_through_the_outage(ordeal);
    for (uint32_t i = 0; i < cluster->count; i++) {
        test_cluster_revive(cluster, &cluster->nodes[i]);
        ordeal_play(ordeal, rng_below(&ordeal->rng, 200));
    }
    assert_nothing_moves(ordeal, &before);
    ordeal_end(ordeal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ORDEAL_TEST(a_redis_comes_back_with_its_data_and_then_empty),
        ORDEAL_TEST(a_whole_cluster_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
