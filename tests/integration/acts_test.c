/* The admin API's acts, on a real server with a client playing. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "admin/orders.h"
#include "support/office.h"

#define assert_told(office, part)                                                                  \
    WAIT_UNTIL((office_play(office), strstr(text_get(&(office)->texts), (part))))

static void save(Office *office, const char *name, const char *text)
{
    free(test_write_file(office->venue->folder, name, text));
}

static double cave_tick(Office *office)
{
    assert_get(office, "/api/worlds/cave", 200, "");
    return office_number(office, "tick");
}

/* The cave's, which go on while the meadow is paused. */
static void await_ticks(Office *office, int count)
{
    double tick = cave_tick(office);
    WAIT_UNTIL(cave_tick(office) >= tick + count);
}

static double creature_x(Office *office, const char *path)
{
    assert_get(office, path, 200, "");
    return office_number(office, "x");
}

static void creatures_are_spawned_frozen_and_thawed(void **state)
{
    Office *office = *state;
    assert_post(office, MEADOW "/spawn", "{'kind':'deer','x':30.9,'y':2,'count':3}", 200,
                "'kind':'deer','x':30.5,'y':2.5,'ids':[");
    char creature[64], freeze[80], thaw[80];
    snprintf(creature, sizeof creature, MEADOW "/creatures/%.0f", office_number(office, "ids"));
    snprintf(freeze, sizeof freeze, "%s/freeze", creature);
    snprintf(thaw, sizeof thaw, "%s/thaw", creature);
    WAIT_UNTIL(office_meadow(office, "creatures") == 3);

    assert_post(office, freeze, NULL, 200, "'frozen':true");
    assert_post(office, MEADOW "/freeze", NULL, 200, "'changed':2,'frozen':true");
    double x = creature_x(office, creature);
    assert_post(office, ADA "/teleport", "{'x':27,'y':2}", 200, "'x':27.5");
    await_ticks(office, 8);
    assert_true(creature_x(office, creature) == x);
    assert_post(office, thaw, NULL, 200, "'frozen':false");
    assert_post(office, MEADOW "/thaw", NULL, 200, "'changed':2,'frozen':false");
    WAIT_UNTIL(creature_x(office, creature) != x);

    test_process_await(&office->venue->server.process,
                       "meadow: audit: spawn {\"kind\":\"deer\",\"x\":30.9,\"y\":2,\"count\":3} by "
                       "127.0.0.1: 200\n");
    office_stop(office);
}

static void a_mistake_is_named_and_changes_nothing(void **state)
{
    static const struct {
        const char *path, *body;
        int status;
        const char *part;
    } mistakes[] = {
        {MEADOW "/spawn", "{'kind':'wolff','x':1,'y':1}", 422, "did you mean `wolf`?"},
        {MEADOW "/spawn", "{'kind':'player','x':1,'y':1}", 422, "unknown kind of creature"},
        {MEADOW "/spawn", "{'kind':'wolf','x':4,'y':0}", 422, "cell 4, 0 (wall); the nearest"},
        {MEADOW "/spawn", "{'kind':'wolf','x':-0.5,'y':0}", 422, "-1, 0 is off the map"},
        {MEADOW "/spawn", "{'kind':'wolf','x':1e300,'y':0}", 400, "`x` must be a number from"},
        {MEADOW "/spawn", "{'kind':'wolf','x':1}", 400, "`y` is missing"},
        {MEADOW "/spawn", "{'kind':'wolf','x':1,'y':1,'cout':2}", 400, "did you mean `count`?"},
        {MEADOW "/spawn", "{'kind':'wolf','x':1,'y':1,'count':1.5}", 400, "from 1 to 100"},
        {MEADOW "/creatures/99999/freeze", NULL, 404, "no living creature"},
        {MEADOW "/creatures/0/freeze", NULL, 400, "id"},
        {MEADOW "/creatures/4294967297/thaw", NULL, 400, "id"},
        {MEADOW "/pause", "{'ticks':1}", 400, "this act takes none"},
        {MEADOW "/step", NULL, 409, "pause it first"},
        {MEADOW "/broadcast", "{'text':'a\\nb'}", 400, "no control characters"},
        {MEADOW "/players/Bob/kick", NULL, 404, "`Bob` has no character"},
        {"/api/worlds/moor/pause", NULL, 404, "no such world"},
        {"/api/bans", "{'reason':'x'}", 400, "either a `name` or an `address`"},
        {"/api/bans", "{'address':'10.0.0'}", 400, "must be IPv4"},
    };
    Office *office = *state;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_post(office, mistakes[i].path, mistakes[i].body, mistakes[i].status,
                    mistakes[i].part);
    assert_get(office, MEADOW, 200, "'creatures':0");
    test_process_await(&office->venue->server.process, "by 127.0.0.1: 404 \"`Bob` has no");

    Venue *venue = office->venue;
    test_server_launch(&venue->other, venue->folder, "--config", venue->config, "--redis",
                       venue->redis.url, NULL);
    test_process_await(&venue->other.process, "info ready");
    WAIT_UNTIL(test_http_status(venue->other.admin_port, MEADOW "/flags") == 200);
    TestResponse response = test_http(venue->other.admin_port, "POST", MEADOW "/players/Bob/kick");
    assert_int_equal(response.status, 404);
    assert_contains(response.body, "`Bob` has no");
    free(response.head);
    office_stop(office);
}

static void await_closed(Office *office)
{
    WAIT_UNTIL(
        (office_play(office), gloam_client_status(office->venue->client) == GLOAM_STATUS_CLOSED));
}

static GloamClient *start_client(const Office *office, const char *name)
{
    return gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                               .server = office->venue->server.address,
                                               .name = name,
                                               .secret = "sixteen or more bytes"});
}

static void players_hear_broadcasts_and_why_they_are_sent_away(void **state)
{
    Office *office = *state;
    Venue *venue = office->venue;
    assert_post(office, "/api/worlds/cave/broadcast", "{'text':'Drip.'}", 200, "'players':0");
    assert_post(office, MEADOW "/broadcast", "{'text':'Hi, {player}'}", 200, "'players':1");
    assert_post(office, "/api/broadcast", "{'text':'Back in 5 %s.'}", 200, "'players':1");
    assert_told(office, "Hi, {player}\nBack in 5 %s.\n");
    assert_null(strstr(text_get(&office->texts), "Drip"));

    assert_post(office, MEADOW "/players/ADA/kick", "{'reason':'Cool off.'}", 200, "'Ada'");
    await_closed(office);
    assert_told(office, "Cool off.");
    assert_post(office, ADA "/kick", NULL, 409, "Ada is not connected");

    venue_join(venue, &venue->server);
    assert_post(office, "/api/bans", "{'name':'ada','reason':'Again.','seconds':600}", 200,
                "'saved':true");
    await_closed(office);
    assert_told(office, "Again.");
    assert_post(office, "/api/bans", "{'address':'10.1.0.0/16'}", 200, "'until_ms':null");
    assert_post(office, "/api/bans", "{'address':'10.1.0.0/16','reason':''}", 200, "'reason':''");
    office_stop(office);

    office_start(office);
    assert_get(office, "/api/bans", 200, "'reason':'Again.'");
    venue->client = start_client(office, "Ada");
    await_closed(office);
    static const char *const bans[] = {"/api/bans/names/Ada", "/api/bans/addresses/10.1.0.0%2F16"};
    for (size_t i = 0; i < COUNT_OF(bans); i++) {
        assert_reply(office, office_send(office, "DELETE", bans[i], NULL, NULL), 200, "'lifted'");
        assert_reply(office, office_send(office, "DELETE", bans[i], NULL, NULL), 404, "no ban of");
    }
    assert_get(office, "/api/bans", 200, "[]");
    venue_join(venue, &venue->server);
    office_stop(office);
}

static void a_player_who_never_hears_of_a_kick_does_not_rejoin_either(void **state)
{
    Office *office = *state;
    GloamClient *client = office->venue->client;
    gloam_client_impair(client, 100, 0, 0);
    assert_post(office, ADA "/kick", NULL, 200, "");
    assert_told(office, "fell silent");
    gloam_client_impair(client, 0, 0, 0);
    WAIT_UNTIL(office_play(office) || gloam_client_status(client) == GLOAM_STATUS_CLOSED);
    assert_int_equal(gloam_client_status(client), GLOAM_STATUS_CLOSED);
    office_stop(office);
}

static void a_reload_answers_with_its_errors_or_once_it_is_done(void **state)
{
    Office *office = *state;
    save(office, "kinds/own.yaml", "yeti:\n  extends: deer\n  helth: 3\n");
    assert_post(office, "/api/reload", NULL, 422, "own.yaml','line':3,'message':'unknown");
    assert_post(office, MEADOW "/spawn", "{'kind':'yeti','x':9,'y':1}", 422, "unknown kind");

    save(office, "kinds/own.yaml", "yeti: {extends: deer}\n");
    save(office, "gloam.yaml", "content: shipped\nworlds: [cave, meadow]\ntick_rate: 30\n");
    assert_post(office, "/api/reload", NULL, 200, "'reloaded':true,'worlds':['cave','meadow']");
    assert_contains(text_get(&office->answer), "`tick_rate` cannot change");
    assert_post(office, MEADOW "/spawn", "{'kind':'yeti','x':9,'y':1}", 200, "'ids'");
    office_stop(office);
}

static void a_pause_costs_a_walking_player_nothing(void **state)
{
    Office *office = *state;
    GloamClient *client = office->venue->client;
    gloam_client_steer(client, true, 0, GLOAM_GAIT_WALK, 0);
    WAIT_UNTIL(office_play(office)->x > 2.5);
    assert_post(office, MEADOW "/pause", NULL, 200, "'paused':true");
    double tick = office_number(office, "tick");
    WAIT_UNTIL(office_play(office) && gloam_client_draw_tick(client) == tick);
    double x = office_play(office)->predicted_x;
    assert_int_equal(gloam_client_act(client, GLOAM_ACTION_STRIKE, 0, 0, -1, 0), 0);

    /* Longer than a client bears silence, and than the lease. */
    await_ticks(office, 48);
    assert_true(office_meadow(office, "tick") == tick && gloam_client_draw_tick(client) == tick);
    assert_contains(text_get(&office->answer), "\"paused\":true");
    assert_true(office_play(office)->predicted_x == x);
    assert_get(office, "/healthz", 200, "");
    assert_get(office, "/readyz", 200, "");
    assert_string_equal(
        test_redis_ask(&office->venue->redis, "EXISTS", "gloam:{meadow}:lease", NULL), "1");

    assert_post(office, MEADOW "/resume", NULL, 200, "'paused':false");
    WAIT_UNTIL(office_play(office)->x > x + 1.5);
    double seconds = (gloam_client_tick(client) - tick) / 20;
    assert_true(office_play(office)->x - x <= gloam_client_world(client)->speed[1] * seconds);
    assert_true(fabs(gloam_client_draw_tick(client) - gloam_client_tick(client)) < 10);
    assert_int_equal(gloam_client_stats(client)->corrections, 0);
    assert_int_equal(gloam_client_stats(client)->welcomes, 1);
    assert_int_equal(office->events[GLOAM_EVENT_PAUSED], 1);
    assert_int_equal(office->events[GLOAM_EVENT_RESUMED], 1);
    office_stop(office);
}

static void a_paused_world_takes_only_the_steps_that_it_must(void **state)
{
    Office *office = *state;
    Venue *venue = office->venue;
    assert_post(office, MEADOW "/pause", NULL, 200, "");
    double tick = office_number(office, "tick");
    assert_post(office, MEADOW "/step", "{'ticks':5}", 200, "'paused':true,'stepped':5");
    assert_true(office_number(office, "tick") == tick + 5);
    assert_post(office, MEADOW "/broadcast", "{'text':'Still.'}", 200, "");
    assert_told(office, "Still.");
    assert_post(office, ADA "/items", "{'hide':2}", 200, "'saved':true");
    assert_true(office_number(office, "tick") == tick + 6);
    WAIT_UNTIL(office_carried(office, "hide") == 2);

    for (uint64_t welcomes = 2; welcomes <= 3; welcomes++) {
        assert_post(office, "/api/reload", NULL, 200, "");
        WAIT_UNTIL(office_play(office) && gloam_client_stats(venue->client)->welcomes == welcomes);
        assert_true(gloam_client_world(venue->client)->paused);
    }
    assert_true(office_meadow(office, "tick") == tick + 8);

    venue_leave(venue);
    uint32_t pauses = office->events[GLOAM_EVENT_PAUSED];
    venue->client = start_client(office, "Bob");
    WAIT_UNTIL(!office_play(office) && office->events[GLOAM_EVENT_PAUSED] > pauses);
    assert_post(office, MEADOW "/step", NULL, 200, "'stepped':1");
    WAIT_UNTIL(office_play(office));
    assert_int_equal(office->events[GLOAM_EVENT_REFUSED], 0);
    assert_int_equal(office->events[GLOAM_EVENT_DISCONNECTED], 0);

    int stepping = office_send(office, "POST", MEADOW "/step", NULL, "{'ticks':600}");
    WAIT_UNTIL(office_meadow(office, "tick") > tick + 10);
    assert_post(office, MEADOW "/step", NULL, 409, "being stepped already");
    assert_post(office, MEADOW "/pause", NULL, 200, "");
    assert_reply(office, stepping, 200, "'paused':true");
    assert_true(office_number(office, "stepped") == office_number(office, "tick") - tick - 9);
    office_stop(office);
    assert_contains(test_redis_ask(&venue->redis, "HKEYS", "gloam:{meadow}:characters", NULL),
                    "bob");
}

static void an_order_that_is_not_taken_in_time_is_withdrawn(void **state)
{
    (void)state;
    Orders *orders = orders_create(1);
    Order order = {.type = ORDER_PAUSE, .world = "meadow"};
    orders_place(orders, &order);
    assert_int_equal(order.status, 503);
    assert_contains(json_string_value(json_object_get(order.answer, "error")), "nothing will be");
    assert_null(orders_take(orders, "meadow"));
    json_decref(order.answer);
    orders_destroy(orders);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OFFICE_TEST(creatures_are_spawned_frozen_and_thawed),
        OFFICE_TEST(a_mistake_is_named_and_changes_nothing),
        OFFICE_TEST(players_hear_broadcasts_and_why_they_are_sent_away),
        OFFICE_TEST(a_player_who_never_hears_of_a_kick_does_not_rejoin_either),
        OFFICE_TEST(a_reload_answers_with_its_errors_or_once_it_is_done),
        OFFICE_TEST(a_pause_costs_a_walking_player_nothing),
        OFFICE_TEST(a_paused_world_takes_only_the_steps_that_it_must),
        cmocka_unit_test(an_order_that_is_not_taken_in_time_is_withdrawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
