/* gate.h: the ENet host, and what stands between it and raw datagrams. */
#pragma once
#include "net/allowance.h"
#include "net/net.h"
#include "protocol/transport.h"

/* Addresses are told apart by a salted hash, so that no table grows with them. */
enum { GATE_BUCKETS = 4096 };

/* One for each of the host's peers, at the same index. */
typedef struct {
    Allowance commands;
    uint64_t came_ms; /* When its connect did. */
    uint16_t bucket;
    bool stirred;    /* It is listed in the Gate's `stirred`. */
    bool backlogged; /* ENet holds too much of what it sent, waiting for something earlier. */
} GatePlace;

/* A packet that needed nothing of ENet. */
typedef struct {
    uint32_t peer, offset, size;
} PlainPacket;

typedef struct {
    /* ENet goes through all of a host's `peerCount` several times in each call. So that counts only
     * as far as the last peer in use, and the rest are free. */
    ENetHost *host;
    size_t capacity, in_use;
    ARRAY(ENetPeer *) stirred; /* Those of which ENet has read a datagram, and may owe an answer. */
    /* From the last gate_service. They came before any of its events. */
    ARRAY(PlainPacket) plain;
    Text plain_bytes;
    uint64_t now_ms; /* Its owner keeps this up to date. */
    uint64_t dropped[DROP_REASON_COUNT];
    uint64_t salt;
    Allowance all_connects, connects[GATE_BUCKETS];
    GatePlace *places;
    /* Asked when every peer is taken. It returns one that it has reset, or NULL. */
    ENetPeer *(*make_room)(Net *owner, uint16_t newcomers_bucket);
    Net *owner;
} Gate;

/* The gate must not move while it is open. False after adding the cause to `error`. */
bool gate_open(Gate *gate, const Settings *settings, const Log *log, Text *error);
void gate_close(Gate *gate);

static inline GatePlace *gate_place(const Gate *gate, const ENetPeer *peer)
{
    return &gate->places[peer - gate->host->peers];
}

/* As enet_host_service with no wait. Unless it is `thorough`, it may only read: it need not send
 * what is queued, nor repeat what is overdue. */
int gate_service(Gate *gate, bool thorough, ENetEvent *event);
/* Sends what is queued for the peers that gate_service has heard from through ENet. */
void gate_answer(Gate *gate);
/* The peers from that one on are free. */
void gate_set_in_use(Gate *gate, size_t count);
