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
    bool backlogged; /* ENet holds too much of what it sent, waiting for something earlier. */
} GatePlace;

typedef struct {
    ENetHost *host;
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

GatePlace *gate_place(const Gate *gate, const ENetPeer *peer);
