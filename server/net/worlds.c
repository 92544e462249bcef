/* The worlds on a port, and who is in each. */
#include <assert.h>
#include <stdlib.h>

#include "base/clock.h"
#include "net/internal.h"
#include "protocol/to_client.h"
#include "sim/players.h"
#include "view/catalogue.h"

NetWorld *net_add_world(Net *net, const char *name)
{
    NetWorld *world = NEW(NetWorld, 1);
    *world = (NetWorld){
        .net = net, .name = memory_copy_text(name), .saving = true, .reason = CLOSE_NOT_READY};
    ARRAY_PUSH(net->worlds, world);
    return world;
}

void net_list_last(NetWorld *world)
{
    Net *net = world->net;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < net->worlds.count; i++)
        if (net->worlds.items[i] != world)
            net->worlds.items[kept++] = net->worlds.items[i];
    net->worlds.items[kept] = world;
}

void net_remove_world(NetWorld *world)
{
    net_world_close(world, CLOSE_SHUTDOWN, "The world has stopped.", NULL);
    net_list_last(world);
    world->net->worlds.count--;
    free(world->name);
    free(world->copy_of);
    free(world->text);
    free(world->redirect);
    free(world->members.items);
    table_free(&world->session_by_character);
    table_free(&world->character_by_likeness);
    free(world->lines_by_character.items);
    free(world->leaves.items);
    free(world->joins.items);
    free(world->commands.items);
    free(world->tickets.items);
    free(world->saved.items);
    free(world->news.items);
    free(world);
}

bool net_can_describe(const Defs *defs, Text *error)
{
    Text catalogue = {0};
    WalkerRules rules = players_walker_rules(defs);
    catalogue_encode(&catalogue, INT32_MAX, defs, &rules);
    bool fits = catalogue.length <= WIRE_SERVER_MAX_BYTES;
    if (!fits)
        text_add(error, "the kinds and items, with their looks, come to %u bytes; clients take %d",
                 catalogue.length, WIRE_SERVER_MAX_BYTES);
    text_free(&catalogue);
    return fits;
}

bool net_world_open(NetWorld *world, const World *state, Text *error)
{
    assert(!world->state);
    if (!net_can_describe(state->defs, error))
        return false;
    world->state = state;
    world->view = view_create(state);
    world->opened_at = clock_unix_ms() / 1000;
    namesakes_index(world);
    homes_warn(world);
    return true;
}

static void start_viewing(Session *session)
{
    const NetWorld *world = session->world;
    session->viewer = viewer_create(world->view, session->character);
    session->intake =
        (Intake){.last_action = world->state->characters.items[session->character].last_action};
    session->chunks_sent = session->has_map ? view_map_chunk_count(world->view) : 0;
    session->acked_ms = world->net->gate.now_ms;
}

void net_world_reload(NetWorld *world, const World *state)
{
    Net *net = world->net;
    View *before = world->view;
    world->state = state;
    world->view = view_create_after(state, before);
    bool same_map = span_equal(view_map_id(before), view_map_id(world->view));
    for (size_t i = 0; i < net->gate.in_use; i++) {
        Session *session = &net->sessions[i];
        if (session->world != world)
            continue;
        session->has_map = same_map && (session->has_map || session->loaded);
        if (session->state != SESSION_PLAYING)
            continue;
        viewer_destroy(session->viewer);
        start_viewing(session);
        session->loaded = false;
        session->reloaded_at = state->tick;
        entry_welcome(session);
    }
    view_destroy(before);
}

static void replace_text(char **kept, const char *text)
{
    char *copy = text ? memory_copy_text(text) : NULL;
    free(*kept);
    *kept = copy;
}

void net_world_close(NetWorld *world, CloseReason reason, const char *text, const char *redirect)
{
    Net *net = world->net;
    for (size_t i = 0; world->state && i < net->gate.in_use; i++)
        if (net->sessions[i].world == world)
            session_close(&net->sessions[i], reason, text, redirect);
    view_destroy(world->view);
    world->view = NULL;
    world->state = NULL;
    world->ledger = NULL;
    world->tickets.count = 0;
    world->paused = false;
    world->leaves.count = world->joins.count = world->saved.count = 0;
    world->lines_by_character.count = 0;
    world->reason = reason;
    world->players_elsewhere = 0;
    world->open_elsewhere = false;
    replace_text(&world->text, text);
    replace_text(&world->redirect, redirect);
}

uint32_t net_world_clients(const NetWorld *world)
{
    return world->members.count;
}

Session *net_world_session(const NetWorld *world, CharacterId character)
{
    uint32_t index = 0;
    return table_get(&world->session_by_character, character, &index) ? &world->net->sessions[index]
                                                                      : NULL;
}

uint64_t net_world_saved_action(const NetWorld *world, CharacterId character)
{
    bool guest = world->state->characters.items[character].guest;
    return guest ? 0 : world->saved.items[character] - 1;
}

static void cancel_leave(NetWorld *world, CharacterId character)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->leaves.count; i++)
        if (world->leaves.items[i].character != character)
            world->leaves.items[kept++] = world->leaves.items[i];
    world->leaves.count = kept;
}

void net_world_admit(NetWorld *world, Session *session, CharacterId character)
{
    Net *net = world->net;
    const Character *own = &world->state->characters.items[character];
    /* The connection that it replaces must not take the body away with it. */
    cancel_leave(world, character);
    while (world->saved.count <= character)
        ARRAY_PUSH(world->saved, 0);
    /* Until their first join, a character is as they were loaded. But replicas may lack that. */
    bool in_doubt = net->needs_replicas && !world->saving;
    if (!own->guest && world->saved.items[character] == 0)
        world->saved.items[character] = in_doubt ? 1 : own->last_action + 1;

    session->state = SESSION_PLAYING;
    session->character = character;
    session->heard_ms = net->gate.now_ms;
    start_viewing(session);
    ARRAY_PUSH(world->members, session);
    table_put(&world->session_by_character, character, (uint32_t)(session - net->sessions));
    net->stats.clients++;
    net->stats.joins++;
    snprintf(session->name, sizeof session->name, "%s", own->name);
    journal_joined(&net->journal, session_fields(session), net->gate.now_ms);
    news_note(session, NET_NEWS_JOINED, (Span){0});
}

void net_world_leave(NetWorld *world, CharacterId character)
{
    ARRAY_PUSH(world->leaves, (Command){.type = COMMAND_LEAVE, .character = character});
}

void net_world_dismiss(Session *session)
{
    NetWorld *world = session->world;
    if (!world)
        return;
    if (session->state == SESSION_PLAYING) {
        credentials_note_leaving(session);
        news_note(session, NET_NEWS_LEFT, (Span){0});
    }
    session->world = NULL;
    world->net->admitted--;
    if (session->state != SESSION_PLAYING)
        return;
    for (uint32_t i = 0; i < world->members.count; i++)
        if (world->members.items[i] == session)
            world->members.items[i] = world->members.items[--world->members.count];
    table_remove(&world->session_by_character, session->character);
    viewer_destroy(session->viewer);
    session->viewer = NULL;
    world->net->stats.clients--;
    net_world_leave(world, session->character);
}

void net_world_saved(NetWorld *world, CharacterId character, uint64_t last_action)
{
    if (character >= world->saved.count || world->saved.items[character] == 0 ||
        last_action < world->saved.items[character])
        return;
    world->saved.items[character] = last_action + 1;
    Session *session = net_world_session(world, character);
    if (session) {
        saved_encode(session_draft(session), last_action);
        session_post(session);
    }
}

void net_world_set_saving(NetWorld *world, bool saving)
{
    if (world->saving == saving)
        return;
    world->saving = saving;
    for (uint32_t i = 0; i < world->members.count; i++) {
        saving_encode(session_draft(world->members.items[i]), saving);
        session_post(world->members.items[i]);
    }
}
