#include "store/connection.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"

enum { USUAL_TIMEOUT_MS = 3000, USUAL_GREETING_MS = 1000, LOOK_EVERY_MS = 100 };

static const char only_database_0[] =
    "a Redis Cluster has only database 0; take the number out of the URL, and keep games apart "
    "with `store.key_prefix`";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool reply_is_error(const redisReply *reply, const char *start)
{
    return reply && reply->type == REDIS_REPLY_ERROR && starts_with(reply->str, start);
}

void connection_close(Connection *connection)
{
    redisFree(connection->context);
    connection->context = NULL;
}

static bool has_several_nodes(const Link *link)
{
    return link->clustered || link->url->seed_count > 1;
}

void connection_explain(Link *link, const Connection *connection, const char *cause)
{
    /* The second is how Redis turns away a long command from a client that has not signed in. */
    bool unsigned_in = starts_with(cause, "NOAUTH") || strstr(cause, "unauthenticated");
    text_clear(&link->error);
    /* Each node in turn says that the cluster is down, which is one complaint and not many. */
    if (has_several_nodes(link) && connection->node.port && !starts_with(cause, "CLUSTERDOWN"))
        text_add(&link->error, "node %s: ", redis_node_name(&connection->node).text);
    text_add(&link->error, "%s", unsigned_in ? "it needs a password, and the URL has none" : cause);
    link->denied = unsigned_in || starts_with(cause, "NOPERM");
    link->moving = false;
}

void connection_fail(Link *link, const Connection *connection, const char *cause)
{
    connection_explain(link, connection, cause);
    nodes_pass_over(&link->nodes, &connection->node);
    connection_close(&link->home);
    connection_close(&link->visit);
}

static void deny(Link *link, const Connection *connection, const char *cause)
{
    connection_fail(link, connection, cause);
    link->denied = true;
}

/* A proxy with no Redis behind it hangs up in any of three ways, by chance. They must read as one
 * cause, since the log tells of each change of cause. */
static const char *why_unanswered(const redisContext *context)
{
    int cause = context->err == REDIS_ERR_IO ? errno : 0;
    if (context->err == REDIS_ERR_EOF || cause == ECONNRESET || cause == EPIPE)
        return "it closed the connection";
    return cause == EAGAIN ? "it does not answer" : context->errstr;
}

/* Sends what has been appended, and spends the link's extra time waiting for the reply to start. */
static void allow_extra(const Link *link, redisContext *context)
{
    for (int done = 0; !done;)
        if (redisBufferWrite(context, &done) != REDIS_OK)
            return;
    uint64_t deadline = clock_now_ms() + link->extra_ms;
    struct pollfd reply = {.fd = context->fd, .events = POLLIN};
    while (clock_now_ms() < deadline && !(link->hurry && *link->hurry) &&
           poll(&reply, 1, LOOK_EVERY_MS) <= 0)
        continue;
}

redisReply *connection_exchange(Link *link, Connection *connection, const Request *request)
{
    redisContext *context = connection->context;
    if (!context)
        return NULL;
    redisAppendCommandArgv(context, (int)request->words.count, request->words.items,
                           request->sizes.items);
    if (link->extra_ms)
        allow_extra(link, context);
    redisReply *reply = NULL;
    if (context->err || redisGetReply(context, (void **)&reply) != REDIS_OK)
        connection_fail(link, connection, why_unanswered(context));
    return reply;
}

redisReply *connection_ask(Link *link, Connection *connection, const char *const *words)
{
    Request request = {0};
    for (; *words; words++)
        request_add(&request, *words);
    redisReply *reply = connection_exchange(link, connection, &request);
    request_free(&request);
    return reply;
}

/* An error reply may quote the command, password and all, so `refusal` is reported instead. */
static bool sign_in_step(Link *link, Connection *connection, const char *const *words,
                         const char *refusal)
{
    redisReply *reply = connection_ask(link, connection, words);
    if (reply_is_error(reply, "LOADING") || reply_is_error(reply, "BUSY") ||
        reply_is_error(reply, "ERR max number of clients") || reply_is_error(reply, "NOAUTH"))
        connection_fail(link, connection, reply->str);
    else if (reply_is_error(reply, "ERR SELECT is not allowed in cluster mode"))
        deny(link, connection, only_database_0);
    else if (reply_is_error(reply, ""))
        deny(link, connection, refusal);
    freeReplyObject(reply);
    return connection->context != NULL;
}

static bool sign_in(Link *link, Connection *connection)
{
    const RedisUrl *url = link->url;
    const char *const *auth =
        *url->user ? WORDS("AUTH", url->user, url->password) : WORDS("AUTH", url->password);
    return (!*url->user && !*url->password) ||
           sign_in_step(link, connection, auth, "it refuses the URL's user or password");
}

static bool choose_database(Link *link, Connection *connection)
{
    if (!link->url->database)
        return true;
    if (link->clustered) {
        deny(link, connection, only_database_0);
        return false;
    }
    char database[12];
    snprintf(database, sizeof database, "%u", link->url->database);
    return sign_in_step(link, connection, WORDS("SELECT", database),
                        "it has no such database, or this user may not SELECT");
}

/* Two Redises that know nothing of each other would each give the same world a holder. */
static void note_lone_node(Link *link, Connection *connection)
{
    if (link->url->seed_count > 1) {
        deny(link, connection, "it is not part of a cluster, so the URL may name no other host");
    } else if (!nodes_same(&connection->node, &link->nodes.all.items[0])) {
        connection_fail(link, connection, "it is no longer part of the cluster");
    } else {
        link->clustered = false;
        link->nodes.all.count = 1;
        link->nodes.next = 0;
    }
}

/* A user who may not ask is still redirected, and has the seeds to fall back on. */
bool connection_learn(Link *link, Connection *connection)
{
    redisReply *reply = connection_ask(link, connection, WORDS("CLUSTER", "SLOTS"));
    link->learned_at_ms = clock_now_ms();
    if (reply && reply->type == REDIS_REPLY_ARRAY) {
        link->clustered = true;
        nodes_learn(&link->nodes, reply, &connection->node);
    } else if (reply_is_error(reply, "ERR") && strstr(reply->str, "cluster support disabled")) {
        note_lone_node(link, connection);
    } else if (reply_is_error(reply, "ERR max number") || reply_is_error(reply, "DENIED")) {
        connection_fail(link, connection, reply->str); /* It has hung up. */
    } else if (reply_is_error(reply, "NOPERM") && link->url->seed_count > 1) {
        deny(link, connection, "this user needs `+cluster|slots` for a URL with several hosts");
    }
    freeReplyObject(reply);
    return connection->context != NULL;
}

static struct timeval time_of(uint32_t ms)
{
    return (struct timeval){.tv_sec = ms / 1000, .tv_usec = (suseconds_t)(ms % 1000) * 1000};
}

uint32_t connection_usual_ms(const Link *link)
{
    return link->timeout_ms ? link->timeout_ms : USUAL_TIMEOUT_MS;
}

void connection_allow(const Link *link, Connection *connection, uint32_t extra_ms)
{
    if (connection->context)
        redisSetTimeout(connection->context, time_of(connection_usual_ms(link) + extra_ms));
}

/* Until a hung primary is replaced, every other node points to it. Giving up on it soon is how the
 * link hears of the replacement soon. */
bool connection_open(Link *link, Connection *connection, RedisNode node)
{
    uint32_t greeting_ms = link->greeting_ms ? link->greeting_ms : USUAL_GREETING_MS;
    struct timeval timeout = time_of(has_several_nodes(link) ? greeting_ms : USUAL_TIMEOUT_MS);
    connection_close(connection);
    connection->node = node;
    redisContext *context = connection->context =
        node.port ? redisConnectWithTimeout(node.host, node.port, timeout)
                  : redisConnectUnixWithTimeout(link->url->path, timeout);
    /* The time-out above covers only connecting. */
    if (!context || context->err || redisSetTimeout(context, timeout) != REDIS_OK) {
        connection_fail(link, connection, context ? context->errstr : "out of memory");
        return false;
    }
    bool open = sign_in(link, connection) && connection_learn(link, connection) &&
                choose_database(link, connection);
    connection_allow(link, connection, 0);
    return open;
}
