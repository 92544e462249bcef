/* net.h: one UDP port, its clients, and the worlds that they play in.
 *
 * One thread owns a Net. A tick goes:
 *
 *     net_service(net, now_ms);                  about five times, spread over the tick
 *     for each open world:
 *         commands = net_world_commands(w, &count);
 *         game_step(game, commands, count);
 *         net_world_stepped(w);
 *     net_flush(net, now_ms);
 *
 * Keep servicing and flushing while no world is open, so that clients get their answers. Times
 * are those of clock_now_ms. */
#pragma once
#include "access/bans.h"
#include "access/ledger.h"
#include "access/policy.h"
#include "base/log.h"
#include "base/text.h"
#include "defs/settings.h"
#include "protocol/closing.h"
#include "sim/world.h"

typedef struct Net Net;
typedef struct NetWorld NetWorld;

/* Binds `settings->listen`. NULL after adding the cause to `error`. It copies the settings that
 * it needs and borrows the log, which may be NULL. */
Net *net_create(const Settings *settings, const Log *log, Text *error);
/* Frees its NetWorlds too, and reads no World. Accepts NULL. */
void net_destroy(Net *net);

/* Until these are set, anyone may join. It borrows them. */
void net_set_policy(Net *net, const Policy *policy);
void net_set_bans(Net *net, Bans *bans);

uint16_t net_port(const Net *net);
/* "HOST:PORT" as bound. */
const char *net_address(const Net *net);
/* "HOST:PORT" as clients are told: `advertise`, or else the bound address. */
const char *net_advertised(const Net *net);
/* For poll. Waking for every datagram costs far more than servicing on a timer. */
int net_socket(const Net *net);

/* Reads what has arrived, up to a bound. It never blocks. */
void net_service(Net *net, uint64_t now_ms);
/* Sends what the tick has queued, and applies the time-outs. */
void net_flush(Net *net, uint64_t now_ms);

/* Closes every world, tells every client, and waits at most `most_ms` for them to hear it. What
 * was queued before, such as a last net_world_saved, arrives first. `text` may be NULL. */
void net_goodbye(Net *net, const char *text, uint32_t most_ms);

/* Other "HOST:PORT"s for clients to try when this server falls silent, in any order. Each client
 * is told a few, in its welcome and when they change. It copies them. Repeats send nothing. */
void net_set_fallbacks(Net *net, const char *const *addresses, size_t count);

/* Makes a name known. Until it is opened, its clients are told to try again. The first one added
 * is where a client goes that names none. */
NetWorld *net_add_world(Net *net, const char *name);
/* Tells it which copy of what it is, and its `max_players`, whether or not it is served here. The
 * copies of a world must be listed together and in order. It keeps no pointer. */
void net_world_describe(NetWorld *world, const WorldDef *def);
/* What is known of a world that is not open here: its clients are sent to `address`, or asked to
 * try again if that is NULL, empty, this server's or no client's. An open world ignores it. */
void net_world_set_elsewhere(NetWorld *world, const char *address, uint32_t players, bool open);
/* As if it had been added last. */
void net_list_last(NetWorld *world);
/* Closes it if it is open, and frees it. */
void net_remove_world(NetWorld *world);

/* False until the bans are known. */
bool net_world_may_open(const NetWorld *world);
/* Before a world is opened, unless entry is open. It is borrowed until the world is closed. */
void net_world_set_ledger(NetWorld *world, Ledger *ledger);
/* Lets clients in. It borrows `state` until the world is closed. Make the step that restores a
 * saved world first, or put its COMMAND_RESTORE before the first commands. False after adding
 * the cause to `error`, when the content is too large to send. */
bool net_world_open(NetWorld *world, const World *state, Text *error);
/* Whether net_world_open would take a world of this content. If not, it adds why to `error`. */
bool net_can_describe(const Defs *defs, Text *error);
/* Between steps, puts a reloaded World, whose content it can describe, in the place of an open
 * world's. CharacterIds must be as they were. Every client is welcomed again. */
void net_world_reload(NetWorld *world, const World *state);
/* Sends its clients away and lets go of its World; it may be opened again. Until then newcomers
 * get the same answer. Use CLOSE_NOT_READY, CLOSE_SHUTDOWN, or CLOSE_MOVED with a "HOST:PORT" in
 * `redirect`. Both texts may be NULL. Call it on a closed world to change the answer. */
void net_world_close(NetWorld *world, CloseReason reason, const char *text, const char *redirect);

/* This tick's commands, valid until the next call. Call it once before each step of an open
 * world. Their tags have the top bit set; give any commands of your own other tags. */
const Command *net_world_commands(NetWorld *world, size_t *count);
/* Call it after each step: it answers joins and actions, and queues the snapshots. */
void net_world_stepped(NetWorld *world);

/* Tells the clients. While it is paused, call net_world_idle in each tick in which the world takes
 * no step. Joins, leaves, moves and actions wait for the next one. Repeats cost nothing. */
void net_world_set_paused(NetWorld *world, bool paused);
void net_world_idle(NetWorld *world);

/* Says a printable line of up to NET_NEWS_TEXT_BYTES to everyone who is playing. */
void net_world_announce(NetWorld *world, const char *text);

enum { NET_NEWS_TEXT_BYTES = 240 };
typedef enum { NET_NEWS_JOINED, NET_NEWS_LEFT, NET_NEWS_SAID, NET_NEWS_ANNOUNCED } NetNewsType;

typedef struct {
    NetNewsType type;
    CharacterId character;
    char name[NAME_MAX_BYTES + 1];
    bool guest;
    EntityId body;
    Vec at;
    CloseReason reason; /* Why they left: CLOSE_NONE if it was not the server's doing. */
    char text[NET_NEWS_TEXT_BYTES + 1];
} NetNews;

/* What has happened since the last call, valid until the Net is next used. Nothing is kept before
 * the first call. */
const NetNews *net_world_take_news(NetWorld *world, uint32_t *count);

/* Redis holds this character as they were after action `last_action`. Repeats cost nothing. */
void net_world_saved(NetWorld *world, CharacterId character, uint64_t last_action);
/* Whether changes are reaching Redis; at first they are. Repeats cost nothing. */
void net_world_set_saving(NetWorld *world, bool saving);

/* Sends a player away, and ends their right to rejoin. False if they are not connected. `reason`
 * may be NULL; it is printable, and at most BAN_REASON_MAX_BYTES. */
bool net_world_kick(NetWorld *world, const char *name, const char *reason);

/* The name of the copy that a player lives in, or NULL. `first` is open, and is a first copy or a
 * world with none. */
const char *net_world_home(const NetWorld *first, const char *name);

uint32_t net_world_clients(const NetWorld *world);

typedef enum {
    DROP_MALFORMED, /* Junk, fragments, and what is too large. */
    DROP_CONNECT_RATE,
    DROP_NO_ROOM, /* A connect that finds no place. */
    DROP_STRAY,   /* Of no connection, as after one has ended. */
    DROP_FLOOD,
    DROP_REASON_COUNT
} DropReason;

typedef enum { UNSAID_UNFIT, UNSAID_TOO_FAST, UNSAID_CROWDED, UNSAID_REASON_COUNT } UnsaidReason;

typedef enum {
    DENIAL_WRONG_PASSWORD,
    DENIAL_FORGED, /* Or no token at all. */
    DENIAL_EXPIRED,
    DENIAL_REUSED,
    DENIAL_PREDATES,
    DENIAL_CLAIMS, /* Another name or world, or any other fault of a token that is signed. */
    DENIAL_OLD_SESSION,
    DENIAL_REASON_COUNT
} DenialReason;

enum { NET_BACKLOG_TICKS = 256 };

/* Totals since net_create, but for the first two. */
typedef struct {
    uint32_t connections; /* With those that have not joined yet. */
    uint32_t clients;     /* In a world. */
    uint64_t joins;
    uint64_t bytes_in, bytes_out; /* UDP payload. */
    uint64_t datagrams_in, datagrams_out;
    uint64_t snapshots;
    uint64_t map_bytes; /* Queued. */
    /* Snapshots, by the ticks of their ViewBacklog. The last counts all that are longer too. */
    uint64_t nearest_backlogs[NET_BACKLOG_TICKS], backlogs[NET_BACKLOG_TICKS];
    uint64_t dropped[DROP_REASON_COUNT];  /* Datagrams. */
    uint64_t unsaid[UNSAID_REASON_COUNT]; /* Lines of chat. */
    uint64_t denied[DENIAL_REASON_COUNT]; /* Passwords and tokens. */
    uint64_t socket_errors;
    uint64_t half_open_reset;
    uint64_t messages_unknown;
    uint64_t inputs_dropped;              /* Sent faster than one a tick. */
    uint64_t closed[CLOSE_REASON_COUNT];  /* Refusals and disconnects by the server. */
    uint64_t refused[CLOSE_REASON_COUNT]; /* Those of them who were not yet playing. */
    uint64_t left[CLOSE_REASON_COUNT];    /* The others, and under CLOSE_NONE all else who left. */
} NetStats;

NetStats net_stats(const Net *net);

/* As the kernel has them, or zeros if it will not say. */
typedef struct {
    uint32_t drops, receive_buffer_bytes, send_buffer_bytes;
} SocketFacts;

SocketFacts net_socket_facts(const Net *net);
