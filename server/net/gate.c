#include "net/gate.h"

#include <errno.h>
#include <linux/filter.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/prefetch.h"
#include "base/rng.h"

enum {
    /* Slots beyond the limit, for takeovers and for telling newcomers that the server is full. */
    SPARE_PEERS = 64,
    SPARE_PEERS_AN_ADDRESS = 8,
    CONNECTS_A_SECOND = 1000, /* From one address, which a load test or a proxy may be. */
    /* From all together. Each costs a look at every peer. */
    ALL_CONNECTS_A_SECOND = 5000,
    ALL_CONNECTS_AT_ONCE = 1000,
    /* ENet's own commands count too, such as pings, which it answers and never reports. */
    COMMANDS_A_SECOND = 5000,
    /* In a handshake, each datagram can be a guess at its sequence number. */
    HANDSHAKE_DATAGRAMS_A_SECOND = 20,
    WAITING_MOST_BYTES = 8192,
    WAITING_MOST_PACKETS = 256,
    UDP_HEADER_BYTES = 8,
};

void gate_set_in_use(Gate *gate, size_t count)
{
    gate->host->peerCount = gate->in_use = count;
}

static void stir(Gate *gate, ENetPeer *peer)
{
    GatePlace *place = gate_place(gate, peer);
    if (!place->stirred)
        ARRAY_PUSH(gate->stirred, peer);
    place->stirred = true;
}

static bool drop(Gate *gate, DropReason reason)
{
    gate->dropped[reason]++;
    return false;
}

/* ENet would refuse it too, but would not say so. */
static bool address_has_its_share(const ENetHost *host)
{
    size_t count = 0;
    for (size_t i = 0; host->duplicatePeers <= host->peerCount && i < host->peerCount; i++)
        count += host->peers[i].state != ENET_PEER_STATE_DISCONNECTED &&
                 host->peers[i].address.host == host->receivedAddress.host;
    return count >= host->duplicatePeers;
}

/* The one that ENet will give to the next connect. */
static ENetPeer *first_free(Gate *gate)
{
    ENetPeer *peers = gate->host->peers;
    for (size_t i = 0; i < gate->in_use; i++)
        if (peers[i].state == ENET_PEER_STATE_DISCONNECTED)
            return &peers[i];
    if (gate->in_use == gate->capacity)
        return NULL;
    gate_set_in_use(gate, gate->in_use + 1);
    return &peers[gate->in_use - 1];
}

static bool admits_connect(Gate *gate)
{
    const uint64_t cost_us = 1000000 / ALL_CONNECTS_A_SECOND;
    uint16_t bucket = rng_scramble(gate->salt + gate->host->receivedAddress.host) % GATE_BUCKETS;
    if (!allowance_take(&gate->connects[bucket], CONNECTS_A_SECOND, gate->now_ms) ||
        !allowance_spend(&gate->all_connects, cost_us, ALL_CONNECTS_AT_ONCE * cost_us,
                         gate->now_ms))
        return drop(gate, DROP_CONNECT_RATE);
    if (address_has_its_share(gate->host))
        return drop(gate, DROP_NO_ROOM);
    ENetPeer *peer = first_free(gate);
    if (!peer)
        peer = gate->make_room(gate->owner, bucket);
    if (!peer)
        return drop(gate, DROP_NO_ROOM);
    *gate_place(gate, peer) = (GatePlace){.came_ms = gate->now_ms, .bucket = bucket};
    stir(gate, peer);
    /* ENet's answer would always be number 1, which could be acknowledged unseen. Then a sender who
     * gave another's address could have a map sent there. */
    peer->outgoingReliableSequenceNumber = (uint16_t)randombytes_random();
    return true;
}

/* ENet limits their bytes, but a packet of one byte costs it some 200. */
static bool is_backlogged(ENetPeer *peer)
{
    size_t count = 0;
    for (size_t i = 0; peer->totalWaitingData > WAITING_MOST_PACKETS && i < peer->channelCount; i++)
        count += enet_list_size(&peer->channels[i].incomingReliableCommands) +
                 enet_list_size(&peer->channels[i].incomingUnreliableCommands);
    return count > WAITING_MOST_PACKETS;
}

static bool admits_commands(Gate *gate, DatagramFacts facts)
{
    const ENetHost *host = gate->host;
    if (facts.peer >= host->peerCount)
        return drop(gate, DROP_STRAY);
    ENetPeer *peer = &host->peers[facts.peer];
    GatePlace *place = gate_place(gate, peer);
    prefetch(place);
    prefetch(&peer->totalWaitingData);
    if (peer->state == ENET_PEER_STATE_DISCONNECTED ||
        peer->address.host != host->receivedAddress.host ||
        peer->address.port != host->receivedAddress.port)
        return drop(gate, DROP_STRAY);
    uint64_t cost_us = peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT
                           ? 1000000 / HANDSHAKE_DATAGRAMS_A_SECOND
                           : (uint64_t)facts.commands * (1000000 / COMMANDS_A_SECOND);
    if (place->backlogged || !allowance_spend(&place->commands, cost_us, 1000000, gate->now_ms))
        return drop(gate, DROP_FLOOD);
    place->backlogged = is_backlogged(peer);
    return !place->backlogged || drop(gate, DROP_FLOOD);
}

/* Whether ENet is to read the datagram. */
static bool passes_on(Gate *gate, const uint8_t *bytes, size_t size)
{
    DatagramFacts facts = transport_survey(bytes, size, false);
    if (facts.sort == DATAGRAM_BAD)
        return drop(gate, DROP_MALFORMED);
    if (facts.sort == DATAGRAM_CONNECT && facts.peer == ENET_PROTOCOL_MAXIMUM_PEER_ID)
        return admits_connect(gate);
    if (!admits_commands(gate, facts))
        return false;
    ENetPeer *peer = &gate->host->peers[facts.peer];
    Span packet;
    if (!transport_unwrap(peer, bytes, size, &packet)) {
        stir(gate, peer);
        return true;
    }
    ARRAY_PUSH(gate->plain, (PlainPacket){facts.peer, gate->plain_bytes.length, packet.size});
    text_add_bytes(&gate->plain_bytes, packet.bytes, packet.size);
    return false;
}

static int intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    Gate *gate = host->compressor.context;
    host->peerCount = gate->in_use;
    if (passes_on(gate, host->receivedData, host->receivedDataLength))
        return 0;
    host->peerCount = 0; /* For the pass that follows the reading. */
    return 1;
}

int gate_service(Gate *gate, bool thorough, ENetEvent *event)
{
    ENetHost *host = gate->host;
    gate->plain.count = 0;
    text_clear(&gate->plain_bytes);
    /* Or after each connect ENet would tell every peer of a bandwidth limit, and we have none. */
    host->recalculateBandwidthLimits = 0;
    /* ENet goes through the peers before it reads, and again after. With none, that is free. */
    host->peerCount = thorough ? gate->in_use : 0;
    int result = enet_host_service(host, event, 0);
    host->peerCount = gate->in_use;
    return result;
}

/* ENet can flush only a whole host, so each peer in turn is made the host's only one. */
void gate_answer(Gate *gate)
{
    ENetHost *host = gate->host;
    ENetPeer *all = host->peers;
    host->peerCount = 1;
    for (uint32_t i = 0; i < gate->stirred.count; i++) {
        host->peers = gate->stirred.items[i];
        gate->places[host->peers - all].stirred = false;
        enet_host_flush(host);
    }
    gate->stirred.count = 0;
    host->peers = all;
    host->peerCount = gate->in_use;
}

/* An empty or oversized datagram would end ENet's pass over the socket, unseen by `intercept`. So
 * the kernel drops the first sort, and cuts the second to a byte, which is malformed. */
static void filter_sizes(ENetSocket socket)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_LEN, 0),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER_BYTES + ENET_PROTOCOL_MAXIMUM_MTU, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, UDP_HEADER_BYTES + 1),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, UDP_HEADER_BYTES, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, UINT32_MAX),
        BPF_STMT(BPF_RET | BPF_K, 0),
    };
    struct sock_fprog program = {COUNT_OF(steps), steps};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &program, sizeof program);
}

static void size_buffers(ENetSocket socket, uint32_t kilobytes, const Log *log)
{
    int bytes = (int)MIN((uint64_t)kilobytes * 1024, INT32_MAX / 2), given = 0;
    socklen_t size = sizeof given;
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, bytes);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, bytes);
    /* Linux reports double what it granted. */
    if (getsockopt(socket, SOL_SOCKET, SO_RCVBUF, &given, &size) == 0 && given / 2 < bytes)
        log_write(log, LOG_INFO,
                  "the socket's buffer is %d KB, not %u; for hundreds of clients, raise "
                  "net.core.rmem_max and net.core.wmem_max",
                  given / 2048, kilobytes);
}

static bool find_address(const char *text, ENetAddress *found, Text *error)
{
    Address address;
    if (!address_parse(span_of(text), &address)) {
        text_add(error, "cannot listen on `%s`: write it as HOST:PORT", text);
        return false;
    }
    found->port = address.port;
    if (enet_address_set_host(found, address.host) == 0)
        return true;
    text_add(error, "cannot listen on %s: `%s` has no IPv4 address", text, address.host);
    return false;
}

bool gate_open(Gate *gate, const Settings *settings, const Log *log, Text *error)
{
    ENetAddress address = {0};
    if (sodium_init() < 0 || enet_initialize() != 0) {
        text_add(error, "cannot start libsodium and ENet");
        return false;
    }
    if (!find_address(settings->listen, &address, error))
        return false;
    size_t peers = MIN((size_t)settings->max_clients + SPARE_PEERS, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    ENetHost *host = enet_host_create(&address, peers, CHANNEL_COUNT, 0, 0);
    if (!host) {
        text_add(error, "cannot listen on UDP %s: %s", settings->listen, strerror(errno));
        return false;
    }
    *gate = (Gate){.host = host, .capacity = peers, .places = NEW(GatePlace, peers)};
    gate_set_in_use(gate, 0);
    randombytes_buf(&gate->salt, sizeof gate->salt);
    host->mtu = TRANSPORT_MTU;
    /* This limits our sends too. With fragments dropped, nothing large can come in. */
    host->maximumPacketSize = WIRE_SERVER_MAX_BYTES;
    host->maximumWaitingData = WAITING_MOST_BYTES;
    if (settings->max_clients_per_address)
        host->duplicatePeers = (size_t)settings->max_clients_per_address + SPARE_PEERS_AN_ADDRESS;
    /* A host has no user pointer. A compressor with no functions is never called, and has one. */
    enet_host_compress(host, &(ENetCompressor){.context = gate});
    host->intercept = intercept;
    filter_sizes(host->socket);
    size_buffers(host->socket, settings->socket_buffer_kb, log);
    return true;
}

void gate_close(Gate *gate)
{
    enet_host_destroy(gate->host);
    free(gate->places);
    free(gate->stirred.items);
    free(gate->plain.items);
    text_free(&gate->plain_bytes);
    gate->host = NULL;
}
