/* durability.h: whether what a Redis has confirmed will last. The calls on a link concern the node
 * that gave the link's last reply. */
#pragma once
#include "store/link.h"

/* Warns of settings under which it can lose what it has confirmed. */
void durability_check(Link *link, const Log *log);

/* How many replicas must have a write before it counts as saved, and how long to wait for them. */
typedef struct {
    uint32_t replicas, wait_ms;
} Quorum;

Quorum durability_quorum(const Settings *settings);

typedef enum {
    REPLICAS_ENOUGH,
    REPLICAS_TOO_FEW, /* The link is open, and its `error` says how many there are. */
    REPLICAS_FAILED,  /* So has the link. */
} Replication;

/* Waits until the replicas have all that the primary had at this connection's last write. That
 * must be the call before this one: a connection that has written nothing waits for nothing. */
Replication durability_await(Link *link, Quorum quorum);
