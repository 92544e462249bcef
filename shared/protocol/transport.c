#include "protocol/transport.h"

#include <assert.h>
#include <enet/time.h>
#include <stddef.h>

#include "base/fix.h"

enum {
    /* Shorter ones drop healthy peers under heavy loss; each end has its own test of silence. */
    ENET_TIMEOUT_MS = 30000,
    /* Pings only measure the round trip here, and each costs two datagrams. */
    PING_EVERY_MS = 5000,
    PING_EARLY_MS = 500,
    REPEAT_WITHIN_MS = 500, /* Or more, where the round trip calls for it. */
    FRAGMENT_MIN_BYTES = 512,
};

bool address_parse(Span text, Address *address)
{
    const char *colon = text.size ? memchr(text.bytes, ':', text.size) : NULL;
    size_t length = colon ? (size_t)(colon - text.bytes) : text.size;
    if (length == 0 || length >= sizeof address->host || length + 1 == text.size)
        return false;
    uint32_t port = colon ? 0 : PROTOCOL_USUAL_PORT;
    for (size_t at = length + 1; at < text.size; at++) {
        if (text.bytes[at] < '0' || text.bytes[at] > '9')
            return false;
        port = port * 10 + (uint32_t)(text.bytes[at] - '0');
        if (port > UINT16_MAX)
            return false;
    }
    memcpy(address->host, text.bytes, length);
    address->host[length] = '\0';
    address->port = (uint16_t)port;
    return true;
}

void transport_tune(ENetPeer *peer)
{
    /* A server of 1.3.17 takes the client's MTU, however large. */
    peer->mtu = MIN(peer->mtu, TRANSPORT_MTU);
    /* With any deceleration, ENet drops unreliable packets whenever round trips grow. */
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    enet_peer_ping_interval(peer, PING_EVERY_MS);
}

void transport_persist(ENetPeer *peer)
{
    uint32_t most_ms =
        MAX(2 * peer->roundTripTime + 4 * peer->roundTripTimeVariance, REPEAT_WITHIN_MS);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = at->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        command->roundTripTimeout = MIN(command->roundTripTimeout, most_ms);
        uint32_t due = command->sentTime + command->roundTripTimeout;
        if (ENET_TIME_LESS(due, peer->nextTimeout))
            peer->nextTimeout = due;
    }
}

bool transport_send(ENetPeer *peer, uint8_t channel, ENetPacket *packet)
{
    if (!packet)
        return false;
    /* The other end can reconfigure our throttle, or lower it by declaring a small bandwidth. */
    peer->packetThrottle = peer->packetThrottleLimit = ENET_PEER_PACKET_THROTTLE_SCALE;
    peer->packetThrottleDeceleration = 0;
    if (enet_peer_send(peer, channel, packet) == 0)
        return true;
    if (packet->referenceCount == 0)
        enet_packet_destroy(packet);
    return false;
}

/* How many bytes follow a command, or -1 if it is not allowed. */
static int32_t payload_size(const ENetProtocol *command, bool fragments)
{
    uint16_t size = 0;
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        size = command->sendReliable.dataLength;
        break;
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
        size = command->sendUnreliable.dataLength;
        break;
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        size = command->sendUnsequenced.dataLength;
        break;
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        if (!fragments ||
            ENET_NET_TO_HOST_32(command->sendFragment.fragmentCount) >
                ENET_NET_TO_HOST_32(command->sendFragment.totalLength) / FRAGMENT_MIN_BYTES + 1)
            return -1;
        size = command->sendFragment.dataLength;
        break;
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT:
        return -1;
    default:
        return 0;
    }
    return size ? ENET_NET_TO_HOST_16(size) : -1;
}

DatagramFacts transport_survey(const uint8_t *bytes, size_t size, bool fragments)
{
    const DatagramFacts bad = {.sort = DATAGRAM_BAD};
    if (size < offsetof(ENetProtocolHeader, sentTime))
        return bad;
    uint32_t flags = (uint32_t)bytes[0] << 8;
    size_t at = flags & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME
                    ? sizeof(ENetProtocolHeader)
                    : offsetof(ENetProtocolHeader, sentTime);
    if ((flags & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) || at >= size)
        return bad;

    DatagramFacts facts = {.peer = (flags | bytes[1]) & ENET_PROTOCOL_MAXIMUM_PEER_ID};
    for (; at < size; facts.commands++) {
        uint8_t number = bytes[at] & ENET_PROTOCOL_COMMAND_MASK;
        size_t command_size =
            number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size(number) : 0;
        /* ENet sends no more commands than this at once, but would read a thousand. */
        if (command_size == 0 || command_size > size - at ||
            facts.commands == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS)
            return bad;
        ENetProtocol command = {0};
        memcpy(&command, bytes + at, command_size);
        at += command_size;
        int32_t payload = payload_size(&command, fragments);
        if (payload < 0 || (size_t)payload > size - at)
            return bad;
        at += (size_t)payload;
        /* It could only be meant to shorten the round trip, and so have more repeats sent. */
        if (number == ENET_PROTOCOL_COMMAND_ACKNOWLEDGE && facts.sort == DATAGRAM_CONNECT)
            return bad;
        if (number == ENET_PROTOCOL_COMMAND_CONNECT)
            facts.sort = DATAGRAM_CONNECT;
    }
    return facts;
}

DatagramSort transport_inspect(const uint8_t *bytes, size_t size, bool fragments)
{
    return transport_survey(bytes, size, fragments).sort;
}

static_assert(TRANSPORT_PLAIN_HEADER_BYTES ==
                  offsetof(ENetProtocolHeader, sentTime) + sizeof(ENetProtocolSendUnreliable),
              "with nothing to acknowledge, a datagram has no time");

static bool is_open(const ENetPeer *peer)
{
    return peer->state == ENET_PEER_STATE_CONNECTED && peer->channelCount > CHANNEL_SNAPSHOTS &&
           peer->outgoingPeerID < ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

bool transport_unwrap(ENetPeer *peer, const uint8_t *bytes, size_t size, Span *packet)
{
    uint16_t address;
    ENetProtocolSendUnreliable command;
    /* While packets wait, this one must not overtake them. */
    if (size <= TRANSPORT_PLAIN_HEADER_BYTES || !is_open(peer) || peer->totalWaitingData)
        return false;
    memcpy(&address, bytes, sizeof address);
    memcpy(&command, bytes + sizeof address, sizeof command);
    ENetChannel *channel = &peer->channels[CHANNEL_SNAPSHOTS];
    uint16_t number = ENET_NET_TO_HOST_16(command.unreliableSequenceNumber);
    if (ENET_NET_TO_HOST_16(address) !=
            (peer->incomingPeerID | peer->incomingSessionID
                                        << ENET_PROTOCOL_HEADER_SESSION_SHIFT) ||
        command.header.command != ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
        command.header.channelID != CHANNEL_SNAPSHOTS ||
        ENET_NET_TO_HOST_16(command.dataLength) != size - TRANSPORT_PLAIN_HEADER_BYTES ||
        ENET_NET_TO_HOST_16(command.header.reliableSequenceNumber) !=
            channel->incomingReliableSequenceNumber ||
        number <= channel->incomingUnreliableSequenceNumber)
        return false;
    channel->incomingUnreliableSequenceNumber = number;
    *packet = (Span){(const char *)bytes + TRANSPORT_PLAIN_HEADER_BYTES,
                     (uint32_t)(size - TRANSPORT_PLAIN_HEADER_BYTES)};
    return true;
}

bool transport_wrap(ENetPeer *peer, size_t size, uint8_t header[TRANSPORT_PLAIN_HEADER_BYTES])
{
    /* When the numbers run out, ENet sends one packet reliably and starts them again. */
    if (!is_open(peer) ||
        peer->channels[CHANNEL_SNAPSHOTS].outgoingUnreliableSequenceNumber == UINT16_MAX)
        return false;
    ENetChannel *channel = &peer->channels[CHANNEL_SNAPSHOTS];
    channel->outgoingUnreliableSequenceNumber++;
    uint16_t address = ENET_HOST_TO_NET_16(
        (uint16_t)(peer->outgoingPeerID | peer->outgoingSessionID
                                              << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    ENetProtocolSendUnreliable command = {
        {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, CHANNEL_SNAPSHOTS,
         ENET_HOST_TO_NET_16(channel->outgoingReliableSequenceNumber)},
        ENET_HOST_TO_NET_16(channel->outgoingUnreliableSequenceNumber),
        ENET_HOST_TO_NET_16((uint16_t)size)};
    memcpy(header, &address, sizeof address);
    memcpy(header + sizeof address, &command, sizeof command);
    return true;
}

bool transport_ping_early(ENetPeer *peer)
{
    bool due = peer->state == ENET_PEER_STATE_CONNECTED &&
               ENET_TIME_DIFFERENCE(peer->host->serviceTime, peer->lastReceiveTime) >=
                   PING_EVERY_MS - PING_EARLY_MS &&
               enet_list_empty(&peer->sentReliableCommands);
    if (due)
        enet_peer_ping(peer);
    return due;
}

void transport_count(ENetHost *host, Traffic *totals)
{
    totals->bytes_in += host->totalReceivedData;
    totals->bytes_out += host->totalSentData;
    totals->datagrams_in += host->totalReceivedPackets;
    totals->datagrams_out += host->totalSentPackets;
    host->totalReceivedData = host->totalSentData = 0;
    host->totalReceivedPackets = host->totalSentPackets = 0;
}
