/* Reloading the content of a real server, on a real Redis, with a client connected. */
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/scrape.h"
#include "support/venue.h"

#define CORPSES "gloam:{meadow}:corpses"
#define CONFIG "content: shipped\nstore: {lease_seconds: 1, save_every_seconds: 600}\n"
#define SPAWN "player_spawns: [[1, 1]]\nhunger: false\n"
#define OPEN_MAP "map: |\n  ........\n  ........\n  ........\n" SPAWN
#define GEM "gem: {}\n"
#define YETI "yeti: {extends: deer}\n"

static void save(Venue *venue, const char *name, const char *text)
{
    free(test_write_file(venue->folder, name, text));
}

/* A yeti's corpse lies beside the spawn, and a deer's farther off. */
static void start(Venue *venue, const char *flag)
{
    save(venue, "gloam.yaml", CONFIG "worlds: [meadow, cave]\n");
    save(venue, "worlds/meadow.yaml", OPEN_MAP);
    save(venue, "items.yaml", GEM);
    save(venue, "kinds/own.yaml", YETI);
    test_redis_start(&venue->redis, NULL);
    test_redis_ask(&venue->redis, "HSET", CORPSES, "1",
                   "{\"format\":1,\"kind\":\"yeti\",\"x\":2.5,\"y\":1.5,\"facing\":0,"
                   "\"rots_at_ms\":900000,\"items\":{\"gem\":5,\"hide\":2}}",
                   "2",
                   "{\"format\":1,\"kind\":\"deer\",\"x\":1.5,\"y\":0.5,\"facing\":0,"
                   "\"rots_at_ms\":900000,\"items\":{\"gem\":7,\"ichor\":1}}",
                   NULL);
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, "--set", "kinds.player.use.cooldown_seconds=0", flag, NULL);
    venue_join(venue, &venue->server);
}

static int times_logged(Venue *venue, const char *part)
{
    int count = 0;
    venue_play(venue);
    for (const char *at = test_process_output(&venue->server.process); (at = strstr(at, part));
         at++)
        count++;
    return count;
}

static void await_welcome(Venue *venue, uint64_t count)
{
    WAIT_UNTIL(venue_play(venue) && gloam_client_stats(venue->client)->welcomes == count);
    assert_int_equal(venue->reason, 0);
}

static void reload(Venue *venue)
{
    int before = times_logged(venue, "info reloaded");
    uint64_t welcomes = gloam_client_stats(venue->client)->welcomes;
    kill(venue->server.process.pid, SIGHUP);
    WAIT_UNTIL(times_logged(venue, "info reloaded") > before);
    await_welcome(venue, welcomes + 1);
}

/* Under a sanitizer, a leak makes the status something else. */
static void stop(Venue *venue)
{
    venue_leave(venue);
    if (test_process_stop(&venue->server.process, SIGTERM) != 0)
        fail_msg("%s", test_process_output(&venue->server.process));
}

static int32_t item_named(const Venue *venue, const char *name)
{
    return gloam_client_find(venue->client, GLOAM_TABLE_ITEMS, name);
}

static int32_t carried(const Venue *venue, const char *name)
{
    return gloam_client_carried(venue->client, item_named(venue, name));
}

static const GloamEntity *seen(Venue *venue, const char *kind)
{
    venue_play(venue);
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(venue->client, i)); i++)
        if (entity->kind == gloam_client_find(venue->client, GLOAM_TABLE_KINDS, kind))
            return entity;
    return NULL;
}

static uint64_t harvest(Venue *venue, const char *kind, const char *item)
{
    WAIT_UNTIL(seen(venue, kind));
    int32_t before = carried(venue, item);
    uint64_t action = gloam_client_act(venue->client, GLOAM_ACTION_HARVEST, 0,
                                       seen(venue, kind)->id, item_named(venue, item), 0);
    WAIT_UNTIL(venue_play(venue)->last_action == action && carried(venue, item) == before + 1);
    return action;
}

static const char *stored(Venue *venue, const char *key, const char *field)
{
    return test_redis_ask(&venue->redis, "HGET", key, field, NULL);
}

static void walk_east(Venue *venue, double cells)
{
    double from = venue_play(venue)->x;
    gloam_client_steer(venue->client, true, 0, GLOAM_GAIT_WALK, 0);
    WAIT_UNTIL(venue_play(venue)->x > from + cells);
}

static void a_changed_number_and_a_new_kind_and_item_reach_a_player_who_keeps_all(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    uint64_t action = harvest(venue, "yeti", "gem");
    GloamSelf before = *venue_play(venue);

    save(venue, "items.yaml", "amber: {}\n" GEM);
    save(venue, "kinds/own.yaml",
         "auk: {extends: deer}\n" YETI "player: {extends: player, health: 250}\n");
    save(venue, "worlds/meadow.yaml",
         OPEN_MAP "spawners: [{kind: auk, creatures: 1, at: [6, 1]}]\n");
    reload(venue);
    const GloamSelf *self = venue_play(venue);
    assert_true(self->max_health == 250 && self->health == before.health);
    assert_true(self->x == before.x && self->y == before.y);
    assert_int_equal(self->last_action, action);
    assert_true(item_named(venue, "amber") >= 0);
    assert_int_equal(carried(venue, "gem"), 1);
    WAIT_UNTIL(seen(venue, "auk"));
    venue_await_saved(venue, action);
    assert_int_equal(harvest(venue, "yeti", "gem"), action + 1);
    stop(venue);
}

/* Moves that were on their way have far higher numbers than those after the new welcome. */
static void a_player_who_is_walking_walks_on(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    gloam_client_impair(venue->client, 0, 200, 0);
    gloam_client_steer(venue->client, true, M_PI, GLOAM_GAIT_WALK, 0);
    WAIT_UNTIL(venue_play(venue)->last_input > 30);
    reload(venue);
    WAIT_UNTIL(venue_play(venue)->last_input > 0);
    assert_true(venue_play(venue)->last_input < 30);
    walk_east(venue, 1);
    stop(venue);
}

static void a_mistake_is_refused_whole_and_fixed_settings_get_a_warning(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    save(venue, "items.yaml", "amber: {}\n" GEM);
    save(venue, "kinds/own.yaml", "yeti: {extends: deer, helth: 3}\n");
    kill(venue->server.process.pid, SIGHUP);
    WAIT_UNTIL(times_logged(venue, "reload refused; the old content runs on"));
    assert_int_equal(times_logged(venue, "own.yaml:1: unknown setting `helth`"), 1);
    harvest(venue, "yeti", "gem");
    assert_int_equal(item_named(venue, "amber"), -1);
    assert_int_equal(gloam_client_stats(venue->client)->welcomes, 1);

    save(venue, "kinds/own.yaml", YETI);
    save(venue, "gloam.yaml", CONFIG "worlds: [meadow, cave]\ntick_rate: 30\nnet.max_clients: 7\n");
    reload(venue);
    assert_int_equal(times_logged(venue, "`tick_rate` cannot change"), 1);
    assert_int_equal(times_logged(venue, "`net.max_clients` cannot change"), 1);
    assert_int_equal(times_logged(venue, "cannot change"), 2);
    assert_int_equal(gloam_client_world(venue->client)->tick_rate, 20);
    assert_true(item_named(venue, "amber") >= 0);
    stop(venue);
}

static void a_player_and_corpses_that_a_map_walls_in_come_out(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    save(venue, "worlds/meadow.yaml",
         "map: |\n  #.##.....\n  #..#.....\n  ####.....\nplayer_spawns: [[7, 1]]\n");
    reload(venue);
    assert_int_equal(gloam_client_world(venue->client)->width, 9);
    assert_true(gloam_client_cell(venue->client, 3, 1) & GLOAM_STOPS_FEET);
    assert_int_equal((int)venue_play(venue)->x, 4);
    WAIT_UNTIL(seen(venue, "yeti") && seen(venue, "deer"));
    assert_true(seen(venue, "yeti")->x > 4 && seen(venue, "deer")->x > 4);
    venue_await_saved(venue, harvest(venue, "yeti", "gem"));
    assert_contains(stored(venue, CORPSES, "2"), "\"x\":4.5");
    stop(venue);
}

static void remove_and_restore(Venue *venue)
{
    harvest(venue, "yeti", "gem");
    save(venue, "items.yaml", "");
    save(venue, "kinds/own.yaml", "");
    reload(venue);
    assert_int_equal(item_named(venue, "gem"), -1);
    harvest(venue, "deer", "ichor");
    WAIT_UNTIL(!seen(venue, "deer"));
    reload(venue);

    save(venue, "items.yaml", GEM);
    save(venue, "kinds/own.yaml", YETI);
    reload(venue);
    assert_int_equal(carried(venue, "gem"), 1);
    assert_int_equal(carried(venue, "ichor"), 1);
    harvest(venue, "yeti", "gem");
    harvest(venue, "deer", "gem");
}

static void check_final_records(Venue *venue)
{
    stop(venue);
    assert_contains(stored(venue, CORPSES, "1"), "\"items\":{\"hide\":2,\"gem\":3}");
    assert_contains(stored(venue, CORPSES, "2"), "\"items\":{\"gem\":6}");
}

static void a_kind_and_an_item_that_are_removed_come_back_with_a_later_reload(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    remove_and_restore(venue);
    check_final_records(venue);
    assert_contains(stored(venue, "gloam:{meadow}:characters", "ada"), "\"gem\":3");
}

static void a_guest_gets_a_removed_item_back_too(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    venue_leave(venue);
    venue->client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                        .server = venue->server.address,
                                                        .name = "Gus",
                                                        .guest = true});
    WAIT_UNTIL(venue_play(venue));
    remove_and_restore(venue);
    check_final_records(venue);
    assert_string_equal(stored(venue, "gloam:{meadow}:characters", "gus"), "(nil)");
}

static void reloads_lose_nothing_while_redis_is_away(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    test_redis_kill(&venue->redis);
    remove_and_restore(venue);
    assert_int_equal(venue_play(venue)->saved_action, 0);
    test_redis_start(&venue->redis, NULL);
    venue_await_saved(venue, 4);
    check_final_records(venue);
}

static void what_is_removed_is_in_the_store_after_a_crash(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    harvest(venue, "yeti", "gem");
    save(venue, "items.yaml", "");
    save(venue, "kinds/own.yaml", "");
    reload(venue);
    venue_await_saved(venue, harvest(venue, "deer", "ichor"));
    test_process_stop(&venue->server.process, SIGKILL);
    assert_contains(stored(venue, CORPSES, "1"), "\"gem\":4");
    assert_contains(stored(venue, CORPSES, "2"), "\"items\":{\"gem\":7}");
    assert_contains(stored(venue, "gloam:{meadow}:characters", "ada"), "\"gem\":1");
}

static void worlds_that_are_added_start_and_those_that_are_removed_save_and_stop(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    venue_act(venue);
    test_redis_ask(&venue->redis, "SET", "gloam:{bog}:meta", "no hash", NULL);
    save(venue, "worlds/moor.yaml", OPEN_MAP);
    save(venue, "worlds/bog.yaml", OPEN_MAP);
    save(venue, "gloam.yaml", CONFIG "worlds: [moor, bog, cave]\n");
    kill(venue->server.process.pid, SIGHUP);
    WAIT_UNTIL(times_logged(venue, "meadow: stopped") && times_logged(venue, "bog: not served"));
    WAIT_UNTIL(!venue_play(venue) || venue->reason);
    assert_int_equal(venue->reason, GLOAM_REASON_SHUTDOWN);
    assert_contains(stored(venue, "gloam:{meadow}:characters", "ada"), "\"last_action\":1");
    assert_string_equal(test_redis_ask(&venue->redis, "GET", "gloam:{meadow}:lease", NULL),
                        "(nil)");

    venue_join(venue, &venue->server);
    assert_string_equal(gloam_client_world(venue->client)->name, "moor");
    json_t *worlds = test_http_json(venue->server.admin_port, "/api/worlds");
    assert_int_equal(json_array_size(worlds), 2);
    json_decref(worlds);
    stop(venue);
}

static void a_standby_takes_the_world_over_with_the_content_that_it_reloaded(void **state)
{
    Venue *venue = *state;
    start(venue, NULL);
    test_server_launch(&venue->other, venue->folder, "--config", venue->config, "--redis",
                       venue->redis.url, NULL);
    test_process_await(&venue->other.process, "meadow: another server holds its lease");
    save(venue, "items.yaml", "amber: {}\n" GEM);
    kill(venue->other.process.pid, SIGHUP);
    test_process_await(&venue->other.process, "info reloaded");
    stop(venue);
    venue_join(venue, &venue->other);
    assert_true(item_named(venue, "amber") >= 0);
    harvest(venue, "yeti", "gem");
}

static void save_by_rename(Venue *venue, const char *name, const char *text)
{
    char *draft = test_write_file(venue->folder, "kinds/.draft.tmp", text);
    Text path = {0};
    text_add(&path, "%s/%s", venue->folder, name);
    assert_int_equal(rename(draft, text_get(&path)), 0);
    text_free(&path);
    free(draft);
}

static void with_watch_a_burst_of_saves_is_one_reload_and_a_mended_mistake_another(void **state)
{
    Venue *venue = *state;
    start(venue, "--watch");
    save(venue, "kinds/new.yaml", "auk: {extends: deer, loot: {amber: 1}}\n");
    save_by_rename(venue, "items.yaml", "amber: {}\n" GEM);
    await_welcome(venue, 2);
    assert_true(gloam_client_find(venue->client, GLOAM_TABLE_KINDS, "auk") >= 0);

    save(venue, "worlds/meadow.yaml", "map: ../plans/meadow.txt\n" SPAWN);
    WAIT_UNTIL(times_logged(venue, "reload refused"));
    save(venue, "plans/meadow.txt", "....\n....\n");
    await_welcome(venue, 3);
    assert_int_equal(gloam_client_world(venue->client)->width, 4);
    assert_int_equal(times_logged(venue, "a file changed"), 3);
    stop(venue);
}

/* A world reserves tens of megabytes that it never touches. */
static void reloads_leave_reserved_memory_untouched(void **state)
{
#if defined(__SANITIZE_ADDRESS__) || defined(TEST_UNDER_TSAN)
    skip(); /* Each has its own allocator, which holds on to what is freed. */
#endif
    Venue *venue = *state;
    start(venue, NULL);
    double before = test_metric(&venue->server, "process_resident_memory_bytes");
    for (int i = 0; i < 4; i++)
        reload(venue);
    assert_in_range(test_metric(&venue->server, "process_resident_memory_bytes"), 1, before + 20e6);
    stop(venue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_changed_number_and_a_new_kind_and_item_reach_a_player_who_keeps_all),
        VENUE_TEST(a_player_who_is_walking_walks_on),
        VENUE_TEST(a_mistake_is_refused_whole_and_fixed_settings_get_a_warning),
        VENUE_TEST(a_player_and_corpses_that_a_map_walls_in_come_out),
        VENUE_TEST(a_kind_and_an_item_that_are_removed_come_back_with_a_later_reload),
        VENUE_TEST(a_guest_gets_a_removed_item_back_too),
        VENUE_TEST(reloads_leave_reserved_memory_untouched),
        VENUE_TEST(reloads_lose_nothing_while_redis_is_away),
        VENUE_TEST(what_is_removed_is_in_the_store_after_a_crash),
        VENUE_TEST(worlds_that_are_added_start_and_those_that_are_removed_save_and_stop),
        VENUE_TEST(a_standby_takes_the_world_over_with_the_content_that_it_reloaded),
        VENUE_TEST(with_watch_a_burst_of_saves_is_one_reload_and_a_mended_mistake_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
