#include "admin/fleet/forward.h"

#include <string.h>

#include "admin/internal.h"
#include "base/clock.h"

enum {
    /* A read waits 3 s at most for its tick. An act may then take 30 s, as a reload may. */
    READ_MS = 6000,
    ACT_MS = 36000,
    LAST_WORDS_MS = 1000,
    TURN_MS = 100,
};

static bool is_act(const Request *request)
{
    return strcmp(request->method, "GET") != 0;
}

Call *forward_start(Calls *calls, const Request *request, const FleetMember *member)
{
    Text target = {0};
    request_add_target(request, &target);
    Call *call = call_start(calls, member, request->method, text_get(&target), request->sent_body);
    text_free(&target);
    return call;
}

/* Why none of those that are left is likely to be answered, or NULL. */
static const char *find_doom(Atlas *atlas, Call *const *all, uint32_t count)
{
    const FleetView *fleet = atlas_borrow(atlas);
    bool present = false;
    for (uint32_t i = 0; i < count && !present; i++)
        present = !all[i]->over && atlas_member(fleet, all[i]->process);
    atlas_return(fleet);
    if (atlas_closed(atlas))
        return "the process that passed it on is stopping";
    return present ? NULL : "it has left the fleet";
}

static bool are_over(Call *const *all, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!all[i]->over)
            return false;
    return true;
}

void forward_await(Calls *calls, const Request *request, Call *const *all, uint32_t count)
{
    uint64_t end_ms = clock_now_ms() + (is_act(request) ? ACT_MS : READ_MS);
    uint64_t hoped_ms = clock_now_ms();
    const char *doom = NULL;
    while (!are_over(all, count) && clock_now_ms() < MIN(end_ms, hoped_ms + LAST_WORDS_MS)) {
        calls_turn(calls, TURN_MS);
        doom = find_doom(request->admin->atlas, all, count);
        if (!doom)
            hoped_ms = clock_now_ms();
    }
    for (uint32_t i = 0; i < count; i++)
        call_give_up(all[i], doom ? doom : "it took too long");
}

static Answer explain(const Request *request, const Call *call)
{
    Text who = {0}, cause = {0};
    text_add(&who, "%s", call->label);
    if (request->world_name)
        text_add(&who, ", asked for world `%s`,", request->world_name);
    call_add_cause(call, &cause);
    Answer answer;
    if (call->status == HTTP_UNAUTHORIZED || call->status == HTTP_FORBIDDEN)
        answer = answer_error(HTTP_UNAVAILABLE,
                              "%s refuses the request: %s; nothing was done. Give every process "
                              "the same admin token",
                              who.bytes, text_get(&cause));
    else if (call->status)
        answer = answer_error(HTTP_UNAVAILABLE, "%s did nothing: %s", who.bytes, text_get(&cause));
    else if (!call->sent)
        answer = answer_error(HTTP_UNAVAILABLE,
                              "%s cannot be reached: %s; nothing was done. If it is running, see "
                              "its `admin` and `fleet.admin_address`",
                              who.bytes, text_get(&cause));
    else if (is_act(request))
        answer = answer_error(HTTP_OUTCOME_UNKNOWN, "%s gave no answer: %s; it may have been done",
                              who.bytes, text_get(&cause));
    else
        answer =
            answer_error(HTTP_UNAVAILABLE, "%s gave no answer: %s", who.bytes, text_get(&cause));
    text_free(&who);
    text_free(&cause);
    return answer;
}

Answer forward_answer(const Request *request, Call *call)
{
    if (!call->status || call->status == HTTP_MISDIRECTED || call->status == HTTP_UNAUTHORIZED ||
        call->status == HTTP_FORBIDDEN)
        return explain(request, call);
    Answer answer = {.status = call->status, .body = call->body};
    call->body = (Text){0};
    return answer;
}
