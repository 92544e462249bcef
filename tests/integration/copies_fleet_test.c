/* The copies of a world over three real servers, with the library, gloam-sim and the LÖVE module.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/to_server.h"
#include "support/entry.h"
#include "support/isles.h"
#include "support/peers.h"

enum { SERVERS = 3, COPIES = 6, CROWD = 12 };

static const TestServer *holder_of(Isles *isles, const char *address)
{
    for (int i = 0; i < SERVERS; i++)
        if (strcmp(isles->servers[i].address, address) == 0)
            return &isles->servers[i];
    fail_msg("no server is at %s", address);
    return NULL;
}

static bool lists_all_open(Isles *isles, const TestServer *server, uint32_t players)
{
    const GloamClient *client =
        isles_join(isles, 0, (GloamOptions){.server = server->address, .list_only = true})->client;
    bool open =
        gloam_client_listing(client, COPIES) && gloam_client_listing(client, 0)->players == players;
    for (uint32_t i = 1; open && i <= COPIES; i++)
        open = gloam_client_listing(client, i)->open;
    gloam_client_destroy(isles->players[--isles->count].client);
    return open;
}

static size_t worlds_held_by(Isles *isles, int server)
{
    size_t held = 0;
    for (int copy = 1; copy <= COPIES; copy++) {
        char key[32] = "gloam:{isle}:meta";
        if (copy > 1)
            snprintf(key, sizeof key, "gloam:{isle-%d}:meta", copy);
        held += strcmp(test_redis_ask(&isles->redis, "HGET", key, "address", NULL),
                       isles->servers[server].address) == 0;
    }
    return held;
}

static void open_fleet(Isles *isles, const char *const *environment)
{
    isles_write(isles, COPIES, 100);
    test_redis_start(&isles->redis, NULL);
    for (int i = 0; i < SERVERS; i++) {
        isles->servers[i].environment = environment;
        test_server_launch(&isles->servers[i], isles->folder, "--config", isles->config, "--redis",
                           isles->redis.url, NULL);
    }
    for (int i = 0; i < SERVERS; i++)
        WAIT_UNTIL(worlds_held_by(isles, i) == COPIES / SERVERS);
    for (int i = 0; i < SERVERS; i++)
        WAIT_UNTIL(lists_all_open(isles, &isles->servers[i], 0));
    /* The first copy is stored as `isle`, but the log knows it by one name. */
    for (int i = 0; i < SERVERS; i++)
        assert_null(strstr(test_process_output(&isles->servers[i].process), " isle: not in"));
}

static bool all_play_away_from(Isles *isles, const char *address)
{
    bool away = isles_settle(isles);
    for (uint32_t i = 0; away && i < isles->count; i++) {
        assert_string_equal(isles->players[i].text, "");
        away = strcmp(gloam_client_server(isles->players[i].client), address) != 0;
    }
    return away;
}

static const char *token_for(Isles *isles, uint32_t number)
{
    return arena_copy_text(&isles->arena,
                           entry_token(arena_format(&isles->arena, "p%u", number), "isle").text);
}

static void assert_all_home(Isles *isles, const char *const *homes)
{
    for (uint32_t i = 0; i < CROWD; i++) {
        assert_string_equal(isles_where(isles, &isles->players[i]), homes[i]);
        assert_true(isles_has_mark(&isles->players[i]));
    }
}

static void players_with_tokens_stay_in_their_copies_through_a_stop_and_a_kill(void **state)
{
    Isles *isles = *state;
    open_fleet(isles, (const char *const[]){"GLOAM_ENTRY_KEY=" TEST_KEY, NULL});
    const char *homes[CROWD], *tokens[CROWD];
    for (uint32_t i = 0; i < CROWD; i++) {
        tokens[i] = token_for(isles, i);
        isles_add(
            isles, i,
            (GloamOptions){.server = isles->servers[i % SERVERS].address, .token = tokens[i]});
    }
    isles_leave_marks(isles);
    for (uint32_t i = 0; i < CROWD; i++)
        homes[i] = isles_where(isles, &isles->players[i]);
    WAIT_UNTIL(lists_all_open(isles, &isles->servers[1], CROWD));

    const int signals[] = {SIGTERM, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const TestServer *doomed = holder_of(isles, gloam_client_server(isles->players[0].client));
        kill(doomed->process.pid, signals[i]);
        WAIT_UNTIL(all_play_away_from(isles, doomed->address));
        assert_all_home(isles, homes);
    }

    const char *last = holder_of(isles, gloam_client_server(isles->players[0].client))->address;
    isles_leave(isles);
    for (uint32_t i = 0; i < CROWD; i++)
        isles_add(isles, i, (GloamOptions){.server = last, .token = token_for(isles, i)});
    for (uint32_t i = 0; i < CROWD; i++)
        isles_add(isles, i, (GloamOptions){.server = last, .token = tokens[i], .world = "isle-2"});
    WAIT_UNTIL(isles_settle(isles));
    assert_all_home(isles, homes);
    for (uint32_t i = CROWD; i < 2 * CROWD; i++)
        assert_contains(isles->players[i].text, "already been used");
}

/* One hello, with no redirect followed. What comes back has hung up. */
static BarePeer knock(const char *address, const char *world, const char *name, const char *token,
                      const char *referral)
{
    BarePeer bare;
    bare_open(&bare, (uint16_t)strtoul(strchr(address, ':') + 1, NULL, 10), CHANNEL_COUNT);
    WAIT_UNTIL((bare_update(&bare), bare.connected));
    Text hello = {0};
    hello_encode(&hello, &(Hello){.version = PROTOCOL_VERSION,
                                  .world = span_of(world),
                                  .name = span_of(name),
                                  .resume = span_of("the same in every hello"),
                                  .token = span_of(token),
                                  .referral = span_of(referral)});
    bare_send(&bare, CHANNEL_RELIABLE, hello);
    WAIT_UNTIL((bare_update(&bare), bare.welcomed || bare.reason));
    BarePeer answered = bare;
    bare_close(&bare);
    return answered;
}

/* A pass in the first copy gets a referral with no look at the token beside it. */
static void a_referral_is_good_only_for_the_name_that_was_given_it(void **state)
{
    Isles *isles = *state;
    open_fleet(isles, (const char *const[]){"GLOAM_ENTRY_KEY=" TEST_KEY, NULL});
    const char *first = arena_copy_text(
        &isles->arena, test_redis_ask(&isles->redis, "HGET", "gloam:{isle}:meta", "address", NULL));
    const char *name = NULL;
    for (uint32_t i = 0; !name; i++) {
        assert_true(i < CROWD);
        const char *tried = arena_format(&isles->arena, "p%u", i);
        if (*knock(first, "isle", tried, token_for(isles, i), NULL).referral)
            name = tried;
    }
    assert_true(knock(first, "isle-1", name, entry_token(name, "isle-1").text, NULL).welcomed);

    const char *own = arena_copy_text(&isles->arena, entry_token(name, "isle").text);
    BarePeer sent = knock(first, "isle", name, own, NULL);
    assert_true(knock(sent.redirect, sent.world, name, own, sent.referral).welcomed);

    const char *other = token_for(isles, 99);
    sent = knock(first, "isle", name, other, NULL);
    assert_int_equal(knock(sent.redirect, sent.world, "p99", other, sent.referral).reason,
                     GLOAM_REASON_MOVED);
}

static json_int_t figure(const json_t *object, const char *key)
{
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

static void the_sim_spreads_its_bots_and_counts_a_hand_over_as_moves(void **state)
{
    static const char *const password[] = {"GLOAM_ENTRY_PASSWORD=" TEST_PASSWORD, NULL};
    static const char program[] = GLOAM_BIN_DIR "/gloam-sim";
    Isles *isles = *state;
    open_fleet(isles, password);
    const char *path = arena_format(&isles->arena, "%s/report.json", isles->folder);
    test_process_start(&isles->guest,
                       (const char *const[]){program, "--server", isles->servers[0].address,
                                             "--server", isles->servers[1].address, "--world",
                                             "isle", "--spread", "--clients", "12", "--seconds",
                                             "600", "--report", path, NULL},
                       password);
    WAIT_UNTIL(lists_all_open(isles, &isles->servers[1], CROWD));
    assert_int_equal(test_process_stop(&isles->servers[0].process, SIGTERM), 0);
    WAIT_UNTIL(worlds_held_by(isles, 1) + worlds_held_by(isles, 2) == COPIES &&
               lists_all_open(isles, &isles->servers[1], CROWD));
    assert_int_equal(test_process_stop(&isles->guest, SIGINT), 0);
    assert_contains(test_process_output(&isles->guest), "out of play");

    json_t *report = json_load_file(path, 0, NULL);
    const json_t *worlds = json_object_get(report, "worlds");
    const json_t *gaps = json_object_get(report, "out_of_play_ms");
    assert_true(json_object_size(worlds) == COPIES && figure(worlds, "isle-6") == 2);
    assert_true(figure(report, "moves") >= CROWD / SERVERS);
    assert_int_equal(figure(gaps, "count"), figure(report, "rejoins"));
    assert_true(json_number_value(json_object_get(gaps, "p50")) > 0);
    assert_int_equal(figure(report, "dropped") + figure(report, "still_out"), 0);
    json_decref(report);
}

static void the_love_module_is_handed_over_and_outlives_a_kill(void **state)
{
    static const char players[] = GLOAM_SOURCE_DIR "/tests/integration/love";
    Isles *isles = *state;
    open_fleet(isles, (const char *const[]){"GLOAM_ENTRY_KEY=" TEST_KEY, NULL});
    test_process_start(
        &isles->guest,
        (const char *const[]){"love", players, "moving", isles->servers[0].address,
                              entry_token("Ada", "isle").text, NULL},
        (const char *const[]){arena_format(&isles->arena, "XDG_DATA_HOME=%s", isles->folder),
                              "DISPLAY=", "GLOAM_TEST_WINDOW=0", NULL});
    const int signals[] = {SIGTERM, SIGKILL};
    for (size_t round = 0; round < COUNT_OF(signals); round++) {
        const char *label = arena_format(&isles->arena, "stay %zu at ", round + 1);
        test_process_await(&isles->guest, label);
        char *address = arena_copy_text(
            &isles->arena, strstr(test_process_output(&isles->guest), label) + strlen(label));
        address[strcspn(address, "\n")] = '\0';
        kill(holder_of(isles, address)->process.pid, signals[round]);
    }
    test_process_await(&isles->guest, "stay 3 at ");
    assert_int_equal(test_process_stop(&isles->guest, 0), 0);
    print_message("%s", test_process_output(&isles->guest));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ISLES_TEST(players_with_tokens_stay_in_their_copies_through_a_stop_and_a_kill),
        ISLES_TEST(a_referral_is_good_only_for_the_name_that_was_given_it),
        ISLES_TEST(the_sim_spreads_its_bots_and_counts_a_hand_over_as_moves),
        ISLES_TEST(the_love_module_is_handed_over_and_outlives_a_kill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
