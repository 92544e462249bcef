/* events.c: the fleet's events, as server-sent events. All of it runs on the reader's own thread.
 */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "admin/feed.h"
#include "admin/fleet/merge.h"
#include "admin/fleet/relay.h"
#include "admin/internal.h"
#include "base/clock.h"

/* Only a write shows that a reader has gone, so this is also how soon its place is free again. */
enum { HEARTBEAT_MS = 2000, RETRY_MS = 1000 };

enum {
    /* How long it waits on the other processes before it looks at its own events; and, while there
     * are none, on its own events before it looks for newcomers. */
    GATHER_MS = 50,
    ALONE_MS = 250,
    /* An id grows with the fleet. Past this many others, one is sent only now and then. */
    MOST_IN_EVERY_ID = 8,
    ID_EVERY_MS = 250,
};

static const char *const type_names[FEED_TYPE_COUNT] = {
    [FEED_JOIN] = "join",           [FEED_LEAVE] = "leave",
    [FEED_DEATH] = "death",         [FEED_RESPAWN] = "respawn",
    [FEED_HARVEST] = "harvest",     [FEED_ITEM] = "item",
    [FEED_FLAG] = "flag",           [FEED_TELEPORT] = "teleport",
    [FEED_CHAT] = "chat",           [FEED_ANNOUNCEMENT] = "announcement",
    [FEED_OBJECTIVE] = "objective", [FEED_SAVED] = "saved",
    [FEED_PAUSE] = "pause",         [FEED_RESUME] = "resume",
    [FEED_RELOAD] = "reload",       [FEED_START] = "start",
    [FEED_STOP] = "stop",
};

typedef struct {
    Feed *feed;
    uint64_t after; /* The last event of its own that it has sent or passed over. */
    Merge *merge;   /* NULL if it has only this process's events. */
    bool foreign;   /* It has none of this process's. */
    bool relayed;   /* The reader is another process. */
    bool ended;
    uint64_t id_due_ms; /* 0 unless events have been sent without their ids. */
    uint32_t types;     /* A bit each. */
    char world[FEED_NAME_SIZE], player[NAME_MAX_BYTES + 1]; /* "" is any. */
    Text out, id;
    uint32_t sent; /* Of `out`. */
    FeedBatch batch;
} Listener;

static void put_text(json_t *object, const char *name, const char *text)
{
    json_object_set_new(object, name, json_string(text));
}

static json_t *put_party(json_t *object, const FeedParty *party)
{
    if (*party->player)
        put_text(object, "player", party->player);
    if (party->guest)
        json_object_set_new(object, "guest", json_true());
    if (*party->kind)
        put_text(object, "kind", party->kind);
    if (party->entity)
        json_object_set_new(object, "entity", json_integer(party->entity));
    return object;
}

static void put_details(json_t *data, const FeedEvent *event)
{
    FeedType type = event->type;
    if (type == FEED_HARVEST || type == FEED_ITEM) {
        put_text(data, "item", event->text);
        json_object_set_new(data, "count", json_integer(event->amount));
    } else if (type == FEED_FLAG) {
        put_text(data, "flag", event->text);
        json_object_set_new(data, "value",
                            event->amount % FIX_ONE ? json_real(fix_to_double(event->amount))
                                                    : json_integer(event->amount / FIX_ONE));
    } else if (type == FEED_CHAT || type == FEED_ANNOUNCEMENT || type == FEED_OBJECTIVE) {
        put_text(data, "text", event->text);
    } else if (type == FEED_DEATH) {
        json_object_set_new(data, "by",
                            event->other.entity ? put_party(json_object(), &event->other)
                                                : json_null());
    }
    if (type == FEED_HARVEST)
        put_text(data, "from", event->other.kind);
    if (event->cause)
        put_text(data, type == FEED_LEAVE ? "reason" : "cause", event->cause);
    if (event->corpse)
        json_object_set_new(data, "corpse", json_integer((json_int_t)event->corpse));
}

static json_t *event_json(const Listener *listener, const FeedEvent *event)
{
    json_t *data =
        json_pack("{ss ss sI ss sI sI}", "type", type_names[event->type], "world", event->world,
                  "tick", (json_int_t)event->tick, "process", feed_run(listener->feed), "number",
                  (json_int_t)listener->after, "time_ms", (json_int_t)event->unix_ms);
    put_party(data, &event->who);
    if (event->placed) {
        json_object_set_new(data, "x", json_real(fix_to_double(event->at.x)));
        json_object_set_new(data, "y", json_real(fix_to_double(event->at.y)));
    }
    put_details(data, event);
    return data;
}

static void write_id(Listener *listener)
{
    Mark own = {.after = listener->after};
    snprintf(own.process, sizeof own.process, "%s", feed_run(listener->feed));
    text_clear(&listener->id);
    if (!listener->foreign)
        mark_write(&own, &listener->id);
    merge_add_marks(listener->merge, &listener->id);
    if (listener->id.length)
        text_add(&listener->out, "id: %s\n", text_get(&listener->id));
    listener->id_due_ms = 0;
}

static void begin_event(Listener *listener)
{
    if (merge_width(listener->merge) <= MOST_IN_EVERY_ID)
        write_id(listener);
    else if (!listener->id_due_ms)
        listener->id_due_ms = clock_now_ms() + ID_EVERY_MS;
}

static void write_event(Listener *listener, const FeedEvent *event)
{
    begin_event(listener);
    text_add(&listener->out, "event: %s\ndata: ", type_names[event->type]);
    text_add_json(&listener->out, event_json(listener, event));
    text_add(&listener->out, "\n\n");
}

static void write_gap(Listener *listener, const char *process, const char *reason, json_t *missed)
{
    begin_event(listener);
    merge_add_gap(&listener->out, process, reason, missed, NULL);
    text_add(&listener->out, "\n\n");
}

/* The id keeps a reader with a narrow filter from seeming to have fallen behind. */
static void write_heartbeat(Listener *listener)
{
    text_add(&listener->out, ": heartbeat\n");
    write_id(listener);
    text_add(&listener->out, "\n");
}

static bool wants(const Listener *listener, const FeedEvent *event)
{
    return (listener->types >> event->type & 1) &&
           (!*listener->world || strcmp(listener->world, event->world) == 0) &&
           (!*listener->player || event->type >= FEED_SAVED ||
            strcasecmp(listener->player, event->who.player) == 0 ||
            strcasecmp(listener->player, event->other.player) == 0);
}

/* False if there is no other process to hear from. */
static bool take_others(Listener *listener)
{
    /* While it is catching up on its own events, it must not wait for theirs. */
    bool behind = listener->batch.count == COUNT_OF(listener->batch.events);
    if (!listener->merge || !merge_gather(listener->merge, behind ? 0 : GATHER_MS))
        return false;
    for (const char *lines; (lines = merge_next(listener->merge));) {
        begin_event(listener);
        text_add(&listener->out, "%s\n\n", lines);
    }
    return true;
}

static void take_own(Listener *listener, uint64_t until_ms)
{
    FeedBatch *batch = &listener->batch;
    feed_read(listener->feed, listener->after, until_ms, batch);
    listener->ended |= batch->ended;
    listener->after += batch->missed;
    if (batch->missed && !listener->foreign)
        write_gap(listener, feed_run(listener->feed), "behind",
                  json_integer((json_int_t)batch->missed));
    for (uint32_t i = 0; i < batch->count; i++) {
        listener->after++;
        if (!listener->foreign && wants(listener, &batch->events[i]))
            write_event(listener, &batch->events[i]);
    }
}

/* The reader has had all of this process's events, so the id that it takes to another leaves this
 * one out, and earns no gap. */
static void write_farewell(Listener *listener)
{
    listener->foreign |= !listener->relayed;
    if (!listener->relayed && !merge_width(listener->merge))
        return;
    text_add(&listener->out, MERGE_FAREWELL);
    write_id(listener);
    text_add(&listener->out, "\n");
}

/* False at the end of the feed. */
static bool refill(Listener *listener)
{
    text_clear(&listener->out);
    listener->sent = 0;
    uint64_t beat_ms = clock_now_ms() + HEARTBEAT_MS;
    while (!listener->out.length && !listener->ended) {
        bool others = take_others(listener);
        listener->ended = listener->foreign && !others;
        take_own(listener, others || listener->ended ? 0 : MIN(beat_ms, clock_now_ms() + ALONE_MS));
        uint64_t now_ms = clock_now_ms();
        if (listener->ended)
            write_farewell(listener);
        else if ((!listener->out.length && now_ms >= beat_ms) ||
                 (listener->id_due_ms && now_ms >= listener->id_due_ms))
            write_heartbeat(listener);
    }
    return listener->out.length > 0;
}

static ssize_t read_some(void *source, char *into, size_t most)
{
    Listener *listener = source;
    if (listener->sent == listener->out.length && !refill(listener))
        return -1;
    uint32_t size = (uint32_t)MIN(most, listener->out.length - listener->sent);
    memcpy(into, listener->out.bytes + listener->sent, size);
    listener->sent += size;
    return size;
}

static void stop_listening(void *source)
{
    Listener *listener = source;
    merge_close(listener->merge);
    feed_leave(listener->feed);
    text_free(&listener->id);
    text_free(&listener->out);
    free(listener);
}

/* 0 after adding what is wrong to `problem`. A gap is sent whether or not it is asked for. */
static uint32_t type_bit(const char *name, Text *problem)
{
    Suggestion suggestion = {.wrong = name};
    for (FeedType type = 0; type < FEED_TYPE_COUNT; type++) {
        if (strcmp(name, type_names[type]) == 0)
            return 1U << type;
        suggestion_offer(&suggestion, type_names[type]);
    }
    if (strcmp(name, "gap") == 0)
        return 0;
    text_add(problem, "unknown type of event `%s`; ", name);
    if (suggestion.best)
        text_add(problem, "did you mean `%s`?", suggestion.best);
    for (FeedType type = 0; !suggestion.best && type < FEED_TYPE_COUNT; type++)
        text_add(problem, "%s%s", type ? ", " : "there are ", type_names[type]);
    return 0;
}

static const char *query_or_empty(Request *request, const char *name)
{
    const char *value = request_query(request, name);
    return value ? value : "";
}

static void read_filters(Listener *listener, Request *request, Text *problem)
{
    char *types = arena_copy_text(&request->arena, query_or_empty(request, "types"));
    listener->types = *types ? 0 : UINT32_MAX;
    for (char *rest = *types ? types : NULL; rest && !problem->length;)
        listener->types |= type_bit(strsep(&rest, ","), problem);

    const char *player = query_or_empty(request, "player");
    if (strlen(player) > NAME_MAX_BYTES && !problem->length)
        text_add(problem, "a `player` has %d bytes at most", NAME_MAX_BYTES);
    snprintf(listener->player, sizeof listener->player, "%s", player);
    snprintf(listener->world, sizeof listener->world, "%s", query_or_empty(request, "world"));
}

/* A browser that connects again sends the header along with its first query, so that wins. A
 * process that an id leaves out has started since, so all of its events are new. */
static void find_start(Listener *listener, Request *request, Cursor *cursor, Text *problem)
{
    const char *id = request_header(request, "Last-Event-ID");
    bool readable = cursor_read(id && *id ? id : query_or_empty(request, "after"), cursor);
    const Mark *own = cursor_find(cursor, feed_run(listener->feed));
    uint64_t latest = feed_latest(listener->feed);
    uint64_t after = own ? own->after : cursor->count ? 0 : MARK_NEXT;
    listener->after = after == MARK_NEXT ? latest : after;
    if (!problem->length && (!readable || listener->after > latest))
        text_add(problem, "Last-Event-ID and `after` take the `id` of an event that was sent");
}

/* An error ends an EventSource for good, so it must not meet one from a server that is starting. */
static bool knows_world(const Listener *listener, const Request *request)
{
    return !*listener->world || !request->posting.worlds.count || listener->relayed ||
           request_find_world(request, listener->world) ||
           atlas_world(request->fleet, listener->world);
}

static Answer open_stream(Listener *listener, Request *request, const Cursor *cursor)
{
    const FleetMember *only;
    Answer refusal;
    if (!relay_named(request, &only, &refusal))
        return refusal;
    if (!knows_world(listener, request))
        return answer_unknown_world(request);
    if (!feed_enter(listener->feed))
        return answer_error(HTTP_UNAVAILABLE, "%d streams are open, which is the most",
                            FEED_MOST_READERS);
    if (!listener->relayed && only != atlas_self(request->fleet)) {
        listener->merge = merge_open(request, cursor, only);
        listener->foreign = only != NULL;
    }
    text_add(&listener->out, "retry: %d\n", RETRY_MS);
    /* The stream of one process can still be given the id of one that had its name before. */
    if (only && cursor->count == 1 && !cursor_find(cursor, only->id))
        write_gap(listener, cursor->items[0].process, "restarted", NULL);
    else
        write_heartbeat(listener);
    return (Answer){.status = HTTP_OK,
                    .type = "text/event-stream",
                    .stream = {read_some, stop_listening, listener}};
}

static Answer events(Request *request)
{
    Listener *listener = NEW(Listener, 1);
    listener->feed = request->admin->feed;
    listener->relayed = relay_received(request);
    Text problem = {0};
    Cursor cursor = {0};
    read_filters(listener, request, &problem);
    find_start(listener, request, &cursor, &problem);
    Answer answer = problem.length ? answer_error(HTTP_BAD_REQUEST, "%s", text_get(&problem))
                                   : open_stream(listener, request, &cursor);
    text_free(&problem);
    free(cursor.items);
    if (answer.status != HTTP_OK)
        free(listener);
    return answer;
}

const AdminRoute event_routes[] = {
    {"GET", "/api/events", events, false},
    {0},
};
