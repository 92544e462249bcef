#include "store/link.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 3 };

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

static void hang_up(Link *link)
{
    redisFree(link->context);
    link->context = NULL;
}

void link_free(Link *link)
{
    hang_up(link);
    text_free(&link->error);
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static redisReply *fail(Link *link, const char *cause)
{
    /* The second is how Redis turns away a long command from a client that has not signed in. */
    bool unsigned_in = starts_with(cause, "NOAUTH") || strstr(cause, "unauthenticated");
    text_clear(&link->error);
    text_add(&link->error, "%s", unsigned_in ? "it needs a password, and the URL has none" : cause);
    link->denied = unsigned_in || starts_with(cause, "NOPERM");
    hang_up(link);
    return NULL;
}

/* Error replies are returned. */
static redisReply *exchange(Link *link, const Request *request)
{
    if (!link->context)
        return NULL;
    redisReply *reply = redisCommandArgv(link->context, (int)request->words.count,
                                         request->words.items, request->sizes.items);
    if (reply)
        return reply;
    bool timed_out = link->context->err == REDIS_ERR_IO && errno == EAGAIN;
    return fail(link, timed_out ? "it does not answer" : link->context->errstr);
}

static redisReply *unless_error(Link *link, redisReply *reply)
{
    if (!reply || reply->type != REDIS_REPLY_ERROR)
        return reply;
    fail(link, reply->str);
    freeReplyObject(reply);
    return NULL;
}

static redisReply *exchange_words(Link *link, const char *const *words)
{
    Request request = {0};
    for (; *words; words++)
        request_add(&request, *words);
    redisReply *reply = exchange(link, &request);
    request_free(&request);
    return reply;
}

redisReply *link_call(Link *link, const char *const *words)
{
    return unless_error(link, exchange_words(link, words));
}

/* An error reply may quote the command, password and all, so `refusal` is reported instead. */
static bool sign_in_step(Link *link, const char *const *words, const char *refusal)
{
    redisReply *reply = exchange_words(link, words);
    if (reply && reply->type == REDIS_REPLY_ERROR) {
        bool passing = starts_with(reply->str, "LOADING") || starts_with(reply->str, "BUSY") ||
                       starts_with(reply->str, "ERR max number of clients");
        fail(link, passing || starts_with(reply->str, "NOAUTH") ? reply->str : refusal);
        link->denied = !passing;
    }
    freeReplyObject(reply);
    return link->context != NULL;
}

static bool sign_in(Link *link)
{
    const RedisUrl *url = link->url;
    const char *const *auth =
        *url->user ? WORDS("AUTH", url->user, url->password) : WORDS("AUTH", url->password);
    if ((*url->user || *url->password) &&
        !sign_in_step(link, auth, "it refuses the URL's user or password"))
        return false;
    char database[12];
    snprintf(database, sizeof database, "%u", url->database);
    return !url->database || sign_in_step(link, WORDS("SELECT", database),
                                          "it has no such database, or this user may not SELECT");
}

bool link_open(Link *link)
{
    if (link->context)
        return true;
    const RedisUrl *url = link->url;
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    link->context = *url->path ? redisConnectUnixWithTimeout(url->path, timeout)
                               : redisConnectWithTimeout(url->host, url->port, timeout);
    /* The time-out above covers only connecting. */
    if (!link->context || link->context->err ||
        redisSetTimeout(link->context, timeout) != REDIS_OK) {
        fail(link, link->context ? link->context->errstr : "out of memory");
        return false;
    }
    return sign_in(link);
}

static redisReply *evaluate(Link *link, const char *verb, const char *script,
                            const Request *request)
{
    Request whole = {0};
    request_add(&whole, verb);
    request_add(&whole, script);
    for (uint32_t i = 0; i < request->words.count; i++)
        request_add_bytes(&whole, request->words.items[i], request->sizes.items[i]);
    redisReply *reply = exchange(link, &whole);
    request_free(&whole);
    return reply;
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
    redisReply *reply = evaluate(link, "EVALSHA", hash, request);
    /* Redis forgets its scripts when it restarts. */
    if (reply && reply->type == REDIS_REPLY_ERROR && starts_with(reply->str, "NOSCRIPT")) {
        freeReplyObject(reply);
        reply = evaluate(link, "EVAL", script, request);
    }
    return unless_error(link, reply);
}

/* False when Redis will not say. */
static bool read_setting(Link *link, const char *name, char *value, size_t size)
{
    redisReply *reply = exchange_words(link, WORDS("CONFIG", "GET", name));
    bool told = reply && reply->type == REDIS_REPLY_ARRAY && reply->elements == 2 &&
                reply->element[1]->type == REDIS_REPLY_STRING;
    if (told)
        snprintf(value, size, "%s", reply->element[1]->str);
    freeReplyObject(reply);
    return told;
}

void link_check_settings(Link *link, const Log *log)
{
    static const struct {
        const char *name, *safe, *risk;
    } settings[] = {
        {"appendonly", "yes", "if it stops, it loses all since its last snapshot"},
        {"appendfsync", "always", "a power cut can lose what players were told is saved"},
        {"maxmemory-policy", "noeviction", "when it is full, it can drop records and leases"},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        char value[32];
        if (!read_setting(link, settings[i].name, value, sizeof value))
            log_write(log, LOG_WARNING, "Redis does not show its `%s`; check that it is `%s`",
                      settings[i].name, settings[i].safe);
        else if (strcmp(value, settings[i].safe) != 0)
            log_write(log, LOG_WARNING, "Redis has `%s %s`: %s; set it to `%s`", settings[i].name,
                      value, settings[i].risk, settings[i].safe);
    }
}
