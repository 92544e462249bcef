/* Who makes way for a newcomer when every connection is taken. Never a player. */
#include "net/internal.h"

/* Time enough to say hello. Without it, a crowd that rejoins would only push one another out. */
enum { GRACE_MS = 1000 };
/* And to finish a handshake. It is shorter, since anyone can start one in another's name, and a
 * flood of those leaves a newcomer only the places whose grace has just ended. */
enum { HANDSHAKE_GRACE_MS = 250 };

static uint64_t grace_ends_ms(const Net *net, size_t place)
{
    bool half_open = net->sessions[place].state == SESSION_FREE;
    return net->gate.places[place].came_ms + (half_open ? HANDSHAKE_GRACE_MS : GRACE_MS);
}

/* Of those that wait from the address that has most of them, the one whose grace ends first. */
static Session *choose(Net *net, uint16_t newcomers_bucket)
{
    const GatePlace *places = net->gate.places;
    size_t count = net->gate.in_use, best = count;
    uint16_t waiting[GATE_BUCKETS] = {0}, most = 0;
    for (size_t i = 0; i < count; i++) {
        if (!net->sessions[i].world)
            waiting[places[i].bucket]++;
        most = MAX(most, waiting[places[i].bucket]);
    }
    for (size_t i = 0; i < count; i++)
        if (waiting[places[i].bucket] == most && !net->sessions[i].world &&
            (best == count || grace_ends_ms(net, i) < grace_ends_ms(net, best)))
            best = i;
    if (best == count)
        return NULL;
    bool crowds = most > waiting[newcomers_bucket] + 1;
    return crowds || net->gate.now_ms >= grace_ends_ms(net, best) ? &net->sessions[best] : NULL;
}

ENetPeer *room_make(Net *net, uint16_t newcomers_bucket)
{
    Session *session = choose(net, newcomers_bucket);
    if (!session)
        return NULL;
    net->stats.half_open_reset += session->state == SESSION_FREE;
    session_close(session, CLOSE_TIMEOUT, "No hello came, and others are waiting.", NULL);
    enet_peer_reset(session->peer);
    session_release(session);
    return session->peer;
}
