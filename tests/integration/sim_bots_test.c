/* What the bots can do, each in a small world made to need it. */
#include <stdlib.h>

#include "base/text.h"
#include "bots/swarm.h"
#include "support/server.h"

/* No shipped name, so a bot that knew one would fail. Everyone is quick, and so is the test. */
static const char kinds[] =
    "player: {role: player, faction: players, health: 100, radius: 0.3,\n"
    "         speed: {sneak: 3, walk: 6, run: 11}, kit: {spear: 1}}\n"
    "goat: {extends: deer, health: 20, loot: goat}\n"
    "ogre: {extends: bear, health: 9000, attack.damage: 500}\n"
    "heckler: {brain: heckler, faction: hecklers, health: 9, speed: {walk: 1, run: 1}}\n";
/* It is hostile for a moment, some time after the bot has come. */
static const char heckler[] =
    "states:\n"
    "  lull: {mood: calm, do: {wait: 0.6}, transitions: [{when: done, to: rant}]}\n"
    "  rant: {mood: hostile, do: {wait: 0.6}, transitions: [{when: done, to: rest}]}\n"
    "  rest: {mood: calm, do: {wait: 8}, transitions: [{when: done, to: rant}]}\n";
static const char items[] =
    "spear: {weapon: {type: melee, damage: 10, reach_cells: 2, cooldown_seconds: 0.2}}\n"
    "horn: {}\n"
    "wool: {}\n";

typedef struct {
    char *folder;
    TestServer server;
    Swarm *swarm;
    Tally tally;
} Trial;

static int setup(void **state)
{
    Trial *trial = *state = NEW(Trial, 1);
    return test_folder_setup((void **)&trial->folder);
}

static int teardown(void **state)
{
    Trial *trial = *state;
    swarm_destroy(trial->swarm);
    tally_free(&trial->tally);
    test_server_free(&trial->server);
    int result = test_folder_teardown((void **)&trial->folder);
    free(trial);
    return result;
}

/* One bot, in that world. */
static void begin(Trial *trial, const Behaviour *behaviour, const char *world)
{
    char *config = test_write_file(trial->folder, "gloam.yaml", "content: shipped\nworlds: [w]\n");
    free(test_write_file(trial->folder, "kinds/own.yaml", kinds));
    free(test_write_file(trial->folder, "brains/heckler.yaml", heckler));
    free(test_write_file(trial->folder, "items.yaml", items));
    free(test_write_file(trial->folder, "loot.yaml", "goat: {horn: 2, wool: 1}\n"));
    free(test_write_file(trial->folder, "worlds/w.yaml", world));
    test_server_start(&trial->server, trial->folder, "--config", config, NULL);
    free(config);
    SwarmPlan plan = {.server = trial->server.address,
                      .prefix = "bot",
                      .behaviour = behaviour,
                      .clients = 1,
                      .joins_per_second = 1,
                      .seed = test_seed(1)};
    trial->swarm = swarm_create(&plan, &trial->tally);
}

static const Tally *play(Trial *trial)
{
    swarm_step(trial->swarm, BOT_ACTIVE);
    return &trial->tally;
}

static bool has_passed(Trial *trial, double x)
{
    play(trial);
    const GloamSelf *self = gloam_client_self(bot_client(swarm_bot(trial->swarm, 0)));
    return self && self->x > x;
}

static void a_walker_finds_its_way_out_of_a_hut_whose_door_faces_away(void **state)
{
    Trial *trial = *state;
    begin(trial, &behaviour_walk,
          "map: |\n"
          "  ........................................\n"
          "  .#####..................................\n"
          "  .+.#.#..................................\n"
          "  .#...#..................................\n"
          "  .#####..................................\n"
          "player_spawns: [[4, 2]]\n");
    WAIT_UNTIL(has_passed(trial, 10));
    assert_int_equal(trial->tally.dropped, 0);
}

static void a_hunter_gets_round_walls_to_its_prey_and_takes_every_part(void **state)
{
    Trial *trial = *state;
    begin(trial, &behaviour_hunt,
          "map: |\n"
          "  ..#...#.....\n"
          "  ..#.#.#.....\n"
          "  ....#.+.....\n"
          "player_spawns: [[0, 0]]\n"
          "spawners: [{kind: goat, creatures: 1, at: [10, 1]}]\n");
    WAIT_UNTIL(play(trial)->harvests_saved == 3);
    assert_int_equal(trial->tally.kills, 1);
    assert_int_equal(trial->tally.hits, 2);
    assert_int_equal(trial->tally.shots, 0);
    json_t *corpses = test_http_json(trial->server.admin_port, "/api/worlds/w/corpses");
    assert_int_equal(json_array_size(corpses), 0);
    json_decref(corpses);
}

static void a_hunter_who_is_killed_respawns_and_fights_on(void **state)
{
    Trial *trial = *state;
    begin(trial, &behaviour_hunt,
          "map: |\n"
          "  ....\n"
          "respawn_seconds: 0.2\n"
          "spawners: [{kind: ogre, creatures: 1}]\n");
    WAIT_UNTIL(play(trial)->deaths == 1);
    uint64_t hits = trial->tally.hits;
    WAIT_UNTIL(play(trial)->deaths == 2);
    assert_true(trial->tally.hits > hits);
    assert_int_equal(trial->tally.kills, 0);
}

static const GloamClient *client_after_play(Trial *trial)
{
    play(trial);
    return bot_client(swarm_bot(trial->swarm, 0));
}

static void a_hider_shuts_the_door_behind_itself(void **state)
{
    Trial *trial = *state;
    begin(trial, &behaviour_hide,
          "map: |\n"
          "  .+......................................\n"
          "player_spawns: [[0, 0]]\n");
    WAIT_UNTIL(play(trial)->doors == 2 && has_passed(trial, 4));
    assert_true(gloam_client_cell(client_after_play(trial), 1, 0) & GLOAM_STOPS_FEET);
}

static void a_hider_gets_into_a_closet_and_comes_out_when_all_is_calm(void **state)
{
    Trial *trial = *state;
    begin(trial, &behaviour_hide,
          "map: |\n"
          "  H.....~.\n"
          "player_spawns: [[5, 0]]\n"
          "spawners: [{kind: heckler, creatures: 1, at: [7, 0]}]\n");
    WAIT_UNTIL(play(trial)->hides == 1 && gloam_client_self(client_after_play(trial))->hidden);
    WAIT_UNTIL(!gloam_client_self(client_after_play(trial))->hidden);
    assert_true(trial->tally.hides == 1 && trial->tally.covers == 0);
}

static void a_hider_crouches_on_the_far_side_of_low_cover(void **state)
{
    Trial *trial = *state;
    begin(trial, &behaviour_hide,
          "map: |\n"
          "  .......~.\n"
          "  ...=...~.\n"
          "  .......~.\n"
          "player_spawns: [[5, 1]]\n"
          "spawners: [{kind: heckler, creatures: 1, at: [8, 1]}]\n");
    WAIT_UNTIL(play(trial)->covers == 1);
    const GloamClient *client = client_after_play(trial);
    const GloamSelf *self = gloam_client_self(client);
    assert_true(floor(self->x) == 2 && floor(self->y) == 1);
    assert_true(gloam_client_entity(client, self->body)->low);
}

/* A shipped world, with quicker players. */
/* With no behaviour, some of each. */
static void crowd_into(Trial *trial, const char *world, const Behaviour *behaviour)
{
    char *config = test_write_file(trial->folder, "gloam.yaml", "content: shipped\n");
    Text only = {0};
    text_add(&only, "worlds=%s", world);
    test_server_start(&trial->server, trial->folder, "--config", config, "--set", text_get(&only),
                      "--set", "kinds.player.speed.walk=8", "--set", "kinds.player.speed.run=11",
                      NULL);
    text_free(&only);
    free(config);
    SwarmPlan plan = {.server = trial->server.address,
                      .prefix = "bot",
                      .behaviour = behaviour,
                      .mix = mix_even(),
                      .clients = 45,
                      .joins_per_second = 500,
                      .seed = test_seed(1)};
    trial->swarm = swarm_create(&plan, &trial->tally);
}

static void hiders_use_the_doors_and_closets_of_the_manor(void **state)
{
    Trial *trial = *state;
    crowd_into(trial, "manor", &behaviour_hide);
    WAIT_UNTIL(play(trial)->doors >= 2 && trial->tally.hides > 0);
    assert_int_equal(trial->tally.dropped + trial->tally.shots + trial->tally.strikes, 0);
}

static void a_mixed_crowd_both_fights_and_takes_cover_at_the_outpost(void **state)
{
    Trial *trial = *state;
    crowd_into(trial, "outpost", NULL);
    WAIT_UNTIL(play(trial)->covers > 0 && trial->tally.shots > 0);
    assert_int_equal(trial->tally.dropped, 0);
}

int main(void)
{
#define TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)
    const struct CMUnitTest tests[] = {
        TEST(a_walker_finds_its_way_out_of_a_hut_whose_door_faces_away),
        TEST(a_hunter_gets_round_walls_to_its_prey_and_takes_every_part),
        TEST(a_hunter_who_is_killed_respawns_and_fights_on),
        TEST(a_hider_shuts_the_door_behind_itself),
        TEST(a_hider_gets_into_a_closet_and_comes_out_when_all_is_calm),
        TEST(a_hider_crouches_on_the_far_side_of_low_cover),
        TEST(hiders_use_the_doors_and_closets_of_the_manor),
        TEST(a_mixed_crowd_both_fights_and_takes_cover_at_the_outpost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
