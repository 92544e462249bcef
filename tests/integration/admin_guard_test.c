/* Who may use the admin port, and where secrets come from. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "support/venue.h"

#define TOKEN "0123456789abcdef-sesame"
#define BEARER "Authorization: Bearer " TOKEN "\r\n"

static void assert_get(Venue *venue, const char *path, const char *headers, int status,
                       const char *part)
{
    TestResponse response = test_http_with(venue->server.admin_port, "GET", path, headers, NULL);
    assert_contains(response.body, part);
    assert_int_equal(response.status, status);
    assert_null(strstr(response.head, "Access-Control-"));
    assert_contains(response.head, "frame-ancestors 'none'");
    if (status == 401)
        assert_contains(response.head, "WWW-Authenticate: Bearer\r\n");
    free(response.head);
}

static void assert_never_logged(Venue *venue, const char *secret)
{
    assert_null(strstr(test_process_output(&venue->server.process), secret));
}

static void a_token_guards_all_but_the_probes(void **state)
{
    Venue *venue = *state;
    venue->server.environment = (const char *[]){"GLOAM_ADMIN_TOKEN=" TOKEN, NULL};
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--set",
                      "log.level=debug", NULL);
    assert_get(venue, "/healthz", NULL, 200, "ok");
    assert_get(venue, "/readyz", "Host: 192.0.2.1:7778\r\n", 200, "ok");
    static const char *const paths[] = {"/api/worlds", "/api/worlds/cave/corpses",
                                        "/api/worlds/none/corpses", "/api/none"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_get(venue, paths[i], NULL, 401, "needs the admin token");
    assert_get(venue, "/api/worlds?access_token=" TOKEN, NULL, 401, "needs the admin token");
    assert_get(venue, "/api/worlds", "Authorization: Basic " TOKEN "\r\n", 401, "needs the");
    assert_get(venue, "/api/worlds", "Authorization: Bearer " TOKEN "x\r\n", 401, "is not the");
    assert_get(venue, "/api/worlds", "Authorization: Bearer 0123456789abcdef\r\n", 401, "is not");
    assert_get(venue, "/api/worlds", BEARER, 200, "meadow");
    assert_get(venue, "/api/worlds", "authorization: bearer " TOKEN "\r\n", 200, "meadow");
    assert_get(venue, "/api/worlds", BEARER "Host: gloam:7778\r\n", 200, "meadow");
    assert_get(venue, "/api/worlds", BEARER "Origin: https://example.com\r\n", 403, "other sites");
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);
    assert_never_logged(venue, "sesame");
}

static void other_sites_pages_are_refused(void **state)
{
    Venue *venue = *state;
    test_server_start(&venue->server, venue->folder, "--config", venue->config, NULL);
    static const char *const foreign[] = {
        "Origin: https://example.com\r\n",
        "Origin: null\r\n",
        "Host: localhost:7778\r\nOrigin: http://localhost:3000\r\n",
        "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Mode: no-cors\r\n",
        "Sec-Fetch-Site: same-site\r\nSec-Fetch-Mode: cors\r\n",
        "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Mode: navigate\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        assert_get(venue, "/api/worlds", foreign[i], 403, "other sites");
    static const char *const rebound[] = {
        "Host: example.com:7778\r\nSec-Fetch-Site: same-origin\r\n",
        "Host: 127.0.0.1.example.com\r\n",
        "Host: localhost.example.com:7778\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(rebound); i++)
        assert_get(venue, "/api/worlds", rebound[i], 403, "must name localhost");
    static const char *const own[] = {
        "Host: localhost:9000\r\nOrigin: http://localhost:9000\r\n",
        "Host: [::1]:7778\r\nSec-Fetch-Site: same-origin\r\n",
        "Sec-Fetch-Site: none\r\nSec-Fetch-Mode: navigate\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(own); i++)
        assert_get(venue, "/api/worlds", own[i], 200, "meadow");
    assert_get(venue, "/healthz", "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Mode: navigate\r\n", 200,
               "ok");
}

static void assert_refuses_to_start(Venue *venue, const char *variable, const char *setting,
                                    const char *part)
{
    venue->server.environment = (const char *[]){variable, NULL};
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, "--set", setting,
                       NULL);
    assert_int_equal(test_process_stop(&venue->server.process, 0), 2);
    assert_contains(test_process_output(&venue->server.process), part);
    assert_never_logged(venue, "sesame");
    venue->server.environment = NULL;
}

static void a_missing_or_bad_token_stops_the_start(void **state)
{
    Venue *venue = *state;
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, "--admin",
                       "0.0.0.0:0", NULL);
    assert_int_equal(test_process_stop(&venue->server.process, 0), 2);
    assert_contains(test_process_output(&venue->server.process), "so it needs a token");

    assert_refuses_to_start(venue, "GLOAM_ADMIN_TOKEN=sesame", "tick_rate=20", "at least 16");
    assert_refuses_to_start(venue, "GLOAM_ADMIN_TOKEN=" TOKEN "\n", "tick_rate=20", "one line");
    assert_refuses_to_start(venue, "GLOAM_ADMIN_TOKEN=" TOKEN, "admin_token_file=x", "keep one");
    assert_refuses_to_start(venue, "GLOAM_ADMIN_TOKEN_FILE=" TOKEN, "tick_rate=20", "No such file");
    assert_refuses_to_start(venue, NULL, "admin_token_file=/dev/null", "is empty");
    assert_refuses_to_start(venue, NULL, "admin_token_file=/", "Is a directory");
    assert_refuses_to_start(venue, NULL, "admin_token=" TOKEN, "unknown setting");
    assert_refuses_to_start(venue, "GLOAM_REDIS_PASSWORD=sesame", "redis=redis://:a@127.0.0.1:1",
                            "keep one");
}

static void secrets_come_from_files_as_editors_save_them(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_redis_ask(&venue->redis, "CONFIG", "SET", "requirepass", "open/%sesame", NULL);
    char *token = test_write_file(venue->folder, "token", "\xef\xbb\xbf" TOKEN "\r\n");
    char *password = test_write_file(venue->folder, "password", "open/%sesame\n");
    Arena arena = {0};
    venue->server.environment =
        (const char *[]){arena_format(&arena, "GLOAM_ADMIN_TOKEN_FILE=%s", token),
                         arena_format(&arena, "GLOAM_REDIS_PASSWORD_FILE=%s", password), NULL};
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, "--set", "log.level=debug", NULL);
    assert_get(venue, "/api/worlds", NULL, 401, "token");
    assert_get(venue, "/api/worlds", BEARER, 200, "\"saving\":true");
    assert_never_logged(venue, "sesame");
    arena_free(&arena);
    free(token);
    free(password);
}

static void assert_body_refused(Venue *venue, const char *body, int status, const char *part)
{
    TestResponse response =
        test_http_with(venue->server.admin_port, "GET", "/api/worlds", NULL, body);
    assert_contains(response.body, part);
    assert_int_equal(response.status, status);
    free(response.head);
}

static void bad_bodies_and_urls_are_named(void **state)
{
    Venue *venue = *state;
    test_server_start(&venue->server, venue->folder, "--config", venue->config, NULL);
    assert_body_refused(venue, "{\"a\":\xff}", 400, "the body is not JSON");
    assert_body_refused(venue, "{\"a\":1,\"a\":2}", 400, "duplicate");
    assert_body_refused(venue, "[]", 400, "must be a JSON object");
    char *large = NEW(char, 70000);
    memset(large, ' ', 69999);
    assert_body_refused(venue, large, 413, "65536 bytes at most");
    free(large);
    assert_get(venue, "/api/worlds?a=%ff", NULL, 400, "percent-encoded UTF-8");
    assert_get(venue, "/api/worlds/cave%00/corpses", NULL, 404, "no such world");
    assert_get(venue, "/api/worlds/%63ave/corpses", NULL, 200, "[]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_token_guards_all_but_the_probes),
        VENUE_TEST(other_sites_pages_are_refused),
        VENUE_TEST(a_missing_or_bad_token_stops_the_start),
        VENUE_TEST(secrets_come_from_files_as_editors_save_them),
        VENUE_TEST(bad_bodies_and_urls_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
