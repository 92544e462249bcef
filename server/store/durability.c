#include "store/durability.h"

#include <stdio.h>
#include <string.h>

#include "store/connection.h"

/* False when Redis will not say. */
static bool read_setting(Link *link, const char *name, char *value, size_t size)
{
    redisReply *reply = link_ask_same(link, WORDS("CONFIG", "GET", name), 0);
    bool told = reply && reply->type == REDIS_REPLY_ARRAY && reply->elements == 2 &&
                reply->element[1]->type == REDIS_REPLY_STRING;
    if (told)
        snprintf(value, size, "%s", reply->element[1]->str);
    freeReplyObject(reply);
    return told;
}

static void check_failover(Link *link, const Log *log, const char *who)
{
    redisReply *reply = link_ask_same(link, WORDS("CLUSTER", "SLOTS"), 0);
    if (reply_is_error(reply, "NOPERM"))
        log_write(log, LOG_WARNING,
                  "%s does not list the cluster's nodes, so no failover is followed while the "
                  "URL's host is down; give this user `+cluster|slots`",
                  who);
    freeReplyObject(reply);
}

void durability_check(Link *link, const Log *log)
{
    static const struct {
        const char *name, *safe, *risk;
    } settings[] = {
        {"appendonly", "yes", "if it stops, it loses all since its last snapshot"},
        {"appendfsync", "always", "a power cut can lose what players were told is saved"},
        {"maxmemory-policy", "noeviction", "when it is full, it can drop records and leases"},
    };
    char who[300] = "Redis";
    if (link->clustered && link_last_node(link)->port)
        snprintf(who, sizeof who, "Redis node %s", redis_node_name(link_last_node(link)).text);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        char value[32];
        if (!read_setting(link, settings[i].name, value, sizeof value))
            log_write(log, LOG_WARNING, "%s does not show its `%s`; check that it is `%s`", who,
                      settings[i].name, settings[i].safe);
        else if (strcmp(value, settings[i].safe) != 0)
            log_write(log, LOG_WARNING, "%s has `%s %s`: %s; set it to `%s`", who, settings[i].name,
                      value, settings[i].risk, settings[i].safe);
    }
    if (link->clustered)
        check_failover(link, log, who);
}

/* Nothing renews a lease during the wait, so it takes only a part of one. */
Quorum durability_quorum(const Settings *settings)
{
    return (Quorum){settings->replicas,
                    MAX(1, MIN(settings->replica_wait_ms, settings->lease_ms * 2 / 5))};
}

Replication durability_await(Link *link, Quorum quorum)
{
    if (!quorum.replicas)
        return REPLICAS_ENOUGH;
    char wanted[12], timeout[12];
    snprintf(wanted, sizeof wanted, "%u", quorum.replicas);
    snprintf(timeout, sizeof timeout, "%u", quorum.wait_ms);
    redisReply *reply = link_ask_same(link, WORDS("WAIT", wanted, timeout), quorum.wait_ms);
    if (!reply)
        return REPLICAS_FAILED;

    bool refused = reply->type != REDIS_REPLY_INTEGER;
    bool enough = !refused && reply->integer >= quorum.replicas;
    if (!enough) {
        Text cause = {0};
        if (refused)
            text_add(&cause, "it will not WAIT for `store.replicas`: %s",
                     reply->str ? reply->str : "");
        else
            text_add(&cause, "too few replicas: %lld answered in %u ms, and `store.replicas` is %u",
                     reply->integer, quorum.wait_ms, quorum.replicas);
        connection_explain(link, link->visited ? &link->visit : &link->home, text_get(&cause));
        text_free(&cause);
    }
    freeReplyObject(reply);
    return enough ? REPLICAS_ENOUGH : REPLICAS_TOO_FEW;
}
