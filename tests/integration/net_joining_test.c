/* Getting in, being refused, and getting back in. */
#include "support/loop.h"
#include "support/test.h"
#include "support/wire.h"

static const GloamOptions ada = {.name = "Ada"};

static void assert_refused(Loop *loop, GloamOptions options, int32_t reason, const char *text)
{
    LoopPlayer *player = loop_add(loop, options);
    uint64_t before = net_stats(loop->net).closed[reason];
    assert_int_equal(loop_await(loop, player, GLOAM_EVENT_CLOSED).reason, reason);
    assert_contains(player->text, text);
    assert_int_equal(loop_count(player, GLOAM_EVENT_REFUSED), 1);
    assert_int_equal(net_stats(loop->net).closed[reason], before + 1);
}

static void a_welcome_brings_the_map_the_content_and_the_player(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    GloamClient *client = loop_join(loop, ada)->client;
    const GloamWorld *world = gloam_client_world(client);
    assert_string_equal(world->name, "yard");
    assert_true(world->tick_rate == 20 && world->view_radius == 24 && world->saving);
    const Grid *grid = &loop->yard.world->grid;
    for (int y = -1; y <= grid->height; y++)
        for (int x = -1; x <= grid->width; x++)
            assert_int_equal(gloam_client_cell(client, x, y),
                             grid_flags(grid, cell_at(x, y)) & ~CELL_GATE);

    const GloamSelf *self = gloam_client_self(client);
    assert_true(self->x == 10.5 && self->y == 10.5 && self->health == self->max_health);
    assert_string_equal(gloam_client_entity(client, self->body)->name, "Ada");
    int32_t pistol = gloam_client_find(client, GLOAM_TABLE_ITEMS, "pistol");
    assert_int_equal(gloam_client_carried(client, pistol), 1);
    int32_t ammo = gloam_client_item(client, pistol)->ammo;
    assert_string_equal(gloam_client_name(client, GLOAM_TABLE_ITEMS, ammo), "ammo");
    assert_true(
        gloam_client_kind(client, gloam_client_find(client, GLOAM_TABLE_KINDS, "crate"))->solid);
}

static void each_refusal_gives_its_reason(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"net.max_clients", "2", "net.allow_guests", "false", NULL});
    LoopPlayer *owner = loop_join(loop, ada);
    assert_refused(loop, (GloamOptions){.name = "ADA", .secret = "another secret altogether"},
                   GLOAM_REASON_NAME_TAKEN, "another secret");
    assert_refused(loop, (GloamOptions){.name = "Bo", .secret = "short"}, GLOAM_REASON_BAD_SECRET,
                   "16 to 64");
    loop_connect_bare(loop, NULL);
    bare_send(&loop->bare, CHANNEL_RELIABLE, wire_from_json("[1, 1, {\"name\": \"..\"}]"));
    LOOP_UNTIL(loop, loop->bare.reason);
    assert_int_equal(loop->bare.reason, CLOSE_BAD_NAME);
    assert_refused(loop, (GloamOptions){.name = "Bo\x1b[2J"}, GLOAM_REASON_BAD_NAME, "printable");
    assert_refused(loop, (GloamOptions){.name = "Bo", .world = "moon"}, GLOAM_REASON_NO_SUCH_WORLD,
                   "`moon`. This server has: yard, plain.");
    assert_refused(loop, (GloamOptions){.name = "Bo", .guest = true}, GLOAM_REASON_NO_GUESTS,
                   "guests");
    loop_join(loop, (GloamOptions){.name = "Zo\xc3\xab \xf0\x9f\x90\xba"});
    assert_refused(loop, (GloamOptions){.name = "Cy"}, GLOAM_REASON_FULL, "no room");
    assert_int_equal(loop_count(owner, GLOAM_EVENT_DISCONNECTED), 0);
}

/* BLAKE2b-256 of "ada", a zero byte and the secret. Any change would lock every player out. */
static void the_stored_hash_of_a_secret_never_changes(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    loop_join(loop, ada);
    Text hash = wire_from_hex("bf1b72edb7af82d5fc7ae41ae904fe6c583d9bf01c3b729cdb72de54beb0f766");
    assert_memory_equal(yard_character(&loop->yard, "Ada")->secret_hash, hash.bytes,
                        SECRET_HASH_BYTES);
    text_free(&hash);
}

static void an_address_gets_only_its_share(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"net.max_clients_per_address", "1", NULL});
    loop_join(loop, ada);
    assert_refused(loop, (GloamOptions){.name = "Bo"}, GLOAM_REASON_FULL, "your address");
}

static void a_second_login_takes_the_body_even_on_a_full_server(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"net.max_clients", "1", NULL});
    LoopPlayer *first = loop_join(loop, ada);
    uint32_t body = gloam_client_self(first->client)->body;
    loop_act(loop, first, GLOAM_ACTION_SHOOT, 0);
    int32_t ammo = gloam_client_find(first->client, GLOAM_TABLE_ITEMS, "ammo");
    int32_t left = gloam_client_carried(first->client, ammo);

    LoopPlayer *second = loop_join(loop, (GloamOptions){.name = "ada"});
    assert_int_equal(loop_await(loop, first, GLOAM_EVENT_CLOSED).reason, GLOAM_REASON_TAKEN_OVER);
    loop_ticks(loop, 300);
    assert_int_equal(gloam_client_self(second->client)->body, body);
    assert_int_equal(gloam_client_carried(second->client, ammo), left);
    assert_int_equal(loop_act(loop, second, GLOAM_ACTION_STRIKE, 0).number, 2);
    assert_int_equal(net_stats(loop->net).connections, 1);
}

static void a_client_that_missed_its_replacement_does_not_fight_back(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    relay_open(&loop->relay, net_port(loop->net), 1);
    char relayed[32];
    snprintf(relayed, sizeof relayed, "127.0.0.1:%u", loop->relay.own.port);
    LoopPlayer *first = loop_join(loop, (GloamOptions){.name = "Ada", .server = relayed});
    loop->relay.loss_percent = 100;
    LoopPlayer *second = loop_join(loop, ada);
    assert_int_equal(loop_await(loop, first, GLOAM_EVENT_DISCONNECTED).reason,
                     GLOAM_REASON_SILENCE);
    loop->relay.loss_percent = 0;
    assert_int_equal(loop_await(loop, first, GLOAM_EVENT_CLOSED).reason, GLOAM_REASON_TAKEN_OVER);
    assert_int_equal(loop_count(second, GLOAM_EVENT_DISCONNECTED), 0);
}

static void after_silence_a_client_is_back_in_the_same_body(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    relay_open(&loop->relay, net_port(loop->net), 1);
    char relayed[32];
    snprintf(relayed, sizeof relayed, "127.0.0.1:%u", loop->relay.own.port);
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada", .server = relayed});
    uint32_t body = gloam_client_self(player->client)->body;
    loop->relay.loss_percent = 100;
    uint64_t cut_ms = loop->now_ms;
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_STRIKE, 0).outcome, GLOAM_OUTCOME_LOST);
    assert_in_range(loop->now_ms - cut_ms, 1750, 2050);
    loop->relay.loss_percent = 0;
    LOOP_UNTIL(loop, loop_count(player, GLOAM_EVENT_WELCOME) == 2);
    assert_int_equal(gloam_client_self(player->client)->body, body);
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_STRIKE, 0).number, 1);
}

static void a_client_rejoins_a_server_that_was_killed(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player = loop_join(loop, ada);
    loop_ticks(loop, 200);
    loop_act(loop, player, GLOAM_ACTION_STRIKE, 0);
    loop_serve(loop, NULL);
    LOOP_UNTIL(loop, loop_count(player, GLOAM_EVENT_WELCOME) == 2);
    assert_int_equal(gloam_client_tick(player->client), loop->yard.world->tick);
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_STRIKE, 0).number, 1);
}

static void two_worlds_share_a_port_and_nothing_else(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *here = loop_join(loop, ada);
    LoopPlayer *there = loop_join(
        loop,
        (GloamOptions){.name = "Ada", .world = "plain", .secret = "another secret altogether"});
    assert_int_equal(gloam_client_world(there->client)->width, 64);
    assert_int_equal(gloam_client_entity_count(there->client), 1);

    LoopPlayer *asker = loop_add(loop, (GloamOptions){.list_only = true});
    loop_await(loop, asker, GLOAM_EVENT_WORLDS);
    const GloamListing *second = gloam_client_listing(asker->client, 1);
    assert_string_equal(second->name, "plain");
    assert_true(second->players == 1 && second->open && !gloam_client_listing(asker->client, 2));

    net_remove_world(loop->worlds[1]);
    loop->open[1] = false;
    assert_int_equal(loop_await(loop, there, GLOAM_EVENT_CLOSED).reason,
                     GLOAM_REASON_NO_SUCH_WORLD);
    assert_int_equal(loop_count(here, GLOAM_EVENT_DISCONNECTED), 0);
}

static void a_client_waits_for_a_world_that_is_not_ready(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    net_world_close(loop->worlds[0], CLOSE_NOT_READY, NULL, NULL);
    loop->open[0] = false;
    LoopPlayer *patient = loop_add(loop, ada);
    LoopPlayer *hasty = loop_add(loop, (GloamOptions){.name = "Bo", .give_up_ms = 1000});
    assert_int_equal(loop_await(loop, hasty, GLOAM_EVENT_CLOSED).reason, GLOAM_REASON_NOT_READY);
    loop->open[0] = net_world_open(loop->worlds[0], loop->yard.world, NULL);
    loop_await(loop, patient, GLOAM_EVENT_WELCOME);
    assert_true(loop_count(patient, GLOAM_EVENT_REFUSED) > 0);
}

static void clients_follow_a_redirect_and_fall_back_on_silence(void **state)
{
    Loop *first = *state, *second = NULL;
    loop_setup((void **)&second);
    loop_serve(first, NULL);
    loop_serve(second, NULL);
    net_set_fallbacks(first->net, (const char *[]){second->address}, 1);
    LoopPlayer *moved = loop_join(first, (GloamOptions){.name = "Ada", .world = "plain"});
    LoopPlayer *stranded = loop_join(first, ada);

    net_world_close(first->worlds[1], CLOSE_MOVED, NULL, second->address);
    first->open[1] = false;
    LOOP_UNTIL(first, (loop_ticks(second, 1), loop_count(moved, GLOAM_EVENT_WELCOME) == 2));
    assert_int_equal(net_world_clients(second->worlds[1]), 1);

    first->open[0] = false;
    LOOP_UNTIL(first, (loop_ticks(second, 1), loop_count(stranded, GLOAM_EVENT_WELCOME) == 2));
    assert_int_equal(net_world_clients(second->worlds[0]), 1);
    loop_teardown((void **)&second);
}

static void the_goodbye_comes_after_the_last_save(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player = loop_join(loop, ada);
    loop_act(loop, player, GLOAM_ACTION_STRIKE, 0);
    net_world_saved(loop->worlds[0], world_character_named(loop->yard.world, "Ada"), 1);
    /* Nobody answers while it waits, so it has to give up. */
    net_goodbye(loop->net, "Back in a minute.", 20);
    loop->open[0] = loop->open[1] = false;
    assert_int_equal(loop_await(loop, player, GLOAM_EVENT_DISCONNECTED).reason,
                     GLOAM_REASON_SHUTDOWN);
    assert_string_equal(player->text, "Back in a minute.");
    assert_int_equal(loop_count(player, GLOAM_EVENT_SAVED), 1);
}

static void the_largest_map_arrives_whole_and_only_once(void **state)
{
    Loop *loop = *state;
    loop->yard.plain_side = 3600;
    loop_serve(loop, NULL);
    GloamOptions options = {.name = "Ada", .world = "plain", .map_cache = gloam_map_cache_create()};
    LoopPlayer *first = loop_join(loop, options);
    options.name = "Bo";
    GloamClient *second = loop_join(loop, options)->client;
    gloam_map_cache_destroy(options.map_cache);

    const Map *map = loop->yard.content->worlds.items[1].map;
    uint32_t wrong = 0;
    for (int32_t y = 0; y < 3600; y++)
        for (int32_t x = 0; x < 3600; x++)
            wrong += gloam_client_terrain(second, x, y) != map->terrain[y * 3600 + x];
    assert_int_equal(wrong, 0);
    assert_int_equal(loop_count(first, GLOAM_EVENT_REFUSED), 0);
    assert_true(gloam_client_stats(first->client)->bytes_in > 500000);
    assert_true(gloam_client_stats(second)->bytes_in < 10000);
}

static void a_rush_of_newcomers_gets_a_large_map_in_turn(void **state)
{
    enum { RUSH = 48 };
    Loop *loop = *state;
    loop->yard.plain_side = 1200;
    loop_serve(loop, NULL);
    GloamClient *clients[RUSH];
    for (int i = 0; i < RUSH; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        clients[i] = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                         .server = loop->address,
                                                         .world = "plain",
                                                         .name = name,
                                                         .secret = LOOP_SECRET});
    }
    uint64_t most = 0;
    for (int ticks = 0, playing = 0; playing < RUSH; ticks++) {
        assert_in_range(ticks, 0, 2000);
        uint64_t before = net_stats(loop->net).map_bytes;
        loop_ticks(loop, 1);
        most = MAX(most, net_stats(loop->net).map_bytes - before);
        playing = 0;
        for (int i = 0; i < RUSH; i++) {
            gloam_client_update(clients[i], loop->now_ms);
            playing += gloam_client_status(clients[i]) == GLOAM_STATUS_PLAYING;
        }
    }
    assert_in_range(most, 1000 * 1000, 1100 * 1000);
    for (int i = 0; i < RUSH; i++)
        gloam_client_destroy(clients[i]);
}

static void bad_options_and_a_busy_port_are_explained(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player = loop_add(loop, (GloamOptions){.name = "Ada", .server = "127.0.0.1:port"});
    assert_int_equal(loop_await(loop, player, GLOAM_EVENT_CLOSED).reason, GLOAM_REASON_BAD_OPTIONS);
    assert_contains(player->text, "HOST:PORT");

    Text error = {0};
    assert_null(net_create(&(Settings){.listen = loop->address, .max_clients = 1}, NULL, &error));
    assert_contains(text_get(&error), "in use");
    text_free(&error);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(a_welcome_brings_the_map_the_content_and_the_player),
        LOOP_TEST(each_refusal_gives_its_reason),
        LOOP_TEST(the_stored_hash_of_a_secret_never_changes),
        LOOP_TEST(an_address_gets_only_its_share),
        LOOP_TEST(a_second_login_takes_the_body_even_on_a_full_server),
        LOOP_TEST(a_client_that_missed_its_replacement_does_not_fight_back),
        LOOP_TEST(after_silence_a_client_is_back_in_the_same_body),
        LOOP_TEST(a_client_rejoins_a_server_that_was_killed),
        LOOP_TEST(two_worlds_share_a_port_and_nothing_else),
        LOOP_TEST(a_client_waits_for_a_world_that_is_not_ready),
        LOOP_TEST(clients_follow_a_redirect_and_fall_back_on_silence),
        LOOP_TEST(the_goodbye_comes_after_the_last_save),
        LOOP_TEST(a_rush_of_newcomers_gets_a_large_map_in_turn),
        LOOP_TEST(the_largest_map_arrives_whole_and_only_once),
        LOOP_TEST(bad_options_and_a_busy_port_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
