#include "support/office.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"

#define ROW "  ............................................................\n"

static const char meadow[] =
    "rules: bell\nhunger: false\nlinger_seconds: 0\nrespawn_seconds: 0\nplayer_spawns: [[1, 2]]\n"
    "map: |\n"
    "  ....#.......................................................\n" ROW ROW ROW ROW;

static const char rules[] = "world: {flags: [bell]}\n"
                            "player: {flags: [score]}\n"
                            "states:\n"
                            "  listening:\n"
                            "    reactions:\n"
                            "      - when: {changed: world.bell}\n"
                            "        then: [announce: \"The bell says {world.bell}.\"]\n";

void office_start(Office *office)
{
    Venue *venue = office->venue;
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, "--set", "store.lease_seconds=1", "--set",
                      "store.save_every_seconds=600", NULL);
}

int office_setup(void **state)
{
    Office *office = *state = NEW(Office, 1);
    venue_setup((void **)&office->venue);
    Venue *venue = office->venue;
    free(test_write_file(venue->folder, "worlds/meadow.yaml", meadow));
    free(test_write_file(venue->folder, "rules/bell.yaml", rules));
    test_redis_start(&venue->redis, NULL);
    /* A server waits a while before it starts a world that Redis knows nothing of. */
    static const char *const metas[] = {"gloam:{meadow}:meta", "gloam:{cave}:meta"};
    for (size_t i = 0; i < COUNT_OF(metas); i++)
        test_redis_ask(&venue->redis, "HSET", metas[i], "format", "1", "commit", "0", "clock_ms",
                       "0", "next_record", "1", NULL);
    office_start(office);
    venue_join(venue, &venue->server);
    return 0;
}

int office_teardown(void **state)
{
    Office *office = *state;
    int result = venue_teardown((void **)&office->venue);
    text_free(&office->answer);
    text_free(&office->texts);
    free(office);
    return result;
}

/* Under a sanitizer, a leak makes the status something else. */
void office_stop(Office *office)
{
    TestProcess *process = &office->venue->server.process;
    venue_leave(office->venue);
    if (test_process_stop(process, SIGTERM) != 0)
        fail_msg("%s", test_process_output(process));
}

const GloamSelf *office_play(Office *office)
{
    GloamClient *client = office->venue->client;
    if (!client)
        return NULL;
    gloam_client_update(client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(client));) {
        office->events[event->type]++;
        if (*event->text)
            text_add(&office->texts, "%s\n", event->text);
    }
    return gloam_client_self(client);
}

int32_t office_carried(Office *office, const char *item)
{
    const GloamClient *client = office->venue->client;
    office_play(office);
    return gloam_client_carried(client, gloam_client_find(client, GLOAM_TABLE_ITEMS, item));
}

char *office_quoted(const char *text)
{
    char *copy = memory_copy_text(text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    return copy;
}

int office_send(const Office *office, const char *method, const char *path, const char *header,
                const char *body)
{
    uint16_t port = office->venue->server.admin_port;
    char *json = office_quoted(body ? body : "");
    Text request = {0};
    text_add(&request, "%s %s HTTP/1.0\r\nHost: 127.0.0.1:%u\r\n%s%sContent-Length: %zu\r\n\r\n%s",
             method, path, port, header ? header : "", header ? "\r\n" : "", strlen(json), json);
    int connection = test_connect(port);
    assert_int_equal(send(connection, request.bytes, request.length, MSG_NOSIGNAL), request.length);
    text_free(&request);
    free(json);
    return connection;
}

static bool has_ended(Office *office, int connection, Text *all)
{
    office_play(office);
    char part[4096];
    ssize_t size;
    while ((size = recv(connection, part, sizeof part, MSG_DONTWAIT)) > 0)
        text_add_bytes(all, part, (size_t)size);
    return size == 0;
}

int office_receive(Office *office, int connection)
{
    Text all = {0};
    WAIT_UNTIL(has_ended(office, connection, &all));
    close(connection);
    assert_contains(text_get(&all), "\r\n\r\n");
    text_clear(&office->answer);
    text_add(&office->answer, "%s", strstr(text_get(&all), "\r\n\r\n") + 4);
    int status = (int)strtol(text_get(&all) + strlen("HTTP/1.1"), NULL, 10);
    text_free(&all);
    return status;
}

double office_number(const Office *office, const char *field)
{
    json_t *answer = json_loads(text_get(&office->answer), 0, NULL);
    const json_t *value = json_object_get(answer, field);
    value = json_is_array(value) ? json_array_get(value, 0) : value;
    if (!json_is_number(value))
        fail_msg("no number `%s` in %s", field, text_get(&office->answer));
    double number = json_number_value(value);
    json_decref(answer);
    return number;
}

double office_meadow(Office *office, const char *field)
{
    assert_get(office, MEADOW, 200, "");
    return office_number(office, field);
}

void office_check(const Office *office, int status, int wanted, const char *part, const char *file,
                  int line)
{
    char *quoted = office_quoted(part);
    if (status != wanted)
        fail_msg("%s:%d: %d, and not %d: %s", file, line, status, wanted,
                 text_get(&office->answer));
    test_assert_contains(text_get(&office->answer), quoted, file, line);
    free(quoted);
}
