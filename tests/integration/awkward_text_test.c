/* Names and lines that look like markup, formats, keys or commands, in all that a server writes. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/peers.h"
#include "support/scrape.h"
#include "support/venue.h"
#include "support/wire.h"

/* Each has this mark, and no capital letter. */
#define MARK "zq"
static const char *const names[] = {
    "zq\",\"admin\":true,\"x\":\"\\",
    "zq\"} 1 # %s%n <b>&",
    "zq:{cave}:lease *[a] ]]--",
    "../zq/$(id)`id`;'\u00e9",
};
#define LINE "zq\\n\\ndata: {\"type\":\"join\"} </script> %s%n"

typedef struct {
    Venue *venue;
    GloamClient *clients[COUNT_OF(names)];
    Text recordings;
} Troupe;

static bool all_are_saved(const Troupe *troupe)
{
    bool saved = true;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        GloamClient *client = troupe->clients[i];
        gloam_client_update(client, clock_now_ms());
        const GloamSelf *self = gloam_client_self(client);
        for (const GloamEvent *event; (event = gloam_client_next_event(client));) {
            if (event->type == GLOAM_EVENT_WELCOME) {
                assert_true(gloam_client_say(client, LINE));
                gloam_client_act(client, GLOAM_ACTION_STRIKE, 0, 0, -1, 0);
            }
        }
        saved &= self && self->saved_action > 0;
    }
    return saved;
}

static bool has_string(json_t *value, const char *wanted)
{
    const char *key = NULL;
    size_t index = 0;
    json_t *member = NULL;
    bool found = json_is_string(value) && strcmp(json_string_value(value), wanted) == 0;
    json_array_foreach (value, index, member)
        found |= has_string(member, wanted);
    json_object_foreach (value, key, member)
        found |= has_string(member, wanted);
    return found;
}

/* It takes the value. */
static void assert_has_each_name(json_t *value)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!has_string(value, names[i]))
            fail_msg("%s is not in %s", names[i], json_dumps(value, 0));
    json_decref(value);
}

/* Each whole line that starts with `prefix` must go on with JSON. */
static json_t *parse_lines(const char *text, const char *prefix)
{
    json_t *all = json_array();
    size_t skipped = strlen(prefix);
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        if (strncmp(text, prefix, skipped) != 0)
            continue;
        json_t *line = json_loadb(text + skipped, (size_t)(end - text) - skipped,
                                  JSON_REJECT_DUPLICATES, NULL);
        if (json_array_append_new(all, line) != 0)
            fail_msg("not JSON: %.*s", (int)(end - text), text);
    }
    return all;
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void read_stream_until(int stream, Text *all, const char *part, int times)
{
    while (count_of(text_get(all), part) < times || !all->length ||
           all->bytes[all->length - 1] != '\n') {
        char piece[4096];
        ssize_t size = read(stream, piece, sizeof piece);
        assert_true(size > 0);
        text_add_bytes(all, piece, (size_t)size);
    }
}

static void join_and_talk(Troupe *troupe)
{
    TestServer *server = &troupe->venue->server;
    Text events = {0};
    int stream = test_connect(server->admin_port);
    dprintf(stream, "GET /api/events?types=chat HTTP/1.0\r\n\r\n");
    read_stream_until(stream, &events, "heartbeat", 1);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        troupe->clients[i] =
            gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                .server = server->address,
                                                .name = names[i],
                                                .secret = "sixteen or more bytes"});
    WAIT_UNTIL(all_are_saved(troupe));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        gloam_client_destroy(troupe->clients[i]);
    read_stream_until(stream, &events, "</script>", COUNT_OF(names));
    close(stream);
    json_t *told = parse_lines(text_get(&events), "data: ");
    assert_true(has_string(told, LINE));
    assert_has_each_name(told);
    text_free(&events);
}

static bool is_refused(BarePeer *bare)
{
    bare_update(bare);
    return bare->reason != 0;
}

static bool is_connected(BarePeer *bare)
{
    bare_update(bare);
    return bare->connected;
}

/* In each field of a hello that a refusal might quote. */
static void knock_with_controls(const TestServer *server)
{
    static const char controls[] = "\\nforged\\r\\u001b[2J\\u009b\\u202e\\u2028";
    static const char *const fields[] = {"\"world\": \"meadow\", \"name\"",
                                         "\"name\": \"Eve\", \"world\""};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        BarePeer bare;
        bare_open(&bare, server->game_port, CHANNEL_COUNT);
        WAIT_UNTIL(is_connected(&bare));
        bare_send(&bare, CHANNEL_RELIABLE,
                  wire_from_json("[1, 1, {\"secret\": \"sixteen or more bytes\", %s: \"%s\"}]",
                                 fields[i], controls));
        WAIT_UNTIL(is_refused(&bare));
        enet_peer_disconnect_now(bare.peer, 0);
        bare_close(&bare);
    }
}

static void check_redis(Venue *venue)
{
    assert_string_equal(test_redis_ask(&venue->redis, "KEYS", "*" MARK "*", NULL), "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *record =
            test_redis_ask(&venue->redis, "HGET", "gloam:{meadow}:characters", names[i], NULL);
        json_t *character = json_loads(record, JSON_REJECT_DUPLICATES, NULL);
        assert_true(has_string(character, names[i]));
        json_decref(character);
    }
}

/* It takes the run. */
static json_t *whole_json(TestRun run)
{
    json_t *value = json_loads(run.out, JSON_REJECT_DUPLICATES, NULL);
    if (run.status != 0 || !value)
        fail_msg("status %d: %s%s", run.status, run.out, run.err);
    test_run_free(&run);
    return value;
}

static void check_reports(const Troupe *troupe)
{
    const Venue *venue = troupe->venue;
    assert_has_each_name(whole_json(
        test_run("gloam", "export", "--config", venue->config, "--redis", venue->redis.url, NULL)));
    json_t *audit = whole_json(test_run("gloam", "audit", "--json", "--config", venue->config,
                                        "--redis", venue->redis.url, NULL));
    assert_true(json_is_true(json_object_get(audit, "balanced")));
    json_decref(audit);

    TestRun run =
        test_run("gloam", "replay", text_get(&troupe->recordings), "--event", "join,act", NULL);
    assert_int_equal(run.status, 0);
    assert_has_each_name(parse_lines(run.out, ""));
    test_run_free(&run);
    run = test_run("gloam", "replay", text_get(&troupe->recordings), "--summary", NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_contains(run.out, names[i]);
    test_run_free(&run);
}

static void serve_them(Troupe *troupe, const char *log_format)
{
    Venue *venue = troupe->venue;
    text_add(&troupe->recordings, "%s/recordings", venue->folder);
    test_redis_start(&venue->redis, NULL);
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, "--redis",
                       venue->redis.url, "--record", text_get(&troupe->recordings), "--set",
                       log_format, NULL);
    test_process_await(&venue->server.process, "ready: serving");
    join_and_talk(troupe);
    knock_with_controls(&venue->server);
}

static const char *whole_log(Venue *venue)
{
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);
    const char *log = test_process_output(&venue->server.process);
    assert_contains(log, "refused (bad_name)");
    assert_contains(log, "refused (malformed)");
    assert_null(strstr(log, "forged"));
    assert_null(strpbrk(log, "\r\x1b\x9b\xe2"));
    return log;
}

static void they_stay_text_in_the_api_metrics_redis_json_log_and_reports(void **state)
{
    Troupe troupe = {.venue = *state};
    serve_them(&troupe, "log.format=json");
    assert_has_each_name(
        test_http_json(troupe.venue->server.admin_port, "/api/worlds/meadow/players"));
    char *page = test_scrape(&troupe.venue->server);
    assert_null(strstr(page, MARK));
    free(page);
    check_redis(troupe.venue);
    assert_has_each_name(parse_lines(whole_log(troupe.venue), ""));
    check_reports(&troupe);
    text_free(&troupe.recordings);
}

static void they_stay_text_in_the_text_log_and_a_load_tests_report(void **state)
{
    Troupe troupe = {.venue = *state};
    serve_them(&troupe, "log.format=text");
    char *path = test_write_file(troupe.venue->folder, "report.json", "");
    TestRun run = test_run("gloam-sim", "--server", troupe.venue->server.address, "--clients", "1",
                           "--seconds", "1", "--prefix", "\"}%n", "--world", names[1], "--report",
                           path, NULL);
    assert_contains(run.err, names[1]);
    json_t *report = json_load_file(path, JSON_REJECT_DUPLICATES, NULL);
    assert_true(has_string(report, names[1]));
    json_decref(report);
    test_run_free(&run);
    free(path);

    const char *log = whole_log(troupe.venue);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(count_of(log, names[i]), 2 + (i == 1));
    text_free(&troupe.recordings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(they_stay_text_in_the_api_metrics_redis_json_log_and_reports),
        VENUE_TEST(they_stay_text_in_the_text_log_and_a_load_tests_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
