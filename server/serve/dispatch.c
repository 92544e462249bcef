#include "serve/dispatch.h"

#include <stdlib.h>

#include "base/clock.h"

enum { RELOADED_WITHIN_MS = 30000 };

static void broadcast(const Roster *roster, Order *order)
{
    json_int_t players = 0;
    for (uint32_t i = 0; i < roster->seats.count; i++)
        players += hosted_broadcast(roster->seats.items[i].hosted, order->text);
    order_answer(order, HTTP_OK, json_pack("{sI}", "players", players));
}

/* A path, or a word quoted from a file, may be any bytes. */
static json_t *any_text(const char *text)
{
    json_t *value = json_string(text);
    if (value)
        return value;
    char *copy = memory_copy_text(text);
    for (char *at = copy; *at; at++)
        if (*at & 0x80)
            *at = '?';
    value = json_string(copy);
    free(copy);
    return value;
}

static json_t *list_problems(const Problems *problems, bool errors)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < problems->list.count; i++) {
        const Problem *problem = &problems->list.items[i];
        if (problem->is_error == errors)
            json_array_append_new(list,
                                  json_pack("{so si so}", "file", any_text(problem->file), "line",
                                            problem->line, "message", any_text(problem->message)));
    }
    return list;
}

static json_t *list_worlds(const Roster *roster)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < roster->seats.count; i++)
        json_array_append_new(list, json_string(hosted_name(roster->seats.items[i].hosted)));
    return list;
}

static void answer_reload(const Dispatch *dispatch, Order *order, const Problems *problems)
{
    json_t *notes = list_problems(problems, false);
    if (problems->errors)
        order_answer(order, HTTP_UNPROCESSABLE,
                     json_pack("{ss so so}", "error", "reload refused; the old content runs on",
                               "errors", list_problems(problems, true), "notes", notes));
    else
        order_answer(order, HTTP_OK,
                     json_pack("{sb so so}", "reloaded", true, "worlds",
                               list_worlds(dispatch->roster), "notes", notes));
}

/* True once it has been answered. */
static bool follow_reload(const Dispatch *dispatch, const AskedReload *asked)
{
    Problems problems = {0};
    bool over = loader_verdict(dispatch->loader, asked->request, &problems) &&
                (problems.errors || !dispatch->roster->reloading);
    bool late = clock_now_ms() >= asked->give_up_at_ms;
    if (over)
        answer_reload(dispatch, asked->order, &problems);
    else if (late)
        order_answer(asked->order, HTTP_ACCEPTED,
                     json_pack("{sb ss}", "reloaded", false, "warning",
                               "the reload is still under way; the log will say how it ends"));
    problems_free(&problems);
    return over || late;
}

void dispatch_tick(Dispatch *dispatch)
{
    for (Order *order = orders_take(dispatch->orders, NULL), *next; order; order = next) {
        next = order->next;
        if (order->type == ORDER_BROADCAST)
            broadcast(dispatch->roster, order);
        else
            ARRAY_PUSH(dispatch->reloads,
                       (AskedReload){order, loader_request(dispatch->loader, "the admin API"),
                                     clock_now_ms() + RELOADED_WITHIN_MS});
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < dispatch->reloads.count; i++)
        if (!follow_reload(dispatch, &dispatch->reloads.items[i]))
            dispatch->reloads.items[kept++] = dispatch->reloads.items[i];
    dispatch->reloads.count = kept;
}

void dispatch_stop(Dispatch *dispatch)
{
    orders_close(dispatch->orders);
    for (uint32_t i = 0; i < dispatch->reloads.count; i++)
        order_refuse(dispatch->reloads.items[i].order, HTTP_OUTCOME_UNKNOWN,
                     "the server is stopping, and the reload had not ended");
    free(dispatch->reloads.items);
    *dispatch = (Dispatch){0};
}
