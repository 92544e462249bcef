/* conduit.h: stands in for ENet's traffic, so that a Net or a client runs as it is with no socket.
 * Every host in a fuzz program loses its socket as it is made, so no input can send anything. */
#pragma once
#include "fuzz/rig/fuzz.h"
#include "protocol/transport.h"

typedef void ConduitListener(ENetPeer *peer, FuzzBytes message);

/* It gets each message that is sent, which then counts as acknowledged. */
void conduit_listen(ConduitListener *listener);
/* The host that was made last. */
ENetHost *conduit_host(void);
/* The next service of a host gives this event. `message` is for ENET_EVENT_TYPE_RECEIVE. */
void conduit_post(ENetEventType type, ENetPeer *peer, FuzzBytes message);
/* Drops the event if no service has taken it. */
void conduit_clear(void);
