/* Every way in which a rogue misbehaves, and what the server must make of it. */
#include <ctype.h>
#include <stdio.h>

#include "base/clock.h"
#include "base/memory.h"
#include "sim/command.h"
#include "support/entry.h"
#include "support/rogue.h"
#include "support/wire.h"
#include "token/token.h"

static void send_random(Rogue *rogue, size_t size)
{
    uint8_t bytes[9000] = {0};
    for (size_t i = 0; i < MIN(size, 64); i++)
        bytes[i] = (uint8_t)rng_next(&rogue->rng);
    rogue_send_datagram(rogue, bytes, size);
}

static void junk(Rogue *rogue, RogueLink *link)
{
    (void)link;
    send_random(rogue, 1 + rng_below(&rogue->rng, 1200));
}

static void oversized(Rogue *rogue, RogueLink *link)
{
    (void)link;
    send_random(rogue, 4097 + rng_below(&rogue->rng, 4000));
}

static void empty(Rogue *rogue, RogueLink *link)
{
    (void)link;
    send_random(rogue, 0);
}

/* A ping in the name of one of the first connections, which are honest players'. */
static void stray(Rogue *rogue, RogueLink *link)
{
    (void)link;
    const uint8_t ping[] = {
        0, (uint8_t)rng_below(&rogue->rng, 8), ENET_PROTOCOL_COMMAND_PING, 0xff, 0, 1};
    rogue_send_datagram(rogue, ping, sizeof ping);
}

static void connect_only(Rogue *rogue, RogueLink *link)
{
    (void)link;
    ConnectDatagram datagram = connect_datagram((uint32_t)rng_next(&rogue->rng));
    rogue_send_datagram(rogue, datagram.bytes, sizeof datagram.bytes);
}

/* The first of a million pieces of 4 MiB. */
static void fragment(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    uint16_t number = ENET_HOST_TO_NET_16((uint16_t)(1 + link->deeds % 20000));
    ENetProtocolSendFragment command = {
        .header = {ENET_PROTOCOL_COMMAND_SEND_FRAGMENT, CHANNEL_RELIABLE, number},
        .startSequenceNumber = number,
        .dataLength = ENET_HOST_TO_NET_16(1),
        .fragmentCount = ENET_HOST_TO_NET_32(1 << 20),
        .totalLength = ENET_HOST_TO_NET_32(4 << 20)};
    uint8_t bytes[sizeof command + 1] = {0};
    memcpy(bytes, &command, sizeof command);
    bare_send_commands(&link->bare, bytes, sizeof bytes);
}

enum { A_DATAGRAM = ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS, A_BURST = 16 * A_DATAGRAM };

static void send_burst(const RogueLink *link, const void *commands, size_t size_of_each)
{
    for (size_t i = 0; i < A_BURST; i += A_DATAGRAM)
        bare_send_commands(&link->bare, (const char *)commands + i * size_of_each,
                           A_DATAGRAM * size_of_each);
}

static void pings(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    ENetProtocolCommandHeader commands[A_BURST];
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        commands[i] = (ENetProtocolCommandHeader){
            ENET_PROTOCOL_COMMAND_PING | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE, 0xff, 0};
    /* More than a second's allowance, however slowly the deeds come. */
    for (int i = 0; i < 12; i++)
        send_burst(link, commands, sizeof *commands);
}

/* Reliable packets of a byte each, which wait for a first one that never comes. */
static void gap(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    enum { SIZE = sizeof(ENetProtocolSendReliable) + 1 };
    uint8_t bytes[A_BURST][SIZE] = {0};
    for (uint32_t i = 0; i < A_BURST; i++) {
        uint16_t number = (uint16_t)(2 + link->deeds % 40 * A_BURST + i);
        ENetProtocolSendReliable command = {
            {ENET_PROTOCOL_COMMAND_SEND_RELIABLE, CHANNEL_RELIABLE, ENET_HOST_TO_NET_16(number)},
            ENET_HOST_TO_NET_16(1)};
        memcpy(bytes[i], &command, sizeof command);
    }
    send_burst(link, bytes, SIZE);
}

static void send_one_of(const Rogue *rogue, RogueLink *link, const char *const *hex, size_t count)
{
    bare_send(&link->bare, CHANNEL_RELIABLE, wire_from_hex(hex[rogue->deeds % count]));
}

static void huge(Rogue *rogue, RogueLink *link)
{
    static const char *const hex[] = {"dd ff ff ff ff", "93 01 01 df 01 00 00 00",
                                      "92 04 de ff ff de ff ff de ff ff de ff ff"};
    send_one_of(rogue, link, hex, COUNT_OF(hex));
}

static void deep(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    Text packet = wire_from_hex("92 04");
    for (int depth = 0; depth <= 1000; depth++)
        pack_list(&packet, depth < 1000);
    bare_send(&link->bare, CHANNEL_RELIABLE, packet);
}

/* As an aim: NaN, each infinity, a half, 65536 and 2^63. */
static void bad_number(Rogue *rogue, RogueLink *link)
{
#define STRIKE_AT "96 03 00 00 00 90 91 93 01 00 "
    static const char *const hex[] = {
        STRIKE_AT "ca 7f c0 00 00", STRIKE_AT "ca 7f 80 00 00",
        STRIKE_AT "ca ff 80 00 00", STRIKE_AT "ca 3f 00 00 00",
        STRIKE_AT "ce 00 01 00 00", STRIKE_AT "cf 80 00 00 00 00 00 00 00"};
    send_one_of(rogue, link, hex, COUNT_OF(hex));
}

static void moves(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    Text list = {0};
    for (int i = 0; i < 32; i++)
        text_add(&list, "%s[0, 2, 0]", i ? "," : "");
    bare_send(&link->bare, CHANNEL_SNAPSHOTS,
              wire_from_json("[3, %u, 0, %u, [%s]]", link->bare.snapshot_tick, 1 + 32 * link->deeds,
                             text_get(&list)));
    text_free(&list);
}

static void messages(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    static const uint8_t input[] = {0x93, MESSAGE_INPUT, 0, 0};
    for (int i = 0; i < 1500; i++)
        transport_send(link->bare.peer, CHANNEL_SNAPSHOTS,
                       enet_packet_create(input, sizeof input, 0));
}

static void chatter(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    bare_send(&link->bare, CHANNEL_RELIABLE, wire_from_json("[4, \"%240d\"]", 0));
}

static void unfit_line(Rogue *rogue, RogueLink *link)
{
    static const char *const lines[] = {"two\\nlines", "\\u001b[2J", "\\u009b2J", "\\u202eeslaf",
                                        "two\\u2028lines"};
    bare_send(&link->bare, CHANNEL_RELIABLE,
              wire_from_json("[4, \"%s\"]", lines[rogue->deeds % COUNT_OF(lines)]));
}

static void acknowledge_nothing(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    bare_send(&link->bare, CHANNEL_SNAPSHOTS, wire_from_json("[3, 0, 0]"));
}

static void ask(RogueLink *link, ActionType action)
{
    BarePeer *bare = &link->bare;
    bare_send(bare, CHANNEL_SNAPSHOTS,
              wire_from_json("[3, %u, 0, 0, [], [[%u, %d]]]", bare->snapshot_tick,
                             bare->outcomes + 1, action));
}

static void hide(Rogue *rogue, RogueLink *link)
{
    (void)rogue;
    ask(link, ACTION_HIDE);
}

static void borrowed_name(Rogue *rogue, RogueLink *link)
{
    /* Spaces of three sorts, a joiner, a variation selector and a Hangul filler. */
    static const char *const marks[] = {"", " ", "\u00a0", "\u3000", "\u200d", "\ufe0f", "\u3164"};
    const char *victim = rogue->precinct->victim;
    char name[WIRE_NAME_MAX_BYTES + 1];
    snprintf(name, sizeof name, "%c%s%s", rogue->deeds % 2 ? toupper(*victim) : tolower(*victim),
             marks[rogue->deeds % COUNT_OF(marks)], victim + 1);
    rogue_say_hello(rogue, link, name, NULL);
}

static void unfit_name(Rogue *rogue, RogueLink *link)
{
    static const char *const names[] = {"\\u202eadA", "A\\u200bda", "\\u200fAda", "Ada\\n",
                                        "\\u001b[2J", " ",          "\\u3164"};
    bare_send(&link->bare, CHANNEL_RELIABLE,
              wire_from_json("[1, 1, {\"name\": \"%s\", \"secret\": \"a rogue's own secret\"}]",
                             names[rogue->deeds % COUNT_OF(names)]));
}

static void forged_token(Rogue *rogue, RogueLink *link)
{
    rogue_say_hello(rogue, link, "Eve", entry_token_by(TEST_OTHER_KEY, "Eve", NULL).text);
}

static void expired_token(Rogue *rogue, RogueLink *link)
{
    Text token = {0};
    token_mint(&token, TEST_KEY, "Eve", NULL, clock_unix_ms() / 1000 - 3600, 60);
    rogue_say_hello(rogue, link, "Eve", text_get(&token));
    text_free(&token);
}

static void reused_token(Rogue *rogue, RogueLink *link)
{
    if (!*rogue->token)
        snprintf(rogue->token, sizeof rogue->token, "%s", entry_token("Eve", NULL).text);
    rogue_say_hello(rogue, link, "Eve", rogue->token);
}

static void borrowed_token(Rogue *rogue, RogueLink *link)
{
    rogue_say_hello(rogue, link, rogue->precinct->victim, entry_token("Eve", NULL).text);
}

#define BY(family, reason) "gloam_" family "_total{reason=\"" reason "\""
#define DROPPED(reason) BY("datagrams_dropped", reason)
#define REFUSED(reason) BY("joins_refused", reason)
#define DENIED(reason) BY("credentials_refused", reason), .told = CLOSE_DENIED, .tokens = true
#define ACTING(place, reason)                                                                      \
    "gloam_actions_refused_total{world=\"" place "\",reason=\"" reason "\"", .repeats = true,      \
                                                                             .world = place

const RogueKind rogue_kinds[] = {
    {"junk", ROGUE_UNCONNECTED, 20000, junk, .series = DROPPED("malformed")},
    {"oversized", ROGUE_UNCONNECTED, 5000, oversized, .series = DROPPED("malformed")},
    {"empty", ROGUE_UNCONNECTED, 20000, empty, .series = "gloam_socket_kernel_drops_total"},
    {"stray", ROGUE_UNCONNECTED, 20000, stray, .series = DROPPED("stray")},
    {"fragments", ROGUE_CONNECTED, 5000, fragment, DROPPED("malformed"), .repeats = true},
    {"pings", ROGUE_CONNECTED, 50, pings, DROPPED("flood"), .repeats = true},
    {"sequence-gap", ROGUE_CONNECTED, 500, gap, REFUSED("flood"), CLOSE_FLOOD, .repeats = true},

    {"huge-container", ROGUE_CONNECTED, 200, huge, REFUSED("malformed"), CLOSE_MALFORMED,
     .text = "declares more"},
    {"deep-container", ROGUE_CONNECTED, 200, deep, REFUSED("malformed"), CLOSE_MALFORMED,
     .text = "deep"},
    {"bad-number", ROGUE_PLAYING, 20, bad_number, BY("disconnects", "malformed"), CLOSE_MALFORMED,
     .text = "`aim`"},

    {"move-flood", ROGUE_PLAYING, 1000, moves, "gloam_inputs_dropped_total", .repeats = true},
    {"message-flood", ROGUE_PLAYING, 20, messages, BY("disconnects", "flood"), .told = CLOSE_FLOOD},
    {"chat-flood", ROGUE_PLAYING, 1000, chatter, BY("chat_refused", "too_fast"), .repeats = true},
    {"unfit-chat", ROGUE_PLAYING, 1000, unfit_line, BY("chat_refused", "unfit"), .repeats = true},

    {"connect-flood", ROGUE_UNCONNECTED, 20000, connect_only, .series = DROPPED("connect_rate")},
    {"half-open", ROGUE_UNCONNECTED, 900, connect_only, "gloam_handshakes_abandoned_total",
     .scattered = true},
    {"no-hello", ROGUE_CONNECTED, 500, NULL, REFUSED("timeout"), .crowds = true},
    {"silent", ROGUE_PLAYING, 20, NULL, BY("disconnects", "timeout"), CLOSE_TIMEOUT, .slow = true,
     .mute = true},
    {"never-acknowledges", ROGUE_PLAYING, 40, acknowledge_nothing, BY("disconnects", "too_slow"),
     CLOSE_TOO_SLOW, .repeats = true, .slow = true, .mute = true},

    {"from-afar", ROGUE_PLAYING, 200, hide, .series = ACTING("ledge", "too_far")},
    {"through-walls", ROGUE_PLAYING, 200, hide, .series = ACTING("cell", "too_far")},
    {"while-hidden", ROGUE_PLAYING, 200, hide, .series = ACTING("closet", "hidden")},
    {"while-held", ROGUE_PLAYING, 200, hide, .series = ACTING("den", "held"), .slow = true},
    {"while-dead", ROGUE_PLAYING, 200, hide, .series = ACTING("den", "dead"), .slow = true},

    {"borrowed-name", ROGUE_CONNECTED, 200, borrowed_name, REFUSED("name_taken"),
     .told = CLOSE_NAME_TAKEN},
    {"unfit-name", ROGUE_CONNECTED, 200, unfit_name, REFUSED("bad_name"), .told = CLOSE_BAD_NAME},
    {"forged-token", ROGUE_CONNECTED, 200, forged_token, .series = DENIED("forged"),
     .scattered = true},
    {"guessing", ROGUE_CONNECTED, 200, forged_token, REFUSED("throttled"), CLOSE_THROTTLED,
     .tokens = true},
    {"expired-token", ROGUE_CONNECTED, 200, expired_token, .series = DENIED("expired")},
    {"reused-token", ROGUE_CONNECTED, 200, reused_token, .series = DENIED("reused")},
    {"borrowed-token", ROGUE_CONNECTED, 200, borrowed_token, .series = DENIED("claims")},
    {0},
};
