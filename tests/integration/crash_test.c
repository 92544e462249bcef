/* One player, one corpse of three meat, and a fault at the worst moment. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/rng.h"
#include "support/venue.h"

enum { MEAT = 3, FIRST_SPAN_US = 120000, MORE_SPAN_US = 20000 };

typedef struct {
    int corpses, on_ground, carried;
} Count;

static void start_server(Venue *venue)
{
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--set",
                      "worlds=pen", "--set", "store.lease_seconds=1",
                      venue->redis.port ? "--redis" : NULL, venue->redis.url, NULL);
    venue_join(venue, &venue->server);
}

static const GloamEntity *find(Venue *venue, int32_t role)
{
    venue_play(venue);
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(venue->client, i)); i++)
        if (entity->role == role)
            break;
    return entity;
}

static uint64_t saved_action(Venue *venue)
{
    const GloamSelf *self = venue_play(venue);
    assert_non_null(self);
    return self->saved_action;
}

static bool is_saving(Venue *venue)
{
    return venue_play(venue) && gloam_client_world(venue->client)->saving;
}

/* Leaves Ada beside a saved corpse. The pen is too small for the deer to get out of her sights. */
static void kill_the_deer(Venue *venue)
{
    free(test_write_file(venue->folder, "loot.yaml", "three: {raw_meat: 3}\n"));
    free(test_write_file(venue->folder, "kinds/pen.yaml",
                         "fawn: {extends: deer, health: 1, loot: three}\n"
                         "player: {role: player, faction: players, use.cooldown_seconds: 0,\n"
                         "         kit: {pistol: 1, ammo: 1}}\n"));
    free(test_write_file(venue->folder, "worlds/pen.yaml",
                         "map: |\n"
                         "  ..\n"
                         "linger_seconds: 0\n"
                         "player_spawns: [[0, 0]]\n"
                         "spawners: [{kind: fawn, creatures: 1, at: [1, 0]}]\n"));
    start_server(venue);
    WAIT_UNTIL(find(venue, GLOAM_ROLE_CREATURE));
    venue_await_saved(venue, gloam_client_act(venue->client, GLOAM_ACTION_SHOOT, 0, 0, -1, 0));
    WAIT_UNTIL(find(venue, GLOAM_ROLE_CORPSE));
}

static uint64_t send_harvest(Venue *venue)
{
    uint64_t action = gloam_client_act(venue->client, GLOAM_ACTION_HARVEST, 0, 0, -1, 0);
    gloam_client_flush(venue->client);
    return action;
}

static int carried(const Venue *venue)
{
    return gloam_client_carried(venue->client,
                                gloam_client_find(venue->client, GLOAM_TABLE_ITEMS, "raw_meat"));
}

static uint64_t harvest(Venue *venue)
{
    int before = carried(venue);
    uint64_t action = send_harvest(venue);
    WAIT_UNTIL(venue_play(venue) && carried(venue) == before + 1);
    return action;
}

static Count count_meat(Venue *venue)
{
    json_t *corpses = test_http_json(venue->server.admin_port, "/api/worlds/pen/corpses");
    json_t *items = json_object_get(json_array_get(corpses, 0), "items");
    Count count = {(int)json_array_size(corpses),
                   (int)json_integer_value(json_object_get(items, "raw_meat")), carried(venue)};
    json_decref(corpses);
    return count;
}

static void assert_she_has(Venue *venue, int meat)
{
    Count count = count_meat(venue);
    assert_int_equal(count.carried, meat);
    assert_int_equal(count.on_ground, MEAT - meat);
    assert_int_equal(count.corpses, meat < MEAT);
}

static void crash_and_restart(Venue *venue)
{
    test_process_stop(&venue->server.process, SIGKILL);
    start_server(venue);
}

static void each_saved_part_outlives_a_crash_and_the_emptied_corpse_stays_gone(void **state)
{
    Venue *venue = *state;
    kill_the_deer(venue);
    for (int taken = 1; taken <= MEAT; taken++) {
        venue_await_saved(venue, harvest(venue));
        crash_and_restart(venue);
        assert_she_has(venue, taken);
    }
}

static void a_crash_at_any_moment_of_a_harvest_leaves_it_whole_or_undone(void **state)
{
    Venue *venue = *state;
    Rng rng = rng_stream(test_seed(1), 0);
    kill_the_deer(venue);
    /* The span grows, so that a slow machine gets there too. */
    uint32_t span_us = FIRST_SPAN_US;
    for (int taken = 0; taken < MEAT; span_us += MORE_SPAN_US) {
        uint64_t action = send_harvest(venue);
        uint64_t crash_ns = clock_now_ns() + rng_below(&rng, span_us) * (uint64_t)1000;
        while (clock_now_ns() < crash_ns)
            venue_play(venue);
        test_process_stop(&venue->server.process, SIGKILL);
        bool told_saved = saved_action(venue) >= action;

        start_server(venue);
        bool happened = gloam_client_self(venue->client)->last_action == action;
        print_message("part %d: %s\n", taken + 1,
                      told_saved ? "saved" : (happened ? "kept, untold" : "undone"));
        assert_true(happened || !told_saved);
        taken += happened;
        assert_she_has(venue, taken);
    }
}

static void a_corpse_emptied_but_never_saved_is_back_after_a_crash(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, venue->folder);
    kill_the_deer(venue);
    uint64_t saved = saved_action(venue);
    test_redis_kill(&venue->redis);
    for (int i = 0; i < MEAT; i++)
        harvest(venue);
    assert_she_has(venue, MEAT);
    assert_int_equal(saved_action(venue), saved);

    test_process_stop(&venue->server.process, SIGKILL);
    test_redis_start(&venue->redis, venue->folder);
    start_server(venue);
    assert_she_has(venue, 0);
    assert_int_equal(gloam_client_self(venue->client)->last_action, saved);
}

/* Adds up the reports that the action is saved. */
static int saved_reports(Venue *venue, uint64_t action, int *reports)
{
    gloam_client_update(venue->client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(venue->client));) {
        assert_int_not_equal(event->type, GLOAM_EVENT_DISCONNECTED);
        *reports += event->type == GLOAM_EVENT_SAVED && event->number == action;
    }
    return *reports;
}

static void a_harvest_made_while_redis_restarts_is_reported_saved_once(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, venue->folder);
    kill_the_deer(venue);
    kill(venue->redis.process.pid, SIGSTOP); /* So that it dies with the commit unanswered. */
    uint64_t action = harvest(venue);
    test_redis_kill(&venue->redis);
    WAIT_UNTIL(!is_saving(venue));
    assert_true(saved_action(venue) < action);

    test_redis_start(&venue->redis, venue->folder);
    int reports = 0;
    WAIT_UNTIL(saved_reports(venue, action, &reports));
    uint64_t next = send_harvest(venue);
    WAIT_UNTIL(saved_reports(venue, action, &reports) &&
               gloam_client_self(venue->client)->saved_action == next);
    assert_int_equal(reports, 1);
    crash_and_restart(venue);
    assert_she_has(venue, 2);
}

static json_int_t players_online(const Venue *venue)
{
    json_t *worlds = test_http_json(venue->server.admin_port, "/api/worlds");
    json_int_t players = json_integer_value(json_object_get(json_array_get(worlds, 0), "players"));
    json_decref(worlds);
    return players;
}

static void who_rejoins_while_redis_is_down_comes_back_as_they_left(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, venue->folder);
    kill_the_deer(venue);
    test_redis_kill(&venue->redis);
    uint64_t action = harvest(venue);
    WAIT_UNTIL(!is_saving(venue));
    venue_leave(venue);
    WAIT_UNTIL(players_online(venue) == 0);

    venue_join(venue, &venue->server);
    assert_she_has(venue, 1);
    assert_false(is_saving(venue));
    assert_true(saved_action(venue) < action);
    test_redis_start(&venue->redis, venue->folder);
    venue_await_saved(venue, action);
    crash_and_restart(venue);
    assert_she_has(venue, 1);
}

static void a_second_login_takes_over_what_is_not_yet_saved(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, venue->folder);
    kill_the_deer(venue);
    test_redis_kill(&venue->redis);
    uint64_t action = harvest(venue);
    uint32_t body = gloam_client_self(venue->client)->body;
    Venue old = {.client = venue->client};
    venue->client = NULL;
    venue_join(venue, &venue->server);
    WAIT_UNTIL(venue_play(venue) && !venue_play(&old));
    venue_leave(&old);
    assert_int_equal(old.reason, GLOAM_REASON_TAKEN_OVER);
    assert_int_equal(gloam_client_self(venue->client)->body, body);
    assert_she_has(venue, 1);
    assert_true(saved_action(venue) < action);
    test_redis_start(&venue->redis, venue->folder);
    venue_await_saved(venue, action);
}

static void who_hid_in_a_wall_is_on_their_own_side_of_it_after_a_crash(void **state)
{
    Venue *venue = *state;
    free(test_write_file(venue->folder, "kinds/pen.yaml",
                         "hiding_place: {role: prop, solid: true}\n"));
    free(test_write_file(venue->folder, "worlds/pen.yaml",
                         "map: |\n  ...\n  #H.\n  ...\nplayer_spawns: [[1, 2]]\n"));
    start_server(venue);
    venue_await_saved(venue, gloam_client_act(venue->client, GLOAM_ACTION_HIDE, 0, 0, -1, 0));
    WAIT_UNTIL(venue_play(venue) && gloam_client_self(venue->client)->hidden);
    crash_and_restart(venue);
    assert_true(venue_play(venue)->y == 2.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(each_saved_part_outlives_a_crash_and_the_emptied_corpse_stays_gone),
        VENUE_TEST(a_crash_at_any_moment_of_a_harvest_leaves_it_whole_or_undone),
        VENUE_TEST(a_corpse_emptied_but_never_saved_is_back_after_a_crash),
        VENUE_TEST(a_harvest_made_while_redis_restarts_is_reported_saved_once),
        VENUE_TEST(who_rejoins_while_redis_is_down_comes_back_as_they_left),
        VENUE_TEST(a_second_login_takes_over_what_is_not_yet_saved),
        VENUE_TEST(who_hid_in_a_wall_is_on_their_own_side_of_it_after_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
