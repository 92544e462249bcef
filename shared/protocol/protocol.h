/* protocol.h: the numbers that both ends agree on. docs/protocol.md is the full account.
 *
 * Throughout this folder, an encoder appends to `out`, and a decoder leaves its verdict in the
 * Reader and borrows its spans from the packet. */
#pragma once
#include "base/memory.h"
#include "protocol/reader.h"

#define PROTOCOL_VERSION 1
#define PROTOCOL_USUAL_PORT 7777

typedef enum {
    /* To the server. */
    MESSAGE_HELLO = 1,
    MESSAGE_LIST_WORLDS,
    MESSAGE_INPUT,
    MESSAGE_SAY,
    /* To the client. */
    MESSAGE_CLOSED = 32,
    MESSAGE_WORLDS,
    MESSAGE_WELCOME,
    MESSAGE_CATALOGUE,
    MESSAGE_MAP,
    MESSAGE_SNAPSHOT,
    MESSAGE_INVENTORY,
    MESSAGE_OUTCOME,
    MESSAGE_SAVED,
    MESSAGE_SAVING,
    MESSAGE_DIED,
    MESSAGE_CONDITION,
    MESSAGE_SKY,
    MESSAGE_CHAT,
    MESSAGE_EARLY,
    MESSAGE_PAUSED,
    MESSAGE_FALLBACKS,
} MessageType;

enum {
    WIRE_NAME_MAX_BYTES = 32,
    WIRE_SECRET_MIN_BYTES = 16,
    WIRE_SECRET_MAX_BYTES = 64,
    WIRE_MAP_ID_MAX_BYTES = 64,
    WIRE_REFERRAL_MAX_BYTES = 64,
    WIRE_REWIND_MS = 250, /* How far back an attack is judged, at the most. */
    WIRE_TEXT_MAX_BYTES = 1024,
    WIRE_INDEX_MAX = 65534,       /* Of a row of the catalogue. */
    WIRE_CLIENT_MAX_BYTES = 1100, /* The largest message that a client may send. */
    WIRE_SERVER_MAX_BYTES = 4 << 20,
};

typedef struct {
    uint16_t item;
    int32_t count, lent;
} WireStack;

typedef ARRAY(WireStack) WireStacks;
