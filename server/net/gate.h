/* gate.h: the ENet host, and what stands between it and raw datagrams. */
#pragma once
#include "base/log.h"
#include "defs/settings.h"
#include "protocol/transport.h"

/* So many a second, of which a second's worth can be saved up. Zeroed is full. */
typedef struct {
    uint64_t spent_until_us;
} Allowance;

bool allowance_take(Allowance *allowance, uint32_t each_second, uint64_t now_ms);

typedef struct {
    ENetHost *host;
    uint64_t now_ms;                    /* Its owner keeps this up to date. */
    uint64_t dropped, connects_dropped; /* The first includes the second. */
    uint64_t salt;
    Allowance connects[256]; /* By a hash of the address. */
} Gate;

/* The gate must not move while it is open. False after adding the cause to `error`. */
bool gate_open(Gate *gate, const Settings *settings, const Log *log, Text *error);
void gate_close(Gate *gate);
