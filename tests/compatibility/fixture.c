#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#include "support/peers.h"
#include "support/wire.h"

int fixture_setup(void **state)
{
    Fixture *fixture = NEW(Fixture, 1);
    fixture->version = *state;
    *state = fixture;
    print_message("version %s\n", fixture->version);
    test_redis_start(&fixture->redis, NULL);
    return test_folder_setup((void **)&fixture->scratch);
}

int fixture_teardown(void **state)
{
    Fixture *fixture = *state;
    test_server_free(&fixture->server);
    test_redis_free(&fixture->redis);
    int result = test_folder_teardown((void **)&fixture->scratch);
    arena_free(&fixture->arena);
    free(fixture);
    return result;
}

const char *fixture_path(Fixture *fixture, const char *name)
{
    return arena_format(&fixture->arena, FIXTURES "/%s/%s", fixture->version, name);
}

static char **split_lines(Arena *arena, const char *text)
{
    size_t count = 0;
    for (const char *at = text; *at; at++)
        count += *at == '\n';
    char **lines = ARENA_NEW(arena, char *, count + 1);
    char *rest = arena_copy_text(arena, text);
    for (size_t i = 0; i < count; i++)
        lines[i] = strsep(&rest, "\n");
    return lines;
}

char **fixture_lines(Fixture *fixture, const char *name)
{
    FILE *file = fopen(fixture_path(fixture, name), "re");
    char *text = NULL;
    size_t room = 0;
    if (!file || getdelim(&text, &room, '\0', file) <= 0) {
        fail_msg("cannot read %s", fixture_path(fixture, name));
        abort();
    }
    fclose(file);
    char **lines = split_lines(&fixture->arena, text);
    free(text);
    return lines;
}

void fixture_write(Fixture *fixture, const char *name, Text *text)
{
    free(test_write_file(fixture_path(fixture, ""), name, text_get(text)));
    text_free(text);
}

#define OPTIONS(fixture)                                                                           \
    "--config", fixture_path(fixture, "config/gloam.yaml"), "--redis", (fixture)->redis.url

void fixture_serve(Fixture *fixture)
{
    static const char *const environment[] = {"GLOAM_ENTRY_PASSWORD=" PASSWORD, NULL};
    fixture->server.environment = environment;
    test_server_start(&fixture->server, fixture->scratch, OPTIONS(fixture), "--set",
                      "fleet.admin_address=", NULL);
}

TestRun fixture_run(Fixture *fixture, const char *verb, const char *operand)
{
    TestRun run = test_run("gloam", verb, OPTIONS(fixture), operand, NULL);
    if (run.status != 0)
        fail_msg("gloam %s: %s%s", verb, run.out, run.err);
    return run;
}

json_t *fixture_post(Fixture *fixture, const char *path, const char *header, const char *body)
{
    const char *headers = arena_format(&fixture->arena, "Content-Type: application/json\r\n%s%s",
                                       header, *header ? "\r\n" : "");
    TestResponse response = test_http_with(fixture->server.admin_port, "POST", path, headers, body);
    if (response.status != 200)
        fail_msg("%s: %s", path, response.body);
    json_t *answer = json_loads(response.body, 0, NULL);
    free(response.head);
    return answer;
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void fixture_dump_redis(Fixture *fixture)
{
    Arena *arena = &fixture->arena;
    ARRAY(char *) lines = {0};
    for (char **key = split_lines(arena, test_redis_ask(&fixture->redis, "KEYS", "*", NULL)); *key;
         key++) {
        char **hash = split_lines(arena, test_redis_ask(&fixture->redis, "HGETALL", *key, NULL));
        for (; *hash; hash += 2)
            ARRAY_PUSH(lines, arena_format(arena, "%s\t%s\t%s\n", *key, hash[0], hash[1]));
    }
    Text text = {0};
    if (lines.count)
        qsort((void *)lines.items, lines.count, sizeof *lines.items, compare_lines);
    for (uint32_t i = 0; i < lines.count; i++)
        text_add(&text, "%s", lines.items[i]);
    fixture_write(fixture, "redis.txt", &text);
    free((void *)lines.items);
}

void fixture_fill_redis(Fixture *fixture)
{
    for (char **line = fixture_lines(fixture, "redis.txt"); *line; line++) {
        char *value = *line;
        const char *key = strsep(&value, "\t");
        const char *field = strsep(&value, "\t");
        /* A right to rejoin has long lapsed, so it gets until 2100. A home's time is later. */
        char *lapses = strstr(key, ":passes") ? strchr(value, ' ') + 1 : NULL;
        if (lapses && strlen(lapses) == strlen("4102444800"))
            memcpy(lapses, "4102444800", sizeof "4102444800");
        test_redis_ask(&fixture->redis, "HSET", key, field, value, NULL);
    }
}

void fixture_greet_as_cy(Fixture *fixture, const char *world, bool rejoin)
{
    BarePeer cy;
    bare_open(&cy, fixture->server.game_port, CHANNEL_COUNT);
    WAIT_UNTIL((bare_update(&cy), cy.connected));
    bare_send(&cy, CHANNEL_RELIABLE,
              wire_from_json("[1, 1, {\"name\": \"Cy\", \"secret\": \"the secret of Cy himself\","
                             " \"resume\": \"the resume secret of Cy\", \"world\": \"%s\", %s}]",
                             world,
                             rejoin ? "\"rejoin\": true" : "\"password\": \"" PASSWORD "\""));
    WAIT_UNTIL((bare_update(&cy), cy.welcomed || cy.reason));
    assert_string_equal(cy.text, "");
    enet_peer_disconnect_now(cy.peer, 0);
    bare_close(&cy);
}
