/* Heavy loss, a change of address, and a player who is gone. */
#include <math.h>

#include "base/digest.h"
#include "support/loop.h"
#include "support/test.h"

static const char *const names[] = {"Ada", "Bo", "Cy", "Di", "Ed", "Flo"};
enum { PLAYERS = COUNT_OF(names), TICKS_KEPT = 32 };

static uint64_t digest_entity(uint32_t id, Vec at, int32_t kind, int32_t state, int32_t mood,
                              long facing, long health)
{
    uint64_t digest = digest_vec(digest_vec(id, at), (Vec){kind, state});
    return digest_add(digest_vec(digest, (Vec){mood, (Fix)facing}), (uint64_t)health);
}

static uint64_t digest_world(const Loop *loop, const char *name)
{
    const World *world = loop->yard.world;
    Vec eye = yard_character(&loop->yard, name)->walker.position;
    uint64_t sum = 0;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *it = &world->entities[slot];
        if (it->id && vec_within(eye, it->position, world->def->view_cells))
            sum += digest_entity(it->wire_id, it->position, it->kind, it->state, it->mood,
                                 it->facing, it->role == ROLE_PROP ? 0 : it->health_share);
    }
    return sum;
}

static uint64_t digest_mirror(const GloamClient *client)
{
    uint64_t sum = 0;
    const GloamEntity *it;
    for (uint32_t i = 0; (it = gloam_client_entity_at(client, i)); i++)
        sum += digest_entity(it->id, (Vec){(Fix)(it->x * FIX_ONE), (Fix)(it->y * FIX_ONE)},
                             it->kind, it->state, it->mood, lround(it->facing / M_PI * ANGLE_HALF),
                             it->role == GLOAM_ROLE_PROP ? 0 : lround(it->health * 255));
    return sum;
}

/* Creatures come, fight and die, and all but the last player run about. */
static void stir(Loop *loop, Rng *rng)
{
    const World *world = loop->yard.world;
    uint32_t turner = rng_below(rng, 40);
    if (turner < PLAYERS - 1)
        gloam_client_steer(loop->players[turner].client, true, rng_below(rng, 628) / 100.0,
                           GLOAM_GAIT_SPRINT, 0);
    if (rng_below(rng, 12) == 0 && world->counts[ROLE_CREATURE] < 25) {
        int x = rng_between(rng, 15, 70), y = rng_between(rng, 1, 38);
        yard_queue_spawn(&loop->yard, rng_below(rng, 3) ? "deer" : "wolf", x, y);
    }
    EntityId victim = world->entities[rng_below(rng, world->slots_used)].id;
    if (rng_below(rng, 12) == 0)
        yard_queue(&loop->yard,
                   (Command){.type = COMMAND_DAMAGE, .entity = victim, .damage.amount = FIX(20)});
}

/* Returns how often a mirror differed from the world as it was on the mirror's tick. */
static uint32_t play(Loop *loop, Rng *rng, uint32_t ms, uint64_t truths[][PLAYERS])
{
    uint32_t differed = 0;
    for (uint64_t end_ms = loop->now_ms + ms; loop->now_ms < end_ms;) {
        stir(loop, rng);
        loop_frame(loop);
        uint32_t tick = loop->yard.world->tick;
        for (int i = 0; i < PLAYERS; i++) {
            const GloamClient *client = loop->players[i].client;
            uint32_t seen = gloam_client_tick(client);
            truths[tick % TICKS_KEPT][i] = digest_world(loop, names[i]);
            differed += tick - seen > 8 || digest_mirror(client) != truths[seen % TICKS_KEPT][i];
        }
    }
    return differed;
}

static void lose(Loop *loop, double percent)
{
    for (int i = 0; i < PLAYERS; i++)
        gloam_client_impair(loop->players[i].client, percent, 150, percent > 0 ? 30 : 0);
}

static void a_fifth_lost_drops_nobody_and_a_second_later_each_mirror_is_the_world(void **state)
{
    Loop *loop = *state;
    uint64_t seed = test_seed(1), truths[TICKS_KEPT][PLAYERS] = {0};
    Rng rng = rng_stream(seed, 1);
    loop_serve(loop, (const char *[]){"worlds.yard.players_invulnerable", "true",
                                      "worlds.yard.rot_seconds", "20", NULL});
    for (int i = 0; i < PLAYERS; i++)
        loop_join(loop, (GloamOptions){.name = names[i], .network_seed = seed * PLAYERS + i});
    for (int round = 0; round < 8; round++) {
        lose(loop, 20);
        assert_true(play(loop, &rng, 15000, truths) > 0);
        lose(loop, 0);
        play(loop, &rng, 1000, truths);
        assert_int_equal(play(loop, &rng, 1000, truths), 0);
    }
    for (int i = 0; i < PLAYERS; i++)
        assert_int_equal(loop_count(&loop->players[i], GLOAM_EVENT_DISCONNECTED), 0);
    assert_int_equal(net_stats(loop->net).joins, PLAYERS);
}

/* Left to itself, ENet would wait longer and longer between tries. */
static void under_heavy_loss_no_answer_is_held_up_for_long(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player =
        loop_join(loop, (GloamOptions){.name = "Ada", .network_seed = test_seed(1)});
    gloam_client_impair(player->client, 20, 150, 0);
    loop_play(loop, 5000);
    gloam_client_impair(player->client, 45, 150, 30);
    uint64_t longest_ms = 0;
    for (int i = 0; i < 500; i++) {
        uint64_t sent_ms = loop->now_ms;
        player->events.count = 0;
        assert_true(gloam_client_act(player->client, GLOAM_ACTION_UNHIDE, 0, 0, -1, 0) > 0);
        while (loop_count(player, GLOAM_EVENT_OUTCOME) == 0)
            loop_frame(loop);
        longest_ms = MAX(longest_ms, loop->now_ms - sent_ms);
    }
    assert_in_range(longest_ms, 500, 10000);
    assert_int_equal(net_stats(loop->net).joins, 1);
}

static void after_a_change_of_address_a_player_walks_on_in_the_same_body(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    relay_open(&loop->relay, net_port(loop->net), 1);
    char relayed[32];
    snprintf(relayed, sizeof relayed, "127.0.0.1:%u", loop->relay.own.port);
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada", .server = relayed});
    const Character *ada = yard_character(&loop->yard, "Ada");
    EntityId body = ada->body;
    relay_change_address(&loop->relay);
    gloam_client_steer(player->client, true, M_PI, GLOAM_GAIT_WALK, 0);
    loop_play(loop, 3000);
    assert_int_equal(loop_count(player, GLOAM_EVENT_WELCOME), 2);
    assert_true(ada->body == body && ada->walker.position.x < FIX(10));
    assert_int_equal(net_stats(loop->net).clients, 1);
}

static void leaving_is_no_escape_for_ten_seconds(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada"});
    LoopPlayer *bo = loop_join(loop, (GloamOptions){.name = "Bo"});
    uint32_t body = gloam_client_self(bo->client)->body;
    gloam_client_destroy(bo->client);
    bo->client = NULL;
    yard_queue(&loop->yard, (Command){.type = COMMAND_DAMAGE,
                                      .entity = yard_character(&loop->yard, "Bo")->body,
                                      .damage.amount = FIX(50)});
    loop_ticks(loop, 199);
    assert_true(gloam_client_entity(ada->client, body)->health < 0.6);
    loop_ticks(loop, 3);
    assert_null(gloam_client_entity(ada->client, body));
}

static void a_cut_link_is_mended_into_the_same_body_while_that_lingers(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    GloamClient *client = loop_join(loop, (GloamOptions){.name = "Ada"})->client;
    uint32_t body = gloam_client_self(client)->body;
    gloam_client_impair(client, 100, 0, 0);
    loop_play(loop, 15000);
    assert_false(yard_character(&loop->yard, "Ada")->online);
    gloam_client_impair(client, 0, 0, 0);
    loop_play(loop, 3500);
    assert_int_equal(gloam_client_self(client)->body, body);
}

static void an_impossible_network_is_refused(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    const GloamOptions mistakes[] = {
        {.loss_percent = 101}, {.loss_percent = NAN}, {.latency_ms = 10001}, {.jitter_ms = 10001}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        LoopPlayer *player = loop_add(loop, mistakes[i]);
        assert_int_equal(loop_await(loop, player, GLOAM_EVENT_CLOSED).reason,
                         GLOAM_REASON_BAD_OPTIONS);
        assert_contains(player->text, "loss must be");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(a_fifth_lost_drops_nobody_and_a_second_later_each_mirror_is_the_world),
        LOOP_TEST(under_heavy_loss_no_answer_is_held_up_for_long),
        LOOP_TEST(after_a_change_of_address_a_player_walks_on_in_the_same_body),
        LOOP_TEST(leaving_is_no_escape_for_ten_seconds),
        LOOP_TEST(a_cut_link_is_mended_into_the_same_body_while_that_lingers),
        LOOP_TEST(an_impossible_network_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
