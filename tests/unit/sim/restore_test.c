/* A stored world comes back, whatever has happened to its map and its limits since. */
#include <stdlib.h>

#include "base/rng.h"
#include "support/plot.h"

/* The room on the right cannot be reached. */
static const char rooms[] = "player_spawns: [[1, 1]]\n"
                            "max_corpses: 1\n"
                            "map: |\n"
                            "  ##########\n"
                            "  #....#...#\n"
                            "  #.~..#...#\n"
                            "  #....#...#\n"
                            "  ##########\n";

static SavedCorpse deer(const Plot *plot, uint64_t record, uint64_t rots_at_ms)
{
    return (SavedCorpse){.record = record,
                         .kind = defs_find_kind(plot->defs, "deer"),
                         .position = cell_centre(cell_at(1, 1)),
                         .rots_at_ms = rots_at_ms};
}

static void what_is_walled_in_or_off_the_map_loads_within_reach(void **state)
{
    Plot *plot = *state;
    plot_open(plot, rooms);
    const struct {
        Vec stored, loaded;
    } places[] = {
        {{FIX(3) + 29999, FIX(2) + 77}, {FIX(3) + 29999, FIX(2) + 77}},
        {cell_centre(cell_at(5, 2)), cell_centre(cell_at(4, 2))},
        {cell_centre(cell_at(8, 3)), cell_centre(cell_at(4, 3))},
        {{-1, FIX(3)}, cell_centre(cell_at(1, 3))},
        {{INT32_MIN, INT32_MIN}, cell_centre(cell_at(1, 1))},
        {{INT32_MAX, INT32_MAX}, cell_centre(cell_at(4, 3))},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        SavedCharacter ada = {.name = "Ada", .secret_hash = {1}, .position = places[i].stored};
        SavedCorpse corpse = deer(plot, 1, 60000);
        corpse.position = places[i].stored;
        plot_restart(
            plot, 1,
            &(SavedWorld){
                .characters = &ada, .character_count = 1, .corpses = &corpse, .corpse_count = 1});
        assert_int_equal(plot_try(plot, plot_claim("Ada", 1, false)), OUTCOME_DONE);
        EntityId ids[] = {plot_character(plot, 0)->body, plot->world->corpses.items[0].entity};
        for (size_t j = 0; j < COUNT_OF(ids); j++)
            assert_memory_equal(&world_find(plot->world, ids[j])->position, &places[i].loaded,
                                sizeof(Vec));
    }
}

static void one_who_left_touching_a_door_cannot_walk_through_it_once_it_is_shut(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "player_spawns: [[0, 0]]\nmap: |\n  ..+..\n");
    SavedCharacter ada = {
        .name = "Ada", .secret_hash = {1}, .position = {FIX(2) - FIX_ONE / 10, FIX_HALF}};
    plot_restart(plot, 1, &(SavedWorld){.characters = &ada, .character_count = 1});
    assert_int_equal(plot_try(plot, plot_claim("Ada", 1, false)), OUTCOME_DONE);
    const WalkerInput east = {.moving = true, .gait = GAIT_WALK};
    for (uint32_t i = 0; i < plot->defs->tick_rate; i++)
        plot_do(plot, (Command){.type = COMMAND_INPUT, .input = {.move = east}});
    assert_int_equal(plot_character(plot, 0)->walker.position.x,
                     FIX(2) - plot->world->walker_rules.radius);
}

static void vitals_out_of_range_are_brought_into_it(void **state)
{
    Plot *plot = *state;
    plot_open(plot, rooms);
    const SavedCharacter saved[] = {
        {.name = "High",
         .secret_hash = {1},
         .health = INT32_MAX,
         .stamina = INT32_MAX,
         .hunger = INT32_MAX},
        {.name = "Low",
         .secret_hash = {1},
         .health = INT32_MIN,
         .stamina = INT32_MIN,
         .hunger = INT32_MIN},
    };
    plot_restart(plot, 1, &(SavedWorld){.characters = saved, .character_count = 2});
    const Character *high = plot_character(plot, plot_join(plot, "High", 1, 1));
    const Character *low = plot_character(plot, plot_join(plot, "Low", 1, 1));
    assert_int_equal(high->health,
                     plot->defs->kinds.items[plot->defs->player].numbers[KIND_HEALTH]);
    assert_int_equal(high->walker.stamina, FIX_ONE);
    assert_int_equal(high->hunger, FIX_ONE);
    assert_int_equal(low->health, 1);
    assert_int_equal(low->hunger, 0);
}

static void a_full_hand_leaves_the_rest_in_the_corpse(void **state)
{
    Plot *plot = *state;
    plot_open(plot, rooms);
    Holding nearly_full = {plot_item(plot, "ammo"), ITEM_MAX_COUNT - 2, 0};
    Holding five = {nearly_full.item, 5, 0};
    SavedCharacter ada = {.name = "Ada",
                          .secret_hash = {1},
                          .health = FIX_ONE,
                          .items = &nearly_full,
                          .item_count = 1};
    SavedCorpse corpse = deer(plot, 1, 60000);
    corpse.items = &five;
    corpse.item_count = 1;
    plot_restart(
        plot, 1,
        &(SavedWorld){
            .characters = &ada, .character_count = 1, .corpses = &corpse, .corpse_count = 1});
    plot_join(plot, "Ada", 1, 1);
    const Action harvest = {.type = ACTION_HARVEST, .item = NO_ID};
    assert_int_equal(plot_act(plot, 0, harvest), OUTCOME_DONE);
    plot_wait(plot, plot->defs->tick_rate);
    assert_int_equal(plot_act(plot, 0, harvest), OUTCOME_FULL);
    assert_int_equal(plot_carried(plot, 0, "ammo"), ITEM_MAX_COUNT);
    assert_int_equal(plot->world->item_totals[five.item].destroyed, 0);
}

static void corpses_past_the_limit_all_load_and_each_rots_at_its_own_time(void **state)
{
    enum { COUNT = 6000, CLOCK_MS = 1000000, SPAN_MS = 20000 };
    Plot *plot = *state;
    plot_open(plot, rooms);
    Rng rng = rng_stream(test_seed(1), 0);
    Holding hide = {plot_item(plot, "hide"), 1, 0};
    SavedCorpse *corpses = NEW(SavedCorpse, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        corpses[i] = deer(plot, i + 1, CLOCK_MS + 1000 + rng_below(&rng, SPAN_MS));
        corpses[i].items = &hide;
        corpses[i].item_count = 1;
    }
    plot_restart(plot, 1,
                 &(SavedWorld){.clock_ms = CLOCK_MS, .corpses = corpses, .corpse_count = COUNT});
    assert_int_equal(plot->world->counts[ROLE_CORPSE], COUNT);
    assert_int_equal(plot->world->next_record, COUNT + 1);

    /* Emptying some takes them out of the middle of the queue. */
    CharacterId ada = plot_join(plot, "Ada", 1, 1);
    while (world_clock_ms(plot->world) < CLOCK_MS + 1000 + SPAN_MS) {
        EntityId target = plot->world->corpses.items[rng_below(&rng, COUNT)].entity;
        plot_act(plot, ada, (Action){.type = ACTION_HARVEST, .target = target, .item = NO_ID});
        uint64_t now = world_clock_ms(plot->world);
        for (uint32_t i = 0; i < plot->world->changes.count; i++) {
            const Change *change = &plot->world->changes.items[i];
            if (change->type == CHANGE_CORPSE_GONE && change->rotted)
                assert_in_range(now - corpses[change->record - 1].rots_at_ms, 0,
                                1000 / plot->defs->tick_rate - 1);
        }
    }
    assert_int_equal(plot->world->counts[ROLE_CORPSE], 0);
    assert_true(plot_carried(plot, ada, "hide") > 0);
    assert_int_equal(plot->world->item_totals[hide.item].destroyed,
                     COUNT - plot_carried(plot, ada, "hide"));
    free(corpses);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLOT_TEST(what_is_walled_in_or_off_the_map_loads_within_reach),
        PLOT_TEST(one_who_left_touching_a_door_cannot_walk_through_it_once_it_is_shut),
        PLOT_TEST(vitals_out_of_range_are_brought_into_it),
        PLOT_TEST(a_full_hand_leaves_the_rest_in_the_corpse),
        PLOT_TEST(corpses_past_the_limit_all_load_and_each_rots_at_its_own_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
