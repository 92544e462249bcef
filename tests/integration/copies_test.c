/* The copies of a world on one real server: who lands where, and what a change of `copies` does. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/entry.h"
#include "support/isles.h"

enum { CROWD = 12 };

static void serve(Isles *isles, uint32_t copies, uint32_t max_players)
{
    isles_leave(isles);
    if (test_process_running(&isles->servers[0].process))
        assert_int_equal(test_process_stop(&isles->servers[0].process, SIGTERM), 0);
    isles_write(isles, copies, max_players);
    test_server_start(&isles->servers[0], isles->folder, "--config", isles->config, "--record",
                      arena_format(&isles->arena, "%s/past", isles->folder), NULL);
}

static void gather(Isles *isles, const char *world)
{
    for (uint32_t i = 0; i < CROWD; i++)
        isles_add(isles, i, (GloamOptions){.world = world});
    WAIT_UNTIL(isles_settle(isles));
}

static void note_homes(Isles *isles, const char **homes)
{
    for (uint32_t i = 0; i < CROWD; i++)
        homes[i] = isles_where(isles, &isles->players[i]);
}

static uint32_t count_in(const char *const *homes, const char *copy)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < CROWD; i++)
        count += strcmp(homes[i], copy) == 0;
    return count;
}

static void assert_all_home(Isles *isles, const char *const *homes)
{
    for (uint32_t i = 0; i < CROWD; i++) {
        assert_string_equal(isles_where(isles, &isles->players[i]), homes[i]);
        assert_true(isles_has_mark(&isles->players[i]));
    }
}

static void players_find_their_characters_as_copies_grow_shrink_and_grow_back(void **state)
{
    Isles *isles = *state;
    const char *homes[CROWD];
    serve(isles, 3, 100);
    gather(isles, NULL);
    note_homes(isles, homes);
    assert_true(count_in(homes, "isle-1") && count_in(homes, "isle-2") &&
                count_in(homes, "isle-3"));
    isles_leave_marks(isles);

    serve(isles, 7, 100);
    gather(isles, "isle");
    assert_all_home(isles, homes);

    serve(isles, 2, 100);
    assert_contains(test_process_output(&isles->servers[0].process),
                    arena_format(&isles->arena, "%u of its players live in copies that are not",
                                 count_in(homes, "isle-3")));
    gather(isles, "isle");
    for (uint32_t i = 0; i < CROWD; i++) {
        assert_non_null(gloam_client_self(isles->players[i].client));
        assert_int_equal(isles_has_mark(&isles->players[i]), strcmp(homes[i], "isle-3") != 0);
    }

    serve(isles, 3, 100);
    gather(isles, "isle");
    assert_all_home(isles, homes);
    /* A copy that is asked for by name is a world like any other. */
    const char *other = strcmp(homes[0], "isle-2") != 0 ? "isle-2" : "isle-3";
    Islander *visitor = isles_join(isles, 0, (GloamOptions){.world = other});
    assert_string_equal(isles_where(isles, visitor), other);
}

static bool all_play_in(Isles *isles, const char *world)
{
    bool all = isles_settle(isles);
    for (uint32_t i = 0; all && i < isles->count; i++)
        all = strcmp(isles_where(isles, &isles->players[i]), world) == 0;
    return all;
}

static void a_reload_gives_a_world_copies_and_takes_them_away_with_nothing_lost(void **state)
{
    Isles *isles = *state;
    serve(isles, 0, 100);
    gather(isles, "isle");
    isles_leave_marks(isles);
    const struct {
        uint32_t copies;
        const char *name;
    } steps[] = {{4, "isle-1"}, {0, "isle"}};
    for (size_t step = 0; step < COUNT_OF(steps); step++) {
        isles_write(isles, steps[step].copies, 100);
        kill(isles->servers[0].process.pid, SIGHUP);
        WAIT_UNTIL(all_play_in(isles, steps[step].name));
        for (uint32_t i = 0; i < CROWD; i++)
            assert_int_equal(gloam_client_self(isles->players[i].client)->last_action, step + 1);
        isles_leave_marks(isles);
    }
}

static void newcomers_go_where_there_is_room_and_nobody_gets_a_second_home(void **state)
{
    Isles *isles = *state;
    serve(isles, 3, 2);
    const char *home = isles_where(isles, isles_join(isles, 0, (GloamOptions){0}));
    isles_leave(isles);
    /* The body of the first may take a tick or two to go. */
    for (uint32_t number = 1, in = 0; in < 6; number++) {
        assert_true(number < 20);
        in += isles_join(isles, number, (GloamOptions){0})->reason == 0;
    }
    assert_int_equal(isles_join(isles, 0, (GloamOptions){0})->reason, GLOAM_REASON_FULL);
    assert_int_equal(isles_join(isles, 99, (GloamOptions){0})->reason, GLOAM_REASON_FULL);

    serve(isles, 4, 2);
    for (uint32_t i = 0; i < 6; i++)
        isles_add(isles, 20 + i,
                  (GloamOptions){.world = arena_format(&isles->arena, "isle-%u", 1 + i / 2)});
    WAIT_UNTIL(isles_settle(isles));
    assert_string_equal(isles_where(isles, isles_join(isles, 99, (GloamOptions){0})), "isle-4");
    assert_int_equal(isles_join(isles, 0, (GloamOptions){0})->reason, GLOAM_REASON_FULL);
    isles_leave(isles);
    WAIT_UNTIL(isles_join(isles, 0, (GloamOptions){0})->reason == 0);
    assert_string_equal(isles_where(isles, &isles->players[isles->count - 1]), home);
}

static void assert_get(Isles *isles, const char *path, int status, const char *said)
{
    TestResponse response = test_http(isles->servers[0].admin_port, "GET", path);
    assert_contains(response.body, said);
    assert_int_equal(response.status, status);
    free(response.head);
}

static void assert_told_home(Isles *isles, const char *first, uint32_t number, const char *home)
{
    assert_get(isles, arena_format(&isles->arena, "/api/worlds/%s/homes/P%u", first, number), 200,
               arena_format(&isles->arena, "\"home\":\"%s\"", home));
}

static void a_backend_can_learn_which_copy_an_absent_player_lives_in(void **state)
{
    Isles *isles = *state;
    const char *homes[CROWD];
    serve(isles, 0, 100);
    isles_join(isles, 50, (GloamOptions){0});
    assert_told_home(isles, "isle", 50, "isle");
    serve(isles, 3, 100);
    gather(isles, NULL);
    note_homes(isles, homes);
    serve(isles, 5, 100);
    for (uint32_t i = 0; i < CROWD; i++)
        assert_told_home(isles, "isle-1", i, homes[i]);
    assert_told_home(isles, "isle-1", 50, "isle-1");
    assert_get(isles, "/api/worlds/isle-1/homes/p99", 404, "`p99` has no home");
    assert_get(isles, "/api/worlds/isle-2/homes/p0", 400, "ask `isle-1`");
    assert_get(isles, "/api/worlds/isle/players/p0", 404, "/api/worlds/isle-1/homes/NAME");
}

static const char *join_by(Isles *isles, const char *token, const char *world)
{
    isles_leave(isles);
    return isles_where(isles, isles_join(isles, 0, (GloamOptions){.token = token, .world = world}));
}

static void a_token_is_good_once_in_all_the_copies_together(void **state)
{
    Isles *isles = *state;
    isles->servers[0].environment = (const char *const[]){"GLOAM_ENTRY_KEY=" TEST_KEY, NULL};
    serve(isles, 3, 100);
    const char *copies[] = {"isle-1", "isle-2", "isle-3"};
    const char *home = join_by(isles, entry_token("p0", NULL).text, NULL);
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        EntryToken any = entry_token("p0", "isle"), one = entry_token("p0", copies[i]);
        assert_string_equal(join_by(isles, any.text, copies[i]), home);
        assert_contains(join_by(isles, any.text, copies[(i + 1) % 3]), "already been used");
        assert_contains(join_by(isles, one.text, copies[(i + 1) % 3]), "for another world");
        assert_string_equal(join_by(isles, one.text, "isle"), copies[i]);
        assert_contains(join_by(isles, one.text, NULL), "already been used");
    }
}

static void assert_ran(TestRun run, const char *said)
{
    assert_contains(*run.out ? run.out : run.err, said);
    assert_int_equal(run.status, 0);
    test_run_free(&run);
}

static void a_backup_keeps_the_homes_and_each_copy_replays(void **state)
{
    Isles *isles = *state;
    const char *homes[CROWD];
    serve(isles, 3, 100);
    gather(isles, NULL);
    note_homes(isles, homes);
    isles_leave_marks(isles);
    isles_leave(isles);
    assert_int_equal(test_process_stop(&isles->servers[0].process, SIGTERM), 0);
    const char *file = arena_format(&isles->arena, "%s/backup.json", isles->folder);
    const char *data = arena_format(&isles->arena, "%s/data", isles->folder);
    assert_ran(
        test_run("gloam", "replay", arena_format(&isles->arena, "%s/past", isles->folder), NULL),
        "isle-3");
    assert_ran(test_run("gloam", "export", file, "--config", isles->config, "--data-dir", data,
                        "--world", "isle", NULL),
               "isle-3");
    assert_int_equal(rename(data, arena_format(&isles->arena, "%s.lost", data)), 0);
    assert_ran(
        test_run("gloam", "import", file, "--config", isles->config, "--data-dir", data, NULL),
        "isle-3");
    /* With so many more, names would pick other copies. */
    serve(isles, 7, 100);
    gather(isles, NULL);
    assert_all_home(isles, homes);
}

static TestRun run_backup(Isles *isles, const char *verb, const char *world)
{
    return test_run("gloam", verb, arena_format(&isles->arena, "%s/backup.json", isles->folder),
                    "--config", isles->config, "--data-dir",
                    arena_format(&isles->arena, "%s/data", isles->folder), world ? "--world" : NULL,
                    world, NULL);
}

static void lose_the_data(Isles *isles, const char *suffix)
{
    const char *data = arena_format(&isles->arena, "%s/data", isles->folder);
    assert_int_equal(rename(data, arena_format(&isles->arena, "%s.%s", data, suffix)), 0);
}

static void a_backup_goes_by_the_copies_that_are_stored_and_not_those_listed(void **state)
{
    Isles *isles = *state;
    const char *homes[CROWD];
    serve(isles, 3, 100);
    gather(isles, NULL);
    note_homes(isles, homes);
    isles_leave_marks(isles);
    isles_leave(isles);
    assert_int_equal(test_process_stop(&isles->servers[0].process, SIGTERM), 0);
    const struct {
        uint32_t copies;
        const char *world;
    } cases[] = {{2, NULL}, {0, NULL}, {2, "isle"}, {5, "isle"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        isles_write(isles, cases[i].copies, 100);
        assert_ran(run_backup(isles, "export", cases[i].world), "isle-3: exported");
        lose_the_data(isles, arena_format(&isles->arena, "%zu", i));
        assert_ran(run_backup(isles, "import", cases[i].world), "isle-3: imported");
    }
    TestRun first = run_backup(isles, "export", "isle-1");
    assert_null(strstr(first.err, "isle-2"));
    assert_ran(first, "isle: exported");
    serve(isles, 3, 100);
    gather(isles, NULL);
    assert_all_home(isles, homes);
}

/* It stops the server. A backup has only the homes that last for ever. */
static size_t count_lasting_homes(Isles *isles)
{
    isles_leave(isles);
    assert_int_equal(test_process_stop(&isles->servers[0].process, SIGTERM), 0);
    assert_ran(run_backup(isles, "export", NULL), "exported");
    json_t *backup =
        json_load_file(arena_format(&isles->arena, "%s/backup.json", isles->folder), 0, NULL);
    const json_t *first = json_object_get(json_object_get(backup, "worlds"), "isle");
    size_t homes = json_object_size(json_object_get(first, "homes"));
    json_decref(backup);
    return homes;
}

static void names_that_are_turned_away_leave_no_homes_behind(void **state)
{
    Isles *isles = *state;
    isles->servers[0].environment = (const char *const[]){"GLOAM_NET_MAX_CLIENTS=1", NULL};
    serve(isles, 3, 100);
    assert_int_equal(isles_join(isles, 0, (GloamOptions){0})->reason, 0);
    isles_leave_marks(isles);
    for (uint32_t number = 1; number < CROWD; number++)
        assert_int_equal(isles_join(isles, number, (GloamOptions){0})->reason, GLOAM_REASON_FULL);
    assert_int_equal(count_lasting_homes(isles), 1);
}

static void a_guest_with_a_token_has_a_home_only_for_a_while(void **state)
{
    Isles *isles = *state;
    isles->servers[0].environment = (const char *const[]){"GLOAM_ENTRY_KEY=" TEST_KEY, NULL};
    serve(isles, 3, 100);
    EntryToken token = entry_token("p0", NULL);
    const char *home = isles_where(
        isles, isles_join(isles, 0, (GloamOptions){.token = token.text, .guest = true}));
    assert_int_equal(count_lasting_homes(isles), 0);

    /* With so many more, the name would pick another copy, and there the token is not spent. */
    serve(isles, 7, 100);
    assert_contains(join_by(isles, token.text, NULL), "already been used");
    assert_string_equal(join_by(isles, entry_token("p0", NULL).text, NULL), home);
    assert_int_equal(count_lasting_homes(isles), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ISLES_TEST(players_find_their_characters_as_copies_grow_shrink_and_grow_back),
        ISLES_TEST(a_reload_gives_a_world_copies_and_takes_them_away_with_nothing_lost),
        ISLES_TEST(newcomers_go_where_there_is_room_and_nobody_gets_a_second_home),
        ISLES_TEST(a_backend_can_learn_which_copy_an_absent_player_lives_in),
        ISLES_TEST(a_token_is_good_once_in_all_the_copies_together),
        ISLES_TEST(a_backup_keeps_the_homes_and_each_copy_replays),
        ISLES_TEST(a_backup_goes_by_the_copies_that_are_stored_and_not_those_listed),
        ISLES_TEST(names_that_are_turned_away_leave_no_homes_behind),
        ISLES_TEST(a_guest_with_a_token_has_a_home_only_for_a_while),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
