#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "support/skimming.h"
#include "support/test.h"

static const char corpse_text[] =
    "{\"format\":1,\"kind\":\"deer\",\"x\":41.5,\"y\":17.25,\"facing\":90.0,"
    "\"rots_at_ms\":1862000,\"items\":{\"raw_meat\":3}}";
static const char character_text[] =
    "{\"format\":1,\"name\":\"Åda\",\"secret_hash\":"
    "\"ab00000000000000000000000000000000000000000000000000000000000000\",\"dead\":false,"
    "\"x\":40.5,\"y\":17.5,\"health\":82.0,\"stamina\":0.75,\"hunger\":0.25,\"last_action\":12,"
    "\"items\":{\"raw_meat\":1,\"bullet\":20},\"lent\":{\"bullet\":18}}";

typedef struct {
    Defs *defs;
    Arena arena;
    RecordReader reader;
    Text text;
} Bench;

static int setup(void **state)
{
    Bench *bench = *state = NEW(Bench, 1);
    bench->defs = defs_create(20);
    ARRAY_PUSH(bench->defs->kinds, (Kind){.name = "deer", .role = ROLE_CREATURE});
    ARRAY_PUSH(bench->defs->items, (ItemDef){.name = "raw_meat"});
    ARRAY_PUSH(bench->defs->items, (ItemDef){.name = "bullet"});
    ARRAY_PUSH(bench->defs->kinds, (Kind){.name = "door", .role = ROLE_DOOR});
    bench->reader = (RecordReader){.defs = bench->defs, .arena = &bench->arena};
    return 0;
}

static int teardown(void **state)
{
    Bench *bench = *state;
    defs_destroy(bench->defs);
    arena_free(&bench->arena);
    text_free(&bench->reader.problem);
    text_free(&bench->text);
    free(bench);
    return 0;
}

static void records_are_written_as_documented(void **state)
{
    Bench *bench = *state;
    SavedCorpse corpse = {.position = {FIX(41.5), FIX(17.25)},
                          .facing = ANGLE_QUARTER,
                          .rots_at_ms = 1862000,
                          .items = &(Holding){0, 3, 0},
                          .item_count = 1};
    text_clear(&bench->text);
    record_write_corpse(bench->defs, &corpse, NULL, &bench->text);
    assert_string_equal(text_get(&bench->text), corpse_text);

    SavedCharacter character = {.name = "Åda",
                                .secret_hash = {0xab},
                                .position = {FIX(40.5), FIX(17.5)},
                                .health = FIX(82),
                                .stamina = FIX(0.75),
                                .hunger = FIX(0.25),
                                .last_action = 12,
                                .items = (Holding[]){{0, 1, 0}, {1, 20, 18}},
                                .item_count = 2};
    text_clear(&bench->text);
    record_write_character(bench->defs, &character, NULL, &bench->text);
    assert_string_equal(text_get(&bench->text), character_text);
}

static void every_number_comes_back_exactly(void **state)
{
    Bench *bench = *state;
    Text *text = &bench->text;
    uint64_t bits = test_seed(1);
    for (int i = 0; i < 3000; i++) {
        bits = rng_scramble(bits + 1);
        Vec position = {fix_saturate((int32_t)bits), fix_saturate((int32_t)(bits >> 32))};
        SavedCorpse corpse = {.position = position, .facing = (Angle)(i ? bits >> 16 : 65535)};
        SavedCorpse corpse_again;
        text_clear(text);
        record_write_corpse(bench->defs, &corpse, NULL, text);
        assert_int_equal(
            record_read_corpse(&bench->reader, text->bytes, text->length, &corpse_again),
            RECORD_FINE);
        assert_true(vec_equal(corpse_again.position, position));
        assert_int_equal(corpse_again.facing, corpse.facing);

        SavedCharacter character = {.name = "a\"\\", .last_action = i ? bits : UINT64_MAX};
        SavedCharacter again;
        text_clear(text);
        record_write_character(bench->defs, &character, NULL, text);
        assert_int_equal(record_read_character(&bench->reader, text->bytes, text->length, &again),
                         RECORD_FINE);
        assert_int_equal(again.last_action, character.last_action);
        assert_string_equal(again.name, character.name);
    }
}

static RecordVerdict read_either(Bench *bench, bool is_corpse, const char *text, size_t size)
{
    return is_corpse ? record_read_corpse(&bench->reader, text, size, &(SavedCorpse){0})
                     : record_read_character(&bench->reader, text, size, &(SavedCharacter){0});
}

static void a_field_that_is_missing_or_wrong_is_named(void **state)
{
    Bench *bench = *state;
    for (int is_corpse = 0; is_corpse < 2; is_corpse++) {
        json_t *good = json_loads(is_corpse ? corpse_text : character_text, 0, NULL);
        const char *name;
        json_t *value;
        json_object_foreach (good, name, value) {
            for (int missing = 0; missing < (strcmp(name, "lent") ? 2 : 1); missing++) {
                json_t *bad = json_copy(good);
                if (missing)
                    json_object_del(bad, name);
                else
                    json_object_set_new(bad, name, json_array());
                char *text = json_dumps(bad, 0);
                assert_int_equal(read_either(bench, is_corpse, text, strlen(text)),
                                 RECORD_MALFORMED);
                assert_contains(text_get(&bench->reader.problem), name);
                free(text);
                json_decref(bad);
            }
        }
        json_decref(good);
    }
}

static void values_out_of_range_are_malformed(void **state)
{
    static const char *const swaps[][3] = {
        {"\"bullet\":18", "\"bullet\":21", "`lent.bullet`"},
        {"\"bullet\":20", "\"bullet\":1000000001", "`items.bullet`"},
        {"\"bullet\":20", "\"bullet\":20.5", "`items.bullet`"},
        {"\"bullet\":20", "\"bullet\":20,\"bullet\":20", "duplicate"},
        {"Åda", "a-name-that-is-longer-than-32-bytes", "`name`"},
        {"Åda", "a\\nb", "`name`"},
        {"ab00", "xx00", "`secret_hash`"},
        {":12,", ":-1,", "`last_action`"},
        {":12,", ":\"18446744073709551616\",", "`last_action`"},
    };
    Bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(swaps); i++) {
        const char *at = strstr(character_text, swaps[i][0]);
        text_clear(&bench->text);
        text_add(&bench->text, "%.*s%s%s", (int)(at - character_text), character_text, swaps[i][1],
                 at + strlen(swaps[i][0]));
        assert_int_equal(read_either(bench, false, bench->text.bytes, bench->text.length),
                         RECORD_MALFORMED);
        assert_contains(text_get(&bench->reader.problem), swaps[i][2]);
    }
}

static void a_record_cut_short_anywhere_is_malformed(void **state)
{
    for (size_t size = 0; size < strlen(character_text); size++)
        assert_int_equal(read_either(*state, false, character_text, size), RECORD_MALFORMED);
}

static void a_lone_unknown_field_stays_in_a_character(void **state)
{
    Bench *bench = *state;
    Text stored = {0};
    text_add(&stored, "%.*s,\"guild\":\"owls\"}", (int)strlen(character_text) - 1, character_text);
    SavedCharacter character;
    assert_int_equal(
        record_read_character(&bench->reader, text_get(&stored), stored.length, &character),
        RECORD_FINE);
    record_write_character(bench->defs, &character, bench->reader.rest, &bench->text);
    assert_string_equal(text_get(&bench->text), text_get(&stored));
    json_decref(bench->reader.rest);
    text_free(&stored);
}

static SkimOutcome compare(const Bench *bench, const Text *record)
{
    SkimOutcome outcome = skimming_compare(bench->defs, record->bytes, record->length);
    if (outcome == SKIM_DIFFERED)
        fail_msg("the parser differs on %s", text_get(record));
    return outcome;
}

/* Puts each piece before each byte, and in its place. */
static void compare_every_edit(Bench *bench)
{
    static const char *const pieces[] = {"",
                                         "0",
                                         "9",
                                         "-",
                                         ".",
                                         "e",
                                         "\"",
                                         "\\",
                                         ",",
                                         "}",
                                         "\n",
                                         "\xc3",
                                         "000000",
                                         "9999999999",
                                         "\"raw_meat\":2,",
                                         "\"bullet\":2,",
                                         "\"raw_meat\":0,",
                                         "\"opal\":2,"};
    const char *whole = text_get(&bench->text);
    Text edited = {0};
    for (int at = 0; whole[at]; at++)
        for (size_t i = 0; i < 2 * COUNT_OF(pieces); i++) {
            text_clear(&edited);
            text_add(&edited, "%.*s%s%s", at, whole, pieces[i / 2], whole + at + i % 2);
            compare(bench, &edited);
        }
    text_free(&edited);
}

static void what_is_skimmed_is_what_the_parser_gives(void **state)
{
    Bench *bench = *state;
    Rng rng = rng_stream(test_seed(1), 1);
    for (int i = 0; i < 2000; i++) {
        Vec at = {rng_between(&rng, FIX(0.5), FIX(8192)), rng_between(&rng, FIX(0.5), FIX(9))};
        const Holding items[] = {{0, rng_between(&rng, 1, ITEM_MAX_COUNT), i % 2}, {1, 20, i % 21}};
        SavedCorpse corpse = {.position = at,
                              .facing = (Angle)rng_below(&rng, 65536),
                              .rots_at_ms = rng_below(&rng, UINT32_MAX),
                              .container = i % 4 == 1,
                              .items = items + (i % 5 == 2),
                              .item_count = (uint32_t)(i % 5 == 2 ? 1 : i % 3)};
        text_clear(&bench->text);
        record_write_corpse(bench->defs, &corpse, NULL, &bench->text);
        assert_int_equal(compare(bench, &bench->text), SKIM_AGREED);
        if (i < 6)
            compare_every_edit(bench);

        SavedCharacter character = {.name = "Ada 7",
                                    .secret_hash = {(uint8_t)i, 0xab},
                                    .dead = i % 2,
                                    .position = at,
                                    .health = rng_between(&rng, FIX(0.01), FIX(100)),
                                    .stamina = rng_between(&rng, FIX(0.01), FIX_ONE),
                                    .last_action = corpse.rots_at_ms,
                                    .items = corpse.items,
                                    .item_count = corpse.item_count};
        text_clear(&bench->text);
        record_write_character(bench->defs, &character, NULL, &bench->text);
        assert_int_equal(compare(bench, &bench->text), SKIM_AGREED);
        if (i < 6)
            compare_every_edit(bench);
    }
}

static void a_door_is_no_corpse(void **state)
{
    Bench *bench = *state;
    text_clear(&bench->text);
    record_write_corpse(bench->defs, &(SavedCorpse){.kind = 1}, NULL, &bench->text);
    assert_int_equal(read_either(bench, true, bench->text.bytes, bench->text.length),
                     RECORD_UNKNOWN_KIND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_lone_unknown_field_stays_in_a_character, setup, teardown),
        cmocka_unit_test(records_are_written_as_documented),
        cmocka_unit_test(every_number_comes_back_exactly),
        cmocka_unit_test(a_field_that_is_missing_or_wrong_is_named),
        cmocka_unit_test(values_out_of_range_are_malformed),
        cmocka_unit_test(a_record_cut_short_anywhere_is_malformed),
        cmocka_unit_test(what_is_skimmed_is_what_the_parser_gives),
        cmocka_unit_test(a_door_is_no_corpse),
    };
    return cmocka_run_group_tests(tests, setup, teardown);
}
