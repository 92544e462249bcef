#include "serve/placement.h"

#include "base/rng.h"
#include "support/test.h"

enum { MEMBERS = 8, WORLDS = 24 };

typedef struct {
    uint32_t member_count, world_count;
    Candidate members[MEMBERS];
    bool lists[MEMBERS][WORLDS];
    Stake stakes[MEMBERS][WORLDS];
    Place places[WORLDS];
    bool unsettled;
} Model;

static void begin(Model *model, uint32_t members, uint32_t worlds)
{
    *model = (Model){.member_count = members, .world_count = worlds};
    for (uint32_t m = 0; m < members; m++) {
        model->members[m] =
            (Candidate){.lists = model->lists[m], .up_ms = 1000, .steady = true, .balances = true};
        for (uint32_t w = 0; w < worlds; w++) {
            model->lists[m][w] = true;
            model->stakes[m][w] = (Stake){.member = m, .world = w, .heir = NO_MEMBER};
        }
    }
}

static void hold(Model *model, uint32_t member, uint32_t first, uint32_t count)
{
    for (uint32_t w = first; w < first + count; w++)
        model->stakes[member][w].state = CLAIM_HOLDING;
}

static void decide(Model *model)
{
    Stake stakes[MEMBERS * WORLDS];
    uint32_t count = 0;
    for (uint32_t m = 0; m < model->member_count; m++)
        for (uint32_t w = 0; w < model->world_count; w++)
            if (model->stakes[m][w].state != CLAIM_NONE)
                stakes[count++] = model->stakes[m][w];
    placement_decide(&(Situation){model->members, stakes, model->member_count, count,
                                  model->world_count, !model->unsettled},
                     model->places);
}

/* `expected` has a digit or a dash for each world. */
static void assert_next(Model *model, const char *expected)
{
    decide(model);
    char found[WORLDS + 1] = "";
    for (uint32_t w = 0; w < model->world_count; w++)
        found[w] = "01234567-"[MIN(model->places[w].next, MEMBERS)];
    assert_string_equal(found, expected);
}

static void free_worlds_are_dealt_in_order_up_to_the_limits(void **state)
{
    (void)state;
    Model model;
    begin(&model, 2, 5);
    assert_next(&model, "01010");
    model.members[0].max_worlds = 1;
    model.members[1].max_worlds = 3;
    assert_next(&model, "0111-");
    assert_int_equal(model.places[3].state, FLEET_WORLD_WAITING);
    assert_int_equal(model.places[4].state, FLEET_WORLD_NO_ROOM);
    model.lists[1][4] = false;
    assert_next(&model, "111-0");
}

static void a_young_process_gets_a_drained_world_but_not_an_orphan(void **state)
{
    (void)state;
    Model model;
    begin(&model, 3, 4);
    hold(&model, 0, 0, 2);
    hold(&model, 1, 2, 1);
    model.members[0].draining = true;
    model.members[2].steady = false;
    model.members[2].up_ms = 10;
    assert_next(&model, "22-1");
    model.members[1].absent = true;
    assert_next(&model, "22-2");
}

static void balance_moves_the_emptiest_that_may_move(void **state)
{
    (void)state;
    Model model;
    begin(&model, 2, 3);
    hold(&model, 0, 0, 3);
    model.stakes[0][0].players = 5;
    model.stakes[0][2].players = 2;
    assert_next(&model, "-1-");
    model.stakes[0][1].stays = true;
    assert_next(&model, "--1");
    bool *obstacles[] = {&model.unsettled, &model.members[1].steady, &model.members[1].balances,
                         &model.members[0].balances, &model.members[1].absent};
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        *obstacles[i] = !*obstacles[i];
        assert_next(&model, "---");
        *obstacles[i] = !*obstacles[i];
    }
}

static void an_offer_stands_until_the_heir_cannot_take_it(void **state)
{
    (void)state;
    Model model;
    begin(&model, 3, 1);
    hold(&model, 0, 0, 1);
    model.members[0].draining = true;
    model.stakes[0][0].heir = 2;
    assert_next(&model, "2");
    assert_int_equal(model.places[0].state, FLEET_WORLD_MOVING);
    model.members[2].draining = true;
    assert_next(&model, "1");
    model.stakes[1][0].state = CLAIM_REFUSED;
    assert_next(&model, "-");
}

static void of_two_holders_the_later_counts(void **state)
{
    (void)state;
    Model model;
    begin(&model, 2, 1);
    for (uint32_t later = 0; later < 2; later++) {
        hold(&model, 0, 0, 1);
        hold(&model, 1, 0, 1);
        model.stakes[later][0].taken_at_ms = 7 + later;
        decide(&model);
        assert_int_equal(model.places[0].holder, later);
    }
}

static void others_try_a_world_that_one_cannot_get(void **state)
{
    (void)state;
    Model model;
    begin(&model, 5, 1);
    for (uint32_t m = 0; m < PLACEMENT_MOST_STUCK; m++) {
        assert_next(&model, (const char[]){"012"[m], '\0'});
        model.stakes[m][0].state = CLAIM_STUCK;
    }
    assert_next(&model, "-");
    assert_int_equal(model.places[0].state, FLEET_WORLD_WAITING);
    for (uint32_t m = 0; m < 4; m++)
        model.stakes[m][0].state = CLAIM_REFUSED;
    assert_next(&model, "4");
    model.stakes[4][0].state = CLAIM_REFUSED;
    assert_next(&model, "-");
    assert_int_equal(model.places[0].state, FLEET_WORLD_REFUSED);
}

static void the_first_to_start_gives_up_what_it_had_only_begun_to_take(void **state)
{
    (void)state;
    Model model;
    begin(&model, 2, 4);
    for (uint32_t w = 0; w < 4; w++)
        model.stakes[1][w].state = CLAIM_TAKING;
    assert_next(&model, "1100");
}

static uint32_t load_of(const Model *model, uint32_t member)
{
    uint32_t load = 0;
    for (uint32_t w = 0; w < model->world_count; w++)
        load += model->stakes[member][w].state == CLAIM_HOLDING;
    return load;
}

static bool could_take(const Model *model, uint32_t member, uint32_t world)
{
    const Candidate *candidate = &model->members[member];
    return model->lists[member][world] && !candidate->draining &&
           (!candidate->max_worlds || load_of(model, member) < candidate->max_worlds);
}

static void draw(Model *model, Rng *rng, bool alike)
{
    uint32_t members = 1 + rng_below(rng, MEMBERS);
    begin(model, members, 1 + rng_below(rng, WORLDS));
    for (uint32_t m = 0; m < members; m++) {
        model->members[m].up_ms = rng_below(rng, 4);
        model->members[m].max_worlds = alike ? 0 : rng_below(rng, 8);
        for (uint32_t w = 0; !alike && w < model->world_count; w++)
            model->lists[m][w] = rng_below(rng, 4);
    }
    uint32_t early = 1 + rng_below(rng, members);
    for (uint32_t w = 0; w < model->world_count; w++) {
        uint32_t m = rng_below(rng, early);
        if (could_take(model, m, w) && (alike || rng_below(rng, 4)))
            hold(model, m, w, 1);
        model->stakes[m][w].players = rng_below(rng, 3);
    }
    for (uint32_t m = 0; !alike && m < members; m++)
        model->members[m].draining = !rng_below(rng, 8);
}

/* Carries out some of the plan, as processes of different speeds would. False if it is empty. */
static bool follow(Model *model, Rng *rng, uint32_t *moves)
{
    decide(model);
    uint32_t planned = 0, balancing = 0;
    for (uint32_t w = 0; w < model->world_count; w++) {
        Place place = model->places[w];
        if (place.next == NO_MEMBER)
            continue;
        planned++;
        assert_true(could_take(model, place.next, w));
        Stake *held = place.holder == NO_MEMBER ? NULL : &model->stakes[place.holder][w];
        balancing += held && !model->members[place.holder].draining;
        if (held && held->heir != place.next) {
            held->heir = place.next;
        } else if (rng_below(rng, 2)) {
            hold(model, place.next, w, 1);
            if (held)
                *held = (Stake){.member = place.holder, .world = w, .heir = NO_MEMBER};
            *moves += held != NULL;
        }
    }
    assert_in_range(balancing, 0, PLACEMENT_MOST_MOVES);
    return planned > 0;
}

static uint32_t settle(Model *model, Rng *rng)
{
    uint32_t moves = 0;
    for (int round = 0; follow(model, rng, &moves); round++)
        assert_in_range(round, 0, 500);
    return moves;
}

static void any_fleet_comes_to_rest_with_nothing_left_to_gain(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(7), 0);
    for (int trial = 0; trial < 3000; trial++) {
        Model model;
        draw(&model, &rng, false);
        settle(&model, &rng);
        bool draining = false;
        for (uint32_t m = 0; m < model.member_count; m++)
            draining |= model.members[m].draining;
        for (uint32_t w = 0; w < model.world_count; w++) {
            uint32_t holder = model.places[w].holder;
            for (uint32_t m = 0; m < model.member_count; m++) {
                if (!could_take(&model, m, w))
                    continue;
                assert_true(holder != NO_MEMBER && !model.members[holder].draining);
                assert_true(draining || load_of(&model, holder) <= load_of(&model, m) + 1);
            }
        }
    }
}

static void processes_that_are_alike_get_even_in_the_fewest_moves(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(8), 0);
    for (int trial = 0; trial < 3000; trial++) {
        Model model;
        draw(&model, &rng, true);
        uint32_t members = MAX(model.member_count, 1), share = model.world_count / members,
                 over = 0, above = 0;
        for (uint32_t m = 0; m < model.member_count; m++) {
            over += MAX(load_of(&model, m), share) - share;
            above += load_of(&model, m) > share;
        }
        assert_int_equal(settle(&model, &rng), over - MIN(above, model.world_count % members));
        for (uint32_t m = 0; m < model.member_count; m++)
            assert_in_range(load_of(&model, m), share, share + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_worlds_are_dealt_in_order_up_to_the_limits),
        cmocka_unit_test(a_young_process_gets_a_drained_world_but_not_an_orphan),
        cmocka_unit_test(balance_moves_the_emptiest_that_may_move),
        cmocka_unit_test(an_offer_stands_until_the_heir_cannot_take_it),
        cmocka_unit_test(of_two_holders_the_later_counts),
        cmocka_unit_test(others_try_a_world_that_one_cannot_get),
        cmocka_unit_test(the_first_to_start_gives_up_what_it_had_only_begun_to_take),
        cmocka_unit_test(any_fleet_comes_to_rest_with_nothing_left_to_gain),
        cmocka_unit_test(processes_that_are_alike_get_even_in_the_fewest_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
