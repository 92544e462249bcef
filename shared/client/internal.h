/* internal.h: what the files of this folder share. */
#pragma once
#include "client/maps.h"
#include "client/mirror.h"
#include "client/route.h"
#include "client/shaper.h"
#include "client/timing.h"
#include "protocol/living.h"
#include "protocol/to_server.h"
#include "protocol/transport.h"

enum { MOVES_KEPT = 64, ACTIONS_KEPT = 64 };

/* Where to join, and the connection of the moment. */
typedef struct {
    Route route;
    uint64_t heard_ms;  /* Or when this attempt began. */
    bool connected;     /* This attempt is past its handshake. */
    bool out;           /* It has played, and does not now. */
    uint64_t played_ms; /* When the last snapshot came, or word of a pause. */
    ENetHost *host;     /* NULL between attempts. Each has a new one, and so a new port. */
    ENetPeer *peer;
    Traffic traffic;
    Shaper shaper;
} Link;

typedef struct {
    WireMove wire;
    double made_ms;
} PendingMove;

/* What the server has not confirmed, oldest first. */
typedef struct {
    PendingMove moves[MOVES_KEPT];
    uint32_t move_count, last_move;
    WireAction actions[ACTIONS_KEPT];
    uint32_t action_count;
    uint64_t last_action;
    bool fresh; /* Some of it has never been sent. */
    uint32_t ack_tick, ack_bits, sent_ack_tick;
    uint64_t sent_ms;
} Intent;

typedef struct {
    bool on, changed;
    WireMove wish;
    double next_ms;     /* When the next move is due. */
    double early_ticks; /* How many moves fewer it is still to make. */
    uint64_t lively_until_ms;
} Steering;

typedef struct {
    uint32_t body;
    Walker walker; /* After the newest move. */
    Point stride;  /* The way there from what was drawn when that move was made. */
    double stride_since_ms, stride_ms;
    Slack slack;
} Prediction;

typedef struct {
    GloamEvent event;
    char *text; /* The event's, and after it its name. */
} QueuedEvent;

struct GloamClient {
    GloamOptions options; /* With its own copies of the texts, none of them NULL. */
    char resume[GLOAM_SECRET_SIZE];
    int32_t status;
    bool started;
    uint64_t now_ms;
    Link link;
    Intent intent;
    Steering steering;
    Prediction prediction;
    Timing timing;
    GloamStats stats;
    Text out;

    GloamWorld world;
    char *world_name;
    /* The world to ask for: the last that a welcome or a refusal named, or empty. */
    Text next_world, referral;
    char server[24];
    Catalogue catalogue;
    SharedMap *map, *offered_map;
    uint32_t cells_loaded;
    bool reloading; /* It was playing, and has been welcomed again. */
    uint64_t saved_before_reload;

    Snapshot snapshot; /* Scratch. */
    Mirror mirror;
    uint32_t tick;
    bool unsettled; /* A snapshot has come since positions were worked out. */
    GloamSelf self;
    WireSelf wire_self;
    uint32_t self_tick;
    WireCondition condition;
    WireSky sky;
    ARRAY(GloamStack) stacks;

    ARRAY(GloamListing) listings;
    Arena listing_names;

    ARRAY(QueuedEvent) events;
    uint32_t events_read;
    QueuedEvent last_event;
};

/* link.c */
/* Looks up the server, or closes the client. */
void link_start(GloamClient *client);
void link_update(GloamClient *client);
/* Sends `out`. */
void link_send(GloamClient *client, uint8_t channel);
/* The first snapshot after a welcome has come. */
void link_note_playing(GloamClient *client);
/* When the next attempt is due, or this one is given up. */
uint64_t link_due_ms(const GloamClient *client);
/* Ends this connection or attempt, and tells the user. */
void link_lost(GloamClient *client, const Closed *why);
void link_hang_up(GloamClient *client);

/* client.c */
void client_close(GloamClient *client, int32_t reason, Span text);
/* Leaves the first message of a connection in `out`. */
void client_greeting(GloamClient *client);

/* receive.c */
void client_receive(GloamClient *client, const void *bytes, size_t size);
/* Brings the positions up to the latest snapshot. */
void client_settle(GloamClient *client);

/* living.c */
void living_take_condition(GloamClient *client, Reader *reader);
void living_take_sky(GloamClient *client, Reader *reader);
void living_take_chat(GloamClient *client, Reader *reader);
/* Brings what the user reads of them up to the present. */
void living_show(GloamClient *client);

/* moves.c */
Angle angle_from_radians(double radians);
/* Makes the moves that are due. */
void steering_update(GloamClient *client);
void steering_early(Steering *steering, uint32_t ticks);

/* pause.c */
void pause_take(GloamClient *client, Reader *reader);

/* predict.c */
void prediction_move(GloamClient *client, const PendingMove *move, double lasts_ms);
/* Starts again from the server's word, and applies the moves that it has not confirmed. */
void prediction_reconcile(GloamClient *client, Walker confirmed);
void prediction_show(GloamClient *client);

/* intent.c */
void intent_add_move(Intent *intent, const PendingMove *move);
void intent_acknowledge(GloamClient *client, uint32_t tick, uint32_t last_input);
void intent_answered(GloamClient *client, const WireOutcome *outcome);
/* Reports every unanswered action as lost, and starts afresh. */
void intent_reset(GloamClient *client, uint64_t last_action);
uint64_t intent_due_ms(const Intent *intent);
void intent_send_if_due(GloamClient *client);

/* events.c */
void events_add(GloamClient *client, GloamEvent event);
void events_add_ending(GloamClient *client, int32_t type, int32_t reason, Span text);
void events_add_chat(GloamClient *client, const WireChat *chat);
void events_add_seen(GloamClient *client, const WireEvent *seen);
void events_free(GloamClient *client);
