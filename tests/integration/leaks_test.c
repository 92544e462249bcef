/* Reads the datagrams that a real server sends to Ada's client. Each test first finds no trace of
 * a secret, and then lets the secret out and finds it by the same means. */
#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "client/gloam_client.h"
#include "support/server.h"
#include "support/tape.h"
#include "support/wire.h"

typedef struct {
    GloamClient *client;
    uint64_t answered;
    GloamEvent outcome;
} Player;

typedef struct {
    char *folder;
    TestServer server;
    Relay relay;
    Tape tape;
    Player ada, bob;
} Trial;

static int setup(void **state)
{
    Trial *trial = *state = NEW(Trial, 1);
    return test_folder_setup((void **)&trial->folder);
}

static int teardown(void **state)
{
    Trial *trial = *state;
    gloam_client_destroy(trial->ada.client);
    gloam_client_destroy(trial->bob.client);
    relay_close(&trial->relay);
    tape_free(&trial->tape);
    test_server_free(&trial->server);
    int result = test_folder_teardown((void **)&trial->folder);
    free(trial);
    return result;
}

static void serve(Trial *trial, const char *world)
{
    char *config = test_write_file(trial->folder, "gloam.yaml", "content: shipped\nworlds: [w]\n");
    free(test_write_file(trial->folder, "worlds/w.yaml", world));
    test_server_start(&trial->server, trial->folder, "--config", config, NULL);
    free(config);
    relay_open(&trial->relay, trial->server.game_port, 1);
    tape_start(&trial->tape, &trial->relay);
}

static void update(Player *player)
{
    if (!player->client)
        return;
    gloam_client_update(player->client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(player->client));) {
        if (event->type == GLOAM_EVENT_OUTCOME) {
            player->answered = event->number;
            player->outcome = *event;
        }
    }
}

static bool play(Trial *trial)
{
    relay_pump(&trial->relay);
    update(&trial->ada);
    update(&trial->bob);
    return true;
}

#define PLAY_UNTIL(trial, condition) WAIT_UNTIL(play(trial) && (condition))

/* Only Ada's datagrams pass the tape. */
static GloamClient *join(Trial *trial, Player *player, const char *name)
{
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d",
             player == &trial->ada ? trial->relay.own.port : trial->server.game_port);
    player->client = gloam_client_create(&(GloamOptions){
        .size = sizeof(GloamOptions), .server = address, .name = name, .guest = true});
    PLAY_UNTIL(trial, gloam_client_self(player->client));
    return player->client;
}

static GloamEvent act(Trial *trial, Player *player, int32_t action, uint32_t target)
{
    do {
        uint64_t number = gloam_client_act(player->client, action, 0, target, -1, 0);
        PLAY_UNTIL(trial, player->answered == number);
    } while (player->outcome.outcome == GLOAM_OUTCOME_TOO_SOON);
    return player->outcome;
}

static void play_ticks(Trial *trial, uint32_t count)
{
    uint32_t end = gloam_client_tick(trial->ada.client) + count;
    PLAY_UNTIL(trial, gloam_client_tick(trial->ada.client) >= end);
}

static const GloamEntity *find(const GloamClient *client, const char *kind, int row)
{
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(client, i)); i++)
        if (entity->kind == gloam_client_find(client, GLOAM_TABLE_KINDS, kind) &&
            (row < 0 || floor(entity->y) == row))
            break;
    return entity;
}

static uint32_t records_of(const Trial *trial, const char *kind)
{
    return tape_count_records(&trial->tape,
                              gloam_client_find(trial->ada.client, GLOAM_TABLE_KINDS, kind));
}

static bool first_bytes_hold(const Tape *tape, uint32_t length, uint32_t id)
{
    Text first = tape->bytes;
    first.length = length;
    return wire_holds_id(&first, id);
}

static void a_hidden_player_leaves_no_trace_until_they_come_out(void **state)
{
    Trial *trial = *state;
    serve(trial, "map: |\n  .H..\nplayer_spawns: [[0, 0]]\n");
    GloamClient *bob = join(trial, &trial->bob, "Bartholomew");
    assert_int_equal(act(trial, &trial->bob, GLOAM_ACTION_SHOOT, 0).outcome, GLOAM_OUTCOME_MISSED);
    assert_int_equal(act(trial, &trial->bob, GLOAM_ACTION_HIDE, 0).outcome, GLOAM_OUTCOME_DONE);
    uint32_t hidden = gloam_client_self(bob)->body;

    GloamClient *ada = join(trial, &trial->ada, "Ada");
    gloam_client_move(bob, true, 1, GLOAM_GAIT_SPRINT, 2);
    assert_int_equal(act(trial, &trial->bob, GLOAM_ACTION_RELOAD, 0).outcome, GLOAM_OUTCOME_DONE);
    play_ticks(trial, 10);
    assert_int_equal(trial->tape.events.count, 0);
    /* She feels about for him in every way that she can. */
    assert_int_equal(act(trial, &trial->ada, GLOAM_ACTION_GIVE, 0).outcome, GLOAM_OUTCOME_GONE);
    assert_int_equal(act(trial, &trial->ada, GLOAM_ACTION_GIVE, hidden).outcome,
                     GLOAM_OUTCOME_GONE);
    assert_int_equal(act(trial, &trial->ada, GLOAM_ACTION_HIDE, 0).outcome, GLOAM_OUTCOME_DONE);
    play_ticks(trial, 5);
    assert_false(wire_holds_id(&trial->tape.bytes, hidden));
    assert_false(tape_holds_text(&trial->tape, "Bartholomew"));
    assert_int_equal(gloam_client_entity_count(ada), 2);

    act(trial, &trial->bob, GLOAM_ACTION_UNHIDE, 0);
    PLAY_UNTIL(trial, !gloam_client_self(bob)->hidden && gloam_client_entity_count(ada) == 3);
    assert_true(wire_holds_id(&trial->tape.bytes, gloam_client_self(bob)->body));
    assert_true(tape_holds_text(&trial->tape, "Bartholomew"));
}

#define POINT(class, column, row, properties)                                                      \
    "<object id='" #row #column "' class='" class "' x='" #column ".5' y='" #row ".5'><point/>"    \
                                                  "<properties>" properties                        \
                                                  "</properties></object>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"

/* A closet and a mimic's spot lie one above the other, farther off than a mimic can see. */
static void serve_twins(Trial *trial)
{
    Text map = {0};
    text_add(&map, "<map orientation='orthogonal' width='20' height='3' tilewidth='1' "
                   "tileheight='1'><objectgroup name='things'>");
    text_add(&map, POINT("player_spawn", 1, 2, ""));
    text_add(&map, POINT("hiding_place", 15, 0, ""));
    text_add(&map, POINT("mimic_spot", 15, 2, PROPERTY("prop", "hiding_place")));
    text_add(&map, POINT("spawner", 18, 2, PROPERTY("kind", "mimic")));
    text_add(&map, "</objectgroup></map>");
    free(test_write_file(trial->folder, "worlds/w.tmx", text_get(&map)));
    text_free(&map);
    serve(trial, "map: w.tmx\nterrain: {empty: floor}\n");
}

/* Its one record, encoded again without the id and the row. */
static Text anonymous_record(const Tape *tape, uint32_t id)
{
    Text bytes = {0};
    for (uint32_t i = 0; i < tape->records.count; i++) {
        WireEntity record = tape->records.items[i];
        if (record.motion.id != id)
            continue;
        record.motion.id = 1;
        record.motion.leg.origin.y %= FIX_ONE;
        motion_encode(&bytes, &record.motion, 0);
        details_encode(&bytes, &record.details);
        pack_int(&bytes,
                 record.extras.target + record.extras.name.size + record.extras.has_contents);
    }
    return bytes;
}

static void a_disguise_is_told_as_its_twin_is_until_it_springs(void **state)
{
    Trial *trial = *state;
    serve_twins(trial);
    GloamClient *bob = join(trial, &trial->bob, "Bob");
    PLAY_UNTIL(trial, find(bob, "hiding_place", 2));
    GloamClient *ada = join(trial, &trial->ada, "Ada");
    PLAY_UNTIL(trial, find(ada, "hiding_place", 0) && find(ada, "hiding_place", 2));
    uint32_t real = find(ada, "hiding_place", 0)->id, mimic = find(ada, "hiding_place", 2)->id;

    const int32_t probes[] = {GLOAM_ACTION_USE, GLOAM_ACTION_HIDE, GLOAM_ACTION_HARVEST,
                              GLOAM_ACTION_GIVE};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        GloamEvent honest = act(trial, &trial->ada, probes[i], real);
        GloamEvent other = act(trial, &trial->ada, probes[i], mimic);
        assert_int_equal(other.outcome, honest.outcome);
        assert_int_equal(other.other, honest.other);
    }
    play_ticks(trial, 10);
    Text honest = anonymous_record(&trial->tape, real);
    Text other = anonymous_record(&trial->tape, mimic);
    assert_true(honest.length > 0 && other.length == honest.length);
    assert_memory_equal(other.bytes, honest.bytes, honest.length);
    text_free(&honest);
    text_free(&other);
    assert_int_equal(trial->tape.motions.count, trial->tape.records.count);
    assert_int_equal(trial->tape.events.count, 0);
    assert_int_equal(records_of(trial, "mimic"), 0);
    assert_int_equal(gloam_client_cell(ada, 15, 2), gloam_client_cell(ada, 15, 0));

    assert_int_equal(act(trial, &trial->bob, GLOAM_ACTION_SHOOT, 0).outcome, GLOAM_OUTCOME_DONE);
    PLAY_UNTIL(trial, find(ada, "mimic", -1));
    assert_true(records_of(trial, "mimic") > 0 && trial->tape.events.count > 0);
}

#define TWO_ROOMS                                                                                  \
    "map: |\n"                                                                                     \
    "  ...#.......\n"                                                                              \
    "  ...#.......\n"                                                                              \
    "  ...+.......\n"                                                                              \
    "  ...#.......\n"                                                                              \
    "  ...#.......\n"                                                                              \
    "player_spawns: [[2, 2]]\n"                                                                    \
    "players_invulnerable: true\n"                                                                 \
    "spawners: [{kind: stalker, creatures: 1, at: [6, 1], route: [[6, 1], [6, 3]]}]\n"

static void under_sight_a_stalker_behind_a_wall_is_only_heard(void **state)
{
    Trial *trial = *state;
    const Tape *tape = &trial->tape;
    serve(trial, TWO_ROOMS "visibility: sight\n");
    GloamClient *ada = join(trial, &trial->ada, "Ada");
    assert_int_equal(gloam_client_world(ada)->visibility, GLOAM_VISIBILITY_SIGHT);
    PLAY_UNTIL(trial, tape->events.count >= 3);
    for (uint32_t i = 0; i < tape->events.count; i++) {
        const WireEvent *event = &tape->events.items[i];
        assert_true(event->type == NEWS_SOUND && !event->who && !event->other);
        assert_true(vec_equal(event->at, (Vec){FIX(6), FIX(2)}));
    }
    assert_int_equal(records_of(trial, "stalker"), 0);
    assert_int_equal(gloam_client_entity_count(ada), 2); /* She and the door. */
    uint32_t while_shut = tape->bytes.length;

    assert_int_equal(act(trial, &trial->ada, GLOAM_ACTION_USE, 0).outcome, GLOAM_OUTCOME_DONE);
    PLAY_UNTIL(trial, find(ada, "stalker", -1));
    uint32_t stalker = find(ada, "stalker", -1)->id;
    assert_false(first_bytes_hold(tape, while_shut, stalker));
    assert_true(first_bytes_hold(tape, tape->bytes.length, stalker));
    assert_true(records_of(trial, "stalker") > 0);

    PLAY_UNTIL(trial, find(ada, "stalker", -1)->velocity_x != 0 ||
                          find(ada, "stalker", -1)->velocity_y != 0);
    for (uint32_t i = 0; i < tape->motions.count; i++)
        assert_int_equal(tape->motions.items[i].leg.ticks, 0);
}

static bool holds_a_leg_with_its_end(const Tape *tape)
{
    for (uint32_t i = 0; i < tape->motions.count; i++)
        if (tape->motions.items[i].leg.ticks)
            return true;
    return false;
}

static void under_radius_the_same_stalker_is_told_with_the_ends_of_its_legs(void **state)
{
    Trial *trial = *state;
    serve(trial, TWO_ROOMS);
    GloamClient *ada = join(trial, &trial->ada, "Ada");
    assert_int_equal(gloam_client_world(ada)->visibility, GLOAM_VISIBILITY_RADIUS);
    PLAY_UNTIL(trial, records_of(trial, "stalker") && holds_a_leg_with_its_end(&trial->tape));
}

int main(void)
{
#define TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)
    const struct CMUnitTest tests[] = {
        TEST(a_hidden_player_leaves_no_trace_until_they_come_out),
        TEST(a_disguise_is_told_as_its_twin_is_until_it_springs),
        TEST(under_sight_a_stalker_behind_a_wall_is_only_heard),
        TEST(under_radius_the_same_stalker_is_told_with_the_ends_of_its_legs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
