/* ordeal.h: three servers on one Redis, with a witness in each world, for a test to do harm to. */
#pragma once
#include "support/armada.h"
#include "support/cluster.h"
#include "support/witness.h"

enum { ORDEAL_SERVERS = 3, ORDEAL_MOST_WORLDS = 8, ORDEAL_HUNTERS = 3 };

typedef struct {
    char *folder, *config;
    TestCluster cluster; /* The test starts one of these two. */
    TestRedis redis;
    uint16_t redis_ports[TEST_CLUSTER_MOST_NODES + 1];
    Armada armada;
    Witness *witnesses[ORDEAL_MOST_WORLDS];
    char worlds[ORDEAL_MOST_WORLDS][24];
    uint32_t world_count;
    BotMode mode;
    Rng rng;
    bool passed; /* Unless it has, the teardown prints the servers' logs. */
} Ordeal;

int ordeal_setup(void **state);
int ordeal_teardown(void **state);
#define ORDEAL_TEST(test) cmocka_unit_test_setup_teardown(test, ordeal_setup, ordeal_teardown)

/* Returns once the worlds are shared out and every hunter is harvesting. Each world's hunters knock
 * at a server drawn by lot. `environment` is borrowed, and is as for test_process_start. */
void ordeal_begin(Ordeal *ordeal, uint32_t worlds, const char *const *environment);

/* Always true, to go in a condition that is waited for. */
bool ordeal_play(Ordeal *ordeal, uint32_t ms);
#define PLAY_UNTIL(ordeal, condition) WAIT_UNTIL(ordeal_play(ordeal, 20) && (condition))

/* The server that Redis names as the witness's world's latest holder. */
int ordeal_holder(Ordeal *ordeal, Witness *witness);
/* Plays until every world is served and saving, and then each hunter has had a harvest saved. */
void ordeal_recover(Ordeal *ordeal);
/* The hunters stand until the witnesses agree. Then the servers stop, and must exit with 0. */
void ordeal_end(Ordeal *ordeal);
