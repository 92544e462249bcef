#include "access/likeness.h"
#include "net/internal.h"
#include "protocol/living.h"
#include "protocol/to_client.h"

enum {
    HALF_OPEN_MS = 3000,
    GREETING_MS = 10000,
    SILENCE_MS = 10000,
    CLOSING_MS = 2000,
    MESSAGES_A_SECOND = 1000,
    WORLDS_A_MESSAGE = 8,
    /* ENet would queue without limit for a client that has stalled. The catalogue comes on top. */
    QUEUED_MOST_BYTES = 256 * 1024,
    /* What a queued packet costs besides its bytes. */
    PACKET_OVERHEAD_BYTES = 200,
    RELIABLE_HEADER_BYTES = 6,
    TAG_INDEX_BITS = 12,
};

static void enter(Session *session, SessionState state)
{
    session->state = state;
    session->since_ms = session->net->gate.now_ms;
}

/* A client that went without a word may have left its port to this one, whose ENet would take the
 * other's datagrams for its own. So not even a goodbye is sent. Connections that share a socket on
 * purpose differ in their number at that end. */
static void end_predecessor(const Session *session)
{
    const Net *net = session->net;
    const ENetPeer *own = session->peer;
    for (size_t i = 0; i < net->gate.in_use; i++) {
        Session *other = &net->sessions[i];
        ENetPeer *peer = other->peer;
        if (other->state != SESSION_FREE && peer->connectID == other->connect_id &&
            peer->address.host == own->address.host && peer->address.port == own->address.port &&
            peer->outgoingPeerID == own->outgoingPeerID) {
            enet_peer_reset(peer);
            session_release(other);
        }
    }
}

void session_connected(Session *session)
{
    Net *net = session->net;
    session_release(session);
    end_predecessor(session);
    session->tag =
        1U << 31 | ++net->connections_made << TAG_INDEX_BITS | (uint32_t)(session - net->sessions);
    session->connect_id = session->peer->connectID;
    session->heard_ms = net->gate.now_ms;
    char host[16] = "";
    enet_address_get_host_ip(&session->peer->address, host, sizeof host);
    snprintf(session->address, sizeof session->address, "%s:%u", host, session->peer->address.port);
    enter(session, SESSION_GREETING);
    net->stats.connections++;
    transport_tune(session->peer);
    if (session->peer->channelCount < CHANNEL_COUNT)
        session_close(session, CLOSE_MALFORMED, "Connect with 2 channels.", NULL);
    else if (net->leaving)
        session_close(session, CLOSE_SHUTDOWN, NULL, NULL);
}

Session *session_by_tag(Net *net, uint32_t tag)
{
    uint32_t index = tag & ((1U << TAG_INDEX_BITS) - 1);
    return index < net->gate.in_use && net->sessions[index].tag == tag ? &net->sessions[index]
                                                                       : NULL;
}

LogFields session_fields(const Session *session)
{
    return (LogFields){.world = session->world ? session->world->name : NULL,
                       .player = session->name[0] ? session->name : NULL,
                       .address = session->address};
}

static void note_end(Session *session, CloseReason reason, const char *text)
{
    Net *net = session->net;
    if (session->state == SESSION_PLAYING) {
        net->stats.left[reason]++;
        journal_left(&net->journal, session_fields(session), reason, net->gate.now_ms);
    } else if (reason != CLOSE_NONE) {
        net->stats.refused[reason]++;
        journal_refused(&net->journal, session_fields(session), reason, text, net->gate.now_ms);
    }
}

void session_release(Session *session)
{
    if (session->state == SESSION_FREE)
        return;
    note_end(session, CLOSE_NONE, NULL);
    net_world_dismiss(session);
    session->net->stats.connections--;
    *session = (Session){
        .net = session->net, .peer = session->peer, .queued_bytes = session->queued_bytes};
}

static void packet_freed(ENetPacket *packet)
{
    Session *session = packet->userData;
    session->queued_bytes -= packet->dataLength + PACKET_OVERHEAD_BYTES;
}

void session_send(Session *session, Span message)
{
    ENetPacket *packet = enet_packet_create(message.bytes, message.size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet)
        return;
    packet->userData = session;
    packet->freeCallback = packet_freed;
    session->queued_bytes += message.size + PACKET_OVERHEAD_BYTES;
    session->bytes_this_tick += message.size + RELIABLE_HEADER_BYTES;
    transport_send(session->peer, CHANNEL_RELIABLE, packet);
}

Text *session_draft(Session *session)
{
    text_clear(&session->net->out);
    return &session->net->out;
}

void session_post(Session *session)
{
    session_send(session, (Span){session->net->out.bytes, session->net->out.length});
}

void session_close_with(Session *session, Closed closed)
{
    if (session->state == SESSION_FREE || session->state == SESSION_CLOSING)
        return;
    CloseReason reason = closed.reason;
    if (!closed.text.size)
        closed.text = span_of(close_reason_text(reason));
    closed.retry = close_reason_passes(reason);
    note_end(session, reason, closed.text.bytes);
    session->net->stats.closed[reason]++;
    session->closed_for = reason;
    net_world_dismiss(session);
    closed_encode(session_draft(session), &closed);
    session_post(session);
    enet_peer_disconnect_later(session->peer, reason);
    enter(session, SESSION_CLOSING);
}

void session_close(Session *session, CloseReason reason, const char *text, const char *redirect)
{
    session_close_with(
        session, (Closed){.reason = reason, .text = span_of(text), .redirect = span_of(redirect)});
}

/* Anyone may ask, so a long list counts as many messages. */
static void list_worlds(Session *session)
{
    for (uint32_t i = 0; i < session->net->worlds.count / WORLDS_A_MESSAGE; i++) {
        if (!allowance_take(&session->messages, MESSAGES_A_SECOND, session->heard_ms)) {
            session_close(session, CLOSE_FLOOD, NULL, NULL);
            return;
        }
    }
    directory_send(session);
}

static void take_input(Session *session, Reader *reader)
{
    Input input;
    input_decode(reader, &input);
    /* It travels on another channel than the hello, and may come before the welcome. */
    if (!reader_ok(reader) || session->state != SESSION_PLAYING)
        return;
    /* Its numbers and indexes are from before the reload. */
    if (session->reloaded_at && input.ack_tick <= session->reloaded_at)
        return;
    AckSort ack = viewer_acknowledge(session->viewer, input.ack_tick, input.ack_bits);
    if (ack == ACK_IMPOSSIBLE) {
        reader_fail(reader, "`ack_tick` is later than any snapshot sent");
        return;
    }
    if (ack == ACK_NEW)
        session->acked_ms = session->heard_ms;
    session->net->stats.inputs_dropped += intake_add(&session->intake, &input);
}

static void note_name(Session *session, Span name)
{
    session->likeness = likeness_of(name.bytes, name.size);
    if (session->likeness)
        memcpy(session->name, name.bytes, name.size);
}

static void take_message(Session *session, Reader *reader)
{
    if (reader->type == MESSAGE_INPUT) {
        take_input(session, reader);
    } else if (reader->type == MESSAGE_SAY) {
        Span text = say_decode(reader);
        if (reader_ok(reader) && session->state == SESSION_PLAYING)
            chat_say(session, text);
    } else if (reader->type == MESSAGE_LIST_WORLDS) {
        list_worlds(session);
    } else if (reader->type == MESSAGE_HELLO) {
        Hello hello = hello_decode(reader);
        if (session->state != SESSION_GREETING)
            reader_fail(reader, "a connection has only one hello");
        if (!reader_ok(reader))
            return;
        note_name(session, hello.name);
        entry_hello(session, &hello);
    } else {
        session->net->stats.messages_unknown++;
    }
}

static bool is_backed_up(const Session *session)
{
    size_t catalogue = session->viewer ? view_catalogue(session->world->view).size : 0;
    return session->queued_bytes > QUEUED_MOST_BYTES + catalogue + session->list_bytes;
}

void session_receive(Session *session, Span packet)
{
    if (session->state == SESSION_FREE || session->state == SESSION_CLOSING)
        return;
    session->heard_ms = session->net->gate.now_ms;
    if (!allowance_take(&session->messages, MESSAGES_A_SECOND, session->heard_ms)) {
        session_close(session, CLOSE_FLOOD, NULL, NULL);
        return;
    }
    Reader reader;
    reader_open(&reader, packet.bytes, packet.size);
    if (packet.size > WIRE_CLIENT_MAX_BYTES)
        reader_fail(&reader, "it is longer than %d bytes", WIRE_CLIENT_MAX_BYTES);
    if (reader_ok(&reader))
        take_message(session, &reader);
    if (!reader_ok(&reader)) {
        char text[sizeof reader.problem + 64];
        snprintf(text, sizeof text, "The server could not read a message: %s.", reader.problem);
        session_close(session, CLOSE_MALFORMED, text, NULL);
    } else if (is_backed_up(session)) {
        session_close(session, CLOSE_TOO_SLOW, NULL, NULL);
    }
    reader_close(&reader);
}

/* One connect datagram, from any address, would otherwise hold a slot for half a minute. */
static void watch_handshake(Session *session, uint64_t now_ms)
{
    ENetPeer *peer = session->peer;
    if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
        session->since_ms = 0;
    } else if (session->since_ms == 0 || session->connect_id != peer->connectID) {
        session->since_ms = now_ms;
        session->connect_id = peer->connectID;
    } else if (now_ms - session->since_ms > HALF_OPEN_MS) {
        enet_peer_reset(peer);
        session->since_ms = 0;
        session->net->stats.half_open_reset++;
    }
}

static void watch_closing(Session *session, uint64_t now_ms)
{
    ENetPeer *peer = session->peer;
    /* When both ends hang up at once, ENet resets the peer and raises no event. */
    bool gone =
        peer->state == ENET_PEER_STATE_DISCONNECTED || peer->connectID != session->connect_id;
    if (!gone && now_ms - session->since_ms <= CLOSING_MS)
        return;
    if (!gone)
        enet_peer_disconnect_now(peer, peer->eventData);
    session_release(session);
}

static void watch_playing(Session *session, uint64_t now_ms)
{
    if (!session->loaded || session->world->paused)
        session->acked_ms = now_ms;
    if (now_ms - session->heard_ms > SILENCE_MS)
        session_close(session, CLOSE_TIMEOUT, NULL, NULL);
    else if (now_ms - session->acked_ms > SILENCE_MS || viewer_overwhelmed(session->viewer))
        session_close(session, CLOSE_TOO_SLOW, "The client does not acknowledge snapshots.", NULL);
    else if (is_backed_up(session))
        session_close(session, CLOSE_TOO_SLOW, NULL, NULL);
    else
        fallbacks_refresh(session);
}

void session_watch(Session *session)
{
    uint64_t now_ms = session->net->gate.now_ms;
    if (session->state != SESSION_FREE)
        transport_persist(session->peer);
    if (gate_place(&session->net->gate, session->peer)->backlogged)
        session_close(session, CLOSE_FLOOD, NULL, NULL);
    if (session->state == SESSION_FREE)
        watch_handshake(session, now_ms);
    else if (session->state == SESSION_CLOSING)
        watch_closing(session, now_ms);
    else if (session->state == SESSION_PLAYING)
        watch_playing(session, now_ms);
    else if (session->state == SESSION_GREETING && now_ms - session->since_ms > GREETING_MS)
        session_close(session, CLOSE_TIMEOUT, "No hello came within 10 seconds.", NULL);
    prefetch(session->peer->channels); /* For the outbox. */
    session->shares_datagram = transport_ping_early(session->peer) || session->bytes_this_tick;
    session->bytes_this_tick = 0;
}
