#include "store/nodes.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 64 }; /* Any one that lives shows the way, so a large cluster's are not kept. */

struct NodeBook {
    pthread_mutex_t lock;
    Nodes nodes;
};

NodeBook *node_book_create(void)
{
    NodeBook *book = NEW(NodeBook, 1);
    pthread_mutex_init(&book->lock, NULL);
    return book;
}

void node_book_destroy(NodeBook *book)
{
    if (!book)
        return;
    pthread_mutex_destroy(&book->lock);
    nodes_free(&book->nodes);
    free(book);
}

static void copy_list(Nodes *to, const Nodes *from)
{
    to->all.count = 0;
    for (uint32_t i = 0; i < from->all.count; i++)
        ARRAY_PUSH(to->all, from->all.items[i]);
    to->next = from->next;
}

void nodes_init(Nodes *nodes, const RedisUrl *url)
{
    *nodes = (Nodes){.seed_count = MAX(url->seed_count, 1), .book = url->book};
    for (uint32_t i = 0; i < nodes->seed_count; i++)
        ARRAY_PUSH(nodes->all, url->seeds[i]);
    if (!nodes->book)
        return;
    pthread_mutex_lock(&nodes->book->lock);
    if (nodes->book->nodes.all.count)
        copy_list(nodes, &nodes->book->nodes);
    pthread_mutex_unlock(&nodes->book->lock);
}

void nodes_free(Nodes *nodes)
{
    free(nodes->all.items);
    *nodes = (Nodes){0};
}

bool nodes_same(const RedisNode *a, const RedisNode *b)
{
    return a->port == b->port && strcmp(a->host, b->host) == 0;
}

/* No host means the teller's own, and "?" that a node has not been given its name. */
static bool make_node(const char *host, size_t length, long long port, const RedisNode *teller,
                      RedisNode *made)
{
    if (length >= 2 && host[0] == '[' && host[length - 1] == ']') {
        host++;
        length -= 2;
    }
    if (port < 1 || port > UINT16_MAX || length >= sizeof made->host ||
        (length == 1 && *host == '?'))
        return false;
    RedisNode node = {.port = (uint16_t)port};
    if (length)
        memcpy(node.host, host, length);
    else
        snprintf(node.host, sizeof node.host, "%s", *teller->host ? teller->host : "127.0.0.1");
    *made = node;
    return true;
}

/* An IPv6 address comes without brackets, so the port follows the last colon. */
bool nodes_read_redirect(const char *error, const RedisNode *teller, RedisNode *to)
{
    const char *space = strrchr(error, ' ');
    const char *colon = space ? strrchr(space, ':') : NULL;
    if (!colon)
        return false;
    char *end;
    long long port = strtoll(colon + 1, &end, 10);
    return !*end && make_node(space + 1, (size_t)(colon - space - 1), port, teller, to);
}

/* The count, if it is not there. */
static uint32_t find(const Nodes *nodes, const RedisNode *node)
{
    uint32_t at = 0;
    while (at < nodes->all.count && !nodes_same(&nodes->all.items[at], node))
        at++;
    return at;
}

static uint32_t find_or_first(const Nodes *nodes, const RedisNode *node)
{
    uint32_t at = find(nodes, node);
    return at < nodes->all.count ? at : 0;
}

/* A range is its first slot, its last, its primary and its replicas. A node is its host, its port
 * and more. */
static void learn_range(Nodes *nodes, const redisReply *range, const RedisNode *teller)
{
    for (size_t i = 2; i < range->elements && nodes->all.count < MOST_NODES; i++) {
        redisReply **parts = range->element[i]->element;
        RedisNode node;
        if (range->element[i]->elements >= 2 &&
            make_node(parts[0]->str, parts[0]->len, parts[1]->integer, teller, &node) &&
            find(nodes, &node) == nodes->all.count)
            ARRAY_PUSH(nodes->all, node);
    }
}

void nodes_learn(Nodes *nodes, const redisReply *slots, const RedisNode *teller)
{
    if (!slots->elements)
        return;
    RedisNode next = nodes->all.items[nodes->next];
    nodes->all.count = nodes->seed_count;
    for (size_t i = 0; i < slots->elements; i++)
        learn_range(nodes, slots->element[i], teller);
    nodes->next = find_or_first(nodes, &next);
    if (!nodes->book)
        return;
    pthread_mutex_lock(&nodes->book->lock);
    copy_list(&nodes->book->nodes, nodes);
    nodes->book->nodes.next = find_or_first(nodes, teller);
    pthread_mutex_unlock(&nodes->book->lock);
}

void nodes_pass_over(Nodes *nodes, const RedisNode *node)
{
    if (nodes_same(&nodes->all.items[nodes->next], node))
        nodes->next = (nodes->next + 1) % nodes->all.count;
}
