#include <glob.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/text.h"
#include "support/test.h"

static const char small_map[] = "type octile\nheight 3\nwidth 5\nmap\n"
                                "...@.\n"
                                ".T.@.\n"
                                "...@.\n";

static TestRun run_scenario(const char *folder, const char *scenario)
{
    char *map = test_write_file(folder, "small.map", small_map);
    char *file = test_write_file(folder, "small.scen", scenario);
    TestRun run = test_run("gloam", "map", "paths", map, file, "--json", NULL);
    free(map);
    free(file);
    return run;
}

static void assert_figures(const TestRun *run, int queries, int optimal, int skipped)
{
    json_t *figures = json_loads(run->out, 0, NULL);
    assert_non_null(figures);
    assert_int_equal(json_integer_value(json_object_get(figures, "queries")), queries);
    assert_int_equal(json_integer_value(json_object_get(figures, "optimal")), optimal);
    assert_int_equal(json_integer_value(json_object_get(figures, "skipped")), skipped);
    assert_true(json_is_real(json_object_get(figures, "mean_us")));
    json_decref(figures);
}

static int count_queries(const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    int lines = 0;
    for (char line[512]; fgets(line, sizeof line, file);)
        lines += line[0] >= '0' && line[0] <= '9';
    fclose(file);
    return lines;
}

static void every_published_query_is_optimal(void **state)
{
    (void)state;
    Text path = {0};
    text_add(&path, "%s/movingai/*.map", test_data_folder());
    glob_t maps;
    assert_int_equal(glob(text_get(&path), 0, NULL, &maps), 0);
    for (size_t i = 0; i < maps.gl_pathc; i++) {
        text_clear(&path);
        text_add(&path, "%s.scen", maps.gl_pathv[i]);
        TestRun run =
            test_run("gloam", "map", "paths", maps.gl_pathv[i], text_get(&path), "--json", NULL);
        int queries = count_queries(text_get(&path));
        assert_string_equal(run.err, "");
        assert_figures(&run, queries, queries, 0);
        assert_int_equal(run.status, 0);
        test_run_free(&run);
    }
    globfree(&maps);
    text_free(&path);
}

static void files_are_read_as_they_come(void **state)
{
    TestRun run = run_scenario(*state, "version 1.0\r\n"
                                       "0\tmaps/small.map\t5\t3\t0\t0\t2\t2\t4\r\n"
                                       "\r\n"
                                       "0 small.map 5 3 1 1 2 2 1.41421\r\n"
                                       "0 my maps/small.map 5 3 0 1 2 1 4.00000000");
    assert_figures(&run, 2, 2, 1);
    assert_contains(run.err, "small.scen:4: note: skipped");
    assert_int_equal(run.status, 0);
    test_run_free(&run);
}

static void a_length_that_differs_fails_the_check(void **state)
{
    TestRun run = run_scenario(*state, "version 1\n"
                                       "0 small.map 5 3 0 0 2 0 2.005\n"
                                       "0 small.map 5 3 0 0 2 0 2.007\n"
                                       "0 small.map 5 3 0 0 4 0 4\n");
    assert_figures(&run, 3, 1, 0);
    assert_contains(run.err, "small.scen:3: note: the path is 2.0000 long, not 2.0070");
    assert_contains(run.err, "small.scen:4: note: there is no path");
    assert_int_equal(run.status, 1);
    test_run_free(&run);
}

static void a_bad_file_is_refused_with_its_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "it is empty"},
        {"version 1\n0 small.map 5 3 0 0 2 0\n", ":2: error: a query is"},
        {"version 1\n0 small.map 5 3 0 0.5 2 0 2\n", ":2: error: a query is"},
        {"version 1\n0 small.map 5 3 0 0 2 0 nan\n", ":2: error: a query is"},
        {"version 1\n0 small.map 9 3 0 0 2 0 2\n", "is for a map of 9 x 3"},
        {"version 1\n0 small.map 5 3 0 0 1e30 0 2\n", "outside the map"},
        {"version 1\n0 small.map 5 3 -1 0 2 0 2\n", "outside the map"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        TestRun run = run_scenario(*state, cases[i][0]);
        assert_contains(run.err, cases[i][1]);
        assert_string_equal(run.out, "");
        assert_int_equal(run.status, 2);
        test_run_free(&run);
    }
    char *map = test_write_file(*state, "small.map", small_map);
    TestRun run = test_run("gloam", "map", "paths", map, *state, NULL);
    assert_contains(run.err, "cannot read it: it is a folder");
    assert_int_equal(run.status, 2);
    test_run_free(&run);
    free(map);
}

#define IN_FOLDER(test)                                                                            \
    cmocka_unit_test_setup_teardown(test, test_folder_setup, test_folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_published_query_is_optimal),
        IN_FOLDER(files_are_read_as_they_come),
        IN_FOLDER(a_length_that_differs_fails_the_check),
        IN_FOLDER(a_bad_file_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
