/* What only the game port knows of a world: who connects, who goes and why, and what is said. */
#include <assert.h>

#include "net/internal.h"
#include "protocol/living.h"

static_assert((int)NET_NEWS_TEXT_BYTES == CHAT_MAX_BYTES, "news holds a whole line");

void news_add(NetWorld *world, NetNews news, Span text)
{
    if (text.size)
        memcpy(news.text, text.bytes, MIN(text.size, NET_NEWS_TEXT_BYTES));
    if (world->news_wanted)
        ARRAY_PUSH(world->news, news);
}

void news_note(const Session *session, NetNewsType type, Span text)
{
    NetWorld *world = session->world;
    if (!world->news_wanted)
        return;
    const Character *own = &world->state->characters.items[session->character];
    NetNews news = {.type = type,
                    .character = session->character,
                    .guest = own->guest,
                    .body = own->body,
                    .at = own->walker.position,
                    .reason = session->closed_for};
    memcpy(news.name, own->name, sizeof news.name);
    news_add(world, news, text);
}

const NetNews *net_world_take_news(NetWorld *world, uint32_t *count)
{
    world->news_wanted = true;
    *count = world->news.count;
    world->news.count = 0;
    return world->news.items;
}
