/* From the registry's fields to what a process makes of them. */
#include "serve/muster.h"

#include <stdlib.h>

#include "support/test.h"

enum { LEASE_MS = 5000, BEAT_MS = 500 };

#define HOLDING_A "\"worlds\":{\"a\":{\"state\":\"holding\",\"players\":3}}"
#define HOLDING_NONE "\"worlds\":{}"

typedef struct {
    RollKeeper keeper;
    Roll *roll;
    Muster muster;
    Member own;
    uint64_t now_ms;
    bool forgotten, after_failure; /* Of the next reading. */
    Arena arena;
} Rig;

static int setup(void **state)
{
    static const char *names[] = {"a", "b"};
    static const WorldList list = {names, 2};
    Rig *rig = *state = NEW(Rig, 1);
    rig->keeper = (RollKeeper){.own_id = "0", .lease_ms = LEASE_MS};
    rig->own = (Member){.id = "0", .address = "own:1", .up_ms = 999999, .list = &list};
    rig->now_ms = 1000000;
    return 0;
}

static int teardown(void **state)
{
    Rig *rig = *state;
    muster_free(&rig->muster);
    roll_destroy(rig->roll);
    roll_keeper_free(&rig->keeper);
    arena_free(&rig->arena);
    free(rig);
    return 0;
}

static const char *entry(Rig *rig, uint32_t up_ms, const char *rest)
{
    return arena_format(&rig->arena, "%u %d ff {\"address\":\"other:1\",\"up_ms\":%u,%s}",
                        (uint32_t)rig->now_ms, LEASE_MS, up_ms, rest);
}

/* A beat later, the registry has this one other field, or none. */
static void beat(Rig *rig, const char *field, const char *value)
{
    const char *fields[] = {"worlds:ff", "[\"z\",\"a\",\"b\",7]", field, value};
    const char *own = rig->forgotten ? "" : entry(rig, 0, HOLDING_NONE);
    rig->now_ms += BEAT_MS;
    roll_destroy(rig->roll);
    rig->roll = roll_read(&rig->keeper, &(Reading){fields, field ? 4 : 2, own, rig->now_ms,
                                                   rig->now_ms, rig->after_failure});
    rig->forgotten = rig->after_failure = false;
    muster_take(&rig->muster, &rig->own, rig->roll, LEASE_MS);
}

static void clients_go_only_to_a_holder_that_is_seen_to_beat(void **state)
{
    Rig *rig = *state;
    const FleetView *view = &rig->muster.view;
    beat(rig, "process:1", entry(rig, 0, HOLDING_A));
    assert_int_equal(view->worlds[0].holder, 1);
    assert_null(muster_address(&rig->muster, 1));

    const char *last = entry(rig, 0, HOLDING_A);
    for (int i = 0; i < 3; i++) {
        beat(rig, "process:1", last);
        assert_string_equal(muster_address(&rig->muster, 1), "other:1");
    }
    assert_int_equal(view->members[1].players, 3);
    assert_int_equal(view->world_count, 3);
    assert_string_equal(view->worlds[2].name, "z");
    assert_false(view->worlds[2].listed);

    beat(rig, "process:1", last);
    assert_null(muster_address(&rig->muster, 1));
    assert_int_equal(view->worlds[0].holder, NO_MEMBER);
    assert_int_equal(rig->muster.places[0].next, view->self);
}

static void after_a_gap_in_redis_the_others_get_a_lease_period_to_return(void **state)
{
    Rig *rig = *state;
    bool *gaps[] = {&rig->forgotten, &rig->after_failure};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        beat(rig, "process:1", entry(rig, 0, HOLDING_A));
        *gaps[i] = true;
        for (int beats = 0; beats < LEASE_MS / BEAT_MS; beats++) {
            beat(rig, NULL, NULL);
            assert_int_equal(rig->muster.places[0].holder, 1);
        }
        beat(rig, NULL, NULL);
        assert_int_equal(rig->muster.places[0].holder, NO_MEMBER);
    }
}

static void a_newcomer_that_finds_the_others_gone_gives_them_two_seconds(void **state)
{
    Rig *rig = *state;
    const struct {
        const char *field;
        uint32_t age_ms, early_beats;
    } cases[] = {{"process:1", 1500, 0},
                 {"process:1", 1501, 4},
                 {ROLL_SWEPT, 0, 4},
                 {ROLL_SWEPT, 1000, 2},
                 {ROLL_SWEPT, 2000, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        roll_keeper_free(&rig->keeper);
        rig->keeper = (RollKeeper){.own_id = "0", .lease_ms = LEASE_MS};
        const char *value =
            arena_format(&rig->arena, "%u %d ff {}",
                         (uint32_t)rig->now_ms + BEAT_MS - cases[i].age_ms, LEASE_MS);
        for (uint32_t beats = 0; beats < 6; beats++) {
            beat(rig, cases[i].field, value);
            assert_int_equal(rig->roll->early, beats < cases[i].early_beats);
        }
    }
}

static bool is_offered_a_world(Rig *rig, uint32_t up_ms)
{
    beat(rig, "process:1", entry(rig, up_ms - BEAT_MS, HOLDING_NONE));
    return rig->muster.places[0].next == 1;
}

static void a_process_that_keeps_crashing_has_to_last_longer_each_time(void **state)
{
    static const Claim claims[] = {{.world = "a", .state = CLAIM_HOLDING, .heir = ""},
                                   {.world = "b", .state = CLAIM_HOLDING, .heir = ""},
                                   {.world = "z", .state = CLAIM_HOLDING, .heir = ""}};
    static const uint32_t needed_ms[] = {10000, 10000, 40000, 80000};
    Rig *rig = *state;
    rig->own.claims = claims;
    rig->own.claim_count = COUNT_OF(claims);
    for (size_t crashes = 0; crashes < COUNT_OF(needed_ms); crashes++) {
        assert_false(is_offered_a_world(rig, needed_ms[crashes] - 1));
        assert_true(is_offered_a_world(rig, needed_ms[crashes]));
        const char *last = entry(rig, 0, HOLDING_NONE);
        for (int beats = 0; beats < LEASE_MS / BEAT_MS; beats++)
            beat(rig, "process:1", last);
        beat(rig, NULL, NULL);
        /* A clean stop is no crash, even if it is too quick to be seen. */
        beat(rig, "process:1", entry(rig, 0, HOLDING_NONE ",\"draining\":true"));
        beat(rig, NULL, NULL);
        beat(rig, "process:1", entry(rig, 0, HOLDING_NONE));
        beat(rig, NULL, NULL);
    }
}

static void what_cannot_be_read_is_passed_over(void **state)
{
    static const char *const junk[] = {"", "1", "1 2", "1 2 ff", "1 2 ff []", "1 2 ff {}", "\xff"};
    Rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(junk); i++) {
        beat(rig, "process:1", junk[i]);
        assert_int_equal(rig->muster.view.member_count, 1);
    }
    beat(rig, "process:1",
         entry(rig, 0,
               "\"new\":1,\"name\":\"a\\nb\",\"max_worlds\":-1,"
               "\"worlds\":{\"a\":{\"state\":\"new\"},\"b\":7,\"\":{\"state\":\"holding\"}}"));
    assert_int_equal(rig->muster.view.member_count, 2);
    assert_string_equal(rig->muster.view.members[1].name, "");
    assert_int_equal(rig->muster.members[1].claim_count, 0);
}

int main(void)
{
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)
    const struct CMUnitTest tests[] = {
        RIG_TEST(clients_go_only_to_a_holder_that_is_seen_to_beat),
        RIG_TEST(after_a_gap_in_redis_the_others_get_a_lease_period_to_return),
        RIG_TEST(a_newcomer_that_finds_the_others_gone_gives_them_two_seconds),
        RIG_TEST(a_process_that_keeps_crashing_has_to_last_longer_each_time),
        RIG_TEST(what_cannot_be_read_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
