/* A round's flags, locks, chests and keys, across kill -9 of a real server. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "support/venue.h"

#define KEY_OF(part) "gloam:{meadow}:" part

/* Ada stands between the chest and the door. Each state counts how often it is entered. */
static const char quest[] =
    "world: {flags: [rounds, finds, wins]}\n"
    "player: {flags: [keys]}\n"
    "states:\n"
    "  seeking:\n"
    "    enter:\n"
    "      - {add: 1, to: world.rounds}\n"
    "      - {pick: target, from: containers}\n"
    "      - {give: token, to: it}\n"
    "      - objective: Find the key.\n"
    "    transitions:\n"
    "      - {when: {harvested: token}, then: [{add: 1, to: player.keys}], to: found}\n"
    "  found:\n"
    "    enter: [{add: 1, to: world.finds}, objective: Open the door.]\n"
    "    transitions:\n"
    "      - {when: {used: gate}, to: won}\n"
    "  won:\n"
    "    enter: [{add: 1, to: world.wins}]\n"
    "    transitions:\n"
    "      - {when: {after: 0.05}, then: [confiscate: token, {lock: gate}], to: seeking}\n";

static void prepare(Venue *venue)
{
    free(test_write_file(venue->folder, "gloam.yaml",
                         "content: shipped\nworlds: [meadow]\ntick_rate: 60\n"
                         "store: {lease_seconds: 1}\n"));
    free(test_write_file(venue->folder, "items.yaml", "token: {}\n"));
    free(test_write_file(venue->folder, "rules/quest.yaml", quest));
    free(test_write_file(venue->folder, "worlds/meadow.yaml",
                         "map: |\n"
                         "  #####\n"
                         "  #..+.\n"
                         "  #####\n"
                         "rules: quest\n"
                         "player_spawns: [[2, 1]]\n"
                         "objects:\n"
                         "  - {class: door, name: gate, at: [3, 1], key: token}\n"
                         "  - {class: container, at: [1, 1]}\n"));
    test_redis_start(&venue->redis, NULL);
}

static void launch(Venue *venue)
{
    test_server_launch(&venue->server, venue->folder, "--config", venue->config, "--redis",
                       venue->redis.url, NULL);
}

static void crash(Venue *venue)
{
    test_process_stop(&venue->server.process, SIGKILL);
    venue_leave(venue);
    test_redis_ask(&venue->redis, "DEL", KEY_OF("lease"), NULL);
}

static json_t *stored(Venue *venue, const char *key, const char *field)
{
    json_t *record = json_loads(test_redis_ask(&venue->redis, "HGET", key, field, NULL), 0, NULL);
    assert_non_null(record);
    return record;
}

static json_int_t number(const json_t *record, const char *group, const char *name)
{
    return json_integer_value(json_object_get(json_object_get(record, group), name));
}

enum { SEEKING, FOUND, WON };

/* Returns the state that is stored. */
static int check_consistent(Venue *venue)
{
    json_t *progress = stored(venue, KEY_OF("meta"), "progress");
    json_t *chest = stored(venue, KEY_OF("corpses"), "1");
    json_t *ada = stored(venue, KEY_OF("characters"), "ada");
    const char *name = json_string_value(json_object_get(progress, "rules_state"));
    int state = strcmp(name, "seeking") == 0 ? SEEKING : FOUND + (strcmp(name, "won") == 0);
    json_int_t rounds = number(progress, "flags", "rounds");
    print_message("round %d, %s\n", (int)rounds, name);

    assert_string_equal(test_redis_ask(&venue->redis, "HLEN", KEY_OF("corpses"), NULL), "1");
    assert_true(json_is_true(json_object_get(chest, "container")));
    assert_int_equal(number(chest, "items", "token"), state == SEEKING);
    assert_int_equal(number(ada, "items", "token"), state != SEEKING);
    assert_int_equal(number(progress, "flags", "finds"), rounds - (state == SEEKING));
    assert_int_equal(number(ada, "flags", "keys"), rounds - (state == SEEKING));
    assert_int_equal(number(progress, "flags", "wins"), rounds - (state != WON));
    assert_int_equal(json_array_size(json_object_get(progress, "locks")), state == WON);
    assert_string_equal(json_string_value(json_object_get(progress, "objective")),
                        state == SEEKING ? "Find the key." : "Open the door.");
    json_decref(progress);
    json_decref(chest);
    json_decref(ada);
    return state;
}

/* Tries for the key, or with it for the door, and waits for the answer. */
static void play_on(Venue *venue)
{
    int32_t token = gloam_client_find(venue->client, GLOAM_TABLE_ITEMS, "token");
    int32_t verb =
        gloam_client_carried(venue->client, token) ? GLOAM_ACTION_USE : GLOAM_ACTION_HARVEST;
    uint64_t action =
        gloam_client_act(venue->client, verb, 0, 0, verb == GLOAM_ACTION_USE ? -1 : token, 0);
    WAIT_UNTIL(venue_play(venue)->last_action == action);
}

static void start_and_join(Venue *venue)
{
    launch(venue);
    test_process_await(&venue->server.process, "ready: ");
    venue_join(venue, &venue->server);
    WAIT_UNTIL(venue_play(venue) &&
               *test_redis_ask(&venue->redis, "HEXISTS", KEY_OF("characters"), "ada", NULL) == '1');
}

static void a_crash_at_any_moment_keeps_flags_keys_chests_and_locks_consistent(void **state)
{
    Venue *venue = *state;
    Rng rng = rng_stream(test_seed(5), 0);
    prepare(venue);
    unsigned states_seen = 0;
    for (int crashes = 0; crashes < 8 || states_seen != 7; crashes++) {
        assert_true(crashes < 100);
        start_and_join(venue);
        for (int32_t actions = rng_between(&rng, 0, 8); actions > 0; actions--)
            play_on(venue);
        crash(venue);
        states_seen |= 1U << check_consistent(venue);
    }
}

static void flags_that_the_content_lacks_are_kept_and_malformed_progress_is_refused(void **state)
{
    Venue *venue = *state;
    prepare(venue);
    test_redis_ask(&venue->redis, "HSET", KEY_OF("meta"), "format", "1", "commit", "1", "clock_ms",
                   "0", "next_record", "1", "progress", "{\"format\":1,\"locks\":[3]}", NULL);
    launch(venue);
    assert_int_equal(test_process_stop(&venue->server.process, 0), 2);
    assert_contains(test_process_output(&venue->server.process), "field `progress`: `locks` must");

    test_redis_ask(&venue->redis, "HSET", KEY_OF("meta"), "progress",
                   "{\"format\":1,\"flags\":{\"rounds\":4,\"moons\":7}}", NULL);
    start_and_join(venue);
    assert_contains(test_process_output(&venue->server.process), "the config has no flag `moons`");
    json_t *progress = stored(venue, KEY_OF("meta"), "progress");
    assert_int_equal(number(progress, "flags", "rounds"), 5);
    assert_int_equal(number(progress, "flags", "moons"), 7);
    json_decref(progress);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        VENUE_TEST(a_crash_at_any_moment_keeps_flags_keys_chests_and_locks_consistent),
        VENUE_TEST(flags_that_the_content_lacks_are_kept_and_malformed_progress_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
