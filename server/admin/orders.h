/* orders.h: acts on their way from the HTTP threads to the tick thread, and their answers. An order
 * is either withdrawn before it is taken, or waited for until it is answered, so none is ever
 * carried out behind its caller's back. */
#pragma once
#include "admin/http.h"

typedef enum {
    ORDER_FREEZE,
    ORDER_THAW,
    ORDER_SPAWN,
    ORDER_PAUSE,
    ORDER_RESUME,
    ORDER_STEP,
    ORDER_BROADCAST,
    ORDER_KICK,
    ORDER_ITEMS,
    ORDER_FLAGS,
    ORDER_TELEPORT,
    ORDER_RELOAD,
    ORDER_HOME, /* It only asks, but of the ledger, which is the tick thread's. */
    ORDER_TYPE_COUNT
} OrderType;

/* It is well formed; whether it suits the world is for the tick thread to say. All that it points
 * to lasts until it is answered. */
typedef struct Order {
    OrderType type;
    const char *world;  /* NULL for the whole server. */
    const char *player; /* Kick, items, teleport, home; flags, or NULL for the world's. */
    EntityId creature;  /* Freeze, thaw; or NO_ENTITY for all. */
    const char *kind;
    const char *text; /* What to broadcast; a kick's reason, or NULL. */
    const char *key;  /* Items: the idempotency key, or NULL. */
    json_t *values;   /* Items, flags: numbers by name. */
    Cell at;
    Angle facing;
    uint32_t count; /* Of creatures or ticks. */

    struct Order *next; /* In the queue, or in what orders_take returns. */
    Orders *queue;
    pthread_cond_t wake; /* Its own, or each answer would set every caller racing for the lock. */
    bool taken, answered;
    unsigned status;
    json_t *answer;
} Order;

/* An order that has not been taken within `patience_ms` is withdrawn. */
Orders *orders_create(uint32_t patience_ms);
void orders_destroy(Orders *orders);

/* For the HTTP threads. It returns once the order has its `status` and its `answer`, which the
 * caller then owns. */
void orders_place(Orders *orders, Order *order);

/* For the tick thread: a world's orders, oldest first, or with NULL the server's. Each must be
 * answered. A second order for one player's items waits for the next call, so that each can be
 * judged by the inventory as it stands. */
Order *orders_take(Orders *orders, const char *world);
/* Refuses those that wait, and all that come later. */
void orders_close(Orders *orders);

/* The order is gone after either of these. The first takes over the answer. */
void order_answer(Order *order, unsigned status, json_t *answer);
void order_refuse(Order *order, unsigned status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
