#include "faults.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"
#include "samples.h"
#include "support/armada.h"
#include "support/cluster.h"
#include "support/stored.h"
#include "throng.h"

enum { SERVERS = 3, RENEWAL_MS = 1000, LOOK_EVERY_US = 15000, EVEN_PATIENCE_MS = 120000 };

static const char *const worlds[THRONG_WORLDS] = {"wilds", "manor", "outpost"};

typedef struct {
    const Plan *plan;
    TestCluster cluster;
    Armada armada;
    Throng *throng;
} Stage;

typedef struct {
    uint32_t runs;
    Samples saving_ms; /* One a run, or none. */
    Samples out_ms;    /* One a player a run. */
    uint32_t returns;
} Timings;

static bool after_a_moment(void)
{
    usleep(LOOK_EVERY_US);
    return true;
}

/* So that no world that moves for balance's sake spoils a run. */
static void await_calm(Stage *stage)
{
    WAIT_UNTIL(after_a_moment() && test_cluster_settled(&stage->cluster));
    for (uint64_t began_ms = clock_now_ms(); !armada_is_even(&stage->armada, THRONG_WORLDS);) {
        if (clock_now_ms() - began_ms > EVEN_PATIENCE_MS)
            fail_msg("the worlds were not shared out evenly");
        usleep(10 * LOOK_EVERY_US);
    }
    throng_await_play(stage->throng);
}

static long lease_left_ms(TestRedis *redis, const char *key)
{
    return strtol(test_redis_ask(redis, "PTTL", key, NULL), NULL, 10);
}

/* The runs of a fault fall evenly over the time from one renewal of the lease to the next. */
static void await_phase(Stage *stage, const char *world, uint32_t run, uint32_t runs)
{
    StoredKey key = stored_key(world, "lease");
    TestRedis *redis = test_cluster_at(&stage->cluster, key.text);
    long before = 0, now = lease_left_ms(redis, key.text);
    WAIT_UNTIL((before = now, now = lease_left_ms(redis, key.text), now > before));
    usleep(RENEWAL_MS * 1000 * run / runs);
}

static void note_players(Stage *stage, uint32_t world, Timings *timings)
{
    throng_await_play(stage->throng);
    for (uint32_t i = 0; i < stage->plan->bots; i++) {
        Absence absence = throng_absence(stage->throng, world, i);
        ARRAY_PUSH(timings->out_ms, MAX(absence.out_ms, absence.longest_ms));
        timings->returns += absence.returns;
    }
}

static void note_saving(Stage *stage, uint32_t world, uint64_t began_ms, Timings *timings)
{
    WAIT_UNTIL(after_a_moment() && armada_holder(&stage->armada, worlds[world]) != NO_SERVER);
    ARRAY_PUSH(timings->saving_ms, (double)(clock_now_ms() - began_ms));
}

static void signal_holder(Stage *stage, uint32_t world, int signal, Timings *timings)
{
    Armada *armada = &stage->armada;
    int holder = armada_holder(armada, worlds[world]);
    assert_int_not_equal(holder, NO_SERVER);
    uint64_t began_ms = clock_now_ms();
    if (signal == SIGSTOP)
        armada_pause(armada, holder);
    else
        armada_dismiss(armada, holder, signal);
    note_saving(stage, world, began_ms, timings);
    note_players(stage, world, timings);
    if (signal == SIGSTOP) {
        armada_wake(armada, holder);
        return;
    }
    test_process_stop(&armada->servers[holder].process, 0);
    /* A fleet is slow to trust an address at which processes keep dying. */
    if (signal == SIGKILL)
        armada->servers[holder].game_port = 0;
    armada_launch(armada, holder);
}

static void kill_holder(Stage *stage, uint32_t world, Timings *timings)
{
    signal_holder(stage, world, SIGKILL, timings);
}

static void pause_holder(Stage *stage, uint32_t world, Timings *timings)
{
    signal_holder(stage, world, SIGSTOP, timings);
}

static void stop_holder(Stage *stage, uint32_t world, Timings *timings)
{
    signal_holder(stage, world, SIGTERM, timings);
}

/* Each process goes as soon as the one before it is ready again. */
static void upgrade_all(Stage *stage, uint32_t world, Timings *timings)
{
    (void)world;
    Armada *armada = &stage->armada;
    for (int i = 0; i < SERVERS; i++) {
        assert_int_equal(test_process_stop(&armada->servers[i].process, SIGTERM), 0);
        armada_launch(armada, i);
        WAIT_UNTIL(after_a_moment() && armada_is_ready(armada));
    }
    await_calm(stage);
    for (uint32_t i = 0; i < THRONG_WORLDS; i++)
        note_players(stage, i, timings);
}

static void kill_primary(Stage *stage, uint32_t world, Timings *timings)
{
    TestNode *primary =
        test_cluster_primary(&stage->cluster, stored_key(worlds[world], "meta").text);
    assert_non_null(primary);
    uint64_t began_ms = clock_now_ms();
    test_cluster_kill(primary);
    WAIT_UNTIL(after_a_moment() && armada_holder(&stage->armada, worlds[world]) == NO_SERVER);
    note_saving(stage, world, began_ms, timings);
    test_cluster_revive(&stage->cluster, primary);
    await_calm(stage);
    note_players(stage, world, timings);
}

static void add_times(Text *row, Samples *samples)
{
    if (samples->count)
        text_add(row, " %.2f s | %.2f s |", samples_median(samples) / 1000,
                 samples_worst(samples) / 1000);
    else
        text_add(row, " | |");
    free(samples->items);
}

typedef struct {
    const char *name;
    void (*befall)(Stage *stage, uint32_t world, Timings *timings);
    bool slow; /* It has half as many runs. */
} Fault;

static void add_row(Text *table, Stage *stage, const Fault *fault)
{
    Timings timings = {.runs = (uint32_t)(stage->plan->repeats + fault->slow) / (1 + fault->slow)};
    for (uint32_t run = 0; run < timings.runs; run++) {
        fprintf(stderr, "%s, %u of %u\n", fault->name, run + 1, timings.runs);
        await_calm(stage);
        await_phase(stage, worlds[run % THRONG_WORLDS], run, timings.runs);
        throng_reset(stage->throng);
        fault->befall(stage, run % THRONG_WORLDS, &timings);
    }
    double rejoins = (double)timings.returns / timings.out_ms.count;
    text_add(table, "| %s | %u |", fault->name, timings.runs);
    add_times(table, &timings.saving_ms);
    add_times(table, &timings.out_ms);
    text_add(table, " %.1f |\n", rejoins);
}

static void set_stage(Stage *stage)
{
    const Plan *plan = stage->plan;
    TestCluster *cluster = &stage->cluster;
    cluster->node_timeout_ms = (uint32_t)plan->node_timeout_ms;
    test_cluster_start(cluster, plan->folder, 3, 1);
    Armada *armada = &stage->armada;
    armada->folder = plan->folder;
    armada->config = GLOAM_SOURCE_DIR "/config/gloam.yaml";
    armada->redis_url = cluster->url;
    for (int i = 0; i < SERVERS; i++)
        armada_launch(armada, i);
    stage->throng = throng_start((SwarmPlan){.server = armada->servers[0].address,
                                             .prefix = "hunter",
                                             .behaviour = &behaviour_hunt,
                                             .clients = (uint32_t)plan->bots,
                                             .seed = plan->seed},
                                 worlds);
}

void faults_measure(const Plan *plan)
{
    static const Fault faults[] = {{"`kill -9`", kill_holder, false},
                                   {"SIGSTOP", pause_holder, false},
                                   {"SIGTERM", stop_holder, false},
                                   {"A rolling upgrade of all three", upgrade_all, true},
                                   {"`kill -9` of a Redis primary", kill_primary, true}};
    Stage *stage = NEW(Stage, 1);
    stage->plan = plan;
    set_stage(stage);
    Text table = {0};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        add_row(&table, stage, &faults[i]);
    printf("| Event | Runs | Served and saving again: median | worst | A player is out of play: "
           "median | worst | Rejoins a player |\n|---|--:|--:|--:|--:|--:|--:|\n%s\n",
           text_get(&table));
    text_free(&table);
    throng_stop(stage->throng);
    armada_free(&stage->armada);
    test_cluster_free(&stage->cluster);
    free(stage);
}
