/* A game's whole life in a folder with spaces, quotes and accents, edited as on Windows. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/saving.h"
#include "support/venue.h"

#define HOME "Ada's \"cafe\u0301\" 100% (old) #2"
#define GAME HOME "/my game"
#define DATA GAME "/saved worlds"
#define TAPES HOME "/my recordings"

/* Returns what it printed, which the caller frees. */
static char *expect(TestRun run, int status, const char *complaint)
{
    if (run.status != status)
        fail_msg("status %d:\n%s%s", run.status, run.out, run.err);
    assert_contains(run.err, complaint);
    free(run.err);
    return run.out;
}

static void serve_and_reload(Venue *venue)
{
    free(expect(test_run("gloam", "init", GAME, NULL), 0, ""));
    saving_write(&saving_notepad, GAME, "gloam.yaml",
                 "worlds: [meadow]\nadmin_token_file: .\\Admin Token.TXT\n");
    saving_write(&saving_notepad, GAME, "admin token.txt", "a-token-of-some-length\n");
    saving_write(&saving_notepad, GAME, "worlds/meadow.YAML", "map: ..\\Maps\\my meadow.txt\n");
    saving_write(&saving_notepad, GAME, "maps/My Meadow.TXT", "....\n.@..\n");
    test_server_start(&venue->server, venue->folder, "--config", GAME, "--data-dir", DATA,
                      "--record", TAPES, "--watch", NULL);
    venue_join(venue, &venue->server);
    venue_await_saved(venue, venue_act(venue));

    saving_write(&savings[0], GAME, "maps/My Meadow.TXT", "......\n.@....\n..##..\n");
    WAIT_UNTIL(venue_play(venue) && gloam_client_stats(venue->client)->welcomes == 2);
    TestResponse response =
        test_http_with(venue->server.admin_port, "GET", "/api/worlds/meadow/map",
                       "Authorization: Bearer a-token-of-some-length\r\n", NULL);
    assert_contains(response.body, "..##..");
    free(response.head);
    venue_await_saved(venue, venue_act(venue));
    venue_leave(venue);
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);
}

static char *export_characters(const char *data)
{
    char *all =
        expect(test_run("gloam", "export", "--config", GAME, "--data-dir", data, NULL), 0, "");
    json_t *top = json_loads(all, 0, NULL), *characters = NULL;
    assert_int_equal(json_unpack(top, "{s{s{so}}}", "worlds", "meadow", "characters", &characters),
                     0);
    char *part = json_dumps(characters, JSON_SORT_KEYS);
    json_decref(top);
    free(all);
    return part;
}

static void import_as(const Saving *saving, const char *text, int status, const char *complaint)
{
    saving_write(saving, HOME, "my backup.JSON", text);
    free(expect(test_run("gloam", "import", HOME "/my backup.JSON", "--config", GAME, "--data-dir",
                         HOME "/new data", "--replace", NULL),
                status, complaint));
}

static void a_game_is_made_served_reloaded_replayed_and_moved(void **state)
{
    Venue *venue = *state;
    assert_int_equal(chdir(venue->folder), 0);
    serve_and_reload(venue);

    assert_int_equal(unlink(GAME "/maps/My Meadow.TXT"), 0);
    free(expect(test_run("gloam", "replay", TAPES, NULL), 0, ""));
    saving_write(&saving_notepad, GAME, "maps/My Meadow.TXT", "....\n");

    char *backup =
        expect(test_run("gloam", "export", "--config", GAME, "--data-dir", DATA, NULL), 0, "");
    char *before = export_characters(DATA);
    assert_contains(before, "Ada");
    for (size_t i = 0; i < SAVING_COUNT; i++)
        if (strcmp(savings[i].encoding, "UTF-8") != 0)
            import_as(&savings[i], backup, 2, savings[i].encoding);
    import_as(&saving_windows_1252, "{\n\"caf\u00e9\":1}", 2, "line 2 is not UTF-8");
    import_as(&savings[0], "{\n\u201cworlds\u201d:1}", 2, "line 2 has a curly quote");
    import_as(&savings[0], "{\n\u00a0}", 2, "line 2 has a no-break space");
    import_as(&(Saving){"a mark and lone CR", "UTF-8", "\ufeff", "\r"}, backup, 0, "imported");
    char *after = export_characters(HOME "/new data");
    assert_string_equal(after, before);
    free(after);
    free(before);
    free(backup);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_game_is_made_served_reloaded_replayed_and_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
