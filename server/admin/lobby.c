#include "admin/lobby.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>

#include "base/memory.h"

enum { CRAMPED = (LOBBY_CROWD + LOBBY_PLACES) / 2, PAUSE_NS = 20000000 };

struct Tenant {
    Lobby *lobby;
    int socket;
    uint64_t turn; /* Of its coming or its last answer. */
    bool held, closed;
};

struct Lobby {
    pthread_mutex_t lock; /* Guards all below, and the tenants. */
    ARRAY(Tenant *) all;
    uint64_t turns;
};

Lobby *lobby_create(void)
{
    Lobby *lobby = NEW(Lobby, 1);
    pthread_mutex_init(&lobby->lock, NULL);
    return lobby;
}

void lobby_destroy(Lobby *lobby)
{
    pthread_mutex_destroy(&lobby->lock);
    free((void *)lobby->all.items);
    free(lobby);
}

static void make_way(Lobby *lobby)
{
    Tenant *idlest = NULL;
    uint32_t open = 0;
    for (uint32_t i = 0; i < lobby->all.count; i++) {
        Tenant *one = lobby->all.items[i];
        open += !one->closed;
        if (!one->closed && !one->held && (!idlest || one->turn < idlest->turn))
            idlest = one;
    }
    if (open < LOBBY_CROWD || !idlest)
        return;
    idlest->closed = true;
    shutdown(idlest->socket, SHUT_RDWR);
}

Tenant *lobby_enter(Lobby *lobby, int socket)
{
    Tenant *tenant = NEW(Tenant, 1);
    pthread_mutex_lock(&lobby->lock);
    make_way(lobby);
    *tenant = (Tenant){.lobby = lobby, .socket = socket, .turn = ++lobby->turns};
    ARRAY_PUSH(lobby->all, tenant);
    bool cramped = lobby->all.count > CRAMPED;
    pthread_mutex_unlock(&lobby->lock);
    if (cramped)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NS}, NULL);
    return tenant;
}

void lobby_leave(Tenant *tenant)
{
    Lobby *lobby = tenant->lobby;
    pthread_mutex_lock(&lobby->lock);
    for (uint32_t i = 0; i < lobby->all.count; i++)
        if (lobby->all.items[i] == tenant)
            lobby->all.items[i] = lobby->all.items[--lobby->all.count];
    pthread_mutex_unlock(&lobby->lock);
    free(tenant);
}

bool lobby_hold(Tenant *tenant)
{
    pthread_mutex_lock(&tenant->lobby->lock);
    bool open = tenant->held = !tenant->closed;
    pthread_mutex_unlock(&tenant->lobby->lock);
    return open;
}

unsigned lobby_held(Lobby *lobby)
{
    unsigned count = 0;
    pthread_mutex_lock(&lobby->lock);
    for (uint32_t i = 0; i < lobby->all.count; i++)
        count += lobby->all.items[i]->held;
    pthread_mutex_unlock(&lobby->lock);
    return count;
}

void lobby_release(Tenant *tenant)
{
    pthread_mutex_lock(&tenant->lobby->lock);
    tenant->held = false;
    tenant->turn = ++tenant->lobby->turns;
    pthread_mutex_unlock(&tenant->lobby->lock);
}
