#include "client/hosts.h"

#include <netdb.h>
#include <stdio.h>

/* Short, since a server that is replaced may keep its name and change its address. */
enum { KEPT_FOR_MS = 5000 };

uint32_t hosts_look_up(const char *name, uint32_t ips[HOST_MOST_ADDRESSES])
{
    const struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(name, NULL, &wanted, &found) != 0)
        return 0;
    uint32_t count = 0;
    for (const struct addrinfo *at = found; at && count < HOST_MOST_ADDRESSES; at = at->ai_next)
        ips[count++] = ((const struct sockaddr_in *)at->ai_addr)->sin_addr.s_addr;
    freeaddrinfo(found);
    return count;
}

uint32_t hosts_find(HostCache *cache, const char *name, uint64_t now_ms)
{
    for (uint32_t i = cache->count; i-- > 0;) {
        if (cache->items[i].until_ms <= now_ms)
            cache->items[i] = cache->items[--cache->count];
        else if (strcmp(cache->items[i].name, name) == 0)
            return cache->items[i].ip;
    }
    uint32_t ips[HOST_MOST_ADDRESSES];
    KnownHost host = {.ip = hosts_look_up(name, ips) ? ips[0] : 0,
                      .until_ms = now_ms + KEPT_FOR_MS};
    snprintf(host.name, sizeof host.name, "%s", name);
    ARRAY_PUSH(*cache, host);
    return host.ip;
}
