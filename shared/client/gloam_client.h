/* gloam_client.h: joins a Gloam server, mirrors what its player may know, and sends intent.
 *
 *     GloamOptions options = {.size = sizeof options, .server = "127.0.0.1:7777",
 *                             .name = "Ada", .secret = kept_secret};
 *     GloamClient *client = gloam_client_create(&options);
 *     each frame:  gloam_client_steer(client, moving, direction, gait, aim);
 *                  gloam_client_update(client, now_ms);
 *                  while ((event = gloam_client_next_event(client))) ...
 *                  draw each entity at gloam_client_draw_position(client, id, &x, &y)
 *
 * There are no globals and no threads. One thread at a time may use a client, and all the clients
 * that share a map cache count as one. Only the look-up of a host name can block.
 *
 * Pointers that are returned belong to the client, and last until its next update unless said
 * otherwise. Later versions add fields at the ends of structs and values to enums, so never
 * allocate a struct but GloamOptions, and pass over values that you do not know.
 *
 * Distances are cells, x east and y south. Angles are radians, 0 east and pi/2 south. Entity ids
 * are opaque, and 0 is nobody. Indexes into the catalogue are -1 for none. */
#ifndef GLOAM_CLIENT_H
#define GLOAM_CLIENT_H
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define GLOAM_API __attribute__((visibility("default")))
#else
#define GLOAM_API
#endif

typedef struct GloamClient GloamClient;
typedef struct GloamMapCache GloamMapCache;
typedef struct GloamLook GloamLook;

/* ---- Connecting ---- */

/* Clients of one server that share a cache hold one copy of a map, and those that come later do
 * not download it. It may be destroyed before they are. */
GLOAM_API GloamMapCache *gloam_map_cache_create(void);
GLOAM_API void gloam_map_cache_destroy(GloamMapCache *cache); /* Accepts NULL. */

#define GLOAM_SECRET_SIZE 33
/* Writes a new random secret, as terminated text. Keep it: it is the only key to a name. */
GLOAM_API bool gloam_secret_make(char secret[GLOAM_SECRET_SIZE]);

/* Zero whatever you do not set. The texts are copied. */
typedef struct {
    uint32_t size; /* sizeof(GloamOptions) */
    /* "HOST:PORT", or "HOST" for port 7777; or up to 16 servers of one fleet, with commas. */
    const char *server;
    const char *world;  /* NULL for the server's default. With copies, the server chooses one. */
    const char *name;   /* 1 to 32 bytes of printable UTF-8. */
    const char *secret; /* 16 to 64 bytes. It may be NULL for a guest, or with a token. */
    /* For a server that asks for one. A token is good for one client, and all of its rejoins. */
    const char *password, *token;
    GloamMapCache *map_cache;
    uint32_t give_up_ms; /* How long it tries to join or rejoin. 0 is for ever. */
    bool guest;          /* The character is not kept. */
    bool list_only;      /* Ask for the list of worlds in place of joining. */
    bool no_rejoin;      /* Stop at the first refusal, redirect or lost connection. */
    /* Follow redirects and fallbacks to host names other than `server`'s. Looking one up blocks
     * gloam_client_update between connections, so they are otherwise passed over. */
    bool look_up_names;
    /* A bad network, for trying a game out. See gloam_client_impair. */
    double loss_percent;
    uint32_t latency_ms, jitter_ms;
    uint64_t network_seed;
} GloamOptions;

/* Never NULL: bad options give a closed client with a GLOAM_EVENT_CLOSED that says why. It
 * blocks only to look up a host name. */
GLOAM_API GloamClient *gloam_client_create(const GloamOptions *options);
/* Tells the server that the player has left. Accepts NULL. */
GLOAM_API void gloam_client_destroy(GloamClient *client);

/* Receives, rejoins when need be, and sends what is due. Call it at least ten times a second,
 * with the time of any monotonic clock. */
GLOAM_API void gloam_client_update(GloamClient *client, uint64_t now_ms);
/* Sends new moves and actions now, without waiting for the next update. */
GLOAM_API void gloam_client_flush(GloamClient *client);
/* For poll, or -1. It changes with each attempt to join. */
GLOAM_API int32_t gloam_client_socket(const GloamClient *client);

/* "IP:PORT" of the server that it plays on, or last tried. "" after bad options. */
GLOAM_API const char *gloam_client_server(const GloamClient *client);

/* For a program that sleeps in poll: the time by which it should update again, if the socket has
 * not woken it first. */
GLOAM_API uint64_t gloam_client_due_ms(const GloamClient *client);

/* Makes the network worse from now on; zeros put it right. Each way, `loss_percent` of datagrams
 * are lost, and the rest wait half of `latency_ms`, give or take up to `jitter_ms`. For every five
 * that are lost, one is doubled and one is held back until later ones have passed. Datagrams move
 * on only in an update, so update often. False for a loss outside 0 to 100 or a time over 10 s. */
GLOAM_API bool gloam_client_impair(GloamClient *client, double loss_percent, uint32_t latency_ms,
                                   uint32_t jitter_ms);

enum {
    GLOAM_STATUS_CONNECTING, /* For the first time or again. */
    GLOAM_STATUS_LOADING,    /* The catalogue and the map are on their way. */
    GLOAM_STATUS_PLAYING,
    GLOAM_STATUS_CLOSED /* For good. */
};
GLOAM_API int32_t gloam_client_status(const GloamClient *client);

/* Why a connection ended. Those from 1000 are the library's own; the rest come from the server. */
enum {
    GLOAM_REASON_NONE,
    GLOAM_REASON_VERSION,
    GLOAM_REASON_MALFORMED,
    GLOAM_REASON_BAD_NAME,
    GLOAM_REASON_BAD_SECRET,
    GLOAM_REASON_NAME_TAKEN,
    GLOAM_REASON_NO_SUCH_WORLD,
    GLOAM_REASON_NOT_READY,
    GLOAM_REASON_FULL,
    GLOAM_REASON_NO_GUESTS,
    GLOAM_REASON_DENIED,
    GLOAM_REASON_TAKEN_OVER,
    GLOAM_REASON_SHUTDOWN,
    GLOAM_REASON_MOVED,
    GLOAM_REASON_TIMEOUT,
    GLOAM_REASON_TOO_SLOW,
    GLOAM_REASON_FLOOD,
    GLOAM_REASON_KICKED,
    GLOAM_REASON_BANNED,
    GLOAM_REASON_NEEDS_PASSWORD,
    GLOAM_REASON_NEEDS_TOKEN,
    GLOAM_REASON_THROTTLED,
    GLOAM_REASON_SILENCE = 1000, /* The server did not answer, or stopped. */
    GLOAM_REASON_BAD_SERVER,     /* It sent something malformed. */
    GLOAM_REASON_BAD_OPTIONS,
    GLOAM_REASON_NO_SOCKET
};
GLOAM_API const char *gloam_reason_name(int32_t reason); /* "name_taken". It lasts for ever. */

typedef struct {
    const char *name;
    uint32_t players, max_players;
    bool open;
    /* A world that has so many `copies` stands for them all, and they follow it in the list, each
     * with its number as `copy`. Otherwise both are 0. */
    uint32_t copies, copy;
} GloamListing;

/* After GLOAM_EVENT_WORLDS. NULL past the last. The first is the default. */
GLOAM_API const GloamListing *gloam_client_listing(const GloamClient *client, uint32_t index);

typedef struct {
    uint64_t bytes_in, bytes_out; /* UDP payload, over all its connections. */
    uint64_t datagrams_in, datagrams_out;
    uint64_t snapshots, welcomes;
    uint64_t events_dropped; /* Because they were not read. */
    uint32_t round_trip_ms;
    uint32_t jitter_ms;      /* How much the snapshots' delay varies. */
    uint64_t moves;          /* Predicted, and since confirmed by the server. */
    uint64_t corrections;    /* Times that the server had the player elsewhere than predicted. */
    uint64_t snaps;          /* Those of them that were too large to smooth over. */
    uint64_t redirects;      /* Followed. */
    uint64_t server_changes; /* Times that it was back in play on another server. */
    uint64_t out_of_play_ms; /* Between the snapshots before and after its latest rejoin. */
    /* A running total of the ticks by which the server has found moves early. Steering allows for
     * them. With gloam_client_move, make that many fewer, or the moves go on waiting. */
    uint64_t early_ticks;
} GloamStats;

GLOAM_API const GloamStats *gloam_client_stats(const GloamClient *client);

/* ---- The world and its catalogue ---- */

/* What the server tells of: all within the view radius, or only what walls do not hide. */
enum { GLOAM_VISIBILITY_RADIUS, GLOAM_VISIBILITY_SIGHT };

typedef struct {
    const char *name;
    uint32_t tick_rate;
    int32_t width, height;
    double view_radius; /* By day. */
    double speed[3];    /* The player's, in cells a second, by gait. */
    double reach;       /* How near a player must be to use or harvest a thing. */
    bool saving;        /* False while the server cannot reach its store. */
    /* These follow the time of day. */
    double hour;            /* From 0 up to 24. */
    double daylight;        /* From 0 at night to 1 by day. */
    double view_radius_now; /* Nothing farther off is in the mirror. */
    double day_seconds;     /* The length of 24 hours, or 0 where the hour never changes. */
    bool hunger;            /* Whether players grow hungry here. */
    bool players_hurt_players;
    int32_t visibility; /* A GLOAM_VISIBILITY. */
    bool paused;        /* By an operator. No move or action is made until it goes on. */
} GloamWorld;

/* NULL before the first welcome, and while loading. */
GLOAM_API const GloamWorld *gloam_client_world(const GloamClient *client);

enum {
    GLOAM_STOPS_FEET = 1,
    GLOAM_STOPS_SIGHT = 2,
    GLOAM_STOPS_SHOTS = 4,
    GLOAM_LOW_COVER = 8,
    GLOAM_DOOR = 16
};
/* A cell's flags, with the doors and props that are in view. Off the map it stops everything. */
GLOAM_API uint32_t gloam_client_cell(const GloamClient *client, int32_t x, int32_t y);
/* An index into GLOAM_TABLE_TERRAINS, or -1 off the map. */
GLOAM_API int32_t gloam_client_terrain(const GloamClient *client, int32_t x, int32_t y);

enum {
    GLOAM_TABLE_KINDS,
    GLOAM_TABLE_ITEMS,
    GLOAM_TABLE_STATES,
    GLOAM_TABLE_MOODS,
    GLOAM_TABLE_CUES,
    GLOAM_TABLE_ACTIONS,
    GLOAM_TABLE_OUTCOMES,
    GLOAM_TABLE_ROLES,
    GLOAM_TABLE_TERRAINS
};
GLOAM_API int32_t gloam_client_count(const GloamClient *client, int32_t table);
/* "" when there is no such row. */
GLOAM_API const char *gloam_client_name(const GloamClient *client, int32_t table, int32_t index);
GLOAM_API int32_t gloam_client_find(const GloamClient *client, int32_t table, const char *name);

/* These rows of the catalogue never change their numbers. */
enum {
    GLOAM_ROLE_PLAYER,
    GLOAM_ROLE_CREATURE,
    GLOAM_ROLE_CORPSE,
    GLOAM_ROLE_DOOR,
    GLOAM_ROLE_PROP
};
enum { GLOAM_MOOD_CALM, GLOAM_MOOD_SUSPICIOUS, GLOAM_MOOD_HOSTILE };
enum { GLOAM_GAIT_SNEAK, GLOAM_GAIT_WALK, GLOAM_GAIT_SPRINT };
enum {
    GLOAM_ACTION_STRIKE,
    GLOAM_ACTION_SHOOT,
    GLOAM_ACTION_USE,
    GLOAM_ACTION_HARVEST,
    GLOAM_ACTION_RESPAWN,
    GLOAM_ACTION_HIDE,
    GLOAM_ACTION_UNHIDE,
    GLOAM_ACTION_RELOAD,
    GLOAM_ACTION_EAT, /* Or apply: a bandage is eaten too. */
    GLOAM_ACTION_CRAFT,
    GLOAM_ACTION_DROP,
    GLOAM_ACTION_GIVE
};
enum {
    GLOAM_OUTCOME_LOST = -1, /* The connection ended before the answer came. */
    GLOAM_OUTCOME_DONE,
    GLOAM_OUTCOME_MISSED,
    GLOAM_OUTCOME_TOO_SOON,
    GLOAM_OUTCOME_TOO_FAR,
    GLOAM_OUTCOME_GONE,
    GLOAM_OUTCOME_DEAD,
    GLOAM_OUTCOME_ALIVE,
    GLOAM_OUTCOME_HELD,
    GLOAM_OUTCOME_HIDDEN,
    GLOAM_OUTCOME_NO_WEAPON,
    GLOAM_OUTCOME_NO_AMMO,
    GLOAM_OUTCOME_BLOCKED,
    GLOAM_OUTCOME_FULL,
    GLOAM_OUTCOME_NAME_TAKEN,
    GLOAM_OUTCOME_UNKNOWN,
    GLOAM_OUTCOME_RELOADING,
    GLOAM_OUTCOME_UNUSABLE, /* The item cannot be eaten, or has no recipe. */
    GLOAM_OUTCOME_NO_NEED,
    GLOAM_OUTCOME_LACKING,    /* An ingredient. */
    GLOAM_OUTCOME_NO_STATION, /* The recipe's `station` is not in reach. */
    GLOAM_OUTCOME_LENT,       /* It came with the starting kit. */
    GLOAM_OUTCOME_LOCKED
};

typedef struct {
    const char *name;
    int32_t role;
    double radius;
    bool solid;
    const GloamLook *look;
} GloamKind;

/* It comes in arrays, so it alone will never grow. */
typedef struct {
    int32_t item, count;
    int32_t lent; /* How many of them came with a starting kit, and can never change hands. */
} GloamStack;

enum { GLOAM_WEAPON_NONE, GLOAM_WEAPON_MELEE, GLOAM_WEAPON_GUN };

typedef struct {
    const char *name;
    int32_t weapon;
    double damage, reach, cooldown_seconds, arc_degrees;
    int32_t ammo; /* The item that a shot spends. */
    const GloamLook *look;
    int32_t magazine; /* Shots between reloads, or 0 when it needs none. */
    double reload_seconds;
    bool consumable;     /* By GLOAM_ACTION_EAT. */
    double food, health; /* The share of hunger that one stills, and the points that it mends. */
    int32_t makes;       /* How many GLOAM_ACTION_CRAFT gives, or 0 when there is no recipe. */
    int32_t station;     /* The kind of prop that must be in reach for that. */
    uint32_t need_count;
    const GloamStack *needs;
} GloamItem;

/* NULL when there is no such row. */
GLOAM_API const GloamKind *gloam_client_kind(const GloamClient *client, int32_t kind);
GLOAM_API const GloamItem *gloam_client_item(const GloamClient *client, int32_t item);
/* What a player with no melee weapon strikes with. NULL whenever gloam_client_world is. */
GLOAM_API const GloamItem *gloam_client_hands(const GloamClient *client);

/* A look is whatever a designer wrote under `look`: maps, lists, texts, numbers and flags (which
 * read as 0 and 1). Each of these takes NULL, and gives NULL, 0 or `otherwise` for what is not
 * there. */
GLOAM_API const GloamLook *gloam_look_get(const GloamLook *look, const char *key);
GLOAM_API const GloamLook *gloam_look_at(const GloamLook *look, uint32_t index);
GLOAM_API const char *gloam_look_key(const GloamLook *look); /* Of a member of a map. */
GLOAM_API const char *gloam_look_text(const GloamLook *look, const char *otherwise);
GLOAM_API double gloam_look_number(const GloamLook *look, double otherwise);

/* ---- The mirror ---- */

typedef struct {
    uint32_t id;
    int32_t kind, role, state, mood, gait; /* A corpse has the kind that died, or "bundle". */
    double x, y;                           /* At gloam_client_tick. */
    double velocity_x, velocity_y;         /* Likewise, in cells a second. */
    double facing;
    double health;    /* From 0 to 1. */
    uint32_t target;  /* 0 unless the target is in view too. */
    uint32_t stops;   /* GLOAM_STOPS flags that it puts on its cell. */
    bool low;         /* Sneaking or crouching. */
    const char *name; /* A player's, or "". */
    /* What a corpse holds, once the player is within 6 cells of it. */
    bool contents_known;
    uint32_t content_count;
    const GloamStack *contents;
} GloamEntity;

/* The tick of the latest snapshot. */
GLOAM_API uint32_t gloam_client_tick(const GloamClient *client);
/* The newest tick that could have arrived by now, with its fraction. */
GLOAM_API double gloam_client_estimated_tick(const GloamClient *client, uint64_t now_ms);

GLOAM_API uint32_t gloam_client_entity_count(const GloamClient *client);
/* In no lasting order. The player's own body is one of them. NULL past the last. */
GLOAM_API const GloamEntity *gloam_client_entity_at(const GloamClient *client, uint32_t index);
GLOAM_API const GloamEntity *gloam_client_entity(const GloamClient *client, uint32_t id);
/* Where its present leg puts it at a tick, which may have a fraction. False if it is unknown. */
GLOAM_API bool gloam_client_position(const GloamClient *client, uint32_t id, double tick, double *x,
                                     double *y);

/* The tick that others are drawn at, as of the last update. It runs evenly, and as far behind as
 * jitter calls for and the server will still judge attacks by. */
GLOAM_API double gloam_client_draw_tick(const GloamClient *client);
/* Where to draw it in this frame. The player's own body is predicted, everything else is at the
 * drawing tick, and neither jumps when the server's word comes late. False if it is unknown. */
GLOAM_API bool gloam_client_draw_position(const GloamClient *client, uint32_t id, double *x,
                                          double *y);

typedef struct {
    uint32_t body; /* 0 while dead. */
    double x, y;   /* At gloam_client_tick. */
    double health, max_health;
    double stamina; /* From 0 to 1. */
    bool dead, held, hidden, winded;
    uint32_t last_input;   /* The number of the last move that the server applied. */
    uint64_t last_action;  /* Likewise of the last action. */
    uint64_t saved_action; /* All up to this one will outlive a crash. */
    uint32_t stack_count;
    const GloamStack *stacks;
    double predicted_x, predicted_y; /* After the newest move. Aim from here. */
    double draw_x, draw_y;           /* That, smoothed: for the figure and the camera. */
    double hunger;                   /* From 0, well fed, to 1, starving. */
    int32_t gun;                     /* The item that a shot would use. */
    int32_t loaded;                  /* Shots before a reload. `stacks` counts them too. */
    double reload_seconds;           /* Until a reload is over, or 0. */
    double respawn_seconds;          /* Until a dead player may respawn, or 0. */
} GloamSelf;

/* NULL unless playing. */
GLOAM_API const GloamSelf *gloam_client_self(const GloamClient *client);
GLOAM_API int32_t gloam_client_carried(const GloamClient *client, int32_t item);

/* ---- Intent ---- */

/* What the player wants from now on. Updates then make one move of it a tick, also after a
 * rejoin. False when an argument is bad. */
GLOAM_API bool gloam_client_steer(GloamClient *client, bool moving, double direction, int32_t gait,
                                  double aim);

/* For a program with a tick of its own, in place of steering, which it ends. It is one tick of
 * movement: call it once a tick, or not at all to stand still. Returns its number, which starts
 * from 1 after each welcome; or 0 when not playing, paused, or an argument is bad. */
GLOAM_API uint32_t gloam_client_move(GloamClient *client, bool moving, double direction,
                                     int32_t gait, double aim);

/* `target` is what to use, hide in or harvest, or 0 for the nearest. `item` is the weapon or what
 * to harvest, eat or craft, or -1 to leave the choice to the server. An attack is judged by where
 * others stood on `seen_tick`; 0 is the drawing tick. Returns its number, which exactly one
 * GLOAM_EVENT_OUTCOME will carry; or 0 when not playing, paused, an argument is bad, or 64 actions
 * are unanswered. */
GLOAM_API uint64_t gloam_client_act(GloamClient *client, int32_t action, double aim,
                                    uint32_t target, int32_t item, uint32_t seen_tick);

/* These are actions too. They move up to `count`, or with 0 as many as a harvest takes. What is
 * dropped lies in a corpse of the kind "bundle". `target` is a player, or 0 for the nearest. */
GLOAM_API uint64_t gloam_client_drop(GloamClient *client, int32_t item, int32_t count);
GLOAM_API uint64_t gloam_client_give(GloamClient *client, uint32_t target, int32_t item,
                                     int32_t count);

#define GLOAM_CHAT_MAX_BYTES 240
/* To everyone in the world, the speaker too. False when not playing, or unless the text is 1 to
 * GLOAM_CHAT_MAX_BYTES of printable UTF-8. */
GLOAM_API bool gloam_client_say(GloamClient *client, const char *text);

enum {
    GLOAM_CHAT_PLAYER,
    GLOAM_CHAT_NOTICE,       /* From the server to this player alone, such as "too fast". */
    GLOAM_CHAT_ANNOUNCEMENT, /* From whoever runs the server. */
    GLOAM_CHAT_OBJECTIVE     /* What to do now. It replaces the last, and "" clears it. */
};

/* ---- Events ---- */

enum {
    /* Playing starts, with a new mirror. `number` is the last action that the world has: any
     * later ones were undone by a crash, and their numbers will be used again. */
    GLOAM_EVENT_WELCOME,
    GLOAM_EVENT_REFUSED,      /* An attempt to join failed: `reason`, `text`. */
    GLOAM_EVENT_DISCONNECTED, /* Playing ended: `reason`, `text`. */
    GLOAM_EVENT_CLOSED,       /* It will not try again: `reason`, `text`. Always the last. */
    GLOAM_EVENT_WORLDS,       /* See gloam_client_listing. */
    GLOAM_EVENT_CATALOGUE,    /* After a reload's welcome: look every index up again. */
    GLOAM_EVENT_OUTCOME,      /* `number`, `action`, `outcome`; `other` was hit or used. */
    GLOAM_EVENT_SAVED,        /* Every action up to `number`. */
    GLOAM_EVENT_SAVING,       /* GloamWorld.saving changed. */
    GLOAM_EVENT_INVENTORY,    /* GloamSelf.stacks changed. */
    GLOAM_EVENT_YOU_DIED,     /* Killed by `other`. */
    GLOAM_EVENT_CHAT,         /* `text`, of the GLOAM_CHAT sort `chat`; `name` is a player's. */
    /* What is seen at `x`, `y`. A bad connection or a crowd can lose these. */
    GLOAM_EVENT_CUE,   /* `who`, `cue`, `seconds`, `height`. */
    GLOAM_EVENT_HIT,   /* `who` lost `amount` to `other`. */
    GLOAM_EVENT_SHOT,  /* `who` fired as far as `end_x`, `end_y`, and hit `other`. */
    GLOAM_EVENT_DEATH, /* `who`, of `kind`, was killed by `other` and left `corpse`. */
    /* Something unseen made the sound `cue` near `x`, `y`. `amount` is its loudness, up to 1. */
    GLOAM_EVENT_SOUND,
    /* GloamWorld.paused changed. A client that is not yet playing gets these too: its join waits.
     */
    GLOAM_EVENT_PAUSED,
    GLOAM_EVENT_RESUMED
};

typedef struct {
    int32_t type;
    uint32_t tick;
    int32_t reason;
    const char *text; /* For a person to read; never NULL. */
    uint64_t number;
    int32_t action, outcome;
    uint32_t who, other, corpse;
    int32_t kind, cue;
    double x, y, end_x, end_y;
    double amount, seconds, height;
    int32_t chat;
    const char *name; /* Never NULL. */
} GloamEvent;

/* The oldest unread event, or NULL. It lasts until the next call of this. */
GLOAM_API const GloamEvent *gloam_client_next_event(GloamClient *client);

#ifdef __cplusplus
}
#endif
#endif
