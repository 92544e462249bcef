/* The admin port of a real server. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/venue.h"

#define CORPSES "gloam:{meadow}:corpses"

static void start(Venue *venue)
{
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, "--set", "store.lease_seconds=1", NULL);
}

static void assert_answer(Venue *venue, const char *method, const char *path, int status,
                          const char *part)
{
    TestResponse response = test_http(venue->server.admin_port, method, path);
    assert_contains(response.body, part);
    assert_int_equal(response.status, status);
    assert_contains(response.head, "Content-Type: application/json\r\n");
    if (status == 405)
        assert_contains(response.head, "Allow: GET, HEAD\r\n");
    free(response.head);
}

static double meadow_number(Venue *venue, const char *name)
{
    json_t *worlds = test_http_json(venue->server.admin_port, "/api/worlds");
    double number = json_number_value(json_object_get(json_array_get(worlds, 0), name));
    json_decref(worlds);
    return number;
}

static void it_is_ready_only_while_the_worlds_are_loaded_and_can_be_saved(void **state)
{
    Venue *venue = *state;
    TestServer *server = &venue->server;
    test_redis_start(&venue->redis, NULL);
    test_redis_kill(&venue->redis);
    test_server_launch(server, venue->folder, "--config", venue->config, "--redis",
                       venue->redis.url, "--set", "store.lease_seconds=1", NULL);
    WAIT_UNTIL(meadow_number(venue, "width") > 0);
    assert_answer(venue, "GET", "/healthz", 200, "{\"ok\":true}");
    assert_answer(venue, "GET", "/readyz", 503, "{\"error\":\"world `meadow` is loading\"}");
    assert_answer(venue, "GET", "/api/worlds/cave/corpses", 503, "`cave` is loading");

    test_redis_start(&venue->redis, NULL);
    test_process_await(&server->process, "info ready");
    assert_answer(venue, "GET", "/readyz", 200, "{\"ok\":true}");

    /* It still answers PING and reads. */
    test_redis_ask(&venue->redis, "CONFIG", "SET", "maxmemory", "1", NULL);
    WAIT_UNTIL(test_http_status(server->admin_port, "/readyz") == 503);
    assert_answer(venue, "GET", "/readyz", 503, "is not saving");
    assert_answer(venue, "GET", "/api/worlds", 200, "\"saving\":false");
    assert_answer(venue, "GET", "/healthz", 200, "{\"ok\":true}");

    test_redis_ask(&venue->redis, "CONFIG", "SET", "maxmemory", "0", NULL);
    WAIT_UNTIL(test_http_status(server->admin_port, "/readyz") == 200);
}

static void worlds_and_their_corpses_are_listed(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_redis_ask(&venue->redis, "HSET", CORPSES, "31",
                   "{\"format\":1,\"kind\":\"deer\",\"x\":2.25,\"y\":1.5,\"facing\":0,"
                   "\"rots_at_ms\":900000,\"items\":{\"raw_meat\":3}}",
                   "4",
                   "{\"format\":1,\"kind\":\"wolf\",\"x\":6.5,\"y\":0.5,\"facing\":0,"
                   "\"rots_at_ms\":900000,\"items\":{}}",
                   NULL);
    start(venue);
    assert_answer(venue, "GET", "/api/worlds/meadow/corpses?x=1", 200,
                  "[{\"id\":4,\"kind\":\"wolf\",\"x\":6.5,\"y\":0.5,\"items\":{}},"
                  "{\"id\":31,\"kind\":\"deer\",\"x\":2.25,\"y\":1.5,\"items\":{\"raw_meat\":3}}]");
    assert_answer(venue, "GET", "/api/worlds/cave/corpses", 200, "[]");

    venue_join(venue, &venue->server);
    WAIT_UNTIL(venue_play(venue) && meadow_number(venue, "players") == 1);
    static const char *const parts[] = {
        "[{\"name\":\"meadow\",\"state\":\"serving\",\"paused\":false,\"content\":",
        "\"hour\":12,\"width\":8,\"height\":3,\"tick\":",
        "\"players\":1,\"creatures\":0,\"corpses\":2,\"saving\":true",
        "{\"name\":\"cave\",\"state\":\"serving\",\"paused\":false,\"content\":",
        "\"hour\":12,\"width\":5,\"height\":2,\"tick\":",
        "\"players\":0,\"creatures\":1,\"corpses\":0,\"saving\":true",
        "\"tick_ms\":{\"mean\":"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        assert_answer(venue, "GET", "/api/worlds", 200, parts[i]);
    WAIT_UNTIL(meadow_number(venue, "ticks_per_second") > 0);
}

static void wrong_requests_get_json_errors(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    start(venue);
    assert_answer(venue, "GET", "/api/world", 404, "{\"error\":\"no such route");
    assert_answer(venue, "GET", "/api/worlds/meadow/corpses/1", 404, "no such route");
    assert_answer(venue, "GET", "/api/worlds/", 404, "no such route");
    assert_answer(venue, "GET", "/api/worlds/mead/corpses", 404, "{\"error\":\"no such world");
    assert_answer(venue, "GET", "/api/worlds/%ff%22/corpses", 404, "no such world");
    assert_answer(venue, "POST", "/healthz", 405, "{\"error\":");
    assert_answer(venue, "DELETE", "/api/worlds/cave/corpses", 405, "{\"error\":");
    assert_int_equal(test_http_status(venue->server.admin_port, "/readyz"), 200);
}

static void stalled_clients_hold_up_neither_the_ticks_nor_the_stop(void **state)
{
    static const char fill[] = "for i = 1, 5000 do redis.call('HSET', KEYS[1], i, "
                               "'{\"format\":1,\"kind\":\"deer\",\"x\":1.5,\"y\":1.5,\"facing\":0,"
                               "\"rots_at_ms\":900000,\"items\":{\"hide\":1}}') end";
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_redis_ask(&venue->redis, "EVAL", fill, "1", CORPSES, NULL);
    start(venue);
    int unfinished = test_connect(venue->server.admin_port);
    dprintf(unfinished, "GET /api/wor");
    /* It asks for more than the sockets' buffers hold, and reads nothing. */
    int deaf = test_connect(venue->server.admin_port);
    for (int i = 0; i < 40; i++)
        dprintf(deaf, "GET /api/worlds/meadow/corpses HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n");

    double tick = meadow_number(venue, "tick");
    WAIT_UNTIL(meadow_number(venue, "tick") > tick + 30);
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);
    close(unfinished);
    close(deaf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(it_is_ready_only_while_the_worlds_are_loaded_and_can_be_saved),
        VENUE_TEST(worlds_and_their_corpses_are_listed),
        VENUE_TEST(wrong_requests_get_json_errors),
        VENUE_TEST(stalled_clients_hold_up_neither_the_ticks_nor_the_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
