/* The API of a real fleet, asked at a process that does not hold the world. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/office.h"

#define TOKEN "the-token-of-this-fleet"
#define BEARER "Authorization: Bearer " TOKEN "\r\n"
#define CAVE "/api/worlds/cave"

enum { MOST_SERVERS = 11 };

typedef struct {
    Venue *venue;
    TestServer servers[MOST_SERVERS];
    char ids[MOST_SERVERS][17];
    Text answer;
} Rig;

/* At first, `a` holds the meadow and `b` the cave. */
enum { A, B, C };

static int ask(Rig *rig, int server, const char *method, const char *path, const char *headers,
               const char *body)
{
    char *json = office_quoted(body ? body : "");
    TestResponse response =
        test_http_with(rig->servers[server].admin_port, method, path, headers, json);
    text_clear(&rig->answer);
    text_add(&rig->answer, "%s", response.body);
    for (char *at = rig->answer.bytes; at && (at = strchr(at, '"'));)
        *at = '\'';
    free(response.head);
    free(json);
    return response.status;
}

/* In these, ' stands for ". */
static bool says(Rig *rig, int server, const char *path, const char *part)
{
    return ask(rig, server, "GET", path, BEARER, NULL) == 200 && strstr(rig->answer.bytes, part);
}

#define assert_answer(rig, status, wanted, part)                                                   \
    do {                                                                                           \
        if ((status) != (wanted))                                                                  \
            fail_msg("not %d: %s", (wanted), text_get(&(rig)->answer));                            \
        assert_contains(text_get(&(rig)->answer), (part));                                         \
    } while (0)
#define GET(rig, server, path) ask((rig), (server), "GET", (path), BEARER, NULL)
#define POST(rig, server, path, body) ask((rig), (server), "POST", (path), BEARER, (body))

static void launch(Rig *rig, int index, const char *worlds, const char *setting)
{
    static const char *const environment[] = {"GLOAM_ADMIN_TOKEN=" TOKEN,
                                              "http_proxy=http://127.0.0.1:1", NULL};
    TestServer *server = &rig->servers[index];
    char name[16];
    snprintf(name, sizeof name, "fleet.name=%c", 'a' + index);
    server->environment = server->environment ? server->environment : environment;
    test_server_launch(server, rig->venue->folder, "--config", rig->venue->config, "--redis",
                       rig->venue->redis.url, "--set", "store.lease_seconds=2", "--set", name,
                       "--set", worlds, "--set", setting ? setting : "fleet.max_worlds=0", NULL);
}

static void await_processes(Rig *rig, int server, int count)
{
    char part[24];
    snprintf(part, sizeof part, "'processes':%d}", count);
    WAIT_UNTIL(says(rig, server, "/api/server", part));
    snprintf(rig->ids[server], sizeof rig->ids[0], "%.16s", strstr(rig->answer.bytes, "'id':") + 6);
}

static int setup(void **state)
{
    Rig *rig = *state = NEW(Rig, 1);
    venue_setup((void **)&rig->venue);
    test_redis_start(&rig->venue->redis, NULL);
    static const char *const metas[] = {"gloam:{meadow}:meta", "gloam:{cave}:meta"};
    for (size_t i = 0; i < COUNT_OF(metas); i++)
        test_redis_ask(&rig->venue->redis, "HSET", metas[i], "format", "1", "commit", "0",
                       "clock_ms", "0", "next_record", "1", NULL);
    return 0;
}

/* `b` can take the meadow too. `a` does not even list the cave. */
static void start_two(Rig *rig)
{
    launch(rig, A, "worlds=[meadow]", NULL);
    WAIT_UNTIL(says(rig, A, MEADOW, "'saving':true"));
    launch(rig, B, "worlds=[meadow, cave]", NULL);
    WAIT_UNTIL(says(rig, A, "/api/worlds", "'holder':{") && says(rig, A, CAVE, "'saving':true"));
    await_processes(rig, A, 2);
    await_processes(rig, B, 2);
}

static int teardown(void **state)
{
    Rig *rig = *state;
    for (int i = 0; i < MOST_SERVERS; i++)
        test_server_free(&rig->servers[i]);
    int result = venue_teardown((void **)&rig->venue);
    text_free(&rig->answer);
    free(rig);
    return result;
}

/* Under a sanitizer, a leak makes the status something else. */
static void stop(Rig *rig, int server)
{
    if (test_process_stop(&rig->servers[server].process, SIGTERM) != 0)
        fail_msg("%s", test_process_output(&rig->servers[server].process));
}

static void make_ada(Rig *rig)
{
    venue_join(rig->venue, &rig->servers[A]);
    venue_await_saved(rig->venue, venue_act(rig->venue));
}

static void check_lists(Rig *rig)
{
    char part[160];
    assert_answer(rig, GET(rig, A, "/api/fleet"), 200, "'unheld':[]");
    snprintf(part, sizeof part, "{'name':'cave','placement':'serving','holder':'%s'", rig->ids[B]);
    assert_contains(rig->answer.bytes, part);
    assert_contains(rig->answer.bytes, "'max_worlds':null,'worlds':['cave']");
    snprintf(part, sizeof part, "'holder':{'id':'%s','name':'b','address':'%s'}", rig->ids[B],
             rig->servers[B].address);
    assert_answer(rig, GET(rig, A, "/api/worlds"), 200, part);
    assert_contains(rig->answer.bytes, "{'name':'cave','state':'serving'");
    assert_answer(rig, GET(rig, A, "/api/server?process=b"), 200, rig->ids[B]);
    assert_answer(rig, GET(rig, A, "/api/server?process=z"), 404, "no such process");
    assert_answer(rig, GET(rig, A, "/api/worlds/moor/map"), 404, "no such world");
    assert_answer(rig, GET(rig, A, CAVE "?process=a"), 503, "does not list");
    WAIT_UNTIL(says(rig, A, "/api/history?process=b", "'worlds':{'cave':"));

    assert_answer(rig, GET(rig, B, "/metrics"), 200, "gloam_world_listed{world='meadow'} 1");
    assert_contains(rig->answer.bytes, "gloam_worlds_held 1\n");
    assert_contains(rig->answer.bytes, "gloam_players{world='cave'}");
    assert_null(strstr(rig->answer.bytes, "gloam_players{world='meadow'}"));
}

static void any_process_reads_and_acts_for_the_holder(void **state)
{
    Rig *rig = *state;
    start_two(rig);
    make_ada(rig);
    check_lists(rig);
    assert_answer(rig, GET(rig, A, CAVE "/entities?kind=bear&limit=1"), 200, "'kind':'bear'");
    assert_answer(rig, GET(rig, A, CAVE "/entities?limit=a+b%26"), 400, "`limit` must be");
    assert_answer(rig, POST(rig, B, MEADOW "/players/a%2Fb%20%3F/kick", NULL), 404, "`a/b ?`");
    assert_answer(rig, ask(rig, B, "GET", ADA, NULL, NULL), 401, "token");

    const char *keyed = BEARER "Idempotency-Key: order 7\r\n";
    assert_answer(rig, ask(rig, B, "POST", ADA "/items", keyed, "{'hide':2}"), 200,
                  "'hide':2},'repeated':false,'saved':true");
    assert_answer(rig, ask(rig, A, "POST", ADA "/items", keyed, "{'hide':2}"), 200,
                  "'hide':2},'repeated':true");
    test_process_await(&rig->servers[A].process, "\"order 7\" by 127.0.0.1 via 127.0.0.1: 200");
    assert_answer(rig,
                  ask(rig, B, "POST", ADA "/items", BEARER "Idempotency-Key:\r\n", "{'hide':2}"),
                  400, "Idempotency-Key must");

    char hop[128];
    snprintf(hop, sizeof hop, BEARER "Gloam-Relay-To: %s\r\n", rig->ids[B]);
    assert_answer(rig, ask(rig, B, "POST", MEADOW "/pause", hop, NULL), 421, "does not serve");

    assert_answer(rig, POST(rig, B, "/api/broadcast", "{'text':'Hello'}"), 200,
                  "{'players':1,'processes':[");
    assert_answer(rig, POST(rig, B, "/api/broadcast?process=b", "{'text':'Hello'}"), 200,
                  "{'players':0}");
    assert_answer(rig, POST(rig, A, "/api/reload", NULL), 200, "'name':'b','status':200");
    test_process_await(&rig->servers[B].process, "reloaded");
    free(test_write_file(rig->venue->folder, "worlds/cave.yaml", "mapp: 1\n"));
    assert_answer(rig, POST(rig, A, "/api/reload", NULL), 502, "'name':'b','status':422");
    assert_contains(rig->answer.bytes, "{'reloaded':false");
    assert_answer(rig, POST(rig, B, "/api/reload", NULL), 422, "mapp");
    assert_null(strstr(rig->answer.bytes, "processes"));

    /* The request comes while the meadow is changing hands, or just after. */
    venue_leave(rig->venue);
    kill(rig->servers[A].process.pid, SIGTERM);
    test_process_await(&rig->servers[A].process, "SIGTERM");
    WAIT_UNTIL(ask(rig, B, "POST", ADA "/items", keyed, "{'hide':2}") != 503);
    assert_contains(rig->answer.bytes, "'hide':2},'repeated':true");
    /* Only a hand-over that outlasts the wait may give a 503, and never the holder's stopping. */
    assert_null(strstr(test_process_output(&rig->servers[B].process), ": 503 \"the server is"));
    stop(rig, A);
    WAIT_UNTIL(says(rig, B, "/metrics", "gloam_worlds_taken_total 2\n"));
    assert_contains(rig->answer.bytes, "gloam_takeovers_total 0\n");
    stop(rig, B);
}

typedef struct {
    int connection;
    Text text;
} Reader;

static bool has_read(Reader *reader, const char *part)
{
    char bytes[4096];
    for (ssize_t size; (size = recv(reader->connection, bytes, sizeof bytes, MSG_DONTWAIT)) > 0;) {
        for (ssize_t i = 0; i < size; i++)
            text_add_bytes(&reader->text, bytes[i] == '"' ? "'" : &bytes[i], 1);
    }
    return strstr(text_get(&reader->text), part);
}

static Reader reader_open(Rig *rig, int server, const char *query, const char *after)
{
    Reader reader = {.connection = test_connect(rig->servers[server].admin_port)};
    dprintf(reader.connection, "GET /api/events?%s&after=%s HTTP/1.0\r\n" BEARER "\r\n", query,
            after);
    WAIT_UNTIL(has_read(&reader, "\nid: ") && has_read(&reader, "\n\n"));
    return reader;
}

/* Closes it, and gives the last id. */
static void reader_close(Reader *reader, char id[512])
{
    const char *last = "";
    for (const char *at = text_get(&reader->text); (at = strstr(at, "\nid: "));)
        last = at += 5;
    snprintf(id, 512, "%.*s", (int)strcspn(last, "\n"), last);
    close(reader->connection);
    text_free(&reader->text);
}

static void announce(Rig *rig, int server, const char *world, const char *act)
{
    char path[64];
    snprintf(path, sizeof path, "/api/worlds/%s/%s", world, act);
    assert_answer(rig, POST(rig, server, path, NULL), 200, "");
}

static void one_stream_has_every_world_across_a_move(void **state)
{
    Rig *rig = *state;
    char id[512], part[96];
    start_two(rig);
    Reader reader = reader_open(rig, A, "types=pause,resume", "");
    announce(rig, A, "meadow", "pause");
    announce(rig, A, "cave", "pause");
    WAIT_UNTIL(has_read(&reader, "'pause','world':'meadow'") &&
               has_read(&reader, "'pause','world':'cave'"));
    reader_close(&reader, id);

    announce(rig, A, "meadow", "resume");
    announce(rig, A, "cave", "resume");
    reader = reader_open(rig, B, "types=pause,resume,start,stop", id);
    Reader narrow = reader_open(rig, B, "process=a", ""), left = reader_open(rig, A, "", "");
    WAIT_UNTIL(has_read(&reader, "'resume','world':'meadow'") &&
               has_read(&reader, "'resume','world':'cave'"));
    stop(rig, A);
    WAIT_UNTIL(has_read(&reader, "'stop','world':'meadow'") &&
               has_read(&reader, "'start','world':'meadow'"));
    WAIT_UNTIL(has_read(&narrow, "'stop','world':'meadow'") &&
               recv(narrow.connection, part, 1, MSG_DONTWAIT | MSG_PEEK) == 0);
    assert_false(has_read(&narrow, "cave") || has_read(&narrow, "'start'"));
    reader_close(&narrow, id);
    /* One whose own process stops takes away an id that earns no gap. */
    WAIT_UNTIL(has_read(&left, ": end\nid: "));
    reader_close(&left, id);
    assert_contains(id, rig->ids[B]);
    assert_null(strstr(id, rig->ids[A]));

    /* A newcomer is heard from its first event, and its death is told. */
    launch(rig, C, "worlds=[meadow]", NULL);
    await_processes(rig, C, 2);
    snprintf(part, sizeof part, "'process':'%s','number':1,", rig->ids[C]);
    WAIT_UNTIL(has_read(&reader, part));
    assert_false(has_read(&reader, "'pause'") || has_read(&reader, "gap"));
    test_process_stop(&rig->servers[C].process, SIGKILL);
    snprintf(part, sizeof part, "'gap','process':'%s','reason':'restarted'", rig->ids[C]);
    WAIT_UNTIL(has_read(&reader, part));
    WAIT_UNTIL(says(rig, B, "/metrics", "gloam_takeovers_total 1\n"));
    reader_close(&reader, id);
    assert_null(strchr(id, '.'));
    stop(rig, B);
}

static void a_failure_says_whether_the_act_may_have_been_done(void **state)
{
    Rig *rig = *state;
    char id[512], closed[64];
    launch(rig, A, "worlds=[meadow]", NULL);
    snprintf(closed, sizeof closed, "fleet.admin_address=127.0.0.1:%u", test_free_port());
    launch(rig, B, "worlds=[cave]", closed);
    WAIT_UNTIL(says(rig, A, "/api/fleet", "['cave']") && says(rig, B, "/api/fleet", "['meadow']"));
    Reader reader = reader_open(rig, A, "", "");
    assert_answer(rig, POST(rig, A, CAVE "/pause", NULL), 503, "cannot be reached");
    assert_contains(rig->answer.bytes, "process `b`");
    test_process_await(&rig->servers[A].process, "audit: passing on POST " CAVE "/pause");
    assert_answer(rig, POST(rig, A, "/api/broadcast", "{'text':'Hello'}"), 502, "'status':503");
    WAIT_UNTIL(has_read(&reader, "'reason':'unreachable','missed':null,'error':'process `b`"));
    reader_close(&reader, id);

    /* As when an address is the loopback of another machine. */
    snprintf(closed, sizeof closed, "fleet.admin_address=127.0.0.1:%u", rig->servers[A].admin_port);
    launch(rig, C, "worlds=[meadow]", closed);
    rig->servers[C + 1].environment = (const char *const[]){"GLOAM_ADMIN_TOKEN=x" TOKEN, NULL};
    launch(rig, C + 1, "worlds=[meadow]", NULL);
    await_processes(rig, A, 4);
    assert_answer(rig, POST(rig, A, "/api/reload?process=c", NULL), 503, "another process answers");
    assert_answer(rig, POST(rig, A, "/api/reload?process=d", NULL), 503, "the same admin token");

    kill(rig->servers[A].process.pid, SIGSTOP);
    assert_answer(rig, POST(rig, B, MEADOW "/pause", NULL), 504, "it may have been done");
    stop(rig, B);
}

static void a_large_fleet_keeps_its_ids_and_its_series_few(void **state)
{
    Rig *rig = *state;
    char id[512];
    start_two(rig);
    for (int i = C; i < MOST_SERVERS; i++)
        launch(rig, i, "worlds=[meadow, cave]", NULL);
    int listers = 0, servers = 0;
    for (int i = 0; i < MOST_SERVERS; i++) {
        await_processes(rig, i, MOST_SERVERS);
        listers += says(rig, i, "/metrics", "gloam_world_listed{");
        servers += strstr(rig->answer.bytes, "gloam_players{") != NULL;
    }
    assert_int_equal(listers, 2);
    assert_int_equal(servers, 2);

    Reader reader = reader_open(rig, C, "types=pause,resume", "");
    announce(rig, C, "cave", "pause");
    WAIT_UNTIL(has_read(&reader, "}\n\n: heartbeat\nid: "));
    assert_contains(reader.text.bytes, "\n\nevent: pause");
    reader_close(&reader, id);
    announce(rig, C, "cave", "resume");
    reader = reader_open(rig, C + 1, "types=pause,resume", id);
    WAIT_UNTIL(has_read(&reader, "event: resume"));
    assert_false(has_read(&reader, "pause") || has_read(&reader, "gap"));
    stop(rig, C + 1);
    reader_close(&reader, id);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(any_process_reads_and_acts_for_the_holder, setup, teardown),
        cmocka_unit_test_setup_teardown(one_stream_has_every_world_across_a_move, setup, teardown),
        cmocka_unit_test_setup_teardown(a_failure_says_whether_the_act_may_have_been_done, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(a_large_fleet_keeps_its_ids_and_its_series_few, setup,
                                        teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
