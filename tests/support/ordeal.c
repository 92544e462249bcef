#include "support/ordeal.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

int ordeal_setup(void **state)
{
    Ordeal *ordeal = *state = NEW(Ordeal, 1);
    ordeal->rng = rng_stream(test_seed(1), 0);
    return test_folder_setup((void **)&ordeal->folder);
}

int ordeal_teardown(void **state)
{
    Ordeal *ordeal = *state;
    if (!ordeal->passed)
        armada_print_logs(&ordeal->armada);
    for (uint32_t i = 0; i < ordeal->world_count; i++)
        witness_destroy(ordeal->witnesses[i]);
    armada_free(&ordeal->armada);
    test_cluster_free(&ordeal->cluster);
    test_redis_free(&ordeal->redis);
    int result = test_folder_teardown((void **)&ordeal->folder);
    free(ordeal->config);
    free(ordeal);
    return result;
}

static void add_witness(Ordeal *ordeal)
{
    uint32_t index = ordeal->world_count++;
    snprintf(ordeal->worlds[index], sizeof *ordeal->worlds, "glade-%u", index + 1);
    const TestServer *door = &ordeal->armada.servers[rng_below(&ordeal->rng, ORDEAL_SERVERS)];
    ordeal->witnesses[index] =
        witness_create(&(WitnessPlan){.server = door->address,
                                      .world = ordeal->worlds[index],
                                      .redis_ports = ordeal->redis_ports,
                                      .hunters = ORDEAL_HUNTERS,
                                      .seed = rng_below(&ordeal->rng, UINT32_MAX)});
}

void ordeal_begin(Ordeal *ordeal, uint32_t worlds, const char *const *environment)
{
    assert_in_range(worlds, 1, ORDEAL_MOST_WORLDS);
    ordeal->config = witness_write_game(ordeal->folder, worlds);
    ordeal->redis_ports[0] = ordeal->redis.port;
    for (uint32_t i = 0; i < ordeal->cluster.count; i++)
        ordeal->redis_ports[i] = ordeal->cluster.nodes[i].redis.port;
    Armada *armada = &ordeal->armada;
    armada->folder = ordeal->folder;
    armada->config = ordeal->config;
    armada->redis_url = ordeal->cluster.count ? ordeal->cluster.url : ordeal->redis.url;
    armada->environment = environment;
    for (int i = 0; i < ORDEAL_SERVERS; i++)
        armada_launch(armada, i);
    PLAY_UNTIL(ordeal, armada_is_even(armada, worlds));
    while (ordeal->world_count < worlds)
        add_witness(ordeal);
    ordeal_recover(ordeal);
}

bool ordeal_play(Ordeal *ordeal, uint32_t ms)
{
    uint64_t end_ms = clock_now_ms() + ms;
    do {
        for (uint32_t i = 0; i < ordeal->world_count; i++)
            witness_step(ordeal->witnesses[i], ordeal->mode);
    } while (ordeal->world_count && clock_now_ms() < end_ms);
    return true;
}

int ordeal_holder(Ordeal *ordeal, Witness *witness)
{
    WAIT_UNTIL(witness_audit(witness));
    for (int i = 0; i < ORDEAL_SERVERS; i++)
        if (strcmp(ordeal->armada.servers[i].address, witness->stored.address) == 0)
            return i;
    fail_msg("%s is held by nobody known: %s", witness->plan.world, witness->stored.address);
    abort();
}

void ordeal_recover(Ordeal *ordeal)
{
    for (uint32_t i = 0; i < ordeal->world_count; i++)
        PLAY_UNTIL(ordeal, armada_holder(&ordeal->armada, ordeal->worlds[i]) != NO_SERVER);
    uint64_t before[ORDEAL_MOST_WORLDS][ORDEAL_HUNTERS] = {0};
    for (uint32_t i = 0; i < ordeal->world_count; i++)
        for (uint32_t k = 0; k < ORDEAL_HUNTERS; k++)
            before[i][k] = ordeal->witnesses[i]->diaries[k].harvests_saved;
    for (uint32_t i = 0; i < ordeal->world_count; i++) {
        Witness *witness = ordeal->witnesses[i];
        for (uint32_t k = 0; k < ORDEAL_HUNTERS; k++)
            PLAY_UNTIL(ordeal, witness->diaries[k].harvests_saved > before[i][k]);
        PLAY_UNTIL(ordeal, witness_audit(witness));
    }
}

static void report(const Witness *witness)
{
    uint64_t saved = 0, undone = 0;
    for (uint32_t i = 0; i < ORDEAL_HUNTERS; i++) {
        saved += witness->diaries[i].harvests_saved;
        undone += witness->diaries[i].undone;
    }
    print_message("%s: %u holders, %" PRIu64 " kills, %" PRIu64 " harvests saved, %" PRIu64
                  " unsaved moves undone, %" PRIu64 " audits\n",
                  witness->plan.world, witness->holders.count, witness->tally.kills, saved, undone,
                  witness->audits);
}

static bool has_ended(Ordeal *ordeal, int server)
{
    return !test_process_running(&ordeal->armada.servers[server].process);
}

void ordeal_end(Ordeal *ordeal)
{
    ordeal->mode = BOT_STANDING;
    for (uint32_t i = 0; i < ordeal->world_count; i++) {
        PLAY_UNTIL(ordeal, witness_agrees(ordeal->witnesses[i]));
        report(ordeal->witnesses[i]);
    }
    for (int i = 0; i < ORDEAL_SERVERS; i++) {
        assert_false(has_ended(ordeal, i));
        kill(ordeal->armada.servers[i].process.pid, SIGTERM);
    }
    for (int i = 0; i < ORDEAL_SERVERS; i++) {
        PLAY_UNTIL(ordeal, has_ended(ordeal, i));
        assert_int_equal(ordeal->armada.servers[i].process.status, 0);
    }
    for (uint32_t i = 0; i < ordeal->world_count; i++)
        WAIT_UNTIL(witness_audit(ordeal->witnesses[i]));
    ordeal->passed = true;
}
