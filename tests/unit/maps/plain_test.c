#include <string.h>

#include "support/map_trial.h"

static void each_symbol_of_a_text_map_has_its_meaning(void **state)
{
    const Map *map = map_trial_load(*state, "a.txt", "#.~=+/\nH?mF@#\n");
    assert_string_equal(map_trial_picture(*state), "#.~=.. .....#");
    const MarkerClass types[] = {
        MARKER_DOOR,       MARKER_DOOR,     MARKER_HIDING_PLACE, MARKER_POINT_OF_INTEREST,
        MARKER_MIMIC_SPOT, MARKER_CAMPFIRE, MARKER_PLAYER_SPAWN};
    assert_int_equal(map->markers.count, COUNT_OF(types));
    for (uint32_t i = 0; i < COUNT_OF(types); i++) {
        const Marker *marker = &map->markers.items[i];
        assert_int_equal(marker->type, types[i]);
        assert_cell(marker->cell, (i + 4) % 6, (i + 4) / 6);
        assert_int_equal(marker->line, marker->cell.y + 1);
        assert_int_equal(marker->open, i == 1);
    }
}

static void line_ends_marks_and_stray_spaces_change_nothing(void **state)
{
    const char *const texts[] = {"#.\r\n~=\r\n",
                                 "#.\r~=", "\xef\xbb\xbf#.\n~=", "\n  #.  \n\t~=\n\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        map_trial_load(*state, "My Map.TXT", texts[i]);
        assert_string_equal(map_trial_picture(*state), "#. ~=");
    }
    map_trial_write_bytes(*state, "wide.txt", "\xff\xfe#\0.\0\n\0~\0=\0", 12);
    map_trial_open(*state, "wide.txt");
    assert_string_equal(map_trial_picture(*state), "#. ~=");
}

static void a_mistake_in_an_embedded_map_has_the_line_of_its_file(void **state)
{
    (void)state;
    Problems problems = {0};
    assert_null(map_from_text("###\n#x#\n##\n", "scene.yaml", 10, &problems));
    assert_int_equal(problems.list.count, 2);
    assert_int_equal(problems.list.items[0].line, 11);
    assert_contains(problems.list.items[0].message, "unknown symbol `x` at x = 1");
    assert_int_equal(problems.list.items[1].line, 12);
    assert_contains(problems.list.items[1].message, "this row has 2 cells, but the map is 3 wide");
    assert_null(map_from_text(" \n", "scene.yaml", 10, &problems));
    assert_contains(problems.list.items[2].message, "no rows");
    problems_free(&problems);
}

static void a_moving_ai_map_has_its_own_legend(void **state)
{
    map_trial_load(*state, "a.map", "type octile\r\nheight\t2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.");
    assert_string_equal(map_trial_picture(*state), "...# ##~.");
}

static void a_bad_file_gets_its_cause(void **state)
{
    MapTrial *trial = *state;
    const char *const cases[][3] = {
        {"a.map", "type octile\nheight 3\nwidth 1\nmap\n.\n",
         ":4: error: `height` is 3, but 1 rows"},
        {"a.map", "type octile\nheight 1\nwidth 99999\nmap\n.\n", ":3: error: `width` must be"},
        {"a.map", "type octile\nheight 1\nwidth\n1\nmap\n.\n", ":3: error: `width` must be"},
        {"a.map", "type octile\nheight 1\nwidth 1\nmap\n#\n", ":5: error: unknown symbol `#`"},
        {"a.map", "###\n", ":1: error: a Moving AI map starts with"},
        {"a.txt", "#\xe2\x96\x88#\n", "unknown symbol `\xe2\x96\x88`"},
        {"a.txt", "#\xff#\n", "unknown byte 0xff"},
        {"a.txt", "\n", "it is empty"},
        {"a.png", "###\n", "unknown map format"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(map_trial_try(trial, cases[i][0], cases[i][1]));
        assert_contains(trial->messages, cases[i][2]);
    }
    assert_null(map_trial_open(trial, "absent.txt"));
    assert_contains(trial->messages, "No such file");
    assert_null(map_trial_open(trial, "."));
    assert_contains(trial->messages, "it is a folder");

    char row[GRID_MAX_SIDE + 2] = {0};
    memset(row, '.', GRID_MAX_SIDE);
    assert_int_equal(map_trial_load(trial, "a.txt", row)->width, GRID_MAX_SIDE);
    row[GRID_MAX_SIDE] = '.';
    assert_null(map_trial_try(trial, "a.txt", row));
    assert_contains(trial->messages, "8193 x 1 cells");
}

static void map_info_prints_figures_or_the_cause_of_failure(void **state)
{
    MapTrial *trial = *state;
    const Map *map = map_trial_load(trial, "a.txt", "#.~=\n+@.#\n");
    TestRun run = test_run("gloam", "map", "info", map->source, "--json", NULL);
    assert_int_equal(run.status, 0);
    assert_string_equal(run.out, "{\"width\": 4, \"height\": 2, \"tiles\": 8, \"objects\": 2, "
                                 "\"walkable\": 4, \"wall\": 2, \"water\": 1, \"low_cover\": 1, "
                                 "\"markers\": {\"player_spawn\": 1, \"door\": 1}}\n");
    test_run_free(&run);

    map_trial_write(trial, "a.txt", "#\n##\n");
    run = test_run("gloam", "map", "info", map->source, NULL);
    assert_int_equal(run.status, 2);
    assert_string_equal(run.out, "");
    assert_contains(run.err, "a.txt:2: error: this row has 2 cells");
    test_run_free(&run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MAP_TEST(each_symbol_of_a_text_map_has_its_meaning),
        MAP_TEST(line_ends_marks_and_stray_spaces_change_nothing),
        MAP_TEST(a_mistake_in_an_embedded_map_has_the_line_of_its_file),
        MAP_TEST(a_moving_ai_map_has_its_own_legend),
        MAP_TEST(a_bad_file_gets_its_cause),
        MAP_TEST(map_info_prints_figures_or_the_cause_of_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
