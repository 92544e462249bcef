#include "support/cluster.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { SLOTS = 16384 };

typedef struct {
    char text[12];
} Number;

static Number number(uint32_t value)
{
    Number made;
    snprintf(made.text, sizeof made.text, "%u", value);
    return made;
}

#define ASK(node, ...) test_redis_ask(&(node)->redis, __VA_ARGS__, NULL)

static bool is_running(const TestNode *node)
{
    return node->redis.process.pid && !node->paused;
}

static bool is_primary(TestNode *node)
{
    return is_running(node) && strncmp(ASK(node, "ROLE"), "master", 6) == 0;
}

static void start_node(TestCluster *cluster, TestNode *node)
{
    Text name = {0};
    text_add(&name, "node-%u/made", (uint32_t)(node - cluster->nodes));
    char *folder = test_write_file(cluster->folder, text_get(&name), "");
    *strrchr(folder, '/') = '\0';
    Number bus = number(node->bus_port);
    Number timeout = number(cluster->node_timeout_ms ? cluster->node_timeout_ms : 1000);
    const char *options[] = {"--cluster-enabled",
                             "yes",
                             "--cluster-port",
                             bus.text,
                             "--cluster-node-timeout",
                             timeout.text,
                             "--cluster-replica-validity-factor",
                             "0",
                             "--cluster-allow-replica-migration",
                             "no",
                             "--repl-diskless-sync-delay",
                             "0",
                             "--repl-ping-replica-period",
                             "1",
                             NULL};
    test_redis_start_with(&node->redis, folder, options);
    free(folder);
    text_free(&name);
}

static bool has_port(const TestCluster *cluster, uint16_t port)
{
    for (uint32_t i = 0; i < cluster->count; i++)
        if (cluster->nodes[i].redis.port == port || cluster->nodes[i].bus_port == port)
            return true;
    return false;
}

static uint16_t new_port(const TestCluster *cluster)
{
    uint16_t port = test_free_port();
    while (has_port(cluster, port))
        port = test_free_port();
    return port;
}

static void add_node(TestCluster *cluster)
{
    TestNode *node = &cluster->nodes[cluster->count++];
    node->redis.port = new_port(cluster);
    node->bus_port = new_port(cluster);
    start_node(cluster, node);
    snprintf(node->id, sizeof node->id, "%s", ASK(node, "CLUSTER", "MYID"));
    ASK(node, "CLUSTER", "SET-CONFIG-EPOCH", number(cluster->count).text);
    for (TestNode *other = cluster->nodes; other < node; other++)
        ASK(node, "CLUSTER", "MEET", "127.0.0.1", number(other->redis.port).text,
            number(other->bus_port).text);
    size_t length = strlen(cluster->url);
    snprintf(cluster->url + length, sizeof cluster->url - length, "%s127.0.0.1:%u",
             length ? "," : "redis://", node->redis.port);
}

void test_cluster_start(TestCluster *cluster, const char *folder, uint32_t primaries,
                        uint32_t replicas_each)
{
    cluster->folder = memory_copy_text(folder);
    uint32_t count = primaries * (1 + replicas_each);
    assert_in_range(count, 1, TEST_CLUSTER_MOST_NODES);
    for (uint32_t i = 0; i < count; i++) {
        add_node(cluster);
        if (i < primaries)
            ASK(&cluster->nodes[i], "CLUSTER", "ADDSLOTSRANGE", number(SLOTS * i / primaries).text,
                number(SLOTS * (i + 1) / primaries - 1).text);
    }
    for (uint32_t i = 0; i < count - primaries; i++) {
        TestNode *replica = &cluster->nodes[primaries + i];
        const char *id = cluster->nodes[i / replicas_each].id;
        WAIT_UNTIL(strstr(ASK(replica, "CLUSTER", "NODES"), id));
        ASK(replica, "CLUSTER", "REPLICATE", id);
    }
    WAIT_UNTIL(test_cluster_settled(cluster));
}

void test_cluster_free(TestCluster *cluster)
{
    for (uint32_t i = 0; i < cluster->count; i++)
        test_redis_free(&cluster->nodes[i].redis);
    free(cluster->folder);
    *cluster = (TestCluster){0};
}

/* From CLUSTER NODES: whose replica the node is, and its slots, each before a space; or "?". */
static void add_belief(Text *text, const char *nodes, const TestNode *node)
{
    const char *line = nodes;
    while (line && strncmp(line, node->id, strlen(node->id)) != 0)
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    char primary[41];
    int slots = 0;
    if (!line || sscanf(line, "%*s %*s %*s %40s %*s %*s %*s %*s%n", primary, &slots) != 1) {
        text_add(text, "?");
        return;
    }
    /* An open slot is shown in brackets, and only by the two nodes concerned. */
    int length = (int)strcspn(line + slots, "[\n");
    text_add(text, "%s%.*s ", primary, length - (line[slots + length] == '['), line + slots);
}

static bool is_in_step(TestNode *node)
{
    if (!strstr(ASK(node, "CLUSTER", "INFO"), "cluster_state:ok"))
        return false;
    const char *replication = ASK(node, "INFO", "replication");
    if (strstr(replication, "role:master"))
        return !strstr(replication, "state=wait") && !strstr(replication, "state=send") &&
               !strstr(replication, "offset=0,");
    return strstr(replication, "master_link_status:up") &&
           !strstr(replication, "slave_repl_offset:0\r");
}

static bool sees_slots_served(TestCluster *cluster, TestNode *viewer, Text *view)
{
    const char *nodes = ASK(viewer, "CLUSTER", "NODES");
    for (uint32_t i = 0; i < cluster->count; i++) {
        Text belief = {0};
        add_belief(&belief, nodes, &cluster->nodes[i]);
        const char *gap = strchr(text_get(&belief), ' ');
        bool running = is_running(&cluster->nodes[i]);
        bool fine = gap && (running || !gap[1]);
        text_add(view, "%s\n", running ? text_get(&belief) : "");
        text_free(&belief);
        if (!fine)
            return false;
    }
    return true;
}

bool test_cluster_settled(TestCluster *cluster)
{
    Text first = {0}, view = {0};
    bool settled = true;
    for (uint32_t i = cluster->count; settled && i-- > 0;)
        settled = !is_running(&cluster->nodes[i]) || is_in_step(&cluster->nodes[i]);
    for (uint32_t i = 0; settled && i < cluster->count; i++) {
        if (!is_running(&cluster->nodes[i]))
            continue;
        text_clear(&view);
        settled = sees_slots_served(cluster, &cluster->nodes[i], &view);
        if (!first.length)
            text_add(&first, "%s", text_get(&view));
        settled = settled && strcmp(text_get(&first), text_get(&view)) == 0;
    }
    text_free(&first);
    text_free(&view);
    return settled;
}

static bool claims_slot(TestNode *node, long slot)
{
    Text belief = {0};
    add_belief(&belief, ASK(node, "CLUSTER", "NODES"), node);
    bool found = false;
    for (char *at = strchr(text_get(&belief), ' '); !found && at && at[1];) {
        long first = strtol(at, &at, 10);
        long last = *at == '-' ? strtol(at + 1, &at, 10) : first;
        found = first <= slot && slot <= last;
    }
    text_free(&belief);
    return found;
}

TestNode *test_cluster_primary(TestCluster *cluster, const char *key)
{
    for (TestNode *node = cluster->nodes; node < cluster->nodes + cluster->count; node++)
        if (is_primary(node) &&
            claims_slot(node, strtol(ASK(node, "CLUSTER", "KEYSLOT", key), NULL, 10)))
            return node;
    return NULL;
}

TestNode *test_cluster_replica(TestCluster *cluster, const char *key)
{
    const TestNode *primary = test_cluster_primary(cluster, key);
    if (!primary)
        return NULL;
    char line[32];
    snprintf(line, sizeof line, "master_port:%u\r", primary->redis.port);
    for (TestNode *node = cluster->nodes; node < cluster->nodes + cluster->count; node++)
        if (is_running(node) && strstr(ASK(node, "INFO", "replication"), line))
            return node;
    return NULL;
}

TestRedis *test_cluster_at(TestCluster *cluster, const char *key)
{
    TestNode *node = NULL;
    WAIT_UNTIL((node = test_cluster_primary(cluster, key)) &&
               strstr(ASK(node, "CLUSTER", "INFO"), "cluster_state:ok"));
    return &node->redis;
}

void test_cluster_kill(TestNode *node)
{
    test_redis_kill(&node->redis);
    node->paused = false;
}

void test_cluster_pause(TestNode *node)
{
    assert_true(is_running(node));
    kill(node->redis.process.pid, SIGSTOP);
    node->paused = true;
}

void test_cluster_revive(TestCluster *cluster, TestNode *node)
{
    if (node->paused)
        kill(node->redis.process.pid, SIGCONT);
    else if (!is_running(node))
        start_node(cluster, node);
    node->paused = false;
}

void test_cluster_fail_over(TestNode *replica)
{
    ASK(replica, "CLUSTER", "FAILOVER");
}

void test_cluster_take_over(TestNode *replica)
{
    ASK(replica, "CLUSTER", "FAILOVER", "TAKEOVER");
}

TestMigration test_migration_begin(TestCluster *cluster, const char *key)
{
    TestMigration made = {.cluster = cluster, .from = test_cluster_primary(cluster, key)};
    for (TestNode *node = cluster->nodes; node < cluster->nodes + cluster->count; node++)
        if (node != made.from && is_primary(node))
            made.to = node;
    if (!made.from || !made.to) {
        fail_msg("a migration takes two running primaries");
        abort();
    }
    snprintf(made.slot, sizeof made.slot, "%s", ASK(made.from, "CLUSTER", "KEYSLOT", key));
    ASK(made.to, "CLUSTER", "SETSLOT", made.slot, "IMPORTING", made.from->id);
    ASK(made.from, "CLUSTER", "SETSLOT", made.slot, "MIGRATING", made.to->id);
    return made;
}

void test_migration_move(TestMigration *migration, const char *key)
{
    TestNode *from = migration->from;
    char next[256];
    do {
        const char *name = key ? key : ASK(from, "CLUSTER", "GETKEYSINSLOT", migration->slot, "1");
        snprintf(next, sizeof next, "%.*s", (int)strcspn(name, "\n"), name);
        if (*next)
            ASK(from, "MIGRATE", "127.0.0.1", number(migration->to->redis.port).text, next, "0",
                "30000");
    } while (!key && *next);
}

void test_migration_end(TestMigration *migration)
{
    test_migration_move(migration, NULL);
    ASK(migration->to, "CLUSTER", "SETSLOT", migration->slot, "NODE", migration->to->id);
    TestCluster *cluster = migration->cluster;
    for (TestNode *node = cluster->nodes; node < cluster->nodes + cluster->count; node++)
        if (node != migration->to && is_primary(node))
            ASK(node, "CLUSTER", "SETSLOT", migration->slot, "NODE", migration->to->id);
}
