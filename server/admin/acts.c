/* acts.c: the routes that change something. Each makes an order of its request, and waits. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "admin/fleet/relay.h"
#include "admin/form.h"
#include "admin/internal.h"
#include "admin/orders.h"

enum {
    MOST_SPAWNED = 100,
    MOST_STEPS = 600,
    MOST_VALUES = 64,
    TEXT_BYTES = 240,
    KEY_BYTES = 128,
    FIX_MOST_WHOLE = 32767,
};

static const char *const no_fields[] = {NULL};

static const char *const act_names[ORDER_TYPE_COUNT] = {
    [ORDER_FREEZE] = "freeze",       [ORDER_THAW] = "thaw",         [ORDER_SPAWN] = "spawn",
    [ORDER_PAUSE] = "pause",         [ORDER_RESUME] = "resume",     [ORDER_STEP] = "step",
    [ORDER_BROADCAST] = "broadcast", [ORDER_KICK] = "kick",         [ORDER_ITEMS] = "items",
    [ORDER_FLAGS] = "flags",         [ORDER_TELEPORT] = "teleport", [ORDER_RELOAD] = "reload",
};

static Answer place(const Form *form, Order *order)
{
    const Request *request = form->request;
    if (form->problem.length)
        return form_refusal(form);
    if (request->world && !request->world->served)
        return answer_unserved(request->world);
    order->world = request->world ? request->world->name : NULL;
    orders_place(request->admin->orders, order);
    return answer_json(order->status, order->answer);
}

static Answer carry_out(Form *form, Order order)
{
    return form_close(form, act_names[order.type], place(form, &order));
}

static Answer carry_out_bare(Request *request, OrderType type)
{
    Form form = form_open(request, no_fields);
    return carry_out(&form, (Order){.type = type});
}

/* Any point in a cell names it. */
static Cell read_cell(Form *form)
{
    form_require(form, "x");
    form_require(form, "y");
    double x = form_number(form, "x", -FIX_MOST_WHOLE, FIX_MOST_WHOLE, 0);
    double y = form_number(form, "y", -FIX_MOST_WHOLE, FIX_MOST_WHOLE, 0);
    return cell_at((int32_t)floor(x), (int32_t)floor(y));
}

static EntityId read_creature(Form *form)
{
    const char *digits = form->request->part;
    if (!digits)
        return NO_ENTITY;
    unsigned long long id = strtoull(digits, NULL, 10);
    if (digits[strspn(digits, "0123456789")] || id == NO_ENTITY || id > UINT32_MAX)
        form_object(form, "`%s` is no creature's id", digits);
    return (EntityId)id;
}

static Answer freeze(Request *request)
{
    Form form = form_open(request, no_fields);
    return carry_out(&form, (Order){.type = ORDER_FREEZE, .creature = read_creature(&form)});
}

static Answer thaw(Request *request)
{
    Form form = form_open(request, no_fields);
    return carry_out(&form, (Order){.type = ORDER_THAW, .creature = read_creature(&form)});
}

static Answer spawn(Request *request)
{
    Form form = form_open(request, FIELDS("kind", "x", "y", "count", "facing"));
    form_require(&form, "kind");
    Order order = {.type = ORDER_SPAWN, .kind = form_text(&form, "kind", TEXT_BYTES)};
    order.at = read_cell(&form);
    order.count = (uint32_t)form_whole(&form, "count", 1, MOST_SPAWNED, 1);
    order.facing = (Angle)lround(form_number(&form, "facing", 0, 360, 0) * ANGLE_HALF / 180);
    return carry_out(&form, order);
}

static Answer pause_world(Request *request)
{
    return carry_out_bare(request, ORDER_PAUSE);
}

static Answer resume_world(Request *request)
{
    return carry_out_bare(request, ORDER_RESUME);
}

static Answer step(Request *request)
{
    Form form = form_open(request, FIELDS("ticks"));
    uint32_t ticks = (uint32_t)form_whole(&form, "ticks", 1, MOST_STEPS, 1);
    return carry_out(&form, (Order){.type = ORDER_STEP, .count = ticks});
}

static Answer reload(Request *request)
{
    return relay_to_all(request, carry_out_bare(request, ORDER_RELOAD));
}

static Answer broadcast(Request *request)
{
    Form form = form_open(request, FIELDS("text"));
    form_require(&form, "text");
    const char *text = form_text(&form, "text", TEXT_BYTES);
    Answer answer = carry_out(&form, (Order){.type = ORDER_BROADCAST, .text = text});
    return request->world ? answer : relay_to_all(request, answer);
}

static Answer kick(Request *request)
{
    Form form = form_open(request, FIELDS("reason"));
    const char *reason = form_remark(&form, "reason", TEXT_BYTES);
    return carry_out(&form, (Order){.type = ORDER_KICK, .player = request->part, .text = reason});
}

static Answer teleport(Request *request)
{
    Form form = form_open(request, FIELDS("x", "y"));
    Cell at = read_cell(&form);
    return carry_out(&form, (Order){.type = ORDER_TELEPORT, .player = request->part, .at = at});
}

static Form open_values(Request *request, const char *example)
{
    Form form = form_open(request, NULL);
    size_t count = json_object_size(request->body);
    if (count == 0 || count > MOST_VALUES)
        form_object(&form, "the body must have 1 to %d numbers by name, such as %s", MOST_VALUES,
                    example);
    return form;
}

static const char *read_key(Form *form)
{
    const char *key = request_header(form->request, "Idempotency-Key");
    size_t size = 0;
    while (key && key[size] >= ' ' && key[size] <= '~')
        size++;
    if (key && (size == 0 || size > KEY_BYTES || key[size]))
        form_object(form, "an Idempotency-Key must be 1 to %d printable ASCII characters",
                    KEY_BYTES);
    return key;
}

static Answer change_items(Request *request)
{
    Form form = open_values(request, "{\"raw_meat\": 3, \"hide\": -1}");
    json_t *counts = json_object(), *value;
    const char *name;
    json_object_foreach (request->body, name, value) {
        int64_t count = form_whole(&form, name, -ITEM_MAX_COUNT, ITEM_MAX_COUNT, 0);
        if (count == 0)
            form_object(&form, "`%s` must be above 0 to give, or below 0 to take", name);
        json_object_set_new(counts, name, json_integer(count));
    }
    Order order = {
        .type = ORDER_ITEMS, .player = request->part, .values = counts, .key = read_key(&form)};
    Answer answer = carry_out(&form, order);
    json_decref(counts);
    return answer;
}

static Answer set_flags(Request *request)
{
    Form form = open_values(request, "{\"quests_done\": 2}");
    json_t *numbers = json_object(), *value;
    const char *name;
    json_object_foreach (request->body, name, value) {
        form_require(&form, name);
        double number = json_is_boolean(value)
                            ? json_is_true(value)
                            : form_number(&form, name, -FIX_MOST_WHOLE, FIX_MOST_WHOLE, 0);
        json_object_set_new(numbers, name, json_real(number));
    }
    Order order = {.type = ORDER_FLAGS, .player = request->part, .values = numbers};
    Answer answer = carry_out(&form, order);
    json_decref(numbers);
    return answer;
}

/* It changes nothing, so it is not audited. */
static Answer find_home(Request *request)
{
    const Form form = {.request = request};
    return place(&form, &(Order){.type = ORDER_HOME, .player = request->part});
}

const AdminRoute act_routes[] = {
    {"GET", "/api/worlds/WORLD/homes/*", find_home, false},
    {"POST", "/api/broadcast", broadcast, false},
    {"POST", "/api/reload", reload, false},
    {"POST", "/api/worlds/WORLD/broadcast", broadcast, false},
    {"POST", "/api/worlds/WORLD/creatures/*/freeze", freeze, false},
    {"POST", "/api/worlds/WORLD/creatures/*/thaw", thaw, false},
    {"POST", "/api/worlds/WORLD/flags", set_flags, false},
    {"POST", "/api/worlds/WORLD/freeze", freeze, false},
    {"POST", "/api/worlds/WORLD/pause", pause_world, false},
    {"POST", "/api/worlds/WORLD/players/*/flags", set_flags, false},
    {"POST", "/api/worlds/WORLD/players/*/items", change_items, false},
    {"POST", "/api/worlds/WORLD/players/*/kick", kick, false},
    {"POST", "/api/worlds/WORLD/players/*/teleport", teleport, false},
    {"POST", "/api/worlds/WORLD/resume", resume_world, false},
    {"POST", "/api/worlds/WORLD/spawn", spawn, false},
    {"POST", "/api/worlds/WORLD/step", step, false},
    {"POST", "/api/worlds/WORLD/thaw", thaw, false},
    {0},
};
