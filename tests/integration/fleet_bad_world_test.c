/* One world's trouble does not spread through a fleet. */
#include <signal.h>

#include "support/squad.h"

static void a_world_that_cannot_be_loaded_stops_no_process_and_is_served_once_mended(void **state)
{
    Squad *squad = *state;
    TestRedis *redis = &squad->venue->redis;
    squad_start(squad, 0, NULL);
    squad_start(squad, 1, "worlds=[a]");
    test_redis_ask(redis, "SET", "gloam:{a}:corpses", "damaged", NULL);
    test_process_stop(&squad->servers[0].process, SIGKILL);
    test_process_await(&squad->servers[1].process, "a: cannot be loaded");
    squad_start(squad, 2, NULL);
    test_process_await(&squad->servers[2].process, "a: cannot be loaded");
    WAIT_UNTIL(squad_load(squad, 2) == 3);
    for (int i = 1; i <= 2; i++)
        WAIT_UNTIL(test_http_status(squad->servers[i].admin_port, "/readyz") == 200);

    test_redis_ask(redis, "DEL", "gloam:{a}:corpses", NULL);
    kill(squad->servers[1].process.pid, SIGHUP);
    WAIT_UNTIL(squad_holder(squad, 'a') == 1);
    squad_stop(squad, 1);
    squad_stop(squad, 2);
}

static void a_world_whose_takers_die_is_left_alone_by_a_process_with_others(void **state)
{
    Squad *squad = *state;
    TestRedis *redis = &squad->venue->redis;
    /* It keeps them in the middle of taking it. */
    test_redis_ask(redis, "SET", "gloam:{a}:lease", "abc 1", NULL);
    for (int i = 0; i < 2; i++) {
        squad->servers[i].environment = (const char *const[]){"GLOAM_WORLDS=a", NULL};
        squad_launch(squad, i, "store.lease_seconds=5");
        test_process_await(&squad->servers[0].process, "a: another server holds its lease");
    }
    squad_start(squad, 2, NULL);
    test_process_stop(&squad->servers[0].process, SIGKILL);
    test_process_await(&squad->servers[1].process, "a: another server holds its lease");
    squad_await_beats(squad, 2, 2);
    test_process_stop(&squad->servers[1].process, SIGKILL);
    test_process_await(&squad->servers[2].process, "a: 2 processes in a row died while taking it");

    test_redis_ask(redis, "DEL", "gloam:{a}:lease", NULL);
    squad_await_beats(squad, 2, 4);
    assert_int_equal(squad_times_logged(squad, 2, "a: not in Redis"), 0);
    kill(squad->servers[2].process.pid, SIGHUP);
    WAIT_UNTIL(squad_load(squad, 2) == 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SQUAD_TEST(a_world_that_cannot_be_loaded_stops_no_process_and_is_served_once_mended),
        SQUAD_TEST(a_world_whose_takers_die_is_left_alone_by_a_process_with_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
