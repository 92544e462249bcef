#include "support/peers.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/to_client.h"
#include "support/test.h"

static ENetAddress loopback(uint16_t port)
{
    return (ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK), port};
}

static ENetAddress any_port_of(uint32_t address)
{
    assert_int_equal(address >> 24, 127);
    return (ENetAddress){ENET_HOST_TO_NET_32(address), 0};
}

void bare_open(BarePeer *bare, uint16_t port, size_t channels)
{
    bare_open_from(bare, INADDR_LOOPBACK, port, channels);
}

void bare_open_from(BarePeer *bare, uint32_t from, uint16_t port, size_t channels)
{
    ENetAddress own = any_port_of(from), server = loopback(port);
    *bare = (BarePeer){.host = enet_host_create(&own, 1, channels, 0, 0)};
    assert_non_null(bare->host);
    bare->peer = enet_host_connect(bare->host, &server, channels, 0);
    enet_host_flush(bare->host);
}

void bare_close(BarePeer *bare)
{
    enet_host_destroy(bare->host);
    *bare = (BarePeer){0};
}

static void keep(char *kept, size_t size, Span text)
{
    snprintf(kept, size, "%.*s", (int)text.size, text.size ? text.bytes : "");
}

static void take(BarePeer *bare, const ENetPacket *packet)
{
    Reader reader;
    assert_true(reader_open(&reader, packet->data, packet->dataLength));
    if (reader.type == MESSAGE_CLOSED) {
        Closed closed = closed_decode(&reader);
        bare->reason = closed.reason;
        keep(bare->text, sizeof bare->text, closed.text);
        keep(bare->redirect, sizeof bare->redirect, closed.redirect);
        keep(bare->world, sizeof bare->world, closed.world);
        keep(bare->referral, sizeof bare->referral, closed.referral);
    } else if (reader.type == MESSAGE_SNAPSHOT) {
        assert_false(packet->flags & ENET_PACKET_FLAG_RELIABLE);
        bare->snapshot_tick =
            (uint32_t)read_int(&reader, reader_field(&reader, 2), "tick", 0, UINT32_MAX);
        bare->largest_snapshot = MAX(bare->largest_snapshot, packet->dataLength);
    }
    bare->outcomes += reader.type == MESSAGE_OUTCOME;
    bare->welcomed |= reader.type == MESSAGE_WELCOME;
    assert_string_equal(reader.problem, "");
    reader_close(&reader);
}

void bare_update(BarePeer *bare)
{
    for (ENetEvent event; bare->host && enet_host_service(bare->host, &event, 0) > 0;) {
        bare->connected |= event.type == ENET_EVENT_TYPE_CONNECT;
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            bare->disconnected = true;
            bare->disconnect_data = event.data;
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            take(bare, event.packet);
            enet_packet_destroy(event.packet);
        }
    }
}

void bare_send(BarePeer *bare, uint8_t channel, Text packet)
{
    uint32_t flags = channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0;
    transport_send(bare->peer, channel, enet_packet_create(packet.bytes, packet.length, flags));
    enet_host_flush(bare->host);
    text_free(&packet);
}

void bare_send_commands(const BarePeer *bare, const void *commands, size_t size)
{
    const ENetPeer *peer = bare->peer;
    uint16_t id = (uint16_t)(peer->outgoingPeerID | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME |
                             peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT);
    ENetProtocolHeader header = {ENET_HOST_TO_NET_16(id),
                                 ENET_HOST_TO_NET_16((uint16_t)enet_time_get())};
    const ENetBuffer parts[] = {{.data = &header, .dataLength = sizeof header},
                                {.data = (void *)commands, .dataLength = size}};
    enet_socket_send(bare->host->socket, &peer->address, parts, COUNT_OF(parts));
}

ConnectDatagram connect_datagram(uint32_t connect_id)
{
    ConnectDatagram datagram = {{0x0f, 0xff}};
    const ENetProtocolConnect command = {
        .header = {ENET_PROTOCOL_COMMAND_CONNECT, 0xff, ENET_HOST_TO_NET_16(1)},
        .mtu = ENET_HOST_TO_NET_32(TRANSPORT_MTU),
        .channelCount = ENET_HOST_TO_NET_32(CHANNEL_COUNT),
        .connectID = connect_id};
    memcpy(datagram.bytes + 2, &command, sizeof command);
    return datagram;
}

bool loopback_send(ENetSocket socket, uint16_t port, const void *bytes, size_t size)
{
    ENetAddress server = loopback(port);
    ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    return enet_socket_send(socket, &server, &buffer, 1) == (int)size;
}

ENetSocket loopback_socket(uint32_t from)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress any_port = any_port_of(from);
    assert_int_equal(enet_socket_bind(socket, &any_port), 0);
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    return socket;
}

void relay_open(Relay *relay, uint16_t server_port, uint64_t seed)
{
    *relay = (Relay){.socket = loopback_socket(INADDR_LOOPBACK),
                     .outer = loopback_socket(INADDR_LOOPBACK),
                     .server = loopback(server_port),
                     .rng = rng_stream(seed, 0)};
    enet_socket_get_address(relay->socket, &relay->own);
}

void relay_change_address(Relay *relay)
{
    ENetSocket old = relay->outer;
    relay->outer = loopback_socket(INADDR_LOOPBACK);
    enet_socket_destroy(old);
}

void relay_close(Relay *relay)
{
    if (relay->own.port) {
        enet_socket_destroy(relay->socket);
        enet_socket_destroy(relay->outer);
    }
    for (uint32_t i = 0; i < relay->held.count; i++)
        text_free(&relay->held.items[i].bytes);
    free(relay->held.items);
    *relay = (Relay){0};
}

static void hold(Relay *relay, bool to_server, const void *bytes, size_t size)
{
    if (rng_below(&relay->rng, 100) < relay->loss_percent)
        return;
    HeldDatagram held = {
        to_server, relay->pumps + rng_below(&relay->rng, relay->most_delay + 1), {0}};
    text_add_bytes(&held.bytes, bytes, size);
    ARRAY_PUSH(relay->held, held);
}

static void gather(Relay *relay, bool to_server)
{
    char bytes[4096];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    ENetAddress from;
    ENetSocket socket = to_server ? relay->socket : relay->outer;
    for (int size; (size = enet_socket_receive(socket, &from, &buffer, 1)) > 0;) {
        if (to_server)
            relay->client = from;
        else if (relay->tap)
            relay->tap(relay->context, (const uint8_t *)bytes, (size_t)size);
        relay->largest = MAX(relay->largest, (size_t)size);
        hold(relay, to_server, bytes, (size_t)size);
        if (rng_below(&relay->rng, 100) < relay->repeat_percent)
            hold(relay, to_server, bytes, (size_t)size);
    }
}

void relay_pump(Relay *relay)
{
    gather(relay, true);
    gather(relay, false);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < relay->held.count; i++) {
        HeldDatagram held = relay->held.items[i];
        if (held.due > relay->pumps) {
            relay->held.items[kept++] = held;
            continue;
        }
        ENetBuffer buffer = {.data = held.bytes.bytes, .dataLength = held.bytes.length};
        enet_socket_send(held.to_server ? relay->outer : relay->socket,
                         held.to_server ? &relay->server : &relay->client, &buffer, 1);
        text_free(&held.bytes);
    }
    relay->held.count = kept;
    relay->pumps++;
}

void send_datagram(uint16_t port, const void *bytes, size_t size)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    assert_true(loopback_send(socket, port, bytes, size));
    enet_socket_destroy(socket);
}
