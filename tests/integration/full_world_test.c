/* A world at its limits: spawning waits, newcomers are told why, and no corpse is lost. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "sim/entities.h"
#include "sim/items.h"
#include "support/plot.h"
#include "support/scrape.h"
#include "support/store_rig.h"
#include "support/venue.h"

#define MEADOW_CORPSES "gloam:{meadow}:corpses"

/* ---- The simulation ---- */

static void spawn_until_refused(Plot *plot)
{
    Command *spawns = NEW(Command, plot->world->slot_capacity);
    for (int i = 0; i < (int)plot->world->slot_capacity; i++)
        spawns[i] = (Command){
            .type = COMMAND_SPAWN,
            .spawn = {.kind = defs_find_kind(plot->defs, "deer"), .at = cell_at(i % 100, i / 100)}};
    game_step(plot->game, spawns, plot->world->slot_capacity);
    assert_int_equal(plot_try(plot, spawns[0]), OUTCOME_FULL);
    free(spawns);
}

/* In one step. Returns how many there were. */
static uint32_t kill_everyone(Plot *plot)
{
    const World *world = plot->world;
    Command *blows = NEW(Command, world->slots_used);
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].id && world->entities[slot].role <= ROLE_CREATURE)
            blows[count++] = (Command){.type = COMMAND_DAMAGE,
                                       .entity = world->entities[slot].id,
                                       .damage.amount = FIX(10000)};
    game_step(plot->game, blows, count);
    free(blows);
    return count;
}

static int32_t in_corpses(const Plot *plot, const char *item)
{
    int32_t count = 0;
    for (uint32_t slot = 0; slot < plot->world->slots_used; slot++) {
        const Entity *entity = &plot->world->entities[slot];
        if (entity->id && entity->role == ROLE_CORPSE)
            count += items_count(plot->world, entity->items, plot_item(plot, item));
    }
    return count;
}

static void open_with_waves(Plot *plot, const char *settings)
{
    content_trial_write(plot->trial, "items.yaml", "gem: {}\n");
    content_trial_write(plot->trial, "rules/waves.yaml",
                        "reactions: [{name: wave, cooldown: 0.1, then: [{spawn: deer, at: pen, "
                        "count: 60}]}]\nstates: {open: {}}\n");
    Text world = {0};
    text_add(&world,
             "%srules: waves\nrespawn_seconds: 0\nreplace_seconds: 0\nspawn_in_sight: true\n"
             "sleep_beyond: 1\nobjects: [{class: zone, name: pen, at: [0, 60], to: [99, 99]}]\n"
             "generate: {width: 100, height: 100, walls: 0}\n",
             settings);
    plot_open(plot, text_get(&world));
    text_free(&world);
}

static void in_a_full_pool_every_death_leaves_its_corpse_and_all_else_waits(void **state)
{
    Plot *plot = *state;
    open_with_waves(plot, "max_corpses: 10\nmax_players: 3\nrot_seconds: 3\n"
                          "spawners: [{kind: deer, creatures: 1, at: [90, 90]}]\n");
    CharacterId ada = plot_join(plot, "Ada", 99, 55), bo = plot_join(plot, "Bo", 50, 55);
    const Stack gems = {plot_item(plot, "gem"), 5};
    plot_do(plot, (Command){.type = COMMAND_GRANT, .character = ada, .give = gems});
    plot_do(plot, (Command){.type = COMMAND_GRANT, .character = bo, .give = gems});
    spawn_until_refused(plot);
    const World *world = plot->world;
    assert_int_equal(entities_count(world), world->slot_capacity - 1);

    const Action drop = {.type = ACTION_DROP, .item = gems.item, .count = 2};
    assert_int_equal(plot_act(plot, ada, drop), OUTCOME_FULL);
    assert_int_equal(plot_carried(plot, ada, "gem"), 5);
    assert_int_equal(plot_try(plot, plot_claim("Cy", 1, false)), OUTCOME_FULL);
    assert_int_equal(world_character_count(world), 2);

    uint32_t deaths = kill_everyone(plot);
    assert_true(deaths > 4000);
    plot_wait(plot, 2 * plot->defs->tick_rate);
    assert_int_equal(world->counts[ROLE_CORPSE], deaths);
    assert_int_equal(world->counts[ROLE_CREATURE], 0);
    assert_int_equal(in_corpses(plot, "gem"), 10);
    assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_RESPAWN}), OUTCOME_FULL);

    plot_wait(plot, 2 * plot->defs->tick_rate + 1);
    assert_int_equal(world->counts[ROLE_CORPSE], 0);
    assert_true(world->counts[ROLE_CREATURE] > 60);
    assert_int_equal(world->counts[ROLE_CREATURE] % 60, 1); /* The waves, and the spawner's one. */
    assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_RESPAWN}), OUTCOME_DONE);
    assert_int_equal(plot_try(plot, plot_claim("Cy", 1, false)), OUTCOME_DONE);
}

static void rules_that_spawn_without_end_leave_every_player_a_place(void **state)
{
    enum { PLAYERS = 300 };
    Plot *plot = *state;
    open_with_waves(plot, "max_corpses: 1\nmax_players: 300\n");
    plot_wait(plot, 16 * plot->defs->tick_rate);
    uint32_t creatures = plot->world->counts[ROLE_CREATURE];
    assert_in_range(creatures, 4000, 4100);
    Command joins[PLAYERS + 1];
    for (int i = 0; i <= PLAYERS; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        joins[i] = plot_claim(name, 1, true);
    }
    game_step(plot->game, joins, PLAYERS + 1);
    assert_int_equal(plot->world->counts[ROLE_PLAYER], PLAYERS);
    assert_int_equal(plot->world->counts[ROLE_CREATURE], creatures);
}

/* ---- The store ---- */

/* Each holds a hide, and a key that only the archive keeps. */
static void plant_corpses(TestRedis *redis, const char *key, uint32_t count)
{
    enum { AT_ONCE = 100000 };
    for (uint32_t done = 0; done < count; done += AT_ONCE) {
        char first[16], last[16];
        snprintf(first, sizeof first, "%u", done + 1);
        snprintf(last, sizeof last, "%u", MIN(done + AT_ONCE, count));
        test_redis_ask(redis, "EVAL",
                       "for i = tonumber(ARGV[1]), tonumber(ARGV[2]) do "
                       "redis.call('HSET', KEYS[1], i, string.format(ARGV[3], i % 500, "
                       "math.floor(i / 500) % 500)) end",
                       "1", key, first, last,
                       "{\"format\":1,\"kind\":\"deer\",\"x\":%d.5,\"y\":%d.5,\"facing\":0,"
                       "\"rots_at_ms\":900000,\"items\":{\"hide\":1},\"note\":\"mine\"}",
                       NULL);
    }
}

static void reload_with_room(Keeper *keeper, uint32_t most)
{
    const Defs *defs = keeper->rig->content->defs;
    keeper_settle(keeper);
    WAIT_UNTIL(keeper_tick(keeper) == STORE_HELD &&
               store_reload(keeper->store, keeper->world, defs));
    store_limit_corpses(keeper->store, most);
    Game *old = keeper->game;
    keeper->game = game_reload(old, defs, &keeper->rig->def, store_loaded(keeper->store));
    keeper->world = game_world(keeper->game);
    game_destroy(old);
    game_step(keeper->game, NULL, 0);
    store_note_step(keeper->store, keeper->world);
    keeper_settle(keeper);
}

static void corpses_beyond_the_pool_stay_stored_and_come_back_when_there_is_room(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    plant_corpses(&rig->redis, CORPSES, 9);
    test_redis_ask(&rig->redis, "HSET", CORPSES, "10",
                   "{\"format\":1,\"kind\":\"chest\",\"x\":1.5,\"y\":1.5,\"facing\":0,"
                   "\"rots_at_ms\":0,\"container\":true,\"items\":{\"hide\":1}}",
                   NULL);
    keeper_open(keeper, "here:1");
    WAIT_UNTIL(store_poll(keeper->store).state == STORE_LOADED);
    store_limit_corpses(keeper->store, 4);
    const SavedWorld *saved = store_loaded(keeper->store);
    assert_int_equal(saved->corpse_count, 4);
    assert_int_equal(saved->corpses[2].record, 3);
    assert_int_equal(saved->corpses[3].record, 10);
    keeper_poll(keeper);
    assert_true(keeper_logs(keeper, "10 corpses are stored, but the entity pool has room for 4"));
    assert_int_equal(keeper_kill_deer(keeper), 11);

    static const uint32_t rooms[] = {2, 7, 100};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        reload_with_room(keeper, rooms[i]);
        assert_int_equal(keeper->world->counts[ROLE_CORPSE], MIN(rooms[i], 11));
        assert_string_equal(test_redis_ask(&rig->redis, "HLEN", CORPSES, NULL), "11");
        assert_int_equal(rig_stored_count(rig, CORPSES, "9", "hide"), 1);
        assert_contains(test_redis_ask(&rig->redis, "HGET", CORPSES, "9", NULL), "mine");
    }
}

static void the_most_corpses_that_are_loaded_leave_room_to_play(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "max_players: 100000\nmap: \"+HF.\\n\"\n");
    const WorldDef *def = plot->world->def;
    World *world = world_create(plot->defs, def, 1, world_most_saved_corpses(def, 0));
    assert_int_equal(world->slot_capacity, 1U << ENTITY_SLOT_BITS);
    assert_true(entities_may_spawn(world, world_most_saved_corpses(def, 0) + 4000));
    assert_int_equal(world_most_saved_corpses(def, 100007), world_most_saved_corpses(def, 0) - 7);
    world_destroy(world);
}

/* ---- A real server ---- */

static void serve(Venue *venue, const char *meadow)
{
    free(test_write_file(venue->folder, "worlds/meadow.yaml", meadow));
    test_server_start(&venue->server, venue->folder, "--config", venue->config, "--redis",
                      venue->redis.url, NULL);
}

static void stop(Venue *venue)
{
    venue_leave(venue);
    if (test_process_stop(&venue->server.process, SIGTERM) != 0)
        fail_msg("%s", test_process_output(&venue->server.process));
}

static uint32_t meadow_metric(Venue *venue, const char *name)
{
    char series[80];
    snprintf(series, sizeof series, "gloam_%s{world=\"meadow\"", name);
    return (uint32_t)test_metric(&venue->server, series);
}

static int spawn_hundred(Venue *venue)
{
    TestResponse response =
        test_http_with(venue->server.admin_port, "POST", "/api/worlds/meadow/spawn", NULL,
                       "{\"kind\":\"deer\",\"x\":400,\"y\":400,\"count\":100}");
    if (response.status != 200)
        assert_contains(response.body, "the world has no room for 100 more");
    free(response.head);
    return response.status;
}

/* With GLOAM_TEST_LARGE=1 there are more corpses than any pool holds. */
static void a_server_keeps_more_corpses_than_its_limits_allow_and_says_so(void **state)
{
#define WIDE "generate: {width: 500, height: 500, walls: 0}\nsleep_beyond: 1\nmax_players: 9\n"
    Venue *venue = *state;
    const uint32_t planted = test_is_large() ? 1100000 : 6000;
    const uint32_t in_play = MIN(planted, (1U << ENTITY_SLOT_BITS) - 4096 - 9);
    TestProcess *server = &venue->server.process;
    test_redis_start(&venue->redis, NULL);
    plant_corpses(&venue->redis, MEADOW_CORPSES, planted);
    serve(venue, WIDE "max_corpses: 1000\n");
    test_process_await(server, "and max_corpses is 1000, so spawners wait");
    if (planted > in_play)
        test_process_await(server, "1100000 corpses are stored, but the entity pool has room for");
    assert_null(strstr(test_process_output(server), "entity pool is full"));

    uint32_t spawned = 0;
    while (spawn_hundred(venue) == 200)
        spawned += 100;
    assert_int_equal(spawned, 4000);
    test_process_await(server, "its entity pool is full or nearly so");
    WAIT_UNTIL(meadow_metric(venue, "entities") == in_play + spawned);
    assert_int_equal(meadow_metric(venue, "max_entities"), in_play + 4096 + 9);
    venue_join(venue, &venue->server);
    venue_leave(venue);

    free(test_write_file(venue->folder, "worlds/meadow.yaml", WIDE "max_corpses: 1\n"));
    kill(server->pid, SIGHUP);
    test_process_await(server, "info reloaded");
    WAIT_UNTIL(meadow_metric(venue, "max_corpses") == 1);
    assert_int_equal(meadow_metric(venue, "corpses"), in_play);
    assert_int_equal(meadow_metric(venue, "creatures_alive"), spawned);
    /* The reload writes the whole world, which may take longer than a stop allows. */
    venue_join(venue, &venue->server);
    venue_await_saved(venue, venue_act(venue));
    stop(venue);

    serve(venue, WIDE "max_corpses: 1\n");
    WAIT_UNTIL(meadow_metric(venue, "corpses") == in_play);
    stop(venue);
    assert_int_equal(strtoul(test_redis_ask(&venue->redis, "HLEN", MEADOW_CORPSES, NULL), NULL, 10),
                     planted);
}

static void check_refused(Venue *venue, const char *name, const char *words)
{
    GloamClient *client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                              .server = venue->server.address,
                                                              .name = name,
                                                              .secret = "sixteen or more bytes"});
    const GloamEvent *event = NULL;
    WAIT_UNTIL((gloam_client_update(client, clock_now_ms()),
                (event = gloam_client_next_event(client)) && event->type == GLOAM_EVENT_REFUSED));
    assert_string_equal(gloam_reason_name(event->reason), "full");
    assert_contains(event->text, words);
    gloam_client_destroy(client);
}

static void too_many_players_or_characters_are_refused_with_the_cause(void **state)
{
    Venue *venue = *state;
    test_redis_start(&venue->redis, NULL);
    serve(venue, PLOT_FIELD "max_players: 1\n");
    venue_join(venue, &venue->server);
    check_refused(venue, "Bo", "no room for another player");
    test_process_await(&venue->server.process, "max_players is 1, so others are refused");
    stop(venue);

    serve(venue, PLOT_FIELD "max_characters: 1\n");
    check_refused(venue, "Bo", "no room for a new character");
    test_process_await(&venue->server.process, "max_characters is 1, so new names are refused");
    assert_int_equal(meadow_metric(venue, "characters"), 1);
    assert_int_equal(meadow_metric(venue, "max_characters"), 1);
    venue_join(venue, &venue->server);
    stop(venue);
    assert_string_equal(test_redis_ask(&venue->redis, "HKEYS", "gloam:{meadow}:characters", NULL),
                        "ada\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLOT_TEST(in_a_full_pool_every_death_leaves_its_corpse_and_all_else_waits),
        PLOT_TEST(rules_that_spawn_without_end_leave_every_player_a_place),
        PLOT_TEST(the_most_corpses_that_are_loaded_leave_room_to_play),
        RIG_TEST(corpses_beyond_the_pool_stay_stored_and_come_back_when_there_is_room),
        VENUE_TEST(a_server_keeps_more_corpses_than_its_limits_allow_and_says_so),
        VENUE_TEST(too_many_players_or_characters_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
