#include "store/link.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "store/connection.h"

enum {
    MOST_REDIRECTS = 6,
    RETRY_EVERY_US = 100000,
    SEARCH_MS = 2000, /* One link_open turns to no further node after this. */
    LEARN_EVERY_MS = 30000,
};

void request_add_bytes(Request *request, const char *bytes, size_t size)
{
    ARRAY_PUSH(request->words, bytes);
    ARRAY_PUSH(request->sizes, size);
}

void request_add(Request *request, const char *text)
{
    request_add_bytes(request, text, strlen(text));
}

void request_free(Request *request)
{
    free(request->words.items);
    free(request->sizes.items);
    *request = (Request){0};
}

void link_free(Link *link)
{
    connection_close(&link->home);
    connection_close(&link->visit);
    nodes_free(&link->nodes);
    text_free(&link->error);
}

static bool find_a_node(Link *link)
{
    Nodes *nodes = &link->nodes;
    if (!nodes->all.count)
        nodes_init(nodes, link->url);
    uint64_t deadline = clock_now_ms() + MAX(SEARCH_MS, link->patience_ms);
    for (uint32_t tried = 0; tried < nodes->all.count && clock_now_ms() < deadline; tried++) {
        if (connection_open(link, &link->home, nodes->all.items[nodes->next]))
            return true;
        if (link->denied)
            break;
    }
    return false;
}

/* Nodes come and go, and the only ones that help in a failover are those known before it. */
bool link_open(Link *link)
{
    if (!link->home.context)
        return find_a_node(link);
    bool due = link->clustered && clock_now_ms() - link->learned_at_ms > LEARN_EVERY_MS;
    return !due || connection_learn(link, &link->home);
}

static Connection *last_used(Link *link)
{
    return link->visited ? &link->visit : &link->home;
}

const RedisNode *link_last_node(const Link *link)
{
    return link->visited ? &link->visit.node : &link->home.node;
}

/* An importing node serves one command for each ASKING. */
static redisReply *exchange(Link *link, const Request *request)
{
    Connection *connection = last_used(link);
    redisReply *leave = link->visited ? connection_ask(link, connection, WORDS("ASKING")) : NULL;
    if (reply_is_error(leave, ""))
        return leave;
    freeReplyObject(leave);
    return connection_exchange(link, connection, request);
}

/* False if the link has failed. */
static bool follow(Link *link, const redisReply *redirect)
{
    Connection *teller = last_used(link);
    bool moved = reply_is_error(redirect, "MOVED ");
    link->clustered = true;
    RedisNode to;
    if (!nodes_read_redirect(redirect->str, &teller->node, &to)) {
        connection_fail(link, teller,
                        "it redirects to a node that has no address; check each "
                        "node's `cluster-announce-hostname`");
        return false;
    }
    if (moved && link->wary && !nodes_same(&to, &link->home.node)) {
        connection_fail(link, teller, "the slot has gone to another node");
        return false;
    }
    link->visited = !moved;
    if (moved)
        connection_close(&link->visit);
    Connection *next = last_used(link);
    return (next->context && nodes_same(&next->node, &to)) || connection_open(link, next, to);
}

/* Error replies are returned. `undone` says that the command is known not to have run. */
static redisReply *route(Link *link, const Request *request, bool *undone)
{
    link->visited = false;
    *undone = false;
    for (int hops = 0; hops <= MOST_REDIRECTS; hops++) {
        redisReply *reply = exchange(link, request);
        if (!reply_is_error(reply, "MOVED ") && !reply_is_error(reply, "ASK ")) {
            *undone = reply_is_error(reply, "TRYAGAIN") || reply_is_error(reply, "CLUSTERDOWN");
            if (!link->visited)
                connection_close(&link->visit);
            return reply;
        }
        bool followed = follow(link, reply);
        freeReplyObject(reply);
        if (!followed) {
            *undone = !link->denied;
            return NULL;
        }
    }
    connection_fail(link, last_used(link), "the cluster's nodes disagree on who has the slot");
    *undone = true;
    return NULL;
}

static redisReply *unless_error(Link *link, redisReply *reply)
{
    if (!reply_is_error(reply, ""))
        return reply;
    if (reply_is_error(reply, "TRYAGAIN")) {
        connection_explain(link, last_used(link),
                           "the slot is in the middle of a migration; if that lasts, finish it "
                           "with `redis-cli --cluster fix`");
        link->moving = true;
    } else {
        connection_fail(link, last_used(link), reply->str);
    }
    freeReplyObject(reply);
    return NULL;
}

/* With `script`, the request is an EVALSHA of it. A node forgets its scripts when it restarts, and
 * a cluster's other nodes never knew them. */
static redisReply *send_once(Link *link, Request *request, const char *script, bool *undone)
{
    redisReply *reply = route(link, request, undone);
    if (script && reply_is_error(reply, "NOSCRIPT")) {
        freeReplyObject(reply);
        const char *words[] = {"EVAL", script};
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            request->words.items[i] = words[i];
            request->sizes.items[i] = strlen(words[i]);
        }
        reply = route(link, request, undone);
    }
    return unless_error(link, reply);
}

/* Frees the request. */
static redisReply *send_patiently(Link *link, Request *request, const char *script)
{
    uint64_t deadline = clock_now_ms() + link->patience_ms;
    bool undone;
    link->moving = false;
    redisReply *reply = send_once(link, request, script, &undone);
    while (!reply && undone && clock_now_ms() < deadline) {
        usleep(RETRY_EVERY_US);
        if (link_open(link))
            reply = send_once(link, request, script, &undone);
    }
    request_free(request);
    return reply;
}

redisReply *link_call(Link *link, const char *const *words)
{
    Request request = {0};
    for (; *words; words++)
        request_add(&request, *words);
    return send_patiently(link, &request, NULL);
}

redisReply *link_run(Link *link, const char *script, char hash[SCRIPT_HASH_SIZE],
                     const Request *request)
{
    if (!*hash) {
        redisReply *loaded = link_call(link, WORDS("SCRIPT", "LOAD", script));
        if (loaded && loaded->type == REDIS_REPLY_STRING)
            snprintf(hash, SCRIPT_HASH_SIZE, "%s", loaded->str);
        freeReplyObject(loaded);
    }
    Request whole = {0};
    request_add(&whole, "EVALSHA");
    request_add(&whole, hash);
    for (uint32_t i = 0; i < request->words.count; i++)
        request_add_bytes(&whole, request->words.items[i], request->sizes.items[i]);
    return send_patiently(link, &whole, script);
}

redisReply *link_ask_same(Link *link, const char *const *words, uint32_t extra_ms)
{
    Connection *connection = last_used(link);
    connection_allow(link, connection, extra_ms);
    redisReply *reply = connection_ask(link, connection, words);
    connection_allow(link, connection, 0);
    return reply;
}
