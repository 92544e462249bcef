/* Cooking, dropping and giving each have two halves. A crash keeps both or neither. */
#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/rng.h"
#include "support/venue.h"

enum { MEAT = 6, FIRST_SPAN_US = 100000, MORE_SPAN_US = 20000 };

typedef struct {
    int raw, cooked, dropped, given;
} Meat;

typedef struct {
    Venue *venue;
    GloamClient *bo;
} Camp;

static int camp_setup(void **state)
{
    Camp *camp = *state = calloc(1, sizeof *camp);
    return venue_setup((void **)&camp->venue);
}

static int camp_teardown(void **state)
{
    Camp *camp = *state;
    gloam_client_destroy(camp->bo);
    int result = venue_teardown((void **)&camp->venue);
    free(camp);
    return result;
}

static int32_t item_named(const GloamClient *client, const char *name)
{
    return gloam_client_find(client, GLOAM_TABLE_ITEMS, name);
}

static int carried(const GloamClient *client, const char *name)
{
    return gloam_client_carried(client, item_named(client, name));
}

static bool both_play(Camp *camp)
{
    gloam_client_update(camp->bo, clock_now_ms());
    return venue_play(camp->venue) && gloam_client_self(camp->bo);
}

static void start_server(Camp *camp)
{
    Venue *venue = camp->venue;
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--set",
                      "worlds=camp", "--set", "store.lease_seconds=1", "--redis", venue->redis.url,
                      NULL);
    venue_join(venue, &venue->server);
    gloam_client_destroy(camp->bo);
    camp->bo = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                   .server = venue->server.address,
                                                   .name = "Bo",
                                                   .secret = "sixteen or more bytes"});
    WAIT_UNTIL(both_play(camp));
}

/* Leaves Ada and Bo beside a fire, and her with all the meat of a fawn. */
static void make_camp(Camp *camp)
{
    Venue *venue = camp->venue;
    free(test_write_file(venue->folder, "loot.yaml", "feast: {raw_meat: 6}\n"));
    free(test_write_file(venue->folder, "kinds/camp.yaml",
                         "fawn: {extends: deer, health: 1, loot: feast}\n"
                         "player: {role: player, faction: players, use.cooldown_seconds: 0,\n"
                         "         kit: {pistol: 1, ammo: 1}}\n"));
    free(test_write_file(venue->folder, "worlds/camp.yaml",
                         "map: |\n"
                         "  ..\n"
                         "  F#\n"
                         "player_spawns: [[0, 0]]\n"
                         "spawners: [{kind: fawn, creatures: 1, at: [1, 0]}]\n"));
    test_redis_start(&venue->redis, venue->folder);
    start_server(camp);
    uint64_t action = gloam_client_act(venue->client, GLOAM_ACTION_SHOOT, 0, 0, -1, UINT32_MAX);
    venue_await_saved(venue, action);
    for (int i = 0; i < MEAT; i++) {
        action = gloam_client_act(venue->client, GLOAM_ACTION_HARVEST, 0, 0, -1, 0);
        WAIT_UNTIL(both_play(camp) && carried(venue->client, "raw_meat") > i);
    }
    WAIT_UNTIL(both_play(camp) && gloam_client_self(venue->client)->saved_action == action);
}

static void assert_meat(Camp *camp, Meat expected)
{
    json_t *corpses = test_http_json(camp->venue->server.admin_port, "/api/worlds/camp/corpses");
    int dropped = 0;
    for (size_t i = 0; i < json_array_size(corpses); i++)
        dropped += (int)json_integer_value(
            json_object_get(json_object_get(json_array_get(corpses, i), "items"), "raw_meat"));
    json_decref(corpses);
    assert_int_equal(carried(camp->venue->client, "raw_meat"), expected.raw);
    assert_int_equal(carried(camp->venue->client, "cooked_meat"), expected.cooked);
    assert_int_equal(dropped, expected.dropped);
    assert_int_equal(carried(camp->bo, "raw_meat"), expected.given);
}

static uint64_t send_action(GloamClient *client, int32_t type, Meat *meat)
{
    int32_t raw = item_named(client, "raw_meat");
    meat->raw -= type == GLOAM_ACTION_CRAFT ? 1 : 2;
    meat->cooked += type == GLOAM_ACTION_CRAFT;
    meat->dropped += type == GLOAM_ACTION_DROP ? 2 : 0;
    meat->given += type == GLOAM_ACTION_GIVE ? 2 : 0;
    if (type == GLOAM_ACTION_CRAFT)
        return gloam_client_act(client, type, 0, 0, item_named(client, "cooked_meat"), 0);
    return type == GLOAM_ACTION_DROP ? gloam_client_drop(client, raw, 2)
                                     : gloam_client_give(client, 0, raw, 2);
}

/* Kills the server that long after the action is sent. Returns whether the action was kept. */
static bool act_and_crash(Camp *camp, int32_t type, uint32_t after_us, Meat *meat)
{
    Venue *venue = camp->venue;
    Meat after = *meat;
    uint64_t action = send_action(venue->client, type, &after);
    for (uint64_t end_ns = clock_now_ns() + after_us * (uint64_t)1000; clock_now_ns() < end_ns;)
        both_play(camp);
    test_process_stop(&venue->server.process, SIGKILL);
    bool told_saved = venue_play(venue)->saved_action >= action;
    start_server(camp);
    bool kept = gloam_client_self(venue->client)->last_action == action;
    print_message("action %d: %s\n", type, kept ? "kept" : "undone");
    assert_true(kept || !told_saved);
    *meat = kept ? after : *meat;
    assert_meat(camp, *meat);
    return kept;
}

static void a_crash_at_any_moment_leaves_each_whole_or_undone(void **state)
{
    Camp *camp = *state;
    Rng rng = rng_stream(test_seed(1), 0);
    make_camp(camp);
    Meat meat = {.raw = MEAT};
    assert_meat(camp, meat);
    /* The span grows, so that a slow machine gets there too. */
    for (int32_t type = GLOAM_ACTION_CRAFT; type <= GLOAM_ACTION_GIVE; type++)
        for (uint32_t span_us = FIRST_SPAN_US;
             !act_and_crash(camp, type, rng_below(&rng, span_us), &meat);)
            span_us += MORE_SPAN_US;
}

/* Redis is stopped, so all three are played and none can have been reported saved. */
static void what_redis_never_got_is_undone_on_both_sides(void **state)
{
    Camp *camp = *state;
    Venue *venue = camp->venue;
    make_camp(camp);
    test_redis_kill(&venue->redis);
    Meat meat = {.raw = MEAT};
    for (int32_t type = GLOAM_ACTION_CRAFT; type <= GLOAM_ACTION_GIVE; type++) {
        send_action(venue->client, type, &meat);
        WAIT_UNTIL(both_play(camp) && carried(venue->client, "raw_meat") == meat.raw);
    }
    WAIT_UNTIL(both_play(camp) && carried(camp->bo, "raw_meat"));
    assert_meat(camp, meat);
    test_process_stop(&venue->server.process, SIGKILL);
    test_redis_start(&venue->redis, venue->folder);
    start_server(camp);
    assert_meat(camp, (Meat){.raw = MEAT});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_crash_at_any_moment_leaves_each_whole_or_undone,
                                        camp_setup, camp_teardown),
        cmocka_unit_test_setup_teardown(what_redis_never_got_is_undone_on_both_sides, camp_setup,
                                        camp_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
