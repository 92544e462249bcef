/* What a server does about clients that are broken, greedy or silent. */
#include <stdio.h>

#include "net/internal.h"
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
    uint64_t dropped = net_stats(loop->net).dropped[DROP_MALFORMED];
    assert_true(dropped > 200);

    loop_connect_bare(loop, NULL);
    ENetProtocolCommandHeader pings[ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS + 1];
    for (size_t i = 0; i < COUNT_OF(pings); i++)
        pings[i] = (ENetProtocolCommandHeader){ENET_PROTOCOL_COMMAND_PING, 0xff, 0};
    bare_send_commands(&loop->bare, pings, sizeof pings - sizeof *pings);
    bare_send_commands(&loop->bare, pings, sizeof pings);
    loop_ticks(loop, 1);
    assert_int_equal(net_stats(loop->net).dropped[DROP_MALFORMED], ++dropped);

    /* Whole, it would be a good hello. */
    bare_send(&loop->bare, CHANNEL_RELIABLE,
              wire_from_json("[1, 1, {\"name\": \"Eve\", \"secret\": \"" LOOP_SECRET
                             "\", \"padding\": \"%5000d\"}]",
                             0));
    loop_ticks(loop, 2);
    assert_true(net_stats(loop->net).dropped[DROP_MALFORMED] >= dropped + 4);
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
    assert_in_range(loop->now_ms - since_ms, 1000, 8000);
    assert_true(net_stats(loop->net).dropped[DROP_NO_ROOM] >= 15);
    loop_ticks(loop, 62);
    assert_true(net_stats(loop->net).half_open_reset >= 65);
}

/* The server reads them with its clock standing still. */
static void send_connects(Loop *loop, uint32_t from, uint32_t count)
{
    ENetSocket socket = loopback_socket(from);
    for (uint32_t i = 0; i < count; i++) {
        ConnectDatagram datagram = connect_datagram(i + 1);
        assert_true(
            loopback_send(socket, net_port(loop->net), datagram.bytes, sizeof datagram.bytes));
        if (i % 50 == 0 || i + 1 == count)
            net_service(loop->net, loop->now_ms);
    }
    enet_socket_destroy(socket);
}

static void connects_are_held_to_a_rate_from_one_address_and_from_all(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"net.max_clients", "1", NULL});
    send_connects(loop, INADDR_LOOPBACK + 1, 1200);
    assert_int_equal(net_stats(loop->net).dropped[DROP_CONNECT_RATE], 200);
    loop_ticks(loop, 4);
    send_connects(loop, INADDR_LOOPBACK + 1, 300);
    assert_int_equal(net_stats(loop->net).dropped[DROP_CONNECT_RATE], 300);

    loop_ticks(loop, 20);
    for (uint32_t i = 0; i < 110; i++)
        send_connects(loop, INADDR_LOOPBACK + 2 + i, 10);
    assert_int_equal(net_stats(loop->net).dropped[DROP_CONNECT_RATE], 400);
}

static void an_address_that_takes_every_place_makes_way_at_once_but_no_player_does(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"net.max_clients", "2", NULL});
    LoopPlayer *ada = loop_join(loop, (GloamOptions){.name = "Ada"});
    loop_ticks(loop, 40);
    send_connects(loop, INADDR_LOOPBACK + 1, 100);
    uint64_t since_ms = loop->now_ms;
    loop_join(loop, (GloamOptions){.name = "Bo"});
    assert_in_range(loop->now_ms - since_ms, 0, 900);

    /* Now the players' are the oldest connections, and theirs is the address with most. */
    for (uint32_t i = 0; i < 200; i++) {
        send_connects(loop, INADDR_LOOPBACK + 2 + i, 1);
        loop_ticks(loop, 1);
    }
    assert_int_equal(loop_act(loop, ada, GLOAM_ACTION_STRIKE, 0).outcome, GLOAM_OUTCOME_MISSED);
    assert_int_equal(net_stats(loop->net).joins, 2);
}

/* Adds up what has come, and keeps the last. */
static size_t take_answers(ENetSocket socket, ENetProtocolVerifyConnect *last)
{
    size_t total = 0;
    uint8_t bytes[TRANSPORT_MTU];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    for (int size; (size = enet_socket_receive(socket, &(ENetAddress){0}, &buffer, 1)) > 0;) {
        total += (size_t)size;
        memcpy(last, bytes + sizeof(ENetProtocolHeader), sizeof *last);
    }
    return total;
}

static void acknowledge_handshake(Loop *loop, ENetSocket socket,
                                  const ENetProtocolVerifyConnect *answer, uint16_t number)
{
    struct {
        uint16_t peer;
        ENetProtocolAcknowledge command;
    } datagram = {
        answer->outgoingPeerID |
            ENET_HOST_TO_NET_16(answer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT),
        {{ENET_PROTOCOL_COMMAND_ACKNOWLEDGE, 0xff, 0},
         number,
         ENET_HOST_TO_NET_16((uint16_t)(enet_time_get() - 1))}};
    assert_true(loopback_send(socket, net_port(loop->net), &datagram, sizeof datagram));
    net_service(loop->net, loop->now_ms);
}

/* Else the server could be made to send a map to someone who never asked. */
static void an_address_that_may_be_false_gets_at_most_three_bytes_for_one(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    uint16_t port = net_port(loop->net), numbers[4];
    ENetSocket socket = loopback_socket(INADDR_LOOPBACK);
    ENetProtocolVerifyConnect answer = {0};
    ConnectDatagram connect = connect_datagram(9);
    loopback_send(socket, port, connect.bytes, sizeof connect.bytes);
    loop_play(loop, 8000);
    assert_in_range(take_answers(socket, &answer), 1, 3 * sizeof connect.bytes);

    uint8_t hasty[sizeof connect.bytes + sizeof(ENetProtocolAcknowledge)] = {
        [sizeof connect.bytes] = ENET_PROTOCOL_COMMAND_ACKNOWLEDGE};
    memcpy(hasty, connect.bytes, sizeof connect.bytes);
    loopback_send(socket, port, hasty, sizeof hasty);
    loop_ticks(loop, 1);
    assert_int_equal(take_answers(socket, &answer), 0);

    for (uint32_t i = 0; i < COUNT_OF(numbers); i++) {
        connect = connect_datagram(i + 1);
        loopback_send(socket, port, connect.bytes, sizeof connect.bytes);
        LOOP_UNTIL(loop, take_answers(socket, &answer) && answer.connectID == i + 1);
        numbers[i] = answer.header.reliableSequenceNumber;
    }
    assert_false(numbers[0] == numbers[1] && numbers[1] == numbers[2]);
    for (uint16_t guess = 1; guess <= 50; guess++)
        acknowledge_handshake(loop, socket, &answer, numbers[3] ^ guess);
    assert_int_equal(net_stats(loop->net).dropped[DROP_FLOOD], 30);
    assert_int_equal(net_stats(loop->net).connections, 0);
    loop_ticks(loop, 1);
    acknowledge_handshake(loop, socket, &answer, numbers[3]);
    assert_int_equal(net_stats(loop->net).connections, 1);
    enet_socket_destroy(socket);
}

static void say_hello(Loop *loop, const char *name, const char *secret)
{
    if (loop->bare.host)
        enet_peer_disconnect_now(loop->bare.peer, 0);
    loop_connect_bare(loop, NULL);
    bare_send(&loop->bare, CHANNEL_RELIABLE,
              wire_from_json("[1, 1, {\"name\": \"%s\", \"secret\": \"%s\"}]", name, secret));
}

static const char *answer_to(Loop *loop, const char *name, const char *secret)
{
    say_hello(loop, name, secret);
    LOOP_UNTIL(loop, loop->bare.welcomed || loop->bare.reason);
    return close_reason_name((uint32_t)loop->bare.reason);
}

#define OTHER_SECRET "quite another secret"

static void no_name_may_pass_for_anothers(void **state)
{
    static const char *const cases[][2] = {
        {"zo\\u00eb ann", "name_taken"},
        {"ZO\\u00cb ANN", "name_taken"},
        {"Zoe\\u0308 Ann", "name_taken"},
        {"Zo\\u00ebAnn", "name_taken"},
        {" Zo\\u00eb  Ann ", "name_taken"},
        {"Zo\\u00eb\\u00a0Ann\\u2800", "name_taken"},
        {"Zo\\u00eb An\\u200dn\\u034f", "name_taken"},
        {"Zo\\u00eb Ann\\u3164\\ufe0f", "name_taken"},
        {"\\uff3ao\\u00eb \\ud835\\udda0nn", "name_taken"},
        {"Zo\\u00eb Ann\\u200b", "bad_name"},
        {"\\ufeffZo\\u00eb Ann", "bad_name"},
        {"Zo\\u00eb An\\u00adn", "bad_name"},
        {"\\u202ennA \\u00eboZ", "bad_name"},
        {"\\u2067Ann Zo\\u00eb", "bad_name"},
        {"Ann\\u200f Zo\\u00eb", "bad_name"},
        {"\\ue000", "bad_name"},
        {"\\u3000 \\u200d", "bad_name"},
        {"Zo\\u00eb\\u180eAnn", "name_taken"},
        {"Zoe Ann", "none"},
        {"\\u1830\\u1820\\u1837\\u180e\\u1820", "none"},
        {"\\u72fc \\u2764\\ufe0f", "none"},
        {"\\u0639\\u0644\\u06cc\\u200c\\u0631\\u0636\\u0627", "none"},
    };
    Loop *loop = *state;
    loop_serve(loop, NULL);
    assert_string_equal(answer_to(loop, "Zo\\u00eb Ann", LOOP_SECRET), "none");
    /* The second time, the names are those that the world had when it opened. */
    for (int time = 0; time < 2; time++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++)
            if (strcmp(answer_to(loop, cases[i][0], OTHER_SECRET), cases[i][1]) != 0)
                fail_msg("%s: %s", cases[i][0], loop->bare.text);
        net_remove_world(loop->worlds[0]);
        loop->worlds[0] = net_add_world(loop->net, "yard");
        net_list_last(loop->worlds[1]);
        assert_true(net_world_open(loop->worlds[0], loop->yard.world, NULL));
    }
    assert_string_equal(answer_to(loop, "ZO\\u00eb ANN", LOOP_SECRET), "none");
}

static void of_two_like_names_in_one_tick_one_gets_in_and_a_guests_is_freed(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"worlds.yard.linger_seconds", "0", NULL});
    loop->open[0] = false;
    LoopPlayer *guest = loop_add(loop, (GloamOptions){.name = "Ada", .guest = true});
    loop_ticks(loop, 5);
    assert_string_equal(answer_to(loop, "A da", OTHER_SECRET), "not_ready");
    loop->open[0] = true;
    loop_await(loop, guest, GLOAM_EVENT_WELCOME);
    assert_string_equal(answer_to(loop, "A da", OTHER_SECRET), "name_taken");
    gloam_client_destroy(guest->client);
    guest->client = NULL;
    LOOP_UNTIL(loop, loop->yard.world->present.count == 0);
    assert_string_equal(answer_to(loop, "A da", OTHER_SECRET), "none");
}

static void coming_and_going_gains_neither_bodies_nor_lines_of_chat(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, (const char *[]){"net.max_clients_per_address", "2",
                                      "worlds.yard.linger_seconds", "100", NULL});
    for (int time = 0; time < 2; time++) {
        assert_string_equal(answer_to(loop, "Eve", LOOP_SECRET), "none");
        for (int line = 0; line < 5; line++)
            bare_send(&loop->bare, CHANNEL_RELIABLE, wire_from_json("[4, \"Spam\"]"));
        loop_ticks(loop, 1);
    }
    assert_int_equal(net_stats(loop->net).unsaid[UNSAID_TOO_FAST], 5);

    char name[16];
    for (int i = 1; i <= 10; i++) {
        snprintf(name, sizeof name, "Eve %d", i);
        assert_string_equal(answer_to(loop, name, LOOP_SECRET), i < 10 ? "none" : "throttled");
    }
    assert_string_equal(answer_to(loop, "Eve", LOOP_SECRET), "none");
    loop_ticks(loop, 120);
    assert_string_equal(answer_to(loop, name, LOOP_SECRET), "none");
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

/* The kernel refuses to send to port 0, as it does when a route has gone. */
static void a_client_that_cannot_be_sent_to_holds_up_no_repeat_for_another(void **state)
{
    Loop *loop = *state;
    loop_serve(loop, NULL);
    loop_join(loop, (GloamOptions){.name = "Ada"});
    GloamClient *bo = loop_join(loop, (GloamOptions){.name = "Bo"})->client;
    Session *first = &loop->net->sessions[0], *second = &loop->net->sessions[1];
    LOOP_UNTIL(loop, !first->queued_bytes && !second->queued_bytes);
    net_service(loop->net, loop->now_ms);

    /* Both lose the news of a pause. A flush ends at the first send that fails. */
    uint16_t port = second->peer->address.port;
    first->peer->address.port = second->peer->address.port = 0;
    net_world_set_paused(loop->worlds[0], true);
    net_flush(loop->net, loop->now_ms);
    net_flush(loop->net, loop->now_ms);
    second->peer->address.port = port;

    enet_time_set(enet_time_get() + 3000);
    send_datagram(net_port(loop->net), "?", 1); /* A busy server always has something to read. */
    net_service(loop->net, loop->now_ms);
    assert_true(net_stats(loop->net).socket_errors > 0);
    for (uint64_t give_up_ms = clock_now_ms() + 5000; !gloam_client_world(bo)->paused;) {
        assert_true(clock_now_ms() < give_up_ms);
        gloam_client_update(bo, loop->now_ms);
    }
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
        LOOP_TEST(connects_are_held_to_a_rate_from_one_address_and_from_all),
        LOOP_TEST(an_address_that_takes_every_place_makes_way_at_once_but_no_player_does),
        LOOP_TEST(an_address_that_may_be_false_gets_at_most_three_bytes_for_one),
        LOOP_TEST(no_name_may_pass_for_anothers),
        LOOP_TEST(of_two_like_names_in_one_tick_one_gets_in_and_a_guests_is_freed),
        LOOP_TEST(coming_and_going_gains_neither_bodies_nor_lines_of_chat),
        LOOP_TEST(snapshots_fit_the_smallest_mtu),
        LOOP_TEST(a_client_that_cannot_be_sent_to_holds_up_no_repeat_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
