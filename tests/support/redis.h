/* redis.h: a real redis-server on a free port of the loopback. */
#pragma once
#include "support/process.h"

/* Zeroed has never run. */
typedef struct {
    TestProcess process;
    uint16_t port;
    char url[40];         /* redis://127.0.0.1:PORT */
    const char *password; /* For test_redis_ask, once the test has set one. */
    char *answer;
} TestRedis;

/* Keeps an append-only file in `folder`, or nothing if that is NULL. Returns once it answers.
 * After test_redis_kill it comes back on the same port. */
void test_redis_start(TestRedis *redis, const char *folder);
/* The same, with further arguments for redis-server, ended by NULL. */
void test_redis_start_with(TestRedis *redis, const char *folder, const char *const *options);
/* Likewise, but it does not wait. */
void test_redis_launch(TestRedis *redis, const char *folder, const char *const *options);
void test_redis_kill(TestRedis *redis);
void test_redis_free(TestRedis *redis);

/* Cuts a replica off from its primary, so that it falls behind, or lets it connect again. */
void test_redis_cut_off(TestRedis *replica, bool cut);

/* Runs one command, given word by word and ended by NULL, on a new connection. The answer is
 * text: "(nil)" for none, and a line an element for an array. An error fails the test. It is valid
 * until the next call. */
const char *test_redis_ask(TestRedis *redis, ...) __attribute__((sentinel));
