/* The connection: attempts to join, silence, and where to try next. */
#include <errno.h>
#include <stdio.h>

#include "base/rng.h"
#include "client/internal.h"
#include "protocol/closing.h"

enum {
    SILENCE_MS = 2000,
    FIRST_WAIT_MS = 125,
    LONGEST_WAIT_MS = 1000,
    MOST_PASSES = 16,
    DATAGRAMS_A_PASS = 256, /* ENet's own limit. */
};

void link_start(GloamClient *client)
{
    Link *link = &client->link;
    Text text = {0};
    if (!address_parse(span_of(client->options.server), &link->first) || link->first.port == 0)
        text_add(&text, "`%s` is not an address: write it as HOST:PORT.", client->options.server);
    else if (enet_initialize() != 0 || enet_address_set_host(&link->home, link->first.host) != 0)
        text_add(&text, "`%s` has no IPv4 address.", link->first.host);
    link->home.port = link->first.port;
    link->current = link->home;
    if (text.length)
        client_close(client, GLOAM_REASON_BAD_OPTIONS, span_of(text_get(&text)));
    text_free(&text);
}

static bool find_address(const GloamClient *client, Span text, ENetAddress *found)
{
    Address address;
    if (!address_parse(text, &address) || address.port == 0)
        return false;
    *found = (ENetAddress){client->link.home.host, address.port};
    return strcmp(address.host, client->link.first.host) == 0 ||
           enet_address_set_host_ip(found, address.host) == 0 ||
           (client->options.look_up_names && enet_address_set_host(found, address.host) == 0);
}

void link_set_fallbacks(GloamClient *client, const Welcome *welcome)
{
    Link *link = &client->link;
    link->fallback_count = link->next_fallback = 0;
    for (uint32_t i = 0; i < welcome->fallback_count; i++)
        link->fallback_count +=
            find_address(client, welcome->fallbacks[i], &link->fallbacks[link->fallback_count]);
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

void link_send(GloamClient *client, uint8_t channel)
{
    Link *link = &client->link;
    uint32_t flags = channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0;
    transport_send(link->peer, channel,
                   enet_packet_create(client->out.bytes, client->out.length, flags));
    enet_host_flush(link->host);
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

/* The same server once more if it was fine until now; then the fallbacks and home, in turn. */
static void choose_next(GloamClient *client, const Closed *why, bool was_playing)
{
    Link *link = &client->link;
    ENetAddress redirect;
    if (find_address(client, why->redirect, &redirect)) {
        link->current = redirect;
    } else if (!was_playing) {
        uint32_t turn = link->next_fallback++ % (link->fallback_count + 1);
        link->current = turn < link->fallback_count ? link->fallbacks[turn] : link->home;
    }
    /* Spread out, so that a restarted server does not meet all of its clients at once. */
    uint32_t most_ms = MIN(FIRST_WAIT_MS << MIN(link->failures, 8), LONGEST_WAIT_MS);
    Rng rng = rng_stream(client->now_ms, (uintptr_t)client);
    link->next_try_ms = client->now_ms + most_ms / 2 + rng_below(&rng, most_ms / 2);
    link->failures++;
}

void link_lost(GloamClient *client, const Closed *why)
{
    bool was_playing = client->status == GLOAM_STATUS_PLAYING || client->reloading;
    client->reloading = client->world.paused = false;
    link_hang_up(client);
    intent_reset(client, 0);
    client->status = GLOAM_STATUS_CONNECTING;
    events_add_ending(client, was_playing ? GLOAM_EVENT_DISCONNECTED : GLOAM_EVENT_REFUSED,
                      (int32_t)why->reason, why->text);
    if (was_playing)
        client->link.trying_since_ms = client->now_ms;
    uint32_t patience_ms = client->options.give_up_ms;
    if (!why->retry || client->options.no_rejoin ||
        (patience_ms && client->now_ms - client->link.trying_since_ms >= patience_ms))
        client_close(client, (int32_t)why->reason, why->text);
    else
        choose_next(client, why, was_playing);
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
        link->peer = enet_host_connect(link->host, &link->current, CHANNEL_COUNT, 0);
    }
    if (link->peer)
        return;
    char text[128];
    snprintf(text, sizeof text, "A socket could not be opened: %s.", strerror(errno));
    link_lost(client, &(Closed){GLOAM_REASON_NO_SOCKET, span_of(text), true, {0}});
}

static void handle(GloamClient *client, const ENetEvent *event)
{
    client->link.heard_ms = client->now_ms;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        transport_tune(client->link.peer);
        client_greeting(client);
        link_send(client, CHANNEL_RELIABLE);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        client_receive(client, event->packet->data, event->packet->dataLength);
        enet_packet_destroy(event->packet);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        /* The message that explains it was lost, but the code came with the disconnect. */
        uint32_t reason = event->data < GLOAM_REASON_SILENCE ? event->data : CLOSE_NONE;
        link_lost(client, &(Closed){reason,
                                    span_of(close_reason_text(reason)),
                                    close_reason_passes(reason),
                                    {0}});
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
    char host[16] = "", text[96];
    enet_address_get_host_ip(&client->link.current, host, sizeof host);
    snprintf(text, sizeof text, "The server at %s:%u %s.", host, client->link.current.port,
             client->status == GLOAM_STATUS_CONNECTING ? "did not answer" : "fell silent");
    link_lost(client, &(Closed){GLOAM_REASON_SILENCE, span_of(text), true, {0}});
}

void link_update(GloamClient *client)
{
    Link *link = &client->link;
    if (!link->host && client->now_ms >= link->next_try_ms)
        try_to_connect(client);
    receive(client);
    if (!link->host)
        return;
    transport_persist(link->peer);
    client->stats.round_trip_ms = link->peer->roundTripTime;
    if (client->now_ms - link->heard_ms >= SILENCE_MS)
        give_up_on_silence(client);
}
