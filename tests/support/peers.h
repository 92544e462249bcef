/* peers.h: a bare ENet client that sends whatever a test likes, and a relay that spoils a link.
 * Both talk only to a port on loopback. */
#pragma once
#include "base/rng.h"
#include "protocol/transport.h"

typedef struct {
    ENetHost *host;
    ENetPeer *peer;
    bool connected, welcomed, disconnected;
    uint32_t disconnect_data;
    int64_t reason; /* From the `closed` message, or 0. */
    char text[WIRE_TEXT_MAX_BYTES + 1];
    char redirect[64], world[64], referral[WIRE_REFERRAL_MAX_BYTES + 1];
    uint32_t snapshot_tick, outcomes;
    size_t largest_snapshot;
} BarePeer;

void bare_open(BarePeer *bare, uint16_t port, size_t channels);
/* `from` is an address of the loopback, in the host's byte order. */
void bare_open_from(BarePeer *bare, uint32_t from, uint16_t port, size_t channels);
void bare_close(BarePeer *bare);
void bare_update(BarePeer *bare);
/* Takes the packet, and sends it at once: reliably on channel 0, unreliably on 1. */
void bare_send(BarePeer *bare, uint8_t channel, Text packet);
/* Sends ENet's own commands on its connection, as they are. */
void bare_send_commands(const BarePeer *bare, const void *commands, size_t size);

typedef struct {
    bool to_server;
    uint32_t due;
    Text bytes;
} HeldDatagram;

/* Carries one client's datagrams, from whichever port it last used. */
typedef struct {
    ENetSocket socket, outer; /* The client's side, and the server's. */
    ENetAddress own, server, client;
    Rng rng;
    uint32_t loss_percent, repeat_percent, most_delay; /* The delay is in calls of relay_pump. */
    uint32_t pumps;
    size_t largest;
    ARRAY(HeldDatagram) held;
    /* If set, it sees each datagram that the server sends. */
    void (*tap)(void *context, const uint8_t *bytes, size_t size);
    void *context;
} Relay;

void relay_open(Relay *relay, uint16_t server_port, uint64_t seed);
void relay_close(Relay *relay);
void relay_pump(Relay *relay);
/* From now on the server sees the client at another port, as when a router forgets it. */
void relay_change_address(Relay *relay);

/* The first datagram of a handshake, as short as it can be. */
typedef struct {
    uint8_t bytes[2 + sizeof(ENetProtocolConnect)];
} ConnectDatagram;

ConnectDatagram connect_datagram(uint32_t connect_id);

/* A socket that does not block, bound to an address as for bare_open_from. */
ENetSocket loopback_socket(uint32_t from);
/* False if the socket had no room for it. */
bool loopback_send(ENetSocket socket, uint16_t port, const void *bytes, size_t size);
/* One datagram, from a new socket. */
void send_datagram(uint16_t port, const void *bytes, size_t size);
