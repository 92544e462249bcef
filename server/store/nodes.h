/* nodes.h: the nodes of a Redis Cluster that one link knows of, and where redirects point. */
#pragma once
#include <hiredis.h>

#include "base/fix.h"
#include "base/memory.h"
#include "store/url.h"

/* Where the links of one process share what they have learned, so that one made after the seeds
 * have died still finds the cluster. Any thread may use it. */
NodeBook *node_book_create(void);
void node_book_destroy(NodeBook *book); /* Accepts NULL. */

/* The URL's seeds, which are never forgotten, and then the others. A Unix socket is a seed with no
 * host and no port. */
typedef struct {
    ARRAY(RedisNode) all;
    uint32_t seed_count;
    uint32_t next; /* The one to ask for the way. */
    NodeBook *book;
} Nodes;

/* It starts from the URL's book, if that has anything, at the node that last answered. */
void nodes_init(Nodes *nodes, const RedisUrl *url);
void nodes_free(Nodes *nodes);

/* Replaces all but the seeds with those in `teller`'s reply to CLUSTER SLOTS, if it names any. */
void nodes_learn(Nodes *nodes, const redisReply *slots, const RedisNode *teller);
/* If that node is the next to be asked, the one after it will be. */
void nodes_pass_over(Nodes *nodes, const RedisNode *node);

bool nodes_same(const RedisNode *a, const RedisNode *b);
/* Reads "MOVED SLOT HOST:PORT" or "ASK SLOT HOST:PORT". False if it names no usable address. */
bool nodes_read_redirect(const char *error, const RedisNode *teller, RedisNode *to);
