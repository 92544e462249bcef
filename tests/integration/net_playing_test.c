/* A client's mirror and its actions, on good links and bad. */
#include <math.h>

#include "support/loop.h"
#include "support/test.h"

static LoopPlayer *join_by_relay(Loop *loop, uint64_t seed)
{
    char relayed[32];
    relay_open(&loop->relay, net_port(loop->net), seed);
    snprintf(relayed, sizeof relayed, "127.0.0.1:%u", loop->relay.own.port);
    return loop_join(loop, (GloamOptions){.name = "Ada", .server = relayed});
}

static void spoil(Relay *relay, uint32_t loss_percent, uint32_t most_delay)
{
    relay->loss_percent = loss_percent;
    relay->repeat_percent = loss_percent / 2;
    relay->most_delay = most_delay;
}

static void assert_mirror_is_the_world(const Loop *loop, const GloamClient *client)
{
    const World *world = loop->yard.world;
    Vec eye = yard_character(&loop->yard, "Ada")->walker.position;
    uint32_t in_view = 0;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (!entity->id || !vec_within(eye, entity->position, world->def->view_cells))
            continue;
        in_view++;
        const GloamEntity *seen = gloam_client_entity(client, entity->wire_id);
        double x = 0, y = 0;
        assert_true(gloam_client_position(client, entity->wire_id, world->tick, &x, &y));
        assert_true(x == fix_to_double(entity->position.x) &&
                    y == fix_to_double(entity->position.y));
        assert_true(seen->kind == entity->kind && seen->role == entity->role);
        assert_true(seen->state == entity->state && seen->mood == entity->mood);
        assert_int_equal(lround(seen->facing / M_PI * ANGLE_HALF), entity->facing);
        if (entity->role != ROLE_PROP)
            assert_int_equal(lround(seen->health * 255), entity->health_share);
    }
    assert_int_equal(gloam_client_entity_count(client), in_view);
    if (gloam_client_tick(client) == world->tick) {
        const GloamSelf *self = gloam_client_self(client);
        assert_true(self->x == fix_to_double(eye.x) && self->y == fix_to_double(eye.y));
    }
}

static void stir(Loop *loop, Rng *rng, GloamClient *client, double *heading)
{
    const World *world = loop->yard.world;
    if (rng_below(rng, 10) == 0)
        *heading = rng_below(rng, 628) / 100.0;
    gloam_client_move(client, true, *heading, GLOAM_GAIT_SPRINT, *heading);
    if (rng_below(rng, 4) == 0 && world->counts[ROLE_CREATURE] < 30) {
        int x = rng_between(rng, 1, 60), y = rng_between(rng, 1, 38);
        yard_queue_spawn(&loop->yard, rng_below(rng, 3) ? "deer" : "wolf", x, y);
    }
    EntityId victim = world->entities[rng_below(rng, world->slots_used)].id;
    if (rng_below(rng, 4) == 0)
        yard_queue(&loop->yard,
                   (Command){.type = COMMAND_DAMAGE, .entity = victim, .damage.amount = FIX(20)});
}

static void a_second_after_loss_and_reordering_end_the_mirror_is_the_world(void **state)
{
    Loop *loop = *state;
    uint64_t seed = test_seed(1);
    Rng rng = rng_stream(seed, 1);
    loop_serve(loop, (const char *[]){"worlds.yard.players_invulnerable", "true", NULL});
    LoopPlayer *player = join_by_relay(loop, seed);
    double heading = 1;
    for (int round = 0; round < 12; round++) {
        spoil(&loop->relay, 25, 6);
        for (int tick = 0; tick < 150; tick++) {
            stir(loop, &rng, player->client, &heading);
            loop_ticks(loop, 1);
        }
        spoil(&loop->relay, 0, 0);
        for (int tick = 0; tick < 40; tick++) {
            stir(loop, &rng, player->client, &heading);
            loop_ticks(loop, 1);
            if (tick >= 20)
                assert_mirror_is_the_world(loop, player->client);
        }
    }
    assert_int_equal(loop_count(player, GLOAM_EVENT_DISCONNECTED), 0);
    assert_true(loop_count(player, GLOAM_EVENT_DEATH) > 10);
    assert_in_range(loop->relay.largest, 1, 1200);
}

static void under_loss_each_action_is_taken_once_and_in_order(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player = join_by_relay(loop, test_seed(2));
    spoil(&loop->relay, 25, 6);
    uint64_t taken = 0;
    for (int i = 0; i < 60; i++)
        assert_int_equal(gloam_client_act(player->client, GLOAM_ACTION_STRIKE, 0, 0, -1, 0), i + 1);
    for (int tick = 0; tick < 1000 && taken < 60; tick++) {
        loop_ticks(loop, 1);
        const World *world = loop->yard.world;
        uint64_t before = taken;
        for (uint32_t i = 0; i < world->events.count; i++)
            if (world->events.items[i].type == EVENT_ACTED)
                assert_int_equal(world->events.items[i].answer.number, ++taken);
        assert_in_range(taken - before, 0, 2);
    }
    spoil(&loop->relay, 0, 0);
    LOOP_UNTIL(loop, loop_count(player, GLOAM_EVENT_OUTCOME) == 60);
    uint64_t answered = 0;
    for (uint32_t i = 0; i < player->events.count; i++) {
        const GloamEvent *event = &player->events.items[i];
        if (event->type == GLOAM_EVENT_OUTCOME)
            assert_true(event->number == ++answered && event->outcome != GLOAM_OUTCOME_LOST);
    }
}

static void a_deer_is_shot_and_harvested_and_the_harvest_reported_saved(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada"});
    GloamClient *client = player->client;
    Yard *yard = &loop->yard;
    yard_queue_spawn(yard, "deer", 21, 20);
    yard_queue(yard, (Command){.type = COMMAND_TELEPORT,
                               .entity = yard_character(yard, "Ada")->body,
                               .teleport = {20, 20}});
    loop_ticks(loop, 1);
    uint32_t deer = yard_find(yard, "deer", ROLE_CREATURE)->wire_id;
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_SHOOT, 0).other, deer);
    GloamEvent death = loop_await(loop, player, GLOAM_EVENT_DEATH);
    assert_true(death.who == deer && death.other == gloam_client_self(client)->body);
    assert_true(loop_await(loop, player, GLOAM_EVENT_HIT).amount == 25);
    assert_int_equal(loop_await(loop, player, GLOAM_EVENT_SHOT).other, deer);
    assert_null(gloam_client_entity(client, deer));

    int32_t meat = gloam_client_find(client, GLOAM_TABLE_ITEMS, "raw_meat");
    GloamStack before = gloam_client_entity(client, death.corpse)->contents[0];
    assert_int_equal(before.item, meat);
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_HARVEST, deer).outcome,
                     GLOAM_OUTCOME_GONE);
    GloamEvent harvest = loop_act(loop, player, GLOAM_ACTION_HARVEST, death.corpse);
    assert_int_equal(harvest.outcome, GLOAM_OUTCOME_DONE);
    assert_int_equal(gloam_client_carried(client, meat), 1);
    assert_int_equal(gloam_client_entity(client, death.corpse)->contents[0].count,
                     before.count - 1);

    net_world_set_saving(loop->worlds[0], false);
    loop_await(loop, player, GLOAM_EVENT_SAVING);
    assert_false(gloam_client_world(client)->saving);
    LoopPlayer *again = loop_join(loop, (GloamOptions){.name = "Ada"});
    assert_int_equal(gloam_client_self(again->client)->saved_action, 0);
    assert_false(gloam_client_world(again->client)->saving);
    for (int i = 0; i < 3; i++)
        net_world_saved(loop->worlds[0], world_character_named(yard->world, "Ada"), harvest.number);
    assert_int_equal(loop_await(loop, again, GLOAM_EVENT_SAVED).number, harvest.number);
    assert_int_equal(loop_count(again, GLOAM_EVENT_SAVED), 1);
}

static void a_door_changes_the_clients_own_grid(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada"});
    uint32_t door = yard_find(&loop->yard, "door", ROLE_DOOR)->wire_id;
    assert_true(gloam_client_cell(player->client, 11, 10) & GLOAM_STOPS_SIGHT);
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_USE, door).outcome, GLOAM_OUTCOME_DONE);
    loop_ticks(loop, 20);
    assert_int_equal(gloam_client_cell(player->client, 11, 10), GLOAM_DOOR);
    assert_int_equal(loop_count(player, GLOAM_EVENT_CUE), 1);
    int32_t cue = loop_await(loop, player, GLOAM_EVENT_CUE).cue;
    assert_string_equal(gloam_client_name(player->client, GLOAM_TABLE_CUES, cue), "door_open");
    assert_int_equal(loop_act(loop, player, 900, 0).outcome, GLOAM_OUTCOME_UNKNOWN);
}

static void a_player_dies_respawns_and_leaves_in_anothers_view(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada"});
    LoopPlayer *bo = loop_join(loop, (GloamOptions){.name = "Bo"});
    yard_queue(&loop->yard,
               (Command){.type = COMMAND_DAMAGE,
                         .entity = yard_character(&loop->yard, "Bo")->body,
                         .damage = {FIX(500), yard_character(&loop->yard, "Ada")->body}});
    assert_int_equal(loop_await(loop, bo, GLOAM_EVENT_YOU_DIED).other,
                     gloam_client_self(ada->client)->body);
    assert_true(gloam_client_self(bo->client)->dead && !gloam_client_self(bo->client)->body);
    assert_int_equal(loop_act(loop, bo, GLOAM_ACTION_RESPAWN, 0).outcome, GLOAM_OUTCOME_DONE);
    uint32_t body = gloam_client_self(bo->client)->body;
    assert_string_equal(gloam_client_entity(ada->client, body)->name, "Bo");

    gloam_client_destroy(bo->client);
    bo->client = NULL;
    loop_ticks(loop, 2);
    assert_false(yard_character(&loop->yard, "Bo")->online);
    LOOP_UNTIL(loop, !gloam_client_entity(ada->client, body));
}

static void an_idle_link_carries_four_snapshots_a_second_and_keeps_time(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    GloamClient *client = loop_join(loop, (GloamOptions){.name = "Ada"})->client;
    loop_ticks(loop, 20);
    GloamStats before = *gloam_client_stats(client);
    loop_ticks(loop, 400);
    assert_int_equal(gloam_client_stats(client)->snapshots - before.snapshots, 80);
    assert_true(gloam_client_stats(client)->datagrams_out - before.datagrams_out >= 80);
    assert_int_equal(gloam_client_stats(client)->bytes_in, net_stats(loop->net).bytes_out);
    assert_true(fabs(gloam_client_estimated_tick(client, loop->now_ms) - loop->yard.world->tick) <
                0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(a_second_after_loss_and_reordering_end_the_mirror_is_the_world),
        LOOP_TEST(under_loss_each_action_is_taken_once_and_in_order),
        LOOP_TEST(a_deer_is_shot_and_harvested_and_the_harvest_reported_saved),
        LOOP_TEST(a_door_changes_the_clients_own_grid),
        LOOP_TEST(a_player_dies_respawns_and_leaves_in_anothers_view),
        LOOP_TEST(an_idle_link_carries_four_snapshots_a_second_and_keeps_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
