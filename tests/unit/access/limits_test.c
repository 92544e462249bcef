/* Wrong guesses, and what a ban covers. */
#include <stdio.h>
#include <stdlib.h>

#include "access/bans.h"
#include "access/guesses.h"
#include "base/clock.h"
#include "support/test.h"

static void a_crowd_of_guessers_locks_out_nobody_else_and_frees_no_heavy_one(void **state)
{
    (void)state;
    Guesses *guesses = NEW(Guesses, 1);
    guesses->salt = test_seed(3);
    for (int i = 0; i < GUESSES_AT_ONCE; i++) {
        assert_int_equal(guesses_wait_ms(guesses, 7, 1000), 0);
        guesses_note_wrong(guesses, 7, 1000);
    }
    for (uint32_t address = 100; address < 100000; address++) {
        assert_int_equal(guesses_wait_ms(guesses, address, 1000), 0);
        guesses_note_wrong(guesses, address, 1000);
    }
    assert_int_equal(guesses_wait_ms(guesses, 7, 1000), GUESS_EVERY_MS);
    assert_int_equal(guesses_wait_ms(guesses, 7, 1000 + GUESS_EVERY_MS), 0);
    guesses_note_wrong(guesses, 7, 1000 + GUESS_EVERY_MS);
    assert_int_equal(guesses_wait_ms(guesses, 7, 1000 + GUESS_EVERY_MS), GUESS_EVERY_MS);
    free(guesses);
}

static Ban ban_of(const char *name, const char *address)
{
    Ban ban;
    assert_true(ban_make(&ban, name, address, NULL, 0, NULL));
    return ban;
}

static bool is_banned(Bans *bans, const char *name, uint32_t address)
{
    Ban found;
    return bans_find(bans, name, address, &found);
}

static void a_ban_covers_its_name_or_its_range_until_it_ends(void **state)
{
    (void)state;
    Bans *bans = bans_create();
    Ban range = ban_of(NULL, "10.1.2.3/16"), name = ban_of("Ada", NULL);
    Ban over = ban_of(NULL, "10.1.0.9/32"), all = ban_of(NULL, "0.0.0.0/0");
    assert_string_equal(range.address, "10.1.0.0/16");
    assert_string_equal(over.address, "10.1.0.9");
    over.until_ms = clock_unix_ms();
    assert_true(bans_add(bans, &range) && bans_add(bans, &name) && bans_add(bans, &over));
    assert_true(is_banned(bans, "Bo", 0x0a010000) && is_banned(bans, "Bo", 0x0a01ffff));
    assert_false(is_banned(bans, "Bo", 0x0a00ffff) || is_banned(bans, "Bo", 0x0a020000));
    assert_true(is_banned(bans, "aDA", 1) && is_banned(bans, "Bo", 0x0a010009));
    assert_false(is_banned(bans, "Adam", 1));

    assert_true(bans_lift(bans, &range));
    assert_false(bans_lift(bans, &range) || bans_lift(bans, &over));
    assert_false(is_banned(bans, "Bo", 0x0a010009));
    BanList list = bans_list(bans);
    assert_int_equal(list.count, 1);
    assert_string_equal(list.items[0].name, "Ada");
    free(list.items);
    assert_true(bans_add(bans, &all) && is_banned(bans, "Bo", UINT32_MAX));
    bans_destroy(bans);
}

static void what_is_wrong_with_a_ban_is_named(void **state)
{
    (void)state;
    static const char *const mistakes[][4] = {
        {NULL, NULL, NULL, "either"},
        {"Ada", "10.0.0.1", NULL, "either"},
        {"", NULL, NULL, "`name`"},
        {"a name that is far longer than any name", NULL, NULL, "`name`"},
        {"Ada", NULL, "two\nlines", "`reason`"},
        {NULL, "", NULL, "`address`"},
        {NULL, "10.1", NULL, "`address`"},
        {NULL, "::1", NULL, "`address`"},
        {NULL, "100.100.100.1000", NULL, "`address`"},
        {NULL, "10.0.0.0/", NULL, "`address`"},
        {NULL, "10.0.0.0/33", NULL, "`address`"},
        {NULL, "10.0.0.0/8x", NULL, "`address`"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        Ban ban;
        Text error = {0};
        assert_false(ban_make(&ban, mistakes[i][0], mistakes[i][1], mistakes[i][2], 0, &error));
        assert_contains(text_get(&error), mistakes[i][3]);
        text_free(&error);
    }
}

static void a_full_list_takes_no_more_until_one_is_lifted(void **state)
{
    (void)state;
    Bans *bans = bans_create();
    Ban ban, extra = ban_of("extra", NULL);
    for (int i = 0; i < BANS_MOST; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        ban = ban_of(name, NULL);
        assert_true(bans_add(bans, &ban));
    }
    assert_false(bans_add(bans, &extra));
    assert_true(bans_add(bans, &ban) && bans_lift(bans, &ban) && bans_add(bans, &extra));
    bans_destroy(bans);
}

static void a_lift_beats_a_ban_from_a_server_whose_clock_is_ahead(void **state)
{
    (void)state;
    Bans *bans = bans_create();
    Ban records[] = {ban_of("Ada", NULL), ban_of("Bo", NULL)};
    records[0].since_ms += 3600000;
    records[1].since_ms = records[1].until_ms = 1;
    const BanList stored = {records, 2, 2};
    uint64_t version;
    free(bans_merge(bans, &stored, &version).items);
    assert_true(bans_lift(bans, &records[0]));
    BanList all = bans_merge(bans, &stored, &version);
    assert_false(is_banned(bans, "Ada", 1));
    assert_int_equal(all.count, 1); /* Bo's ended long ago. */
    free(all.items);
    bans_destroy(bans);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_of_guessers_locks_out_nobody_else_and_frees_no_heavy_one),
        cmocka_unit_test(a_ban_covers_its_name_or_its_range_until_it_ends),
        cmocka_unit_test(what_is_wrong_with_a_ban_is_named),
        cmocka_unit_test(a_full_list_takes_no_more_until_one_is_lifted),
        cmocka_unit_test(a_lift_beats_a_ban_from_a_server_whose_clock_is_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
