/* Today's programs, on what each version that has a folder here left behind. With `--make VERSION`
 * it makes that version's fixtures. docs/reliability.md has the steps. */
#include <glob.h>
#include <signal.h>
#include <string.h>

#include "conversation.h"
#include "description.h"
#include "make.h"
#include "support/shapes.h"

static void the_config_means_what_it_meant(void **state)
{
    Fixture *fixture = *state;
    Text today = describe_config(fixture_path(fixture, "config/gloam.yaml"));
    uint32_t lines = 0;
    for (char **line = fixture_lines(fixture, "config.txt"); *line; line++, lines++)
        if (**line && !strstr(text_get(&today), arena_format(&fixture->arena, "\n%s\n", *line)))
            fail_msg("it no longer holds that %s", *line);
    assert_true(lines > 100);
    text_free(&today);
}

static void the_token_has_its_claims_and_is_known_as_before(void **state)
{
    char **lines = fixture_lines(*state, "token.txt");
    Token token;
    assert_string_equal(read_token(lines[0], &token).text, lines[1]);
    assert_string_equal(token.name, "Zoë");
    assert_string_equal(token.world, "yard");
    assert_in_range(token.expires_at - TOKEN_MINTED_AT, 60, 61); /* It is rounded up. */
}

/* Triples of a route, a path in its answer and the value there. */
typedef const char *const Fact[3];

static void expect(Fixture *fixture, const Fact *facts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        json_t *answer = test_http_json(fixture->server.admin_port, facts[i][0]);
        assert_json(json_at(answer, facts[i][1]), facts[i][2]);
        json_decref(answer);
    }
}

#define ADA YARD "/players/Ada"

static void expect_saved_world(Fixture *fixture)
{
    static const Fact facts[] = {
        {ADA, "items", "{'club':1,'sling':1,'ammo':6,'raw_meat':2,'hide':1,'fuse':1}"},
        {ADA, "lent", "{'club':1,'sling':1,'ammo':6}"},
        {ADA, "flags.visits", "1"},
        {ADA, "health", "95"},
        {ADA, "stamina", "1"},
        {ADA, "x", "1.5"},
        {YARD "/players/Zo%C3%AB", "dead", "true"},
        {YARD "/corpses", "0.kind", "'urn'"},
        {YARD "/corpses", "0.items", "{'medkit':2,'ammo':5}"},
        {YARD "/corpses", "1.items", "{'hide':1}"},
        {YARD "/corpses", "2.id", "3"},
        {YARD "/corpses", "2.items", "{'ichor':2}"},
        {YARD "/corpses", "2.x", "7.5"},
        {YARD "/corpses", "2.y", "3.5"},
        {YARD "/flags", "flags.bell", "2"},
        {YARD "/flags", "objective", "'The bell rang 2 times.'"},
        {YARD "/flags", "rules_state", "'rung'"},
        {YARD "/entities", "doors.0.state", "'closed'"},
        {YARD "/homes/Cy", "home", "'yard-2'"},
    };
    expect(fixture, facts, COUNT_OF(facts));

    json_t *bans = test_http_json(fixture->server.admin_port, "/api/bans");
    assert_json(json_at(json_with(bans, "name", "Eve"), "reason"), "'Spam'");
    assert_non_null(json_with(bans, "address", "203.0.113.0/24"));
    json_decref(bans);
    json_t *answer = fixture_post(fixture, ADA "/items", "Idempotency-Key: order-1",
                                  "{\"raw_meat\": 3, \"hide\": 2, \"fuse\": 1}");
    assert_json(json_at(answer, "repeated"), "true");
    json_decref(answer);
}

/* The books must also balance, for the audit to exit with 0. */
static void expect_page(Fixture *fixture, const char *path, const char *expected)
{
    TestRun run = fixture_run(fixture, "audit", "--json");
    json_t *all = json_loads(run.out, 0, NULL);
    assert_json(json_at(json_at(all, "worlds.yard.items"), path), expected);
    json_decref(all);
    test_run_free(&run);
}

static void the_records_are_served_and_the_old_client_plays_on_them(void **state)
{
    static const Fact afterwards[] = {
        {ADA, "items",
         "{'club':1,'sling':1,'ammo':5,'raw_meat':1,'cooked_meat':1,'hide':1,'bandage':2,'fuse':"
         "1}"},
        {ADA, "flags.visits", "2"},
        {YARD "/corpses", "2.id", "4"},
        {YARD "/corpses", "2.kind", "'dummy'"},
    };
    Fixture *fixture = *state;
    fixture_fill_redis(fixture);
    fixture_serve(fixture);
    expect_saved_world(fixture);
    fixture_greet_as_cy(fixture, "yard-2", true);
    conversation_play_to_server(fixture);
    expect(fixture, afterwards, COUNT_OF(afterwards));
    json_t *ada = test_http_json(fixture->server.admin_port, ADA);
    assert_float_equal(json_number_at(ada, "x"), 2, 0.001);
    json_decref(ada);
    expect_page(fixture, "raw_meat.gone", "{'eat':1,'craft':1}");
}

static void the_backup_is_imported_and_served(void **state)
{
    Fixture *fixture = *state;
    TestRun run = fixture_run(fixture, "import", fixture_path(fixture, "backup.json"));
    test_run_free(&run);
    fixture_serve(fixture);
    expect_saved_world(fixture);
    expect_page(fixture, "ammo.made", "{'loot':5,'kit':12}");
}

static void the_old_server_is_understood(void **state)
{
    conversation_play_to_client(*state);
}

#define ON(test, version)                                                                          \
    cmocka_unit_test_prestate_setup_teardown(test, fixture_setup, fixture_teardown, version)

static int check_version(char *version)
{
    const struct CMUnitTest tests[] = {
        ON(the_config_means_what_it_meant, version),
        ON(the_token_has_its_claims_and_is_known_as_before, version),
        ON(the_records_are_served_and_the_old_client_plays_on_them, version),
        ON(the_backup_is_imported_and_served, version),
        ON(the_old_server_is_understood, version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, SIG_IGN);
    if (argc == 3 && strcmp(argv[1], "--make") == 0) {
        const struct CMUnitTest making[] = {ON(make_fixtures, argv[2])};
        return cmocka_run_group_tests(making, NULL, NULL);
    }
    glob_t found;
    if (argc != 1 || glob(FIXTURES "/[0-9]*", 0, NULL, &found) != 0) {
        fprintf(stderr, "Usage: %s [--make VERSION], with a folder for each version in %s\n",
                argv[0], FIXTURES);
        return 2;
    }
    int failures = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        failures += check_version(strrchr(found.gl_pathv[i], '/') + 1);
    globfree(&found);
    return failures != 0;
}
