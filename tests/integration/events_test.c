/* The stream of events, from a real server with a client playing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "admin/feed.h"
#include "support/office.h"

typedef struct {
    int connection;
    Text text;
    uint32_t read; /* Up to the end of what was last awaited. */
    bool ended;
} Tap;

static bool has_come(Office *office, Tap *tap, const char *part)
{
    if (office)
        office_play(office);
    char bytes[16384];
    ssize_t size;
    while ((size = recv(tap->connection, bytes, sizeof bytes, MSG_DONTWAIT)) > 0)
        text_add_bytes(&tap->text, bytes, (size_t)size);
    tap->ended = size == 0;
    const char *found = strstr(text_get(&tap->text) + tap->read, part);
    if (found)
        tap->read = (uint32_t)((size_t)(found - text_get(&tap->text)) + strlen(part));
    else if (tap->ended)
        fail_msg("it ended without %s:\n%s", part, text_get(&tap->text));
    return found;
}

/* Each part must follow the one before. In it, ' stands for ". */
static void expect(Office *office, Tap *tap, const char *part)
{
    char *quoted = office_quoted(part);
    WAIT_UNTIL(has_come(office, tap, quoted));
    free(quoted);
}

static Tap tap_open(Office *office, const char *path, const char *header)
{
    Tap tap = {.connection = office_send(office, "GET", path, header, NULL)};
    expect(office, &tap, "Content-Type: text/event-stream");
    expect(office, &tap, "retry: ");
    return tap;
}

static void tap_close(Tap *tap)
{
    close(tap->connection);
    text_free(&tap->text);
}

/* The header that resumes after the event that was last awaited. */
static void resume_header(const Tap *tap, char header[64])
{
    const char *id = text_get(&tap->text) + tap->read;
    while (strncmp(id, "\nid: ", 5) != 0)
        id--;
    snprintf(header, 64, "Last-Event-ID: %.*s", (int)strcspn(id + 5, "\n"), id + 5);
}

static void act(Office *office, int32_t action)
{
    GloamClient *client = office->venue->client;
    uint32_t outcomes = office->events[GLOAM_EVENT_OUTCOME];
    gloam_client_act(client, action, 0, 0, -1, 0);
    WAIT_UNTIL(office_play(office) && office->events[GLOAM_EVENT_OUTCOME] > outcomes);
}

static void a_life_is_told_in_order(void **state)
{
    Office *office = *state;
    Venue *venue = office->venue;
    free(test_write_file(venue->folder, "kinds/own.yaml",
                         "hare: {extends: deer, health: 1}\n"
                         "ogre: {extends: bear, attack: {damage: 1000}}\n"));
    Tap tap = tap_open(office, "/api/events?world=meadow", NULL);
    assert_post(office, "/api/reload", NULL, 200, "");
    expect(office, &tap, "event: reload\ndata: {'type':'reload','world':'meadow','tick':");
    venue_leave(venue);
    expect(office, &tap, "'x':1.5,'y':2.5,'reason':'disconnected'}\n\n");
    venue_join(venue, &venue->server);
    expect(office, &tap, "event: join\n");
    expect(office, &tap, "'player':'Ada'");
    gloam_client_say(venue->client, "Hello \\ there");
    expect(office, &tap, "'text':'Hello \\\\ there'}");

    assert_post(office, MEADOW "/pause", NULL, 200, "");
    assert_post(office, MEADOW "/spawn", "{'kind':'hare','x':2,'y':2}", 200, "");
    assert_post(office, MEADOW "/freeze", NULL, 200, "");
    assert_post(office, MEADOW "/resume", NULL, 200, "");
    expect(office, &tap, "event: pause\n");
    expect(office, &tap, "event: resume\n");
    WAIT_UNTIL(office_play(office) && !gloam_client_world(venue->client)->paused);
    act(office, GLOAM_ACTION_STRIKE);
    expect(office, &tap, "'kind':'hare'");
    expect(office, &tap, "'by':{'player':'Ada','kind':'player','entity':");
    expect(office, &tap, "'corpse':1}");
    act(office, GLOAM_ACTION_HARVEST);
    expect(office, &tap, "'count':1,'cause':'harvest'}");
    expect(office, &tap, "'count':1,'from':'hare','corpse':1}");
    expect(office, &tap, "event: saved\n");

    assert_post(office, ADA "/items", "{'medkit':2}", 200, "");
    expect(office, &tap, "'item':'medkit','count':2,'cause':'bridge'}");
    assert_post(office, MEADOW "/flags", "{'bell':2}", 200, "");
    expect(office, &tap, "'flag':'bell','value':2}");
    expect(office, &tap, "'text':'The bell says 2.'}");
    assert_post(office, ADA "/teleport", "{'x':40,'y':2}", 200, "");
    expect(office, &tap, "event: teleport\n");
    expect(office, &tap, "'x':40.5");

    assert_post(office, MEADOW "/spawn", "{'kind':'ogre','x':41,'y':2,'facing':180}", 200, "");
    expect(office, &tap, "'by':{'kind':'ogre'");
    assert_post(office, ADA "/teleport", "{'x':1,'y':1}", 409, "Ada is dead");
    assert_post(office, ADA "/items", "{'fuse':1}", 200, "");
    act(office, GLOAM_ACTION_RESPAWN);
    expect(office, &tap, "event: respawn\n");
    assert_int_equal(office_carried(office, "fuse"), 1);
    assert_post(office, ADA "/kick", NULL, 200, "");
    expect(office, &tap, "'reason':'kicked'}");

    office_stop(office);
    expect(office, &tap, "event: stop\n");
    assert_null(strstr(text_get(&tap.text), "cave"));
    tap_close(&tap);
}

static void a_reader_goes_on_where_it_left_off_or_is_told_that_it_cannot(void **state)
{
    Office *office = *state;
    const char *path = "/api/events?types=flag,chat&player=ada";
    char header[64];
    Tap tap = tap_open(office, path, NULL);
    assert_post(office, ADA "/flags", "{'score':1}", 200, "");
    expect(office, &tap, "'value':1}");
    resume_header(&tap, header);
    tap_close(&tap);

    assert_post(office, MEADOW "/flags", "{'bell':7}", 200, "");
    assert_post(office, ADA "/items", "{'hide':1}", 200, "");
    assert_post(office, ADA "/flags", "{'score':2}", 200, "");
    tap = tap_open(office, path, header);
    expect(office, &tap, "'value':2}");
    static const char *const unwanted[] = {"\"value\":1", "bell", "hide", "gap"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        assert_null(strstr(text_get(&tap.text), unwanted[i]));
    tap_close(&tap);

    office_stop(office);
    office_start(office);
    assert_post(office, ADA "/flags", "{'score':3}", 200, "");
    tap = tap_open(office, path, header);
    char gap[128];
    snprintf(
        gap, sizeof gap,
        "event: gap\ndata: {'type':'gap','process':'%.16s','reason':'restarted','missed':null}",
        header + strlen("Last-Event-ID: "));
    expect(office, &tap, gap);
    expect(office, &tap, "'value':3}");

    assert_get(office, "/api/events?types=join,deaths", 400, "did you mean `death`?");
    assert_get(office, "/api/events?world=moor", 404, "no such world");
    assert_get(office, "/api/events?after=7", 400, "Last-Event-ID");
    Tap more[FEED_MOST_READERS - 1];
    for (size_t i = 0; i < COUNT_OF(more); i++)
        more[i] = tap_open(office, "/api/events", NULL);
    assert_get(office, "/api/events", 503, "streams are open");
    assert_get(office, "/healthz", 200, "");
    expect(office, &tap, ": heartbeat\nid: ");
    office_stop(office);
    for (size_t i = 0; i < COUNT_OF(more); i++)
        tap_close(&more[i]);
    tap_close(&tap);
}

/* The test is the tick thread here, so if a reader could hold that up, it would never end. */
static void a_reader_that_stalls_holds_nothing_up_and_learns_what_it_missed(void **state)
{
    (void)state;
    enum { EVENTS = 20 * FEED_EVENTS };
    Text error = {0};
    Admin *admin = admin_create(&(Settings){.admin = "127.0.0.1:0", .admin_token_file = ""},
                                (AdminServer){0}, NULL, &error);
    assert_string_equal(text_get(&error), "");
    Venue venue = {.server.admin_port =
                       (uint16_t)strtol(strchr(admin_address(admin), ':') + 1, NULL, 10)};
    Office office = {.venue = &venue};
    Tap tap = tap_open(&office, "/api/events", NULL);
    for (uint32_t tick = 1; tick <= EVENTS; tick++)
        feed_add(admin_feed(admin), FEED_CHAT, "meadow", tick);
    feed_add(admin_feed(admin), FEED_STOP, "meadow", 0);
    WAIT_UNTIL((feed_publish(admin_feed(admin)), has_come(NULL, &tap, "event: stop\n")));

    uint64_t sent = 0, missed = 0;
    for (char *rest = tap.text.bytes, *line; (line = strsep(&rest, "\n"));) {
        sent += strcmp(line, "event: chat") == 0;
        if (strstr(line, "\"reason\":\"behind\""))
            missed += strtoull(strrchr(line, ':') + 1, NULL, 10);
    }
    assert_true(missed > 0 && sent >= FEED_EVENTS - 1);
    assert_int_equal(sent + missed, EVENTS);
    tap_close(&tap);
    admin_destroy(admin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OFFICE_TEST(a_life_is_told_in_order),
        OFFICE_TEST(a_reader_goes_on_where_it_left_off_or_is_told_that_it_cannot),
        cmocka_unit_test(a_reader_that_stalls_holds_nothing_up_and_learns_what_it_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
