/* cluster_rig.h: the store's rig on a cluster that all of a program's cases share. */
#pragma once
#include "store/nodes.h"
#include "support/cluster.h"
#include "support/store_rig.h"

typedef struct {
    char *folder;
    TestCluster cluster;
    Rig *rig; /* New for each case. Its URL has the world's primary as its only seed. */
    NodeBook *book;
    CharacterId ada; /* After hunt_begin. */
    int64_t meat;    /* What her deer had. */
} Hunt;

/* The first is for a group's own setup to call. Each case starts on a whole, empty cluster. */
int hunt_group_setup(void **state, uint32_t primaries, uint32_t replicas_each);
int hunt_group_teardown(void **state);
int hunt_setup(void **state);
int hunt_teardown(void **state);
#define HUNT_TEST(test) cmocka_unit_test_setup_teardown(test, hunt_setup, hunt_teardown)

/* Sets the rig's URL, from a format. */
void hunt_use_url(Hunt *hunt, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The first keeper takes the world, and saves Ada beside a dead deer. */
void hunt_begin(Hunt *hunt);
/* Opens the second keeper, and waits until it is a standby. */
void hunt_add_standby(Hunt *hunt);
/* Ticks both, and fails unless the first still holds the world. Returns true. */
bool hunt_tick(Hunt *hunt);
/* Ticks until all that the keeper has is saved. Then the world's primary must have that much meat
 * with Ada, and the rest in the deer. */
void hunt_expect_saved(Hunt *hunt, Keeper *keeper);
