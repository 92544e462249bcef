/* lobby.h: the admin port's connections. When there are too many, the one that has gone longest
 * without an answer is closed, so that idle and slow clients cannot keep a health check out. */
#pragma once
#include <stdbool.h>

enum {
    /* With so many held, only what is answered at once is taken. So some can always make way. */
    LOBBY_BUSY = 224,
    LOBBY_CROWD = 256,
    /* The rest are for newcomers, while those that make way for them are closing. */
    LOBBY_PLACES = LOBBY_CROWD + 64,
};

typedef struct Lobby Lobby;
typedef struct Tenant Tenant;

Lobby *lobby_create(void);
void lobby_destroy(Lobby *lobby);

/* The socket must stay open until lobby_leave. It pauses when few places are left, so that
 * newcomers wait in the kernel's queue, and are not turned away, while others are closing. */
Tenant *lobby_enter(Lobby *lobby, int socket);
void lobby_leave(Tenant *tenant);

/* From here until lobby_release it is not closed. False if it already has been. */
bool lobby_hold(Tenant *tenant);
void lobby_release(Tenant *tenant);
unsigned lobby_held(Lobby *lobby);
