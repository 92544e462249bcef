/* Each row breaks a rule of the stalker or the haunts, and its scenario must notice. */
#include "base/memory.h"
#include "support/mutation.h"
#include "support/test.h"

#define STALKER "brains/stalker.yaml"
#define HAUNT "brains/haunt.yaml"

static const Mutation stalker[] = {
    {"stalker/patrol_loops_along_the_route", .file = STALKER, .from = "[follow_route, keep_post]",
     .to = "[keep_post]"},
    {"stalker/patrol_loops_along_the_route", .set = "kinds.stalker.moan_every=60"},
    {"stalker/with_no_route_it_keeps_its_post", .file = "brains/post.yaml", .from = "within: 0}",
     .to = "within: 9}"},
    {"stalker/it_sees_fourteen_cells_in_a_cone", .set = "kinds.stalker.sight.cells=15"},
    {"stalker/it_sees_fourteen_cells_in_a_cone", .set = "kinds.stalker.sight.degrees=110"},
    {"stalker/sight_stops_it_and_then_starts_a_chase", .set = "kinds.stalker.notice_seconds=1"},
    {"stalker/broken_sight_starts_a_hunt_where_it_saw_them", .file = STALKER,
     .from = "{not: {sees: target}}", .to = "{not: {detects: target}}"},
    {"stalker/it_tracks_for_two_seconds_out_of_sight", .set = "kinds.stalker.track_seconds=2.3"},
    {"stalker/a_corner_does_not_shake_it_off", .set = "kinds.stalker.track_seconds=0.1"},
    {"stalker/each_sound_starts_a_new_hunt", .file = STALKER,
     .from = "to: sound}\n    to: hunt\n    restart: true", .to = "to: sound}\n    to: hunt"},
    {"stalker/each_sound_starts_a_new_hunt", .set = "kinds.stalker.hearing.cells=16"},
    {"stalker/a_hunt_visits_each_point_of_interest_once", .set = "kinds.stalker.search.cells=11"},
    {"stalker/a_hunt_visits_each_point_of_interest_once", .file = STALKER,
     .from = "[not_in: searched, reachable]", .to = "reachable"},
    {"stalker/it_looks_around_but_not_at_walls", .set = "kinds.stalker.search.look_seconds=6.2"},
    {"stalker/a_grab_holds_and_kills_in_four_seconds", .set = "kinds.stalker.grab.seconds=4.3"},
    {"stalker/a_miss_goes_back_to_the_chase", .set = "kinds.stalker.attack.wind_up_seconds=0"},
    {"stalker/thirty_damage_from_others_breaks_the_hold",
     .set = "kinds.stalker.grab.break_damage=29"},
    {"stalker/thirty_damage_from_others_breaks_the_hold", .file = STALKER,
     .from = "- not: {same: hit", .to = "# - not: {same: hit"},
    {"stalker/it_keeps_to_one_of_many_and_then_takes_the_next", .file = STALKER,
     .from = "[clear: target, eye_the_next_one]", .to = "[clear: target]"},
    {"stalker/a_closed_door_on_its_path_takes_three_seconds",
     .set = "kinds.stalker.door.seconds=2.7"},
    {"stalker/a_closed_door_on_its_path_takes_three_seconds",
     .set = "kinds.stalker.door.bang_every=1.2"},
    {"stalker/it_pushes_open_a_door_that_is_still_swinging", .file = "brains/doors.yaml",
     .from = "opening, closing]", .to = "opening]"},
    {"stalker/hiding_unseen_ends_the_tracking_at_once", .file = STALKER, .from = "- hidden: target",
     .to = "- gone: target"},
    {"stalker/one_who_hides_in_its_sight_is_pulled_out", .file = STALKER,
     .from = "- hidden: target\n    - not: {saw_hide: target}", .to = "- hidden: target"},
    {"stalker/it_ignores_a_player_whom_it_cannot_reach", .file = STALKER,
     .from = "senses_only_reachable: true", .to = ""},
    {"stalker/a_target_may_die_or_leave_in_any_state", .file = STALKER, .from = "[gone: target, ",
     .to = "["},
    {"mixed/a_wolf_that_opens_doors", .file = "brains/doors.yaml", .from = "opens_doors: true",
     .to = ""},
};

static const Mutation haunt[] = {
    {"haunt/patrol_follows_the_route", .file = HAUNT, .from = "do: follow_route",
     .to = "do: keep_post"},
    {"haunt/one_of_two_gives_way_at_random", .file = HAUNT, .from = "do: give_way",
     .to = "do: {give_way: 0}"},
    {"haunt/those_who_share_a_route_spread_out", .file = HAUNT,
     .from = "{on_heels: $spacing.cells}", .to = "{is: 0}"},
    {"haunt/it_sees_ten_cells_in_a_cone_and_hears_nothing", .set = "kinds.haunt.sight.degrees=110"},
    {"haunt/a_glimpse_only_turns_its_head", .set = "kinds.haunt.glimpse_seconds=0.4"},
    {"haunt/a_glimpse_only_turns_its_head", .file = HAUNT, .from = "{glance: enemy,",
     .to = "{glance: post,"},
    {"haunt/longer_sight_sends_it_to_the_last_known_place", .file = HAUNT,
     .from = "then: keep_eyes_on_target", .to = "then: {stamp: last_seen}"},
    {"haunt/it_goes_to_the_nearest_place_that_it_can_reach", .file = HAUNT,
     .from = "last_known, or_nearest: true,", .to = "last_known,"},
    {"haunt/a_second_more_of_sight_starts_a_chase", .set = "kinds.haunt.confirm_seconds=1.2"},
    {"haunt/it_keeps_its_eyes_on_them_along_a_winding_way", .file = HAUNT,
     .from = "- {glance: target", .to = "# - {glance: target"},
    {"haunt/a_search_widens_and_ends_at_home", .set = "kinds.haunt.search.far_cells=3"},
    {"haunt/a_search_widens_and_ends_at_home", .set = "kinds.haunt.search.near_cells=8"},
    {"haunt/kept_from_the_place_it_searches_where_it_is", .file = HAUNT,
     .from = "- walk_to_a_place_near: self", .to = "# - walk_to_a_place_near: self"},
    {"haunt/any_sight_ends_a_search_at_once", .file = HAUNT, .from = "- when: {sees: enemy}",
     .to = "- when: {sees: enemy, for: 0.3}"},
    {"haunt/a_chase_knows_where_they_are_for_three_seconds",
     .set = "kinds.haunt.track_seconds=3.3"},
    {"haunt/contact_hurts_and_knocks_it_out", .set = "kinds.haunt.stun_seconds=3.7"},
    {"haunt/contact_counts_in_every_waking_state", .file = HAUNT, .from = "- when: {event: touch}",
     .to = "- from: [chase, noise]\n    when: {event: touch}"},
    {"haunt/a_doorway_is_no_refuge", .file = HAUNT, .from = "run, onto: true", .to = "run"},
    {"haunt/hiding_ends_only_that_players_chase", .file = HAUNT, .from = "hidden: target, ",
     .to = ""},
    {"haunt/a_chase_ends_when_its_target_dies_or_leaves", .file = HAUNT, .from = ", gone: target",
     .to = ""},
    {"haunt/an_idle_haunt_goes_back_to_its_post", .file = HAUNT, .from = "do: keep_post",
     .to = "do: {watch: post}"},
    {"haunt/losing_half_makes_the_rest_paranoid", .set = "kinds.haunt.paranoia.alive_share=0.75"},
    {"haunt/paranoia_is_off_by_default", .file = HAUNT, .from = "- is: world.paranoia",
     .to = "- is: true"},
    {"haunt/paranoia_halves_every_transition", .set = "kinds.haunt.paranoia.time_scale=0.6"},
    {"haunt/under_paranoia_none_is_replaced", .file = HAUNT, .from = "then: never_replace",
     .to = "then: {clear: next_place}"},
    {"haunt/a_paranoid_haunt_roams_without_rest", .set = "kinds.haunt.paranoia.roam_cells=0"},
};

static void breaking_a_rule_of_the_stalker_fails_its_scenario(void **state)
{
    assert_int_equal(mutations_unnoticed(*state, stalker, COUNT_OF(stalker)), 0);
}

static void breaking_a_rule_of_the_haunts_fails_its_scenario(void **state)
{
    assert_int_equal(mutations_unnoticed(*state, haunt, COUNT_OF(haunt)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(breaking_a_rule_of_the_stalker_fails_its_scenario,
                                        test_folder_setup, test_folder_teardown),
        cmocka_unit_test_setup_teardown(breaking_a_rule_of_the_haunts_fails_its_scenario,
                                        test_folder_setup, test_folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
