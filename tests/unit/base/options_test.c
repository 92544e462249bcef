#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/options.h"
#include "support/test.h"

typedef struct {
    char line[128]; /* The values point into it. */
    bool runs;
    int status;
    char printed[1024];
    bool json, count_given;
    const char *config;
    uint64_t count;
    TextList sets, operands;
} Reading;

static bool read_options(Reading *reading)
{
    char *argv[16] = {"tool"};
    int argc = 1;
    for (char *rest = reading->line; rest && *rest;)
        argv[argc++] = strsep(&rest, " ");
    const Option options[] = {
        {.name = "json", .help = "print JSON", .flag = &reading->json},
        {.name = "config", .value = "FILE", .help = "the config", .text = &reading->config},
        {.name = "set", .value = "KEY=VALUE", .help = "a setting", .list = &reading->sets},
        {.name = "count",
         .value = "N",
         .help = "how many",
         .number = &reading->count,
         .least = 1,
         .most = 100,
         .given = &reading->count_given},
    };
    const Usage usage = {
        "tool try", "MAP", "Tries a map.", "  tool try a.map\n", options, COUNT_OF(options), 1, 2};
    return options_read(&usage, argc, argv, &reading->operands, &reading->status);
}

/* Keeps what is printed to one of the two standard streams. */
static void read_line(Reading *reading, const char *line, FILE *stream)
{
    *reading = (Reading){0};
    snprintf(reading->line, sizeof reading->line, "%s", line);
    FILE *kept = tmpfile();
    assert_non_null(kept);
    fflush(stream);
    int original = dup(fileno(stream));
    dup2(fileno(kept), fileno(stream));
    reading->runs = read_options(reading);
    fflush(stream);
    dup2(original, fileno(stream));
    close(original);
    rewind(kept);
    reading->printed[fread(reading->printed, 1, sizeof reading->printed - 1, kept)] = '\0';
    fclose(kept);
}

static void every_form_of_option_is_read(void **state)
{
    (void)state;
    Reading reading;
    read_line(&reading, "--set a=1 - --json --config=x.yaml --set=b=2 --count 100 -- --json",
              stderr);
    assert_true(reading.runs && reading.json && reading.count_given);
    assert_string_equal(reading.printed, "");
    assert_string_equal(reading.config, "x.yaml");
    assert_int_equal(reading.count, 100);
    const char *const sets[] = {"a=1", "b=2"};
    const char *const operands[] = {"-", "--json"};
    assert_int_equal(reading.sets.count, 2);
    assert_int_equal(reading.operands.count, 2);
    for (uint32_t i = 0; i < reading.sets.count && i < reading.operands.count && i < 2; i++) {
        assert_string_equal(reading.sets.items[i], sets[i]);
        assert_string_equal(reading.operands.items[i], operands[i]);
    }
    free(reading.sets.items);
    free(reading.operands.items);
}

static void a_mistake_is_named_and_leaves_nothing_to_free(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "it needs MAP"},
        {"a b c", "unexpected argument `c`"},
        {"a --set x --confg=y", "unknown option `--confg`; did you mean `--config`?"},
        {"a -json", "did you mean `--json`?"},
        {"a --elephant", "unknown option `--elephant`\n"},
        {"a --json=yes", "--json takes no value"},
        {"a --config", "--config needs a value: FILE"},
        {"a --count 0", "from 1 to 100, not `0`"},
        {"a --count 101", "not `101`"},
        {"a --count -18446744073709551615", "not `-18446744073709551615`"},
        {"a --count 5x", "not `5x`"},
        {"a --count=", "not ``"},
        {"a --count 99999999999999999999", "takes a whole number"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Reading reading;
        read_line(&reading, cases[i][0], stderr);
        assert_false(reading.runs);
        assert_int_equal(reading.status, EXIT_BAD_INPUT);
        assert_contains(reading.printed, cases[i][1]);
        assert_contains(reading.printed, "See `tool try --help`.");
        assert_null(reading.sets.items);
        assert_null(reading.operands.items);
    }
}

static void help_and_version_go_to_standard_output(void **state)
{
    (void)state;
    Reading reading;
    read_line(&reading, "a --help", stdout);
    assert_false(reading.runs);
    assert_int_equal(reading.status, EXIT_FINE);
    assert_contains(reading.printed, "Usage: tool try MAP [OPTION]...");
    assert_contains(reading.printed, "--config FILE");
    assert_contains(reading.printed, "Examples:\n  tool try a.map\n");
    read_line(&reading, "--version", stdout);
    assert_int_equal(reading.status, EXIT_FINE);
    assert_string_equal(reading.printed, "tool " GLOAM_VERSION "\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_option_is_read),
        cmocka_unit_test(a_mistake_is_named_and_leaves_nothing_to_free),
        cmocka_unit_test(help_and_version_go_to_standard_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
