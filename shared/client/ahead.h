/* ahead.h: for a thread with thousands of clients, each of which has left the cache by its turn.
 * These ask for a client's memory while others are being served. They change nothing, and are no
 * part of the library's interface. */
#pragma once
#include <stdbool.h>

#include "client/gloam_client.h"

/* Two turns ahead: the client itself. */
void client_prefetch(const GloamClient *client);
/* One turn ahead: what it points to, for a snapshot that has come or else for a move. */
void client_prefetch_parts(const GloamClient *client, bool snapshot);
