/* dispatch.h: carries out the orders that are for the whole server. */
#pragma once
#include "admin/orders.h"
#include "serve/loader.h"
#include "serve/roster.h"

typedef struct {
    Order *order;
    uint64_t request; /* The loader's number for it. */
    uint64_t give_up_at_ms;
} AskedReload;

/* Set the first three, which it borrows, and leave the rest zeroed. */
typedef struct {
    Orders *orders;
    Roster *roster;
    Loader *loader;
    ARRAY(AskedReload) reloads;
} Dispatch;

/* Call it once a tick, after the roster's. */
void dispatch_tick(Dispatch *dispatch);
/* For a server that is stopping: answers what is left, refuses all further orders, and frees it. */
void dispatch_stop(Dispatch *dispatch);
