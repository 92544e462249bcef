/* Each invariant notices a world that has been spoilt behind the simulation's back. */
#include <stdlib.h>

#include "harness/invariants.h"
#include "harness/scenario/scenario.h"
#include "support/test.h"

typedef struct {
    void *folder;
    Scenario *scenario;
    Game *game;
    World *world;
    Cast cast;
    Invariants invariants;
    Text breach;
} Trial;

static bool holds(Trial *trial)
{
    cast_follow(&trial->cast, trial->world);
    return invariants_hold(&trial->invariants, trial->world, &trial->cast, &trial->breach);
}

/* Two deer after one step, with the clock moved on and no events left. */
static int set_up(void **state)
{
    Trial *trial = *state = NEW(Trial, 1);
    test_folder_setup(&trial->folder);
    char *path =
        test_write_file(trial->folder, "s.yaml",
                        "seconds: 1\nmap: '..#.....'\n"
                        "creatures: [{kind: deer, at: [0, 0]}, {kind: deer, at: [1, 0]}]\n");
    Problems problems = {0};
    Scenario *scenario = trial->scenario = scenario_load(path, (ContentOptions){0}, &problems);
    assert_non_null(scenario);
    problems_free(&problems);
    free(path);
    Command commands[] = {scenario->entrants.items[0].command, scenario->entrants.items[1].command};
    trial->game = game_create(scenario->content->defs, &scenario->world, 1, 0);
    trial->world = (World *)game_world(trial->game);
    game_step(trial->game, commands, 2);
    assert_true(holds(trial));
    trial->world->events.count = 0;
    trial->world->tick++;
    assert_true(holds(trial));
    return 0;
}

static int tear_down(void **state)
{
    Trial *trial = *state;
    text_free(&trial->breach);
    invariants_free(&trial->invariants);
    cast_free(&trial->cast);
    game_destroy(trial->game);
    scenario_destroy(trial->scenario);
    test_folder_teardown(&trial->folder);
    free(trial);
    return 0;
}

static void put_second_deer(Trial *trial, int32_t x)
{
    world_find(trial->world, trial->cast.actors.items[1].body)->position =
        cell_centre(cell_at(x, 0));
}

static void standing_in_a_wall_is_a_breach(void **state)
{
    Trial *trial = *state;
    put_second_deer(trial, 2);
    assert_false(holds(trial));
    assert_contains(text_get(&trial->breach), "deer#2 is inside an obstacle");
}

static void a_jump_is_a_breach(void **state)
{
    Trial *trial = *state;
    put_second_deer(trial, 3);
    assert_false(holds(trial));
    assert_contains(text_get(&trial->breach), "deer#2 jumped");
}

static void resting_on_one_cell_is_a_breach_only_after_a_while(void **state)
{
    Trial *trial = *state;
    put_second_deer(trial, 0);
    trial->cast.actors.items[1].position = cell_centre(cell_at(0, 0));
    for (int tick = 0; tick < INVARIANT_SHARED_CELL_SECONDS * 20; tick++)
        assert_true(holds(trial));
    assert_false(holds(trial));
    assert_contains(text_get(&trial->breach), "deer#1 and deer#2 have both rested on cell [0, 0]");
}

static void a_lost_item_is_a_breach(void **state)
{
    Trial *trial = *state;
    trial->world->item_totals[defs_find_item(trial->world->defs, "hide")].made++;
    assert_false(holds(trial));
    assert_contains(text_get(&trial->breach), "holds 0 hide, but 1 were made");
}

static void a_change_of_state_with_no_reason_is_a_breach(void **state)
{
    Trial *trial = *state;
    ARRAY_PUSH(trial->world->events,
               (Event){EVENT_STATE, trial->cast.actors.items[0].body, .state.to = STATE_DEAD});
    assert_false(holds(trial));
    assert_contains(text_get(&trial->breach), "deer#1 entered dead for no reason");
}

#define TRIAL(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIAL(standing_in_a_wall_is_a_breach),
        TRIAL(a_jump_is_a_breach),
        TRIAL(resting_on_one_cell_is_a_breach_only_after_a_while),
        TRIAL(a_lost_item_is_a_breach),
        TRIAL(a_change_of_state_with_no_reason_is_a_breach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
