/* A world's tick: commands in before the step, and messages out after it. */
#include <assert.h>

#include "net/internal.h"
#include "protocol/to_client.h"

/* How much of a map may be on its way to one client. */
enum { MAP_WINDOW_BYTES = 48 * 1024 };

static Action action_from(const Session *session, const WireAction *sent)
{
    const World *state = session->world->state;
    Action action = {.number = sent->number, .type = (ActionType)sent->type, .aim = sent->aim};
    action.item = sent->item < 0 ? NO_ID : (ItemId)sent->item;
    action.seen_tick = MIN(sent->seen_tick, state->tick);
    if (sent->target) {
        action.target = viewer_resolve(session->viewer, sent->target);
        action.target_gone = action.target == NO_ENTITY;
    }
    return action;
}

static void add_intent(Commands *commands, Session *session)
{
    Command command = {.tag = session->tag, .character = session->character};
    NumberedMove move;
    if (intake_take_move(&session->intake, &move)) {
        command.type = COMMAND_INPUT;
        command.input.number = move.number;
        command.input.move = move.move.walk;
        command.input.aim = move.move.aim;
        ARRAY_PUSH(*commands, command);
    }
    WireAction action;
    for (int i = 0; i < INTAKE_ACTIONS_A_TICK && intake_take_action(&session->intake, &action);
         i++) {
        command.type = COMMAND_ACT;
        command.act = action_from(session, &action);
        ARRAY_PUSH(*commands, command);
    }
}

static void move_commands(Commands *to, Commands *from)
{
    for (uint32_t i = 0; i < from->count; i++)
        ARRAY_PUSH(*to, from->items[i]);
    from->count = 0;
}

/* Joins come last, so that nothing from a connection that they replace can follow them. */
const Command *net_world_commands(NetWorld *world, size_t *count)
{
    assert(world->state);
    ARRAY_RESERVE(world->commands, 1);
    world->commands.count = 0;
    move_commands(&world->commands, &world->leaves);
    /* Who goes first rotates, so that no player always wins a tie. */
    for (uint32_t i = 0; i < world->members.count; i++)
        add_intent(&world->commands,
                   world->members.items[(i + world->state->tick) % world->members.count]);
    move_commands(&world->commands, &world->joins);
    *count = world->commands.count;
    return world->commands.items;
}

static void tell_inventory(Session *session)
{
    if (viewer_inventory(session->viewer, session_draft(session)))
        session_post(session);
}

static void tell_outcome(NetWorld *world, const Event *event)
{
    Session *session = net_world_session(world, event->character);
    if (!session || session->tag != event->answer.tag)
        return;
    tell_inventory(session);
    WireOutcome outcome = {world->state->tick, event->answer.number, (uint16_t)event->answer.action,
                           (uint16_t)event->answer.outcome,
                           viewer_mention(session->viewer, event->other_wire)};
    outcome_encode(session_draft(session), &outcome);
    session_post(session);
}

static void tell_death(NetWorld *world, const Event *event)
{
    Session *session = net_world_session(world, event->character);
    if (!session)
        return;
    died_encode(session_draft(session),
                (Died){world->state->tick, viewer_mention(session->viewer, event->other_wire)});
    session_post(session);
}

static void send_map(Session *session)
{
    const View *view = session->world->view;
    while (!session->loaded && session->queued_bytes < MAP_WINDOW_BYTES) {
        if (session->chunks_sent == view_map_chunk_count(view))
            session->loaded = true;
        else
            session_send(session, view_map_chunk(view, session->chunks_sent++));
    }
}

/* It leaves room for this tick's reliable messages, so that one datagram carries them all. */
static uint32_t snapshot_room(const Session *session)
{
    uint32_t room = session->peer->mtu - TRANSPORT_OVERHEAD;
    bool shares = session->bytes_this_tick + VIEW_LEAST_BYTES <= room;
    return shares ? room - (uint32_t)session->bytes_this_tick : room;
}

static void tell_view(Session *session)
{
    tell_inventory(session);
    send_map(session);
    Text *out = session_draft(session);
    if (session->loaded ? viewer_snapshot(session->viewer, snapshot_room(session), out)
                        : viewer_heartbeat(session->viewer, out))
        session_post_snapshot(session);
}

void net_world_stepped(NetWorld *world)
{
    assert(world->state);
    for (uint32_t i = 0; i < world->state->events.count; i++) {
        const Event *event = &world->state->events.items[i];
        if (event->type == EVENT_JOINED)
            entry_answered(world, event);
        else if (event->type == EVENT_ACTED)
            tell_outcome(world, event);
        else if (event->type == EVENT_DIED)
            tell_death(world, event);
    }
    view_stepped(world->view);
    for (uint32_t i = 0; i < world->members.count; i++)
        tell_view(world->members.items[i]);
}
