/* shaper.h: a bad network between an ENet host and its one peer.
 *
 * ENet has no hook for what it sends, and no way to be handed a datagram. So its peer is given the
 * address of the host's own socket, and both ways run through that: no second socket, no thread. */
#pragma once
#include "base/rng.h"
#include "protocol/transport.h"

typedef struct {
    uint64_t due_ms;
    bool outward;
    uint32_t size;
    uint8_t *bytes;
} Delayed;

/* Zeroed is a good network. */
typedef struct {
    double loss; /* From 0 to 1. */
    uint32_t latency_ms, jitter_ms;
    Rng rng;
    /* Of the connection of the moment. `host` is NULL while that is left alone. */
    ENetHost *host;
    ENetAddress own, server;
    uint64_t now_ms;
    ARRAY(Delayed) delayed; /* The soonest first. */
} Shaper;

/* Call it before each service of the host. It takes the connection over once there is any harm
 * to do, and passes on what is due. */
void shaper_pump(Shaper *shaper, ENetHost *host, uint64_t now_ms);
/* For the host's `intercept`: true when it has kept the datagram from ENet. */
bool shaper_intercept(Shaper *shaper, ENetHost *host);
/* Forgets what is on its way. What the host sends next goes out at once, or is lost. */
void shaper_let_go(Shaper *shaper);
/* When a pump next has something to pass on, or UINT64_MAX. */
uint64_t shaper_due_ms(const Shaper *shaper);
