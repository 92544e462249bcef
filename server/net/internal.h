/* internal.h: what the files of this folder share. */
#pragma once
#include "access/guesses.h"
#include "base/prefetch.h"
#include "net/gate.h"
#include "net/intake.h"
#include "net/journal.h"
#include "net/net.h"
#include "protocol/to_client.h"
#include "view/view.h"

typedef enum {
    SESSION_FREE,
    SESSION_GREETING, /* Connected, with no hello yet. */
    SESSION_JOINING,  /* Its join is on its way through a step. */
    SESSION_PLAYING,
    SESSION_CLOSING /* Told why, and given a moment to hear it. */
} SessionState;

/* One for each of the host's peers, at the same index. */
typedef struct {
    /* What every tick reads comes first, as far as the intake's moves. */
    Net *net;
    ENetPeer *peer;
    NetWorld *world; /* While joining or playing. */
    SessionState state;
    uint32_t tag; /* Names this connection, and none that had the slot before. */
    uint64_t heard_ms, acked_ms;
    Allowance messages;
    size_t queued_bytes;    /* Reliable, and not yet acknowledged. */
    size_t bytes_this_tick; /* Queued with ENet since the last flush. */
    size_t list_bytes;      /* Of the last list of worlds that it asked for. */
    bool shares_datagram;   /* At this flush, ENet has something for it. */

    /* While playing. */
    bool loaded;
    bool owed_snapshot; /* It was still loading at a step that a paused world took. */
    CharacterId character;
    uint32_t chunks_sent;
    uint32_t fallbacks_edition; /* Those that it was last told of. */
    uint32_t reloaded_at;       /* The tick of its latest welcome, unless that was its first. */
    Viewer *viewer;
    Intake intake;
    LedgerLine pass;

    uint32_t connect_id; /* ENet's, to notice when it gives the slot away unannounced. */
    uint64_t since_ms;   /* In this state, or in a handshake that has not finished. */
    CloseReason closed_for;
    /* For the log. The name is the one that its hello gave, if that was a fit one. */
    char address[24], name[NAME_MAX_BYTES + 1];
    uint64_t likeness; /* Of that name, or 0. */
    uint8_t resume_hash[SECRET_HASH_BYTES];
    bool has_map;
} Session;

/* What a hello changes in the ledger, but only if the world lets it in. */
typedef struct {
    uint32_t tag;
    LedgerLine spends; /* Its token, unless `until` is 0. */
    LedgerLine pass;
    bool resumes; /* It is to have that pass. */
    char name[NAME_MAX_BYTES + 1];
    uint64_t likeness;
} Ticket;

typedef ARRAY(Command) Commands;

struct NetWorld {
    Net *net;
    char *name;
    const World *state; /* NULL while it is closed. */
    View *view;
    bool saving;
    /* The answer while it is closed. */
    CloseReason reason;
    char *text, *redirect;
    /* And what the server that has it says. */
    uint32_t players_elsewhere;
    bool open_elsewhere;

    char *copy_of; /* As in its WorldDef. */
    uint32_t copy, copies, max_players;
    /* Newcomers who were sent to it so lately that its count may lack them. */
    uint32_t sent;
    uint64_t sent_until_ms;

    ARRAY(Session *) members; /* Those who are playing. */
    Table session_by_character, character_by_likeness;
    Commands leaves, joins; /* For the next step. */
    Commands commands;
    ARRAY(Ticket) tickets; /* One for each join that has not been answered. */
    Ledger *ledger;
    uint64_t renew_at_ms;
    uint64_t opened_at;                  /* In Unix seconds. */
    Allowance lines;                     /* Of chat. */
    ARRAY(Allowance) lines_by_character; /* So that joining again gains none. */
    /* By character: 1 + the last action known to be saved, or 0 before their first join. */
    ARRAY(uint64_t) saved;

    bool paused, news_wanted;
    uint64_t remind_at_ms; /* Of the pause. */
    ARRAY(NetNews) news;
    /* The `resume_hash` of the latest sessions to be kicked, which may never have heard of it. */
    uint8_t kicked[64][SECRET_HASH_BYTES];
    uint32_t kicks;
};

/* A snapshot that waits for the flush. Room for a header comes before its bytes. */
typedef struct {
    Session *session;
    uint32_t tag, offset, size;
} Letter;

typedef struct {
    ARRAY(Letter) letters;
    Text bytes;
} Outbox;

struct Net {
    Gate gate;
    Outbox outbox;
    uint64_t map_bytes_at_flush; /* The total in `stats`, at the last one. */
    bool owes_thorough;          /* ENet has not looked for what is overdue since the last flush. */
    const Log *log;
    Journal journal;
    uint32_t max_clients, max_clients_per_address;
    bool allow_guests;
    bool needs_replicas; /* For anything to count as saved. */
    const Policy *policy;
    Guesses guesses;
    Allowance arrivals[GATE_BUCKETS]; /* Of bodies, by address. */
    Bans *bans;                       /* Or NULL. */
    uint64_t bans_version;            /* Connected players have been held against this one. */
    bool leaving;                     /* After the goodbye. */
    char address[32];
    char *advertised;
    ARRAY(char *) fallbacks; /* Sorted. */
    uint32_t fallbacks_edition;

    Session *sessions;
    uint32_t connections_made;
    uint32_t admitted; /* Sessions that are joining or playing. */
    ARRAY(NetWorld *) worlds;
    Text out; /* The message being made. */
    NetStats stats;
    Traffic traffic;
};

/* A client's memory has left the cache since the last tick. Ask for it a few clients ahead, and
 * then for what it leads to. */
static inline void session_prefetch(const Session *session)
{
    prefetch_bytes(session, offsetof(Session, intake.moves[2]));
}

static inline void session_prefetch_viewer(const Session *session)
{
    if (session->viewer)
        viewer_prefetch(session->viewer);
}

/* session.c */
void session_connected(Session *session);
void session_receive(Session *session, Span packet);
/* Applies the time-outs and the limits, once a tick. */
void session_watch(Session *session);
/* Empties and returns the Net's buffer, for session_post or outbox_add. */
Text *session_draft(Session *session);
void session_post(Session *session);
void session_send(Session *session, Span message);
/* Both texts may be NULL. */
void session_close(Session *session, CloseReason reason, const char *text, const char *redirect);
/* The same with every field. Its `text` must be terminated, and `retry` is filled in. */
void session_close_with(Session *session, Closed closed);
/* Who it is, for the journal. */
LogFields session_fields(const Session *session);
/* Its connection is gone. */
void session_release(Session *session);
/* NULL if that connection is gone. */
Session *session_by_tag(Net *net, uint32_t tag);

/* outbox.c */
/* Takes the draft, as that session's snapshot. */
void outbox_add(Session *session);
/* After session_watch, and before ENet's flush. */
void outbox_send(Net *net);
void outbox_free(Outbox *outbox);

/* entry.c */
bool entry_same_name(const char *a, const char *b);
void entry_hello(Session *session, const Hello *hello);
/* Asks the world to let it in, or sends it to where the world is. `at_home` says that the world's
 * first copy chose this one. */
void entry_go(Session *session, NetWorld *world, const Hello *hello, bool at_home);
void entry_welcome(Session *session);
/* The world has answered a join. */
void entry_answered(NetWorld *world, const Event *event);

/* room.c: the gate's `make_room`. */
ENetPeer *room_make(Net *net, uint16_t newcomers_bucket);

/* namesakes.c */
void namesakes_index(NetWorld *world);
/* The world has let this character in. */
void namesakes_note(NetWorld *world, CharacterId character);
/* CLOSE_NONE, unless the session's name is new and looks like another's. */
CloseReason namesakes_judge(const NetWorld *world, const Session *session);

/* directory.c */
/* The world or the copy with that name, or NULL. */
NetWorld *directory_find(const Net *net, Span name);
/* The first copy of the world with that name, or NULL. An empty name is the default world's. */
NetWorld *directory_find_copies(const Net *net, Span name);
/* Wherever it is served. */
Listing directory_listing(const NetWorld *world);
void directory_send(Session *session);
void directory_refuse(Session *session, Span unknown);
/* Whether a client could be sent to that "HOST:PORT", and would find another server. */
bool directory_is_other(const Net *net, const char *address);

/* homes.c */
/* For a hello that leaves the choice of a copy to the server. */
void homes_route(Session *session, NetWorld *first, const Hello *hello);
/* Logs how many names live in copies that there no longer are. */
void homes_warn(const NetWorld *world);

/* fallbacks.c */
/* Fills in those that this session is to be told of now, and returns how many they are. */
uint32_t fallbacks_choose(Session *session, Span addresses[WELCOME_MAX_FALLBACKS]);
void fallbacks_refresh(Session *session);

/* credentials.c */
/* False after turning the hello away. It changes no ledger. */
bool credentials_check(Session *session, const NetWorld *world, const Hello *hello, bool at_home,
                       Ticket *ticket);
/* The key of a name's home in a ledger. */
LedgerDigest credentials_home_key(const char *name);
/* Writes the proof that a token may be spent in this copy. It is "" where no token is needed. */
void credentials_refer(const NetWorld *copy, const char *name, Span token,
                       char referral[WIRE_REFERRAL_MAX_BYTES + 1]);
void credentials_spend(NetWorld *world, const Ticket *ticket);
/* From now, a session that was playing has `rejoin_seconds` to come back. */
void credentials_note_leaving(const Session *session);
void credentials_end_pass(NetWorld *world, const char *name);
/* Renews the passes of those who are connected, and forgets what has lapsed. */
void credentials_tend(NetWorld *world);

/* eviction.c */
/* True after sending it away, if its name or its address is banned. */
bool eviction_bars(Session *session);
bool eviction_was_kicked(const NetWorld *world, const Session *session);
/* Applies new bans to those who are already in. */
void eviction_enforce(Net *net);

/* chat.c */
void chat_say(Session *session, Span text);
/* An EVENT_ANNOUNCE or an EVENT_OBJECTIVE. */
void chat_relay(NetWorld *world, const Event *event);
void chat_tell_objective(Session *session);

/* news.c */
void news_add(NetWorld *world, NetNews news, Span text);
/* News of a session that is playing. */
void news_note(const Session *session, NetNewsType type, Span text);

/* pause.c */
void pause_tell(NetWorld *world);

/* tick.c */
/* Between the steps of a paused world: more of the map, and then the snapshot that waited. */
void tick_go_on_loading(Session *session);

/* worlds.c */
Session *net_world_session(const NetWorld *world, CharacterId character);
void net_world_admit(NetWorld *world, Session *session, CharacterId character);
/* Takes a session that is joining or playing out of its world. */
void net_world_dismiss(Session *session);
void net_world_leave(NetWorld *world, CharacterId character);
uint64_t net_world_saved_action(const NetWorld *world, CharacterId character);
