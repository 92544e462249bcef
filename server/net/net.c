#include <linux/sock_diag.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/clock.h"
#include "net/internal.h"

/* A pass reads up to 256 datagrams, and stops early at a connect or a disconnect. */
enum { SERVICE_MOST_PASSES = 256, SERVICE_SPARE_DATAGRAMS = 1024, GOODBYE_POLL_MS = 5 };

Net *net_create(const Settings *settings, const Log *log, Text *error)
{
    Net *net = NEW(Net, 1);
    if (!gate_open(&net->gate, settings, log, error)) {
        free(net);
        return NULL;
    }
    ENetHost *host = net->gate.host;
    net->gate.make_room = room_make;
    net->gate.owner = net;
    net->log = net->journal.log = log;
    static const Policy open = {.mode = ENTRY_OPEN};
    net->policy = &open;
    net->max_clients = settings->max_clients;
    net->max_clients_per_address = settings->max_clients_per_address;
    net->allow_guests = settings->allow_guests;
    net->needs_replicas = settings->replicas > 0;
    net->sessions = NEW(Session, net->gate.capacity);
    for (size_t i = 0; i < net->gate.capacity; i++)
        net->sessions[i] = (Session){.net = net, .peer = &host->peers[i]};

    char ip[16] = "";
    enet_address_get_host_ip(&host->address, ip, sizeof ip);
    snprintf(net->address, sizeof net->address, "%s:%u", ip, host->address.port);
    bool advertises = settings->advertise && settings->advertise[0];
    net->advertised = memory_copy_text(advertises ? settings->advertise : net->address);
    return net;
}

void net_destroy(Net *net)
{
    if (!net)
        return;
    for (size_t i = 0; i < net->gate.in_use; i++)
        session_release(&net->sessions[i]);
    while (net->worlds.count)
        net_remove_world(net->worlds.items[net->worlds.count - 1]);
    /* Before the sessions go: freeing a queued packet writes to its session. */
    gate_close(&net->gate);
    net_set_fallbacks(net, NULL, 0);
    free(net->fallbacks.items);
    free(net->sessions);
    free(net->worlds.items);
    free(net->advertised);
    text_free(&net->out);
    outbox_free(&net->outbox);
    free(net);
}

uint16_t net_port(const Net *net)
{
    return net->gate.host->address.port;
}

const char *net_address(const Net *net)
{
    return net->address;
}

const char *net_advertised(const Net *net)
{
    return net->advertised;
}

int net_socket(const Net *net)
{
    return net->gate.host->socket;
}

static void handle(Net *net, const ENetEvent *event)
{
    Session *session = &net->sessions[event->peer - net->gate.host->peers];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        session_connected(session);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        session_release(session);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        session_receive(session, (Span){(const char *)event->packet->data,
                                        (uint32_t)event->packet->dataLength});
        enet_packet_destroy(event->packet);
    }
}

static void handle_plain(Net *net)
{
    const PlainPacket *packets = net->gate.plain.items;
    for (uint32_t i = 0, count = net->gate.plain.count; i < count; i++) {
        session_prefetch(&net->sessions[packets[MIN(i + 4, count - 1)].peer]);
        session_prefetch_viewer(&net->sessions[packets[MIN(i + 2, count - 1)].peer]);
        session_receive(&net->sessions[packets[i].peer],
                        (Span){net->gate.plain_bytes.bytes + packets[i].offset, packets[i].size});
    }
}

static void handle_waiting(Net *net)
{
    for (ENetEvent event; enet_host_check_events(net->gate.host, &event) > 0;)
        handle(net, &event);
}

static bool is_readable(const Net *net, int wait_ms)
{
    return poll(&(struct pollfd){.fd = net_socket(net), .events = POLLIN}, 1, wait_ms) > 0;
}

static void set_time(Net *net, uint64_t now_ms)
{
    net->gate.now_ms = MAX(net->gate.now_ms, now_ms);
}

void net_service(Net *net, uint64_t now_ms)
{
    ENetHost *host = net->gate.host;
    set_time(net, now_ms);
    uint64_t enough =
        net->traffic.datagrams_in + SERVICE_SPARE_DATAGRAMS + 4 * (uint64_t)net->stats.connections;
    for (int pass = 0; pass < SERVICE_MOST_PASSES && net->traffic.datagrams_in < enough; pass++) {
        ENetEvent event;
        int result = gate_service(&net->gate, net->owes_thorough, &event);
        /* A time-out or a failed send ends ENet's pass over the peers, short of the rest. */
        net->owes_thorough &=
            result < 0 || (result > 0 && event.type == ENET_EVENT_TYPE_DISCONNECT);
        /* A failed send to one peer, for one. None is fatal. */
        net->stats.socket_errors += result < 0;
        handle_plain(net);
        if (result > 0)
            handle(net, &event);
        handle_waiting(net);
        gate_answer(&net->gate);
        handle_waiting(net);
        transport_count(host, &net->traffic);
        /* Only the socket can say that it is drained. */
        if (!is_readable(net, 0))
            break;
    }
}

void net_flush(Net *net, uint64_t now_ms)
{
    set_time(net, now_ms);
    eviction_enforce(net);
    for (uint32_t i = 0; i < net->worlds.count; i++)
        credentials_tend(net->worlds.items[i]);
    size_t in_use = 0;
    for (size_t i = 0; i < net->gate.in_use; i++) {
        Session *session = &net->sessions[i];
        session_prefetch(&net->sessions[MIN(i + 4, net->gate.in_use - 1)]);
        session_watch(session);
        if (session->state != SESSION_FREE || session->peer->state != ENET_PEER_STATE_DISCONNECTED)
            in_use = i + 1;
    }
    gate_set_in_use(&net->gate, in_use);
    outbox_send(net);
    net->map_bytes_at_flush = net->stats.map_bytes;
    net->owes_thorough = true;
    journal_summarise(&net->journal, net->leaving ? UINT64_MAX : net->gate.now_ms);
    enet_host_flush(net->gate.host);
    transport_count(net->gate.host, &net->traffic);
}

void net_goodbye(Net *net, const char *text, uint32_t most_ms)
{
    net->leaving = true;
    for (uint32_t i = 0; i < net->worlds.count; i++)
        net_world_close(net->worlds.items[i], CLOSE_SHUTDOWN, text, NULL);
    for (size_t i = 0; i < net->gate.in_use; i++)
        session_close(&net->sessions[i], CLOSE_SHUTDOWN, text, NULL);

    uint64_t start_ms = clock_now_ms(), base_ms = net->gate.now_ms;
    net_flush(net, base_ms);
    for (uint64_t spent_ms = 0; net->stats.connections && spent_ms < most_ms;) {
        is_readable(net, GOODBYE_POLL_MS);
        spent_ms = clock_now_ms() - start_ms;
        net_service(net, base_ms + spent_ms);
        net_flush(net, base_ms + spent_ms);
    }
}

NetStats net_stats(const Net *net)
{
    NetStats stats = net->stats;
    stats.bytes_in = net->traffic.bytes_in;
    stats.bytes_out = net->traffic.bytes_out;
    stats.datagrams_in = net->traffic.datagrams_in;
    stats.datagrams_out = net->traffic.datagrams_out;
    memcpy(stats.dropped, net->gate.dropped, sizeof stats.dropped);
    return stats;
}

SocketFacts net_socket_facts(const Net *net)
{
    uint32_t facts[SK_MEMINFO_VARS] = {0};
    socklen_t size = sizeof facts;
    getsockopt(net_socket(net), SOL_SOCKET, SO_MEMINFO, facts, &size);
    return (SocketFacts){facts[SK_MEMINFO_DROPS], facts[SK_MEMINFO_RCVBUF],
                         facts[SK_MEMINFO_SNDBUF]};
}
