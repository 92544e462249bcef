/* call.h: requests to other processes' admin ports, made with libcurl on the caller's own thread.
 * Each has a connection of its own and is sent at most once, so that its failure can be judged. */
#pragma once
#include "admin/http.h"

/* A request that is passed on names the process that it is meant for, and who asked. */
#define RELAY_HEADER "Gloam-Relay-To"
#define CALLER_HEADER "Gloam-Relay-For"

/* Once for each Admin, from the thread that makes it. False if libcurl does not start. */
bool calls_init(void);
void calls_cleanup(void);

/* Any number of calls on behalf of one request, whose credentials, idempotency key and address it
 * copies. It may outlast the request. */
typedef struct Calls Calls;
Calls *calls_open(const Request *request);
void calls_close(Calls *calls); /* End its calls first. */
/* Moves all its calls on. It waits for news of any, but no longer than this. */
void calls_turn(Calls *calls, int most_ms);

typedef struct {
    char *process;     /* The id of the one called. */
    char *label;       /* Its name and id, for messages. */
    Text body;         /* What has come so far. The owner may take from it. */
    uint64_t heard_ms; /* When that last grew, or the call began. */
    bool over;
    bool sent;       /* Some of the request may have arrived. */
    unsigned status; /* Once it is over: that of a whole answer from an admin port, or 0. */
    Text failure;    /* With status 0, why. */
    struct Transfer *transfer;
} Call;

/* `target` is a path and a query, fit for a URL. `body` may be NULL. Only the member's address in
 * the registry is contacted: no proxy is used, and no redirect is followed. */
Call *call_start(Calls *calls, const FleetMember *member, const char *method, const char *target,
                 const Text *body);
void call_give_up(Call *call, const char *why);
void call_end(Call *call); /* Accepts NULL. */

/* Adds the `error` of its answer, or its failure. */
void call_add_cause(const Call *call, Text *cause);
