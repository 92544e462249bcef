#include "net/gate.h"

#include <errno.h>
#include <sodium.h>
#include <sys/socket.h>

#include "base/rng.h"

enum {
    /* Slots beyond the limit, for takeovers and for telling newcomers that the server is full. */
    SPARE_PEERS = 64,
    SPARE_PEERS_AN_ADDRESS = 8,
    CONNECTS_A_SECOND = 1000, /* From one address, which a load test or a proxy may be. */
    WAITING_MOST_BYTES = 8192,
};

bool allowance_take(Allowance *allowance, uint32_t each_second, uint64_t now_ms)
{
    uint64_t now_us = now_ms * 1000;
    uint64_t until = MAX(allowance->spent_until_us, now_us) + 1000000 / each_second;
    if (until > now_us + 1000000)
        return false;
    allowance->spent_until_us = until;
    return true;
}

static int intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    Gate *gate = host->compressor.context;
    DatagramSort sort = transport_inspect(host->receivedData, host->receivedDataLength, false);
    bool passes = sort == DATAGRAM_FINE;
    if (sort == DATAGRAM_CONNECT) {
        uint64_t hash = rng_scramble(gate->salt + host->receivedAddress.host);
        passes = allowance_take(&gate->connects[hash % COUNT_OF(gate->connects)], CONNECTS_A_SECOND,
                                gate->now_ms);
        gate->connects_dropped += !passes;
    }
    gate->dropped += !passes;
    return !passes;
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
    *gate = (Gate){.host = host};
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
    size_buffers(host->socket, settings->socket_buffer_kb, log);
    return true;
}

void gate_close(Gate *gate)
{
    enet_host_destroy(gate->host);
    gate->host = NULL;
}
