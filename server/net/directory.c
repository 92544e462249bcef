/* Every world that a client can ask for, here or on another server. */
#include <stdlib.h>

#include "net/internal.h"

void net_world_describe(NetWorld *world, const WorldDef *def)
{
    free(world->copy_of);
    world->copy_of = def->copy_of ? memory_copy_text(def->copy_of) : NULL;
    world->copy = def->copy;
    bool fewer = def->copies < world->copies;
    world->copies = def->copies;
    world->max_players = def->max_players;
    if (fewer)
        homes_warn(world);
}

bool directory_is_other(const Net *net, const char *address)
{
    return address && *address && text_is_printable(address, strlen(address)) &&
           strcmp(address, net->advertised) != 0 && strncmp(address, "0.0.0.0:", 8) != 0;
}

void net_world_set_elsewhere(NetWorld *world, const char *address, uint32_t players, bool open)
{
    if (world->state)
        return;
    bool held = directory_is_other(world->net, address);
    CloseReason reason = held ? CLOSE_MOVED : CLOSE_NOT_READY;
    if (reason != world->reason ||
        (held && (!world->redirect || strcmp(address, world->redirect) != 0)))
        net_world_close(world, reason, NULL, held ? address : NULL);
    world->open_elsewhere = held && open;
    world->players_elsewhere = world->open_elsewhere ? players : 0;
}

static NetWorld *find_exactly(const Net *net, Span name)
{
    for (uint32_t i = 0; i < net->worlds.count; i++)
        if (span_equal(name, span_of(net->worlds.items[i]->name)) || name.size == 0)
            return net->worlds.items[i];
    return NULL;
}

/* A world that has lost its `copies` is what its first was, and its players still ask for that. */
NetWorld *directory_find(const Net *net, Span name)
{
    NetWorld *world = find_exactly(net, name);
    if (world || name.size <= 2 || memcmp(name.bytes + name.size - 2, "-1", 2) != 0)
        return world;
    world = find_exactly(net, (Span){name.bytes, name.size - 2});
    return world && !world->copy_of ? world : NULL;
}

/* While a reload takes `copies` away, the world without them comes first in the list. */
NetWorld *directory_find_copies(const Net *net, Span name)
{
    for (uint32_t i = 0; i < net->worlds.count; i++) {
        NetWorld *world = net->worlds.items[i];
        if (name.size == 0 ||
            span_equal(name, span_of(world->copy_of ? world->copy_of : world->name)))
            return world->copy == 1 ? world : NULL;
    }
    return NULL;
}

Listing directory_listing(const NetWorld *world)
{
    if (world->state)
        return (Listing){.name = span_of(world->name),
                         .players = world->members.count,
                         .max_players = world->state->def->max_players,
                         .open = true};
    return (Listing){.name = span_of(world->name),
                     .players = world->players_elsewhere,
                     .max_players = world->max_players,
                     .open = world->open_elsewhere};
}

/* Copies that a reload has dropped stay for a while, at the end, and are left out. */
static Listings list_all(const Net *net)
{
    Listings all = {0};
    uint32_t head = 0;
    const NetWorld *first = NULL;
    for (uint32_t i = 0; i < net->worlds.count; i++) {
        const NetWorld *world = net->worlds.items[i];
        Listing own = directory_listing(world);
        if (world->copy == 1) {
            first = world;
            head = all.count;
            ARRAY_PUSH(all, (Listing){.name = span_of(world->copy_of)});
        }
        if (!world->copy_of) {
            first = NULL;
        } else if (first && world->copy <= first->copies &&
                   world->copy == all.items[head].copies + 1) {
            Listing *whole = &all.items[head];
            whole->copies++;
            whole->players += own.players;
            whole->max_players += first->max_players;
            whole->open |= own.open;
        } else {
            continue;
        }
        ARRAY_PUSH(all, own);
    }
    return all;
}

void directory_send(Session *session)
{
    Listings all = list_all(session->net);
    worlds_encode(session_draft(session), &all);
    session->list_bytes = session->net->out.length;
    session_post(session);
    free(all.items);
}

static void add_names(Text *text, const Listings *all)
{
    uint32_t left_out = 0;
    for (uint32_t i = 0; i < all->count; i += 1 + all->items[i].copies) {
        const Listing *world = &all->items[i];
        const char *name = world->name.bytes;
        if (text->length + world->name.size >= WIRE_TEXT_MAX_BYTES / 2) {
            left_out++;
            continue;
        }
        text_add(text, "%s %s", i ? "," : "", name);
        if (world->copies > 1)
            text_add(text, " (%s-1 to %s-%u)", name, name, world->copies);
    }
    if (left_out)
        text_add(text, " and %u more", left_out);
}

void directory_refuse(Session *session, Span unknown)
{
    if (session->net->worlds.count == 0) {
        session_close(session, CLOSE_NOT_READY, NULL, NULL);
        return;
    }
    Text text = {0};
    if (unknown.size <= 64)
        text_add(&text, "There is no world named `%.*s`. ", (int)unknown.size, unknown.bytes);
    text_add(&text, "This server has:");
    Listings all = list_all(session->net);
    add_names(&text, &all);
    text_add(&text, ".");
    session_close(session, CLOSE_NO_SUCH_WORLD, text_get(&text), NULL);
    free(all.items);
    text_free(&text);
}
