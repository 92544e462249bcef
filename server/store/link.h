/* link.h: a way to Redis, for one thread. Every call blocks, for a bounded time. In a cluster the
 * link stays at the node of the last key that it was given, so it suits keys of one slot best.
 * The process must ignore SIGPIPE, or the thread must block it. */
#pragma once
#include <hiredis.h>
#include <stdatomic.h>

#include "base/log.h"
#include "base/memory.h"
#include "store/nodes.h"

/* A command's words, which it borrows. Zeroed is empty. */
typedef struct {
    ARRAY(const char *) words;
    ARRAY(size_t) sizes;
} Request;

void request_add(Request *request, const char *text);
void request_add_bytes(Request *request, const char *bytes, size_t size);
void request_free(Request *request);

typedef struct {
    RedisNode node;
    redisContext *context; /* NULL while it is not connected. */
} Connection;

/* Start with {.url = url}, and any of the options. */
typedef struct {
    const RedisUrl *url;
    uint32_t timeout_ms;  /* For a reply. 0 is 3 s. */
    uint32_t greeting_ms; /* For a cluster's node to show that it lives. 0 is 1 s. */
    uint32_t patience_ms; /* How long to go on asking a cluster that is moving a slot or is down. */
    /* A reply may take so much longer to start, unless another thread raises the flag. */
    uint32_t extra_ms;
    const atomic_bool *hurry;
    bool wary; /* Fail, and do not follow, when the slot has gone to another node. */

    bool clustered; /* Known once a node has said so. */
    bool denied;    /* The last call failed for the URL's user, password, database or seeds. */
    bool moving;    /* It failed because the keys' slot is migrating. Nothing was done. */
    Text error;     /* Why it failed. */

    Connection home;
    Connection visit; /* To the node that is importing home's slot. */
    bool visited;     /* That one gave the last reply. */
    Nodes nodes;
    uint64_t learned_at_ms;
} Link;

/* Connects and signs in, unless it is connected. */
bool link_open(Link *link);
void link_free(Link *link);

/* The reply, for freeReplyObject, or NULL. An error reply gives NULL too. Redirects are
 * followed. After a failure other than `moving` the link is closed, so that the next attempt finds
 * whichever server has the name or the slot by then, and nobody knows whether the command ran. */
redisReply *link_call(Link *link, const char *const *words);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Likewise for a Lua script. `request` holds the number of keys, the keys and the arguments. `hash`
 * starts as "" and remembers the name under which Redis knows the script. */
enum { SCRIPT_HASH_SIZE = 41 };
redisReply *link_run(Link *link, const char *script, char hash[SCRIPT_HASH_SIZE],
                     const Request *request);

/* Asks the node that gave the last reply, on the same connection, and allows it `extra_ms` more.
 * An error reply is returned, and leaves the link open. */
redisReply *link_ask_same(Link *link, const char *const *words, uint32_t extra_ms);
const RedisNode *link_last_node(const Link *link);
