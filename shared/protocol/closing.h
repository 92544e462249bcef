/* closing.h: why a server refuses or ends a connection. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* The numbers go on the wire. */
typedef enum {
    CLOSE_NONE,
    CLOSE_VERSION,
    CLOSE_MALFORMED,
    CLOSE_BAD_NAME,
    CLOSE_BAD_SECRET,
    CLOSE_NAME_TAKEN,
    CLOSE_NO_SUCH_WORLD,
    CLOSE_NOT_READY,
    CLOSE_FULL,
    CLOSE_NO_GUESTS,
    CLOSE_DENIED,
    CLOSE_TAKEN_OVER,
    CLOSE_SHUTDOWN,
    CLOSE_MOVED,
    CLOSE_TIMEOUT,
    CLOSE_TOO_SLOW,
    CLOSE_FLOOD,
    CLOSE_KICKED,
    CLOSE_BANNED,
    CLOSE_NEEDS_PASSWORD,
    CLOSE_NEEDS_TOKEN,
    CLOSE_THROTTLED,
    CLOSE_REASON_COUNT
} CloseReason;

/* These three take any number, since a later server may have more reasons. */
const char *close_reason_name(uint32_t reason); /* "name_taken" */
const char *close_reason_text(uint32_t reason); /* A sentence for a player. */
/* Whether the client should try again by itself. */
bool close_reason_passes(uint32_t reason);
