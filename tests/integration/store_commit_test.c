/* What goes to Redis, when, and what comes back. */
#include <signal.h>
#include <string.h>

#include "sim/items.h"
#include "store/keys.h"
#include "support/store_rig.h"

static void describe_items(const World *world, uint32_t inventory, Text *text)
{
    for (uint32_t at = inventory; at; at = items_next(world, at)) {
        const Holding *held = items_at(world, at);
        text_add(text, " item %d: %d, %d lent", held->item, held->count, held->lent);
    }
}

/* All that should last of the first character and the first corpse. */
static Text describe(const World *world)
{
    Text text = {0};
    const Character *who = &world->characters.items[0];
    text_add(&text, "%s, secret %.32s, at %d %d, health %d, stamina %d, action %d:", who->name,
             (const char *)who->secret_hash, who->walker.position.x, who->walker.position.y,
             who->health, who->walker.stamina, (int)who->last_action);
    describe_items(world, who->items, &text);
    const Corpse *corpse = &world->corpses.items[0];
    const Entity *remains = world_find(world, corpse->entity);
    text_add(&text, "; corpse %d of kind %d at %d %d, facing %d, until %d:", (int)corpse->record,
             remains->kind, remains->position.x, remains->position.y, remains->facing,
             (int)corpse->rots_at_ms);
    describe_items(world, remains->items, &text);
    return text;
}

static void a_world_comes_back_as_it_was_saved(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    uint64_t record = keeper_kill_deer(keeper);
    keeper_harvest(keeper, ada, "raw_meat");
    keeper_do(keeper, (Command){.type = COMMAND_INPUT,
                                .character = ada,
                                .input = {1, {true, 30001, GAIT_SPRINT}, 0}});
    Text before = describe(keeper->world);
    uint64_t clock_ms = world_clock_ms(keeper->world);
    keeper_finish(keeper);
    assert_contains(test_redis_ask(&rig->redis, "HGET", CHARACTERS, "ada", NULL), "\"lent\":{\"");

    keeper_start(keeper);
    Text after = describe(keeper->world);
    assert_string_equal(text_get(&after), text_get(&before));
    assert_int_equal(keeper->world->clock_base_ms, clock_ms);
    assert_int_equal(keeper_kill_deer(keeper), record + 1);
    text_free(&before);
    text_free(&after);
}

static void both_halves_of_a_move_are_in_one_commit(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    keeper_kill_deer(keeper);
    keeper_settle(keeper);
    int64_t meat = rig_stored_count(rig, CORPSES, "1", "raw_meat");
    uint64_t commit = rig_stored_number(rig, "commit");

    keeper_harvest(keeper, ada, "raw_meat");
    keeper_settle(keeper);
    int32_t taken = keeper_carried(keeper, ada, "raw_meat");
    assert_true(taken > 0);
    assert_int_equal(rig_stored_number(rig, "commit"), commit + 1);
    assert_int_equal(rig_stored_count(rig, CHARACTERS, "ada", "raw_meat"), taken);
    assert_int_equal(rig_stored_count(rig, CORPSES, "1", "raw_meat"), meat - taken);
}

static void an_action_is_saved_only_once_redis_has_confirmed_it(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    keeper_kill_deer(keeper);
    keeper_settle(keeper);

    kill(rig->redis.process.pid, SIGSTOP);
    uint64_t action = keeper_harvest(keeper, ada, "raw_meat");
    WAIT_UNTIL(keeper_tick(keeper) == STORE_HELD && !keeper->news.saving);
    assert_int_equal(keeper->saved[ada], 0);

    kill(rig->redis.process.pid, SIGCONT);
    keeper_settle(keeper);
    assert_int_equal(keeper->saved[ada], action);
}

static void places_wait_for_their_turn_and_only_those_that_moved_are_written(void **state)
{
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    rig->settings.save_every_ms = 3000000;
    keeper_start(keeper);
    CharacterId ada = keeper_join(keeper, "Ada", false);
    keeper_join(keeper, "Bo", false);
    keeper_join(keeper, "guest", true);
    keeper_settle(keeper);
    test_redis_ask(&rig->redis, "HSET", CHARACTERS, "bo", "untouched", NULL);

    keeper_do(keeper, (Command){.type = COMMAND_TELEPORT,
                                .entity = keeper->world->characters.items[ada].body,
                                .teleport = {40, 41}});
    keeper_settle(keeper);
    assert_contains(test_redis_ask(&rig->redis, "HGET", CHARACTERS, "ada", NULL), "\"x\":10.5");

    while (world_clock_ms(keeper->world) < rig->settings.save_every_ms)
        keeper_tick(keeper);
    keeper_settle(keeper);
    assert_contains(test_redis_ask(&rig->redis, "HGET", CHARACTERS, "ada", NULL), "\"x\":40.5");
    assert_string_equal(test_redis_ask(&rig->redis, "HGET", CHARACTERS, "bo", NULL), "untouched");
    assert_string_equal(test_redis_ask(&rig->redis, "HLEN", CHARACTERS, NULL), "2");
    assert_int_equal(rig_stored_number(rig, "clock_ms"), rig->settings.save_every_ms);
}

static KeysAnswer commit_corpse(Keys *keys, const char *value, bool whole)
{
    Writes writes = {.whole = whole, .next_record = 2};
    request_add(&writes.corpses, "1");
    request_add(&writes.corpses, value);
    KeysAnswer answer = keys_commit(keys, &writes);
    writes_free(&writes);
    return answer;
}

static void take(Rig *rig, Link *link, Keys *keys)
{
    keys_init(keys, link, &rig->settings, "field", "");
    StoredRecords records;
    assert_true(link_open(link));
    assert_int_equal(keys_take(keys, TAKE_BY_FORCE, &records), KEYS_DONE);
    stored_records_free(&records);
}

static void the_later_of_two_holders_wins_a_redis_that_has_forgotten_both(void **state)
{
    Rig *rig = *state;
    rig->settings.lease_ms = TEST_PATIENCE_MS;
    Link link = {.url = &rig->url};
    Keys earlier, later;
    take(rig, &link, &earlier);
    take(rig, &link, &later);
    test_redis_ask(&rig->redis, "FLUSHALL", NULL);
    assert_int_equal(keys_renew(&earlier), KEYS_BEHIND);
    assert_int_equal(keys_renew(&later), KEYS_BEHIND);
    assert_int_equal(commit_corpse(&earlier, "stale", true), KEYS_HELD);
    keys_release(&earlier);
    assert_contains(test_redis_ask(&rig->redis, "GET", LEASE, NULL), later.token);
    assert_int_equal(commit_corpse(&later, "fresh", true), KEYS_DONE);

    test_redis_ask(&rig->redis, "SET", LEASE, "a stranger", NULL);
    assert_int_equal(commit_corpse(&later, "too late", false), KEYS_HELD);
    assert_string_equal(test_redis_ask(&rig->redis, "HGET", CORPSES, "1", NULL), "fresh");
    keys_free(&earlier);
    keys_free(&later);
    link_free(&link);
}

static void a_commit_that_arrives_again_or_out_of_turn_writes_nothing(void **state)
{
    Rig *rig = *state;
    Link link = {.url = &rig->url};
    Keys keys;
    take(rig, &link, &keys);
    assert_int_equal(commit_corpse(&keys, "first", false), KEYS_DONE);
    assert_int_equal(commit_corpse(&keys, "second", false), KEYS_DONE);

    /* Each differs from the commit that had its number, so that a second write would show. */
    keys.commit = 1;
    assert_int_equal(commit_corpse(&keys, "sent again", false), KEYS_DONE);
    keys.commit = 0;
    commit_corpse(&keys, "long delayed", true);
    keys.commit = 7;
    assert_int_equal(commit_corpse(&keys, "after a gap", false), KEYS_BEHIND);
    assert_string_equal(test_redis_ask(&rig->redis, "HGET", CORPSES, "1", NULL), "second");
    assert_int_equal(rig_stored_number(rig, "commit"), 2);
    keys_free(&keys);
    link_free(&link);
}

static void a_commit_of_fifty_thousand_changes_goes_through_as_one(void **state)
{
    static const char fill[] =
        "for i = 1, 50000 do redis.call('HSET', KEYS[1], i, string.format("
        "'{\"format\":1,\"kind\":\"deer\",\"x\":%d.5,\"y\":%d.5,\"facing\":0,"
        "\"rots_at_ms\":1000,\"items\":{\"hide\":%d}}', i % 64, i / 64 % 64, i)) end";
    Rig *rig = *state;
    Keeper *keeper = &rig->first;
    test_redis_ask(&rig->redis, "EVAL", fill, "1", CORPSES, NULL);
    keeper_start(keeper);
    assert_int_equal(keeper->world->counts[ROLE_CORPSE], 50000);

    test_redis_ask(&rig->redis, "FLUSHALL", NULL);
    /* With one step only, so that nothing rots yet. */
    WAIT_UNTIL(keeper_poll(keeper) == STORE_HELD && store_unsaved(keeper->store).whole);
    keeper_tick(keeper);
    WAIT_UNTIL(keeper_poll(keeper) == STORE_HELD && !store_unsaved(keeper->store).whole);
    assert_string_equal(test_redis_ask(&rig->redis, "HLEN", CORPSES, NULL), "50000");
    assert_int_equal(rig_stored_count(rig, CORPSES, "1", "hide"), 1);
    assert_int_equal(rig_stored_count(rig, CORPSES, "50000", "hide"), 50000);

    uint64_t commit = rig_stored_number(rig, "commit");
    while (keeper->world->counts[ROLE_CORPSE])
        keeper_tick(keeper);
    keeper_settle(keeper);
    assert_string_equal(test_redis_ask(&rig->redis, "HLEN", CORPSES, NULL), "0");
    assert_int_equal(rig_stored_number(rig, "commit"), commit + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_world_comes_back_as_it_was_saved),
        RIG_TEST(both_halves_of_a_move_are_in_one_commit),
        RIG_TEST(an_action_is_saved_only_once_redis_has_confirmed_it),
        RIG_TEST(places_wait_for_their_turn_and_only_those_that_moved_are_written),
        RIG_TEST(the_later_of_two_holders_wins_a_redis_that_has_forgotten_both),
        RIG_TEST(a_commit_that_arrives_again_or_out_of_turn_writes_nothing),
        RIG_TEST(a_commit_of_fifty_thousand_changes_goes_through_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
