/* `gloam bench`: its figures and its hash. No time is judged here. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/test.h"

static json_t *bench_after(const char *warm_up, const char *ticks, const char *seed,
                           const char *players, const char *mix)
{
    TestRun run = test_run("gloam", "bench", "--creatures", "300", "--players", players, "--ticks",
                           ticks, "--warm-up", warm_up, "--seed", seed, "--set", mix, "--set",
                           "bench.size=200", "--json", NULL);
    assert_int_equal(run.status, 0);
    json_t *report = json_loads(run.out, 0, NULL);
    assert_non_null(report);
    test_run_free(&run);
    return report;
}

static json_t *bench(const char *seed, const char *players, const char *mix)
{
    return bench_after("0", "40", seed, players, mix);
}

static double figure(json_t *object, const char *key)
{
    assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

static void the_report_counts_what_was_asked_for(void **state)
{
    (void)state;
    json_t *report = bench("1", "7", "bench.mix=wanderers");
    json_t *times = json_object_get(report, "tick_ms");
    assert_true(figure(report, "awake") == 300);
    assert_true(figure(report, "players") == 7);
    assert_true(figure(report, "width") == 200);
    assert_true(figure(report, "rss_mb") > 0);
    assert_true(figure(times, "mean") > 0 && figure(times, "mean") <= figure(times, "max"));
    assert_true(figure(times, "p50") <= figure(times, "p99"));
    assert_true(figure(json_object_get(report, "cpu_ms"), "mean") > 0);
    assert_true(figure(report, "map_mb") < figure(report, "rss_mb"));
    assert_int_equal(json_string_length(json_object_get(report, "hash")), 16);
    json_decref(report);
}

static void the_hash_follows_the_seed_and_the_players(void **state)
{
    (void)state;
    json_t *reports[] = {bench("1", "7", "bench.mix=full"), bench("1", "7", "bench.mix=full"),
                         bench("2", "7", "bench.mix=full"), bench("1", "8", "bench.mix=full")};
    for (int i = 3; i >= 0; i--) {
        assert_int_equal(
            json_equal(json_object_get(reports[0], "hash"), json_object_get(reports[i], "hash")),
            i <= 1);
        json_decref(reports[i]);
    }
}

static void a_warm_up_is_run_but_not_timed(void **state)
{
    (void)state;
    json_t *cold = bench("1", "7", "bench.mix=full");
    json_t *warm = bench_after("39", "1", "1", "7", "bench.mix=full");
    assert_true(json_equal(json_object_get(cold, "hash"), json_object_get(warm, "hash")));
    json_t *times = json_object_get(warm, "tick_ms");
    assert_true(figure(times, "mean") == figure(times, "max"));
    json_decref(cold);
    json_decref(warm);
}

/* Wanderers crowd along a wall in an orchard. The way to its other side is a long search. */
static char *write_orchard(const char *folder)
{
    enum { SIDE = 160 };
    Text world = {0};
    text_add(&world, "sleep_beyond: 0\n"
                     "spawners: [{kind: rambler, creatures: 300, area: [[76, 0], [84, 60]]}]\n"
                     "map: |\n");
    for (int y = 0; y < SIDE; y++) {
        text_add(&world, "  ");
        for (int x = 0; x < SIDE; x++)
            text_add(&world, "%c",
                     (x == SIDE / 2 && y < SIDE - 1) || (x % 3 == 1 && y % 3 == 1) ? '#' : '.');
        text_add(&world, "\n");
    }
    free(test_write_file(folder, "worlds/orchard.yaml", text_get(&world)));
    text_free(&world);
    return test_write_file(folder, "gloam.yaml",
                           "content: shipped\nworlds: [orchard]\n"
                           "kinds: {rambler: {brain: wanderer}}\n");
}

static double longest_path_wait_ms(const char *config, const char *ticks, const char *setting)
{
    TestRun run = test_run("gloam", "bench", "--config", config, "--ticks", ticks, "--players", "5",
                           "--seed", "1", "--set", setting, "--json", NULL);
    assert_string_equal(run.err, "");
    json_t *report = json_loads(run.out, 0, NULL);
    double longest = figure(json_object_get(report, "path_wait_ms"), "max");
    json_decref(report);
    test_run_free(&run);
    return longest;
}

static void nobody_waits_over_half_a_second_for_a_path(void **state)
{
    char *orchard = write_orchard(*state);
    assert_true(longest_path_wait_ms(orchard, "20", "tick_rate=20") == 500);
    assert_true(longest_path_wait_ms(orchard, "20", "tick_rate=25") == 480);
    /* A world's own budget is a limit, and those who are still waiting count. */
    assert_true(longest_path_wait_ms(orchard, "20", "worlds.orchard.path_budget=1") > 1000);
    free(orchard);

    static const char *const shipped[] = {"worlds=wilds", "worlds=manor", "worlds=outpost"};
    for (int i = 0; i < 3; i++)
        assert_true(
            longest_path_wait_ms(GLOAM_SOURCE_DIR "/config/gloam.yaml", "600", shipped[i]) <= 500);
}

static void a_bad_setting_is_refused_by_name(void **state)
{
    (void)state;
    static const char *const mistakes[][2] = {
        {"bench.mix", "KEY=VALUE"}, {"bench.mix=ful", "`full`"}, {"bench.sise=9", "size"}};
    for (int i = 0; i < 3; i++) {
        TestRun run = test_run("gloam", "bench", "--set", mistakes[i][0], NULL);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, mistakes[i][1]);
        test_run_free(&run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_report_counts_what_was_asked_for),
        cmocka_unit_test(the_hash_follows_the_seed_and_the_players),
        cmocka_unit_test(a_warm_up_is_run_but_not_timed),
        cmocka_unit_test_setup_teardown(nobody_waits_over_half_a_second_for_a_path,
                                        test_folder_setup, test_folder_teardown),
        cmocka_unit_test(a_bad_setting_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
