/* guard.h: who may use the admin port. */
#pragma once
#include <stdatomic.h>

#include "admin/http.h"

#define GUARD_TOKEN_MIN_BYTES 16

/* The requests refused for one reason. Any thread may read the count. */
typedef struct {
    atomic_uint_fast64_t count, quiet_until_ms;
} GuardRefusals;

typedef struct {
    bool needs_token;
    uint8_t token_hash[32];
    GuardRefusals no_token, wrong_token, foreign, busy;
} Guard;

/* `token` is "" for none. False after adding the cause to `error`. */
bool guard_init(Guard *guard, const char *token, bool on_loopback, Text *error);

/* For a request that may wait. False after setting `refusal`, when too many already do. */
bool guard_has_room(Guard *guard, const Request *request, Answer *refusal);

/* False after setting `refusal`. `open` is the route's. */
bool guard_admits(Guard *guard, const Request *request, bool open, Answer *refusal);
