/* The limits on a world's population, and creatures that sleep or are frozen. */
#include "support/plot.h"

static EntityId first_creature(const Plot *plot)
{
    for (uint32_t slot = 0; slot < plot->world->slots_used; slot++)
        if (plot->world->entities[slot].id && plot->world->entities[slot].role == ROLE_CREATURE)
            return plot->world->entities[slot].id;
    return NO_ENTITY;
}

static Vec place_of(const Plot *plot, EntityId id)
{
    return world_find(plot->world, id)->position;
}

static void a_full_world_refuses_newcomers_and_still_has_room_for_the_dead(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "max_corpses: 1\nmax_players: 2\nrespawn_seconds: 0\nrot_seconds: 1\n"
                    "generate: {width: 100, height: 100, walls: 0}\n");
    CharacterId ada = plot_join(plot, "Ada", 0, 0);
    Command spawns[5000];
    for (int i = 0; i < (int)COUNT_OF(spawns); i++)
        spawns[i] = (Command){
            .type = COMMAND_SPAWN,
            .spawn = {.kind = defs_find_kind(plot->defs, "deer"), .at = cell_at(i % 100, i / 100)}};
    game_step(plot->game, spawns, COUNT_OF(spawns));
    assert_int_equal(plot_try(plot, spawns[0]), OUTCOME_FULL);
    assert_int_equal(plot_try(plot, plot_claim("Bo", 1, false)), OUTCOME_FULL);

    plot_kill(plot, first_creature(plot));
    plot_kill(plot, plot_character(plot, ada)->body);
    assert_int_equal(plot->world->counts[ROLE_CORPSE], 2);
    assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_RESPAWN}), OUTCOME_FULL);
    plot_wait(plot, plot->defs->tick_rate);
    assert_int_equal(plot_act(plot, ada, (Action){.type = ACTION_RESPAWN}), OUTCOME_DONE);
}

static void spawners_wait_while_there_are_too_many_corpses(void **state)
{
    Plot *plot = *state;
    plot_open(plot, "max_corpses: 1\nrot_seconds: 5\nreplace_seconds: 1\n"
                    "spawners: [{kind: bear, count: 1, at: [5, 5]}]\n" PLOT_FIELD);
    plot_kill(plot, first_creature(plot));
    plot_wait(plot, 4 * plot->defs->tick_rate);
    assert_int_equal(plot->world->counts[ROLE_CREATURE], 0);
    plot_wait(plot, 3 * plot->defs->tick_rate);
    assert_int_equal(plot->world->counts[ROLE_CREATURE], 1);
}

static void a_group_sleeps_until_a_player_comes_near(void **state)
{
    Plot *plot = *state;
    plot_open(plot,
              "sleep_beyond: 30\nspawners: [{kind: deer, count: 1, at: [5, 5]}]\n" PLOT_FIELD);
    CharacterId ada = plot_join(plot, "Ada", 100, 5);
    plot_wait(plot, plot->defs->tick_rate);
    EntityId deer = first_creature(plot);
    Vec bed = place_of(plot, deer);
    plot_wait(plot, 30 * plot->defs->tick_rate);
    assert_int_equal(game_awake(plot->game), 0);
    assert_true(vec_equal(place_of(plot, deer), bed));

    plot_do(plot, (Command){.type = COMMAND_TELEPORT,
                            .entity = plot_character(plot, ada)->body,
                            .teleport = {30, 5}});
    plot_wait(plot, plot->defs->tick_rate / 2);
    assert_true(plot->world->counts[ROLE_CREATURE] > 1);
    assert_int_equal(game_awake(plot->game), plot->world->counts[ROLE_CREATURE]);
}

static void compare_with_a_frozen_twin(Plot *plot, const char *kind, uint32_t after,
                                       uint32_t frozen_ticks)
{
    Vec track[600];
    plot_restart(plot, 1, NULL);
    EntityId id = plot_spawn(plot, kind, 60, 6);
    for (size_t i = 0; i < COUNT_OF(track); i++) {
        plot_wait(plot, 1);
        track[i] = place_of(plot, id);
    }
    assert_false(vec_equal(track[after], track[COUNT_OF(track) - 1]));

    plot_restart(plot, 1, NULL);
    id = plot_spawn(plot, kind, 60, 6);
    plot_wait(plot, after);
    plot_do(plot, (Command){.type = COMMAND_FREEZE, .entity = id});
    plot_wait(plot, frozen_ticks - 1);
    assert_true(vec_equal(place_of(plot, id), track[after - 1]));
    plot_do(plot, (Command){.type = COMMAND_THAW, .entity = id});
    for (size_t i = after; i < COUNT_OF(track); i++) {
        if (!vec_equal(place_of(plot, id), track[i]))
            fail_msg("a %s frozen at tick %u for %u strays at tick %zu", kind, after, frozen_ticks,
                     i);
        plot_wait(plot, 1);
    }
}

static void a_freeze_only_shifts_the_later_track_in_time(void **state)
{
    Plot *plot = *state;
    plot_open(plot, PLOT_FIELD);
    static const char *const kinds[] = {"deer", "wolf", "bear"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (uint32_t after = 1; after < 200; after += 13)
            compare_with_a_frozen_twin(plot, kinds[i], after, 1 + after % 47);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLOT_TEST(a_full_world_refuses_newcomers_and_still_has_room_for_the_dead),
        PLOT_TEST(spawners_wait_while_there_are_too_many_corpses),
        PLOT_TEST(a_group_sleeps_until_a_player_comes_near),
        PLOT_TEST(a_freeze_only_shifts_the_later_track_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
