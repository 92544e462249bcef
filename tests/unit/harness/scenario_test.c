/* `gloam scenario` as a designer runs it: what passes, what fails, and what each says. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "support/test.h"

/* p walks from [1, 1] to [7, 1] from t = 1, is hit at t = 2, and sees the frozen deer die at 3.
 * The text under test starts on line 17. */
static const char stage[] = "seconds: 4\n"
                            "map: |\n"
                            "  ############\n"
                            "  #..........#\n"
                            "  #..........#\n"
                            "  ############\n"
                            "creatures:\n"
                            "  - {name: d, kind: deer, at: [10, 2], facing: north}\n"
                            "  - {kind: deer, at: [9, 2], health: 7}\n"
                            "players:\n"
                            "  - {name: p, at: [1, 1], items: {hide: 2}}\n"
                            "script:\n"
                            "  - {who: deer, do: freeze}\n"
                            "  - {t: 1, who: p, do: walk, to: [7, 1]}\n"
                            "  - {t: 2, who: p, do: damage, amount: 10, by: d}\n"
                            "  - {t: 3, who: d, do: damage, amount: 99}\n";

static TestRun run_text(const char *folder, const char *head, const char *tail)
{
    Text text = {0};
    text_add(&text, "%s%s\n", head, tail);
    char *path = test_write_file(folder, "s.yaml", text_get(&text));
    TestRun run = test_run("gloam", "scenario", path, NULL);
    free(path);
    text_free(&text);
    return run;
}

static void expect_status(const TestRun *run, int status, const char *text)
{
    if (run->status != status)
        fail_msg("%s\ngave status %d:\n%s%s", text, run->status, run->out, run->err);
}

/* Each row differs in one thing, so that every key is seen both to pass and to fail. */
static const struct {
    const char *holds, *fails, *found;
} rows[] = {
    {"who: p, t: 1.95, health: 100", "who: p, t: 2, health: 100", "at t = 2 p had health: 90"},
    {"who: p, health: [90, 95]", "who: p, health: {over: 90}", "health: 90"},
    {"who: p, health: {at_most: 90}", "who: p, health: {under: 90}", "health: 90"},
    {"who: p, near: [7, 1]", "who: p, near: [8, 1], within: 0.9", "distance: 1"},
    {"who: p, t: 0, has: {hide: 2, raw_meat: 0}", "who: p, has: {hide: 0}", "hide: 2"},
    {"who: p, always: [0, 0.95], x: 1.5", "who: p, always: [0, 1], x: 1.5", "t = 1 p had x: 1.65"},
    {"who: p, always: true, y: 1.5", "who: p, always: true, speed: 0", "speed: "},
    {"who: p, between: [0, 1], speed: 3", "who: p, between: [0, 0.9], speed: 3", "it never held"},
    {"who: p, t: 2, heading: east", "who: p, t: 2, heading: south_east", "heading: 0"},
    {"who: p, t: 0.5, still_for: 0.5", "who: p, t: 2, still_for: {over: 0}", "still_for: 0"},
    {"who: p, travelled: [5.9, 6.1]", "who: p, travelled: 0", "travelled: "},
    {"who: p, t: 0, on_centre: true", "who: p, t: 1, on_centre: true", "on_centre: false"},
    {"who: p, stamina: 1", "who: p, morale: 1", "no morale"},
    {"who: d, t: 1, frozen: true", "who: p, frozen: true", "frozen: false"},
    {"who: p, faces: d", "who: p, faces: [1, 1]", "facing: 0"},
    {"who: deer#1, t: 0, health: 7", "who: deer#2, health: 7", "nobody"},
    {"who: deer, t: 2, how_many: 2", "who: deer, how_many: 2", "there were 1"},
    {"who: deer, alive: false, how_many: 1", "who: deer, alive: true", "d had alive: false"},
    {"who: deer, t: 2, where: {health: 7}, x: 9.5", "who: deer, where: {health: 8}, x: 9.5",
     "nobody"},
    {"who: p, t: 0, from: deer, distance: [8, 8.1]", "who: p, t: 0, from: deer, farthest: [8, 8.1]",
     "farthest: 9.05"},
    {"who: d, state: dead", "who: d, not_state: dead", "state: dead"},
    {"who: p, mood: calm, target: none", "who: p, mood: hostile", "mood: calm"},
    {"who: deer#1, group_size: 1", "who: p, target: d", "target: none"},
    {"who: d, corpse_has: {hide: 1}", "who: p, corpse_has: {hide: 0}", "no corpse"},
    {"corpses: 1", "t: 2, corpses: 1", "0 corpses"},
    {"total: {hide: 3}", "total: {hide: 2}", "held 3 hide"},
    {"who: d, enters: dead, between: [3, 3]", "who: d, enters: dead, between: [0, 2.95]",
     "dead at 3"},
    {"who: d, enters: dead, why: killed", "who: d, enters: dead, why: [killed, spawned]",
     "0 times"},
    {"who: p, event: state, from: none, times: 1", "who: d, enters: dead, from: attack", "0 times"},
    {"who: d, never: dead, between: [0, 2.95]", "who: deer, never: dead", "t = 3 d was in dead"},
    {"who: p, never: dead", "who: wolf, never: dead", "nobody"},
    {"who: p, event: hit, by: deer, amount: 10", "who: p, event: hit, by: none", "0 times for p"},
    {"event: hit, times: 2", "event: hit, t: 1", "in the whole run, at t = 2, 3"},
    {"who: deer, event: corpse, how_many: 1", "who: deer, event: corpse", "for deer#1"},
    {"who: [p, d], event: hit, in_all: 2", "who: [p, d], event: hit, in_all: 1", "2 times"},
    {"who: corpse:d, event: item, item: hide", "who: d, event: item, cause: loot", "0 times"},
    {"who: d, event: corpse, items: {hide: 1}", "who: d, event: corpse, items: {hide: 5}",
     "0 times"},
};

static void true_expectations_pass(void **state)
{
    Text text = {0};
    text_add(&text, "expect:\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        text_add(&text, "  - {%s}\n", rows[i].holds);
    TestRun run = run_text(*state, stage, text_get(&text));
    expect_status(&run, 0, "the true expectations");
    assert_contains(run.out, "ok ");
    test_run_free(&run);
    text_free(&text);
}

static void each_false_expectation_fails_with_its_line_and_what_happened(void **state)
{
    Text text = {0};
    text_add(&text, "expect:\n");
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        text_add(&text, "  - {%s}\n", rows[i].fails);
    TestRun run = run_text(*state, stage, text_get(&text));
    expect_status(&run, 1, "the false expectations");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        text_clear(&text);
        text_add(&text, "s.yaml:%zu: expected {%s}\n", 18 + i, rows[i].fails);
        assert_contains(run.out, text_get(&text));
        const char *next = strstr(run.out, text_get(&text)) + text.length;
        char *line = strndup(next, strcspn(next, "\n"));
        assert_contains(line, rows[i].found);
        free(line);
    }
    test_run_free(&run);
    text_free(&text);
}

static void a_mistake_is_refused_with_its_line_and_a_suggestion(void **state)
{
    static const struct {
        const char *text, *message;
    } mistakes[] = {
        {"expcet: []", "did you mean `expect`?"},
        {"seeds: 0", "seeds"},
        {"map_file: x.txt", "only one of"},
        {"world_file: x.yaml", "only one of"},
        {"expect: [{who: world, health: 3}]", "the world has no body"},
        {"  - {who: p, do: wlak, to: [1, 1]}", "s.yaml:17: error: unknown verb `wlak`; did you"},
        {"  - {who: p, do: drop}", "`item`"},
        {"  - {who: p, do: walk}", "`to`"},
        {"  - {who: p, do: walk, to: [12, 1]}", "s.yaml:17: error"},
        {"  - {who: p, do: walk, to: [1, 1], target: d}", "not both"},
        {"  - {who: d, do: walk, to: [1, 1]}", "only a player"},
        {"  - {who: p, do: teleport, to: [0, 0]}", "which is wall"},
        {"  - {who: pp, do: leave}", "`pp`"},
        {"  - {who: p, do: use, until: 2}", "`until` needs"},
        {"  - {who: p, do: damage}", "`amount`"},
        {"  - walk", "s.yaml:17: error"},
        {"expect: [{who: d, never: chsae}]", "did you mean `chase`?"},
        {"expect: [{who: d, helth: 1}]", "did you mean `health`?"},
        {"expect: [{who: d, t: 1}]", "asks nothing"},
        {"expect: [{}]", "asks nothing"},
        {"expect: [{health: 1}]", "`who`"},
        {"expect: [{who: d, t: 5, health: 1}]", "ends at 4"},
        {"expect: [{who: d, t: 1, between: [1, 2], health: 1}]", "once"},
        {"expect: [{who: d, between: [2, 1], health: 1}]", "ends before it starts"},
        {"expect: [{who: d, health: [2, 1]}]", "no number"},
        {"expect: [{who: d, within: 1, health: 1}]", "needs `near`"},
        {"expect: [{who: d, has: {hid: 1}}]", "did you mean `hide`?"},
        {"expect: [{event: cue, name: windup, times: 0}]", "did you mean `wind_up`?"},
        {"expect: [{event: hit, did: open}]", "`did`"},
        {"expect: [{event: sample}]", "sample"},
        {"expect: [{who: d, enters: dead, why: kiled}]", "did you mean `killed`?"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        TestRun run = run_text(*state, stage, mistakes[i].text);
        expect_status(&run, 2, mistakes[i].text);
        assert_contains(run.err, mistakes[i].message);
        assert_string_equal(run.out, "");
        test_run_free(&run);
    }
}

static void only_seconds_and_a_map_are_required(void **state)
{
    static const struct {
        const char *text;
        int status;
    } files[] = {{"seconds: 1\nmap: .", 0}, {"seconds: 1", 2}, {"map: .", 2}, {"", 2}, {"[1]", 2}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        TestRun run = run_text(*state, "", files[i].text);
        expect_status(&run, files[i].status, files[i].text);
        test_run_free(&run);
    }
}

static void a_pass_rate_is_judged_over_all_the_seeds(void **state)
{
    static const char coin[] =
        "seeds: 60\nseconds: 0\nmap: .\n"
        "loot: {coin: {hide: {count: 1, chance: 50%}}}\n"
        "creatures: [{name: d, kind: deer, at: [0, 0], with: {loot: coin}}]\n"
        "script: [{who: d, do: damage, amount: 99}]\n"
        "expect:\n";
    static const struct {
        const char *text;
        int status;
    } rates[] = {
        {"- {total: {hide: 1}, at_least: 35%, at_most: 65%}", 0},
        {"- {total: {hide: 1}, at_least: 70%}", 1},
        {"- {total: {hide: 1}, at_most: 30%}", 1},
        {"- {total: {hide: 1}}", 1},
        {"- {total: {hide: 1}}\nat_least: 35%", 0},
    };
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        TestRun run = run_text(*state, coin, rates[i].text);
        expect_status(&run, rates[i].status, rates[i].text);
        if (run.status)
            assert_contains(run.out, "of 60 seeds");
        test_run_free(&run);
    }
}

static void scripted_players_find_their_way_and_stop_on_the_goal(void **state)
{
    /* More turns than one path holds, a door with a way round, and a goal in a wall. */
    TestRun run = run_text(*state,
                           "seconds: 60\n"
                           "map: |\n"
                           "  .#...#...#...#...#...#...#...#...#.....\n"
                           "  .#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#+#.\n"
                           "  ...#...#...#...#...#...#...#...#...#...\n",
                           "players:\n"
                           "  - {name: a, at: [0, 0]}\n"
                           "  - {name: b, at: [0, 0]}\n"
                           "  - {name: c, at: [0, 0]}\n"
                           "  - {name: follower, at: [0, 0]}\n"
                           "script:\n"
                           "  - {who: a, do: sneak, to: [36, 2]}\n"
                           "  - {who: b, do: sprint, to: [38, 2]}\n"
                           "  - {who: c, do: walk, to: [3, 2]}\n"
                           "  - {who: follower, do: walk, target: b}\n"
                           "expect:\n"
                           "  - {who: a, near: [36, 2], within: 0.08, speed: 0}\n"
                           "  - {who: b, near: [38, 2], within: 0.08, speed: 0}\n"
                           "  - {who: c, near: [3, 2], within: 1.08, speed: 0}\n"
                           "  - {who: follower, near: b, within: 1, speed: 0}\n"
                           "  - {event: door, times: 0}");
    expect_status(&run, 0, "the maze");
    test_run_free(&run);
}

static void a_world_file_runs_with_its_rules_and_their_states_are_judged(void **state)
{
    free(
        test_write_file(*state, "w.yaml", "generate: {width: 8, height: 8}\nrules: r\nhour: 12\n"));
    const char *head = "seconds: 2\nworld_file: w.yaml\nworld: {hour: 0}\n"
                       "brains: {r: {states: {a: {transitions: [{when: [night, after: 1], to: b}]},"
                       " b: {}}}}\nexpect:\n";
    TestRun run = run_text(*state, head,
                           "- {who: world, state: b}\n- {who: world, never: b, between: [0, 0.9]}");
    expect_status(&run, 0, "the true expectations");
    test_run_free(&run);
    run = run_text(*state, head, "- {who: world, state: a}\n- {who: world, never: b}");
    expect_status(&run, 1, "the false expectations");
    assert_contains(run.out, "the world had state: b");
    assert_contains(run.out, "at t = 1 world was in b");
    test_run_free(&run);
}

static void every_file_runs_and_the_worst_status_is_given(void **state)
{
    char *good = test_write_file(*state, "good.yaml", "seconds: 1\nmap: .\n");
    char *bad = test_write_file(*state, "bad.yaml", "seconds: 1\nmap: .\nexpect: [corpses: 1]\n");
    TestRun run = test_run("gloam", "scenario", bad, good, NULL);
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "1 of 2 scenarios passed");
    test_run_free(&run);
    run = test_run("gloam", "scenario", "missing.yaml", bad, good, NULL);
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "missing.yaml");
    assert_contains(run.out, "1 of 3 scenarios passed");
    test_run_free(&run);
    free(good);
    free(bad);
}

#define IN_FOLDER(test)                                                                            \
    cmocka_unit_test_setup_teardown(test, test_folder_setup, test_folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(true_expectations_pass),
        IN_FOLDER(each_false_expectation_fails_with_its_line_and_what_happened),
        IN_FOLDER(a_mistake_is_refused_with_its_line_and_a_suggestion),
        IN_FOLDER(only_seconds_and_a_map_are_required),
        IN_FOLDER(a_pass_rate_is_judged_over_all_the_seeds),
        IN_FOLDER(scripted_players_find_their_way_and_stop_on_the_goal),
        IN_FOLDER(a_world_file_runs_with_its_rules_and_their_states_are_judged),
        IN_FOLDER(every_file_runs_and_the_worst_status_is_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
