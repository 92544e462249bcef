/* One datagram, before any session: ENet's framing, and a message of either direction. */
#include <msgpack.h>

#include "fuzz/support/messages.h"
#include "protocol/transport.h"
#include "support/wire.h"

/* What a server passes, a client passes too; and commands that pass alone pass together. */
static void check_screen(const uint8_t *bytes, size_t size)
{
    DatagramSort sort = transport_inspect(bytes, size, false);
    DatagramSort with_fragments = transport_inspect(bytes, size, true);
    if (sort == DATAGRAM_BAD)
        return;
    FUZZ_CHECK(with_fragments == sort);
    FUZZ_CHECK(transport_inspect(bytes, size - 1, true) == DATAGRAM_BAD);

    /* No first command can hide a later one from the screen. */
    static const uint8_t fragment[sizeof(ENetProtocolSendFragment) + 1] = {
        ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, [7] = 1, [11] = 1};
    Text longer = {0};
    text_add_bytes(&longer, bytes, size);
    text_add_bytes(&longer, fragment, sizeof fragment);
    const uint8_t *all = (const uint8_t *)longer.bytes;
    FUZZ_CHECK(transport_inspect(all, longer.length, false) == DATAGRAM_BAD);
    bool is_full =
        transport_survey(bytes, size, false).commands == ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS;
    FUZZ_CHECK(transport_inspect(all, longer.length, true) == (is_full ? DATAGRAM_BAD : sort));
    text_free(&longer);
}

/* What is taken past ENet is one whole packet that the screen passes, and is taken once. */
static void check_unwrapping(const uint8_t *bytes, size_t size)
{
    ENetChannel channels[CHANNEL_COUNT] = {0};
    ENetPeer peer = {
        .state = ENET_PEER_STATE_CONNECTED, .channels = channels, .channelCount = CHANNEL_COUNT};
    Span packet;
    if (!transport_unwrap(&peer, bytes, size, &packet))
        return;
    DatagramFacts facts = transport_survey(bytes, size, false);
    FUZZ_CHECK(facts.sort == DATAGRAM_FINE && facts.peer == 0 && facts.commands == 1);
    FUZZ_CHECK(packet.size && packet.bytes + packet.size == (const char *)bytes + size);
    FUZZ_CHECK(!transport_unwrap(&peer, bytes, size, &packet));
}

/* The pass that guards msgpack-c must find a value's end exactly where msgpack-c does. */
static void check_shape(const uint8_t *bytes, size_t size)
{
    Reader reader;
    if (reader_open(&reader, bytes, size)) {
        msgpack_unpacked unpacked;
        size_t used = 0;
        msgpack_unpacked_init(&unpacked);
        FUZZ_CHECK(msgpack_unpack_next(&unpacked, (const char *)bytes, size, &used) ==
                   MSGPACK_UNPACK_SUCCESS);
        FUZZ_CHECK(used == size);
        msgpack_unpacked_destroy(&unpacked);
    }
    reader_close(&reader);
}

static void run(const uint8_t *bytes, size_t size)
{
    check_screen(bytes, size);
    check_unwrapping(bytes, size);
    check_shape(bytes, size);
    message_check((FuzzBytes){bytes, size});
}

static void seed(const FuzzSeeds *seeds)
{
    static const char *const examples[] = {
        "hello",    "welcome", "closed", "referral", "fallbacks", "worlds",    "copies",
        "snapshot", "input",   "early",  "paused",   "outcome",   "inventory", "condition",
        "sky",      "say",     "chat",   "saved",    "saving",    "died",      "stride"};
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        message_seed(seeds, examples[i], (Text[]){wire_example(examples[i])});
    message_seed(seeds, "a plain packet", (Text[]){wire_from_hex("0000 07010000 0001 0001 aa")});
    message_seed(seeds, "a packet and a ping",
                 (Text[]){wire_from_hex("8000 1234 86000001 0001 aa 85ff0002")});
    message_seed(
        seeds, "a fragment",
        (Text[]){wire_from_hex("0000 88000001 0001 0001 00000002 00000000 00000800 00000000 aa")});
    message_seed(
        seeds, "an event later than its snapshot",
        (Text[]){wire_from_json("[37, 1, 9, 0, [], [], [], [], [[1, -1, 2, 3, 0, 0, 5]]]")});
}

const FuzzTarget fuzz_datagram = {.seed = seed, .run = run, .max_bytes = TRANSPORT_MTU};
