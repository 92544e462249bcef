#include "support/tap.h"

#include <hiredis.h>
#include <string.h>

#include "support/process.h"

static const char marker[] = "the tap has caught up";

static redisContext *connect_to(int port)
{
    redisContext *connection = redisConnect("127.0.0.1", port);
    assert_int_equal(connection->err, 0);
    redisSetTimeout(connection, (struct timeval){.tv_sec = TEST_PATIENCE_MS / 1000});
    return connection;
}

void tap_open(Tap *tap, uint16_t port, HolderToken holder)
{
    assert_true(holder.text[0]);
    *tap = (Tap){.connection = connect_to(port), .holder = holder};
    redisReply *reply = redisCommand(tap->connection, "MONITOR");
    assert_true(reply && reply->type == REDIS_REPLY_STATUS);
    freeReplyObject(reply);
}

/* Whatever is not known to read counts as a write. */
static bool only_reads(const char *command)
{
    static const char *const reads[] = {"\"TYPE\"", "\"GET\"",    "\"HGET\"", "\"HMGET\"",
                                        "\"HLEN\"", "\"EXISTS\"", "\"TIME\"", "\"PTTL\""};
    for (size_t i = 0; i < sizeof reads / sizeof *reads; i++)
        if (strncmp(command, reads[i], strlen(reads[i])) == 0)
            return true;
    return false;
}

/* A line is `TIME [DATABASE CLIENT] "WORD"...`. A script's own commands follow the line that called
 * it, and have `lua` for their client. */
static void count(Tap *tap, const char *line)
{
    const char *end = strchr(line, ']');
    assert_non_null(end);
    if (strncmp(end - strlen(" lua"), " lua", strlen(" lua")) != 0) {
        tap->in_call = strstr(line, tap->holder.text) != NULL;
        tap->calls += tap->in_call;
    } else if (tap->in_call && !only_reads(end + strlen("] "))) {
        if (!tap->writes++)
            print_message("its first write: %.200s\n", line);
    }
}

void tap_catch_up(Tap *tap)
{
    redisContext *other = connect_to(tap->connection->tcp.port);
    freeReplyObject(redisCommand(other, "ECHO %s", marker));
    redisFree(other);
    for (bool done = false; !done;) {
        redisReply *reply = NULL;
        assert_int_equal(redisGetReply(tap->connection, (void **)&reply), REDIS_OK);
        count(tap, reply->str);
        done = strstr(reply->str, marker) != NULL;
        freeReplyObject(reply);
    }
}

void tap_close(Tap *tap)
{
    redisFree(tap->connection);
    *tap = (Tap){0};
}
