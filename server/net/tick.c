/* A world's tick: commands in before the step, and messages out after it. */
#include <assert.h>

#include "base/prefetch.h"
#include "net/internal.h"
#include "protocol/to_client.h"
#include "sim/motion.h"

static_assert(WIRE_REWIND_MS == MOTION_MEMORY_MS, "clients choose the tick to draw by it");

/* How much of a map may be on its way to one client; and how much goes to all in one tick, so that
 * a rush of newcomers waits in line and does not hold up those who play. */
enum { MAP_WINDOW_BYTES = 48 * 1024, MAP_TICK_BYTES = 1024 * 1024 };
/* For how long all of a client's moves must have waited before it is told so. */
enum { EARLY_SECONDS = 2 };

static Action action_from(const Session *session, const WireAction *sent)
{
    const World *state = session->world->state;
    Action action = {.number = sent->number, .type = (ActionType)sent->type, .aim = sent->aim};
    action.item = sent->item < 0 ? NO_ID : (ItemId)sent->item;
    action.count = sent->count;
    action.seen_tick = MIN(sent->seen_tick, state->tick);
    if (sent->target) {
        action.target = viewer_resolve(session->viewer, sent->target);
        action.target_gone = action.target == NO_ENTITY;
    }
    return action;
}

/* Returns how many it added. */
static int add_actions(Commands *commands, Session *session, bool before_move, int most)
{
    Command command = {.type = COMMAND_ACT, .tag = session->tag, .character = session->character};
    WireAction action;
    int count = 0;
    for (; count < most && intake_take_action(&session->intake, before_move, &action); count++) {
        command.act = action_from(session, &action);
        ARRAY_PUSH(*commands, command);
    }
    return count;
}

/* An action goes right after the move that it names, so that it is made where its player stood. */
static void add_intent(Commands *commands, Session *session)
{
    int acted = add_actions(commands, session, true, INTAKE_ACTIONS_A_TICK);
    NumberedMove move;
    if (intake_take_move(&session->intake, &move))
        ARRAY_PUSH(*commands, (Command){.type = COMMAND_INPUT,
                                        .tag = session->tag,
                                        .character = session->character,
                                        .input = {move.number, move.move.walk, move.move.aim}});
    add_actions(commands, session, false, INTAKE_ACTIONS_A_TICK - acted);
}

/* The member that many after `at`, or the last. */
static const Session *member_after(const NetWorld *world, uint32_t at, uint32_t many)
{
    return world->members.items[MIN(at + many, world->members.count - 1)];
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
    for (uint32_t i = 0; i < world->members.count; i++) {
        uint32_t at = (i + world->state->tick) % world->members.count;
        session_prefetch(member_after(world, at, 8));
        add_intent(&world->commands, world->members.items[at]);
    }
    move_commands(&world->commands, &world->joins);
    *count = world->commands.count;
    return world->commands.items;
}

static void tell_own(Session *session)
{
    if (viewer_inventory(session->viewer, session_draft(session)))
        session_post(session);
    if (viewer_condition(session->viewer, session_draft(session)))
        session_post(session);
}

static void tell_early(Session *session)
{
    uint32_t window_ticks = EARLY_SECONDS * session->world->state->defs->tick_rate;
    uint32_t ticks = intake_early_by(&session->intake, window_ticks);
    if (ticks == 0)
        return;
    early_encode(session_draft(session), ticks);
    session_post(session);
}

static void tell_outcome(NetWorld *world, const Event *event)
{
    Session *session = net_world_session(world, event->character);
    if (!session || session->tag != event->answer.tag)
        return;
    tell_own(session);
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
    tell_own(session);
    died_encode(session_draft(session),
                (Died){world->state->tick, viewer_mention(session->viewer, event->other_wire)});
    session_post(session);
}

static void send_map(Session *session)
{
    Net *net = session->net;
    const View *view = session->world->view;
    while (!session->loaded && session->queued_bytes < MAP_WINDOW_BYTES) {
        session->loaded = session->chunks_sent == view_map_chunk_count(view);
        if (session->loaded || net->stats.map_bytes - net->map_bytes_at_flush >= MAP_TICK_BYTES)
            return;
        Span chunk = view_map_chunk(view, session->chunks_sent++);
        net->stats.map_bytes += chunk.size;
        session_send(session, chunk);
    }
}

/* It leaves room for this tick's reliable messages, so that one datagram carries them all. */
static uint32_t snapshot_room(const Session *session)
{
    uint32_t room = session->peer->mtu - TRANSPORT_OVERHEAD;
    bool shares = session->bytes_this_tick + VIEW_LEAST_BYTES <= room;
    return shares ? room - (uint32_t)session->bytes_this_tick : room;
}

/* No later snapshot would make up for the loss of one, or for its overtaking the map. */
void tick_go_on_loading(Session *session)
{
    send_map(session);
    if (!session->loaded || !session->owed_snapshot)
        return;
    session->owed_snapshot = false;
    uint32_t room = session->peer->mtu - TRANSPORT_OVERHEAD;
    if (viewer_snapshot(session->viewer, room, session_draft(session)))
        session_post(session);
}

static void tell_view(Session *session)
{
    tell_own(session);
    if (viewer_sky(session->viewer, session_draft(session)))
        session_post(session);
    session->owed_snapshot = session->world->paused;
    if (session->world->paused) {
        tick_go_on_loading(session);
        return;
    }
    tell_early(session);
    send_map(session);
    Text *out = session_draft(session);
    if (session->loaded ? !viewer_snapshot(session->viewer, snapshot_room(session), out)
                        : !viewer_heartbeat(session->viewer, out))
        return;
    outbox_add(session);
    ViewBacklog backlog = viewer_backlog(session->viewer);
    session->net->stats.nearest_backlogs[MIN(backlog.nearest, NET_BACKLOG_TICKS - 1)]++;
    session->net->stats.backlogs[MIN(backlog.all, NET_BACKLOG_TICKS - 1)]++;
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
        else if (event->type == EVENT_ANNOUNCE || event->type == EVENT_OBJECTIVE)
            chat_relay(world, event);
    }
    if (world->paused)
        pause_tell(world);
    view_stepped(world->view);
    for (uint32_t i = 0; i < world->members.count; i++) {
        session_prefetch(member_after(world, i, 5));
        session_prefetch_viewer(member_after(world, i, 4));
        prefetch(&member_after(world, i, 4)->peer->mtu);
        viewer_prefetch_knowledge(member_after(world, i, 3)->viewer);
        viewer_prefetch_place(member_after(world, i, 2)->viewer);
        viewer_prefetch_sights(member_after(world, i, 1)->viewer);
        tell_view(world->members.items[i]);
    }
}
