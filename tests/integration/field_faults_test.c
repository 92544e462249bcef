/* Faults that other game servers have shipped, each with its kin, over real sockets. Those that
 * take a crash are in crash_test.c. */
#include <math.h>

#include "sim/items.h"
#include "support/loop.h"
#include "support/test.h"
#include "support/wire.h"

static ItemId item_named(const Loop *loop, const char *name)
{
    return defs_find_item(loop->yard.content->defs, name);
}

static int32_t carried(const Loop *loop, const char *name, const char *item)
{
    return items_count(loop->yard.world, yard_character(&loop->yard, name)->items,
                       item_named(loop, item));
}

static void grant(Loop *loop, const char *name, const char *item, int32_t count)
{
    yard_queue(&loop->yard, (Command){.type = COMMAND_GIVE,
                                      .entity = yard_character(&loop->yard, name)->body,
                                      .give = {item_named(loop, item), count}});
    loop_ticks(loop, 1);
}

static void queue_death(Loop *loop, EntityId victim)
{
    yard_queue(&loop->yard,
               (Command){.type = COMMAND_DAMAGE, .entity = victim, .damage.amount = FIX(1000)});
}

static LoopPlayer *join_by_relay(Loop *loop, const char *name)
{
    relay_open(&loop->relay, net_port(loop->net), 1);
    char relayed[32];
    snprintf(relayed, sizeof relayed, "127.0.0.1:%u", loop->relay.own.port);
    return loop_join(loop, (GloamOptions){.name = name, .server = relayed});
}

static uint32_t first_in_view(const LoopPlayer *player, int32_t role)
{
    const GloamEntity *entity;
    for (uint32_t i = 0; (entity = gloam_client_entity_at(player->client, i)); i++)
        if (entity->role == role)
            return entity->id;
    return 0;
}

/* ---- Two hands on one thing ---- */

/* Returns which of the two got the hide. */
static int race_for_the_hide(Loop *loop, bool by_id)
{
    LoopPlayer *players = loop->players;
    int32_t had[] = {carried(loop, "Ada", "hide"), carried(loop, "Bo", "hide")};
    loop_ticks(loop, 20);
    for (int i = 0; i < 2; i++) {
        players[i].events.count = 0;
        gloam_client_act(players[i].client, GLOAM_ACTION_HARVEST, 0,
                         by_id ? first_in_view(&players[i], GLOAM_ROLE_CORPSE) : 0,
                         item_named(loop, "hide"), 0);
    }
    GloamEvent outcomes[2];
    for (int i = 0; i < 2; i++)
        outcomes[i] = loop_await(loop, &players[i], GLOAM_EVENT_OUTCOME);
    int winner = outcomes[1].outcome == GLOAM_OUTCOME_DONE;
    assert_int_equal(outcomes[0].tick, outcomes[1].tick);
    assert_int_equal(outcomes[winner].outcome, GLOAM_OUTCOME_DONE);
    assert_int_equal(outcomes[!winner].outcome, GLOAM_OUTCOME_GONE);
    assert_int_equal(carried(loop, "Ada", "hide"), had[0] + !winner);
    assert_int_equal(carried(loop, "Bo", "hide"), had[1] + winner);
    return winner;
}

static void of_two_who_take_the_last_hide_in_one_tick_one_is_told_that_it_is_gone(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    loop_join(loop, (GloamOptions){.name = "Ada"});
    loop_join(loop, (GloamOptions){.name = "Bo"});
    LoopPlayer *cy = loop_join(loop, (GloamOptions){.name = "Cy"});
    int wins = 0;
    /* In a corpse and in a bundle, named and not, and on ticks of every remainder. */
    for (int round = 0; round < 12; round++) {
        grant(loop, "Cy", "hide", 1);
        while (loop->yard.world->tick % 3 != (uint32_t)round % 3)
            loop_ticks(loop, 1);
        if (round & 1)
            queue_death(loop, yard_character(&loop->yard, "Cy")->body);
        else
            gloam_client_drop(cy->client, item_named(loop, "hide"), 1);
        wins += race_for_the_hide(loop, round & 2);
        assert_int_equal(loop->yard.world->counts[ROLE_CORPSE], 0);
        loop_act(loop, cy, GLOAM_ACTION_RESPAWN, 0);
    }
    assert_in_range(wins, 4, 8);
}

static void nor_do_two_get_the_last_hide_of_a_chest(void **state)
{
    Loop *loop = *state;
    loop->yard.text = "map: |\n  ..\nplayer_spawns: [[0, 0]]\n"
                      "objects: [{class: container, kind: chest, at: [1, 0]}]\n";
    loop_serve(loop, NULL);
    loop_ticks(loop, 1);
    items_move((World *)loop->yard.world, HOLDER_NONE,
               holder_entity(yard_find(&loop->yard, "chest", ROLE_CORPSE)),
               item_named(loop, "hide"), 1, CAUSE_GRANT);
    loop_join(loop, (GloamOptions){.name = "Ada"});
    loop_join(loop, (GloamOptions){.name = "Bo"});
    race_for_the_hide(loop, true);
    assert_int_equal(loop->yard.world->counts[ROLE_CORPSE], 1);
}

static void a_gift_to_one_who_leaves_or_dies_in_that_tick_is_not_lost(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"worlds.yard.linger_seconds", "0", NULL});
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada"});
    LoopPlayer *guest = loop_join(loop, (GloamOptions){.name = "Bo", .guest = true});
    grant(loop, "Ada", "hide", 1);
    gloam_client_give(ada->client, gloam_client_self(guest->client)->body, item_named(loop, "hide"),
                      1);
    gloam_client_destroy(guest->client);
    guest->client = NULL;
    assert_int_equal(loop_await(loop, ada, GLOAM_EVENT_OUTCOME).outcome, GLOAM_OUTCOME_GONE);
    assert_int_equal(carried(loop, "Ada", "hide"), 1);

    loop_join(loop, (GloamOptions){.name = "Cy"});
    gloam_client_give(ada->client, 0, item_named(loop, "hide"), 1);
    queue_death(loop, yard_character(&loop->yard, "Cy")->body);
    loop_ticks(loop, 20);
    assert_int_equal(carried(loop, "Ada", "hide") + carried(loop, "Cy", "hide"), 0);
    assert_int_equal(loop_act(loop, ada, GLOAM_ACTION_HARVEST, 0).outcome, GLOAM_OUTCOME_DONE);
    assert_int_equal(carried(loop, "Ada", "hide"), 1);
}

/* ---- Coming back ---- */

typedef enum { BY_SECOND_LOGIN, BY_KILL_AND_LOGIN, BY_NEW_PORT, WAY_COUNT } Way;
typedef enum { HIDDEN, HELD, DEAD, PLIGHT_COUNT } Plight;

static void get_into(Loop *loop, LoopPlayer *player, Plight plight)
{
    if (plight == HIDDEN) {
        loop_act(loop, player, GLOAM_ACTION_HIDE, 0);
    } else if (plight == HELD) {
        yard_queue_spawn(&loop->yard, "stalker", 8, 10);
        LOOP_UNTIL(loop, gloam_client_self(player->client)->held);
    } else {
        queue_death(loop, yard_character(&loop->yard, "Ada")->body);
        loop_await(loop, player, GLOAM_EVENT_YOU_DIED);
    }
}

static LoopPlayer *come_back(Loop *loop, LoopPlayer *player, Way way)
{
    uint64_t began_ms = loop->now_ms;
    if (way == BY_NEW_PORT) {
        relay_change_address(&loop->relay);
        LOOP_UNTIL(loop, loop_count(player, GLOAM_EVENT_WELCOME) == 2);
        assert_in_range(loop->now_ms - began_ms, 0, 3000);
        return player;
    }
    player->stalled = way == BY_KILL_AND_LOGIN;
    LoopPlayer *next = loop_join(loop, (GloamOptions){.name = "Ada"});
    assert_in_range(loop->now_ms - began_ms, 0, 250);
    assert_int_equal(loop_count(next, GLOAM_EVENT_REFUSED), 0);
    if (way == BY_SECOND_LOGIN)
        assert_int_equal(loop_await(loop, player, GLOAM_EVENT_CLOSED).reason,
                         GLOAM_REASON_TAKEN_OVER);
    return next;
}

static void try_to_escape(Loop *loop, Plight plight, Way way)
{
    static const int32_t refusals[PLIGHT_COUNT] = {GLOAM_OUTCOME_HIDDEN, GLOAM_OUTCOME_HELD,
                                                   GLOAM_OUTCOME_TOO_SOON};
    loop_serve(loop,
               (const char *[]){"worlds.yard.respawn_seconds", "60", "net.max_clients", "1", NULL});
    LoopPlayer *player = join_by_relay(loop, "Ada");
    loop_act(loop, player, GLOAM_ACTION_SHOOT, 0);
    get_into(loop, player, plight);
    const Character before = *yard_character(&loop->yard, "Ada");
    int32_t ammo = carried(loop, "Ada", "ammo");

    player = come_back(loop, player, way);
    const GloamSelf *self = gloam_client_self(player->client);
    assert_int_equal(yard_character(&loop->yard, "Ada")->body, before.body);
    assert_int_equal(loop->yard.world->counts[ROLE_PLAYER], plight != DEAD);
    assert_int_equal(self->hidden, plight == HIDDEN);
    assert_int_equal(self->held, plight == HELD);
    assert_int_equal(self->dead, plight == DEAD);
    assert_int_equal(gloam_client_carried(player->client, item_named(loop, "ammo")), ammo);
    assert_int_equal(self->loaded, plight == DEAD ? 0 : 7);
    GloamEvent outcome =
        loop_act(loop, player, plight == DEAD ? GLOAM_ACTION_RESPAWN : GLOAM_ACTION_SHOOT, 0);
    assert_int_equal(outcome.outcome, refusals[plight]);
    assert_int_equal(outcome.number, before.last_action + 1);
    assert_int_equal(net_stats(loop->net).clients, 1);
}

static void every_way_back_leads_at_once_to_the_same_body_in_the_same_plight(void **state)
{
    for (int i = 0; i < PLIGHT_COUNT * WAY_COUNT; i++) {
        try_to_escape(*state, (Plight)(i / WAY_COUNT), (Way)(i % WAY_COUNT));
        loop_teardown(state);
        loop_setup(state);
    }
}

/* ---- Late snapshots ---- */

typedef ARRAY(Text) Datagrams;

static void keep_datagram(void *context, const uint8_t *bytes, size_t size)
{
    Datagrams *kept = context;
    ARRAY_PUSH(*kept, (Text){0});
    text_add_bytes(&kept->items[kept->count - 1], bytes, size);
}

/* Nothing gets through for so long. What the server sent meanwhile is added to `kept`. */
static void hold_back(Loop *loop, uint32_t ticks, Datagrams *kept)
{
    loop->relay.loss_percent = 100;
    loop->relay.tap = kept ? keep_datagram : NULL;
    loop->relay.context = kept;
    loop_ticks(loop, ticks);
    loop->relay.tap = NULL;
    loop->relay.loss_percent = 0;
}

static void deliver(Loop *loop, const Datagrams *kept)
{
    assert_true(kept->count > 0);
    for (uint32_t i = 0; i < kept->count; i++)
        enet_socket_send(
            loop->relay.socket, &loop->relay.client,
            &(ENetBuffer){.data = kept->items[i].bytes, .dataLength = kept->items[i].length}, 1);
}

static void assert_stays_gone(Loop *loop, const LoopPlayer *player, const Datagrams *old,
                              uint32_t deer)
{
    deliver(loop, old);
    for (int tick = 0; tick < 10; tick++) {
        loop_ticks(loop, 1);
        assert_null(gloam_client_entity(player->client, deer));
    }
}

static void free_datagrams(Datagrams *kept)
{
    for (uint32_t i = 0; i < kept->count; i++)
        text_free(&kept->items[i]);
    free(kept->items);
}

/* A slot rests until 256 more are free. */
static void free_slots_far_away(Loop *loop)
{
    const World *world = loop->yard.world;
    for (int i = 0; i < 256; i++)
        yard_queue_spawn(&loop->yard, "deer", 80 + i % 16, i / 16);
    loop_ticks(loop, 1);
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].role == ROLE_CREATURE)
            queue_death(loop, world->entities[slot].id);
    loop_ticks(loop, 1);
}

static void a_deer_whose_death_was_lost_goes_and_no_late_snapshot_brings_it_back(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = join_by_relay(loop, "Ada");
    /* These are never acknowledged, so each tells of the whole deer. */
    Datagrams old = {0};
    yard_queue_spawn(&loop->yard, "deer", 6, 10);
    hold_back(loop, 3, &old);
    LOOP_UNTIL(loop, first_in_view(ada, GLOAM_ROLE_CREATURE));
    uint32_t deer = first_in_view(ada, GLOAM_ROLE_CREATURE);
    EntityId dead = yard_find(&loop->yard, "deer", ROLE_CREATURE)->id;
    hold_back(loop, 10, &old);
    queue_death(loop, dead);
    hold_back(loop, 3, NULL);
    assert_non_null(gloam_client_entity(ada->client, deer));

    /* First before the news, and then after it. */
    deliver(loop, &old);
    loop_ticks(loop, 20);
    assert_stays_gone(loop, ada, &old, deer);
    assert_true(first_in_view(ada, GLOAM_ROLE_CORPSE));

    free_slots_far_away(loop);
    yard_queue_spawn(&loop->yard, "deer", 6, 10);
    LOOP_UNTIL(loop, first_in_view(ada, GLOAM_ROLE_CREATURE));
    EntityId heir = yard_find(&loop->yard, "deer", ROLE_CREATURE)->id;
    assert_true(entity_slot(heir) == entity_slot(dead) && heir != dead);
    assert_stays_gone(loop, ada, &old, deer);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_DISCONNECTED), 0);

    /* After a rejoin they go to a port that the client has given up. */
    ENetAddress given_up = loop->relay.client;
    relay_change_address(&loop->relay);
    LOOP_UNTIL(loop, loop_count(ada, GLOAM_EVENT_WELCOME) == 2);
    loop->relay.client = given_up;
    assert_stays_gone(loop, ada, &old, deer);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_DISCONNECTED), 1);
    free_datagrams(&old);
}

/* The welcome and the snapshots have a channel each, so ENet does not order them. */
static void a_snapshot_from_before_a_reload_is_not_taken_for_one_after_it(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = join_by_relay(loop, "Ada");
    Datagrams old = {0};
    yard_queue_spawn(&loop->yard, "deer", 6, 10);
    grant(loop, "Ada", "hide", 1);
    gloam_client_steer(ada->client, true, M_PI / 2, GLOAM_GAIT_WALK, 0);
    hold_back(loop, 4, &old);
    const Entity *deer = yard_find(&loop->yard, "deer", ROLE_CREATURE);
    uint32_t wire_id = deer->wire_id;
    queue_death(loop, deer->id);
    hold_back(loop, 1, NULL);

    net_world_reload(loop->worlds[0], loop->yard.world);
    loop->open[0] = false;
    LOOP_UNTIL(loop, gloam_client_status(ada->client) == GLOAM_STATUS_LOADING);
    deliver(loop, &old);
    loop_ticks(loop, 2);
    assert_int_equal(gloam_client_status(ada->client), GLOAM_STATUS_LOADING);
    loop->open[0] = true;
    LOOP_UNTIL(loop, loop_count(ada, GLOAM_EVENT_WELCOME) == 2);
    assert_stays_gone(loop, ada, &old, wire_id);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_DISCONNECTED), 0);
    free_datagrams(&old);
}

/* Systems and routers use ports again, and ENet tells connections on one apart by two bits. */
static void who_inherits_the_port_of_a_killed_client_gets_none_of_its_snapshots(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = join_by_relay(loop, "Ada");
    yard_queue_spawn(&loop->yard, "deer", 6, 10);
    loop_ticks(loop, 100);
    ada->stalled = true;
    LoopPlayer *bo = loop_add(
        loop,
        (GloamOptions){.name = "Bo", .world = "plain", .server = gloam_client_server(ada->client)});
    for (int tick = 0; tick < 60; tick++) {
        loop_ticks(loop, 1);
        assert_in_range(gloam_client_entity_count(bo->client), 0, 1);
    }
    assert_int_equal(loop_count(bo, GLOAM_EVENT_WELCOME), 1);
    assert_int_equal(loop_count(bo, GLOAM_EVENT_REFUSED) + loop_count(bo, GLOAM_EVENT_DISCONNECTED),
                     0);
    assert_false(yard_character(&loop->yard, "Ada")->online);
}

/* ---- Flooded and hoarded input ---- */

enum { RACE_TICKS = 200, HOARD_TICKS = 100 };

typedef struct {
    Fix distance;
    uint32_t deeds;
} Gain;

/* Eve sprints west and repeats one action, in `inputs` inputs on every `every`th tick. */
static Gain run_race(Loop *loop, ActionType action, const char *item, int inputs, uint32_t every)
{
    char name[16];
    snprintf(name, sizeof name, "Eve %u", loop->yard.world->characters.count);
    loop_connect_bare(loop, name);
    const Character *eve = yard_character(&loop->yard, name);
    grant(loop, name, "hide", 1000);
    grant(loop, name, "bandage", 1000);
    yard_queue(&loop->yard,
               (Command){.type = COMMAND_TELEPORT, .entity = eve->body, .teleport = {95, 30}});
    loop_ticks(loop, 1);
    Gain gain = {.distance = eve->walker.position.x};
    for (uint32_t tick = 1, move = 0; tick <= RACE_TICKS; tick++) {
        for (int i = 0; tick % every == 1 % every && i < inputs; i++)
            bare_send(&loop->bare, CHANNEL_SNAPSHOTS,
                      wire_from_json("[3, %u, 0, %u, [[32768, 2, 0]], [[%u, %u, 0, 0, %d]]]",
                                     loop->bare.snapshot_tick, ++move,
                                     (unsigned)eve->last_action + 1 + i, action,
                                     item ? item_named(loop, item) : -1));
        loop_ticks(loop, 1);
        const World *world = loop->yard.world;
        for (uint32_t i = 0; i < world->events.count; i++)
            gain.deeds += world->events.items[i].type == EVENT_ACTED &&
                          world->events.items[i].answer.outcome <= OUTCOME_MISSED;
    }
    assert_int_equal(loop->bare.reason, 0);
    gain.distance -= eve->walker.position.x;
    return gain;
}

static void twenty_inputs_a_tick_or_five_seconds_of_them_at_once_gain_nothing(void **state)
{
    static const struct {
        ActionType action;
        const char *item;
    } deeds[] = {{ACTION_SHOOT, NULL},
                 {ACTION_STRIKE, NULL},
                 {ACTION_CRAFT, "bandage"},
                 {ACTION_EAT, "bandage"},
                 {ACTION_DROP, "hide"}};
    Loop *loop = *state;
    loop_serve(loop, NULL);
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        Gain honest = run_race(loop, deeds[i].action, deeds[i].item, 1, 1);
        Gain flood = run_race(loop, deeds[i].action, deeds[i].item, 20, 1);
        Gain hoard = run_race(loop, deeds[i].action, deeds[i].item, HOARD_TICKS, HOARD_TICKS);
        assert_true(honest.distance > FIX(40) && honest.deeds >= 10);
        assert_int_equal(flood.distance, honest.distance);
        assert_int_equal(flood.deeds, honest.deeds);
        assert_in_range(hoard.distance, 1, honest.distance / 10);
        assert_in_range(hoard.deeds, 1, honest.deeds / 4);
    }
}

/* ---- Numbers that are none ---- */

static void an_input_with_nan_infinity_or_2_to_the_63_is_refused_whole(void **state)
{
    static const char *const numbers[] = {"ca 7f c0 00 00",
                                          "cb 7f f8 00 00 00 00 00 00", /* NaN */
                                          "ca 7f 80 00 00",
                                          "cb ff f0 00 00 00 00 00 00", /* The infinities */
                                          "cf 80 00 00 00 00 00 00 00",
                                          "d3 80 00 00 00 00 00 00 00",
                                          "cb 43 e0 00 00 00 00 00 00"};
    /* Each has a good move and a good shot before the number. */
    static const char *const places[][3] = {
        {"96 03 00 00 01 92 93 7f 01 7f 93", "01 00 91 92 01 01", "`direction`"},
        {"96 03 00 00 01 92 93 7f 01 7f 93 00 01", "91 92 01 01", "`aim`"},
        {"96 03 00 00 01 91 93 7f 01 7f 92 92 01 01 93 02 01", "", "`aim`"},
        {"96 03 00 00 01 91 93 7f 01 7f 92 92 01 01 94 02 01 00", "", "`target`"},
    };
    Loop *loop = *state;
    loop_serve(loop, NULL);
    for (size_t i = 0; i < COUNT_OF(numbers) * COUNT_OF(places); i++) {
        const char *const *place = places[i % COUNT_OF(places)];
        char hex[160];
        snprintf(hex, sizeof hex, "%s %s %s", place[0], numbers[i / COUNT_OF(places)], place[1]);
        loop_connect_bare(loop, "Eve");
        bare_send(&loop->bare, CHANNEL_SNAPSHOTS, wire_from_hex(hex));
        LOOP_UNTIL(loop, loop->bare.disconnected);
        assert_int_equal(loop->bare.reason, CLOSE_MALFORMED);
        assert_contains(loop->bare.text, place[2]);
    }
    const Character *eve = yard_character(&loop->yard, "Eve");
    assert_true(vec_equal(eve->walker.position, cell_centre(cell_at(10, 10))));
    assert_int_equal(world_find(loop->yard.world, eve->body)->facing, 0);
    assert_int_equal(eve->last_action, 0);
    assert_int_equal(carried(loop, "Eve", "ammo"), 24);

    GloamClient *client = loop_join(loop, (GloamOptions){.name = "Ada"})->client;
    assert_int_equal(gloam_client_act(client, GLOAM_ACTION_SHOOT, NAN, 0, -1, 0), 0);
    assert_int_equal(gloam_client_move(client, true, INFINITY, GLOAM_GAIT_WALK, 0), 0);
    assert_false(gloam_client_steer(client, true, 0, GLOAM_GAIT_WALK, NAN));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(of_two_who_take_the_last_hide_in_one_tick_one_is_told_that_it_is_gone),
        LOOP_TEST(nor_do_two_get_the_last_hide_of_a_chest),
        LOOP_TEST(a_gift_to_one_who_leaves_or_dies_in_that_tick_is_not_lost),
        LOOP_TEST(every_way_back_leads_at_once_to_the_same_body_in_the_same_plight),
        LOOP_TEST(a_deer_whose_death_was_lost_goes_and_no_late_snapshot_brings_it_back),
        LOOP_TEST(a_snapshot_from_before_a_reload_is_not_taken_for_one_after_it),
        LOOP_TEST(who_inherits_the_port_of_a_killed_client_gets_none_of_its_snapshots),
        LOOP_TEST(twenty_inputs_a_tick_or_five_seconds_of_them_at_once_gain_nothing),
        LOOP_TEST(an_input_with_nan_infinity_or_2_to_the_63_is_refused_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
