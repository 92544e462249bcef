/* tap.h: watches, with MONITOR, what a Redis does for one holder of a world. */
#pragma once
#include "support/stored.h"

typedef struct {
    uint32_t calls;  /* Commands that carried the holder's token. */
    uint32_t writes; /* Commands that those ran, and that change a key. */

    struct redisContext *connection;
    HolderToken holder;
    bool in_call;
} Tap;

/* It sees every command from its return on. */
void tap_open(Tap *tap, uint16_t port, HolderToken holder);
/* Counts all that Redis has run until now. */
void tap_catch_up(Tap *tap);
void tap_close(Tap *tap); /* Accepts a zeroed one. */
