#include <stdlib.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/test.h"

static void a_text_grows_and_is_always_terminated(void **state)
{
    (void)state;
    Text text = {0};
    text_add(&text, "%s", "");
    text_add_bytes(&text, NULL, 0);
    assert_string_equal(text_get(&text), "");
    for (size_t i = 1; i <= 500; i++) {
        text_add(&text, "%03zu", i);
        text_add_bytes(&text, ",;", 1);
        assert_int_equal(strlen(text_get(&text)), 4 * i);
    }
    assert_contains(text_get(&text), "498,499,500,");
    text_clear(&text);
    assert_string_equal(text_get(&text), "");
    text_add(&text, "again");
    assert_string_equal(text_get(&text), "again");
    text_free(&text);
}

/* In `size` bytes, even where fewer would do. */
static void encode(uint32_t point, size_t size, char *out)
{
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    for (size_t i = size - 1; i > 0; i--, point >>= 6)
        out[i] = (char)(0x80 | (point & 0x3f));
    out[0] = (char)(leads[size] | point);
}

static void every_code_point_is_judged_rightly_in_every_encoding(void **state)
{
    (void)state;
    for (uint32_t point = 0; point < 0x120000; point++) {
        bool control = point < 0x20 || (point >= 0x7f && point < 0xa0);
        bool separator = point == 0x2028 || point == 0x2029;
        bool turns = (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
        control |= separator || turns || point == 0xfffe || point == 0xffff;
        bool valid = point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
        size_t shortest = (size_t)1 + (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
        for (size_t size = shortest; size <= 4; size++) {
            char bytes[4];
            encode(point, size, bytes);
            if (text_is_printable(bytes, size) != (valid && !control && size == shortest))
                fail_msg("U+%04X in %zu bytes", point, size);
        }
    }
}

static void broken_sequences_are_not_printable(void **state)
{
    (void)state;
    static const char *const broken[] = {"\x80",      "a\xbf",        "\xc3",   "\xc3(", "\xe2\x82",
                                         "\xe2(\xac", "\xf0\x9f\x90", "ok\xff", "a\nb"};
    for (size_t i = 0; i < COUNT_OF(broken); i++)
        assert_false(text_is_printable(broken[i], strlen(broken[i])));
    assert_false(text_is_printable("\xc3\xa9", 1));
    assert_false(text_is_printable("a\0b", 3));
    const char *fine = "Zo\xc3\xab \xe7\x8b\xbc \xf0\x9f\x90\xba";
    assert_true(text_is_printable(fine, strlen(fine)));
    assert_true(text_is_printable("", 0));
}

static const char *suggest(const char *wrong)
{
    static const char *const known[] = {"wealth", "health", "speed", "sight_range", "x"};
    Suggestion suggestion = {.wrong = wrong};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        suggestion_offer(&suggestion, known[i]);
    return suggestion.best ? suggestion.best : "(none)";
}

static void the_nearest_spelling_is_suggested_and_a_far_one_is_not(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"helth", "health"},      {"haelth", "health"}, {"SPEED", "speed"}, {"speeed", "speed"},
        {"sight", "sight_range"}, {"colour", "(none)"}, {"y", "(none)"},    {"", "(none)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(suggest(cases[i][0]), cases[i][1]);
    char endless[300] = {0};
    memset(endless, 'h', sizeof endless - 1);
    assert_string_equal(suggest(endless), "(none)");
}

static void a_log_message_is_one_line_whatever_it_holds(void **state)
{
    (void)state;
    char *written = NULL;
    size_t size = 0;
    Log log = {.out = open_memstream(&written, &size), .least = LOG_INFO};
    log_write(&log, LOG_DEBUG, "left out");
    log_write(NULL, LOG_ERROR, "silent");
    log_write(&log, LOG_WARNING, "name %s", "a\nb\033c");
    fclose(log.out);
    assert_true(size > strlen("2000-01-01T00:00:00.000"));
    assert_string_equal(written + strlen("2000-01-01T00:00:00.000"), "Z warning name a?b?c\n");
    free(written);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_grows_and_is_always_terminated),
        cmocka_unit_test(every_code_point_is_judged_rightly_in_every_encoding),
        cmocka_unit_test(broken_sequences_are_not_printable),
        cmocka_unit_test(the_nearest_spelling_is_suggested_and_a_far_one_is_not),
        cmocka_unit_test(a_log_message_is_one_line_whatever_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
