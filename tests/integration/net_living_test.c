/* The survival loop and chat, as a client of the library sees them. */
#include <math.h>

#include "sim/daylight.h"
#include "support/loop.h"
#include "support/test.h"
#include "support/wire.h"

static int32_t item_named(const GloamClient *client, const char *name)
{
    return gloam_client_find(client, GLOAM_TABLE_ITEMS, name);
}

/* Waits for the outcome of an action, and then for her hands to be free. */
static int32_t outcome_of(Loop *loop, LoopPlayer *player, uint64_t number)
{
    assert_true(number > 0);
    player->events.count = 0;
    int32_t outcome = loop_await(loop, player, GLOAM_EVENT_OUTCOME).outcome;
    loop_ticks(loop, 20);
    return outcome;
}

static int32_t use_item(Loop *loop, LoopPlayer *player, int32_t action, const char *name)
{
    int32_t item = item_named(player->client, name);
    return outcome_of(loop, player, gloam_client_act(player->client, action, 0, 0, item, 0));
}

static void grant(Loop *loop, const char *name, int32_t count)
{
    Stack stack = {.item = defs_find_item(loop->yard.world->defs, name), .count = count};
    yard_queue(&loop->yard, (Command){.type = COMMAND_GIVE,
                                      .entity = yard_character(&loop->yard, "Ada")->body,
                                      .give = stack});
    loop_ticks(loop, 1);
}

static void the_catalogue_says_how_to_make_and_use_things(void **state)
{
    loop_serve(*state, NULL);
    const GloamClient *client = loop_join(*state, (GloamOptions){.name = "Ada"})->client;
    const GloamItem *cooked = gloam_client_item(client, item_named(client, "cooked_meat"));
    assert_true(cooked->consumable && cooked->food > 0 && cooked->makes == 1);
    assert_true(cooked->need_count == 1 && cooked->needs[0].item == item_named(client, "raw_meat"));
    assert_string_equal(gloam_client_name(client, GLOAM_TABLE_KINDS, cooked->station), "campfire");
    assert_true(gloam_client_item(client, item_named(client, "raw_meat"))->health < 0);
    const GloamItem *pistol = gloam_client_item(client, item_named(client, "pistol"));
    assert_true(pistol->magazine > 0 && pistol->reload_seconds > 0);
    assert_true(!pistol->consumable && pistol->makes == 0 && pistol->station == -1);
    assert_true(gloam_client_hands(client)->damage > 0);
}

static void a_gun_empties_and_reloads(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada"});
    const GloamSelf *self = gloam_client_self(player->client);
    const GloamItem *gun = gloam_client_item(player->client, self->gun);
    assert_int_equal(self->loaded, gun->magazine);
    use_item(loop, player, GLOAM_ACTION_SHOOT, NULL);
    assert_int_equal(self->loaded, gun->magazine - 1);
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_RELOAD, 0).outcome, GLOAM_OUTCOME_DONE);
    assert_true(fabs(self->reload_seconds - gun->reload_seconds) < 0.06);
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_SHOOT, 0).outcome,
                     GLOAM_OUTCOME_RELOADING);
    LOOP_UNTIL(loop, self->reload_seconds == 0);
    assert_int_equal(use_item(loop, player, GLOAM_ACTION_SHOOT, NULL), GLOAM_OUTCOME_MISSED);
}

static void hunger_grows_and_eating_stills_it(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"kinds.player.hunger.seconds", "20", NULL});
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada"});
    const GloamSelf *self = gloam_client_self(player->client);
    assert_true(gloam_client_world(player->client)->hunger);
    grant(loop, "cooked_meat", 1);
    grant(loop, "raw_meat", 1);
    assert_int_equal(use_item(loop, player, GLOAM_ACTION_CRAFT, "cooked_meat"),
                     GLOAM_OUTCOME_NO_STATION);
    LOOP_UNTIL(loop, self->hunger > 0.5);
    assert_int_equal(use_item(loop, player, GLOAM_ACTION_EAT, "cooked_meat"), GLOAM_OUTCOME_DONE);
    assert_true(self->hunger == fix_to_double(yard_character(&loop->yard, "Ada")->hunger));
    assert_true(self->hunger < 0.3);
}

static void so_many_are_dropped_as_a_bundle_and_so_many_given(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada"});
    GloamClient *client = ada->client, *bo = loop_join(loop, (GloamOptions){.name = "Bo"})->client;
    int32_t hide = item_named(client, "hide"), knife = item_named(client, "knife");
    grant(loop, "hide", 10);
    assert_int_equal(outcome_of(loop, ada, gloam_client_drop(client, hide, 3)), GLOAM_OUTCOME_DONE);
    const GloamEntity *bundle =
        gloam_client_entity(bo, yard_find(&loop->yard, "bundle", ROLE_CORPSE)->wire_id);
    assert_true(bundle->role == GLOAM_ROLE_CORPSE && bundle->contents[0].count == 3);
    uint32_t body = gloam_client_self(bo)->body;
    assert_int_equal(outcome_of(loop, ada, gloam_client_give(client, body, hide, 5)),
                     GLOAM_OUTCOME_DONE);
    assert_true(gloam_client_carried(client, hide) == 2 && gloam_client_carried(bo, hide) == 5);

    assert_int_equal(outcome_of(loop, ada, gloam_client_drop(client, knife, 1)),
                     GLOAM_OUTCOME_LENT);
    assert_int_equal(gloam_client_drop(client, hide, -1), 0);
    for (int32_t action = GLOAM_ACTION_RELOAD; action <= GLOAM_ACTION_GIVE; action++)
        assert_int_not_equal(
            outcome_of(loop, ada, gloam_client_act(client, action, 0, 0, 60000, 0)),
            GLOAM_OUTCOME_DONE);
    outcome_of(loop, ada, gloam_client_give(client, 0, hide, INT32_MAX));
    assert_true(gloam_client_carried(client, hide) == 0 && gloam_client_carried(bo, hide) == 7);
}

static void the_wait_to_respawn_is_counted_down(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"worlds.yard.respawn_seconds", "3", NULL});
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada"});
    const GloamSelf *self = gloam_client_self(player->client);
    yard_queue(&loop->yard, (Command){.type = COMMAND_DAMAGE,
                                      .entity = yard_character(&loop->yard, "Ada")->body,
                                      .damage.amount = FIX(500)});
    loop_await(loop, player, GLOAM_EVENT_YOU_DIED);
    loop_ticks(loop, 20);
    assert_true(fabs(self->respawn_seconds - 2) < 0.06);
    LOOP_UNTIL(loop, self->respawn_seconds == 0);
    assert_int_equal(loop_act(loop, player, GLOAM_ACTION_RESPAWN, 0).outcome, GLOAM_OUTCOME_DONE);
}

static void the_sky_follows_the_world_through_a_day(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"worlds.yard.day_seconds", "120", "worlds.yard.night_view",
                                      "50%", NULL});
    const GloamWorld *seen =
        gloam_client_world(loop_join(loop, (GloamOptions){.name = "Ada"})->client);
    const World *world = loop->yard.world;
    uint32_t changes = 0;
    double least_radius = seen->view_radius;
    for (int tick = 0; tick < 120 * 20; tick++) {
        double before = seen->daylight;
        loop_ticks(loop, 1);
        changes += seen->daylight != before;
        least_radius = fmin(least_radius, seen->view_radius_now);
        assert_true(fabs(remainder(seen->hour - fix_to_double(world->hour), 24)) < 0.02);
        assert_true(fabs(seen->daylight - fix_to_double(world->daylight)) < 0.06);
    }
    assert_true(least_radius == seen->view_radius / 2 && seen->daylight == 1);
    assert_in_range(changes, 20, 44);
}

static void a_line_reaches_its_own_world_and_no_other(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada"});
    LoopPlayer *bo = loop_join(loop, (GloamOptions){.name = "Bo"});
    LoopPlayer *cy = loop_join(loop, (GloamOptions){.name = "Cy", .world = "plain"});
    assert_true(gloam_client_say(ada->client, "Wölfe!"));
    assert_int_equal(loop_await(loop, bo, GLOAM_EVENT_CHAT).chat, GLOAM_CHAT_PLAYER);
    assert_string_equal(bo->text, "Wölfe!");
    assert_string_equal(bo->name, "Ada");
    assert_true(loop_count(ada, GLOAM_EVENT_CHAT) == 1 && loop_count(cy, GLOAM_EVENT_CHAT) == 0);
}

static void unfit_lines_are_not_passed_on(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada"});
    loop_connect_bare(loop, "Eve");
    char longest[GLOAM_CHAT_MAX_BYTES + 2] = "";
    memset(longest, 'a', GLOAM_CHAT_MAX_BYTES + 1);
    const char *unfit[] = {"", "two\nlines", "\x1b[2J", "\xc3", longest, NULL};
    for (size_t i = 0; i < COUNT_OF(unfit); i++) {
        assert_false(gloam_client_say(ada->client, unfit[i]));
        Text packet = wire_from_hex("92 04");
        pack_text(&packet, unfit[i]);
        bare_send(&loop->bare, CHANNEL_RELIABLE, packet);
    }
    bare_send(&loop->bare, CHANNEL_RELIABLE, wire_from_json("[4, \"%s\"]", longest + 1));
    loop_await(loop, ada, GLOAM_EVENT_CHAT);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_CHAT), 1);
    assert_string_equal(ada->text, longest + 1);
}

static void a_talker_and_a_crowd_are_each_held_to_a_rate(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada"});
    const char *names[] = {"Bo", "Cy", "Di"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        loop_join(loop, (GloamOptions){.name = names[i]});
    for (int line = 0; line < 8; line++)
        gloam_client_say(loop->players[1].client, "Spam");
    loop_ticks(loop, 5);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_CHAT), 5);
    assert_int_equal(loop_await(loop, &loop->players[1], GLOAM_EVENT_CHAT).chat, GLOAM_CHAT_NOTICE);
    assert_contains(loop->players[1].text, "too fast");

    loop_ticks(loop, 200);
    for (int line = 0; line < 15; line++)
        gloam_client_say(loop->players[1 + line % 3].client, "Spam");
    loop_ticks(loop, 5);
    assert_int_equal(loop_count(ada, GLOAM_EVENT_CHAT), 5 + 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(the_catalogue_says_how_to_make_and_use_things),
        LOOP_TEST(a_gun_empties_and_reloads),
        LOOP_TEST(hunger_grows_and_eating_stills_it),
        LOOP_TEST(so_many_are_dropped_as_a_bundle_and_so_many_given),
        LOOP_TEST(the_wait_to_respawn_is_counted_down),
        LOOP_TEST(the_sky_follows_the_world_through_a_day),
        LOOP_TEST(a_line_reaches_its_own_world_and_no_other),
        LOOP_TEST(unfit_lines_are_not_passed_on),
        LOOP_TEST(a_talker_and_a_crowd_are_each_held_to_a_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
