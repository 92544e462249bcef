/* A backend's changes to items, flags and places, on a real server and a real Redis. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/receipts.h"
#include "support/office.h"

#define CHARACTERS "gloam:{meadow}:characters"
#define KEY "Idempotency-Key: "
#define assert_keyed(office, key, body, status, part)                                              \
    assert_reply(office, office_send((office), "POST", ADA "/items", KEY key, (body)), status, part)

static const char *stored_ada(Office *office)
{
    return test_redis_ask(&office->venue->redis, "HGET", CHARACTERS, "ada", NULL);
}

static void crash_and_restart(Office *office)
{
    venue_leave(office->venue);
    test_process_stop(&office->venue->server.process, SIGKILL);
    test_redis_ask(&office->venue->redis, "DEL", "gloam:{meadow}:lease", "gloam:{cave}:lease",
                   NULL);
    office_start(office);
}

static void items_change_all_together_or_not_at_all(void **state)
{
    Office *office = *state;
    assert_post(office, ADA "/items", "{'hide':5,'knife':1.0}", 200,
                "'player':'Ada','items':{'knife':2,'pistol':1,'ammo':24,'hide':5},"
                "'repeated':false,'saved':true");
    assert_contains(stored_ada(office), "\"hide\":5");
    WAIT_UNTIL(office_carried(office, "hide") == 5);

    assert_post(office, ADA "/items", "{'medkit':1,'hide':-6}", 409, "Ada has 5 `hide`, and not 6");
    assert_post(office, ADA "/items", "{'medkit':1,'knife':-2}", 409, "is lent");
    assert_post(office, ADA "/items", "{'medkit':1,'hide':1000000000}", 409, "more than");
    assert_post(office, ADA "/items", "{'medkit':1,'hyde':1}", 422, "did you mean `hide`?");
    assert_post(office, ADA "/items", "{'medkit':1,'hide':0}", 400, "`hide` must be above 0");
    assert_post(office, ADA "/items", "{'medkit':1,'hide':'1'}", 400, "whole number");
    assert_post(office, ADA "/items", "{}", 400, "such as");
    assert_post(office, ADA "/items", "{'knife':-1,'hide':-2}", 200,
                "{'knife':1,'pistol':1,'ammo':24,'hide':3}");
    assert_contains(stored_ada(office), "\"lent\":{\"knife\":1,");

    /* Three hides pay for three of these, however they race. */
    int buyers[10], sold = 0;
    for (size_t i = 0; i < COUNT_OF(buyers); i++)
        buyers[i] = office_send(office, "POST", i % 2 ? ADA "/items" : MEADOW "/players/ada/items",
                                NULL, "{'hide':-1,'medkit':1}");
    for (size_t i = 0; i < COUNT_OF(buyers); i++)
        sold += office_receive(office, buyers[i]) == 200;
    assert_int_equal(sold, 3);
    assert_contains(stored_ada(office), "\"ammo\":24,\"medkit\":3}");
    office_stop(office);
}

static void it_all_works_for_one_who_is_away_and_outlives_a_crash(void **state)
{
    Office *office = *state;
    Venue *venue = office->venue;
    assert_post(office, ADA "/teleport", "{'x':20,'y':3}", 200, "'x':20.5,'y':3.5,'saved':true");
    WAIT_UNTIL(office_play(office)->x == 20.5);
    assert_post(office, MEADOW "/flags", "{'bell':3}", 200, "'flags':{'bell':3},'saved':true");
    WAIT_UNTIL(office_play(office) && strstr(text_get(&office->texts), "The bell says 3."));
    assert_post(office, MEADOW "/flags", "{'bell':4,'score':1}", 422, "unknown world flag `score`");
    assert_post(office, ADA "/flags", "{'scor':1}", 422, "did you mean `score`?");
    assert_post(office, ADA "/flags", "{'score':40000}", 400, "32767");
    assert_post(office, ADA "/flags", "{'score':true}", 200, "{'score':1}");
    assert_post(office, ADA "/teleport", "{'x':4,'y':0}", 422, "(wall)");

    crash_and_restart(office);
    assert_post(office, ADA "/items", "{'hide':7}", 200, "'saved':true");
    assert_post(office, ADA "/flags", "{'score':2.5}", 200, "'flags':{'score':2.5},'saved':true");
    assert_post(office, ADA "/teleport", "{'x':50,'y':1}", 200, "'saved':true");

    crash_and_restart(office);
    venue_join(venue, &venue->server);
    assert_true(office_play(office)->x == 50.5);
    WAIT_UNTIL(office_carried(office, "hide") == 7);
    assert_get(office, ADA, 200, "'score':2.5");
    assert_get(office, MEADOW "/flags", 200, "'bell':3");
    office_stop(office);
}

static void a_key_is_used_once_whatever_happens(void **state)
{
    Office *office = *state;
    int twins[4], fresh = 0;
    for (size_t i = 0; i < COUNT_OF(twins); i++)
        twins[i] = office_send(office, "POST", ADA "/items", KEY "a", "{'hide':2,'medkit':1}");
    for (size_t i = 0; i < COUNT_OF(twins); i++) {
        assert_reply(office, twins[i], 200, "'hide':2,");
        fresh += strstr(text_get(&office->answer), "\"repeated\":false") != NULL;
    }
    assert_int_equal(fresh, 1);
    assert_keyed(office, "a", "{'hide':3}", 422, "has been used for another change");
    assert_keyed(office, "b", "{'hide':-3}", 409, "");
    assert_keyed(office, "b", "{'hide':-2}", 200, "'repeated':false");
    assert_keyed(office, "\xff", "{'hide':1}", 400, "ASCII");

    assert_post(office, "/api/reload", NULL, 200, "");
    assert_keyed(office, "b", "{'hide':-2}", 200, "'repeated':true");
    test_redis_ask(&office->venue->redis, "FLUSHALL", NULL);
    WAIT_UNTIL(strstr(stored_ada(office), "medkit"));
    /* Or the next run would wait for this one to bring the other world back. */
    WAIT_UNTIL(*test_redis_ask(&office->venue->redis, "EXISTS", "gloam:{cave}:meta", NULL) == '1');
    crash_and_restart(office);
    assert_keyed(office, "a", "{'medkit':1,'hide':2}", 200,
                 "'ammo':24,'medkit':1},'repeated':true,'saved':true");
    office_stop(office);
}

static void nothing_is_called_saved_that_redis_has_not_confirmed(void **state)
{
    Office *office = *state;
    TestRedis *redis = &office->venue->redis;
    assert_keyed(office, "a", "{'hide':1}", 200, "'saved':true");
    for (int crash = 0; crash < 2; crash++) {
        /* The server does not find out until the time for an answer has run out. */
        test_redis_ask(redis, "CLIENT", "PAUSE", "60000", "WRITE", NULL);
        const char *key = crash ? KEY "c" : KEY "b";
        int asking = office_send(office, "POST", ADA "/items", key, "{'hide':10}");
        WAIT_UNTIL(office_carried(office, "hide") == 11 + 10 * crash);
        if (crash) {
            close(asking);
            test_process_stop(&office->venue->server.process, SIGKILL);
            test_redis_ask(redis, "CLIENT", "KILL", "TYPE", "normal", NULL);
        } else {
            assert_reply(office, asking, 202, "'saved':false,'warning':'it is done, but Redis");
            assert_keyed(office, "b", "{'hide':10}", 202, "'repeated':true,'saved':false");
            assert_keyed(office, "z", "{'hide':100}", 503, "not saving, so nothing was done");
            assert_post(office, ADA "/flags", "{'score':1}", 202, "'saved':false");
        }
        test_redis_ask(redis, "CLIENT", "UNPAUSE", NULL);
        if (crash)
            crash_and_restart(office);
        WAIT_UNTIL(test_http_status(office->venue->server.admin_port, "/readyz") == 200);
        assert_reply(office, office_send(office, "POST", ADA "/items", key, "{'hide':10}"), 200,
                     crash ? "'hide':21},'repeated':false" : "'hide':11},'repeated':true");
    }
    assert_contains(stored_ada(office), "\"hide\":21}");
    office_stop(office);
}

static void what_can_never_be_saved_is_said_so(void **state)
{
    Office *office = *state;
    Venue *venue = office->venue;
    office_stop(office);
    test_redis_ask(&venue->redis, "HSET", CHARACTERS, "ada", "{", NULL);
    office_start(office);
    assert_post(office, ADA "/items", "{'hide':1}", 409, "malformed");

    venue->client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                        .server = venue->server.address,
                                                        .name = "G/1",
                                                        .guest = true});
    WAIT_UNTIL(office_play(office));
    const char *items = MEADOW "/players/G%2F1/items";
    assert_reply(office, office_send(office, "POST", items, KEY "a", "{'hide':1}"), 409, "guest");
    assert_post(office, items, "{'hide':1}", 202, "'hide':1},'repeated':false,'saved':false");
    office_stop(office);
}

static void receipts_are_bounded_in_number_and_age(void **state)
{
    (void)state;
    Receipts receipts = {.lists = json_object()};
    json_t *changes = json_pack("{si}", "hide", 1);
    for (int i = 0; i <= RECEIPTS_MOST; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", i);
        receipts_add(&receipts, "Ada", key, changes, (uint64_t)i);
    }
    assert_null(receipts_find(&receipts, "Ada", "0"));
    assert_true(json_equal(receipts_find(&receipts, "ADA", "1"), changes));
    assert_null(receipts_find(&receipts, "Bob", "1"));
    receipts_add(&receipts, "Ada", "late", changes, RECEIPTS_KEPT_MS + 10);
    assert_null(receipts_find(&receipts, "Ada", "9"));
    assert_non_null(receipts_find(&receipts, "Ada", "10"));
    json_decref(changes);
    receipts_free(&receipts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OFFICE_TEST(items_change_all_together_or_not_at_all),
        OFFICE_TEST(it_all_works_for_one_who_is_away_and_outlives_a_crash),
        OFFICE_TEST(a_key_is_used_once_whatever_happens),
        OFFICE_TEST(nothing_is_called_saved_that_redis_has_not_confirmed),
        OFFICE_TEST(what_can_never_be_saved_is_said_so),
        cmocka_unit_test(receipts_are_bounded_in_number_and_age),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
