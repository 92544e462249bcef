/* YAML files as people save them, and the values in them. */
#include <string.h>

#include "content/yaml/read.h"
#include "support/content_trial.h"

static Yaml scalar(const char *text)
{
    return (Yaml){YAML_SCALAR, .file = "file", .line = 1, .key = "key", .text = text};
}

static void decimals_round_to_the_nearest_fix(void **state)
{
    ContentTrial *trial = *state;
    static const struct {
        const char *text;
        Fix value;
    } cases[] = {
        {"2.5", 163840},
        {"-1", -65536},
        {"+.5", 32768},
        {"3.", 196608},
        {"0.3334", 21850},
        {"0.1", 6554},
        {"-0.1", -6554},
        {"30%", 19661},
        {"100 %", 65536},
        {"1e3", 65536000},
        {"25E-2", 16384},
        {"010", 655360},
        {"0.00000762939453125", 1}, /* Exactly half a step. */
        {"0.00000762939453124999999999", 0},
        {"32767.99998", FIX_MAX},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Yaml value = scalar(cases[i].text);
        Fix out = 77;
        assert_true(yaml_number(&value, -FIX_MAX, FIX_MAX, &out, &trial->problems));
        assert_int_equal(out, cases[i].value);
    }
}

static void what_is_not_wholly_a_number_is_refused(void **state)
{
    ContentTrial *trial = *state;
    static const char *const texts[] = {"",    ".",   "-",     "12abc", "1,5",   "0x10", "1e",
                                        "nan", "1 2", "1.2.3", "32768", "1e999", "5%%"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Yaml value = scalar(texts[i]);
        Fix out = 77;
        assert_false(yaml_number(&value, -FIX_MAX, FIX_MAX, &out, &trial->problems));
        assert_int_equal(out, 77);
    }
    assert_int_equal(trial->problems.errors, COUNT_OF(texts));
}

static void seeds_keep_all_their_bits(void **state)
{
    ContentTrial *trial = *state;
    uint64_t seed = 0;
    Yaml largest = scalar("18446744073709551615");
    Yaml too_large = scalar("18446744073709551616");
    Yaml negative = scalar("-1");
    assert_true(yaml_seed(&largest, &seed, &trial->problems));
    assert_int_equal(seed, UINT64_MAX);
    assert_false(yaml_seed(&too_large, &seed, &trial->problems));
    assert_false(yaml_seed(&negative, &seed, &trial->problems));
}

static void a_facing_is_a_compass_point_or_degrees(void **state)
{
    ContentTrial *trial = *state;
    static const char *const north[] = {"north", "270", "-90"};
    for (size_t i = 0; i < COUNT_OF(north); i++) {
        Yaml value = scalar(north[i]);
        Angle angle = 0;
        assert_true(yaml_facing(&value, &angle, &trial->problems));
        assert_int_equal(angle, 3 * ANGLE_QUARTER);
    }
}

static void marks_line_ends_and_empty_files_are_taken(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "items.yaml", "");
    content_trial_write(trial, "loot.yaml", "# Nothing yet.\n");
    content_trial_write(trial, "kinds/.#lock.yaml", "[");
    content_trial_write(trial, "gloam.yaml",
                        "\xef\xbb\xbf---\r\ncontent: shipped\r\ntick_rate:\t30\r\n---\r\n");
    assert_int_equal(content_trial_load(trial)->settings.tick_rate, 30);
}

static void utf16_is_taken(void **state)
{
    ContentTrial *trial = *state;
    Arena arena = {0};
    FILE *file = fopen(arena_format(&arena, "%s/gloam.yaml", trial->folder), "wb");
    arena_free(&arena);
    fputs("\xff\xfe", file);
    for (const char *letter = "content: shipped\r\ntick_rate: 30\r\n"; *letter; letter++)
        fprintf(file, "%c%c", *letter, 0);
    fclose(file);
    assert_int_equal(content_trial_load(trial)->settings.tick_rate, 30);
}

static void a_merge_gives_way_to_the_mappings_own_keys(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "kinds/k.yaml",
                        "a: &base {extends: wolf, health: 7, radius: 1}\n"
                        "b: {<<: *base, health: 9}\n");
    content_trial_load(trial);
    assert_int_equal(content_trial_kind(trial, "b")->numbers[KIND_HEALTH], FIX(9));
    assert_int_equal(content_trial_kind(trial, "b")->numbers[KIND_RADIUS], FIX(1));
}

static void bad_yaml_is_reported_at_its_line(void **state)
{
    static const ContentMistake mistakes[] = {
        {"a: {}\nb: {}\na: {}", "items.yaml:3: error: `a` is given twice, first on line 1"},
        {"a:\n\tlook: {}", "items.yaml:2: error: this line is indented with a tab"},
        {"a: {}\n---\nb: {}", "items.yaml:2: error: a second YAML document"},
        {"a: &x\n  look: *x", "items.yaml:2: error: this alias is inside its own anchor"},
        {"a: &base {}\nb: *bsae",
         "items.yaml:2: error: unknown anchor `bsae`; did you mean `base`?"},
        {"a: !!map {}", "items.yaml:1: error: `!` starts a YAML tag"},
        {"a: {look: {}\nb: {}", "items.yaml:2: error: bad YAML: did not find expected ','"},
        {"a: {}\n# caf\xe9\n", "items.yaml:2: error: this is not plain text in UTF-8"},
        {"a: \"\\0\"", "items.yaml:1: error: text cannot hold a zero byte"},
        {"[a]: {}", "items.yaml:1: error: a key must be text"},
        {"a:\n  look:\u00a0x\n  weapon: y", ":2: error: this line has a no-break space"},
        {"a: {\u00a0look: {}}", "this line has a no-break space"},
        {"- a", "items.yaml:1: error: this must be a mapping"},
        {"a: &a [x, x, x, x, x, x, x, x, x, x]\n"
         "b: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]\n"
         "c: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]\n"
         "d: &d [*c, *c, *c, *c, *c, *c, *c, *c, *c, *c]\n"
         "e: &e [*d, *d, *d, *d, *d, *d, *d, *d, *d, *d]\n"
         "f: &f [*e, *e, *e, *e, *e, *e, *e, *e, *e, *e]\n",
         "items.yaml:6: error: the file holds more than 500000 values"},
    };
    content_trial_mistakes(*state, "items.yaml", mistakes, COUNT_OF(mistakes));
}

static void depth_is_bounded_also_through_aliases(void **state)
{
    Text direct = {0};
    Text aliased = {0};
    text_add(&aliased, "k0: &a0 x\n");
    for (int i = 0; i < 200; i++) {
        text_add(&direct, "[");
        text_add(&aliased, "k%d: &a%d [*a%d]\n", i + 1, i + 1, i);
    }
    const ContentMistake mistakes[] = {{text_get(&direct), "nested too deeply"},
                                       {text_get(&aliased), "nested too deeply"}};
    content_trial_mistakes(*state, "items.yaml", mistakes, COUNT_OF(mistakes));
    text_free(&direct);
    text_free(&aliased);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(decimals_round_to_the_nearest_fix),
        CONTENT_TEST(what_is_not_wholly_a_number_is_refused),
        CONTENT_TEST(seeds_keep_all_their_bits),
        CONTENT_TEST(a_facing_is_a_compass_point_or_degrees),
        CONTENT_TEST(marks_line_ends_and_empty_files_are_taken),
        CONTENT_TEST(utf16_is_taken),
        CONTENT_TEST(a_merge_gives_way_to_the_mappings_own_keys),
        CONTENT_TEST(bad_yaml_is_reported_at_its_line),
        CONTENT_TEST(depth_is_bounded_also_through_aliases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
