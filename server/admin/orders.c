#include "admin/orders.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/wake.h"

/* Half of the admin port's connections, so that health checks find one free. */
enum { MOST_UNDER_WAY = 128 };

struct Orders {
    uint32_t patience_ms;
    pthread_mutex_t lock;
    Order *waiting;
    uint32_t under_way;
    bool closed;
};

Orders *orders_create(uint32_t patience_ms)
{
    Orders *orders = NEW(Orders, 1);
    orders->patience_ms = patience_ms;
    pthread_mutex_init(&orders->lock, NULL);
    return orders;
}

void orders_destroy(Orders *orders)
{
    pthread_mutex_destroy(&orders->lock);
    free(orders);
}

/* With NULL, the link that ends the queue. */
static Order **link_to(Orders *orders, const Order *order)
{
    Order **link = &orders->waiting;
    while (*link != order)
        link = &(*link)->next;
    return link;
}

static void await_answer(Orders *orders, Order *order)
{
    uint64_t end_ms = clock_now_ms() + orders->patience_ms;
    struct timespec end = wake_deadline(end_ms);
    *link_to(orders, NULL) = order;
    orders->under_way++;
    while (!order->taken && !orders->closed &&
           pthread_cond_clockwait(&order->wake, &orders->lock, CLOCK_MONOTONIC, &end) == 0)
        continue;
    if (!order->taken)
        *link_to(orders, order) = order->next;
    while (order->taken && !order->answered)
        pthread_cond_wait(&order->wake, &orders->lock);
    orders->under_way--;
}

void orders_place(Orders *orders, Order *order)
{
    order->queue = orders;
    pthread_cond_init(&order->wake, NULL);
    pthread_mutex_lock(&orders->lock);
    bool crowded = orders->under_way == MOST_UNDER_WAY;
    if (!crowded)
        await_answer(orders, order);
    const char *cause = orders->closed ? "the server is stopping"
                        : crowded      ? "too many acts are under way"
                                       : "its turn did not come in time";
    pthread_mutex_unlock(&orders->lock);
    if (!order->answered)
        order_refuse(order, HTTP_UNAVAILABLE, "%s; nothing was done, and nothing will be", cause);
    pthread_cond_destroy(&order->wake);
}

static bool is_for(const Order *order, const char *world)
{
    return order->world && world ? strcmp(order->world, world) == 0 : order->world == world;
}

static bool must_wait(const Order *order, const Order *taken)
{
    for (; taken && order->type == ORDER_ITEMS; taken = taken->next)
        if (taken->type == ORDER_ITEMS && strcasecmp(taken->player, order->player) == 0)
            return true;
    return false;
}

Order *orders_take(Orders *orders, const char *world)
{
    Order *taken = NULL, **end = &taken;
    pthread_mutex_lock(&orders->lock);
    for (Order **link = &orders->waiting; *link && !orders->closed;) {
        Order *order = *link;
        if (!is_for(order, world) || must_wait(order, taken)) {
            link = &order->next;
            continue;
        }
        *link = order->next;
        order->next = NULL;
        order->taken = true;
        *end = order;
        end = &order->next;
    }
    pthread_mutex_unlock(&orders->lock);
    return taken;
}

void orders_close(Orders *orders)
{
    pthread_mutex_lock(&orders->lock);
    orders->closed = true;
    for (Order *order = orders->waiting; order; order = order->next)
        pthread_cond_signal(&order->wake);
    pthread_mutex_unlock(&orders->lock);
}

void order_answer(Order *order, unsigned status, json_t *answer)
{
    Orders *orders = order->queue;
    pthread_mutex_lock(&orders->lock);
    order->status = status;
    order->answer = answer;
    order->answered = true;
    pthread_cond_signal(&order->wake);
    pthread_mutex_unlock(&orders->lock);
}

void order_refuse(Order *order, unsigned status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_t *answer = json_pack("{so}", "error", json_vsprintf(format, arguments));
    va_end(arguments);
    order_answer(order, status, answer);
}
