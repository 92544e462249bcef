/* Tokens at the edges of their time, and with every kind of damage. */
#include "support/entry.h"
#include "support/test.h"
#include "token/token.h"

enum { NOW = 1800000000 };

static const TokenRules rules = {TEST_KEY, NULL, .longest_seconds = 300, .leeway_seconds = 30};

static TokenVerdict check(const Text *text, uint64_t now)
{
    Token token;
    return token_check(text->bytes, text->length, &rules, now, &token);
}

static void a_token_lasts_until_its_end_and_the_leeway(void **state)
{
    (void)state;
    Text text = {0};
    assert_true(token_mint(&text, TEST_KEY, "Ada", NULL, NOW, 300));
    assert_int_equal(check(&text, NOW - 32), TOKEN_LASTS_TOO_LONG);
    assert_int_equal(check(&text, NOW - 30), TOKEN_FINE);
    assert_int_equal(check(&text, NOW + 329), TOKEN_FINE);
    assert_int_equal(check(&text, NOW + 330), TOKEN_EXPIRED);
    text_free(&text);
}

static void no_other_byte_in_any_place_and_no_cut_is_accepted(void **state)
{
    (void)state;
    Text text = {0};
    assert_true(token_mint(&text, TEST_KEY, "Ada", "cave", NOW, 60));
    for (uint32_t at = 0; at < text.length; at++) {
        char right = text.bytes[at];
        for (int change = 1; change < 256; change++) {
            text.bytes[at] = (char)(right ^ change);
            assert_in_range(check(&text, NOW), TOKEN_MALFORMED, TOKEN_FORGED);
        }
        text.bytes[at] = right;
        assert_in_range(check(&(Text){text.bytes, at, at}, NOW), TOKEN_MALFORMED, TOKEN_FORGED);
    }
    assert_int_equal(check(&text, NOW), TOKEN_FINE);
    text_add(&text, "=");
    assert_int_equal(check(&text, NOW), TOKEN_FORGED);
    text_free(&text);
}

static void a_previous_key_that_is_not_set_is_not_the_empty_key(void **state)
{
    (void)state;
    Text text = {0};
    Token token;
    assert_true(token_mint(&text, "", "Ada", NULL, NOW, 60));
    const TokenRules unset = {TEST_KEY, "", 300, 30};
    assert_int_equal(token_check(text.bytes, text.length, &unset, NOW, &token), TOKEN_FORGED);
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_token_lasts_until_its_end_and_the_leeway),
        cmocka_unit_test(no_other_byte_in_any_place_and_no_cut_is_accepted),
        cmocka_unit_test(a_previous_key_that_is_not_set_is_not_the_empty_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
