#include "serve/steward.h"

#include <stdlib.h>

#include "base/clock.h"

enum { SAVED_WITHIN_MS = 5000 };

static bool plan_broadcast(Deed *deed, const Served *served, CommandList *commands)
{
    (void)commands;
    net_world_announce(served->clients, deed->order->text);
    deed->count = net_world_clients(served->clients);
    return true;
}

static void report_broadcast(const Deed *deed, const World *world, json_t *answer)
{
    (void)world;
    json_object_set_new(answer, "players", json_integer(deed->count));
}

static bool plan_kick(Deed *deed, const Served *served, CommandList *commands)
{
    (void)commands;
    if (!deed_find_player(deed, served))
        return false;
    if (net_world_kick(served->clients, deed->player, deed->order->text))
        return true;
    order_refuse(deed->order, HTTP_CONFLICT, "%s is not connected", deed->player);
    return false;
}

/* Those that only ask, or start or stop the clock, have no row. */
static const struct {
    bool (*plan)(Deed *deed, const Served *served, CommandList *commands);
    void (*report)(const Deed *deed, const World *world, json_t *answer);
    bool stored;
} ways[ORDER_TYPE_COUNT] = {
    [ORDER_FREEZE] = {deed_plan_freeze, deed_report_freeze, false},
    [ORDER_THAW] = {deed_plan_freeze, deed_report_freeze, false},
    [ORDER_SPAWN] = {deed_plan_spawn, deed_report_spawn, false},
    [ORDER_BROADCAST] = {plan_broadcast, report_broadcast, false},
    [ORDER_KICK] = {plan_kick, NULL, false},
    [ORDER_ITEMS] = {deed_plan_items, deed_report_items, true},
    [ORDER_FLAGS] = {deed_plan_flags, deed_report_flags, true},
    [ORDER_TELEPORT] = {deed_plan_teleport, deed_report_teleport, true},
};

static json_t *begin_answer(const Served *served)
{
    return json_pack("{ss sI}", "world", served->name, "tick", (json_int_t)served->world->tick);
}

static void end_stepping(Steward *steward, const Served *served)
{
    if (!steward->stepping)
        return;
    json_t *answer = begin_answer(served);
    json_object_set_new(answer, "paused", json_boolean(steward->paused));
    json_object_set_new(answer, "stepped", json_integer(steward->stepped));
    order_answer(steward->stepping, HTTP_OK, answer);
    steward->stepping = NULL;
}

static void begin_stepping(Steward *steward, const Served *served, Order *order)
{
    if (!steward->paused || steward->stepping) {
        order_refuse(order, HTTP_CONFLICT, "world `%s` is %s", served->name,
                     steward->paused ? "being stepped already" : "running; pause it first");
        return;
    }
    steward->stepping = order;
    steward->stepped = 0;
}

static void tell_home(const Served *served, Order *order)
{
    const WorldDef *def = served->world->def;
    if (def->copy > 1) {
        order_refuse(order, HTTP_BAD_REQUEST, "only the first copy knows homes; ask `%s-1`",
                     def->copy_of);
        return;
    }
    const char *home = net_world_home(served->clients, order->player);
    if (!home) {
        order_refuse(order, HTTP_NOT_FOUND, "`%s` has no home among the copies that are served",
                     order->player);
        return;
    }
    json_t *answer = begin_answer(served);
    json_object_set_new(answer, "home", json_string(home));
    order_answer(order, HTTP_OK, answer);
}

static void take(Steward *steward, const Served *served, Order *order)
{
    Deed deed = {.order = order, .character = NO_CHARACTER};
    if (order->type == ORDER_HOME) {
        tell_home(served, order);
    } else if (order->type == ORDER_STEP) {
        begin_stepping(steward, served, order);
    } else if (order->type == ORDER_PAUSE || order->type == ORDER_RESUME) {
        steward->paused = order->type == ORDER_PAUSE;
        end_stepping(steward, served);
        ARRAY_PUSH(steward->deeds, deed);
    } else if (ways[order->type].plan(&deed, served, &steward->commands)) {
        ARRAY_PUSH(steward->deeds, deed);
    }
}

bool steward_begin(Steward *steward, const Served *served)
{
    steward->commands.count = 0;
    for (Order *order = orders_take(steward->orders, served->name), *next; order; order = next) {
        next = order->next;
        take(steward, served, order);
    }
    /* Players may act until the last of the steps, or they would be helpless all that while. */
    bool more_follow = steward->stepping && ++steward->stepped < steward->stepping->count;
    net_world_set_paused(served->clients, steward->paused && !more_follow);
    bool steps =
        !steward->paused || steward->stepping || steward->commands.count || steward->owes_step;
    steward->owes_step = false;
    return steps;
}

const Command *steward_commands(Steward *steward, const Command *others, size_t *count)
{
    if (!steward->commands.count)
        return others;
    for (size_t i = 0; i < *count; i++)
        ARRAY_PUSH(steward->commands, others[i]);
    *count = steward->commands.count;
    return steward->commands.items;
}

/* `warning` is NULL if it is saved. */
static void answer_saved(Order *order, json_t *answer, const char *warning)
{
    json_object_set_new(answer, "saved", json_boolean(!warning));
    if (warning)
        json_object_set_new(answer, "warning", json_string(warning));
    order_answer(order, warning ? HTTP_ACCEPTED : HTTP_OK, answer);
}

static void conclude(Steward *steward, const Served *served, const Deed *deed)
{
    OrderType type = deed->order->type;
    json_t *answer = begin_answer(served);
    if (*deed->player)
        json_object_set_new(answer, "player", json_string(deed->player));
    if (ways[type].report)
        ways[type].report(deed, served->world, answer);
    if (!ways[type].plan)
        json_object_set_new(answer, "paused", json_boolean(steward->paused));

    if (!ways[type].stored)
        order_answer(deed->order, HTTP_OK, answer);
    else if (deed->guest)
        answer_saved(deed->order, answer, "it is done, but a guest is never saved");
    else
        ARRAY_PUSH(steward->pending, (Pending){deed->order, answer, store_ticket(served->store),
                                               clock_now_ms() + SAVED_WITHIN_MS});
}

static void settle(Steward *steward, const Served *served)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < steward->pending.count; i++) {
        Pending pending = steward->pending.items[i];
        if (store_redeemed(served->store, pending.ticket))
            answer_saved(pending.order, pending.answer, NULL);
        else if (!served->saving || clock_now_ms() >= pending.give_up_at_ms)
            answer_saved(pending.order, pending.answer,
                         "it is done, but Redis has not confirmed it, so a crash may undo it");
        else
            steward->pending.items[kept++] = pending;
    }
    steward->pending.count = kept;
}

void steward_end(Steward *steward, const Served *served)
{
    for (uint32_t i = 0; i < steward->deeds.count; i++)
        conclude(steward, served, &steward->deeds.items[i]);
    steward->deeds.count = 0;
    if (steward->stepping && steward->stepped == steward->stepping->count)
        end_stepping(steward, served);
    settle(steward, served);
}

static void refuse_waiting(Steward *steward, const char *world)
{
    for (Order *order = orders_take(steward->orders, world), *next; order; order = next) {
        next = order->next;
        order_refuse(order, HTTP_UNAVAILABLE,
                     "world `%s` is no longer served here; nothing was done", world);
    }
}

void steward_wind_down(Steward *steward, const Served *served)
{
    refuse_waiting(steward, served->name);
    end_stepping(steward, served);
    settle(steward, served);
}

void steward_dismiss(Steward *steward, const char *world)
{
    refuse_waiting(steward, world);
    for (uint32_t i = 0; i < steward->pending.count; i++) {
        json_decref(steward->pending.items[i].answer);
        order_refuse(steward->pending.items[i].order, HTTP_OUTCOME_UNKNOWN,
                     "world `%s` left this server before Redis had confirmed the change, so it may "
                     "or may not have been saved",
                     world);
    }
    if (steward->stepping)
        order_refuse(steward->stepping, HTTP_OUTCOME_UNKNOWN,
                     "world `%s` left this server after %u of the steps", world, steward->stepped);
    steward->pending.count = 0;
    steward->stepping = NULL;
    steward->paused = steward->owes_step = false;
}

void steward_free(Steward *steward)
{
    free(steward->deeds.items);
    free(steward->commands.items);
    free(steward->pending.items);
}
