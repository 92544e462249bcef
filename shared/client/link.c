/* The connection: attempts to join, and silence. */
#include <errno.h>
#include <stdio.h>

#include "client/internal.h"
#include "protocol/closing.h"

enum {
    MOST_PASSES = 16,
    DATAGRAMS_A_PASS = 256, /* ENet's own limit. */
};

static void name_server(GloamClient *client)
{
    const ENetAddress *current = &client->link.route.current;
    char host[16] = "";
    enet_address_get_host_ip(current, host, sizeof host);
    snprintf(client->server, sizeof client->server, "%s:%u", host, current->port);
}

void link_start(GloamClient *client)
{
    Route *route = &client->link.route;
    uint64_t seed;
    memcpy(&seed, client->resume, sizeof seed);
    *route = (Route){.hosts = map_cache_hosts(client->options.map_cache),
                     .look_up_names = client->options.look_up_names,
                     .rng = rng_stream(seed, 0)};
    Text text = {0};
    if (enet_initialize() != 0)
        client_close(client, GLOAM_REASON_NO_SOCKET, span_of("ENet could not be started."));
    else if (!route_start(route, client->options.server, &text))
        client_close(client, GLOAM_REASON_BAD_OPTIONS, span_of(text_get(&text)));
    else
        name_server(client);
    text_free(&text);
}

void link_note_playing(GloamClient *client)
{
    Link *link = &client->link;
    client->stats.server_changes += route_note_playing(&link->route);
    if (link->out)
        client->stats.out_of_play_ms = client->now_ms - link->played_ms;
    link->out = false;
}

static void count_traffic(GloamClient *client)
{
    Traffic *traffic = &client->link.traffic;
    transport_count(client->link.host, traffic);
    client->stats.bytes_in = traffic->bytes_in;
    client->stats.bytes_out = traffic->bytes_out;
    client->stats.datagrams_in = traffic->datagrams_in;
    client->stats.datagrams_out = traffic->datagrams_out;
}

/* The same datagram as ENet would send, without its allocations and its passes. */
static bool send_plain(Link *link, const Text *packet)
{
    uint8_t bytes[TRANSPORT_MTU];
    if (packet->length + TRANSPORT_OVERHEAD > MIN(link->peer->mtu, sizeof bytes) ||
        !transport_wrap(link->peer, packet->length, bytes))
        return false;
    memcpy(bytes + TRANSPORT_PLAIN_HEADER_BYTES, packet->bytes, packet->length);
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = ENET_HOST_TO_NET_16(link->peer->address.port),
                             .sin_addr.s_addr = link->peer->address.host};
    ssize_t sent = sendto(link->host->socket, bytes, TRANSPORT_PLAIN_HEADER_BYTES + packet->length,
                          MSG_NOSIGNAL, (const struct sockaddr *)&to, sizeof to);
    link->traffic.bytes_out += sent > 0 ? (uint64_t)sent : 0;
    link->traffic.datagrams_out += sent > 0;
    return true;
}

void link_send(GloamClient *client, uint8_t channel)
{
    Link *link = &client->link;
    if (channel == CHANNEL_RELIABLE || !send_plain(link, &client->out)) {
        uint32_t flags = channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0;
        transport_send(link->peer, channel,
                       enet_packet_create(client->out.bytes, client->out.length, flags));
        enet_host_flush(link->host);
    }
    shaper_pump(&link->shaper, link->host, client->now_ms);
    count_traffic(client);
}

void link_hang_up(GloamClient *client)
{
    Link *link = &client->link;
    if (!link->host)
        return;
    shaper_let_go(&link->shaper);
    if (link->peer)
        enet_peer_disconnect_now(link->peer, 0);
    count_traffic(client);
    enet_host_destroy(link->host);
    link->host = NULL;
    link->peer = NULL;
}

static bool gives_up(const GloamClient *client, const Closed *why)
{
    const Route *route = &client->link.route;
    uint32_t patience_ms = client->options.give_up_ms;
    return !why->retry || (client->options.no_rejoin && !route_has_untried(route)) ||
           (patience_ms && client->now_ms - route->trying_since_ms >= patience_ms);
}

static void replace_text(Text *kept, Span text)
{
    text_clear(kept);
    text_add_bytes(kept, text.bytes, text.size);
}

void link_lost(GloamClient *client, const Closed *why)
{
    Link *link = &client->link;
    bool was_playing = client->status == GLOAM_STATUS_PLAYING || client->reloading;
    if (was_playing) {
        link->route.trying_since_ms = client->now_ms;
        link->out = true;
        if (client->world.paused)
            link->played_ms = link->heard_ms;
    }
    client->reloading = client->world.paused = false;
    link_hang_up(client);
    intent_reset(client, 0);
    client->status = GLOAM_STATUS_CONNECTING;
    events_add_ending(client, was_playing ? GLOAM_EVENT_DISCONNECTED : GLOAM_EVENT_REFUSED,
                      (int32_t)why->reason, why->text);
    if (gives_up(client, why)) {
        client_close(client, (int32_t)why->reason, why->text);
        return;
    }
    if (why->world.size) {
        replace_text(&client->next_world, why->world);
        replace_text(&client->referral, why->referral);
    }
    client->stats.redirects += route_choose(&link->route, why, was_playing, client->now_ms);
}

static int intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    return shaper_intercept(host->compressor.context, host) ||
           transport_inspect(host->receivedData, host->receivedDataLength, true) != DATAGRAM_FINE;
}

static void try_to_connect(GloamClient *client)
{
    Link *link = &client->link;
    link->heard_ms = client->now_ms;
    link->connected = false;
    name_server(client);
    link->host = enet_host_create(&(ENetAddress){ENET_HOST_ANY, 0}, 1, CHANNEL_COUNT, 0, 0);
    if (link->host) {
        link->host->mtu = TRANSPORT_MTU;
        link->host->peers[0].mtu = TRANSPORT_MTU;
        link->host->maximumPacketSize = WIRE_SERVER_MAX_BYTES;
        link->host->maximumWaitingData = (size_t)WIRE_SERVER_MAX_BYTES * 2;
        /* A host has no user pointer. A compressor with no functions is never called, and has one.
         */
        enet_host_compress(link->host, &(ENetCompressor){.context = &link->shaper});
        link->host->intercept = intercept;
        link->peer = enet_host_connect(link->host, &link->route.current, CHANNEL_COUNT, 0);
    }
    if (link->peer)
        return;
    char text[128];
    snprintf(text, sizeof text, "A socket could not be opened: %s.", strerror(errno));
    link_lost(client,
              &(Closed){.reason = GLOAM_REASON_NO_SOCKET, .text = span_of(text), .retry = true});
}

static void handle(GloamClient *client, const ENetEvent *event)
{
    uint64_t waited_ms = client->now_ms - client->link.heard_ms;
    client->link.heard_ms = client->now_ms;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        client->link.connected = true;
        route_note_handshake(&client->link.route, (uint32_t)MIN(waited_ms, ROUTE_SILENCE_MS));
        transport_tune(client->link.peer);
        client_greeting(client);
        link_send(client, CHANNEL_RELIABLE);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        client_receive(client, event->packet->data, event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        /* The message that explains it was lost, but the code came with the disconnect. */
        uint32_t reason = event->data < GLOAM_REASON_SILENCE ? event->data : CLOSE_NONE;
        link_lost(client, &(Closed){.reason = reason,
                                    .text = span_of(close_reason_text(reason)),
                                    .retry = close_reason_passes(reason)});
    }
}

/* Any event may end the connection, and take the host with it. */
static void receive(GloamClient *client)
{
    Link *link = &client->link;
    bool more = true;
    for (int pass = 0; more && link->host && pass < MOST_PASSES; pass++) {
        ENetEvent event;
        shaper_pump(&link->shaper, link->host, client->now_ms);
        int result = enet_host_service(link->host, &event, 0);
        more = result < 0 || link->host->totalReceivedPackets >= DATAGRAMS_A_PASS;
        count_traffic(client);
        for (; result > 0; result = link->host ? enet_host_check_events(link->host, &event) : 0)
            handle(client, &event);
    }
}

static void give_up_on_silence(GloamClient *client)
{
    char text[96];
    snprintf(text, sizeof text, "The server at %s %s.", client->server,
             client->status == GLOAM_STATUS_CONNECTING ? "did not answer" : "fell silent");
    link_lost(client,
              &(Closed){.reason = GLOAM_REASON_SILENCE, .text = span_of(text), .retry = true});
}

uint64_t link_due_ms(const GloamClient *client)
{
    const Link *link = &client->link;
    if (!link->host)
        return link->route.next_try_ms;
    return link->heard_ms + (link->connected ? ROUTE_SILENCE_MS : route_patience_ms(&link->route));
}

/* What has come is read first, so that a redirect is followed in the same update. */
void link_update(GloamClient *client)
{
    Link *link = &client->link;
    receive(client);
    if (link->host && client->now_ms >= link_due_ms(client))
        give_up_on_silence(client);
    if (!link->host && client->status != GLOAM_STATUS_CLOSED &&
        client->now_ms >= link_due_ms(client)) {
        try_to_connect(client);
        receive(client);
    }
    if (!link->host)
        return;
    transport_persist(link->peer);
    client->stats.round_trip_ms = link->peer->roundTripTime;
}
