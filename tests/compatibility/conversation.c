#include "conversation.h"

#include <string.h>

#include "protocol/to_client.h"
#include "script.h"
#include "support/peers.h"
#include "support/wire.h"

/* One end of a connection. */
typedef struct {
    ENetHost *host;
    ENetPeer *peer;
} End;

static End listen_for_client(void)
{
    ENetAddress own = {ENET_HOST_TO_NET_32(INADDR_LOOPBACK), 0};
    End end = {.host = enet_host_create(&own, 4, CHANNEL_COUNT, 0, 0)};
    assert_non_null(end.host);
    end.host->mtu = TRANSPORT_MTU;
    return end;
}

static End connect_to_server(const Fixture *fixture)
{
    BarePeer bare;
    bare_open(&bare, fixture->server.game_port, CHANNEL_COUNT);
    WAIT_UNTIL((bare_update(&bare), bare.connected));
    transport_tune(bare.peer);
    return (End){bare.host, bare.peer};
}

/* False when nothing more has come. Otherwise destroy the event's packet. */
static bool receive(End *end, ENetEvent *event)
{
    while (enet_host_service(end->host, event, 0) > 0) {
        if (event->type == ENET_EVENT_TYPE_RECEIVE)
            return true;
        assert_int_equal(event->type, ENET_EVENT_TYPE_CONNECT);
        end->peer = event->peer;
        transport_tune(end->peer);
    }
    return false;
}

static void send_bytes(End *end, uint8_t channel, const void *bytes, size_t size)
{
    uint32_t flags = channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : 0;
    assert_true(transport_send(end->peer, channel, enet_packet_create(bytes, size, flags)));
    enet_host_flush(end->host);
}

static void pass_on(End *from, End *to, const char *speaker, Text *out)
{
    for (ENetEvent event; receive(from, &event); enet_packet_destroy(event.packet)) {
        text_add(out, "%s %u ", speaker, event.channelID);
        for (size_t i = 0; i < event.packet->dataLength; i++)
            text_add(out, "%02x", event.packet->data[i]);
        text_add(out, "\n");
        send_bytes(to, event.channelID, event.packet->data, event.packet->dataLength);
    }
}

void conversation_capture(Fixture *fixture)
{
    End near = listen_for_client();
    End far = connect_to_server(fixture);
    Script script = {.client = script_connect("Ada", near.host->address.port)};
    Text text = {0};
    WAIT_UNTIL((pass_on(&near, &far, "client", &text), pass_on(&far, &near, "server", &text),
                script_advance(&script)));
    script_check_mirror(&script);
    fixture_write(fixture, "conversation.txt", &text);
    gloam_client_destroy(script.client);
    enet_host_destroy(near.host);
    enet_host_destroy(far.host);
}

typedef struct {
    bool from_client;
    uint8_t channel;
    Text bytes;
} Packet;

static Packet packet_of(const char *line)
{
    const char *channel = line + strlen("client ");
    return (Packet){line[0] == 'c', (uint8_t)(*channel - '0'), wire_from_hex(channel + 2)};
}

/* How far a server has got, by what it has sent. */
typedef struct {
    int64_t tick, last_input, outcomes, saved, players_lines;
} Progress;

static void follow(Progress *progress, const void *bytes, size_t size)
{
    Reader reader;
    assert_true(reader_open(&reader, bytes, size));
    if (reader.type == MESSAGE_CLOSED) {
        Span why = closed_decode(&reader).text;
        fail_msg("the server closed the connection: %.*s", (int)why.size, why.bytes);
    } else if (reader.type == MESSAGE_SNAPSHOT) {
        progress->tick = read_int(&reader, reader_field(&reader, 2), "tick", 0, UINT32_MAX);
        progress->last_input = read_int(&reader, reader_field(&reader, 3), "input", 0, UINT32_MAX);
    } else if (reader.type == MESSAGE_OUTCOME) {
        assert_int_equal(outcome_decode(&reader).outcome,
                         script_outcome((uint32_t)progress->outcomes++));
    } else if (reader.type == MESSAGE_SAVED) {
        progress->saved = (int64_t)saved_decode(&reader);
    } else if (reader.type == MESSAGE_CHAT) {
        progress->players_lines +=
            read_int(&reader, reader_field(&reader, 1), "sort", 0, 255) == GLOAM_CHAT_PLAYER;
    }
    assert_string_equal(reader.problem, "");
    reader_close(&reader);
}

static bool has_caught_up(End *server, Progress *now, const Progress *then)
{
    for (ENetEvent event; receive(server, &event); enet_packet_destroy(event.packet))
        follow(now, event.packet->data, event.packet->dataLength);
    return now->tick >= then->tick && now->last_input >= then->last_input &&
           now->outcomes >= then->outcomes && now->players_lines >= then->players_lines;
}

/* Each packet waits until today's server has got as far as the old one had, so that its
 * acknowledgements and actions fit, however fast the machine is. */
void conversation_play_to_server(Fixture *fixture)
{
    End server = connect_to_server(fixture);
    Progress then = {0}, now = {0};
    for (char **line = fixture_lines(fixture, "conversation.txt"); *line; line++) {
        Packet packet = packet_of(*line);
        if (packet.from_client) {
            WAIT_UNTIL(has_caught_up(&server, &now, &then));
            send_bytes(&server, packet.channel, packet.bytes.bytes, packet.bytes.length);
        } else {
            follow(&then, packet.bytes.bytes, packet.bytes.length);
        }
        text_free(&packet.bytes);
    }
    WAIT_UNTIL(has_caught_up(&server, &now, &then) && now.saved == then.saved);
    assert_int_equal(now.outcomes, script_length());
    enet_host_destroy(server.host);
}

/* Whether the client has said something, and has all that was sent to it reliably. */
static bool is_listening(End *client, Script *script, bool *greeted)
{
    script_advance(script);
    for (ENetEvent event; receive(client, &event); enet_packet_destroy(event.packet))
        *greeted = true;
    return *greeted && client->peer && client->peer->reliableDataInTransit == 0;
}

void conversation_play_to_client(Fixture *fixture)
{
    End client = listen_for_client();
    Script script = {.client = script_connect("Ada", client.host->address.port)};
    bool greeted = false;
    for (char **line = fixture_lines(fixture, "conversation.txt"); *line; line++) {
        Packet packet = packet_of(*line);
        WAIT_UNTIL(is_listening(&client, &script, &greeted));
        if (!packet.from_client)
            send_bytes(&client, packet.channel, packet.bytes.bytes, packet.bytes.length);
        text_free(&packet.bytes);
    }
    WAIT_UNTIL(script_advance(&script));
    script_check_mirror(&script);
    gloam_client_destroy(script.client);
    enet_host_destroy(client.host);
}
