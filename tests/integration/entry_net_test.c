/* Passwords, tokens, kicks and bans at the game port, where the test decides when ticks happen. */
#include <stdlib.h>
#include <string.h>

#include "access/guesses.h"
#include "support/entry.h"
#include "support/loop.h"
#include "support/process.h"
#include "support/wire.h"

#define RESUME "\"resume\": \"a resume secret of its own\""
#define SECRET "\"secret\": \"" LOOP_SECRET "\""
#define PASSWORD "\"password\": \"" TEST_PASSWORD "\""

typedef struct {
    Loop *loop;
    Policy policy;
    Ledger ledgers[2];
    Bans *bans;
} Porch;

static int porch_setup(void **state)
{
    Porch *porch = *state = NEW(Porch, 1);
    porch->bans = bans_create();
    return loop_setup((void **)&porch->loop);
}

static int porch_teardown(void **state)
{
    Porch *porch = *state;
    int result = loop_teardown((void **)&porch->loop);
    policy_free(&porch->policy);
    ledger_free(&porch->ledgers[0]);
    ledger_free(&porch->ledgers[1]);
    bans_destroy(porch->bans);
    free(porch);
    return result;
}

static Loop *serve(Porch *porch, EntryMode mode, const char *const *overrides)
{
    Loop *loop = porch->loop;
    loop_serve(loop, overrides);
    porch->policy =
        (Policy){.mode = mode, .token_seconds = 300, .leeway_seconds = 30, .rejoin_seconds = 300};
    text_add(&porch->policy.secret, "%s", mode == ENTRY_TOKEN ? TEST_KEY : TEST_PASSWORD);
    net_set_policy(loop->net, &porch->policy);
    net_set_bans(loop->net, porch->bans);
    for (size_t i = 0; i < COUNT_OF(porch->ledgers); i++)
        net_world_set_ledger(loop->worlds[i], &porch->ledgers[i]);
    return loop;
}

static void drop_last(Loop *loop)
{
    LoopPlayer *player = &loop->players[--loop->player_count];
    gloam_client_destroy(player->client);
    free(player->events.items);
    *player = (LoopPlayer){0};
}

/* A client tries once and leaves. GLOAM_REASON_NONE expects a welcome. */
static void knock(Loop *loop, GloamOptions options, int32_t reason, const char *text)
{
    options.no_rejoin = true;
    options.name = options.name ? options.name : "Ada";
    LoopPlayer *player = loop_add(loop, options);
    LOOP_UNTIL(loop,
               loop_count(player, GLOAM_EVENT_WELCOME) || loop_count(player, GLOAM_EVENT_CLOSED));
    assert_contains(player->text, text);
    bool closed = loop_count(player, GLOAM_EVENT_CLOSED);
    assert_string_equal(
        gloam_reason_name(closed ? loop_await(loop, player, GLOAM_EVENT_CLOSED).reason : 0),
        gloam_reason_name(reason));
    drop_last(loop);
}

static void say_hello(Loop *loop, const char *token, const char *more)
{
    loop_connect_bare(loop, NULL);
    bare_send(&loop->bare, CHANNEL_RELIABLE,
              wire_from_json("[1, 1, {\"name\": \"Ada\", \"token\": \"%s\", %s}]", token, more));
}

/* The reason for which a bare hello is refused, or 0. */
static int64_t answer_to(Loop *loop, const char *token, const char *more)
{
    say_hello(loop, token, more);
    LOOP_UNTIL(loop, loop->bare.welcomed || loop->bare.reason);
    return loop->bare.reason;
}

static void guessing_is_slowed_but_those_who_are_in_still_rejoin(void **state)
{
    Loop *loop = serve(*state, ENTRY_PASSWORD, NULL);
    LoopPlayer *bo = loop_join(loop, (GloamOptions){.name = "Bo", .password = TEST_PASSWORD});
    for (int i = 0; i <= GUESSES_AT_ONCE; i++)
        knock(loop, (GloamOptions){0}, GLOAM_REASON_NEEDS_PASSWORD, "asks for a password");
    knock(loop, (GloamOptions){.name = "Bo", .password = TEST_PASSWORD, .secret = TEST_KEY},
          GLOAM_REASON_NAME_TAKEN, "another secret");
    const char *wrong[GUESSES_AT_ONCE] = {"s", "speak friend and ente", TEST_PASSWORD "r",
                                          "Speak friend and enter", TEST_PASSWORD "\n"};
    for (int i = 0; i < GUESSES_AT_ONCE; i++)
        knock(loop, (GloamOptions){.password = wrong[i]}, GLOAM_REASON_DENIED, "is wrong");
    knock(loop, (GloamOptions){.password = TEST_PASSWORD}, GLOAM_REASON_THROTTLED, "Wait");

    net_world_close(loop->worlds[0], CLOSE_NOT_READY, NULL, NULL);
    net_world_set_ledger(loop->worlds[0], &((Porch *)*state)->ledgers[0]);
    assert_true(net_world_open(loop->worlds[0], loop->yard.world, NULL));
    LOOP_UNTIL(loop, loop_count(bo, GLOAM_EVENT_WELCOME) == 2);
    assert_int_equal(net_stats(loop->net).closed[CLOSE_THROTTLED], 1);

    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada", .password = TEST_PASSWORD});
    assert_int_equal(loop_await(loop, ada, GLOAM_EVENT_REFUSED).reason, GLOAM_REASON_THROTTLED);
}

static void tokens_of_another_library_are_each_judged_rightly(void **state)
{
    Loop *loop = serve(*state, ENTRY_TOKEN, NULL);
    static const char script[] = GLOAM_SOURCE_DIR "/tests/integration/entry_tokens.py";
    TestProcess python = {0};
    EntryToken ours = entry_token("Ada", "plain");
    test_process_start(&python,
                       (const char *[]){"/usr/bin/python3", "-W", "ignore", script, TEST_KEY,
                                        TEST_OTHER_KEY, ours.text, NULL},
                       NULL);
    if (test_process_stop(&python, 0) != 0)
        fail_msg("%s", test_process_output(&python));
    char *cases = memory_copy_text(test_process_output(&python)), *rest = cases;
    int count = 0;
    for (char *answer; (answer = strsep(&rest, "\n")) && *answer; count++) {
        const char *token = strsep(&answer, " ");
        bool in = strcmp(answer, "in") == 0;
        knock(loop, (GloamOptions){.world = "yard", .token = token},
              in ? GLOAM_REASON_NONE : GLOAM_REASON_DENIED, in ? "" : answer);
    }
    assert_int_equal(count, 27);
    free(cases);
    test_process_free(&python);
}

static void forged_tokens_count_as_guesses(void **state)
{
    Loop *loop = serve(*state, ENTRY_TOKEN, NULL);
    EntryToken forged = entry_token_by(TEST_OTHER_KEY, "Ada", NULL);
    for (int i = 0; i < GUESSES_AT_ONCE; i++)
        knock(loop, (GloamOptions){.token = forged.text}, GLOAM_REASON_DENIED, "not signed");
    knock(loop, (GloamOptions){.token = forged.text}, GLOAM_REASON_THROTTLED, "Wait");
}

static void the_token_is_the_identity_on_any_device(void **state)
{
    Loop *loop = serve(*state, ENTRY_TOKEN, NULL);
    EntryToken first = entry_token("Ada", NULL), second = entry_token("ada", NULL);
    LoopPlayer *phone = loop_join(loop, (GloamOptions){.name = "Ada", .token = first.text});
    uint64_t action = loop_act(loop, phone, GLOAM_ACTION_STRIKE, 0).number;
    knock(loop, (GloamOptions){0}, GLOAM_REASON_NEEDS_TOKEN, "asks for a token");
    knock(loop, (GloamOptions){.token = first.text}, GLOAM_REASON_DENIED, "already been used");
    knock(loop, (GloamOptions){.token = first.text, .world = "plain"}, GLOAM_REASON_DENIED,
          "another world");
    assert_int_equal(loop_count(phone, GLOAM_EVENT_DISCONNECTED), 0);

    LoopPlayer *desk = loop_join(
        loop, (GloamOptions){.name = "ADA", .secret = TEST_OTHER_KEY, .token = second.text});
    assert_int_equal(gloam_client_self(desk->client)->last_action, action);
    assert_int_equal(loop_await(loop, phone, GLOAM_EVENT_CLOSED).reason, GLOAM_REASON_TAKEN_OVER);
    assert_int_equal(answer_to(loop, first.text, RESUME ", \"rejoin\": true"), CLOSE_TAKEN_OVER);

    EntryToken away = entry_token("Bo", "plain");
    LoopPlayer *bo =
        loop_join(loop, (GloamOptions){.name = "Bo", .token = away.text, .guest = true});
    assert_string_equal(gloam_client_world(bo->client)->name, "plain");
}

static void a_hello_that_is_turned_away_keeps_its_token(void **state)
{
    Porch *porch = *state;
    Loop *loop =
        serve(porch, ENTRY_TOKEN,
              (const char *[]){"worlds.yard.max_players", "1", "worlds.yard.linger_seconds", "0",
                               "net.max_clients", "2", NULL});
    EntryToken ada = entry_token("Ada", NULL), bo = entry_token("Bo", NULL),
               cy = entry_token("Cy", "plain");
    GloamOptions options = {.token = ada.text};
    loop_join(loop, (GloamOptions){.name = "Bo", .token = bo.text});
    knock(loop, options, GLOAM_REASON_FULL, "no room"); /* In the world. */
    loop_join(loop, (GloamOptions){.name = "Cy", .token = cy.text});
    knock(loop, options, GLOAM_REASON_FULL, "no room"); /* On the server. */
    drop_last(loop);
    drop_last(loop);
    LOOP_UNTIL(loop, loop->yard.world->present.count == 0);

    loop->open[0] = false;
    net_world_close(loop->worlds[0], CLOSE_NOT_READY, NULL, NULL);
    knock(loop, options, GLOAM_REASON_NOT_READY, "");
    net_world_close(loop->worlds[0], CLOSE_MOVED, NULL, loop->address);
    knock(loop, options, GLOAM_REASON_MOVED, "");
    net_world_set_ledger(loop->worlds[0], &porch->ledgers[0]);
    loop->open[0] = net_world_open(loop->worlds[0], loop->yard.world, NULL);
    knock(loop, options, GLOAM_REASON_NONE, "");
    knock(loop, options, GLOAM_REASON_DENIED, "already been used");
}

static void of_two_hellos_in_one_tick_a_token_admits_one(void **state)
{
    Loop *loop = serve(*state, ENTRY_TOKEN, NULL);
    EntryToken token = entry_token("Ada", NULL), other = entry_token("Ada", NULL);
    loop->open[0] = false;
    say_hello(loop, token.text, RESUME);
    knock(loop, (GloamOptions){.token = token.text}, GLOAM_REASON_NOT_READY, "");
    LoopPlayer *second = loop_add(loop, (GloamOptions){.name = "Ada", .token = other.text});
    knock(loop, (GloamOptions){.token = token.text}, GLOAM_REASON_NOT_READY, "");
    loop->open[0] = true;
    loop_await(loop, second, GLOAM_EVENT_WELCOME);
    knock(loop, (GloamOptions){.token = token.text}, GLOAM_REASON_DENIED, "already been used");
}

static void a_lost_welcome_is_mended_by_the_resume_secret_alone(void **state)
{
    Loop *loop = serve(*state, ENTRY_TOKEN, NULL);
    EntryToken token = entry_token("Ada", NULL), bare = entry_token("Ada", NULL);
    loop->open[0] = false;
    say_hello(loop, token.text, RESUME);
    loop_ticks(loop, 1);
    enet_peer_disconnect_now(loop->bare.peer, 0);
    LOOP_UNTIL(loop, net_stats(loop->net).connections == 0);
    loop->open[0] = true;
    LOOP_UNTIL(loop, loop->yard.world->characters.count == 1);

    assert_int_equal(answer_to(loop, token.text, "\"resume\": \"somebody else's resume\""),
                     CLOSE_DENIED);
    assert_int_equal(answer_to(loop, token.text, RESUME), 0);
    assert_int_equal(answer_to(loop, "", RESUME ", \"rejoin\": true"), 0);
    assert_int_equal(answer_to(loop, "", RESUME ", \"world\": \"plain\""), CLOSE_NEEDS_TOKEN);

    /* Having no resume secret is not a secret that anyone else can give. */
    assert_int_equal(answer_to(loop, bare.text, "\"guest\": false"), 0);
    assert_int_equal(answer_to(loop, "", "\"rejoin\": true"), CLOSE_NEEDS_TOKEN);
    assert_int_equal(answer_to(loop, "", RESUME), CLOSE_NEEDS_TOKEN);
}

static void the_right_to_rejoin_is_renewed_while_connected_and_then_lapses(void **state)
{
    Porch *porch = *state;
    Loop *loop = serve(porch, ENTRY_PASSWORD, NULL);
    porch->policy.rejoin_seconds = 1;
    GloamClient *client =
        loop_join(loop, (GloamOptions){.name = "Bo", .password = TEST_PASSWORD})->client;
    LedgerLines lines = {0};
    ledger_cut(&porch->ledgers[0], true, &lines);
    assert_int_equal(lines.count, 1);
    LedgerLine pass = lines.items[0];
    free(lines.items);
    pass.until = 1;
    ledger_put(&porch->ledgers[0], pass);
    LOOP_UNTIL(loop, ledger_find(&porch->ledgers[0], pass.key, clock_unix_ms() / 1000));
    assert_int_equal(gloam_client_stats(client)->welcomes, 1);
    drop_last(loop);

    /* What counts is the time at the leaving, and not at the last renewal. */
    porch->policy.rejoin_seconds = 300;
    assert_int_equal(answer_to(loop, "", RESUME ", " SECRET ", " PASSWORD), 0);
    enet_peer_disconnect_now(loop->bare.peer, 0);
    porch->policy.rejoin_seconds = 0;
    LOOP_UNTIL(loop, net_world_clients(loop->worlds[0]) == 0);
    uint64_t over_ms = clock_unix_ms() + 1000;
    WAIT_UNTIL(clock_unix_ms() >= over_ms);
    assert_int_equal(answer_to(loop, "", RESUME ", " SECRET), CLOSE_NEEDS_PASSWORD);
}

static void a_new_password_or_mode_ends_every_right_to_rejoin(void **state)
{
    Porch *porch = *state;
    Loop *loop = serve(porch, ENTRY_PASSWORD, NULL);
    assert_int_equal(answer_to(loop, "", RESUME ", " SECRET ", " PASSWORD), 0);
    assert_int_equal(answer_to(loop, "", RESUME ", " SECRET), 0);
    porch->policy.mode = ENTRY_TOKEN;
    assert_int_equal(answer_to(loop, "", RESUME ", " SECRET), CLOSE_NEEDS_TOKEN);
    porch->policy.mode = ENTRY_PASSWORD;
    text_add(&porch->policy.secret, " anew");
    assert_int_equal(answer_to(loop, "", RESUME ", " SECRET ", " PASSWORD), CLOSE_DENIED);
}

static void rejoins_from_before_a_new_secret_use_up_no_guesses(void **state)
{
    Porch *porch = *state;
    Loop *loop = serve(porch, ENTRY_PASSWORD, NULL);
    for (int tokens = 0; tokens <= 1; tokens++) {
        EntryToken old = entry_token("Ada", NULL),
                   fresh = entry_token_by(TEST_OTHER_KEY, "Ada", NULL);
        porch->policy.mode = tokens ? ENTRY_TOKEN : ENTRY_PASSWORD;
        text_clear(&porch->policy.secret);
        text_add(&porch->policy.secret, "%s", tokens ? TEST_KEY : TEST_PASSWORD);
        assert_int_equal(answer_to(loop, old.text, RESUME ", " SECRET ", " PASSWORD), 0);
        text_clear(&porch->policy.secret);
        text_add(&porch->policy.secret, TEST_OTHER_KEY);
#define REJOIN RESUME ", " SECRET ", \"rejoin\": true, "
#define NEW_PASSWORD "\"password\": \"" TEST_OTHER_KEY "\""
        for (int i = 0; i < 2 * GUESSES_AT_ONCE; i++)
            assert_int_equal(answer_to(loop, old.text, REJOIN PASSWORD), CLOSE_DENIED);
        /* Nor is it a way to guess for nothing. */
        assert_int_equal(answer_to(loop, fresh.text, REJOIN NEW_PASSWORD), CLOSE_DENIED);
        assert_contains(loop->bare.text, "has changed");
        assert_int_equal(answer_to(loop, fresh.text, SECRET ", " NEW_PASSWORD), 0);
    }
    assert_int_equal(net_stats(loop->net).denied[DENIAL_OLD_SESSION], 4 * GUESSES_AT_ONCE + 2);
}

static void when_strict_a_token_whose_spending_a_crash_lost_is_refused(void **state)
{
    Porch *porch = *state;
    Loop *loop = serve(porch, ENTRY_TOKEN, NULL);
    EntryToken token = entry_token("Ada", NULL);
    assert_int_equal(answer_to(loop, token.text, RESUME), 0);

    policy_free(&porch->policy);
    ledger_free(&porch->ledgers[0]);
    serve(porch, ENTRY_TOKEN, NULL);
    porch->policy.strict_tokens = true;
    uint64_t opened_at = clock_unix_ms() / 1000;
    assert_int_equal(answer_to(loop, token.text, RESUME), CLOSE_DENIED);
    assert_contains(loop->bare.text, "before the world was opened");
    assert_int_equal(net_stats(loop->net).denied[DENIAL_PREDATES], 1);
    WAIT_UNTIL(clock_unix_ms() / 1000 > opened_at);
    assert_int_equal(answer_to(loop, entry_token("Ada", NULL).text, RESUME), 0);
}

static void a_kick_or_a_ban_ends_the_right_to_rejoin(void **state)
{
    Porch *porch = *state;
    Loop *loop = serve(porch, ENTRY_TOKEN, NULL);
    Ban bans[2];
    assert_true(ban_make(&bans[0], "ADA", NULL, NULL, 0, NULL) &&
                ban_make(&bans[1], NULL, "127.0.0.0/8", NULL, 0, NULL));
    enum { KICK, KICK_AWAY, BAN_NAME, BAN_NAME_AWAY, BAN_ADDRESS, CASES };
    for (int how = 0; how < CASES; how++) {
        EntryToken token = entry_token("Ada", NULL);
        bool away = how == KICK_AWAY || how == BAN_NAME_AWAY, kick = how <= KICK_AWAY;
        assert_int_equal(answer_to(loop, token.text, RESUME), 0);
        if (away)
            enet_peer_disconnect_now(loop->bare.peer, 0);
        LOOP_UNTIL(loop, net_world_clients(loop->worlds[0]) == !away);
        if (kick)
            assert_int_equal(net_world_kick(loop->worlds[0], "ada", "shouting"), !away);
        else
            bans_add(porch->bans, &bans[how == BAN_ADDRESS]);
        loop_ticks(loop, 1);
        assert_int_equal(net_world_clients(loop->worlds[0]), 0);
        LOOP_UNTIL(loop, away || loop->bare.reason == (kick ? CLOSE_KICKED : CLOSE_BANNED));
        bans_lift(porch->bans, &bans[how == BAN_ADDRESS]);
        assert_int_equal(answer_to(loop, token.text, RESUME ", \"rejoin\": true"), CLOSE_DENIED);
        assert_contains(loop->bare.text, "fresh token");
    }
}

static void a_ban_tells_its_reason_and_its_end_in_every_world(void **state)
{
    Porch *porch = *state;
    Loop *loop = serve(porch, ENTRY_OPEN, NULL);
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada", .world = "plain"});
    LoopPlayer *bo = loop_join(loop, (GloamOptions){.name = "Bo"});
    Ban ban;
    assert_true(ban_make(&ban, "ada", NULL, "griefing", 3 * 3600, NULL));
    bans_add(porch->bans, &ban);
    assert_int_equal(loop_await(loop, ada, GLOAM_EVENT_CLOSED).reason, GLOAM_REASON_BANNED);
    assert_string_equal(ada->text, "You are banned from this server for 3 more hours: griefing");
    knock(loop, (GloamOptions){.guest = true}, GLOAM_REASON_BANNED, "griefing");
    assert_int_equal(loop_count(bo, GLOAM_EVENT_DISCONNECTED), 0);
    ban.until_ms = clock_unix_ms();
    bans_add(porch->bans, &ban);
    knock(loop, (GloamOptions){0}, GLOAM_REASON_NONE, "");
}

#define PORCH_TEST(test) cmocka_unit_test_setup_teardown(test, porch_setup, porch_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PORCH_TEST(guessing_is_slowed_but_those_who_are_in_still_rejoin),
        PORCH_TEST(tokens_of_another_library_are_each_judged_rightly),
        PORCH_TEST(forged_tokens_count_as_guesses),
        PORCH_TEST(the_token_is_the_identity_on_any_device),
        PORCH_TEST(a_hello_that_is_turned_away_keeps_its_token),
        PORCH_TEST(of_two_hellos_in_one_tick_a_token_admits_one),
        PORCH_TEST(a_lost_welcome_is_mended_by_the_resume_secret_alone),
        PORCH_TEST(the_right_to_rejoin_is_renewed_while_connected_and_then_lapses),
        PORCH_TEST(a_new_password_or_mode_ends_every_right_to_rejoin),
        PORCH_TEST(rejoins_from_before_a_new_secret_use_up_no_guesses),
        PORCH_TEST(when_strict_a_token_whose_spending_a_crash_lost_is_refused),
        PORCH_TEST(a_kick_or_a_ban_ends_the_right_to_rejoin),
        PORCH_TEST(a_ban_tells_its_reason_and_its_end_in_every_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
