/* A scenario that cannot fail shows nothing. Each row breaks a rule in the shipped content, by a
 * setting or by an edit to one file, and the scenario for that rule must notice. */
#include "base/memory.h"
#include "support/mutation.h"
#include "support/test.h"

static const Mutation mutations[] = {
    {"players/sneak_walk_and_sprint_have_their_speeds", .set = "kinds.player.speed.sneak=1.6"},
    {"players/a_sprint_lasts_eight_seconds", .set = "kinds.player.stamina.seconds=9"},
    {"players/sounds_carry_their_distances", .set = "kinds.player.noise.sneak=1"},
    {"players/sounds_carry_their_distances", .set = "kinds.door.swing.noise_cells=7"},
    {"players/doors_open_and_close_for_those_in_reach", .set = "kinds.player.use.cells=6"},
    {"players/the_knife_hits_what_is_near_and_in_front", .file = "items.yaml",
     .from = "arc_degrees: 120", .to = "arc_degrees: 360"},
    {"players/the_pistol_reaches_sixteen_cells", .file = "items.yaml", .from = "reach_cells: 16",
     .to = "reach_cells: 17"},
    {"players/each_shot_spends_ammunition", .file = "items.yaml", .from = "ammo: ammo",
     .to = "# ammo: ammo"},
    {"players/anyone_in_reach_harvests_part_by_part", .file = "items.yaml",
     .from = "raw_meat:", .to = "raw_meat:\n  harvest_count: 9"},
    {"creatures/the_edge_of_sight_does_not_make_a_state_flap",
     .set = "kinds.watcher.sight.keep_cells=0"},
    {"creatures/animals_do_not_flap_at_the_edge_of_a_range",
     .set = "kinds.deer.sight.keep_cells=0"},
    {"creatures/sight_has_a_range_and_a_cone", .set = "kinds.watcher.sight.degrees=110"},
    {"creatures/hearing_needs_both_the_carry_and_the_range",
     .set = "kinds.listener.hearing.cells=11"},
    {"creatures/state_mood_facing_target_and_cues_are_shown", .file = "brains/animal.yaml",
     .from = "mood: suspicious", .to = "mood: calm"},
    {"creatures/spawners_make_packs_herds_and_lone_bears", .set = "kinds.bear.group.most=2"},
    {"animals/patrol_walks_pauses_and_walks_on", .file = "brains/roaming.yaml",
     .from = "- wait:", .to = "# - wait:"},
    {"animals/each_detects_at_its_range_all_round", .set = "kinds.wolf.sight.cells=11"},
    {"animals/each_detects_at_its_range_all_round", .set = "kinds.deer.sight.degrees=270"},
    {"animals/a_sneaker_is_noticed_at_a_third_of_the_range",
     .set = "kinds.deer.sight.sneaking=0.33"},
    {"animals/each_has_its_health_and_speeds", .set = "kinds.bear.speed.run=5"},
    {"animals/chase_ends_when_the_target_is_lost", .set = "kinds.wolf.remember_seconds=60"},
    {"animals/a_bite_comes_after_a_wind_up", .set = "kinds.wolf.attack.damage=9"},
    {"animals/a_wolf_is_quick_and_a_bear_is_slow", .set = "kinds.wolf.attack.cooldown_seconds=2"},
    {"animals/the_wind_up_keeps_closing_in", .set = "kinds.wolf.speed.run=0"},
    {"animals/a_swipe_hits_an_arc_and_knocks_back", .set = "kinds.bear.attack.arc_degrees=0"},
    {"animals/a_swipe_hits_an_arc_and_knocks_back", .set = "kinds.bear.attack.knockback_cells=0"},
    {"animals/flight_is_away_from_all_threats", .file = "brains/animal.yaml",
     .from = "{flee: threat,", .to = "{flee: post,"},
    {"animals/flight_ends_far_from_all_threats", .set = "kinds.deer.remember_seconds=60"},
    {"animals/corpses_give_meat_and_the_larger_give_hide", .file = "kinds/animals.yaml",
     .from = "loot: big_game", .to = "loot: small_game"},
    {"balance/a_deer_tires_after_four_seconds", .set = "kinds.deer.stamina.seconds=0"},
    {"balance/a_pack_usually_kills_a_deer_that_it_finds", .set = "kinds.deer.speed.tired=6"},
    {"balance/a_careful_player_takes_a_deer_with_the_knife", .set = "kinds.deer.speed.tired=6"},
    {"balance/one_who_walks_away_from_wolves_is_bitten", .set = "kinds.wolf.speed.run=3"},
    {"balance/one_who_sprints_at_first_sight_usually_escapes", .set = "kinds.wolf.speed.run=7"},
    {"wolves/a_pack_wanders_together", .set = "kinds.wolf.roam.cells=0"},
    {"wolves/wolves_stroll_within_six_of_the_centre", .set = "kinds.wolf.roam.spread_cells=9"},
    {"wolves/wolves_steer_toward_one_another", .set = "kinds.wolf.roam.cohesion=0"},
    {"wolves/the_centre_waits_for_a_straggler", .file = "brains/roaming.yaml",
     .from = "- {gathered:", .to = "# - {gathered:"},
    {"wolves/a_chase_ignores_the_pack_which_regroups_afterwards", .file = "brains/animal.yaml",
     .from = "- stroll_with_group", .to = "- stand"},
    {"wolves/a_chase_ignores_the_pack_which_regroups_afterwards", .file = "brains/animal.yaml",
     .from = "{not: {detects: target}}", .to = "{not: {near: group_middle, within: 12}}"},
    {"wolves/a_pack_of_three_breaks_at_the_second_death", .set = "kinds.wolf.morale.per_death=140"},
    {"wolves/a_pack_of_four_breaks_at_the_second_death", .file = "brains/morale.yaml",
     .from = "shared: true", .to = "shared: false"},
    {"wolves/a_pack_of_five_breaks_at_the_third_death", .set = "kinds.wolf.morale.low_under=45"},
    {"wolves/a_broken_wolf_flees_and_hunts_nothing", .file = "brains/animal.yaml",
     .from = "- not: morale_low", .to = "# - not: morale_low"},
    {"wolves/two_left_of_four_fight_again", .set = "kinds.wolf.morale.per_second=3"},
    {"wolves/one_left_of_three_never_fights_again", .set = "kinds.wolf.morale.low_under=30"},
    {"wolves/morale_comes_back_only_on_patrol", .file = "brains/animal.yaml",
     .from = "{flee: threat, scatter: $flee.scatter_degrees}",
     .to = "{together: [flee: threat, recover_morale: 2]}"},
    {"wolves/wolves_hunt_deer_with_no_player_about", .file = "kinds/animals.yaml",
     .from = "hunts: [players, deer]", .to = "hunts: [players]"},
    {"bears/a_bear_flees_only_when_badly_hurt", .set = "kinds.bear.morale.per_damage=0.41"},
    {"bears/morale_comes_back_no_faster_than_wounds_heal", .set = "kinds.bear.morale.per_second=2"},
    {"deer/a_deer_never_fights_even_when_cornered", .set = "kinds.deer.morale.start=50"},
    {"deer/a_deer_flees_wolves_and_bears_but_not_deer", .file = "kinds/animals.yaml",
     .from = "[players, wolves, bears]", .to = "[players, wolves]"},
    {"deer/a_herd_wanders_together", .set = "kinds.deer.roam.spread_cells=30"},
    {"deer/a_herd_scatters_and_forms_again", .set = "kinds.deer.flee.scatter_degrees=0"},
};

static void breaking_a_rule_fails_its_scenario(void **state)
{
    assert_int_equal(mutations_unnoticed(*state, mutations, COUNT_OF(mutations)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup_teardown(
        breaking_a_rule_fails_its_scenario, test_folder_setup, test_folder_teardown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
