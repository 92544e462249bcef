#include "support/stored.h"

#include <hiredis.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

enum { PATIENCE_US = 500000, COMMANDS = 5 };

StoredKey stored_key(const char *world, const char *part)
{
    const char *dash = strrchr(world, '-');
    size_t length = dash && strcmp(dash, "-1") == 0 ? (size_t)(dash - world) : strlen(world);
    StoredKey key;
    snprintf(key.text, sizeof key.text, "gloam:{%.*s}:%s", (int)length, world, part);
    return key;
}

static void hang_up(Stored *stored)
{
    redisFree(stored->connection);
    stored->connection = NULL;
}

static bool connect_to_next(Stored *stored, const uint16_t *ports)
{
    const struct timeval patience = {.tv_usec = PATIENCE_US};
    if (stored->socket) {
        stored->connection = redisConnectUnixWithTimeout(stored->socket, patience);
    } else {
        if (!ports[stored->next_node])
            stored->next_node = 0;
        uint16_t port = ports[stored->next_node++];
        stored->connection = redisConnectWithTimeout("127.0.0.1", port, patience);
    }
    return !stored->connection->err && redisSetTimeout(stored->connection, patience) == REDIS_OK;
}

/* The answer to EXEC, or NULL. */
static redisReply *ask(redisContext *connection, const char *world)
{
    StoredKey meta = stored_key(world, "meta"), characters = stored_key(world, "characters"),
              corpses = stored_key(world, "corpses");
    redisAppendCommand(connection, "MULTI");
    redisAppendCommand(connection, "HMGET %s commit holder address", meta.text);
    redisAppendCommand(connection, "HGETALL %s", characters.text);
    redisAppendCommand(connection, "HGETALL %s", corpses.text);
    redisAppendCommand(connection, "EXEC");
    redisReply *reply = NULL;
    for (int i = 0; i < COMMANDS; i++) {
        freeReplyObject(reply);
        if (redisGetReply(connection, (void **)&reply) != REDIS_OK)
            return NULL;
    }
    return reply;
}

static json_t *records_in(const redisReply *hash)
{
    assert_int_equal(hash->type, REDIS_REPLY_ARRAY);
    json_t *records = json_object();
    for (size_t i = 0; i < hash->elements; i += 2) {
        json_t *record = json_loads(hash->element[i + 1]->str, 0, NULL);
        assert_non_null(record);
        json_object_set_new(records, hash->element[i]->str, record);
    }
    return records;
}

static const char *text_at(const redisReply *reply, size_t index)
{
    return reply->element[index]->str ? reply->element[index]->str : "";
}

static void take(Stored *stored, const redisReply *reply)
{
    const redisReply *meta = reply->element[0];
    assert_int_equal(meta->elements, 3);
    stored->port = (uint16_t)stored->connection->tcp.port;
    stored->commit = strtoull(text_at(meta, 0), NULL, 10);
    snprintf(stored->holder.text, sizeof stored->holder.text, "%s", text_at(meta, 1));
    snprintf(stored->address, sizeof stored->address, "%s", text_at(meta, 2));
    json_decref(stored->characters);
    json_decref(stored->corpses);
    stored->characters = records_in(reply->element[1]);
    stored->corpses = records_in(reply->element[2]);
}

bool stored_read(Stored *stored, const uint16_t *ports, const char *world)
{
    bool connected = stored->connection || connect_to_next(stored, ports);
    redisReply *reply = connected ? ask(stored->connection, world) : NULL;
    bool read = reply && reply->type == REDIS_REPLY_ARRAY;
    if (read)
        take(stored, reply);
    else
        hang_up(stored);
    freeReplyObject(reply);
    return read;
}

static int64_t count_in(json_t *records, const char *item)
{
    int64_t count = 0;
    const char *field;
    const json_t *record;
    json_object_foreach (records, field, record)
        count += json_integer_value(json_object_get(json_object_get(record, "items"), item));
    return count;
}

int64_t stored_count(const Stored *stored, const char *item)
{
    return count_in(stored->characters, item) + count_in(stored->corpses, item);
}

static int64_t sum_of(json_t *counts)
{
    int64_t sum = 0;
    const char *item;
    const json_t *count;
    json_object_foreach (counts, item, count)
        sum += json_integer_value(count);
    return sum;
}

int64_t stored_spoils(const json_t *record)
{
    return sum_of(json_object_get(record, "items")) - sum_of(json_object_get(record, "lent"));
}

void stored_free(Stored *stored)
{
    hang_up(stored);
    json_decref(stored->characters);
    json_decref(stored->corpses);
    *stored = (Stored){0};
}
