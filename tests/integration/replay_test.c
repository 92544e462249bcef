/* A real server records, with bots, reloads, an operator and crashes, and `gloam replay` follows.
 */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "record/block_reader.h"
#include "support/venue.h"

#define CONFIG "content: shipped\ntick_rate: 40\nstore: {lease_seconds: 1}\n"
#define MEADOW "/api/worlds/meadow"
#define ROW "  ............\n"
#define OPEN_MAP "map: |\n" ROW ROW ROW ROW "player_spawns: [[1, 1]]\n"

typedef struct {
    char text[512];
} Path;

static Path path_of(const Venue *venue, const char *name)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", venue->folder, name);
    return path;
}

static void save(Venue *venue, const char *name, const char *text)
{
    free(test_write_file(venue->folder, name, text));
}

#define RECORDED(venue) "--config", (venue)->config, "--record", path_of(venue, "past/play").text
#define REPLAY(venue, ...)                                                                         \
    test_run("gloam", "replay", path_of(venue, "past/play").text, __VA_ARGS__)

static int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)); at++)
        count++;
    return count;
}

static void reload(Venue *venue, const char *outcome)
{
    TestProcess *process = &venue->server.process;
    int before = occurrences(test_process_output(process), outcome);
    kill(process->pid, SIGHUP);
    WAIT_UNTIL((!venue->client || (venue_play(venue), true)) &&
               occurrences(test_process_output(process), outcome) > before);
}

static void stop(Venue *venue)
{
    venue_leave(venue);
    if (test_process_stop(&venue->server.process, SIGTERM) != 0)
        fail_msg("%s", test_process_output(&venue->server.process));
}

static json_int_t number_at(Venue *venue, const char *path, const char *key)
{
    if (venue->client)
        venue_play(venue);
    json_t *answer = test_http_json(venue->server.admin_port, path);
    json_int_t number = json_integer_value(json_object_get(answer, key));
    json_decref(answer);
    return number;
}

static void let_ticks_pass(Venue *venue, const char *world, int ticks)
{
    json_int_t until = number_at(venue, world, "tick") + ticks;
    WAIT_UNTIL(number_at(venue, world, "tick") >= until);
}

static void assert_replayed(const TestRun *run)
{
    if (run->status != 0)
        fail_msg("status %d\n%s", run->status, run->err);
}

/* The lines of a trace, as an array. It frees the run. */
static json_t *lines_of(TestRun run)
{
    assert_replayed(&run);
    json_t *lines = json_array();
    for (char *rest = run.out, *line; (line = strsep(&rest, "\n")) && *line;)
        assert_int_equal(json_array_append_new(lines, json_loads(line, 0, NULL)), 0);
    test_run_free(&run);
    return lines;
}

static const char *text_in(const json_t *lines, size_t index, const char *key)
{
    const char *text = json_string_value(json_object_get(json_array_get(lines, index), key));
    return text ? text : "";
}

static double number_in(const json_t *lines, size_t index, const char *key)
{
    return json_number_value(json_object_get(json_array_get(lines, index), key));
}

static void bots_and_reloads_replay_with_the_config_gone(void **state)
{
    Venue *venue = *state;
    save(venue, "gloam.yaml", CONFIG "worlds: [wilds, meadow]\nrecord: {file_seconds: 1}\n");
    save(venue, "kinds/own.yaml", "yeti: {extends: bear}\n");
    venue->server.environment = (const char *const[]){"GLOAM_KINDS_DEER_HEALTH=7", NULL};
    test_server_start(&venue->server, venue->folder, RECORDED(venue), "--set",
                      "kinds.wolf.health=11", NULL);
    test_process_start(&venue->other.process,
                       (const char *const[]){(GLOAM_BIN_DIR "/gloam-sim"), "--server",
                                             venue->server.address, "--clients", "6", "--behaviour",
                                             "hunt", "--seconds", "60", NULL},
                       NULL);
    WAIT_UNTIL(number_at(venue, "/api/worlds/wilds", "players") == 6);
    let_ticks_pass(venue, "/api/worlds/wilds", 30);

    save(venue, "kinds/own.yaml", "yeti: {extends: nothing}\n");
    reload(venue, "reload refused");
    save(venue, "kinds/own.yaml", "aurochs: {extends: deer}\n");
    save(venue, "items.yaml", "amber: {}\n");
    save(venue, "gloam.yaml", CONFIG "worlds: [wilds, cave]\n");
    reload(venue, "info reloaded");
    WAIT_UNTIL(number_at(venue, "/api/worlds/cave", "tick") > 5);
    reload(venue, "info reloaded");
    let_ticks_pass(venue, "/api/worlds/wilds", 45);
    test_process_stop(&venue->other.process, SIGINT);
    stop(venue);

    static const char *const files[] = {"gloam.yaml", "items.yaml", "kinds/own.yaml",
                                        "worlds/meadow.yaml", "worlds/cave.yaml"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(unlink(path_of(venue, files[i]).text), 0);
    /* A copy of the program has no shipped content beside it. */
    TestProcess *copy = &venue->other.process;
    test_process_free(copy);
    test_process_start(copy,
                       (const char *const[]){"sh", "-c",
                                             "cd \"$0\" && cp \"$1\" . && ./gloam replay past/play",
                                             venue->folder, (GLOAM_BIN_DIR "/gloam"), NULL},
                       NULL);
    int status = test_process_stop(copy, 0);
    const char *output = test_process_output(copy);
    if (status != 0)
        fail_msg("%s", output);
    assert_int_equal(occurrences(output, "the world was stopped"), 3);
    assert_true(occurrences(output, "the next file goes on") >= 2);

    json_t *lines = lines_of(REPLAY(venue, "--world", "wilds", "--event", "reload", NULL));
    assert_int_equal(json_array_size(lines), 2);
    json_decref(lines);
    lines = lines_of(REPLAY(venue, "--who", "deer", "--event", "sample", "--to", "0.03", NULL));
    assert_true(number_in(lines, 0, "health") == 7);
    json_decref(lines);
    TestRun run = REPLAY(venue, "--summary", "--world", "wilds", NULL);
    assert_replayed(&run);
    assert_contains(run.out, "bot-6");
    assert_null(strstr(run.out, "meadow"));
    test_run_free(&run);
}

/* The caller releases the answer. */
static json_t *order(Venue *venue, const char *path, const char *body)
{
    venue_play(venue);
    TestResponse response = test_http_with(venue->server.admin_port, "POST", path,
                                           "Content-Type: application/json\r\n", body);
    if (response.status != 200 && response.status != 202)
        fail_msg("%s: %d %s", path, response.status, response.body);
    json_t *answer = json_loads(response.body, 0, NULL);
    free(response.head);
    return answer;
}

/* Returns the wolf's id. */
static json_int_t act_as_an_operator(Venue *venue)
{
    json_t *answer = order(venue, MEADOW "/spawn", "{\"kind\":\"wolf\",\"x\":9,\"y\":2}");
    json_int_t wolf = json_integer_value(json_array_get(json_object_get(answer, "ids"), 0));
    json_decref(answer);
    char freeze[96];
    snprintf(freeze, sizeof freeze, MEADOW "/creatures/%lld/freeze", wolf);
    const char *const orders[][2] = {
        {freeze, "{}"},           {MEADOW "/players/Ada/items", "{\"hide\":3}"},
        {MEADOW "/pause", "{}"},  {MEADOW "/players/Ada/teleport", "{\"x\":6,\"y\":2}"},
        {MEADOW "/thaw", "{}"},   {MEADOW "/step", "{\"ticks\":12}"},
        {"/api/reload", "{}"},    {MEADOW "/resume", "{}"},
        {MEADOW "/freeze", "{}"}, {MEADOW "/players/Ada/kick", "{}"},
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        json_decref(order(venue, orders[i][0], orders[i][1]));
    return wolf;
}

static void check_filters_by_time_and_place(Venue *venue)
{
    json_t *all = lines_of(REPLAY(venue, "--who", "ada", "--event", "sample", NULL));
    size_t count = json_array_size(all);
    assert_true(count > 12);
    char from[32];
    snprintf(from, sizeof from, "%.3f", number_in(all, 3, "t"));
    json_t *some = lines_of(REPLAY(venue, "--who", "Ada", "--event", "sample", "--from", from,
                                   "--to", text_in(all, 8, "time"), NULL));
    assert_int_equal(json_array_size(some), 6);
    assert_true(json_equal(json_array_get(some, 0), json_array_get(all, 3)));
    json_decref(some);

    size_t at_the_spawn = 0;
    for (size_t i = 0; i < count; i++)
        at_the_spawn += number_in(all, i, "x") == 1.5;
    some = lines_of(REPLAY(venue, "--who", "player", "--event", "sample", "--near", "1,1,1", NULL));
    assert_in_range(at_the_spawn, 1, count - 1);
    assert_int_equal(json_array_size(some), at_the_spawn);
    json_decref(some);
    json_decref(all);
}

static void an_operators_acts_replay_and_can_be_looked_up(void **state)
{
    Venue *venue = *state;
    save(venue, "gloam.yaml", CONFIG "worlds: [meadow]\nrecord: {hash_seconds: 0}\n");
    save(venue, "worlds/meadow.yaml", OPEN_MAP);
    uint64_t began_ms = clock_unix_ms();
    test_server_start(&venue->server, venue->folder, RECORDED(venue), NULL);
    venue_join(venue, &venue->server);
    char wolf[24], name[32];
    snprintf(wolf, sizeof wolf, "%lld", act_as_an_operator(venue));
    stop(venue);

    json_t *lines = lines_of(REPLAY(venue, "--event", "order", NULL));
    static const char *const deeds[] = {"spawn",    "freeze",   "items",
                                        "teleport", "thaw_all", "freeze_all"};
    assert_int_equal(json_array_size(lines), COUNT_OF(deeds));
    for (size_t i = 0; i < COUNT_OF(deeds); i++)
        assert_string_equal(text_in(lines, i, "did"), deeds[i]);
    assert_string_equal(text_in(lines, 0, "kind"), "wolf");
    assert_true(number_in(lines, 0, "x") == 9.5 && number_in(lines, 0, "y") == 2.5);
    assert_string_equal(text_in(lines, 2, "who"), "Ada");
    assert_string_equal(text_in(lines, 2, "item"), "hide");
    assert_true(number_in(lines, 2, "count") == 3 && number_in(lines, 3, "x") == 6.5);
    assert_true(strcmp(text_in(lines, 0, "time"), format_time(began_ms).text) > 0);
    assert_true(strcmp(text_in(lines, 5, "time"), format_time(clock_unix_ms()).text) < 0);
    json_decref(lines);

    lines = lines_of(REPLAY(venue, "--who", wolf, "--event", "state", NULL));
    snprintf(name, sizeof name, "wolf#%s", wolf);
    assert_string_equal(text_in(lines, 0, "who"), name);
    assert_true(json_array_size(json_object_get(json_array_get(lines, 0), "why")) > 0);
    json_decref(lines);

    lines = lines_of(REPLAY(venue, "--who", name, "--event", "reload", NULL));
    assert_string_equal(text_in(lines, 0, "who"), "world");
    assert_true(number_in(lines, 1, "was") == strtod(wolf, NULL));
    json_decref(lines);
    check_filters_by_time_and_place(venue);
}

static void a_reload_in_a_pause_has_its_own_time_and_a_flag_its_name(void **state)
{
    enum { EXACT_TO_MS = 100 };
    Venue *venue = *state;
    save(venue, "gloam.yaml", CONFIG "worlds: [manor]\n");
    test_server_start(&venue->server, venue->folder, RECORDED(venue), NULL);
    venue_join(venue, &venue->server);
    json_decref(order(venue, "/api/worlds/manor/flags", "{\"escapes\":4}"));
    json_decref(order(venue, "/api/worlds/manor/pause", "{}"));
    uint64_t from_ms = clock_unix_ms() + EXACT_TO_MS + 1;
    WAIT_UNTIL(clock_unix_ms() > from_ms + EXACT_TO_MS);
    json_decref(order(venue, "/api/reload", "{}"));
    stop(venue);

    json_t *lines =
        lines_of(REPLAY(venue, "--event", "reload", "--from", format_time(from_ms).text, NULL));
    assert_int_equal(json_array_size(lines), 1);
    json_decref(lines);
    lines = lines_of(REPLAY(venue, "--event", "order", NULL));
    assert_string_equal(text_in(lines, 0, "flag"), "escapes");
    assert_true(number_in(lines, 0, "value") == 4);
    json_decref(lines);
}

static bool replay_tells(Venue *venue, const char *event, const char *part)
{
    venue_play(venue);
    TestRun run = REPLAY(venue, "--event", event, NULL);
    bool told = run.status == 0 && strstr(run.out, part) && strstr(run.err, "still writing it");
    test_run_free(&run);
    return told;
}

static void
a_crash_leaves_a_recording_that_plays_and_the_next_run_has_the_stored_world(void **state)
{
    Venue *venue = *state;
    save(venue, "gloam.yaml", CONFIG "worlds: [meadow]\n");
    test_server_start(&venue->server, venue->folder, RECORDED(venue), NULL);
    venue_join(venue, &venue->server);
    venue_await_saved(venue, venue_act(venue));
    WAIT_UNTIL(replay_tells(venue, "act", "\"action\":\"strike\""));
    test_process_stop(&venue->server.process, SIGKILL);

    test_server_start(&venue->server, venue->folder, RECORDED(venue), NULL);
    assert_contains(test_process_output(&venue->server.process), "loaded 1 characters");
    venue_join(venue, &venue->server);
    stop(venue);
    TestRun run = REPLAY(venue, "--event", "act,join,start", NULL);
    assert_replayed(&run);
    assert_int_equal(occurrences(run.out, "\"event\":\"start\""), 2);
    assert_int_equal(occurrences(run.out, "\"event\":\"join\",\"who\":\"Ada\""), 2);
    assert_contains(run.out, "\"action\":\"strike\"");
    assert_contains(run.err, "it was cut short");
    test_run_free(&run);
}

static void a_world_that_is_lost_and_retaken_replays(void **state)
{
    Venue *venue = *state;
    save(venue, "gloam.yaml", CONFIG "worlds: [cave]\n");
    test_redis_start(&venue->redis, NULL);
    test_server_start(&venue->server, venue->folder, RECORDED(venue), "--redis", venue->redis.url,
                      NULL);
    test_server_launch(&venue->other, venue->folder, RECORDED(venue), "--redis", venue->redis.url,
                       NULL);
    kill(venue->server.process.pid, SIGSTOP);
    test_process_await(&venue->other.process, "info ready");
    kill(venue->server.process.pid, SIGCONT);
    test_process_await(&venue->server.process, "another server has taken its lease");
    assert_int_equal(test_process_stop(&venue->other.process, SIGTERM), 0);
    WAIT_UNTIL(occurrences(test_process_output(&venue->server.process), "cave: loaded") == 2);
    stop(venue);
    TestRun run = REPLAY(venue, NULL);
    assert_replayed(&run);
    assert_int_equal(occurrences(run.out, "another server took the world"), 1);
    assert_int_equal(occurrences(run.out, "the world was stopped"), 2);
    test_run_free(&run);
}

static Text all_records(const Venue *venue)
{
    Text all = {0};
    glob_t files;
    assert_int_equal(glob(path_of(venue, "past/play/*").text, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        BlockReader *reader = block_reader_open(files.gl_pathv[i]);
        RecordType type;
        for (Codec body; block_reader_next(reader, &type, &body) == READ_FINE;)
            text_add_bytes(&all, body.at, codec_left(&body));
        block_reader_close(reader);
    }
    globfree(&files);
    return all;
}

static void no_secret_is_recorded(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    test_redis_ask(&venue->redis, "CONFIG", "SET", "requirepass", "hush-flag", NULL);
    venue->redis.password = "hush-flag";
    char url[64];
    snprintf(url, sizeof url, "redis://:hush-flag@127.0.0.1:%u", venue->redis.port);
    save(venue, "gloam.yaml",
         CONFIG "worlds: [meadow] # hush-comment\nrecord: {file_seconds: 1}\n"
                "redis: redis://:hush-file@127.0.0.1:1\n");
    save(venue, "items.yaml", "# hush-comment\nplain_to_see: {}\n");
    venue->server.environment = (const char *const[]){
        "GLOAM_REDIS=redis://:hush-variable@127.0.0.1:1", "GLOAM_ENTRY_MODE=open",
        "GLOAM_ENTRY_PASSWORD=hush-password", "GLOAM_UNKNOWN=hush-unknown", NULL};
    test_server_start(&venue->server, venue->folder, RECORDED(venue), "--set",
                      "redis=redis://:hush-set@127.0.0.1:1", "--redis", url, NULL);
    venue_join(venue, &venue->server);
    reload(venue, "info reloaded");
    let_ticks_pass(venue, MEADOW, 41);
    stop(venue);

    json_t *ada = json_loads(
        test_redis_ask(&venue->redis, "HGET", "gloam:{meadow}:characters", "ada", NULL), 0, NULL);
    const char *hex = json_string_value(json_object_get(ada, "secret_hash"));
    uint8_t hash[8];
    for (size_t i = 0; i < sizeof hash; i++)
        hash[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    json_decref(ada);
    Text all = all_records(venue);
    assert_non_null(memmem(all.bytes, all.length, "plain_to_see", 12));
    assert_null(memmem(all.bytes, all.length, "hush", 4));
    assert_null(memmem(all.bytes, all.length, "sixteen or more", 15));
    assert_null(memmem(all.bytes, all.length, hash, sizeof hash));
    text_free(&all);
    TestRun run = REPLAY(venue, NULL);
    assert_replayed(&run);
    test_run_free(&run);
}

static void a_folder_that_cannot_be_made_stops_no_game(void **state)
{
    Venue *venue = *state;
    save(venue, "gloam.yaml", CONFIG "worlds: [meadow]\n");
    save(venue, "past", "a file is in the way");
    test_server_start(&venue->server, venue->folder, RECORDED(venue), NULL);
    test_process_await(&venue->server.process, "Not a directory; the game goes on");
    venue_join(venue, &venue->server);
    assert_int_equal(unlink(path_of(venue, "past").text), 0);
    WAIT_UNTIL(replay_tells(venue, "sample", "\"who\":\"Ada\""));
    stop(venue);
}

static void mistakes_in_the_arguments_are_named(void **state)
{
    Venue *venue = *state;
    const char *const cases[][4] = {
        {venue->folder, "--trace", NULL, "found no file that ends in .gloamrec"},
        {venue->config, "--trace", NULL, "it is not a recording"},
        {"no/such/file", "--trace", NULL, "No such file"},
        {venue->folder, "--from", "yesterday", "`yesterday` is no time"},
        {venue->folder, "--to", "2026-02-30T10:00", "is no time"},
        {venue->folder, "--event", "state,flee", "unknown event `flee`"},
        {venue->folder, "--near", "4", "`4` is no place"},
        {venue->folder, "--every", "-1", "is no number of seconds"},
        {venue->folder, "--summary", "--trace", "leave one out"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestRun run = test_run("gloam", "replay", cases[i][0], cases[i][1], cases[i][2], NULL);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][3]);
        test_run_free(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(bots_and_reloads_replay_with_the_config_gone),
        VENUE_TEST(an_operators_acts_replay_and_can_be_looked_up),
        VENUE_TEST(a_reload_in_a_pause_has_its_own_time_and_a_flag_its_name),
        VENUE_TEST(a_crash_leaves_a_recording_that_plays_and_the_next_run_has_the_stored_world),
        VENUE_TEST(a_world_that_is_lost_and_retaken_replays),
        VENUE_TEST(no_secret_is_recorded),
        VENUE_TEST(a_folder_that_cannot_be_made_stops_no_game),
        VENUE_TEST(mistakes_in_the_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
