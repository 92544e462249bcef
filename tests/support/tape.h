/* tape.h: all that a server sent to one client, taken from the datagrams themselves. */
#pragma once
#include "protocol/snapshot.h"
#include "support/peers.h"

/* Zeroed is blank. The names in its records are not kept. */
typedef struct {
    Text bytes; /* Every datagram, end to end. */
    ARRAY(WireEntity) records;
    ARRAY(WireMotion) motions; /* Of records and of moves. */
    ARRAY(WireEvent) events;
} Tape;

/* Records what passes through the relay from now on. */
void tape_start(Tape *tape, Relay *relay);
void tape_free(Tape *tape);

bool tape_holds_text(const Tape *tape, const char *text);
uint32_t tape_count_records(const Tape *tape, int32_t kind);
