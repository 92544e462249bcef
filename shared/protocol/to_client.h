/* to_client.h: the small reliable messages that a server sends. */
#pragma once
#include "base/fix.h"
#include "protocol/protocol.h"

typedef struct {
    uint32_t reason; /* A CloseReason. */
    Span text;
    bool retry;
    Span redirect;        /* "HOST:PORT", or empty. */
    Span world, referral; /* For the next hello, unless `world` is empty. */
} Closed;

void closed_encode(Text *out, const Closed *closed);
Closed closed_decode(Reader *reader);

typedef struct {
    Span name;
    uint32_t players, max_players;
    bool open;
    /* A world with copies stands for them all, and is followed by one Listing for each. Those have
     * no name, and only their `players` and `open` travel. */
    uint32_t copies;
} Listing;

typedef ARRAY(Listing) Listings;

void worlds_encode(Text *out, const Listings *worlds);
void worlds_decode(Reader *reader, Listings *worlds);

enum { WELCOME_MAX_FALLBACKS = 8 };

/* Both take up to WELCOME_MAX_FALLBACKS. The second returns how many there are. */
void fallbacks_encode(Text *out, const Span *addresses, uint32_t count);
uint32_t fallbacks_decode(Reader *reader, Span *addresses);

typedef struct {
    Span world, name;
    uint32_t tick_rate, tick;
    Fix view_radius;
    bool by_sight; /* `visibility` is "sight". */
    int32_t width, height;
    Span map_id;
    bool map_follows;
    uint64_t last_action, saved_action;
    bool saving, hunger, players_hurt_players;
    Span fallbacks[WELCOME_MAX_FALLBACKS];
    uint32_t fallback_count;
} Welcome;

void welcome_encode(Text *out, const Welcome *welcome);
Welcome welcome_decode(Reader *reader);

void inventory_encode(Text *out, uint32_t tick, const WireStacks *stacks);
/* Returns the tick. */
uint32_t inventory_decode(Reader *reader, WireStacks *stacks);

/* Stacks as they appear within other messages. `lent` is left out when it is 0. */
void stacks_encode(Text *out, const WireStack *stacks, uint32_t count);
/* Appends to `stacks`. */
void stacks_decode(Reader *reader, Value list, WireStacks *stacks);

typedef struct {
    uint32_t tick;
    uint64_t number;
    uint16_t action, outcome;
    uint32_t other;
} WireOutcome;

void outcome_encode(Text *out, const WireOutcome *outcome);
WireOutcome outcome_decode(Reader *reader);

void saved_encode(Text *out, uint64_t last_action);
uint64_t saved_decode(Reader *reader);

void saving_encode(Text *out, bool saving);
bool saving_decode(Reader *reader);

typedef struct {
    uint32_t tick, by;
} Died;

void died_encode(Text *out, Died died);
Died died_decode(Reader *reader);

/* The client's moves have all been waiting that many ticks longer than they need. */
void early_encode(Text *out, uint32_t ticks);
uint32_t early_decode(Reader *reader);

typedef struct {
    bool paused;
    uint32_t tick; /* The last that the world has taken. */
} Paused;

void paused_encode(Text *out, Paused paused);
Paused paused_decode(Reader *reader);
