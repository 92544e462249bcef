/* The Redis that `gloam serve` runs for itself. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/venue.h"

/* The lease outlasts a test's patience, so a restart that waited for it would fail. */
#define USUAL(venue)                                                                               \
    "--config", (venue)->config, "--set", "store.save_every_seconds=0.1", "--set",                 \
        "store.lease_seconds=60"

static pid_t redis_of(TestServer *server)
{
    const char *log = test_process_output(&server->process);
    assert_contains(log, "as process ");
    return (pid_t)strtol(strstr(log, "as process ") + strlen("as process "), NULL, 10);
}

/* An orphan that nobody has reaped counts as ended. */
static bool has_ended(pid_t process)
{
    char path[32], line[256] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", process);
    FILE *file = fopen(path, "r");
    if (!file)
        return true;
    bool ended = !fgets(line, sizeof line, file) || strstr(line, ") Z ");
    fclose(file);
    return ended;
}

static uint64_t save_an_action(Venue *venue)
{
    venue_join(venue, &venue->server);
    uint64_t action = venue_act(venue);
    venue_await_saved(venue, action);
    return action;
}

static void assert_remembered(Venue *venue, uint64_t action)
{
    venue_join(venue, &venue->server);
    assert_int_equal(venue_play(venue)->last_action, action);
    venue_leave(venue);
}

static void append_to_its_file(Venue *venue, const char *bytes)
{
    /* Redis 6 has one file, and later versions a folder. */
    Text pattern = {0};
    text_add(&pattern, "%s/data/{appendonly.aof,appendonlydir/*.incr.aof}", venue->folder);
    glob_t found;
    assert_int_equal(glob(text_get(&pattern), GLOB_BRACE, NULL, &found), 0);
    FILE *file = fopen(found.gl_pathv[0], "ab");
    assert_non_null(file);
    fputs(bytes, file);
    fclose(file);
    globfree(&found);
    text_free(&pattern);
}

static void after_kill_9_the_server_starts_at_once_with_all_that_was_saved(void **state)
{
    Venue *venue = *state;
    test_server_start(&venue->server, venue->folder, USUAL(venue), NULL);
    uint64_t action = save_an_action(venue);
    pid_t redis = redis_of(&venue->server);

    test_process_stop(&venue->server.process, SIGKILL);
    test_server_start(&venue->server, venue->folder, USUAL(venue), NULL);
    assert_true(has_ended(redis));
    assert_remembered(venue, action);

    redis = redis_of(&venue->server);
    assert_int_equal(test_process_stop(&venue->server.process, SIGTERM), 0);
    assert_true(has_ended(redis));
}

static void a_write_cut_short_is_dropped_and_a_damaged_file_is_reported(void **state)
{
    Venue *venue = *state;
    TestServer *server = &venue->server;
    test_server_start(server, venue->folder, USUAL(venue), NULL);
    uint64_t action = save_an_action(venue);
    venue_leave(venue);
    assert_int_equal(test_process_stop(&server->process, SIGTERM), 0);

    append_to_its_file(venue, "*1\r\n$5\r\nMULTI\r\n*1\r\n$8\r\nFLUSHALL\r\n*4\r\n$4\r\nHS");
    test_server_start(server, venue->folder, USUAL(venue), NULL);
    assert_remembered(venue, action);
    assert_int_equal(test_process_stop(&server->process, SIGTERM), 0);

    append_to_its_file(venue, "this is no command\r\n");
    test_server_launch(server, venue->folder, USUAL(venue), NULL);
    assert_int_equal(test_process_stop(&server->process, 0), 2);
    assert_contains(test_process_output(&server->process), "redis-check-aof");
}

static void it_is_started_again_when_it_dies(void **state)
{
    Venue *venue = *state;
    test_server_start(&venue->server, venue->folder, USUAL(venue), NULL);
    save_an_action(venue);
    kill(redis_of(&venue->server), SIGKILL);
    venue_await_saved(venue, venue_act(venue));
    assert_contains(test_process_output(&venue->server.process), "private Redis started again");
    assert_int_equal(venue->reason, 0);
}

static void the_folder_may_be_deep_and_have_any_name(void **state)
{
    Venue *venue = *state;
    Text folder = {0};
    text_add(&folder, "%s/my \"game\" --port 1/%0150d/données", venue->folder, 0);
    test_server_start(&venue->server, text_get(&folder), USUAL(venue), NULL);
    uint64_t action = save_an_action(venue);
    test_server_start(&venue->server, text_get(&folder), USUAL(venue), NULL);
    assert_remembered(venue, action);
    text_free(&folder);
}

static void assert_refused(Venue *venue, const char *folder, const char *cause)
{
    test_server_launch(&venue->other, folder, USUAL(venue), NULL);
    assert_int_equal(test_process_stop(&venue->other.process, 0), 2);
    assert_contains(test_process_output(&venue->other.process), cause);
}

static void a_second_server_on_the_folder_is_refused_and_does_no_harm(void **state)
{
    Venue *venue = *state;
    test_server_start(&venue->server, venue->folder, USUAL(venue), NULL);
    assert_refused(venue, venue->folder, "is in use by another server");
    save_an_action(venue);
}

static void a_folder_that_cannot_be_made_or_a_missing_program_is_named(void **state)
{
    Venue *venue = *state;
    assert_refused(venue, venue->config, "gloam.yaml/data`: Not a directory");
    venue->other.environment = (const char *const[]){"PATH=" GLOAM_BIN_DIR, NULL};
    assert_refused(venue, venue->folder, "there is no redis-server on PATH");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(after_kill_9_the_server_starts_at_once_with_all_that_was_saved),
        VENUE_TEST(a_write_cut_short_is_dropped_and_a_damaged_file_is_reported),
        VENUE_TEST(it_is_started_again_when_it_dies),
        VENUE_TEST(the_folder_may_be_deep_and_have_any_name),
        VENUE_TEST(a_second_server_on_the_folder_is_refused_and_does_no_harm),
        VENUE_TEST(a_folder_that_cannot_be_made_or_a_missing_program_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
