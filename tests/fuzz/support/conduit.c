#include "fuzz/support/conduit.h"

static ConduitListener *listening;
static ENetHost *newest;
static ENetEvent posted;

void conduit_listen(ConduitListener *listener)
{
    listening = listener;
}

ENetHost *conduit_host(void)
{
    return newest;
}

void conduit_clear(void)
{
    enet_packet_destroy(posted.packet);
    posted = (ENetEvent){0};
}

void conduit_post(ENetEventType type, ENetPeer *peer, FuzzBytes message)
{
    conduit_clear();
    posted = (ENetEvent){.type = type, .peer = peer};
    if (type == ENET_EVENT_TYPE_RECEIVE)
        posted.packet = enet_packet_create(message.bytes, message.size, 0);
}

/* The linker sends the project's calls here. NOLINTBEGIN(bugprone-reserved-identifier) */
__typeof__(enet_host_create) __real_enet_host_create, __wrap_enet_host_create;
__typeof__(enet_host_service) __wrap_enet_host_service;
__typeof__(enet_host_flush) __wrap_enet_host_flush;
__typeof__(enet_peer_send) __wrap_enet_peer_send;

ENetHost *__wrap_enet_host_create(const ENetAddress *address, size_t peers, size_t channels,
                                  enet_uint32 bandwidth_in, enet_uint32 bandwidth_out)
{
    (void)address;
    newest = __real_enet_host_create(NULL, peers, channels, bandwidth_in, bandwidth_out);
    FUZZ_CHECK(newest);
    enet_socket_destroy(newest->socket);
    newest->socket = ENET_SOCKET_NULL;
    return newest;
}

int __wrap_enet_host_service(ENetHost *host, ENetEvent *event, enet_uint32 wait_ms)
{
    (void)host, (void)wait_ms;
    *event = posted;
    posted = (ENetEvent){0};
    return event->type != ENET_EVENT_TYPE_NONE;
}

void __wrap_enet_host_flush(ENetHost *host)
{
    (void)host;
}

int __wrap_enet_peer_send(ENetPeer *peer, enet_uint8 channel, ENetPacket *packet)
{
    FUZZ_CHECK(channel < CHANNEL_COUNT);
    listening(peer, (FuzzBytes){packet->data, packet->dataLength});
    enet_packet_destroy(packet);
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier) */
