/* What a server does about clients that are broken, greedy or silent. */
#include "support/loop.h"
#include "support/test.h"
#include "support/wire.h"

static void assert_closed(Loop *loop, CloseReason reason, const char *text)
{
    LOOP_UNTIL(loop, loop->bare.disconnected);
    assert_int_equal(loop->bare.reason, reason);
    assert_int_equal(loop->bare.disconnect_data, reason);
    assert_contains(loop->bare.text, text);
}

static void a_malformed_message_is_named_counted_and_not_acted_on(void **state)
{
    static const struct {
        const char *hex, *text;
    } cases[] = {
        {"96 03 00 00 00 90 91 93 01 01 ca 7f c0 00 00", "`aim` must be a whole number"},
        {"96 03 00 00 00 90 92 92 01 01 94 02 01 00 cf 80 00 00 00 00 00 00 00", "`target`"},
        {"dd ff ff ff ff", "declares more values"},
        {"93 03 ce 7f ff ff ff 00", "later than any snapshot"},
        {"93 01 01 80", "only one hello"},
    };
    Loop *loop = *state;
    loop_serve(loop, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        loop_connect_bare(loop, "Eve");
        bare_send(&loop->bare, CHANNEL_SNAPSHOTS, wire_from_hex(cases[i].hex));
        assert_closed(loop, CLOSE_MALFORMED, cases[i].text);
        assert_int_equal(net_stats(loop->net).closed[CLOSE_MALFORMED], i + 1);
    }
    assert_int_equal(yard_character(&loop->yard, "Eve")->last_action, 0);
}

static void another_version_or_one_channel_is_told_so(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    bare_open(&loop->bare, net_port(loop->net), 1);
    assert_closed(loop, CLOSE_MALFORMED, "2 channels");
    loop_connect_bare(loop, NULL);
    bare_send(&loop->bare, CHANNEL_RELIABLE, wire_from_json("[77, \"of a later version\"]"));
    bare_send(&loop->bare, CHANNEL_RELIABLE, wire_from_json("[1, 2, \"another shape\"]"));
    assert_closed(loop, CLOSE_VERSION, "version 1 of the protocol, not 2");
    assert_int_equal(net_stats(loop->net).messages_unknown, 1);
}

static void junk_oversized_and_fragmented_datagrams_harm_nobody(void **state)
{
    Loop *loop = *state;
    Rng rng = rng_stream(test_seed(1), 0);
    loop_serve(loop, NULL);
    LoopPlayer *honest = loop_join(loop, (GloamOptions){.name = "Ada"});
    uint8_t junk[9000];
    for (int round = 0; round < 300; round++) {
        for (size_t i = 0; i < sizeof junk; i++)
            junk[i] = (uint8_t)rng_next(&rng);
        size_t size = round % 10 ? rng_below(&rng, 60) : sizeof junk;
        send_datagram(net_port(loop->net), junk, size);
        loop_ticks(loop, round % 10 == 0);
    }
    assert_int_equal(loop_act(loop, honest, GLOAM_ACTION_STRIKE, 0).outcome, GLOAM_OUTCOME_MISSED);
    uint64_t dropped = net_stats(loop->net).datagrams_dropped;
    assert_true(dropped > 200);

    /* Whole, it would be a good hello. */
    loop_connect_bare(loop, NULL);
    bare_send(&loop->bare, CHANNEL_RELIABLE,
              wire_from_json("[1, 1, {\"name\": \"Eve\", \"secret\": \"" LOOP_SECRET
                             "\", \"padding\": \"%5000d\"}]",
                             0));
    loop_ticks(loop, 2);
    assert_true(net_stats(loop->net).datagrams_dropped >= dropped + 4);
    assert_closed(loop, CLOSE_TIMEOUT, "No hello");
    assert_int_equal(loop_count(honest, GLOAM_EVENT_DISCONNECTED), 0);
}

static void send_moves(Loop *loop, uint32_t *number, int count)
{
    for (int i = 0; i < count; i++)
        bare_send(
            &loop->bare, CHANNEL_SNAPSHOTS,
            wire_from_json("[3, %u, 0, %u, [[49152, 0, 0]]]", loop->bare.snapshot_tick, ++*number));
}

static void flooding_or_hoarding_moves_gains_nothing(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    loop_connect_bare(loop, "Eve");
    const Walker *walker = &yard_character(&loop->yard, "Eve")->walker;
    Fix start = walker->position.y, step = loop->yard.world->walker_rules.speed[GAIT_SNEAK];
    uint32_t number = 0;
    for (int tick = 0; tick < 20; tick++) {
        send_moves(loop, &number, 20);
        loop_ticks(loop, 1);
    }
    assert_int_equal(start - walker->position.y, 20 * step);

    loop_ticks(loop, 100);
    start = walker->position.y;
    send_moves(loop, &number, 100);
    loop_ticks(loop, 1);
    assert_int_equal(start - walker->position.y, step);
    loop_ticks(loop, 40);
    assert_int_equal(start - walker->position.y, 8 * step);
    assert_true(net_stats(loop->net).inputs_dropped > 400);

    for (int tick = 0; tick < 100 && !loop->bare.reason; tick++) {
        send_moves(loop, &number, 150);
        loop_ticks(loop, 1);
    }
    assert_closed(loop, CLOSE_FLOOD, "too many");
}

static void clients_that_fall_silent_or_never_acknowledge_are_let_go(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    loop_connect_bare(loop, "Eve");
    uint64_t since_ms = loop->now_ms;
    assert_closed(loop, CLOSE_TIMEOUT, "heard nothing");
    assert_in_range(loop->now_ms - since_ms, 10000, 11000);

    loop_connect_bare(loop, "Eve");
    for (int tick = 0; tick < 220 && !loop->bare.reason; tick++) {
        bare_send(&loop->bare, CHANNEL_SNAPSHOTS, wire_from_json("[3, 0, 0]"));
        loop_ticks(loop, 1);
    }
    assert_closed(loop, CLOSE_TOO_SLOW, "does not acknowledge");
    assert_false(yard_character(&loop->yard, "Eve")->online);
}

static void the_queue_for_a_stalled_client_is_bounded(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    LoopPlayer *player = loop_join(loop, (GloamOptions){.name = "Ada"});
    player->stalled = true;
    for (int i = 0; i < 2000; i++)
        net_world_set_saving(loop->worlds[0], i % 2);
    loop_ticks(loop, 1);
    assert_int_equal(net_stats(loop->net).closed[CLOSE_TOO_SLOW], 1);
    loop_ticks(loop, 45);
    assert_int_equal(net_stats(loop->net).connections, 0);
}

static void half_open_connections_give_their_slots_back(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"net.max_clients", "1", NULL});
    for (int i = 0; i < 80; i++) {
        BarePeer mute;
        bare_open(&mute, net_port(loop->net), CHANNEL_COUNT);
        bare_close(&mute);
    }
    uint64_t since_ms = loop->now_ms;
    loop_join(loop, (GloamOptions){.name = "Ada"});
    assert_in_range(loop->now_ms - since_ms, 3000, 8000);
    assert_true(net_stats(loop->net).half_open_reset >= 60);
}

static void snapshots_fit_the_smallest_mtu(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    for (int i = 0; i < 100; i++)
        yard_queue_spawn(&loop->yard, "deer", 15 + i % 10, 15 + i / 10);
    BarePeer *bare = &loop->bare;
    ENetAddress server = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), net_port(loop->net)};
    bare->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    bare->host->mtu = bare->host->peers[0].mtu = ENET_PROTOCOL_MINIMUM_MTU;
    bare->peer = enet_host_connect(bare->host, &server, CHANNEL_COUNT, 0);
    LOOP_UNTIL(loop, bare->connected);
    bare_send(bare, CHANNEL_RELIABLE,
              wire_from_json("[1, 1, {\"name\": \"Bo\", \"secret\": \"" LOOP_SECRET "\"}]"));
    loop_ticks(loop, 20);
    assert_in_range(bare->largest_snapshot, 400, 548);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(a_malformed_message_is_named_counted_and_not_acted_on),
        LOOP_TEST(another_version_or_one_channel_is_told_so),
        LOOP_TEST(junk_oversized_and_fragmented_datagrams_harm_nobody),
        LOOP_TEST(flooding_or_hoarding_moves_gains_nothing),
        LOOP_TEST(clients_that_fall_silent_or_never_acknowledge_are_let_go),
        LOOP_TEST(the_queue_for_a_stalled_client_is_bounded),
        LOOP_TEST(half_open_connections_give_their_slots_back),
        LOOP_TEST(snapshots_fit_the_smallest_mtu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
