#include "serve/probe.h"

#include <string.h>

#include "support/test.h"
#include "support/yard.h"

static const char crowd[] =
    "generate: {width: 256, height: 256}\nsleep_beyond: 0\n"
    "spawners: [{kind: deer, creatures: 4000}, {kind: bear, creatures: 500}]\n";

static uint32_t count_kind(const Census *census, const char *kind)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < census->rows.count; i++)
        count += strcmp(census->rows.items[i].kind, kind) == 0 ? census->rows.items[i].count : 0;
    return count;
}

static void a_census_takes_a_slice_a_tick_and_keeps_rows_that_have_emptied(void **state)
{
    (void)state;
    Yard yard = {.text = crowd};
    yard_open(&yard, NULL);
    yard_step(&yard, NULL, 0);
    Census census = {0};
    for (int tick = 0; tick < 3; tick++) {
        assert_int_equal(census.rows.count, 0);
        census_advance(&census, yard.world);
    }
    assert_int_equal(count_kind(&census, "deer"), 4000);
    assert_int_equal(count_kind(&census, "bear"), 500);

    Entity *bear = yard_find(&yard, "bear", ROLE_CREATURE);
    StateId usual = bear->state;
    uint32_t rows = census.rows.count;
    for (uint32_t odd = 2; odd--;) {
        bear->state = odd ? STATE_HELD : usual;
        bear->flags ^= ENTITY_FROZEN;
        for (uint64_t number = census.number; census.number == number;)
            census_advance(&census, yard.world);
        assert_int_equal(census.rows.count, rows + 1);
        assert_string_equal(census.rows.items[rows].state, "held");
        assert_int_equal(census.rows.items[rows].count, odd);
        assert_int_equal(census.frozen, odd);
        assert_int_equal(count_kind(&census, "bear"), 500);
    }
    census_reset(&census);
    yard_close(&yard);
}

static void a_timed_step_is_the_same_step(void **state)
{
    (void)state;
    Yard yard = {.text =
                     "generate: {width: 48, height: 48, walls: 10%}\nsleep_beyond: 0\nspawners: "
                     "[{kind: deer, creatures: 20}, {kind: wolf, creatures: 20}]\n"};
    yard_open(&yard, NULL);
    Game *plain = game_create(yard.world->defs, yard.world->def, 5, 0);
    Game *timed = game_create(yard.world->defs, yard.world->def, 5, 0);
    Probe probe;
    probe_init(&probe, "yard");
    Command join = {.type = COMMAND_JOIN, .join.name = "Ada"};
    for (int tick = 0; tick < 100; tick++) {
        game_step(plain, &join, tick == 3);
        probe_start(&probe);
        probe_step(&probe, timed, &join, tick == 3);
        assert_int_equal(game_hash(timed), game_hash(plain));
    }
    assert_int_equal(probe.readings.path_nodes, nav_stats(game_world(plain)->nav).nodes);
    probe_free(&probe);
    game_destroy(plain);
    game_destroy(timed);
    yard_close(&yard);
}

static void a_peak_lasts_from_30_to_60_seconds(void **state)
{
    (void)state;
    Peak peak = {0};
    assert_int_equal(peak_add(&peak, 9, 89999), 9);
    assert_int_equal(peak_add(&peak, 4, 119999), 9);
    assert_int_equal(peak_add(&peak, 1, 120000), 4);
    assert_int_equal(peak_add(&peak, 0, 180000), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_census_takes_a_slice_a_tick_and_keeps_rows_that_have_emptied),
        cmocka_unit_test(a_timed_step_is_the_same_step),
        cmocka_unit_test(a_peak_lasts_from_30_to_60_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
