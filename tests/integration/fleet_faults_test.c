/* Three servers on a Redis Cluster meet one fault after another, while hunters play in every world.
 * The witnesses fail the test at any moment at which an item is lost or doubled. */
#include <signal.h>

#include "base/clock.h"
#include "support/ordeal.h"
#include "support/scrape.h"
#include "support/tap.h"

enum { WORLDS = 3 };

/* Without `store.replicas`, a promoted replica may lack what was saved. */
static const char *const settings[] = {"GLOAM_STORE_LEASE_SECONDS=1", "GLOAM_STORE_REPLICAS=1",
                                       NULL};

/* Whether one hunter has moved that many items since it was last told of a save. */
static bool has_unsaved(const Witness *witness, uint32_t moves)
{
    for (uint32_t i = 0; i < ORDEAL_HUNTERS; i++)
        if (diary_moves_after(&witness->diaries[i], witness->diaries[i].saved) >= moves)
            return true;
    return false;
}

static void await_mid_move(Ordeal *ordeal, const Witness *witness)
{
    WAIT_UNTIL(ordeal_play(ordeal, 0) && has_unsaved(witness, 1));
}

static uint64_t moves_undone(const Witness *witness)
{
    uint64_t undone = 0;
    for (uint32_t i = 0; i < ORDEAL_HUNTERS; i++)
        undone += witness->diaries[i].undone;
    return undone;
}

/* While Redis takes no writes, one commit at most can be on its way there. It has no more than the
 * first move that is made from then on, so the later ones are in the server alone. */
static int pause_with_changes_pending(Ordeal *ordeal, Witness *witness, TestRedis *redis)
{
    test_redis_ask(redis, "CLIENT", "PAUSE", "60000", "WRITE", NULL);
    int holder = ordeal_holder(ordeal, witness);
    uint64_t harvests = witness->tally.harvests;
    PLAY_UNTIL(ordeal, witness->tally.harvests > harvests + (uint64_t)2 * ORDEAL_HUNTERS);
    armada_pause(&ordeal->armada, holder);
    test_redis_ask(redis, "CLIENT", "UNPAUSE", NULL);
    return holder;
}

static void pause_a_server_past_its_lease(Ordeal *ordeal, Witness *witness)
{
    TestRedis *redis =
        test_cluster_at(&ordeal->cluster, stored_key(witness->plan.world, "meta").text);
    uint64_t undone = moves_undone(witness);
    int sleeper = pause_with_changes_pending(ordeal, witness, redis);
    HolderToken token = witness->stored.holder;
    ordeal_recover(ordeal);
    assert_int_not_equal(ordeal_holder(ordeal, witness), sleeper);
    assert_true(moves_undone(witness) > undone);

    Tap tap;
    tap_open(&tap, redis->port, token);
    armada_wake(&ordeal->armada, sleeper);
    const TestServer *server = &ordeal->armada.servers[sleeper];
    PLAY_UNTIL(ordeal, (tap_catch_up(&tap), tap.writes) ||
                           (tap.calls && test_metric(server, "gloam_leases_lost_total") > 0));
    if (!tap.writes)
        ordeal_recover(ordeal);
    tap_catch_up(&tap);
    print_message("the sleeper had %d moves unsaved; awake, it made %u calls and %u writes\n",
                  (int)(moves_undone(witness) - undone), tap.calls, tap.writes);
    uint32_t writes = tap.writes;
    tap_close(&tap);
    assert_int_equal(writes, 0);
}

static void kill_a_server(Ordeal *ordeal, Witness *witness)
{
    await_mid_move(ordeal, witness);
    int victim = ordeal_holder(ordeal, witness);
    assert_int_equal(test_process_stop(&ordeal->armada.servers[victim].process, SIGKILL),
                     128 + SIGKILL);
    ordeal_recover(ordeal);
    assert_int_not_equal(ordeal_holder(ordeal, witness), victim);
    armada_launch(&ordeal->armada, victim);
}

/* The promoted replica has none of its own, and so saves nothing, until the old primary is back. */
static void fail_over_a_primary(Ordeal *ordeal, Witness *witness)
{
    TestCluster *cluster = &ordeal->cluster;
    StoredKey key = stored_key(witness->plan.world, "meta");
    PLAY_UNTIL(ordeal, test_cluster_settled(cluster));
    TestNode *primary = test_cluster_primary(cluster, key.text);
    assert_non_null(primary);
    await_mid_move(ordeal, witness);
    test_cluster_kill(primary);
    PLAY_UNTIL(ordeal, witness_audit(witness));
    assert_int_not_equal(witness->stored.port, primary->redis.port);
    PLAY_UNTIL(ordeal, test_cluster_settled(cluster));
    test_cluster_revive(cluster, primary);
    ordeal_recover(ordeal);
}

/* The hunters play on while the world's keys are on two nodes. */
static void migrate_a_slot(Ordeal *ordeal, Witness *witness)
{
    StoredKey key = stored_key(witness->plan.world, "characters");
    PLAY_UNTIL(ordeal, test_cluster_settled(&ordeal->cluster));
    TestMigration migration = test_migration_begin(&ordeal->cluster, key.text);
    test_migration_move(&migration, key.text);
    PLAY_UNTIL(ordeal, has_unsaved(witness, 2));
    test_migration_end(&migration);
    ordeal_recover(ordeal);
    assert_int_equal(witness->stored.port, migration.to->redis.port);
}

static void stop_a_server(Ordeal *ordeal, Witness *witness)
{
    await_mid_move(ordeal, witness);
    int leaver = ordeal_holder(ordeal, witness);
    TestProcess *process = &ordeal->armada.servers[leaver].process;
    uint64_t undone = moves_undone(witness);
    kill(process->pid, SIGTERM);
    PLAY_UNTIL(ordeal, !test_process_running(process));
    assert_int_equal(process->status, 0);
    ordeal_recover(ordeal);
    assert_int_not_equal(ordeal_holder(ordeal, witness), leaver);
    assert_int_equal(moves_undone(witness), undone);
    armada_launch(&ordeal->armada, leaver);
}

static void no_fault_loses_or_doubles_an_item_and_everyone_comes_back(void **state)
{
    static const struct {
        const char *name;
        void (*befall)(Ordeal *ordeal, Witness *witness);
    } faults[] = {{"a pause", pause_a_server_past_its_lease},
                  {"a kill", kill_a_server},
                  {"a failover", fail_over_a_primary},
                  {"a migration", migrate_a_slot},
                  {"a stop", stop_a_server}};
    Ordeal *ordeal = *state;
    test_cluster_start(&ordeal->cluster, ordeal->folder, 3, 1);
    ordeal_begin(ordeal, WORLDS, settings);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Witness *witness = ordeal->witnesses[rng_below(&ordeal->rng, WORLDS)];
        ordeal_play(ordeal, rng_below(&ordeal->rng, 200)); /* Any phase of the lease's renewal. */
        print_message("%s befalls %s\n", faults[i].name, witness->plan.world);
        uint64_t began_ms = clock_now_ms();
        faults[i].befall(ordeal, witness);
        print_message("all harvest again after %d ms\n", (int)(clock_now_ms() - began_ms));
    }
    for (uint32_t i = 0; i < WORLDS; i++)
        assert_true(ordeal->witnesses[i]->tally.kills > 0);
    ordeal_end(ordeal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ORDEAL_TEST(no_fault_loses_or_doubles_an_item_and_everyone_comes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
