/* Who makes way for a newcomer when every connection is taken. Never a player. */
#include "net/internal.h"

/* Time enough to say hello. Without it, a crowd that rejoins would only push one another out. */
enum { GRACE_MS = 1000 };

/* The oldest of those that wait, from the address that has most of them. */
static Session *choose(Net *net, uint16_t newcomers_bucket)
{
    const GatePlace *places = net->gate.places;
    size_t count = net->gate.host->peerCount, best = count;
    uint16_t waiting[GATE_BUCKETS] = {0}, most = 0;
    for (size_t i = 0; i < count; i++) {
        if (!net->sessions[i].world)
            waiting[places[i].bucket]++;
        most = MAX(most, waiting[places[i].bucket]);
    }
    for (size_t i = 0; i < count; i++)
        if (waiting[places[i].bucket] == most && !net->sessions[i].world &&
            (best == count || places[i].came_ms < places[best].came_ms))
            best = i;
    if (best == count)
        return NULL;
    bool crowds = most > waiting[newcomers_bucket] + 1;
    return crowds || net->gate.now_ms - places[best].came_ms >= GRACE_MS ? &net->sessions[best]
                                                                         : NULL;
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
