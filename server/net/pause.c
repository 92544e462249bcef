/* A world that takes no steps. Its clients stay, and are told so often enough not to rejoin. */
#include "net/internal.h"
#include "protocol/to_client.h"

enum { REMIND_EVERY_MS = 200 };

/* Those who wait to join hear it too. */
void pause_tell(NetWorld *world)
{
    Net *net = world->net;
    world->remind_at_ms = net->gate.now_ms + REMIND_EVERY_MS;
    for (size_t i = 0; world->state && i < net->gate.in_use; i++) {
        Session *session = &net->sessions[i];
        if (session->world != world)
            continue;
        paused_encode(session_draft(session), (Paused){world->paused, world->state->tick});
        session_post(session);
    }
}

void net_world_set_paused(NetWorld *world, bool paused)
{
    if (world->paused == paused)
        return;
    world->paused = paused;
    pause_tell(world);
}

static bool is_waiting(Net *net, uint32_t tag)
{
    const Session *session = session_by_tag(net, tag);
    return session && session->state == SESSION_JOINING;
}

/* Otherwise clients that come and go would grow the lists for as long as the pause lasts. */
static void drop_abandoned_joins(NetWorld *world)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->joins.count; i++)
        if (is_waiting(world->net, world->joins.items[i].tag))
            world->joins.items[kept++] = world->joins.items[i];
    world->joins.count = kept;
    kept = 0;
    for (uint32_t i = 0; i < world->tickets.count; i++)
        if (is_waiting(world->net, world->tickets.items[i].tag))
            world->tickets.items[kept++] = world->tickets.items[i];
    world->tickets.count = kept;
}

void net_world_idle(NetWorld *world)
{
    drop_abandoned_joins(world);
    for (uint32_t i = 0; i < world->members.count; i++)
        tick_go_on_loading(world->members.items[i]);
    if (world->net->gate.now_ms >= world->remind_at_ms)
        pause_tell(world);
}
