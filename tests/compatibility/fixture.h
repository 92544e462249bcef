/* fixture.h: one version's folder, and a server on it. */
#pragma once
#include "base/memory.h"
#include "base/text.h"
#include "support/redis.h"
#include "support/server.h"

#define FIXTURES GLOAM_SOURCE_DIR "/tests/compatibility"
#define YARD "/api/worlds/yard-1"
#define PASSWORD "the frozen password"

/* What token.txt is minted with. */
#define TOKEN_KEY "a key that is as frozen as the rest of this"
#define TOKEN_MINTED_AT 1800000000

typedef struct {
    const char *version;
    char *scratch;
    TestRedis redis;
    TestServer server;
    Arena arena;
} Fixture;

/* For cmocka, with the version as the first state. Redis is started, and empty. */
int fixture_setup(void **state);
int fixture_teardown(void **state);

/* These last as long as the fixture. */
const char *fixture_path(Fixture *fixture, const char *name);
/* The file's lines, ended by NULL. */
char **fixture_lines(Fixture *fixture, const char *name);
void fixture_write(Fixture *fixture, const char *name, Text *text); /* Frees the text. */

void fixture_serve(Fixture *fixture);
/* Runs `gloam VERB` on the config and Redis. It must exit with 0. `operand` may be NULL. */
TestRun fixture_run(Fixture *fixture, const char *verb, const char *operand);
/* It must be answered with 200. The caller releases the answer. `header` may be "". */
json_t *fixture_post(Fixture *fixture, const char *path, const char *header, const char *body);

/* redis.txt has a line for each field of each hash: the key, the field and the value, with tabs
 * between them. */
void fixture_dump_redis(Fixture *fixture);
void fixture_fill_redis(Fixture *fixture);

/* Cy says a hello of his own, so that his resume secret is known. Fails unless he is welcomed. */
void fixture_greet_as_cy(Fixture *fixture, const char *world, bool rejoin);
