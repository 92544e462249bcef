/* What a real server logs, in both formats, and what a stalled reader of it does. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/scrape.h"
#include "support/venue.h"

#define ODD_NAME "A\"d\\a %s \xc3\xa9"

static const char *field(json_t *line, const char *name)
{
    const char *value = json_string_value(json_object_get(line, name));
    return value ? value : "(none)";
}

/* Every line must be a JSON object with the three fields that all have. */
static json_t *parse_log(const char *log)
{
    json_t *lines = json_array();
    for (const char *end; (end = strchr(log, '\n')); log = end + 1) {
        json_t *line = json_loadb(log, (size_t)(end - log), JSON_REJECT_DUPLICATES, NULL);
        const char *text;
        if (!line ||
            json_unpack(line, "{ss ss ss}", "time", &text, "level", &text, "message", &text))
            fail_msg("not a line of JSON: %.*s", (int)(end - log), log);
        json_array_append_new(lines, line);
    }
    return lines;
}

static json_t *find_line(json_t *lines, const char *name, const char *part)
{
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (strstr(field(json_array_get(lines, i), name), part))
            return json_array_get(lines, i);
    fail_msg("no line has a %s with %s", name, part);
    return NULL;
}

static bool plays_until_logged(Venue *venue, const char *part)
{
    venue_play(venue);
    return strstr(test_process_output(&venue->server.process), part) != NULL;
}

static void visit(Venue *venue, const char *secret, const char *logged)
{
    venue->client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                        .server = venue->server.address,
                                                        .name = ODD_NAME,
                                                        .secret = secret});
    WAIT_UNTIL(plays_until_logged(venue, logged));
    venue_leave(venue);
}

static void live_a_little(Venue *venue)
{
    TestProcess *process = &venue->server.process;
    test_process_await(process, "ready: serving");
    visit(venue, "sixteen or more bytes", "joined: ");
    test_process_await(process, "left (client): ");
    visit(venue, "quite another secret", "refused (name_taken): ");
    free(
        test_http_with(venue->server.admin_port, "GET", "/metrics", "Origin: null\r\n", NULL).head);
    free(test_write_file(venue->folder, "kinds/\xff\n.yaml", "odd: {helth: 1}\n"));
    kill(process->pid, SIGHUP);
    test_process_await(process, "reload refused");
    assert_int_equal(test_process_stop(process, SIGTERM), 0);
    assert_null(strstr(test_process_output(process), "sixteen or more"));
}

static void every_line_is_json_whatever_it_holds(void **state)
{
    Venue *venue = *state;
    venue->server.environment = (const char *[]){"GLOAM_LOG_FORMAT=json", NULL};
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, NULL);
    live_a_little(venue);
    json_t *lines = parse_log(test_process_output(&venue->server.process));
    static const char *const events[][2] = {
        {"joined", "(none)"}, {"left", "client"}, {"refused", "name_taken"}};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        json_t *line = find_line(lines, "event", events[i][0]);
        assert_string_equal(field(line, "player"), ODD_NAME);
        assert_string_equal(field(line, "world"), "meadow");
        assert_string_equal(field(line, "reason"), events[i][1]);
        assert_contains(field(line, "address"), "127.0.0.1:");
    }
    assert_string_equal(field(find_line(lines, "event", "admin_refused"), "reason"), "cross_site");
    assert_string_equal(field(find_line(lines, "message", "seed 77"), "world"), "cave");
    assert_string_equal(field(find_line(lines, "message", "ready: "), "world"), "(none)");
    assert_string_equal(field(find_line(lines, "message", "??.yaml:1: "), "level"), "error");
    json_decref(lines);

    /* The same mistake now keeps it from starting. */
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, NULL);
    assert_int_equal(test_process_stop(&venue->server.process, 0), 2);
    lines = parse_log(test_process_output(&venue->server.process));
    assert_string_equal(field(find_line(lines, "message", "helth"), "level"), "error");
    json_decref(lines);
}

static void text_says_who_came_and_went(void **state)
{
    Venue *venue = *state;
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, NULL);
    live_a_little(venue);
    const char *log = test_process_output(&venue->server.process);
    assert_contains(log, "Z info meadow: joined: `" ODD_NAME "` from 127.0.0.1:");
    assert_contains(log, "Z info meadow: left (client): `" ODD_NAME "` from 127.0.0.1:");
    assert_contains(log, "Z info meadow: refused (name_taken): `" ODD_NAME "` from 127.0.0.1:");
}

static void a_flood_on_the_admin_port_is_counted_but_not_all_logged(void **state)
{
    Venue *venue = *state;
    TestServer *server = &venue->server;
    test_server_start(server, venue->folder, "--config", venue->config, NULL);
    uint64_t began_ms = clock_now_ms(), lines = 0;
    for (int i = 0; i < 50; i++)
        free(test_http_with(server->admin_port, "GET", "/metrics", "Origin: null\r\n", NULL).head);
    assert_float_equal(test_metric(server, "gloam_admin_refused_total"), 50, 0);
    const char *log = test_process_output(&server->process);
    for (; (log = strstr(log, "admin request refused (cross_site): from 127.0.0.1")); log++)
        lines++;
    assert_in_range(lines, 1, 1 + (clock_now_ms() - began_ms) / 5000);
}

static const char *read_on(int pipe, Text *log)
{
    char part[65536];
    for (ssize_t size; (size = read(pipe, part, sizeof part)) > 0;)
        text_add_bytes(log, part, (size_t)size);
    return text_get(log);
}

/* Returns the end of its standard error to read from. */
static int serve_into_pipe(Venue *venue, Text *log)
{
    static const char program[] = GLOAM_BIN_DIR "/gloam";
    static const char script[] = "exec \"$0\" serve --config \"$1\" --data-dir \"$1/data\" "
                                 "--listen 127.0.0.1:0 --admin 127.0.0.1:0 2>\"$1/pipe\"";
    char path[512];
    snprintf(path, sizeof path, "%s/pipe", venue->folder);
    assert_int_equal(mkfifo(path, 0600), 0);
    int pipe = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    test_process_start(&venue->server.process,
                       (const char *[]){"sh", "-c", script, program, venue->folder, NULL},
                       (const char *[]){"GLOAM_LOG_FORMAT=json", NULL});
    WAIT_UNTIL(strstr(read_on(pipe, log), "ready: serving"));
    static const char label[] = "http://127.0.0.1:";
    venue->server.admin_port =
        (uint16_t)strtoul(strstr(text_get(log), label) + strlen(label), NULL, 10);
    return pipe;
}

/* Each reload then logs 200 long errors. */
static void spoil_the_content(Venue *venue)
{
    Text name = {0}, kinds = {0};
    text_add(&name, "kinds/%0250d.yaml", 0);
    for (int i = 0; i < 200; i++)
        text_add(&kinds, "odd%d: {x%01000d: 1}\n", i, 0);
    free(test_write_file(venue->folder, text_get(&name), text_get(&kinds)));
    text_free(&name);
    text_free(&kinds);
}

static void reload_in_vain(Venue *venue)
{
    double refused = test_metric(&venue->server, "gloam_reloads_refused_total");
    kill(venue->server.process.pid, SIGHUP);
    WAIT_UNTIL(test_metric(&venue->server, "gloam_reloads_refused_total") > refused);
}

static void a_stalled_reader_stops_neither_the_ticks_nor_the_end(void **state)
{
    Venue *venue = *state;
    TestServer *server = &venue->server;
    Text log = {0};
    int pipe = serve_into_pipe(venue, &log);
    const char *game = strstr(text_get(&log), "127.0.0.1:");
    snprintf(server->address, sizeof server->address, "%.*s", (int)strcspn(game, " "), game);
    spoil_the_content(venue);
    for (int i = 0; test_metric(server, "gloam_log_lines_dropped_total") == 0; i++) {
        assert_true(i < 100);
        reload_in_vain(venue);
    }
    /* The tick thread logs the join. */
    venue_join(venue, server);
    venue_await_saved(venue, venue_act(venue));
    venue_leave(venue);

    WAIT_UNTIL(strstr(read_on(pipe, &log), "were dropped, since its reader fell behind\"}\n"));
    json_decref(parse_log(text_get(&log)));

    fcntl(pipe, F_SETPIPE_SZ, 4096);
    reload_in_vain(venue);
    assert_int_equal(test_process_stop(&server->process, SIGTERM), 0);
    close(pipe);
    text_free(&log);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(every_line_is_json_whatever_it_holds),
        VENUE_TEST(text_says_who_came_and_went),
        VENUE_TEST(a_flood_on_the_admin_port_is_counted_but_not_all_logged),
        VENUE_TEST(a_stalled_reader_stops_neither_the_ticks_nor_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
