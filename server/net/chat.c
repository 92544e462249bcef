/* Lines of text: what players say, which is no part of the simulation and is not kept, and what a
 * world's rules announce. */
#include <assert.h>

#include "net/internal.h"
#include "protocol/living.h"

enum {
    LINE_EVERY_US = 2000000,
    LINES_AT_ONCE = 5,
    /* Each line goes to everyone, so a crowd could otherwise bury every link in the world. */
    WORLD_LINES_A_SECOND = 10,
};

static void refuse(Session *session, UnsaidReason reason, const char *text)
{
    session->net->stats.unsaid[reason]++;
    chat_encode(session_draft(session), &(WireChat){CHAT_NOTICE, span_of(""), span_of(text)});
    session_post(session);
}

static void broadcast(NetWorld *world, const WireChat *chat)
{
    for (uint32_t i = 0; i < world->members.count; i++) {
        chat_encode(session_draft(world->members.items[i]), chat);
        session_post(world->members.items[i]);
    }
}

void chat_say(Session *session, Span text)
{
    NetWorld *world = session->world;
    uint64_t now_ms = session->net->gate.now_ms;
    while (world->lines_by_character.count <= session->character)
        ARRAY_PUSH(world->lines_by_character, (Allowance){0});
    Allowance own = world->lines_by_character.items[session->character];
    if (!chat_text_is_fit(text)) {
        refuse(session, UNSAID_UNFIT, "Not sent: a line is 1 to 240 bytes of printable UTF-8.");
    } else if (!allowance_spend(&own, LINE_EVERY_US, (uint64_t)LINE_EVERY_US * LINES_AT_ONCE,
                                now_ms)) {
        refuse(session, UNSAID_TOO_FAST, "Not sent: you are chatting too fast.");
    } else if (!allowance_take(&world->lines, WORLD_LINES_A_SECOND, now_ms)) {
        refuse(session, UNSAID_CROWDED, "Not sent: too many are talking at once.");
    } else {
        world->lines_by_character.items[session->character] = own;
        const char *name = world->state->characters.items[session->character].name;
        broadcast(world, &(WireChat){CHAT_PLAYER, span_of(name), text});
        news_note(session, NET_NEWS_SAID, text);
    }
}

void net_world_announce(NetWorld *world, const char *text)
{
    broadcast(world, &(WireChat){CHAT_ANNOUNCEMENT, span_of(""), span_of(text)});
    news_add(world, (NetNews){.type = NET_NEWS_ANNOUNCED}, span_of(text));
}

static_assert(PROGRESS_TEXT_BYTES <= CHAT_MAX_BYTES, "the rules' texts go as lines of chat");

void chat_relay(NetWorld *world, const Event *event)
{
    WireChat chat = {event->type == EVENT_OBJECTIVE ? CHAT_OBJECTIVE : CHAT_ANNOUNCEMENT,
                     span_of(""), span_of(world->state->texts.bytes + event->text)};
    Session *only = net_world_session(world, event->character);
    if (only) {
        chat_encode(session_draft(only), &chat);
        session_post(only);
    } else if (event->character == NO_CHARACTER) {
        broadcast(world, &chat);
    }
}

void chat_tell_objective(Session *session)
{
    const char *objective = session->world->state->objective;
    if (!*objective)
        return;
    chat_encode(session_draft(session),
                &(WireChat){CHAT_OBJECTIVE, span_of(""), span_of(objective)});
    session_post(session);
}
