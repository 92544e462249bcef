/* cluster.h: a real Redis Cluster on free ports of the loopback. It needs Redis 7.0 or later.
 * Starting one takes about 3 s, so share it between cases. A `key` stands for its slot. */
#pragma once
#include "support/redis.h"

enum { TEST_CLUSTER_MOST_NODES = 9 };

typedef struct {
    TestRedis redis; /* For test_redis_ask. */
    char id[41];
    uint16_t bus_port;
    bool paused;
} TestNode;

/* Zeroed has never run. */
typedef struct {
    TestNode nodes[TEST_CLUSTER_MOST_NODES]; /* Those that start as primaries come first. */
    uint32_t count;
    char url[200]; /* With every node as a seed. Each node's `redis.url` has that one alone. */
    char *folder;
    uint32_t node_timeout_ms; /* Optional, before the start. 0 is a second. */
} TestCluster;

/* Nodes keep append-only files under `folder`. It takes three primaries to elect a replica. Returns
 * once the cluster has settled. */
void test_cluster_start(TestCluster *cluster, const char *folder, uint32_t primaries,
                        uint32_t replicas_each);
void test_cluster_free(TestCluster *cluster);

/* Whether the running nodes agree, running primaries serve every slot, and every running replica
 * is in step with one. It does not wait, so a test can go on ticking. */
bool test_cluster_settled(TestCluster *cluster);

/* Of the running nodes, the one that serves the key, and a replica of it. NULL if there is none. */
TestNode *test_cluster_primary(TestCluster *cluster, const char *key);
TestNode *test_cluster_replica(TestCluster *cluster, const char *key);
/* The `redis` of the key's primary, once it has one:
 *     test_redis_ask(test_cluster_at(cluster, key), "HGETALL", key, NULL) */
TestRedis *test_cluster_at(TestCluster *cluster, const char *key);

/* None of these waits for the cluster. A replica is elected about 2 s after its primary stops. */
void test_cluster_kill(TestNode *node);
void test_cluster_pause(TestNode *node);
/* Resumes a paused node, and starts a dead one on its files and ports. Leaves others alone. */
void test_cluster_revive(TestCluster *cluster, TestNode *node);
/* CLUSTER FAILOVER, which loses nothing. */
void test_cluster_fail_over(TestNode *replica);
/* CLUSTER FAILOVER TAKEOVER: at once, with no election, and however far behind it is. */
void test_cluster_take_over(TestNode *replica);

/* A slot on its way between two primaries. */
typedef struct {
    TestCluster *cluster;
    TestNode *from, *to;
    char slot[8];
} TestMigration;

/* Opens the key's slot towards another primary, and moves nothing yet. */
TestMigration test_migration_begin(TestCluster *cluster, const char *key);
/* Moves one key, or with NULL all that are left. */
void test_migration_move(TestMigration *migration, const char *key);
/* Moves what is left, and gives the slot to its new primary. */
void test_migration_end(TestMigration *migration);
