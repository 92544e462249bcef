#include "make.h"

#include <signal.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "conversation.h"
#include "description.h"
#include "script.h"

TokenId read_token(const char *text, Token *token)
{
    const TokenRules rules = {.key = TOKEN_KEY, .longest_seconds = 120};
    assert_int_equal(token_check(text, strlen(text), &rules, TOKEN_MINTED_AT, token), TOKEN_FINE);
    TokenId id;
    sodium_bin2hex(id.text, sizeof id.text, token->id, sizeof token->id);
    return id;
}

static void make_token(Fixture *fixture)
{
    Text text = {0};
    assert_true(token_mint(&text, TOKEN_KEY, "Zoë", "yard", TOKEN_MINTED_AT, 60));
    TokenId id = read_token(text_get(&text), &(Token){0});
    text_add(&text, "\n%s\n", id.text);
    fixture_write(fixture, "token.txt", &text);
}

static const GloamSelf *play(GloamClient *client)
{
    gloam_client_update(client, clock_now_ms());
    return gloam_client_self(client);
}

static void post(Fixture *fixture, const char *path, const char *header, const char *body)
{
    json_decref(fixture_post(fixture, path, header, body));
}

static void play_ada(Fixture *fixture)
{
    GloamClient *ada = script_connect("Ada", fixture->server.game_port);
    WAIT_UNTIL(play(ada));
    post(fixture, YARD "/players/Ada/items", "Idempotency-Key: order-1",
         "{\"raw_meat\": 3, \"hide\": 2, \"fuse\": 1}");
    gloam_client_drop(ada, gloam_client_find(ada, GLOAM_TABLE_ITEMS, "hide"), 1);
    WAIT_UNTIL(play(ada)->saved_action == 1);
    gloam_client_act(ada, GLOAM_ACTION_EAT, 0, 0,
                     gloam_client_find(ada, GLOAM_TABLE_ITEMS, "raw_meat"), 0);
    WAIT_UNTIL(play(ada)->saved_action == 2);
    gloam_client_destroy(ada);
}

static void play_zoe(Fixture *fixture)
{
    GloamClient *zoe = script_connect("Zoë", fixture->server.game_port);
    WAIT_UNTIL(play(zoe));
    post(fixture, YARD "/players/Zo%C3%AB/items", "", "{\"ichor\": 2}");
    post(fixture, YARD "/players/Zo%C3%AB/teleport", "", "{\"x\": 7, \"y\": 3}");
    WAIT_UNTIL(play(zoe)->dead);
    gloam_client_destroy(zoe);
}

static void make_saved_world(Fixture *fixture)
{
    fixture_serve(fixture);
    play_ada(fixture);
    play_zoe(fixture);
    fixture_greet_as_cy(fixture, "yard", false);
    post(fixture, YARD "/flags", "", "{\"bell\": 2}");
    post(fixture, "/api/bans", "", "{\"name\": \"Eve\", \"reason\": \"Spam\"}");
    post(fixture, "/api/bans", "", "{\"address\": \"203.0.113.0/24\"}");
    assert_int_equal(test_process_stop(&fixture->server.process, SIGTERM), 0);
    test_server_free(&fixture->server);
    fixture_dump_redis(fixture);
    TestRun run = fixture_run(fixture, "export", NULL);
    Text backup = {0};
    text_add(&backup, "%s", run.out);
    fixture_write(fixture, "backup.json", &backup);
    test_run_free(&run);
}

void make_fixtures(void **state)
{
    Fixture *fixture = *state;
    if (access(fixture_path(fixture, "conversation.txt"), F_OK) == 0)
        fail_msg("version %s has its fixtures, and they must never change", fixture->version);
    Text description = describe_config(fixture_path(fixture, "config/gloam.yaml"));
    fixture_write(fixture, "config.txt", &description);
    make_token(fixture);
    make_saved_world(fixture);
    fixture_serve(fixture);
    conversation_capture(fixture);
}
