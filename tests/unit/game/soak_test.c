/* Each shipped world, played by twenty scripted players under a vigil. The long form is
 *
 *     GLOAM_SOAK_SECONDS=3600 GLOAM_SOAK_SEEDS=4 build/tests/unit_game_soak
 *
 * and GLOAM_TEST_SEED gives the first seed. */
#include <inttypes.h>
#include <stdlib.h>

#include "ai/mind.h"
#include "content/content.h"
#include "support/rovers.h"
#include "support/test.h"
#include "support/vigil.h"

typedef enum { DOORS, HIDES, KILLS, HARVESTS, DEATHS, RESPAWNS, LEAVINGS, DEED_COUNT } Deed;

typedef struct {
    Content *content;
    WorldDef def;
    Game *game;
    Rovers rovers;
    Vigil vigil;
    uint32_t deeds[DEED_COUNT];
} Soak;

static int load_shipped(void **state)
{
    Soak *soak = *state = NEW(Soak, 1);
    Problems problems = {0};
    soak->content = content_load(&(ContentOptions){0}, &problems);
    problems_free(&problems);
    return soak->content ? 0 : -1;
}

static void stop(Soak *soak)
{
    game_destroy(soak->game);
    vigil_free(&soak->vigil);
    free(soak->rovers.commands.items);
    *soak = (Soak){.content = soak->content};
}

static int unload(void **state)
{
    Soak *soak = *state;
    stop(soak);
    content_destroy(soak->content);
    free(soak);
    return 0;
}

/* A crowd keeps a small world's spawners from working, so with an even seed they work anyway. */
static void start(Soak *soak, const WorldDef *def, uint64_t seed)
{
    stop(soak);
    soak->def = *def;
    if (seed % 2 == 0) {
        soak->def.spawn_in_sight = true;
        soak->def.replace_seconds = FIX(15);
    }
    soak->game = game_create(soak->content->defs, &soak->def, seed, 0);
    soak->rovers.rng = rng_stream(seed, UINT32_MAX);
}

static void count_deeds(uint32_t *deeds, const World *world)
{
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        bool player = event->character != NO_CHARACTER;
        bool done = event->type == EVENT_ACTED && event->answer.outcome == OUTCOME_DONE;
        deeds[DOORS] += event->type == EVENT_DOOR && player;
        deeds[HIDES] += event->type == EVENT_HID;
        deeds[KILLS] += event->type == EVENT_DIED && event->other_character != NO_CHARACTER;
        deeds[HARVESTS] += done && event->answer.action == ACTION_HARVEST;
        deeds[DEATHS] += event->type == EVENT_DIED && player;
        deeds[RESPAWNS] += done && event->answer.action == ACTION_RESPAWN;
        deeds[LEAVINGS] += event->type == EVENT_LEFT;
    }
}

/* Returns the first fault, or "". */
static const char *run(Soak *soak, uint32_t seconds, bool with_players)
{
    const World *world = game_world(soak->game);
    Rovers *rovers = &soak->rovers;
    for (uint32_t left = seconds * world->defs->tick_rate; left; left--) {
        if (with_players)
            rovers_plan(rovers, world);
        game_step(soak->game, rovers->commands.items, rovers->commands.count);
        count_deeds(soak->deeds, world);
        if (!vigil_keep(&soak->vigil, soak->game))
            break;
        rovers->commands.count = 0;
    }
    return text_get(&soak->vigil.fault);
}

static uint32_t number_from(const char *variable, uint32_t usual)
{
    const char *text = getenv(variable);
    if (!text)
        return usual;
    char *end = NULL;
    unsigned long number = strtoul(text, &end, 10);
    if (*end || number < 1 || number > 1000000)
        fail_msg("%s must be a whole number from 1 to 1000000", variable);
    return (uint32_t)number;
}

static void no_shipped_world_goes_wrong_under_a_crowd(void **state)
{
    Soak *soak = *state;
    uint32_t seconds = number_from("GLOAM_SOAK_SECONDS", 300);
    uint32_t seeds = number_from("GLOAM_SOAK_SEEDS", 2);
    uint64_t first = test_seed(1);
    uint32_t faults = 0;
    assert_true(soak->content->worlds.count >= 3);
    for (uint32_t i = 0; i < soak->content->worlds.count; i++) {
        uint32_t total[DEED_COUNT] = {0};
        for (uint64_t seed = first; seed < first + seeds; seed++) {
            start(soak, &soak->content->worlds.items[i], seed);
            const char *fault = run(soak, seconds, true);
            faults += *fault != '\0';
            print_message("%s, seed %" PRIu64 ", at %.2f s: %s\n", soak->def.name, seed,
                          (double)game_world(soak->game)->tick / soak->content->defs->tick_rate,
                          *fault ? fault : "sound");
            for (Deed deed = 0; deed < DEED_COUNT; deed++)
                total[deed] += soak->deeds[deed];
        }
        print_message("  %u doors, %u hides, %u kills, %u harvests, %u deaths, %u respawns, "
                      "%u leavings\n",
                      total[DOORS], total[HIDES], total[KILLS], total[HARVESTS], total[DEATHS],
                      total[RESPAWNS], total[LEAVINGS]);
        for (Deed deed = 0; deed < DEED_COUNT; deed++)
            faults += total[deed] == 0;
    }
    if (faults)
        fail_msg("a run went wrong, or was too short for the players to do everything");
}

/* A sound world, for a test to spoil. */
static Ai *start_quietly(Soak *soak)
{
    start(soak, &soak->content->worlds.items[0], 1);
    assert_string_equal(run(soak, 1, false), "");
    return (Ai *)game_ai(soak->game);
}

static Entity *first_of(const Ai *ai, const char *kind)
{
    const World *world = ai->world;
    uint32_t slot = 0;
    while (!world->entities[slot].id ||
           world->entities[slot].kind != defs_find_kind(world->defs, kind))
        assert_true(++slot < world->slots_used);
    return &world->entities[slot];
}

static EntityId kill_a_bear(Soak *soak, const Ai *ai)
{
    Command blow = {.type = COMMAND_DAMAGE, .entity = first_of(ai, "bear")->id};
    blow.damage.amount = FIX(1000);
    ARRAY_PUSH(soak->rovers.commands, blow);
    assert_string_equal(run(soak, 1, false), "");
    return blow.entity;
}

static void a_creature_that_stops_for_good_is_reported(void **state)
{
    static const char *const kinds[] = {"bear", "stalker", "haunt", "mimic", "soldier"};
    Soak *soak = *state;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        start(soak, &soak->content->worlds.items[0], 1);
        game_step(soak->game, NULL, 0);
        Command freeze = {COMMAND_FREEZE, .entity = first_of(game_ai(soak->game), kinds[i])->id};
        assert_true(vigil_keep(&soak->vigil, soak->game));
        ARRAY_PUSH(soak->rovers.commands, freeze);
        const char *fault = run(soak, 65, false);
        assert_contains(fault, "is stuck");
        assert_contains(fault, kinds[i]);
    }
}

static void a_creature_inside_a_wall_is_reported(void **state)
{
    Ai *ai = start_quietly(*state);
    Grid *grid = &ai->world->grid;
    grid_add_flags(grid, cell_of(first_of(ai, "watcher")->position), CELL_STOPS_FEET);
    assert_contains(run(*state, 1, false), "is inside an obstacle");
}

static void start_dithering(Soak *soak, const char *seconds)
{
    void *folder = NULL;
    assert_int_equal(test_folder_setup(&folder), 0);
    Text brain = {0};
    text_add(&brain,
             "initial: hither\nstates:\n"
             "  hither: {do: stand, transitions: [{when: {after: %s}, to: yon}]}\n"
             "  yon: {do: stand, transitions: [{when: {after: %s}, to: hither}]}\n",
             seconds, seconds);
    free(test_write_file(folder, "brains/dither.yaml", text_get(&brain)));
    text_free(&brain);
    free(test_write_file(folder, "kinds/moth.yaml", "moth: {brain: dither, decide_every: 0.1}\n"));
    free(test_write_file(folder, "worlds/lamp.yaml", "generate: {}\nspawners: [{kind: moth}]\n"));
    char *path = test_write_file(folder, "gloam.yaml", "content: shipped\nworlds: [lamp]\n");
    Problems problems = {0};
    stop(soak);
    content_destroy(soak->content);
    soak->content = content_load(&(ContentOptions){.path = path}, &problems);
    problems_free(&problems);
    free(path);
    test_folder_teardown(&folder);
    assert_non_null(soak->content);
    start(soak, &soak->content->worlds.items[0], 1);
}

static void fast_and_slow_flapping_are_reported(void **state)
{
    start_dithering(*state, "0.2");
    assert_contains(run(*state, 3, false), "is flapping");
    start_dithering(*state, "0.7");
    assert_contains(run(*state, 20, false), "is flapping");
    start_dithering(*state, "1.5");
    assert_string_equal(run(*state, 40, false), "");
}

static void a_cell_claimed_by_the_dead_is_reported(void **state)
{
    Ai *ai = start_quietly(*state);
    table_put(&ai->claims, 0, kill_a_bear(*state, ai));
    assert_contains(run(*state, 1, false), "[0, 0] is claimed by the dead");
}

static void a_player_held_by_the_dead_is_reported(void **state)
{
    Ai *ai = start_quietly(*state);
    assert_string_equal(run(*state, 1, true), "");
    EntityId dead = kill_a_bear(*state, ai);
    first_of(ai, "player")->claimed_by = dead;
    first_of(ai, "player")->flags |= ENTITY_HELD;
    assert_contains(run(*state, 1, false), "held by nobody alive");
}

static void a_rest_cell_that_is_nobodys_is_reported(void **state)
{
    start_quietly(*state)->rests[0] |= 1;
    assert_contains(run(*state, 1, false), "rest cells are reserved");
}

#define SOAK_TEST(test) cmocka_unit_test_setup_teardown(test, load_shipped, unload)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SOAK_TEST(no_shipped_world_goes_wrong_under_a_crowd),
        SOAK_TEST(a_creature_that_stops_for_good_is_reported),
        SOAK_TEST(a_creature_inside_a_wall_is_reported),
        SOAK_TEST(fast_and_slow_flapping_are_reported),
        SOAK_TEST(a_cell_claimed_by_the_dead_is_reported),
        SOAK_TEST(a_player_held_by_the_dead_is_reported),
        SOAK_TEST(a_rest_cell_that_is_nobodys_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
