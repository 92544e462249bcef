#include "support/redis.h"

#include <hiredis.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

void test_redis_start(TestRedis *redis, const char *folder)
{
    test_redis_start_with(redis, folder, NULL);
}

void test_redis_start_with(TestRedis *redis, const char *folder, const char *const *options)
{
    test_redis_launch(redis, folder, options);
    test_process_await(&redis->process, "Ready to accept connections");
}

void test_redis_launch(TestRedis *redis, const char *folder, const char *const *options)
{
    if (!redis->port)
        redis->port = test_free_port();
    snprintf(redis->url, sizeof redis->url, "redis://127.0.0.1:%u", redis->port);
    char port[8];
    snprintf(port, sizeof port, "%u", redis->port);
    /* No test cuts the power, so none needs to wait for the disk. */
    const char *argv[48] = {"redis-server",
                            "--bind",
                            "127.0.0.1",
                            "--port",
                            port,
                            "--save",
                            "",
                            "--appendfsync",
                            "no",
                            "--appendonly",
                            folder ? "yes" : "no",
                            "--dir",
                            folder ? folder : GLOAM_BIN_DIR,
                            NULL};
    size_t count = 0;
    while (argv[count])
        count++;
    while (options && *options && count + 1 < COUNT_OF(argv))
        argv[count++] = *options++;
    test_process_start(&redis->process, argv, NULL);
}

/* With its process group: a child that is rewriting its files would go on making them. */
void test_redis_kill(TestRedis *redis)
{
    if (test_process_running(&redis->process))
        kill(-redis->process.pid, SIGKILL);
    test_process_stop(&redis->process, SIGKILL);
}

void test_redis_free(TestRedis *redis)
{
    test_redis_kill(redis);
    test_process_free(&redis->process);
    free(redis->answer);
    *redis = (TestRedis){0};
}

void test_redis_cut_off(TestRedis *replica, bool cut)
{
    test_redis_ask(replica, "CONFIG", "SET", "masterauth", cut ? "wrong" : "", NULL);
    if (cut)
        test_redis_ask(replica, "CLIENT", "KILL", "TYPE", "master", NULL);
}

static void describe(Text *text, const redisReply *reply)
{
    if (reply->type == REDIS_REPLY_INTEGER)
        text_add(text, "%lld", reply->integer);
    else if (reply->type == REDIS_REPLY_NIL)
        text_add(text, "(nil)");
    else if (reply->type != REDIS_REPLY_ARRAY)
        text_add_bytes(text, reply->str, (size_t)reply->len);
    for (size_t i = 0; i < reply->elements; i++) {
        describe(text, reply->element[i]);
        text_add(text, "\n");
    }
}

const char *test_redis_ask(TestRedis *redis, ...)
{
    const char *words[32];
    int count = 0;
    va_list arguments;
    va_start(arguments, redis);
    while (count < (int)COUNT_OF(words) && (words[count] = va_arg(arguments, const char *)))
        count++;
    va_end(arguments);

    redisContext *context = redisConnect("127.0.0.1", redis->port);
    if (redis->password)
        freeReplyObject(redisCommand(context, "AUTH %s", redis->password));
    redisReply *reply = redisCommandArgv(context, count, words, NULL);
    bool failed = !reply || reply->type == REDIS_REPLY_ERROR;
    Text answer = {0};
    if (reply)
        describe(&answer, reply);
    else
        text_add(&answer, "%s", context->errstr);
    freeReplyObject(reply);
    redisFree(context);
    free(redis->answer);
    redis->answer = memory_copy_text(text_get(&answer));
    text_free(&answer);
    if (failed)
        fail_msg("Redis answered: %s", redis->answer);
    return redis->answer;
}
