/* Names, guests, leaving, action numbers, and attacks judged by what the client saw. */
#include "base/digest.h"
#include "sim/motion.h"
#include "support/plot.h"

static void leave(Plot *plot, CharacterId who, bool at_once)
{
    plot_do(plot, (Command){.type = COMMAND_LEAVE, .character = who, .leave = {at_once}});
}

static void a_name_belongs_to_its_first_secret_in_any_letter_case(void **state)
{
    Plot *plot = *state;
    plot_open(plot, PLOT_FIELD);
    CharacterId ada = plot_join(plot, "Ada", 5, 5);
    assert_int_equal(plot_try(plot, plot_claim("aDA", 2, false)), OUTCOME_NAME_TAKEN);
    leave(plot, ada, true);
    assert_int_equal(plot_try(plot, plot_claim("Ada", 2, false)), OUTCOME_NAME_TAKEN);
    assert_int_equal(plot_try(plot, plot_claim("Ada", 2, true)), OUTCOME_NAME_TAKEN);
    assert_int_equal(plot_join(plot, "ADA", 5, 5), ada);
    assert_string_equal(plot_character(plot, ada)->name, "Ada");
    assert_int_equal(plot_carried(plot, ada, "knife"), 1);
}

static void a_second_join_takes_over_the_body_even_in_a_full_world(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "max_players: 1\n" PLOT_FIELD);
    CharacterId ada = plot_join(plot, "Ada", 5, 5);
    EntityId body = plot_character(plot, ada)->body;
    assert_int_equal(plot_try(plot, plot_claim("Bo", 1, false)), OUTCOME_FULL);
    assert_int_equal(world_character_named(plot->world, "Bo"), NO_CHARACTER);
    assert_int_equal(plot_join(plot, "Ada", 9, 9), ada);
    assert_int_equal(plot_character(plot, ada)->body, body);
    assert_int_equal(plot->world->counts[ROLE_PLAYER], 1);
}

static void a_guest_is_never_stored_and_takes_name_and_items_away(void **state)
{
    Plot *plot = *state;
    plot_open(plot, PLOT_FIELD);
    assert_int_equal(plot_try(plot, plot_claim("Gus", 1, true)), OUTCOME_DONE);
    assert_int_equal(plot->world->changes.count, 0);
    leave(plot, world_character_named(plot->world, "Gus"), true);
    assert_int_equal(plot->world->changes.count, 0);
    assert_int_equal(plot->world->item_totals[plot_item(plot, "knife")].destroyed, 1);

    assert_int_equal(plot_try(plot, plot_claim("Gus", 2, false)), OUTCOME_DONE);
    assert_int_equal(plot->world->characters.count, 1);
    assert_false(plot_character(plot, 0)->guest);
}

static void one_who_wants_to_be_stored_is_never_given_a_guest(void **state)
{
    Plot *plot = *state;
    plot_open(plot, PLOT_FIELD);
    assert_int_equal(plot_try(plot, plot_claim("Gus", 1, true)), OUTCOME_DONE);
    leave(plot, 0, false);
    assert_int_equal(plot_try(plot, plot_claim("Gus", 1, false)), OUTCOME_NAME_TAKEN);
    assert_int_equal(plot_try(plot, plot_claim("Gus", 1, true)), OUTCOME_DONE);
}

static void a_body_lingers_for_its_time_and_no_longer(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "linger_seconds: 1\n" PLOT_FIELD);
    CharacterId ada = plot_join(plot, "Ada", 5, 5);
    leave(plot, ada, false);
    assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_STRIKE}), OUTCOME_COUNT);
    plot_wait(plot, plot->defs->tick_rate - 2);
    assert_int_equal(plot->world->counts[ROLE_PLAYER], 1);
    plot_wait(plot, 1);
    assert_int_equal(plot->world->counts[ROLE_PLAYER], 0);
    assert_int_equal(plot_carried(plot, ada, "knife"), 1);
}

static void one_killed_while_lingering_comes_back_dead(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "respawn_seconds: 0\n" PLOT_FIELD);
    CharacterId ada = plot_join(plot, "Ada", 5, 5);
    EntityId body = plot_character(plot, ada)->body;
    assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_RESPAWN}), OUTCOME_ALIVE);
    plot_do(plot,
            (Command){.type = COMMAND_GIVE, .entity = body, .give = {plot_item(plot, "hide"), 3}});
    leave(plot, ada, false);
    EntityId corpse = plot_kill(plot, body);
    plot_join(plot, "Ada", 5, 5);
    assert_true(plot_character(plot, ada)->dead);
    assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_RESPAWN}), OUTCOME_DONE);
    assert_int_equal(plot_carried(plot, ada, "hide"), 0);

    plot_do(plot, (Command){.type = COMMAND_TELEPORT,
                            .entity = plot_character(plot, ada)->body,
                            .teleport = {5, 5}});
    while (world_find(plot->world, corpse)) {
        assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_HARVEST, .item = NO_ID}),
                         OUTCOME_DONE);
        plot_wait(plot, plot->defs->tick_rate);
    }
    assert_int_equal(plot_carried(plot, ada, "hide"), 3);
    assert_int_equal(plot_carried(plot, ada, "knife"), 1);
}

static void an_action_number_counts_once_even_across_joins(void **state)
{
    Plot *plot = *state;
    plot_open(plot, PLOT_FIELD);
    CharacterId ada = plot_join(plot, "Ada", 5, 5);
    int32_t ammo = plot_carried(plot, ada, "ammo");
    Action shot = {.number = 7, .type = ACTION_SHOOT, .item = NO_ID};
    assert_int_equal(plot_act(plot, ada, shot), OUTCOME_MISSED);
    leave(plot, ada, true);
    plot_wait(plot, plot->defs->tick_rate);
    plot_join(plot, "Ada", 5, 5);
    for (shot.number = 6; shot.number <= 7; shot.number++)
        assert_int_equal(plot_act(plot, ada, shot), OUTCOME_COUNT);
    assert_int_equal(plot_carried(plot, ada, "ammo"), ammo - 1);
    assert_int_equal(plot_act(plot, ada, shot), OUTCOME_MISSED);

    /* A refused action uses up its number too. */
    assert_int_equal(plot_act(plot, ada, (Action){.number = 9, .type = ACTION_COUNT}),
                     OUTCOME_UNKNOWN);
    assert_int_equal(plot_character(plot, ada)->last_action, 9);
}

/* Bo sprints out of Ada's line of fire for `ticks`, and then she fires along it. */
static Outcome shoot_late(Plot *plot, uint32_t ticks, bool says_what_she_saw)
{
    plot_restart(plot, 1, NULL);
    CharacterId ada = plot_join(plot, "Ada", 5, 2);
    CharacterId bo = plot_join(plot, "Bo", 10, 2);
    uint32_t seen = plot->world->tick;
    for (uint32_t i = 0; i < ticks; i++) {
        WalkerInput south = {.moving = true, .direction = ANGLE_QUARTER, .gait = GAIT_SPRINT};
        plot_do(plot, (Command){.type = COMMAND_INPUT, .character = bo, .input = {.move = south}});
    }
    return plot_act(
        plot, ada,
        (Action){.type = ACTION_SHOOT, .item = NO_ID, .seen_tick = says_what_she_saw ? seen : 0});
}

static void a_shot_is_judged_by_the_tick_seen_up_to_a_quarter_second_back(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "players_hurt_players: true\n" PLOT_FIELD);
    uint32_t memory = plot->defs->tick_rate * MOTION_MEMORY_MS / 1000;
    assert_int_equal(shoot_late(plot, memory - 1, true), OUTCOME_DONE);
    assert_int_equal(shoot_late(plot, memory - 1, false), OUTCOME_MISSED);
    assert_int_equal(shoot_late(plot, memory + 2, true), OUTCOME_MISSED);
}

/* A digest of all that creatures do while they hunt Bo round two closets, with Ada in one. */
static uint64_t hunt_past_the_closets(Plot *plot, uint64_t seed, int closet_x)
{
    plot_restart(plot, seed, NULL);
    CharacterId ada = plot_join(plot, "Ada", closet_x, 3);
    assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_HIDE}), OUTCOME_DONE);
    CharacterId bo = plot_join(plot, "Bo", 8, 3);
    for (uint32_t i = 0; i < plot->defs->kinds.count; i++)
        if (plot->defs->kinds.items[i].role == ROLE_CREATURE)
            plot_spawn(plot, plot->defs->kinds.items[i].name, 1 + (int)i % 15, 1);
    Rng rng = rng_stream(seed, 0);
    uint64_t digest = 0;
    uint32_t hits = 0;
    for (int tick = 0; tick < 2000; tick++) {
        Command commands[] = {
            {.type = COMMAND_INPUT, .character = bo, .input.move = {true, 0, GAIT_SPRINT}},
            {.type = COMMAND_ACT, .character = bo, .act.type = ACTION_RESPAWN},
            {.type = COMMAND_ACT, .character = bo, .act = {.type = ACTION_SHOOT, .item = NO_ID}},
            {.type = COMMAND_ACT, .character = ada, .act = {.type = ACTION_RELOAD, .item = NO_ID}}};
        commands[0].input.move.direction = (Angle)rng_scramble(seed + (uint64_t)tick / 20);
        commands[2].act.aim = (Angle)rng_next(&rng);
        game_step(plot->game, commands, COUNT_OF(commands));
        hits += plot_event(plot, EVENT_HIT) != NULL;
        for (uint32_t slot = 0; slot < plot->world->slots_used; slot++) {
            const Entity *it = &plot->world->entities[slot];
            if (it->id && it->role == ROLE_CREATURE)
                digest = digest_vec(digest_vec(digest, it->position), (Vec){it->facing, it->state});
        }
    }
    assert_true(hits > 10);
    assert_int_equal(plot_character(plot, ada)->health, FIX(100));
    assert_true(world_find(plot->world, plot_character(plot, ada)->body)->flags & ENTITY_HIDDEN);
    return digest;
}

static void no_creature_acts_otherwise_for_which_closet_holds_a_player(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "players_hurt_players: true\nrespawn_seconds: 5\nmap: |\n"
                    "  .................\n"
                    "  .................\n"
                    "  ..###.......###..\n"
                    "  .....H.....H.....\n"
                    "  ..=.....#.....=..\n"
                    "  .................\n");
    uint64_t first = test_seed(1);
    for (uint64_t seed = first; seed < first + 10; seed++)
        assert_int_equal(hunt_past_the_closets(plot, seed, 5),
                         hunt_past_the_closets(plot, seed, 11));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLOT_TEST(a_name_belongs_to_its_first_secret_in_any_letter_case),
        PLOT_TEST(a_second_join_takes_over_the_body_even_in_a_full_world),
        PLOT_TEST(a_guest_is_never_stored_and_takes_name_and_items_away),
        PLOT_TEST(one_who_wants_to_be_stored_is_never_given_a_guest),
        PLOT_TEST(a_body_lingers_for_its_time_and_no_longer),
        PLOT_TEST(one_killed_while_lingering_comes_back_dead),
        PLOT_TEST(an_action_number_counts_once_even_across_joins),
        PLOT_TEST(a_shot_is_judged_by_the_tick_seen_up_to_a_quarter_second_back),
        PLOT_TEST(no_creature_acts_otherwise_for_which_closet_holds_a_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
