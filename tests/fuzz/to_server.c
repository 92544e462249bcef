/* What three clients send, through a real Net and on into a world. An input's first byte chooses
 * the mode of entry, and whether the world has copies. Each part after it is a byte that says who
 * does what, and then the message. */
#include <stdlib.h>

#include "fuzz/support/conduit.h"
#include "fuzz/support/messages.h"
#include "fuzz/support/watch.h"
#include "net/gate.h"
#include "protocol/snapshot.h"
#include "protocol/to_client.h"
#include "protocol/to_server.h"
#include "support/entry.h"
#include "support/wire.h"
#include "support/yard.h"

enum { CALLERS = 3, MOST_TICKS = 80, MOST_SEEN = 8 };

typedef enum {
    SEND,
    SEND_FITTED, /* With the numbers, ids and token that no mutation could guess filled in. */
    SEND_DATAGRAM,
    HANG_UP,
    WAIT,
    OPERATE,
    PAUSE, /* Or resume. */
    DEED_COUNT,
} Deed;

#define DOES(caller, deed) ((uint8_t)((deed)*CALLERS + (caller)))

typedef struct {
    ENetPeer *peer; /* NULL unless it is connected. */
    bool welcomed, closed;
    uint32_t tick, last_move, seen[MOST_SEEN], seen_count;
    uint64_t last_action;
} Caller;

static Yard yard;

static struct {
    Net *net;
    NetWorld *world;
    Watch watch;
    Caller callers[CALLERS];
    uint64_t now_ms;
    uint32_t ticks;
    bool paused;
    bool locked; /* It takes tokens, and none has been minted. */
} scene;

static void note_snapshot(Caller *caller, Reader *reader)
{
    Snapshot snapshot = {0};
    snapshot_decode(reader, &snapshot);
    caller->tick = snapshot.header.tick;
    for (uint32_t i = 0; i < snapshot.entities.count; i++)
        caller->seen[caller->seen_count++ % MOST_SEEN] = snapshot.entities.items[i].motion.id;
    snapshot_free(&snapshot);
}

/* Whatever it was sent, the server says only what a client can read, and to whom it may. */
static void hear(ENetPeer *peer, FuzzBytes message)
{
    int64_t type = message_check(message);
    FUZZ_CHECK(type >= MESSAGE_CLOSED);
    Caller *caller = peer->data;
    FUZZ_CHECK(caller->peer == peer && !caller->closed);
    Reader reader;
    reader_open(&reader, message.bytes, message.size);
    if (type == MESSAGE_CLOSED) {
        FUZZ_CHECK(closed_decode(&reader).text.size);
        caller->closed = true;
    } else if (type == MESSAGE_WELCOME) {
        FUZZ_CHECK(!scene.locked);
        caller->last_action = welcome_decode(&reader).last_action;
        caller->welcomed = true;
    } else if (type != MESSAGE_WORLDS && type != MESSAGE_PAUSED) {
        FUZZ_CHECK(caller->welcomed);
    }
    if (type == MESSAGE_SNAPSHOT)
        note_snapshot(caller, &reader);
    reader_close(&reader);
}

static void tick(const Command *own)
{
    if (scene.ticks++ >= MOST_TICKS)
        return;
    if (scene.paused && !own) {
        net_world_idle(scene.world);
        net_flush(scene.net, scene.now_ms += 50);
        return;
    }
    size_t count = 0;
    const Command *given = net_world_commands(scene.world, &count);
    Command *commands = NEW(Command, count + 1);
    memcpy(commands, given, count * sizeof *given);
    if (own)
        commands[count++] = *own;
    watch_step(&scene.watch, commands, count);
    free(commands);
    net_world_stepped(scene.world);
    net_flush(scene.net, scene.now_ms += 50);
}

static void post(ENetEventType type, const Caller *caller, FuzzBytes message)
{
    conduit_post(type, caller->peer, message);
    net_service(scene.net, scene.now_ms);
}

static void hang_up(Caller *caller)
{
    if (!caller->peer)
        return;
    enet_peer_reset(caller->peer);
    post(ENET_EVENT_TYPE_DISCONNECT, caller, (FuzzBytes){0});
    *caller = (Caller){0};
}

static ENetAddress address_of(const Caller *caller)
{
    return (ENetAddress){ENET_HOST_TO_NET_32(INADDR_LOOPBACK),
                         (uint16_t)(1 + caller - scene.callers)};
}

static Gate *gate(void)
{
    return conduit_host()->compressor.context;
}

static void send_message(Caller *caller, FuzzBytes message)
{
    for (Caller *other = scene.callers; other < scene.callers + CALLERS; other++)
        if (other->closed)
            hang_up(other);
    if (!caller->peer) {
        gate_set_in_use(gate(), MIN(gate()->in_use + 1, gate()->capacity));
        caller->peer = enet_host_connect(conduit_host(), (ENetAddress[]){address_of(caller)},
                                         CHANNEL_COUNT, 0);
        caller->peer->data = caller;
        post(ENET_EVENT_TYPE_CONNECT, caller, (FuzzBytes){0});
    }
    post(ENET_EVENT_TYPE_RECEIVE, caller, message);
    Reader reader;
    if (!reader_open(&reader, message.bytes, message.size))
        FUZZ_CHECK(caller->closed);
    reader_close(&reader);
}

static void fit_input(Caller *caller, Reader *reader, Text *out)
{
    Input input;
    input_decode(reader, &input);
    input.ack_tick = caller->tick;
    input.first_move = caller->last_move + 1;
    caller->last_move += input.move_count;
    for (uint32_t i = 0; i < input.action_count; i++) {
        WireAction *action = &input.actions[i];
        action->number = ++caller->last_action;
        action->target = action->target ? caller->seen[action->target % MOST_SEEN] : 0;
    }
    input_encode(out, &input);
}

static void fit_hello(Reader *reader, Text *out)
{
    Hello hello = hello_decode(reader);
    char *name = fuzz_copy_text(hello.name.bytes, hello.name.size);
    bool fit = hello.name.size <= NAME_MAX_BYTES && text_is_printable(name, hello.name.size);
    EntryToken token = entry_token(fit ? name : "Ada", NULL);
    scene.locked = false;
    hello.token = span_of(token.text);
    hello.password = span_of(TEST_PASSWORD);
    hello_encode(out, &hello);
    free(name);
}

static void send_fitted(Caller *caller, FuzzBytes message)
{
    Text out = {0};
    Reader reader;
    reader_open(&reader, message.bytes, message.size);
    if (reader.type == MESSAGE_HELLO)
        fit_hello(&reader, &out);
    else
        fit_input(caller, &reader, &out);
    send_message(caller, (FuzzBytes){(const uint8_t *)out.bytes, out.length});
    reader_close(&reader);
    text_free(&out);
    tick(NULL);
}

static uint64_t datagrams_dropped(void)
{
    NetStats stats = net_stats(scene.net);
    uint64_t total = 0;
    for (size_t i = 0; i < DROP_REASON_COUNT; i++)
        total += stats.dropped[i];
    return total;
}

/* Each datagram that the gate keeps from ENet is counted, or is a plain packet. */
static void send_datagram(const Caller *caller, FuzzBytes datagram)
{
    ENetHost *host = conduit_host();
    uint64_t before = datagrams_dropped() + gate()->plain.count;
    host->receivedAddress = address_of(caller);
    host->receivedData = fuzz_copy(datagram.bytes, datagram.size);
    host->receivedDataLength = datagram.size;
    int dropped = host->intercept(host, NULL);
    gate_set_in_use(gate(), gate()->in_use); /* As gate_service would. */
    FUZZ_CHECK(datagrams_dropped() + gate()->plain.count == before + (uint64_t)dropped);
    free(host->receivedData);
}

/* Gives players something to act with, and on. */
static void operate(CharacterId character, FuzzBytes how)
{
    const Defs *defs = yard.content->defs;
    uint8_t choice = fuzz_next_byte(&how);
    Command command = {.type = COMMAND_GRANT, .character = character};
    if (choice < defs->items.count)
        command.give = (Stack){(ItemId)choice, fuzz_next_byte(&how)};
    else
        command = (Command){
            .type = COMMAND_SPAWN,
            .spawn = {(KindId)(choice % defs->kinds.count), cell_at(1, 2), .health = FIX_ONE}};
    tick(&command);
}

static void play(FuzzBytes part)
{
    uint8_t first = fuzz_next_byte(&part);
    Caller *caller = &scene.callers[first % CALLERS];
    Deed deed = first / CALLERS % DEED_COUNT;
    if (deed == SEND) {
        send_message(caller, part);
    } else if (deed == SEND_FITTED) {
        send_fitted(caller, part);
    } else if (deed == SEND_DATAGRAM) {
        send_datagram(caller, part);
    } else if (deed == HANG_UP) {
        hang_up(caller);
    } else if (deed == PAUSE) {
        net_world_set_paused(scene.world, scene.paused = !scene.paused);
    } else if (deed == OPERATE) {
        operate(first % CALLERS, part);
    } else {
        for (int left = fuzz_next_byte(&part) % 16; left >= 0; left--)
            tick(NULL);
        scene.now_ms += (uint64_t)100 * fuzz_next_byte(&part);
    }
}

/* The first is served here, and the second elsewhere. */
static void add_worlds(bool copies)
{
    NetWorld *worlds[] = {net_add_world(scene.net, copies ? "yard-1" : "yard"),
                          net_add_world(scene.net, copies ? "yard-2" : "plain")};
    for (uint32_t i = 0; copies && i < COUNT_OF(worlds); i++)
        net_world_describe(
            worlds[i],
            &(WorldDef){.copy_of = "yard", .copy = i + 1, .copies = 2, .max_players = 2});
    net_world_set_elsewhere(worlds[1], "127.0.0.1:1", 0, true);
    scene.world = worlds[0];
}

static void run(const uint8_t *bytes, size_t size)
{
    static const EntryMode modes[] = {ENTRY_OPEN, ENTRY_PASSWORD, ENTRY_TOKEN};
    FuzzBytes rest = {bytes, size};
    uint8_t choice = fuzz_next_byte(&rest);
    Policy policy = {
        .mode = modes[choice % COUNT_OF(modes)], .token_seconds = 300, .rejoin_seconds = 60};
    text_add(&policy.secret, "%s", policy.mode == ENTRY_TOKEN ? TEST_KEY : TEST_PASSWORD);
    Ledger ledger = {0};
    Text error = {0};
    const Content *content = yard.content;
    memset(&scene, 0, sizeof scene);
    conduit_listen(hear);
    scene.now_ms = 1000;
    scene.watch.game = game_create(content->defs, &content->worlds.items[0], 1, 0);
    scene.net = net_create(&content->settings, NULL, &error);
    net_set_policy(scene.net, &policy);
    scene.locked = policy.mode == ENTRY_TOKEN;
    add_worlds(choice / COUNT_OF(modes) % 2);
    net_world_set_ledger(scene.world, &ledger);
    FUZZ_CHECK(net_world_open(scene.world, game_world(scene.watch.game), &error));

    for (FuzzBytes part; fuzz_next_part(&rest, &part);)
        play(part);
    tick(NULL);
    for (int i = 0; i < CALLERS; i++)
        hang_up(&scene.callers[i]);
    FUZZ_CHECK(net_stats(scene.net).connections == 0 && net_world_clients(scene.world) == 0);

    net_destroy(scene.net);
    watch_free(&scene.watch);
    ledger_free(&ledger);
    policy_free(&policy);
}

static Text hello(const char *name, const char *more)
{
    return wire_from_json("[1, 1, {\"name\": \"%s\", \"secret\": \"0123456789abcdef\", "
                          "\"resume\": \"0123456789abcdef\"%s}]",
                          name, more);
}

static void seed(const FuzzSeeds *seeds)
{
    Text input = {0};
    for (uint8_t mode = 0; mode < 6; mode++) {
        text_add_bytes(&input, &mode, 1);
        message_add_part(&input, DOES(0, SEND), wire_example("list_worlds"));
        message_add_part(&input, DOES(0, SEND_FITTED), hello("Ada", ", \"world\": \"yard\""));
        message_add_part(&input, DOES(0, SEND), wire_example("say"));
        message_add_part(&input, DOES(0, HANG_UP), (Text){0});
        message_add_part(&input, DOES(1, SEND), hello("ada", ", \"rejoin\": true"));
        message_add_part(&input, DOES(0, PAUSE), (Text){0});
        message_add_part(&input, DOES(2, SEND_FITTED), hello("Bo", ", \"guest\": true"));
        message_add_part(&input, DOES(0, SEND_DATAGRAM), wire_from_hex("0000 85ff0002"));
        message_add_part(&input, DOES(0, PAUSE), (Text){0});
        message_add_part(&input, DOES(1, SEND), wire_example("input"));
        message_seed(seeds, "joining", &input);
    }
    for (int action = 0; action < ACTION_COUNT; action++) {
        uint8_t deer = (uint8_t)defs_find_kind(yard.content->defs, "deer");
        while (deer < yard.content->defs->items.count)
            deer += (uint8_t)yard.content->defs->kinds.count;
        text_add_bytes(&input, "", 1);
        message_add_part(&input, DOES(0, SEND_FITTED), hello("Ada", ""));
        message_add_part(&input, DOES(1, SEND_FITTED), hello("Bo", ""));
        message_add_part(&input, DOES(0, OPERATE), wire_from_hex("03 05"));
        message_add_part(&input, DOES(0, OPERATE), wire_from_json("%d", deer));
        message_add_part(&input, DOES(0, SEND_FITTED),
                         wire_from_json("[3, 0, 0, 1, [[-1, 1, 32768]], [[1, 0, 32768], "
                                        "[1, %d, 32768, 0, -1, 0, 0, 1]]]",
                                        action));
        message_add_part(&input, DOES(0, WAIT), wire_from_hex("01 00"));
        message_seed(seeds, action_name((ActionType)action), &input);
    }
}

static void start(void)
{
    /* It is small, since each input makes it anew. */
    yard.text = "player_spawns: [[2, 2]]\nrespawn_seconds: 0\nmax_players: 4\nmax_corpses: 8\n"
                "visibility: sight\nview_radius: 6\n"
                "map: |\n  ........\n  ..H#....\n  ...+..m.\n  ..~=#...\n  ........\n";
    yard_open(&yard, (const char *const[]){"net.max_clients", "2", NULL});
}

const FuzzTarget fuzz_to_server = {start, seed, run, .max_bytes = 2048};
