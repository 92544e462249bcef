#include "store/url.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/secret.h"

enum { USUAL_PORT = 6379 };

/* Each function that returns a text returns what is wrong, or NULL. */

static const char *decode(const char *from, const char *end, char *to, size_t size)
{
    size_t length = 0;
    for (; from < end; from++) {
        char byte = *from;
        if (byte == '%') {
            if (end - from < 3 || !isxdigit((unsigned char)from[1]) ||
                !isxdigit((unsigned char)from[2]))
                return "a `%` must be followed by two hex digits; write `%` itself as %25";
            byte = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        }
        if (byte == '\0')
            return "it may not hold %00";
        if (length + 1 == size)
            return "a part of it is too long: a socket's path may have 107 bytes, a host or a "
                   "user 255, and a password 1023";
        to[length++] = byte;
    }
    to[length] = '\0';
    return NULL;
}

static bool read_number(const char *from, const char *end, uint32_t most, uint32_t *number)
{
    uint64_t value = 0;
    for (const char *at = from; at < end; at++) {
        if (!isdigit((unsigned char)*at))
            return false;
        value = value * 10 + (uint64_t)(*at - '0');
        if (value > most)
            return false;
    }
    *number = (uint32_t)value;
    return from < end;
}

static const char *read_database(const char *from, const char *end, RedisUrl *url)
{
    return read_number(from, end, INT32_MAX, &url->database)
               ? NULL
               : "the database must be a whole number";
}

/* As for redis-cli, a lone word before the `@` is the password. */
static const char *read_credentials(const char *from, const char *end, RedisUrl *url)
{
    const char *colon = memchr(from, ':', (size_t)(end - from));
    const char *wrong = colon ? decode(from, colon, url->user, sizeof url->user) : NULL;
    return wrong ? wrong
                 : decode(colon ? colon + 1 : from, end, url->password, sizeof url->password);
}

static const char *read_host(const char *from, const char *end, RedisNode *node)
{
    bool bracketed = *from == '[';
    const char *host_end = memchr(from, bracketed ? ']' : ':', (size_t)(end - from));
    if (bracketed && !host_end)
        return "the `[` before the host has no `]`";
    host_end = host_end ? host_end : end;
    if (host_end == from + bracketed)
        return "it names no host";

    const char *rest = host_end + bracketed;
    uint32_t port = USUAL_PORT;
    if (rest < end && (*rest != ':' || !read_number(rest + 1, end, UINT16_MAX, &port) || !port))
        return "the port must be a number from 1 to 65535";
    node->port = (uint16_t)port;
    return decode(from + bracketed, host_end, node->host, sizeof node->host);
}

static const char *read_seeds(const char *from, const char *end, RedisUrl *url)
{
    for (;;) {
        if (url->seed_count == REDIS_MOST_SEEDS)
            return "it may name at most 16 hosts; a cluster tells of its other nodes itself";
        const char *comma = memchr(from, ',', (size_t)(end - from));
        const char *wrong = read_host(from, comma ? comma : end, &url->seeds[url->seed_count++]);
        if (wrong || !comma)
            return wrong;
        from = comma + 1;
    }
}

static const char *read_query(const char *query, RedisUrl *url)
{
    if (!*query)
        return NULL;
    if (strncmp(query, "?db=", 4) != 0 || strchr(query, '&'))
        return "only `db=NUMBER` may follow the `?`";
    return read_database(query + 4, query + strlen(query), url);
}

/* `from` is just after the scheme. */
static const char *read_parts(const char *from, bool is_socket, RedisUrl *url)
{
    const char *path = from + strcspn(from, "/?");
    const char *query = path + strcspn(path, "?");
    if (strstr(from, ",redis://"))
        return "list several hosts after one redis://, as in redis://one:6379,two:6379";
    /* A password with a bare `/` would otherwise be taken for a host, and be logged as one. */
    if (path > from && !memchr(from, '@', (size_t)(path - from)) && strchr(path, '@'))
        return "write a `/` or `?` in a password as %2F or %3F";

    const char *at = memrchr(from, '@', (size_t)(path - from));
    const char *host = at ? at + 1 : from;
    const char *wrong = at ? read_credentials(from, at, url) : NULL;
    if (wrong)
        return wrong;

    if (is_socket && (host != path || query - path < 2))
        return "a socket needs a full path, as in unix:///run/redis.sock";
    if (is_socket)
        wrong = decode(path, query, url->path, sizeof url->path);
    else
        wrong = read_seeds(host, path, url);
    if (!wrong && !is_socket && query - path > 1)
        wrong = read_database(path + 1, query, url);
    return wrong ? wrong : read_query(query, url);
}

static const char *read_url(const char *text, RedisUrl *url)
{
    if (strncasecmp(text, "redis://", 8) == 0)
        return read_parts(text + 8, false, url);
    if (strncasecmp(text, "unix://", 7) == 0)
        return read_parts(text + 7, true, url);
    if (strncasecmp(text, "rediss://", 9) == 0)
        return "TLS is not supported; reach such a Redis through a local proxy, such as stunnel";
    return "it must start with redis:// or unix://";
}

RedisNodeName redis_node_name(const RedisNode *node)
{
    RedisNodeName name;
    snprintf(name.text, sizeof name.text, strchr(node->host, ':') ? "[%s]:%u" : "%s:%u", node->host,
             node->port);
    return name;
}

bool redis_url_parse(const char *text, RedisUrl *url, Text *error)
{
    *url = (RedisUrl){0};
    const char *wrong = read_url(text, url);
    if (wrong)
        text_add(error, "the Redis URL is wrong: %s", wrong);
    else if (*url->path)
        snprintf(url->shown, sizeof url->shown, "%s", url->path);
    else
        snprintf(url->shown, sizeof url->shown, "%s%s", redis_node_name(&url->seeds[0]).text,
                 url->seed_count > 1 ? ",..." : "");
    return !wrong;
}

bool redis_url_configured(const Settings *settings, RedisUrl *url, Text *error)
{
    Text password = {0};
    bool fine =
        redis_url_parse(settings->redis, url, error) &&
        secret_read("GLOAM_REDIS_PASSWORD", settings->redis_password_file, &password, error);
    if (fine && password.length && *url->password) {
        text_add(error, "Redis's password is given in the URL and apart from it; keep one of them");
        fine = false;
    } else if (fine && password.length) {
        snprintf(url->password, sizeof url->password, "%s", text_get(&password));
    }
    text_free(&password);
    return fine;
}
