/* events.c: the feed as server-sent events. All of it runs on the reader's own thread. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "admin/feed.h"
#include "admin/internal.h"
#include "base/clock.h"

/* Only a write shows that a reader has gone, so this is also how soon its place is free again. */
enum { HEARTBEAT_MS = 2000, RETRY_MS = 1000 };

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
    uint64_t after; /* The last event that it has sent or passed over. */
    uint32_t types; /* A bit each. */
    char world[FEED_NAME_SIZE], player[NAME_MAX_BYTES + 1]; /* "" is any. */
    Text out;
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

static json_t *event_json(const FeedEvent *event)
{
    json_t *data =
        json_pack("{ss ss sI sI}", "type", type_names[event->type], "world", event->world, "tick",
                  (json_int_t)event->tick, "time_ms", (json_int_t)event->unix_ms);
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
    text_add(&listener->out, "id: %s-%" PRIu64 "\n", feed_run(listener->feed), listener->after);
}

static void write_event(Listener *listener, const char *type, json_t *data)
{
    write_id(listener);
    text_add(&listener->out, "event: %s\ndata: ", type);
    text_add_json(&listener->out, data);
    text_add(&listener->out, "\n\n");
}

static void write_gap(Listener *listener, const char *reason, json_t *missed)
{
    write_event(listener, "gap",
                json_pack("{ss ss so}", "type", "gap", "reason", reason, "missed", missed));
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

/* False at the end of the feed. */
static bool refill(Listener *listener)
{
    FeedBatch *batch = &listener->batch;
    text_clear(&listener->out);
    listener->sent = 0;
    for (uint64_t beat_ms = clock_now_ms() + HEARTBEAT_MS; !listener->out.length;) {
        feed_read(listener->feed, listener->after, beat_ms, batch);
        if (batch->ended)
            return false;
        listener->after += batch->missed;
        if (batch->missed)
            write_gap(listener, "behind", json_integer((json_int_t)batch->missed));
        for (uint32_t i = 0; i < batch->count; i++) {
            const FeedEvent *event = &batch->events[i];
            listener->after++;
            if (wants(listener, event))
                write_event(listener, type_names[event->type], event_json(event));
        }
        if (!listener->out.length && clock_now_ms() >= beat_ms)
            write_heartbeat(listener);
    }
    return true;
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
    feed_leave(listener->feed);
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

/* A browser that connects again sends the header along with its first query, so that wins. */
static void find_start(Listener *listener, Request *request, Text *problem)
{
    const char *id = request_header(request, "Last-Event-ID");
    id = id && *id ? id : query_or_empty(request, "after");
    const char *run = feed_run(listener->feed);
    size_t run_size = strspn(id, "0123456789abcdef");
    const char *digits = id[run_size] == '-' ? id + run_size + 1 : "";
    bool ours = strncmp(id, run, strlen(run)) == 0;
    uint64_t latest = feed_latest(listener->feed), number = strtoull(digits, NULL, 10);
    if (*id && !problem->length &&
        (run_size != strlen(run) || !*digits || digits[strspn(digits, "0123456789")] ||
         (ours && number > latest)))
        text_add(problem, "Last-Event-ID and `after` take the `id` of an event that was sent");

    listener->after = !*id ? latest : ours ? number : 0;
    text_add(&listener->out, "retry: %d\n", RETRY_MS);
    if (*id && !ours)
        write_gap(listener, "restarted", json_null());
    else
        write_heartbeat(listener);
}

static Answer open_stream(Listener *listener, Request *request, const Text *problem)
{
    if (problem->length)
        return answer_error(HTTP_BAD_REQUEST, "%s", text_get(problem));
    /* An error ends an EventSource for good, so it must not meet one from a server that is
     * starting.
     */
    if (*listener->world && request->posting.worlds.count &&
        !request_find_world(request, listener->world))
        return answer_unknown_world(request);
    if (!feed_enter(listener->feed))
        return answer_error(HTTP_UNAVAILABLE, "%d streams are open, which is the most",
                            FEED_MOST_READERS);
    return (Answer){.status = HTTP_OK,
                    .type = "text/event-stream",
                    .stream = {read_some, stop_listening, listener}};
}

static Answer events(Request *request)
{
    Listener *listener = NEW(Listener, 1);
    listener->feed = request->admin->feed;
    Text problem = {0};
    read_filters(listener, request, &problem);
    find_start(listener, request, &problem);
    Answer answer = open_stream(listener, request, &problem);
    text_free(&problem);
    if (answer.status != HTTP_OK) {
        text_free(&listener->out);
        free(listener);
    }
    return answer;
}

const AdminRoute event_routes[] = {
    {"GET", "/api/events", events, false},
    {0},
};
