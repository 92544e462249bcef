#include <stdlib.h>

#include "client/internal.h"

/* When nobody reads them, those that are only seen are dropped first. */
enum { SEEN_EVENTS_MOST = 4096, EVENTS_MOST = 8192 };

static bool make_room(GloamClient *client, int32_t type)
{
    uint32_t unread = client->events.count - client->events_read;
    uint32_t most = type >= GLOAM_EVENT_CUE ? SEEN_EVENTS_MOST : EVENTS_MOST;
    if (unread >= most && type != GLOAM_EVENT_CLOSED) {
        client->stats.events_dropped++;
        return false;
    }
    if (client->events_read > unread) {
        memmove(client->events.items, client->events.items + client->events_read,
                unread * sizeof *client->events.items);
        client->events.count = unread;
        client->events_read = 0;
    }
    return true;
}

void events_add(GloamClient *client, GloamEvent event)
{
    event.text = event.name = "";
    if (make_room(client, event.type))
        ARRAY_PUSH(client->events, (QueuedEvent){event, NULL});
}

void events_add_ending(GloamClient *client, int32_t type, int32_t reason, Span text)
{
    if (!make_room(client, type))
        return;
    char *copy = memcpy(NEW(char, text.size + 1), text.bytes, text.size);
    GloamEvent event = {
        .type = type, .tick = client->tick, .reason = reason, .text = copy, .name = ""};
    ARRAY_PUSH(client->events, (QueuedEvent){event, copy});
}

void events_add_chat(GloamClient *client, const WireChat *chat)
{
    if (!make_room(client, GLOAM_EVENT_CHAT))
        return;
    char *text = NEW(char, chat->text.size + chat->name.size + 2);
    GloamEvent event = {.type = GLOAM_EVENT_CHAT,
                        .tick = client->tick,
                        .chat = (int32_t)chat->sort,
                        .text = memcpy(text, chat->text.bytes, chat->text.size),
                        .name =
                            memcpy(text + chat->text.size + 1, chat->name.bytes, chat->name.size)};
    ARRAY_PUSH(client->events, (QueuedEvent){event, text});
}

void events_add_seen(GloamClient *client, const WireEvent *seen)
{
    static const int32_t types[NEWS_TYPE_COUNT] = {
        GLOAM_EVENT_CUE, GLOAM_EVENT_HIT, GLOAM_EVENT_SHOT, GLOAM_EVENT_DEATH, GLOAM_EVENT_SOUND};
    GloamEvent event = {
        .type = types[seen->type],
        .tick = seen->tick,
        .who = seen->who,
        .other = seen->other,
        .corpse = seen->corpse,
        .kind = seen->type == NEWS_DEATH ? seen->index : -1,
        .cue = seen->type == NEWS_CUE || seen->type == NEWS_SOUND ? seen->index : -1,
        .x = fix_to_double(seen->at.x),
        .y = fix_to_double(seen->at.y),
        .end_x = fix_to_double(seen->end.x),
        .end_y = fix_to_double(seen->end.y),
        .amount = fix_to_double(seen->amount),
        .seconds = fix_to_double(seen->seconds),
        .height = fix_to_double(seen->height),
    };
    events_add(client, event);
}

const GloamEvent *gloam_client_next_event(GloamClient *client)
{
    if (client->events_read == client->events.count)
        return NULL;
    free(client->last_event.text);
    client->last_event = client->events.items[client->events_read++];
    return &client->last_event.event;
}

void events_free(GloamClient *client)
{
    for (uint32_t i = client->events_read; i < client->events.count; i++)
        free(client->events.items[i].text);
    free(client->last_event.text);
    free(client->events.items);
}
