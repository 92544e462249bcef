/* url.h: where a Redis is, and how to sign in to it. */
#pragma once
#include "base/text.h"
#include "defs/settings.h"

enum { REDIS_MOST_SEEDS = 16 };

typedef struct {
    char host[256];
    uint16_t port;
} RedisNode;

typedef struct {
    char text[272];
} RedisNodeName;

/* HOST:PORT */
RedisNodeName redis_node_name(const RedisNode *node);

typedef struct NodeBook NodeBook;

/* Texts are "" when they are not given. */
typedef struct {
    RedisNode seeds[REDIS_MOST_SEEDS]; /* More than one must be nodes of one cluster. */
    uint32_t seed_count;
    char path[108]; /* Of a Unix socket, in place of any seed. */
    char user[256], password[1024];
    uint32_t database;
    char shown[300]; /* For messages. It has no user or password. */
    NodeBook *book;  /* Optional, and borrowed. See nodes.h. */
} RedisUrl;

/* redis://[[USER]:PASSWORD@]HOST[:PORT][,HOST[:PORT]...][/DATABASE] or
 * unix://[[USER]:PASSWORD@]/PATH[?db=DATABASE].
 * On failure `error` gains the cause, which quotes nothing: any part of a bad URL may be secret. */
bool redis_url_parse(const char *text, RedisUrl *url, Text *error);
/* The settings' `redis`, with the password from GLOAM_REDIS_PASSWORD or its file if one is set. */
bool redis_url_configured(const Settings *settings, RedisUrl *url, Text *error);
