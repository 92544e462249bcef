/* route.h: where a client tries to join next, how soon, and how long it waits for an answer. It
 * reads no clock and no socket. */
#pragma once
#include "base/rng.h"
#include "client/hosts.h"
#include "protocol/to_client.h"

enum { ROUTE_SILENCE_MS = 2000, ROUTE_MOST_GIVEN = 16 };

/* Set the first three and zero the rest. */
typedef struct {
    HostCache *hosts;
    bool look_up_names;
    Rng rng;

    ARRAY(Address) given;     /* As the options wrote them. */
    ARRAY(ENetAddress) homes; /* What those stood for at the start. */
    ARRAY(Address) fallbacks;
    /* The address to try, the last that it played at, and the last that sent it elsewhere. The
     * latter two have port 0 until there is one. */
    ENetAddress current, played, guide;
    uint32_t turn;
    uint64_t trying_since_ms, next_try_ms;
    bool answered; /* Some server has, and its handshake took this long. */
    uint32_t handshake_ms;
    uint32_t waits, silences;    /* Since it last played. */
    uint32_t redirects, put_off; /* Answers of each sort in a row. */
} Route;

/* `servers` is a list with commas. False after adding the cause to `error`. */
bool route_start(Route *route, const char *servers, Text *error);
void route_free(Route *route);

void route_set_fallbacks(Route *route, const Span *addresses, uint32_t count);
void route_note_handshake(Route *route, uint32_t took_ms);
/* It plays at `current`. True if it last played elsewhere. */
bool route_note_playing(Route *route);

/* How long to wait for `current` to answer a connect. */
uint32_t route_patience_ms(const Route *route);
/* Whether none has answered yet, and another that was given has not been tried. */
bool route_has_untried(const Route *route);
/* Sets `current` and `next_try_ms` after a connection or an attempt has ended. True if it follows
 * a redirect. It may look up one host name. */
bool route_choose(Route *route, const Closed *why, bool was_playing, uint64_t now_ms);
