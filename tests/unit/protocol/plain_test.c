/* The plain datagrams that the server wraps and unwraps by itself, against stock ENet. */
#include <stdlib.h>

#include "base/clock.h"
#include "protocol/transport.h"
#include "support/test.h"

enum { PACKETS = 40, NEAR_THE_END = UINT16_MAX - PACKETS / 2 };

typedef struct {
    ENetHost *ours, *stock;
    ENetPeer *to_stock, *to_ours;
    uint32_t received, unwrapped; /* Packets are numbered from 1. */
    uint8_t last[64];             /* The last datagram that was unwrapped. */
    size_t last_size;
} Pair;

static void take(Pair *pair, const void *bytes, size_t size)
{
    uint32_t number = 0;
    assert_int_equal(size, sizeof number);
    memcpy(&number, bytes, sizeof number);
    assert_int_equal(number, ++pair->received);
}

static int intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    Pair *pair = host->compressor.context;
    Span packet;
    if (!transport_unwrap(host->peers, host->receivedData, host->receivedDataLength, &packet))
        return 0;
    take(pair, packet.bytes, packet.size);
    pair->unwrapped++;
    pair->last_size = host->receivedDataLength;
    memcpy(pair->last, host->receivedData, pair->last_size);
    return 1;
}

static void serve(Pair *pair, ENetHost *host)
{
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE)
            continue;
        assert_int_equal(event.channelID, CHANNEL_SNAPSHOTS);
        take(pair, event.packet->data, event.packet->dataLength);
        enet_packet_destroy(event.packet);
    }
}

static void await(Pair *pair, uint32_t received)
{
    uint64_t deadline_ms = clock_now_ms() + 20000;
    while (pair->received < received || pair->to_stock->state != ENET_PEER_STATE_CONNECTED) {
        assert_true(clock_now_ms() < deadline_ms);
        serve(pair, pair->stock);
        serve(pair, pair->ours);
    }
}

static int setup(void **state)
{
    Pair *pair = *state = NEW(Pair, 1);
    ENetAddress address = {0};
    enet_address_set_host_ip(&address, "127.0.0.1");
    pair->ours = enet_host_create(&address, 1, CHANNEL_COUNT, 0, 0);
    /* With two places, the ends differ in their numbers. */
    pair->stock = enet_host_create(&address, 2, CHANNEL_COUNT, 0, 0);
    pair->stock->peers[0].state = ENET_PEER_STATE_ZOMBIE;
    pair->to_ours = enet_host_connect(pair->stock, &pair->ours->address, CHANNEL_COUNT, 0);
    pair->to_stock = pair->ours->peers;
    enet_host_compress(pair->ours, &(ENetCompressor){.context = pair});
    pair->ours->intercept = intercept;
    await(pair, 0);
    return 0;
}

static int teardown(void **state)
{
    Pair *pair = *state;
    enet_host_destroy(pair->ours);
    enet_host_destroy(pair->stock);
    free(pair);
    return 0;
}

static void send_by_enet(ENetPeer *peer, uint32_t number)
{
    ENetPacket *packet = enet_packet_create(&number, sizeof number, 0);
    assert_true(transport_send(peer, CHANNEL_SNAPSHOTS, packet));
}

static void stock_enet_takes_what_is_wrapped_even_as_the_numbers_run_out(void **state)
{
    Pair *pair = *state;
    pair->to_stock->channels[CHANNEL_SNAPSHOTS].outgoingUnreliableSequenceNumber = NEAR_THE_END;
    uint32_t wrapped = 0;
    for (uint32_t number = 1; number <= PACKETS; number++) {
        uint8_t header[TRANSPORT_PLAIN_HEADER_BYTES];
        ENetBuffer parts[] = {{.data = header, .dataLength = sizeof header},
                              {.data = &number, .dataLength = sizeof number}};
        if (number % 8 && transport_wrap(pair->to_stock, sizeof number, header))
            wrapped += enet_socket_send(pair->ours->socket, &pair->stock->address, parts, 2) > 0;
        else
            send_by_enet(pair->to_stock, number);
        await(pair, number);
    }
    assert_int_equal(wrapped, PACKETS - PACKETS / 8 - 1);
}

static void what_stock_enet_sends_is_unwrapped_even_as_the_numbers_run_out(void **state)
{
    Pair *pair = *state;
    pair->to_ours->channels[CHANNEL_SNAPSHOTS].outgoingUnreliableSequenceNumber = NEAR_THE_END;
    for (uint32_t number = 1; number <= PACKETS; number++) {
        send_by_enet(pair->to_ours, number);
        /* With a ping, the datagram is ENet's to read. */
        if (number % 8 == 0)
            enet_peer_ping(pair->to_ours);
        await(pair, number);
    }
    assert_in_range(pair->unwrapped, PACKETS / 2, PACKETS - PACKETS / 8 - 1);
}

static void a_repeat_or_a_datagram_of_another_session_is_left_to_enet(void **state)
{
    Pair *pair = *state;
    for (uint32_t number = 1; !pair->unwrapped; number++) {
        assert_in_range(number, 1, PACKETS);
        send_by_enet(pair->to_ours, number);
        await(pair, number);
    }
    Span packet;
    assert_false(transport_unwrap(pair->to_stock, pair->last, pair->last_size, &packet));
    pair->last[7]++; /* The next number. */
    pair->last[0] ^= 1 << (ENET_PROTOCOL_HEADER_SESSION_SHIFT - 8);
    assert_false(transport_unwrap(pair->to_stock, pair->last, pair->last_size, &packet));
    pair->last[0] ^= 1 << (ENET_PROTOCOL_HEADER_SESSION_SHIFT - 8);
    assert_true(transport_unwrap(pair->to_stock, pair->last, pair->last_size, &packet));
}

int main(void)
{
#define PAIR_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)
    const struct CMUnitTest tests[] = {
        PAIR_TEST(stock_enet_takes_what_is_wrapped_even_as_the_numbers_run_out),
        PAIR_TEST(what_stock_enet_sends_is_unwrapped_even_as_the_numbers_run_out),
        PAIR_TEST(a_repeat_or_a_datagram_of_another_session_is_left_to_enet),
    };
    return enet_initialize() || cmocka_run_group_tests(tests, NULL, NULL);
}
