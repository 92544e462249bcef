/* Each row breaks a rule of the mimic or the soldier, and the scenario for it must notice. */
#include "base/memory.h"
#include "support/mutation.h"
#include "support/test.h"

#define MIMIC(old, new) .file = "brains/mimic.yaml", .from = (old), .to = (new)
#define SOLDIER(old, new) .file = "brains/soldier.yaml", .from = (old), .to = (new)

static const Mutation mimic[] = {
    {"mimic/it_goes_to_a_spot_and_turns_into_its_prop", MIMIC("disguised_as: spot", "during: 60")},
    {"mimic/a_disguise_is_solid", MIMIC("disguised_as: spot", "during: 60")},
    {"mimic/a_wolf_cannot_find_a_disguised_one", MIMIC("disguised_as: spot", "during: 60")},
    {"mimic/it_waits_for_a_spot_on_which_another_stands", MIMIC("- vacant", "# - vacant")},
    {"mimic/a_player_within_three_reveals_it", .set = "kinds.mimic.spring_cells=3.2"},
    {"mimic/a_player_within_three_reveals_it", .set = "kinds.mimic.spring_cells=2.9"},
    {"mimic/a_hit_reveals_it", MIMIC("[event: hit, someone_close]", "[someone_close]")},
    {"mimic/a_hit_on_its_way_to_a_spot_turns_it", MIMIC("{not: {event: hit}}", "{is: true}")},
    {"mimic/it_chases_in_a_straight_line", MIMIC("straight: true", "straight: false")},
    {"mimic/it_chases_by_path_round_what_is_in_the_way",
     MIMIC("cells}, straight_to: target]", "cells}]")},
    {"mimic/a_leap_hurts_once_as_it_lands", .set = "kinds.mimic.leap.seconds=0.8"},
    {"mimic/a_leap_lasts_as_long_as_its_setting", MIMIC("seconds: $leap.seconds", "seconds: 0.6")},
    {"mimic/a_leap_can_be_dodged", .set = "kinds.mimic.attack.reach_cells=4"},
    {"mimic/after_a_leap_it_hides_three_times_in_ten", .set = "kinds.mimic.hide_chance=0.4"},
    {"mimic/a_lost_player_is_followed_to_the_last_sighting", MIMIC("go: last_known", "go: target")},
    {"mimic/someone_in_view_from_the_last_sighting_is_chased",
     MIMIC("- try: {go:", "# - try: {go:")},
    {"mimic/it_takes_the_spot_that_is_nearest_by_path", MIMIC("by: path", "by: distance")},
    {"mimic/it_takes_no_spot_within_its_sight_range_of_any_player",
     MIMIC("within: $sight.cells", "within: 11.9")},
    {"mimic/it_does_not_set_off_past_a_player",
     MIMIC("of: it, within: $spring_cells", "within: $spring_cells")},
    {"mimic/a_spot_holds_one_mimic_until_it_dies",
     MIMIC("[clear: anger,", "[clear: spot, clear: anger,")},
    {"mimic/it_changes_its_spot_every_time",
     MIMIC("- unclaimed", "- {unclaimed: it, or_mine: true}")},
    {"mimic/with_no_spot_it_fights_or_lurks_and_tries_again",
     MIMIC("- [sees_prey,", "# - [sees_prey,")},
    {"mimic/a_spot_holds_one_mimic_until_it_dies", MIMIC("- wait: $decide_every", "- stand")},
    {"mimic/it_sees_twelve_cells_all_round", .set = "kinds.mimic.sight.cells=13"},
    {"mimic/it_hides_again_when_its_target_hides", MIMIC("- calm_down", "- stand")},
};

static const Mutation soldier[] = {
    {"soldier/a_squad_shares_sightings_and_squads_do_not",
     SOLDIER("when: squad_has_a_lead\n    to:", "when: [squad_has_a_lead, sees: enemy]\n    to:")},
    {"soldier/a_squad_knows_where_each_player_was_last_seen",
     SOLDIER("{keep_track: group.known}",
             "{only_if: {sees: enemy, where: already_spotted}, then: {report_sighting: enemy}}")},
    {"soldier/the_nearest_of_a_squad_fires_first",
     SOLDIER("- not: must_lead", "# - not: must_lead")},
    {"soldier/a_squad_is_sorted_by_distance_every_five_seconds",
     .set = "kinds.soldier.rank_every=4"},
    {"soldier/it_acts_on_the_last_known_place",
     SOLDIER("- shoot_at: last_known", "- shoot_at: target")},
    {"soldier/it_aims_at_where_a_player_in_sight_is_now",
     SOLDIER("shoot_at: target]", "shoot_at: last_known]")},
    {"soldier/patrol_follows_the_route_and_pauses", .set = "kinds.soldier.patrol.pause_seconds=1"},
    {"soldier/an_alerted_squad_takes_its_alert_route_faster",
     SOLDIER("alert, gait: run", "alert, gait: walk")},
    {"soldier/an_alerted_squad_takes_its_alert_route_faster",
     SOLDIER("follow_route: alert", "follow_route: usual")},
    {"soldier/spotting_takes_longer_from_farther_off", .set = "kinds.soldier.spot.seconds=2.3"},
    {"soldier/spotting_takes_longer_from_farther_off", .set = "kinds.soldier.spot.instant_cells=1"},
    {"soldier/it_sees_in_a_cone_of_110_degrees", .set = "kinds.soldier.sight.degrees=115"},
    {"soldier/spotting_needs_unbroken_sight_only_the_first_time",
     SOLDIER("- then: {keep_track", "- when: {sees: enemy, for: 1}\n    then: {keep_track")},
    {"soldier/a_touch_or_a_hit_gives_a_player_away", .set = "kinds.soldier.touch.cells=0"},
    {"soldier/a_touch_or_a_hit_gives_a_player_away",
     SOLDIER("{report_sighting: hit}", "{cue: shout}")},
    {"soldier/a_near_miss_gives_a_player_away", .set = "kinds.soldier.near_miss.cells=2.1"},
    {"soldier/a_near_miss_gives_a_player_away", .set = "kinds.soldier.near_miss.cells=0.9"},
    {"soldier/a_mates_body_is_investigated_once", SOLDIER("not_in: group.bodies_found, ", "")},
    {"soldier/a_mates_body_is_investigated_once", .set = "kinds.soldier.search.places=1"},
    {"soldier/a_body_is_no_news_once_a_player_is_spotted", SOLDIER("[nobody_spotted, ", "[")},
    {"soldier/eight_seconds_with_no_sighting_start_a_search",
     .set = "kinds.soldier.lost_seconds=9"},
    {"soldier/seeing_the_place_empty_starts_a_search", .set = "kinds.soldier.empty_seconds=9"},
    {"soldier/the_first_choice_is_quick_and_partly_chance",
     .set = "kinds.soldier.cover.first_chance=0"},
    {"soldier/it_advances_until_it_is_in_range", .set = "kinds.soldier.gun.range_cells=16"},
    {"soldier/it_advances_round_a_wall_for_a_line_of_fire",
     .set = "kinds.soldier.gun.close_cells=9"},
    {"soldier/a_squad_spreads_out_to_shoot", .set = "kinds.soldier.fire.room_cells=0"},
    {"soldier/it_fires_eight_shots_and_reloads_on_the_spot", .set = "kinds.soldier.gun.magazine=9"},
    {"soldier/it_shoots_at_an_exposed_player_85_times_in_100",
     .set = "kinds.soldier.fire.exposed_chance=0.75"},
    {"soldier/it_shoots_at_a_player_behind_cover_half_the_time",
     .set = "kinds.soldier.fire.covered_chance=0.6"},
    {"soldier/after_three_seconds_it_fires_regardless",
     .set = "kinds.soldier.fire.force_seconds=3.5"},
    {"soldier/aim_error_grows_to_two_cells_at_full_range",
     .set = "kinds.soldier.gun.error_cells=2.2"},
    {"soldier/aim_error_grows_to_two_cells_at_full_range",
     .set = "kinds.soldier.gun.error_cells=1.5"},
    {"soldier/a_burst_is_two_to_five_shots", .set = "kinds.soldier.fire.burst_most=4"},
    {"soldier/an_empty_gun_sends_it_to_cover_by_chance",
     .set = "kinds.soldier.cover.empty_chance=1"},
    {"soldier/it_reloads_in_cover", SOLDIER("top_up_the_gun, wait", "wait")},
    {"soldier/it_gets_away_from_a_player_who_is_too_close",
     .set = "kinds.soldier.cover.too_close_cells=1"},
    {"soldier/it_gets_away_from_a_player_who_is_too_close",
     .set = "kinds.soldier.cover.least_cells=0"},
    {"soldier/it_gets_away_from_a_player_who_is_too_close",
     SOLDIER("- not: {way_to", "# - not: {way_to")},
    {"soldier/it_takes_the_nearest_cover_that_is_free_and_out_of_sight",
     SOLDIER("- {covered: <place>", "# - {covered: <place>")},
    {"soldier/a_flanked_cover_is_left_within_half_a_second",
     SOLDIER("not: {safe_from_the_player: station}", "is: false")},
    {"soldier/it_does_not_dither_between_two_players",
     SOLDIER("[not: target_seen_lately, {sees:", "[{sees:")},
    {"soldier/it_heals_under_half_health_and_only_in_cover",
     .set = "kinds.soldier.medkit.under=0.51"},
    {"soldier/it_heals_under_half_health_and_only_in_cover",
     SOLDIER("- {go: station, gait: run}", "- [heal_if_hurt, {go: station, gait: run}]")},
    {"soldier/it_fetches_a_medkit_from_a_body_that_the_player_cannot_see",
     SOLDIER("- {covered: it,", "# - {covered: it,")},
    {"soldier/a_medkit_goes_to_only_one",
     SOLDIER("if: {has: medkit, who: body}", "if: {is: true}")},
    {"soldier/it_pulls_out_a_player_whom_it_watched_hide",
     SOLDIER(", pull_out: enemy]", ", is: false]")},
    {"soldier/it_turns_on_a_nearer_attacker_behind_it", .set = "kinds.soldier.glance_seconds=0"},
    {"mixed/a_soldier_whose_nerve_breaks_as_its_squad_dies", .file = "brains/morale.yaml",
     .from = "shared: true", .to = "shared: false"},
};

static void breaking_a_rule_of_the_mimic_fails_its_scenario(void **state)
{
    assert_int_equal(mutations_unnoticed(*state, mimic, COUNT_OF(mimic)), 0);
}

static void breaking_a_rule_of_the_soldier_fails_its_scenario(void **state)
{
    assert_int_equal(mutations_unnoticed(*state, soldier, COUNT_OF(soldier)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(breaking_a_rule_of_the_mimic_fails_its_scenario,
                                        test_folder_setup, test_folder_teardown),
        cmocka_unit_test_setup_teardown(breaking_a_rule_of_the_soldier_fails_its_scenario,
                                        test_folder_setup, test_folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
