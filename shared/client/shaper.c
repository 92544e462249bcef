#include "client/shaper.h"

#include <stdlib.h>

enum {
    /* On a datagram of the server's that has done its waiting. It is ENet's flag for compression,
     * which neither end uses. */
    RETURNING = ENET_PROTOCOL_HEADER_FLAG_COMPRESSED >> 8,
    LOSSES_AN_ODDITY = 5, /* So many are lost for each one doubled, and each one held back. */
    HELD_BACK_MS = 100,
    DELAYED_MOST = 4096, /* As a router's queue, it drops what does not fit. */
    READS_A_PUMP = 256,
};

static bool chance(Shaper *shaper, double odds)
{
    return (double)(rng_next(&shaper->rng) >> 11) * 0x1p-53 < odds;
}

static bool same_address(const ENetAddress *a, const ENetAddress *b)
{
    return a->host == b->host && a->port == b->port;
}

static void hold(Shaper *shaper, bool outward, const uint8_t *bytes, size_t size, int32_t wait_ms)
{
    if (shaper->delayed.count == DELAYED_MOST)
        return;
    Delayed added = {shaper->now_ms + (uint64_t)MAX(wait_ms, 0), outward, (uint32_t)size,
                     memcpy(NEW(uint8_t, size), bytes, size)};
    ARRAY_PUSH(shaper->delayed, added);
    Delayed *at = &shaper->delayed.items[shaper->delayed.count - 1];
    for (; at > shaper->delayed.items && at[-1].due_ms > added.due_ms; at--)
        *at = at[-1];
    *at = added;
}

static void carry(Shaper *shaper, bool outward, const uint8_t *bytes, size_t size)
{
    if (chance(shaper, shaper->loss))
        return;
    int32_t jitter_ms = (int32_t)shaper->jitter_ms;
    for (int copies = 1 + chance(shaper, shaper->loss / LOSSES_AN_ODDITY); copies > 0; copies--) {
        int32_t wait_ms = (int32_t)(shaper->latency_ms + outward) / 2;
        wait_ms += rng_between(&shaper->rng, -jitter_ms, jitter_ms);
        wait_ms += chance(shaper, shaper->loss / LOSSES_AN_ODDITY) ? HELD_BACK_MS : 0;
        hold(shaper, outward, bytes, size, wait_ms);
    }
}

static void take(Shaper *shaper, const ENetAddress *from, const uint8_t *bytes, size_t size)
{
    bool own = same_address(from, &shaper->own);
    if (own && (bytes[0] & RETURNING))
        hold(shaper, false, bytes, size, 0);
    else if (own || (same_address(from, &shaper->server) && !(bytes[0] & RETURNING)))
        carry(shaper, own, bytes, size);
}

static void collect(Shaper *shaper)
{
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer = {.data = bytes, .dataLength = sizeof bytes};
    for (int i = 0; i < READS_A_PUMP; i++) {
        ENetAddress from;
        int size = enet_socket_receive(shaper->host->socket, &from, &buffer, 1);
        if (size <= 0)
            return;
        take(shaper, &from, bytes, (size_t)size);
    }
}

static void pass_on(Shaper *shaper)
{
    Delayed *delayed = shaper->delayed.items;
    uint32_t sent = 0;
    for (; sent < shaper->delayed.count && delayed[sent].due_ms <= shaper->now_ms; sent++) {
        Delayed *one = &delayed[sent];
        one->bytes[0] |= one->outward ? 0 : RETURNING;
        enet_socket_send(shaper->host->socket, one->outward ? &shaper->server : &shaper->own,
                         &(ENetBuffer){.data = one->bytes, .dataLength = one->size}, 1);
        free(one->bytes);
    }
    shaper->delayed.count -= sent;
    if (sent)
        memmove(delayed, delayed + sent, shaper->delayed.count * sizeof *delayed);
}

void shaper_pump(Shaper *shaper, ENetHost *host, uint64_t now_ms)
{
    if (!shaper->host) {
        if (shaper->loss == 0 && !shaper->latency_ms && !shaper->jitter_ms)
            return;
        shaper->host = host;
        shaper->server = host->peers[0].address;
        shaper->own = (ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK), host->address.port};
        host->peers[0].address = shaper->own;
    }
    shaper->now_ms = now_ms;
    collect(shaper);
    pass_on(shaper);
}

bool shaper_intercept(Shaper *shaper, ENetHost *host)
{
    if (!shaper->host || host->receivedDataLength == 0)
        return false;
    if (same_address(&host->receivedAddress, &shaper->own) && (host->receivedData[0] & RETURNING)) {
        host->receivedData[0] &= (uint8_t)~RETURNING;
        return false;
    }
    take(shaper, &host->receivedAddress, host->receivedData, host->receivedDataLength);
    /* As far as the traffic figures go, it has not arrived. */
    host->totalReceivedData -= (uint32_t)host->receivedDataLength;
    host->totalReceivedPackets--;
    return true;
}

void shaper_let_go(Shaper *shaper)
{
    if (shaper->host && !chance(shaper, shaper->loss))
        shaper->host->peers[0].address = shaper->server;
    shaper->host = NULL;
    while (shaper->delayed.count)
        free(shaper->delayed.items[--shaper->delayed.count].bytes);
    free(shaper->delayed.items);
    shaper->delayed.items = NULL;
    shaper->delayed.capacity = 0;
}

uint64_t shaper_due_ms(const Shaper *shaper)
{
    return shaper->delayed.count ? shaper->delayed.items[0].due_ms : UINT64_MAX;
}
