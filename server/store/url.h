/* url.h: where a Redis is, and how to sign in to it. */
#pragma once
#include "base/text.h"
#include "defs/settings.h"

/* Texts are "" when they are not given. */
typedef struct {
    char host[256];
    uint16_t port;
    char path[108]; /* Of a Unix socket, in place of the host and the port. */
    char user[256], password[1024];
    uint32_t database;
    char shown[300]; /* For messages. It has no user or password. */
} RedisUrl;

/* redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE] or unix://[[USER]:PASSWORD@]/PATH[?db=DATABASE].
 * On failure `error` gains the cause, which quotes nothing: any part of a bad URL may be secret. */
bool redis_url_parse(const char *text, RedisUrl *url, Text *error);
/* The settings' `redis`, with the password from GLOAM_REDIS_PASSWORD or its file if one is set. */
bool redis_url_configured(const Settings *settings, RedisUrl *url, Text *error);
