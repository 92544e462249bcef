#include "serve/chronicle.h"

#include <stdlib.h>
#include <string.h>

#define COPY(to, text) memcpy((to), (text), strnlen((text), sizeof(to) - 1))

void chronicle_free(Chronicle *chronicle)
{
    free(chronicle->guests.items);
}

static FeedEvent *add(Chronicle *chronicle, FeedType type)
{
    return feed_add(chronicle->feed, type, chronicle->world, chronicle->tick);
}

static void note_news(Chronicle *chronicle, const NetNews *news)
{
    static const FeedType types[] = {[NET_NEWS_JOINED] = FEED_JOIN,
                                     [NET_NEWS_LEFT] = FEED_LEAVE,
                                     [NET_NEWS_SAID] = FEED_CHAT,
                                     [NET_NEWS_ANNOUNCED] = FEED_ANNOUNCEMENT};
    FeedEvent *event = add(chronicle, types[news->type]);
    event->who = (FeedParty){.guest = news->guest, .entity = news->body};
    COPY(event->who.player, news->name);
    COPY(event->text, news->text);
    event->placed = news->type != NET_NEWS_ANNOUNCED;
    event->at = news->at;
    if (news->type == NET_NEWS_LEFT)
        event->cause = news->reason ? close_reason_name(news->reason) : "disconnected";
    if (news->type != NET_NEWS_JOINED || !news->guest)
        return;
    while (chronicle->guests.count <= news->character)
        ARRAY_PUSH(chronicle->guests, (KeptName){""});
    memcpy(chronicle->guests.items[news->character].text, news->name, sizeof(KeptName));
}

static void take_news(Chronicle *chronicle, NetWorld *clients)
{
    uint32_t count;
    const NetNews *news = net_world_take_news(clients, &count);
    for (uint32_t i = 0; i < count; i++)
        note_news(chronicle, &news[i]);
}

static void note_saved(Chronicle *chronicle, const Store *store)
{
    if (!chronicle->oldest.tick || !store_redeemed(store, chronicle->oldest.ticket))
        return;
    bool all = store_redeemed(store, chronicle->newest.ticket);
    add(chronicle, FEED_SAVED)->tick = all ? chronicle->newest.tick : chronicle->oldest.tick;
    chronicle->oldest = all ? (SaveMark){0} : chronicle->newest;
}

void chronicle_hear(Chronicle *chronicle, const Served *served, bool paused)
{
    chronicle->tick = served->world->tick;
    if (!chronicle->started)
        add(chronicle, FEED_START);
    chronicle->started = true;
    take_news(chronicle, served->clients);
    note_saved(chronicle, served->store);
    if (paused != chronicle->paused)
        add(chronicle, paused ? FEED_PAUSE : FEED_RESUME);
    chronicle->paused = paused;
}

static void name_party(const Chronicle *chronicle, const World *world, CharacterId id, KindId kind,
                       FeedParty *party)
{
    if (kind != NO_ID)
        COPY(party->kind, world->defs->kinds.items[kind].name);
    if (id == NO_CHARACTER)
        return;
    const Character *character = &world->characters.items[id];
    bool gone = !character->name[0] && id < chronicle->guests.count;
    const char *name = gone ? chronicle->guests.items[id].text : character->name;
    COPY(party->player, name);
    party->guest = character->guest;
}

static FeedEvent *add_about(Chronicle *chronicle, FeedType type, const World *world,
                            const Event *event)
{
    FeedEvent *told = add(chronicle, type);
    name_party(chronicle, world, event->character, type == FEED_DEATH ? event->kind : NO_ID,
               &told->who);
    told->who.entity = event->who;
    told->placed = event->who != NO_ENTITY;
    told->at = event->at;
    return told;
}

/* The corpse may have gone in this step. */
static uint64_t record_of(const World *world, EntityId id)
{
    const Entity *corpse = world_find(world, id);
    if (corpse)
        return world->corpses.items[corpse->part].record;
    for (uint32_t i = 0; i < world->changes.count; i++)
        if (world->changes.items[i].corpse == id)
            return world->changes.items[i].record;
    return 0;
}

/* So may the killer. */
static KindId kind_of(const World *world, EntityId id)
{
    const Entity *entity = world_find(world, id);
    for (uint32_t i = 0; id && !entity && i < world->events.count; i++)
        if (world->events.items[i].who == id)
            return world->events.items[i].kind;
    return entity ? entity->kind : NO_ID;
}

static void note_death(Chronicle *chronicle, const World *world, const Event *event)
{
    FeedEvent *told = add_about(chronicle, FEED_DEATH, world, event);
    name_party(chronicle, world, event->other_character, kind_of(world, event->other),
               &told->other);
    told->other.entity = event->other;
    told->corpse = record_of(world, event->corpse);
}

static FeedEvent *add_items(Chronicle *chronicle, FeedType type, const World *world,
                            const Event *event)
{
    FeedEvent *told = add_about(chronicle, type, world, event);
    COPY(told->text, world->defs->items.items[event->item.item].name);
    told->amount = event->item.count;
    return told;
}

static void note_items(Chronicle *chronicle, const World *world, const Event *event)
{
    add_items(chronicle, FEED_ITEM, world, event)->cause = cause_name(event->item.cause);
    if (event->item.cause != CAUSE_HARVEST)
        return;
    /* The other half of the move comes just before. */
    FeedEvent *told = add_items(chronicle, FEED_HARVEST, world, event);
    name_party(chronicle, world, NO_CHARACTER, event[-1].kind, &told->other);
    told->corpse = record_of(world, event[-1].who);
}

static void note_flag(Chronicle *chronicle, const World *world, const Event *event)
{
    const Names *names =
        event->character == NO_CHARACTER ? &world->defs->flags : &world->defs->player_flags;
    FeedEvent *told = add_about(chronicle, FEED_FLAG, world, event);
    COPY(told->text, names->items[event->flag.index]);
    told->amount = event->flag.value;
}

static void note_text(Chronicle *chronicle, FeedType type, const World *world, const Event *event)
{
    FeedEvent *told = add_about(chronicle, type, world, event);
    COPY(told->text, world->texts.bytes + event->text);
}

/* False if it is not one that a backend is told. */
static bool note_event(Chronicle *chronicle, const World *world, const Event *event)
{
    bool of_player = event->character != NO_CHARACTER;
    if (event->type == EVENT_DIED)
        note_death(chronicle, world, event);
    else if (event->type == EVENT_ITEM && of_player)
        note_items(chronicle, world, event);
    else if (event->type == EVENT_FLAG)
        note_flag(chronicle, world, event);
    else if (event->type == EVENT_ANNOUNCE)
        note_text(chronicle, FEED_ANNOUNCEMENT, world, event);
    else if (event->type == EVENT_OBJECTIVE)
        note_text(chronicle, FEED_OBJECTIVE, world, event);
    else if (event->type == EVENT_TELEPORTED && of_player)
        add_about(chronicle, FEED_TELEPORT, world, event)->at =
            world->characters.items[event->character].walker.position;
    else if (event->type == EVENT_ACTED && event->answer.action == ACTION_RESPAWN &&
             event->answer.outcome == OUTCOME_DONE)
        add_about(chronicle, FEED_RESPAWN, world, event);
    else
        return false;
    return true;
}

void chronicle_note_step(Chronicle *chronicle, const Served *served)
{
    const World *world = served->world;
    chronicle->tick = world->tick;
    take_news(chronicle, served->clients);
    bool told = false;
    for (uint32_t i = 0; i < world->events.count; i++)
        told |= note_event(chronicle, world, &world->events.items[i]);
    if (!told)
        return;
    chronicle->newest = (SaveMark){world->tick, store_ticket(served->store)};
    if (!chronicle->oldest.tick || chronicle->oldest.ticket == chronicle->newest.ticket)
        chronicle->oldest = chronicle->newest;
}

void chronicle_note_reload(Chronicle *chronicle)
{
    add(chronicle, FEED_RELOAD);
}

void chronicle_note_stop(Chronicle *chronicle, NetWorld *clients)
{
    if (!chronicle->started)
        return;
    take_news(chronicle, clients);
    add(chronicle, FEED_STOP);
    chronicle->started = chronicle->paused = false;
    chronicle->oldest = (SaveMark){0};
}
