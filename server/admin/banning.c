/* banning.c: the routes of the ban list. It has a lock of its own, so they need no order. */
#include <stdlib.h>

#include "access/bans.h"
#include "admin/form.h"
#include "admin/internal.h"

enum { SAVED_WITHIN_MS = 3000, MOST_SECONDS = 1000000000 };

static json_t *ban_json(const Ban *ban)
{
    return json_pack("{ss ss sI so}", *ban->name ? "name" : "address",
                     *ban->name ? ban->name : ban->address, "reason", ban->reason, "since_ms",
                     (json_int_t)ban->since_ms, "until_ms",
                     ban->until_ms ? json_integer((json_int_t)ban->until_ms) : json_null());
}

static Answer answer_unloaded(void)
{
    return answer_error(HTTP_UNAVAILABLE, "the bans have not been read from Redis yet");
}

static Answer answer_when_saved(Bans *bans, json_t *answer)
{
    bool saved = bans_await_saved(bans, SAVED_WITHIN_MS);
    json_object_set_new(answer, "saved", json_boolean(saved));
    if (!saved)
        json_object_set_new(
            answer, "warning",
            json_string("it holds on this server, but Redis has not confirmed it yet"));
    return answer_json(saved ? HTTP_OK : HTTP_ACCEPTED, answer);
}

static Answer list(Request *request)
{
    if (!bans_loaded(request->admin->server.bans))
        return answer_unloaded();
    BanList bans = bans_list(request->admin->server.bans);
    json_t *all = json_array();
    for (uint32_t i = 0; i < bans.count; i++)
        json_array_append_new(all, ban_json(&bans.items[i]));
    free(bans.items);
    return answer_json(HTTP_OK, all);
}

static Answer add_from(Form *form, Bans *bans)
{
    const char *name = form_text(form, "name", BAN_NAME_MAX_BYTES);
    const char *address = form_text(form, "address", BAN_NAME_MAX_BYTES);
    const char *reason = form_remark(form, "reason", BAN_REASON_MAX_BYTES);
    uint32_t seconds = (uint32_t)form_whole(form, "seconds", 1, MOST_SECONDS, 0);
    if (!name == !address)
        form_object(form, "a ban needs either a `name` or an `address`");
    Ban ban;
    if (form->problem.length || !ban_make(&ban, name, address, reason, seconds, &form->problem))
        return form_refusal(form);
    if (!bans_add(bans, &ban))
        return answer_error(HTTP_CONFLICT, "%d bans are in force; lift one first", BANS_MOST);
    return answer_when_saved(bans, ban_json(&ban));
}

static Answer add(Request *request)
{
    Form form = form_open(request, FIELDS("name", "address", "reason", "seconds"));
    return form_close(&form, "ban", add_from(&form, request->admin->server.bans));
}

static Answer lift_from(Form *form, Bans *bans, const char *name, const char *address)
{
    Ban ban;
    if (form->problem.length || !ban_make(&ban, name, address, NULL, 0, &form->problem))
        return form_refusal(form);
    if (!bans_loaded(bans))
        return answer_unloaded();
    if (!bans_lift(bans, &ban))
        return answer_error(HTTP_NOT_FOUND, "there is no ban of `%s`; /api/bans lists them",
                            name ? name : address);
    return answer_when_saved(bans, json_pack("{ss sb}", name ? "name" : "address",
                                             name ? ban.name : ban.address, "lifted", true));
}

static Answer lift(Request *request, const char *name, const char *address)
{
    Form form = form_open(request, (const char *const[]){NULL});
    return form_close(&form, "unban", lift_from(&form, request->admin->server.bans, name, address));
}

static Answer lift_name(Request *request)
{
    return lift(request, request->part, NULL);
}

static Answer lift_address(Request *request)
{
    return lift(request, NULL, request->part);
}

const AdminRoute ban_routes[] = {
    {"GET", "/api/bans", list, false},
    {"POST", "/api/bans", add, false},
    {"DELETE", "/api/bans/names/*", lift_name, false},
    {"DELETE", "/api/bans/addresses/*", lift_address, false},
    {0},
};
