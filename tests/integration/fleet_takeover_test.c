/* Servers on one Redis, when one of them, Redis or the registry fails. */
#include <signal.h>

#include "base/clock.h"
#include "support/squad.h"

/* The first has a and b, and the second c and d, with room for more. */
static void start_two(Squad *squad)
{
    squad_start(squad, 2, "fleet.max_worlds=2");
    squad_start(squad, 1, NULL);
    squad_start(squad, 0, NULL);
    squad_stop(squad, 2);
    WAIT_UNTIL(squad_times_logged(squad, 0, ": loaded") == 2);
    assert_int_equal(squad_holder(squad, 'a'), 0);
}

static void assert_nothing_moved(Squad *squad)
{
    for (int i = 0; i < 2; i++) {
        assert_int_equal(squad_times_logged(squad, i, ": loaded"), 2);
        assert_int_equal(squad_load(squad, i), 2);
    }
    assert_true(squad_plays_at(squad, 0));
    assert_int_equal(squad->venue->reason, 0);
}

static void restarts_of_redis_move_nothing_and_a_death_then_moves_all(void **state)
{
    Squad *squad = *state;
    Venue *venue = squad->venue;
    start_two(squad);
    squad_join(squad, 1, 'a');
    const char *folders[] = {venue->folder, NULL};
    for (int i = 0; i < 2; i++) {
        int waits = squad_times_logged(squad, 1, "waiting to load");
        test_redis_kill(&venue->redis);
        /* By then it has given up on the registry, and every lease has run out. */
        WAIT_UNTIL(venue_play(venue) && squad_times_logged(squad, 1, "waiting to load") > waits);
        assert_int_equal(test_http_status(squad->servers[1].admin_port, "/readyz"), 503);
        /* The holder is the last to come back. */
        kill(squad->servers[0].process.pid, SIGSTOP);
        test_redis_start(&venue->redis, folders[i]);
        squad_await_beats(squad, 1, 1);
        kill(squad->servers[0].process.pid, SIGCONT);
        squad_await_beats(squad, 1, 7);
        assert_nothing_moved(squad);
    }

    uint64_t action = venue_act(venue);
    venue_await_saved(venue, action);
    test_process_stop(&squad->servers[0].process, SIGKILL);
    WAIT_UNTIL(squad_plays_at(squad, 1));
    assert_int_equal(venue_play(venue)->last_action, action);
    WAIT_UNTIL(squad_load(squad, 1) == 4);
}

static void a_process_that_starts_just_as_redis_returns_lets_the_holders_in_first(void **state)
{
    Squad *squad = *state;
    Venue *venue = squad->venue;
    squad_start(squad, 0, NULL);
    kill(squad->servers[0].process.pid, SIGSTOP);
    test_redis_kill(&venue->redis);
    uint64_t lapsed_at_ms = clock_now_ms() + 1100;
    test_redis_start(&venue->redis, venue->folder);
    WAIT_UNTIL(squad_load(squad, NOBODY) == 4 && clock_now_ms() > lapsed_at_ms);

    squad_launch(squad, 1, "store.lease_seconds=5");
    squad_await_beats(squad, 1, 1);
    kill(squad->servers[0].process.pid, SIGCONT);
    test_process_await(&squad->servers[1].process, "info ready");
    assert_int_equal(squad_times_logged(squad, 1, ": loaded"), 0);
    WAIT_UNTIL(squad_load(squad, 0) == 4);
}

static void with_no_registry_nothing_moves_until_a_holder_dies(void **state)
{
    Squad *squad = *state;
    Venue *venue = squad->venue;
    start_two(squad);
    squad_join(squad, 0, 'a');
    int standbys = squad_times_logged(squad, 1, "a: another server holds its lease");
    test_redis_ask(&venue->redis, "SET", "gloam:fleet", "in the way", NULL);
    WAIT_UNTIL(venue_play(venue) &&
               squad_times_logged(squad, 1, "a: another server holds its lease") > standbys);
    assert_int_equal(squad_times_logged(squad, 1, "fleet: cannot write gloam:fleet"), 1);
    assert_int_equal(test_http_status(squad->servers[1].admin_port, "/readyz"), 200);
    assert_nothing_moved(squad);
    squad_join(squad, 1, 'a');

    test_process_stop(&squad->servers[0].process, SIGKILL);
    WAIT_UNTIL(squad_plays_at(squad, 1));
    squad_stop(squad, 1);
}

static void a_stop_does_not_wait_for_a_successor_that_hangs(void **state)
{
    Squad *squad = *state;
    squad_start(squad, 0, "store.lease_seconds=2");
    squad_start(squad, 1, "store.lease_seconds=60");
    squad_join(squad, 0, 'a');
    uint64_t action = venue_act(squad->venue);
    kill(squad->servers[1].process.pid, SIGSTOP);
    squad_stop(squad, 0);
    assert_int_equal(squad_times_logged(squad, 0, "handed over"), 0);
    assert_int_equal(squad_load(squad, NOBODY), 4);
    squad_start(squad, 2, NULL);
    squad_join(squad, 2, 'a');
    assert_int_equal(venue_play(squad->venue)->last_action, action);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SQUAD_TEST(restarts_of_redis_move_nothing_and_a_death_then_moves_all),
        SQUAD_TEST(a_process_that_starts_just_as_redis_returns_lets_the_holders_in_first),
        SQUAD_TEST(with_no_registry_nothing_moves_until_a_holder_dies),
        SQUAD_TEST(a_stop_does_not_wait_for_a_successor_that_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
