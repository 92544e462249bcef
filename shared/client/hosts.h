/* hosts.h: host names, and what they lately stood for. A look-up blocks, so the clients that share
 * a map cache share these too, and a thousand that are sent to one name look it up once. */
#pragma once
#include "protocol/transport.h"

enum { HOST_MOST_ADDRESSES = 8 };

typedef struct {
    char name[sizeof((Address *)0)->host];
    uint32_t ip; /* Or 0: it has none. */
    uint64_t until_ms;
} KnownHost;

typedef ARRAY(KnownHost) HostCache;

/* Its IPv4 addresses, in network order, and how many they are. */
uint32_t hosts_look_up(const char *name, uint32_t ips[HOST_MOST_ADDRESSES]);
/* The first of them, or 0. */
uint32_t hosts_find(HostCache *cache, const char *name, uint64_t now_ms);
