/* Servers on one Redis share the worlds out, and hand them over. */
#include <signal.h>
#include <stdlib.h>

#include "support/squad.h"

static void a_newcomer_gets_the_empty_half_and_a_stop_hands_over_the_rest(void **state)
{
    Squad *squad = *state;
    Venue *venue = squad->venue;
    squad_start(squad, 0, "store.save_every_seconds=600");
    assert_int_equal(squad_load(squad, 0), 4);
    TestResponse paused = test_http(squad->servers[0].admin_port, "POST", "/api/worlds/b/pause");
    assert_int_equal(paused.status, 200);
    free(paused.head);
    squad_start(squad, 1, NULL);
    squad_join(squad, 1, 'a');
    assert_true(squad_plays_at(squad, 0));

    WAIT_UNTIL(squad_load(squad, 1) == 2);
    squad_await_beats(squad, 0, 4);
    assert_int_equal(squad_holder(squad, 'a'), 0);
    assert_int_equal(squad_holder(squad, 'b'), 0);
    assert_int_equal(squad_times_logged(squad, 0, "handed over to"), 2);
    assert_int_equal(venue->reason, 0);

    uint64_t action = venue_act(venue);
    squad_stop(squad, 0);
    assert_int_equal(venue->reason, GLOAM_REASON_MOVED);
    WAIT_UNTIL(squad_plays_at(squad, 1));
    assert_int_equal(venue_play(venue)->last_action, action);
    assert_int_equal(squad_times_logged(squad, 0, "its pause ends"), 1);
    assert_int_equal(squad_load(squad, 1), 4);

    squad_stop(squad, 1);
    assert_int_equal(venue->reason, GLOAM_REASON_SHUTDOWN);
    assert_string_equal(test_redis_ask(&venue->redis, "KEYS", "gloam:fleet", NULL), "");
}

static void a_rolling_upgrade_moves_each_world_once(void **state)
{
    Squad *squad = *state;
    squad_start(squad, 0, "fleet.max_worlds=2");
    squad_start(squad, 1, "fleet.max_worlds=4");
    squad_start(squad, 2, "fleet.max_worlds=2");
    squad_stop(squad, 0);
    WAIT_UNTIL(squad_load(squad, 2) == 2);
    squad_start(squad, 0, NULL);
    squad_stop(squad, 1);
    WAIT_UNTIL(squad_load(squad, 0) == 2);
    assert_int_equal(squad_times_logged(squad, 1, ": loaded"), 2);
    assert_int_equal(squad_times_logged(squad, 1, "handed over to"), 2);

    /* All at once: whoever is handed a world saves it too. */
    kill(squad->servers[0].process.pid, SIGTERM);
    squad_stop(squad, 2);
    assert_int_equal(test_process_stop(&squad->servers[0].process, 0), 0);
    assert_int_equal(squad_load(squad, NOBODY), 4);
}

static void worlds_with_no_room_are_reported_until_there_is_some(void **state)
{
    Squad *squad = *state;
    squad_start(squad, 0, "fleet.max_worlds=3");
    assert_int_equal(squad_holder(squad, 'd'), NOBODY);
    assert_int_equal(squad_times_logged(squad, 0, "d: not served: no process has room"), 1);
    squad_start(squad, 1, "fleet.max_worlds=1");
    assert_int_equal(squad_holder(squad, 'd'), 1);

    squad_join(squad, 1, 'a');
    squad_stop(squad, 0);
    assert_int_equal(squad->venue->reason, GLOAM_REASON_SHUTDOWN);
    test_process_await(&squad->servers[1].process, "a: not served: no process has room");
    assert_int_equal(squad_load(squad, 1), 1);
    assert_int_equal(test_http_status(squad->servers[1].admin_port, "/readyz"), 200);
}

static void a_world_goes_only_to_a_process_whose_config_lists_it(void **state)
{
    Squad *squad = *state;
    squad_start(squad, 0, "worlds=[b]");
    squad_start(squad, 1, NULL);
    squad_join(squad, 0, 'c');
    assert_true(squad_plays_at(squad, 1));
    squad_await_beats(squad, 0, 12);
    assert_int_equal(squad_load(squad, 1), 3);

    squad_start(squad, 2, "worlds=[c]");
    free(test_write_file(squad->venue->folder, "gloam.yaml",
                         "content: shipped\nworlds: [a, b]\nstore: {lease_seconds: 1}\n"));
    uint64_t action = venue_act(squad->venue);
    kill(squad->servers[1].process.pid, SIGHUP);
    WAIT_UNTIL(squad_plays_at(squad, 2));
    assert_int_equal(venue_play(squad->venue)->last_action, action);
    test_process_await(&squad->servers[1].process, "info reloaded");
    assert_int_equal(squad_holder(squad, 'd'), NOBODY);
    squad_stop(squad, 1);
}

static void two_with_one_address_are_warned_and_send_nobody_in_circles(void **state)
{
    Squad *squad = *state;
    squad_start(squad, 0, "advertise=127.0.0.1:9");
    squad_start(squad, 1, "advertise=127.0.0.1:9");
    test_process_await(&squad->servers[0].process, "another process advertises 127.0.0.1:9 too");
    test_process_await(&squad->servers[1].process, "another process advertises 127.0.0.1:9 too");
    assert_int_equal(squad_times_logged(squad, 1, ": loaded"), 0);
    squad_join(squad, 0, 'a');
    squad_stop(squad, 0);
    assert_int_equal(squad->venue->reason, GLOAM_REASON_SHUTDOWN);
    WAIT_UNTIL(squad_times_logged(squad, 1, ": loaded") == 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SQUAD_TEST(a_newcomer_gets_the_empty_half_and_a_stop_hands_over_the_rest),
        SQUAD_TEST(a_rolling_upgrade_moves_each_world_once),
        SQUAD_TEST(worlds_with_no_room_are_reported_until_there_is_some),
        SQUAD_TEST(a_world_goes_only_to_a_process_whose_config_lists_it),
        SQUAD_TEST(two_with_one_address_are_warned_and_send_nobody_in_circles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
