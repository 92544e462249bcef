/* transport.h: how both ends set ENet up, and what they keep away from it. */
#pragma once
#include <enet/enet.h>

#include "protocol/protocol.h"

enum { CHANNEL_RELIABLE, CHANNEL_SNAPSHOTS, CHANNEL_COUNT };

enum {
    TRANSPORT_MTU = 1200,
    /* An unreliable packet above the MTU less this is silently sent reliably. */
    TRANSPORT_OVERHEAD = 28,
};

typedef struct {
    char host[256];
    uint16_t port;
} Address;

/* "HOST:PORT", or "HOST" for the usual port. It looks nothing up. */
bool address_parse(Span text, Address *address);

/* Call it when a peer has connected, before sending anything. */
void transport_tune(ENetPeer *peer);

/* Call it often. ENet doubles its wait each time that it repeats a packet, so under heavy loss a
 * few unlucky tries hold the channel up for seconds, and then time the peer out. This stops the
 * doubling early. */
void transport_persist(ENetPeer *peer);

/* Frees the packet when ENet will not take it. */
bool transport_send(ENetPeer *peer, uint8_t channel, ENetPacket *packet);

typedef enum { DATAGRAM_FINE, DATAGRAM_CONNECT, DATAGRAM_BAD } DatagramSort;

/* Judges a raw datagram before ENet parses it. Fragments and empty packets make ENet hold memory
 * that its own limits do not count, so they are bad; but reliable fragments of a believable size
 * pass when `fragments` is set. */
DatagramSort transport_inspect(const uint8_t *bytes, size_t size, bool fragments);

typedef struct {
    DatagramSort sort;
    /* Unless it is bad. */
    uint32_t peer; /* The index that it gives, or ENET_PROTOCOL_MAXIMUM_PEER_ID for none. */
    uint32_t commands;
} DatagramFacts;

/* The same, and more. */
DatagramFacts transport_survey(const uint8_t *bytes, size_t size, bool fragments);

/* Nearly every datagram is one unreliable packet on CHANNEL_SNAPSHOTS. These two do for such a one
 * just what ENet would, without its allocations and queues. Both give false, having changed
 * nothing, where there is more to do: then leave it to ENet. */
enum { TRANSPORT_PLAIN_HEADER_BYTES = 10 };

/* For a datagram from that peer's address, which passed the survey. */
bool transport_unwrap(ENetPeer *peer, const uint8_t *bytes, size_t size, Span *packet);
/* Writes what goes before a packet of that size, which must fit the MTU. */
bool transport_wrap(ENetPeer *peer, size_t size, uint8_t header[TRANSPORT_PLAIN_HEADER_BYTES]);

/* Queues a ping if ENet would soon send one, so that it shares a datagram. */
bool transport_ping_early(ENetPeer *peer);

typedef struct {
    uint64_t bytes_in, bytes_out, datagrams_in, datagrams_out;
} Traffic;

/* Moves the host's 32-bit counters into the totals. */
void transport_count(ENetHost *host, Traffic *totals);
