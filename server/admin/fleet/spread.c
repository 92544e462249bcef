/* spread.c: a broadcast or a reload, on every process of the fleet at once. */
#include <stdlib.h>
#include <string.h>

#include "admin/fleet/forward.h"
#include "admin/fleet/relay.h"
#include "admin/internal.h"

typedef struct {
    json_t *processes;
    json_int_t players;
    uint32_t failed, unfinished;
} Tally;

static json_t *parse(const Answer *answer)
{
    json_t *parsed = json_loads(text_get(&answer->body), 0, NULL);
    if (json_is_object(parsed))
        return parsed;
    json_decref(parsed);
    return json_object();
}

static void count_in(Tally *tally, const FleetMember *member, Answer answer)
{
    json_t *told = parse(&answer);
    tally->players += json_integer_value(json_object_get(told, "players"));
    tally->failed += answer.status > HTTP_ACCEPTED;
    tally->unfinished += answer.status == HTTP_ACCEPTED;
    json_object_del(told, "worlds"); /* Hundreds of names, from each of many processes. */
    json_t *line = json_pack("{ss ss si}", "id", member->id, "name", member->name, "status",
                             (int)answer.status);
    json_object_update_missing(line, told);
    json_array_append_new(tally->processes, line);
    json_decref(told);
    text_free(&answer.body);
}

/* One that is stopping needs no new content, and soon has nobody to tell. */
static bool is_concerned(const Request *request, const FleetMember *member)
{
    return member != atlas_self(request->fleet) &&
           (!member->draining || (member->worlds && strcmp(request->path, "/api/reload") != 0));
}

static void ask_others(Request *request, Tally *tally)
{
    const FleetView *fleet = request->fleet;
    Call **all = ARENA_NEW(&request->arena, Call *, fleet->member_count);
    uint32_t count = 0;
    Calls *calls = calls_open(request);
    for (uint32_t i = 0; i < fleet->member_count; i++)
        if (is_concerned(request, &fleet->members[i]))
            all[count++] = forward_start(calls, request, &fleet->members[i]);
    forward_await(calls, request, all, count);
    for (uint32_t i = 0; i < count; i++) {
        count_in(tally, atlas_member(fleet, all[i]->process), forward_answer(request, all[i]));
        call_end(all[i]);
    }
    calls_close(calls);
}

Answer relay_to_all(Request *request, Answer own)
{
    if (own.status > HTTP_ACCEPTED || request->fleet->member_count == 1 ||
        relay_received(request) || request_query(request, "process"))
        return own;
    json_t *whole = parse(&own);
    Tally tally = {.processes = json_array()};
    count_in(&tally, atlas_self(request->fleet), own);
    ask_others(request, &tally);

    json_object_update_existing_new(whole,
                                    json_pack("{sI sb}", "players", tally.players, "reloaded",
                                              !tally.failed && !tally.unfinished));
    size_t asked = json_array_size(tally.processes);
    if (tally.failed)
        json_object_set_new(
            whole, "error",
            json_sprintf("%u of %zu processes did not confirm it; `processes` says which",
                         tally.failed, asked));
    else if (tally.unfinished)
        json_object_set_new(
            whole, "warning",
            json_sprintf("it is still under way on %u of %zu processes", tally.unfinished, asked));
    json_object_set_new(whole, "processes", tally.processes);
    return answer_json(tally.failed       ? HTTP_IN_PART
                       : tally.unfinished ? HTTP_ACCEPTED
                                          : HTTP_OK,
                       whole);
}
