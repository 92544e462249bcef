/* Clients among several servers: hand-overs, takeovers, fallbacks and the list of worlds. Time is
 * the test's own, so the bounds on it hold on any machine. */
#include <stdio.h>
#include <stdlib.h>

#include "support/loop.h"
#include "support/test.h"

enum { SERVERS = 3, TICK_MS = 50, LEASE_MS = 5000 };

/* A server that is dead keeps its socket, and reads nothing. */
typedef struct {
    Loop *loops[SERVERS];
    bool dead[SERVERS];
    Loop *hall; /* Where the players are updated. */
} Trio;

static int trio_setup(void **state)
{
    Trio *trio = *state = NEW(Trio, 1);
    loop_setup((void **)&trio->hall);
    loop_serve(trio->hall, NULL);
    for (int i = 0; i < SERVERS; i++) {
        loop_setup((void **)&trio->loops[i]);
        loop_serve(trio->loops[i], NULL);
    }
    return 0;
}

static int trio_teardown(void **state)
{
    Trio *trio = *state;
    loop_teardown((void **)&trio->hall);
    for (int i = 0; i < SERVERS; i++)
        loop_teardown((void **)&trio->loops[i]);
    free(trio);
    return 0;
}

static void pass(Trio *trio, uint32_t ms)
{
    for (uint32_t gone = 0; gone < ms; gone += TICK_MS) {
        for (int i = 0; i < SERVERS; i++)
            if (!trio->dead[i])
                loop_ticks(trio->loops[i], 1);
        loop_ticks(trio->hall, 1);
    }
}

static void await_welcome(Trio *trio, const LoopPlayer *player, uint32_t number)
{
    for (int ticks = 0; loop_count(player, GLOAM_EVENT_WELCOME) < number; ticks++) {
        assert_true(ticks < 1000);
        pass(trio, TICK_MS);
    }
}

static LoopPlayer *join(Trio *trio, GloamOptions options)
{
    options.name = "Ada";
    LoopPlayer *player = loop_add(trio->hall, options);
    await_welcome(trio, player, 1);
    return player;
}

/* With NULL, the world is not ready. */
static void point(Trio *trio, int server, const char *address)
{
    Loop *loop = trio->loops[server];
    net_world_close(loop->worlds[0], address ? CLOSE_MOVED : CLOSE_NOT_READY, NULL, address);
    loop->open[0] = false;
}

static void take(Trio *trio, int server)
{
    Loop *loop = trio->loops[server];
    loop->open[0] = net_world_open(loop->worlds[0], loop->yard.world, NULL);
}

static const char *at(const Trio *trio, int server)
{
    return trio->loops[server]->address;
}

static void a_hand_over_costs_little_more_than_the_successor_takes_to_load(void **state)
{
    Trio *trio = *state;
    LoopPlayer *player = join(trio, (GloamOptions){.server = at(trio, 0)});
    const GloamStats *stats = gloam_client_stats(player->client);
    point(trio, 0, at(trio, 1));
    await_welcome(trio, player, 2);
    assert_in_range(stats->out_of_play_ms, TICK_MS, 6 * TICK_MS);
    assert_string_equal(gloam_client_server(player->client), at(trio, 1));

    point(trio, 2, NULL);
    point(trio, 1, at(trio, 2));
    pass(trio, 1000);
    take(trio, 2);
    await_welcome(trio, player, 3);
    assert_in_range(stats->out_of_play_ms, 1000, 1900);
    assert_int_equal(stats->server_changes, 2);
}

static void a_takeover_costs_little_more_than_the_lease(void **state)
{
    Trio *trio = *state;
    net_set_fallbacks(trio->loops[0]->net, (const char *[]){at(trio, 1), at(trio, 2)}, 2);
    point(trio, 1, at(trio, 0));
    point(trio, 2, at(trio, 0));
    LoopPlayer *player = join(trio, (GloamOptions){.server = at(trio, 0)});
    trio->dead[0] = true;
    pass(trio, LEASE_MS);
    /* With 2 s for each try at the dead server, it would have been sent there twice. */
    assert_in_range(gloam_client_stats(player->client)->redirects, 3, 8);
    take(trio, 2);
    point(trio, 1, at(trio, 2));
    await_welcome(trio, player, 2);
    assert_in_range(gloam_client_stats(player->client)->out_of_play_ms, LEASE_MS, LEASE_MS + 1800);
}

static void fallbacks_are_refreshed_while_a_client_plays(void **state)
{
    Trio *trio = *state;
    net_set_fallbacks(trio->loops[0]->net, (const char *[]){at(trio, 1)}, 1);
    LoopPlayer *player = join(trio, (GloamOptions){.server = at(trio, 0)});
    trio->dead[1] = true;
    net_set_fallbacks(trio->loops[0]->net, (const char *[]){at(trio, 0), at(trio, 2)}, 2);
    pass(trio, 200);
    trio->dead[0] = true;
    await_welcome(trio, player, 2);
    assert_string_equal(gloam_client_server(player->client), at(trio, 2));
    assert_in_range(gloam_client_stats(player->client)->out_of_play_ms, 2000, 2500);
}

static void a_dead_first_address_is_soon_passed_over(void **state)
{
    Trio *trio = *state;
    char both[80];
    snprintf(both, sizeof both, "%s, %s", at(trio, 0), at(trio, 1));
    trio->dead[0] = true;
    uint64_t began_ms = trio->hall->now_ms;
    join(trio, (GloamOptions){.server = both, .no_rejoin = true});
    assert_in_range(trio->hall->now_ms - began_ms, 400, 1400);
}

static void a_loop_of_redirects_is_slow_and_ends(void **state)
{
    Trio *trio = *state;
    point(trio, 0, at(trio, 1));
    point(trio, 1, at(trio, 0));
    LoopPlayer *player = loop_add(
        trio->hall, (GloamOptions){.server = at(trio, 0), .name = "Ada", .give_up_ms = 20000});
    pass(trio, 22000);
    assert_int_equal(loop_await(trio->hall, player, GLOAM_EVENT_CLOSED).reason, GLOAM_REASON_MOVED);
    /* A hop takes two ticks here, so with no pauses there would be 200. */
    assert_in_range(loop_count(player, GLOAM_EVENT_REFUSED), 20, 130);

    char with_a_way_out[80];
    snprintf(with_a_way_out, sizeof with_a_way_out, "%s,%s", at(trio, 0), at(trio, 2));
    player = join(trio, (GloamOptions){.server = with_a_way_out});
    assert_string_equal(gloam_client_server(player->client), at(trio, 2));
}

static void a_host_name_is_followed_only_when_names_are_looked_up(void **state)
{
    Trio *trio = *state;
    char named[32];
    snprintf(named, sizeof named, "localhost:%u", net_port(trio->loops[1]->net));
    point(trio, 0, named);
    LoopPlayer *wary = loop_add(trio->hall, (GloamOptions){.server = at(trio, 0), .name = "Bo"});
    LoopPlayer *player = join(trio, (GloamOptions){.server = at(trio, 0), .look_up_names = true});
    assert_string_equal(gloam_client_server(player->client), at(trio, 1));
    pass(trio, 1000);
    assert_int_equal(loop_count(wary, GLOAM_EVENT_WELCOME), 0);
}

static const LoopPlayer *list_worlds(Loop *loop)
{
    LoopPlayer *player = loop_add(loop, (GloamOptions){.list_only = true});
    loop_await(loop, player, GLOAM_EVENT_WORLDS);
    return player;
}

static void add_copies_elsewhere(Net *net, uint32_t copies)
{
    for (uint32_t copy = 1; copy <= copies; copy++) {
        char name[32];
        snprintf(name, sizeof name, "far-%u", copy);
        NetWorld *world = net_add_world(net, name);
        net_world_describe(
            world,
            &(WorldDef){.copy_of = "far", .copy = copy, .copies = copies, .max_players = 900});
        net_world_set_elsewhere(world, copy == 2 ? NULL : "127.0.0.1:1", 300, true);
    }
}

static void a_thousand_copies_elsewhere_are_listed_in_a_few_datagrams(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    add_copies_elsewhere(loop->net, 1000);
    const GloamClient *client = list_worlds(loop)->client;
    const GloamListing *whole = gloam_client_listing(client, 2);
    assert_string_equal(whole->name, "far");
    assert_true(whole->copies == 1000 && whole->players == 999 * 300 && whole->open);
    assert_false(gloam_client_listing(client, 4)->open);
    const GloamListing *last = gloam_client_listing(client, 1002);
    assert_string_equal(last->name, "far-1000");
    assert_true(last->copy == 1000 && last->players == 300 && last->max_players == 900);
    assert_null(gloam_client_listing(client, 1003));
    assert_in_range(gloam_client_stats(client)->bytes_in, 3000, 8000);

    LoopPlayer *lost = loop_add(loop, (GloamOptions){.name = "Ada", .world = "far-1001"});
    loop_await(loop, lost, GLOAM_EVENT_CLOSED);
    assert_contains(lost->text, "yard, plain, far (far-1 to far-1000).");
}

static void the_longest_list_arrives_whole(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    for (uint32_t i = 2; i < 4096; i++) {
        char name[64];
        snprintf(name, sizeof name, "w%047u", i);
        net_add_world(loop->net, name);
    }
    assert_non_null(gloam_client_listing(list_worlds(loop)->client, 4095));
    LoopPlayer *lost = loop_add(loop, (GloamOptions){.name = "Ada", .world = "none"});
    loop_await(loop, lost, GLOAM_EVENT_CLOSED);
    assert_contains(lost->text, " more.");
}

#define TRIO_TEST(test) cmocka_unit_test_setup_teardown(test, trio_setup, trio_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRIO_TEST(a_hand_over_costs_little_more_than_the_successor_takes_to_load),
        TRIO_TEST(a_takeover_costs_little_more_than_the_lease),
        TRIO_TEST(fallbacks_are_refreshed_while_a_client_plays),
        TRIO_TEST(a_dead_first_address_is_soon_passed_over),
        TRIO_TEST(a_loop_of_redirects_is_slow_and_ends),
        TRIO_TEST(a_host_name_is_followed_only_when_names_are_looked_up),
        LOOP_TEST(a_thousand_copies_elsewhere_are_listed_in_a_few_datagrams),
        LOOP_TEST(the_longest_list_arrives_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
