/* link.h: one connection to Redis, for one thread. Every call blocks, for a bounded time.
 * The process must ignore SIGPIPE, or the thread must block it. */
#pragma once
#include <hiredis.h>

#include "base/log.h"
#include "base/memory.h"
#include "store/url.h"

/* A command's words, which it borrows. Zeroed is empty. */
typedef struct {
    ARRAY(const char *) words;
    ARRAY(size_t) sizes;
} Request;

void request_add(Request *request, const char *text);
void request_add_bytes(Request *request, const char *bytes, size_t size);
void request_free(Request *request);

/* Start with {.url = url}. */
typedef struct {
    const RedisUrl *url;
    redisContext *context; /* NULL while it is not connected. */
    Text error;            /* Why the last call failed. */
    bool denied;           /* That was for the URL's user, password or database. */
} Link;

/* Connects and signs in, unless it is connected. */
bool link_open(Link *link);
void link_free(Link *link);

/* The reply, for freeReplyObject, or NULL. An error reply gives NULL too. After a failure the
 * link is closed, so that the next attempt finds whichever server has the name by then, and
 * nobody knows whether the command ran. */
redisReply *link_call(Link *link, const char *const *words);
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Likewise for a Lua script. `request` holds the number of keys, the keys and the arguments. `hash`
 * starts as "" and remembers the name under which Redis knows the script. */
enum { SCRIPT_HASH_SIZE = 41 };
redisReply *link_run(Link *link, const char *script, char hash[SCRIPT_HASH_SIZE],
                     const Request *request);

/* Warns of settings under which Redis can lose what it has confirmed. */
void link_check_settings(Link *link, const Log *log);
