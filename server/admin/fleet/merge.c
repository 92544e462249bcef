#include "admin/fleet/merge.h"

#include <stdlib.h>
#include <string.h>

#include "admin/fleet/call.h"
#include "admin/internal.h"
#include "base/clock.h"

enum {
    OPEN_MS = 1500,
    SILENCE_MS = 5000, /* Two heartbeats and a half. */
    RETRY_MS = 500,
    UNREACHABLE_MS = 3000,
};

typedef enum {
    SOURCE_FOLLOWED,
    SOURCE_ENDED, /* It has stopped, and all of its events have come. */
    SOURCE_GONE,  /* From the registry. It keeps its mark, since one that hung may come back. */
} SourceState;

typedef struct {
    Mark mark;
    SourceState state;
    Call *call;    /* NULL between tries. */
    uint32_t read; /* Of the call's body. */
    uint64_t retry_at_ms, working_at_ms;
    bool reported;       /* As unreachable, since it last worked. */
    const char *due_gap; /* The reason of one that the reader has yet to get. */
    Text trouble;
} Source;

struct Merge {
    Admin *admin;
    Calls *calls;
    Text filters;
    ARRAY(Source) sources;
    bool fixed;    /* It follows one process only. */
    bool from_now; /* Until the registry has been read, no process that turns up is a new one. */
    uint64_t edition;
    uint32_t turn; /* The source that is being read out. */
    Text lines;
};

void merge_add_gap(Text *lines, const char *process, const char *reason, json_t *missed,
                   const char *error)
{
    json_t *gap = json_pack("{ss ss ss so?}", "type", "gap", "process", process, "reason", reason,
                            "missed", missed);
    if (error)
        json_object_set_new(gap, "error", json_string(error));
    text_add(lines, "event: gap\ndata: ");
    text_add_json(lines, gap);
}

static bool is_complete(const FleetView *fleet)
{
    return fleet->fresh || !fleet->shared;
}

static void follow(Merge *merge, const char *process, uint64_t after)
{
    if (strcmp(process, admin_id(merge->admin)) == 0)
        return;
    for (uint32_t i = 0; i < merge->sources.count; i++)
        if (strcmp(merge->sources.items[i].mark.process, process) == 0)
            return;
    Source source = {.mark.after = after, .working_at_ms = clock_now_ms()};
    snprintf(source.mark.process, sizeof source.mark.process, "%s", process);
    ARRAY_PUSH(merge->sources, source);
}

static void follow_newcomers(Merge *merge, const FleetView *fleet)
{
    for (uint32_t i = 0; !merge->fixed && i < fleet->member_count; i++)
        follow(merge, fleet->members[i].id, merge->from_now ? MARK_NEXT : 0);
    merge->from_now &= !is_complete(fleet);
    merge->edition = fleet->edition;
}

static void dial(Merge *merge, Source *source, const FleetMember *member)
{
    Text target = {0};
    text_add(&target, "/api/events?%safter=", text_get(&merge->filters));
    mark_write(&source->mark, &target);
    source->call = call_start(merge->calls, member, "GET", text_get(&target), NULL);
    source->read = 0;
    text_free(&target);
}

static void hang_up(Source *source)
{
    text_clear(&source->trouble);
    text_add(&source->trouble, "%s: ", source->call->label);
    call_add_cause(source->call, &source->trouble);
    call_end(source->call);
    source->call = NULL;
    source->retry_at_ms = clock_now_ms() + RETRY_MS;
}

/* For one that has no call. */
static void tend(Merge *merge, Source *source, const FleetView *fleet)
{
    const FleetMember *member = atlas_member(fleet, source->mark.process);
    if (member)
        source->state = SOURCE_FOLLOWED;
    if (source->state == SOURCE_GONE)
        return;
    if (!member && is_complete(fleet)) {
        source->state = SOURCE_GONE;
        source->due_gap = "restarted";
        return;
    }
    if (!source->reported && clock_now_ms() - source->working_at_ms >= UNREACHABLE_MS) {
        source->reported = true;
        source->due_gap = "unreachable";
    }
    if (member && clock_now_ms() >= source->retry_at_ms)
        dial(merge, source, member);
}

static void tend_all(Merge *merge)
{
    const FleetView *fleet = atlas_borrow(merge->admin->atlas);
    if (fleet->edition != merge->edition || merge->from_now)
        follow_newcomers(merge, fleet);
    for (uint32_t i = 0; i < merge->sources.count; i++) {
        Source *source = &merge->sources.items[i];
        if (!source->call && source->state != SOURCE_ENDED)
            tend(merge, source, fleet);
    }
    atlas_return(fleet);
}

bool merge_gather(Merge *merge, int most_ms)
{
    tend_all(merge);
    merge->turn = 0;
    if (!merge_width(merge))
        return false;
    calls_turn(merge->calls, most_ms);
    return true;
}

/* The next whole block of its stream, terminated in place, or NULL. */
static char *take_block(Source *source)
{
    Text *body = &source->call->body;
    if (!body->length || source->call->status)
        return NULL;
    char *block = body->bytes + source->read;
    char *end = strstr(block, "\n\n");
    if (end) {
        end[0] = '\0';
        source->read = (uint32_t)(end + 2 - body->bytes);
        return block;
    }
    body->length -= source->read;
    memmove(body->bytes, block, body->length + 1);
    source->read = 0;
    return NULL;
}

static const char *find_line(const char *block, const char *start)
{
    for (const char *line = block; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        if (strncmp(line, start, strlen(start)) == 0)
            return line;
    }
    return NULL;
}

/* Moves the source on past the block, and returns its event if it has one. */
static const char *pass_block(Source *source, const char *block)
{
    const char *id = find_line(block, "id: ");
    Mark mark;
    if (!id || !mark_read(id + 4, &mark) || strcmp(mark.process, source->mark.process) != 0)
        return NULL;
    source->mark = mark;
    source->working_at_ms = clock_now_ms();
    source->reported = false;
    if (find_line(block, MERGE_FAREWELL))
        source->state = SOURCE_ENDED;
    return find_line(block, "event: ");
}

static const char *next_of(Merge *merge, Source *source)
{
    if (source->due_gap) {
        text_clear(&merge->lines);
        merge_add_gap(&merge->lines, source->mark.process, source->due_gap, NULL,
                      source->state == SOURCE_FOLLOWED ? source->trouble.bytes : NULL);
        source->due_gap = NULL;
        return text_get(&merge->lines);
    }
    if (!source->call)
        return NULL;
    for (const char *block; (block = take_block(source));) {
        const char *event = pass_block(source, block);
        if (event)
            return event;
    }
    if (clock_now_ms() - source->call->heard_ms >= SILENCE_MS)
        call_give_up(source->call, "it has fallen silent");
    if (source->call->over || source->state == SOURCE_ENDED)
        hang_up(source);
    return NULL;
}

const char *merge_next(Merge *merge)
{
    for (; merge->turn < merge->sources.count; merge->turn++) {
        const char *event = next_of(merge, &merge->sources.items[merge->turn]);
        if (event)
            return event;
    }
    return NULL;
}

/* A stream starts with a heartbeat, which says where "next" is. */
static bool are_placed(Merge *merge)
{
    bool placed = true;
    for (uint32_t i = 0; i < merge->sources.count; i++) {
        Source *source = &merge->sources.items[i];
        if (source->mark.after != MARK_NEXT || !source->call)
            continue;
        const char *block = take_block(source);
        if (block)
            pass_block(source, block);
        placed &= block || source->call->over;
    }
    return placed;
}

static void keep_filter(Merge *merge, Request *request, const char *name)
{
    const char *value = request_query(request, name);
    if (!value)
        return;
    text_add(&merge->filters, "%s=", name);
    text_add_escaped(&merge->filters, value, "");
    text_add(&merge->filters, "&");
}

Merge *merge_open(Request *request, const Cursor *cursor, const FleetMember *only)
{
    Merge *merge = NEW(Merge, 1);
    *merge = (Merge){.admin = request->admin,
                     .calls = calls_open(request),
                     .fixed = only != NULL,
                     .from_now = !cursor->count};
    keep_filter(merge, request, "world");
    keep_filter(merge, request, "types");
    keep_filter(merge, request, "player");
    for (uint32_t i = 0; i < cursor->count; i++)
        if (!only || strcmp(cursor->items[i].process, only->id) == 0)
            follow(merge, cursor->items[i].process, cursor->items[i].after);
    if (only)
        follow(merge, only->id, cursor->count ? 0 : MARK_NEXT);
    follow_newcomers(merge, request->fleet);
    tend_all(merge);
    for (uint64_t end_ms = clock_now_ms() + OPEN_MS; !are_placed(merge) && clock_now_ms() < end_ms;)
        calls_turn(merge->calls, RETRY_MS);
    return merge;
}

void merge_close(Merge *merge)
{
    if (!merge)
        return;
    for (uint32_t i = 0; i < merge->sources.count; i++) {
        call_end(merge->sources.items[i].call);
        text_free(&merge->sources.items[i].trouble);
    }
    calls_close(merge->calls);
    text_free(&merge->filters);
    text_free(&merge->lines);
    free(merge->sources.items);
    free(merge);
}

/* One that has gone stays in the id until the reader has been told. */
static bool is_marked(const Source *source)
{
    return source->state == SOURCE_FOLLOWED || source->due_gap;
}

uint32_t merge_width(const Merge *merge)
{
    uint32_t width = 0;
    for (uint32_t i = 0; merge && i < merge->sources.count; i++)
        width += is_marked(&merge->sources.items[i]);
    return width;
}

void merge_add_marks(const Merge *merge, Text *id)
{
    for (uint32_t i = 0; merge && i < merge->sources.count; i++) {
        if (!is_marked(&merge->sources.items[i]))
            continue;
        text_add_bytes(id, ".", id->length > 0);
        mark_write(&merge->sources.items[i].mark, id);
    }
}
