/* Stored records that this server cannot use are reported, and never lost. */
#include <string.h>

#include "support/store_rig.h"

#define CORPSE(kind, rots_at, items)                                                               \
    "{\"format\":1,\"kind\":\"" kind "\",\"x\":11.5,\"y\":10.5,\"facing\":0,"                      \
    "\"rots_at_ms\":" #rots_at ",\"items\":" items "}"
/* The secret is the one that keeper_join gives Ada. */
#define ADA(rest)                                                                                  \
    "{\"format\":1,\"name\":\"Ada\",\"secret_hash\":"                                              \
    "\"4164610000000000000000000000000000000000000000000000000000000000\",\"dead\":false,"         \
    "\"x\":10.5,\"y\":10.5,\"health\":50,\"stamina\":1,\"hunger\":0,\"last_action\":4," rest "}"

static void put(Rig *rig, const char *key, const char *field, const char *value)
{
    test_redis_ask(&rig->redis, "HSET", key, field, value, NULL);
}

static const char *get(Rig *rig, const char *key, const char *field)
{
    return test_redis_ask(&rig->redis, "HGET", key, field, NULL);
}

static void empty_redis_and_wait_for_the_world(Rig *rig)
{
    test_redis_ask(&rig->redis, "FLUSHALL", NULL);
    WAIT_UNTIL(keeper_tick(&rig->first) == STORE_HELD && rig_stored_number(rig, "commit"));
}

static void corpses_that_cannot_be_used_are_kept_and_keep_their_ids(void **state)
{
    static const struct {
        const char *field, *value, *report;
    } records[] = {
        {"7", CORPSE("dodo", 1, "{\"hide\":1}"), "`7`: the config has no creature `dodo`"},
        {"8", CORPSE("door", 1, "{}"), "`8`: the config has no creature `door`"},
        {"9", CORPSE("deer", 1, "{\"amber\":2}"), "`9`: the config has no item `amber`"},
        {"10", CORPSE("deer", 1, "{\"hide\":-1}"), "`10`: `items.hide` must be a whole number"},
        {"41", "{\"format\":1,\"ki\xff", "`41`: it is not JSON"},
        {"007", CORPSE("deer", 1, "{\"hide\":1}"), "`007`: a corpse's field must be its id"},
        {"9007199254740990", CORPSE("deer", 1, "{}"), "`9007199254740990`: a corpse's field must"},
    };
    Rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(records); i++)
        put(rig, CORPSES, records[i].field, records[i].value);
    keeper_start(&rig->first);
    assert_int_equal(rig->first.world->counts[ROLE_CORPSE], 0);
    assert_int_equal(keeper_kill_deer(&rig->first), 42);

    empty_redis_and_wait_for_the_world(rig);
    assert_contains(rig_log(rig), CORPSES ", field ");
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        assert_contains(rig_log(rig), records[i].report);
        assert_string_equal(get(rig, CORPSES, records[i].field), records[i].value);
    }
}

static void unknown_items_stay_when_the_known_ones_are_harvested_away(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    put(rig, CORPSES, "1", CORPSE("deer", 9000000, "{\"amber\":2,\"hide\":1,\"raw_meat\":1}"));
    put(rig, CHARACTERS, "ada",
        ADA("\"items\":{\"flute\":3},\"lent\":{\"flute\":1},\"title\":\"Dame\""));
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    keeper_harvest(keeper, ada, "hide");
    keeper_settle(keeper);
    assert_contains(get(rig, CORPSES, "1"), "\"items\":{\"raw_meat\":1,\"amber\":2}");

    keeper_harvest(keeper, ada, "raw_meat");
    keeper_settle(keeper);
    assert_int_equal(keeper->world->counts[ROLE_CORPSE], 0);
    for (int round = 0; round < 2; round++) {
        assert_contains(get(rig, CORPSES, "1"), "\"items\":{\"amber\":2}");
        assert_int_equal(rig_stored_count(rig, CHARACTERS, "ada", "raw_meat"), 1);
        assert_int_equal(rig_stored_count(rig, CHARACTERS, "ada", "flute"), 3);
        assert_contains(get(rig, CHARACTERS, "ada"), "\"lent\":{\"flute\":1},\"title\":\"Dame\"");
        empty_redis_and_wait_for_the_world(rig);
    }

    keeper_finish(keeper);
    Defs *defs = rig->content->defs;
    ARRAY_PUSH(defs->items, (ItemDef){.name = "amber", .harvest_count = 5});
    keeper_start(keeper);
    keeper_harvest(keeper, keeper_join(keeper, "Ada", false), "amber");
    assert_int_equal(keeper_carried(keeper, ada, "amber"), 2);
}

static void a_corpse_that_rots_takes_its_unknown_items_with_it(void **state)
{
    Rig *rig = *state;
    put(rig, CORPSES, "1", CORPSE("deer", 1, "{\"amber\":2,\"hide\":1}"));
    keeper_start(&rig->first);
    keeper_settle(&rig->first);
    assert_string_equal(get(rig, CORPSES, "1"), "(nil)");
}

static void a_malformed_character_is_kept_and_nobody_can_take_the_name(void **state)
{
    static const char broken[] = ADA("\"items\":{\"hide\":\"many\"}");
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    put(rig, CHARACTERS, "ada", broken);
    put(rig, CHARACTERS, "Bo", ADA("\"items\":{}"));
    keeper_start(keeper);
    assert_contains(rig_log(rig), CHARACTERS ", field `ada`: `items.hide` must be a whole number");
    assert_contains(rig_log(rig), "`Bo`: the field must be the record's `name` in lower case");
    assert_int_equal(keeper_join(keeper, "Ada", false), NO_CHARACTER);
    assert_int_equal(keeper_join(keeper, "ADA", false), NO_CHARACTER);
    assert_int_equal(keeper_join(keeper, "bo", false), NO_CHARACTER);
    assert_int_not_equal(keeper_join(keeper, "Cy", false), NO_CHARACTER);

    empty_redis_and_wait_for_the_world(rig);
    keeper_finish(keeper);
    assert_string_equal(get(rig, CHARACTERS, "ada"), broken);
    assert_string_equal(test_redis_ask(&rig->redis, "HLEN", CHARACTERS, NULL), "3");

    put(rig, CHARACTERS, "ada", ADA("\"items\":{\"hide\":6}"));
    keeper_start(keeper);
    assert_int_equal(keeper_carried(keeper, keeper_join(keeper, "Ada", false), "hide"), 6);
}

static void a_world_that_cannot_be_read_is_refused_and_left_as_it_is(void **state)
{
    static const struct {
        const char *key, *field, *value, *error;
    } faults[] = {
        {META, "format", "2", META " has format 2, and this server reads format 1"},
        {META, "clock_ms", "noon", META ", field `clock_ms`: it must be a whole number"},
        {CORPSES, "3", "{\"format\":2}", CORPSES ", field `3`: it has format 2"},
        {CHARACTERS, "ada", "{\"format\":9}", CHARACTERS ", field `ada`: it has format 9"},
    };
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        test_redis_ask(&rig->redis, "FLUSHALL", NULL);
        keeper_start(keeper);
        keeper_finish(keeper);
        put(rig, faults[i].key, faults[i].field, faults[i].value);
        keeper_open(keeper, "");
        WAIT_UNTIL(keeper_poll(keeper) == STORE_REFUSED);
        assert_contains(rig_log(rig), faults[i].error);
        assert_string_equal(get(rig, faults[i].key, faults[i].field), faults[i].value);
        assert_string_equal(test_redis_ask(&rig->redis, "EXISTS", LEASE, NULL), "0");
    }

    test_redis_ask(&rig->redis, "SET", CORPSES, "text", NULL);
    keeper_open(keeper, "");
    WAIT_UNTIL(keeper_poll(keeper) == STORE_REFUSED);
    assert_contains(rig_log(rig), CORPSES " is a string, and must be a hash");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(corpses_that_cannot_be_used_are_kept_and_keep_their_ids),
        RIG_TEST(unknown_items_stay_when_the_known_ones_are_harvested_away),
        RIG_TEST(a_corpse_that_rots_takes_its_unknown_items_with_it),
        RIG_TEST(a_malformed_character_is_kept_and_nobody_can_take_the_name),
        RIG_TEST(a_world_that_cannot_be_read_is_refused_and_left_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
