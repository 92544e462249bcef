/* lobby.h: the admin port's connections. When there are too many, the one that has gone longest
 * without an answer is closed, so that idle and slow clients cannot keep a health check out. */
#pragma once
#include <stdbool.h>

enum {
    LOBBY_CROWD = 256,
    /* The rest are for newcomers, while those that make way for them are closing. */
    LOBBY_PLACES = LOBBY_CROWD + 64,
};

typedef struct Lobby Lobby;
typedef struct Tenant Tenant;

Lobby *lobby_create(void);
void lobby_destroy(Lobby *lobby);

/* The socket must stay open until lobby_leave. */
Tenant *lobby_enter(Lobby *lobby, int socket);
void lobby_leave(Tenant *tenant);

/* From here until lobby_release it is not closed. False if it already has been. */
bool lobby_hold(Tenant *tenant);
void lobby_release(Tenant *tenant);
