/* Prediction, smoothing and lag compensation, on links that the library itself makes bad. */
#include <math.h>

#include "sim/entities.h"
#include "sim/motion.h"
#include "support/feel.h"
#include "support/test.h"

static FeelLink poor_link(void)
{
    return (FeelLink){.loss_percent = 5, .latency_ms = 150, .jitter_ms = 30, .seed = test_seed(1)};
}

static void on_a_poor_link_walking_is_seldom_corrected(void **state)
{
    FeelLink link = poor_link();
    Rng rng = rng_stream(link.seed, 1);
    FeelWalk walk = feel_walk(*state, feel_begin(*state, link), &rng, 120);
    assert_in_range(walk.moves, 2300, 2410);
    assert_true(walk.cells > 200);
    assert_true(walk.corrections * 100 < walk.moves);
}

static void on_a_poor_link_shots_hit_a_running_deer_where_it_is_drawn(void **state)
{
    FeelLink link = poor_link();
    Rng rng = rng_stream(link.seed, 1);
    LoopPlayer *player = feel_begin(*state, link);
    FeelHunt hunt = feel_hunt(*state, player, &rng, 150, true);
    assert_true(hunt.hits * 100 >= hunt.shots * 95 && hunt.crossing_shots > 50);
    assert_true(hunt.jerks * 100 < hunt.frames);
    hunt = feel_hunt(*state, player, &rng, 30, false);
    assert_true(hunt.crossing_hits * 2 < hunt.crossing_shots);
}

static Entity *body_of(const Loop *loop)
{
    return world_find(loop->yard.world, yard_character(&loop->yard, "Ada")->body);
}

/* In the yard, 200 ms from the server. */
static GloamClient *join_from_afar(Loop *loop)
{
    loop_serve(loop, NULL);
    GloamClient *client = loop_join(loop, (GloamOptions){.name = "Ada"})->client;
    gloam_client_impair(client, 0, 200, 0);
    gloam_client_steer(client, false, 0, GLOAM_GAIT_WALK, 0);
    loop_play(loop, 2000);
    return client;
}

/* Returns the farthest that she was drawn to move in a frame. */
static double go(Loop *loop, GloamClient *client, bool moving, double direction, uint32_t ms)
{
    const GloamSelf *self = gloam_client_self(client);
    double most = 0;
    gloam_client_steer(client, moving, direction, GLOAM_GAIT_WALK, 0);
    for (uint64_t end_ms = loop->now_ms + ms; loop->now_ms < end_ms;) {
        double x = self->draw_x, y = self->draw_y;
        loop_frame(loop);
        most = fmax(most, hypot(self->draw_x - x, self->draw_y - y));
    }
    return most;
}

static void assert_comes_to_agree(Loop *loop, GloamClient *client)
{
    go(loop, client, false, 0, 3500);
    const GloamSelf *self = gloam_client_self(client);
    Vec truth = body_of(loop)->position;
    assert_true(self->draw_x == fix_to_double(truth.x) && self->draw_y == fix_to_double(truth.y));
}

static void a_step_shows_at_once_and_evenly(void **state)
{
    Loop *loop = *state;
    GloamClient *client = join_from_afar(loop);
    const GloamSelf *self = gloam_client_self(client);
    go(loop, client, true, M_PI, 60);
    assert_true(self->draw_x < 10.4 && body_of(loop)->position.x == FIX(10.5));
    assert_true(go(loop, client, true, M_PI, 2000) < 3 * 0.0171);
    assert_comes_to_agree(loop, client);
    assert_int_equal(gloam_client_stats(client)->corrections, 0);
}

static void doors_props_and_tiring_are_predicted(void **state)
{
    Loop *loop = *state;
    GloamClient *client = join_from_afar(loop);
    const GloamSelf *self = gloam_client_self(client);
    go(loop, client, true, 0, 1000);
    assert_true(fabs(self->predicted_x - 10.7) < 0.01);
    gloam_client_act(client, GLOAM_ACTION_USE, 0, 0, -1, 0);
    go(loop, client, false, 0, 1500);
    while (self->predicted_x < 14.4)
        go(loop, client, true, 0, 1);
    go(loop, client, true, M_PI / 2, 2000);
    assert_true(fabs(self->predicted_y - 13.7) < 0.01); /* Against the crate. */
    gloam_client_steer(client, true, 0, GLOAM_GAIT_SPRINT, 0);
    loop_play(loop, 9000);
    assert_true(self->winded);
    assert_comes_to_agree(loop, client);
    assert_int_equal(gloam_client_stats(client)->corrections, 0);
}

static void a_knock_back_is_smoothed_and_a_teleport_is_snapped(void **state)
{
    Loop *loop = *state;
    GloamClient *client = join_from_afar(loop);
    const GloamStats *stats = gloam_client_stats(client);
    go(loop, client, true, M_PI, 1000);
    motion_push((World *)loop->yard.world, body_of(loop), (Vec){0, FIX(1.5)});
    assert_true(go(loop, client, true, M_PI, 1000) < 0.25);
    assert_true(stats->corrections == 1 && stats->snaps == 0);

    yard_queue(
        &loop->yard,
        (Command){.type = COMMAND_TELEPORT, .entity = body_of(loop)->id, .teleport = {50, 20}});
    assert_true(go(loop, client, true, M_PI, 1000) > 40);
    assert_true(stats->corrections == 2 && stats->snaps == 1);
    assert_comes_to_agree(loop, client);
}

static void who_is_hidden_or_held_is_not_predicted_to_move(void **state)
{
    Loop *loop = *state;
    GloamClient *client = join_from_afar(loop);
    const GloamSelf *self = gloam_client_self(client);
    for (int held = 0; held < 2; held++) {
        if (held)
            entity_set_flags((World *)loop->yard.world, body_of(loop), ENTITY_HELD, true);
        gloam_client_act(client, held ? GLOAM_ACTION_STRIKE : GLOAM_ACTION_HIDE, 0, 0, -1, 0);
        assert_comes_to_agree(loop, client);
        assert_true(held ? self->held : self->hidden);
        assert_true(go(loop, client, true, M_PI, 1000) == 0);
        gloam_client_act(client, GLOAM_ACTION_UNHIDE, 0, 0, -1, 0);
        assert_comes_to_agree(loop, client);
    }
}

static void an_attack_is_made_from_where_the_player_was_predicted(void **state)
{
    Loop *loop = *state;
    FeelLink link = poor_link();
    LoopPlayer *player = feel_begin(loop, link);
    const GloamSelf *self = gloam_client_self(player->client);
    int exact = 0;
    for (int shot = 0; shot < 20; shot++) {
        go(loop, player->client, true, shot, 1500);
        double x = self->predicted_x, y = self->predicted_y;
        player->events.count = 0;
        gloam_client_act(player->client, GLOAM_ACTION_SHOOT, 0, 0, -1, 0);
        loop_play(loop, 1000);
        GloamEvent seen = loop_await(loop, player, GLOAM_EVENT_SHOT);
        exact += seen.x == x && seen.y == y;
    }
    assert_int_equal(exact, 20);
}

static uint32_t moves_behind(const Loop *loop, const GloamClient *client)
{
    double ahead =
        gloam_client_self(client)->predicted_x - fix_to_double(body_of(loop)->position.x);
    return (uint32_t)lround(ahead / 0.15);
}

static void a_burst_of_late_moves_is_kept_and_its_lag_worked_off(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    GloamClient *client = loop_join(loop, (GloamOptions){.name = "Ada"})->client;
    go(loop, client, true, -M_PI * 3 / 4, 1500);
    go(loop, client, true, 0, 500);
    gloam_client_impair(client, 100, 0, 0);
    loop_play(loop, 300);
    gloam_client_impair(client, 0, 0, 0);
    loop_play(loop, 500);
    assert_in_range(moves_behind(loop, client), 5, 8);
    loop_play(loop, 5000);
    assert_in_range(moves_behind(loop, client), 0, 1);
    assert_int_equal(gloam_client_stats(client)->corrections, 0);
    assert_int_equal(net_stats(loop->net).inputs_dropped, 0);
}

static void a_client_that_steps_by_hand_does_not_lag_for_ever(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    GloamClient *client = loop_join(loop, (GloamOptions){.name = "Ada"})->client;
    uint32_t made = 0;
    for (int tick = 0; tick < 100; tick++) {
        for (int i = 0; i < (tick ? 1 : 7); i++)
            made = gloam_client_move(client, true, 0, GLOAM_GAIT_WALK, 0);
        loop_ticks(loop, 1);
    }
    assert_in_range(made - gloam_client_self(client)->last_input, 0, 1);
}

/* Returns how far behind the server it draws, having checked that it does so evenly. */
static double draw_on(Loop *loop, GloamClient *client, uint32_t latency_ms, uint32_t jitter_ms)
{
    double behind = 0;
    gloam_client_impair(client, 0, latency_ms, jitter_ms);
    for (int frame = 0; frame < 900; frame++) {
        double before = gloam_client_draw_tick(client), then_ms = (double)loop->now_ms;
        gloam_client_steer(client, false, 0, GLOAM_GAIT_WALK, frame);
        loop_frame(loop);
        double tick = gloam_client_draw_tick(client);
        assert_true(fabs((tick - before) * 50 / ((double)loop->now_ms - then_ms) - 1) < 0.16);
        double now = loop->yard.world->tick + (double)(loop->now_ms % 50) / 50;
        behind += frame < 600 ? 0 : (now - tick) / 300;
        if (frame >= 600)
            assert_true(fabs(now - latency_ms / 100.0 -
                             gloam_client_estimated_tick(client, loop->now_ms)) < 1);
    }
    return behind;
}

static void the_drawing_tick_runs_evenly_and_stays_within_the_servers_memory(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    GloamClient *client =
        loop_join(loop, (GloamOptions){.name = "Ada", .network_seed = test_seed(1)})->client;
    assert_true(draw_on(loop, client, 60, 0) > 1);
    assert_true(draw_on(loop, client, 60, 30) > 1);
    /* A shot would take 100 ms more to arrive. */
    assert_true(draw_on(loop, client, 200, 0) + 2 < 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(on_a_poor_link_walking_is_seldom_corrected),
        LOOP_TEST(on_a_poor_link_shots_hit_a_running_deer_where_it_is_drawn),
        LOOP_TEST(a_step_shows_at_once_and_evenly),
        LOOP_TEST(doors_props_and_tiring_are_predicted),
        LOOP_TEST(a_knock_back_is_smoothed_and_a_teleport_is_snapped),
        LOOP_TEST(who_is_hidden_or_held_is_not_predicted_to_move),
        LOOP_TEST(an_attack_is_made_from_where_the_player_was_predicted),
        LOOP_TEST(a_burst_of_late_moves_is_kept_and_its_lag_worked_off),
        LOOP_TEST(a_client_that_steps_by_hand_does_not_lag_for_ever),
        LOOP_TEST(the_drawing_tick_runs_evenly_and_stays_within_the_servers_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
