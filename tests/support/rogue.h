/* rogue.h: clients that misbehave, each kind in one way, and a real server for them to try. They
 * talk only to its port on loopback, from other addresses of the loopback. */
#pragma once
#include "client/gloam_client.h"
#include "protocol/closing.h"
#include "support/peers.h"
#include "support/server.h"

typedef struct Rogue Rogue;

typedef struct {
    BarePeer bare;
    bool greeted;
    uint32_t deeds;
    uint64_t acknowledged_ms;
} RogueLink;

/* How far a kind gets before it misbehaves. */
typedef enum { ROGUE_UNCONNECTED, ROGUE_CONNECTED, ROGUE_PLAYING } RogueStage;

typedef struct {
    const char *name;
    RogueStage stage;
    uint32_t each_second; /* A pace that makes a flood of it. */
    /* One deed. `link` is NULL for the unconnected, and so may this be for those who only wait. */
    void (*act)(Rogue *rogue, RogueLink *link);
    const char *series; /* That counts it, as test_scraped takes one. */
    CloseReason told;   /* Why it is sent away, if it is, */
    const char *text;   /* and part of the text. */

    bool repeats;      /* A connection does many deeds, and not just one. */
    bool slow;         /* The server takes seconds to answer it. */
    bool mute;         /* It sends no input but by `act`. */
    bool crowds;       /* It opens more connections than the server has. */
    bool scattered;    /* Each deed comes from a new address. */
    bool tokens;       /* It needs a server that asks for them. */
    const char *world; /* To play in, if not the first. */
} RogueKind;

/* It ends with a zeroed one. */
extern const RogueKind rogue_kinds[];

/* The server that they try. Its first world is the shipped `wilds`. */
typedef struct {
    TestServer server;
    bool tokens;
    uint32_t max_clients;
    const char *victim; /* The name of an honest player, in ASCII. */
} Precinct;

/* Set the other members first. */
void precinct_open(Precinct *precinct, const char *folder);
/* A well-behaved client, with a token if it needs one. */
GloamClient *precinct_visitor(const Precinct *precinct, const char *name);

struct Rogue {
    const RogueKind *kind;
    const Precinct *precinct;
    Rng rng;
    uint64_t began_ms, deeds;
    uint64_t told; /* How often it was sent away as its kind says. */
    RogueLink *links;
    uint32_t link_count, connections;
    ENetSocket socket;
    char token[512];
};

Rogue *rogue_create(const RogueKind *kind, const Precinct *precinct, uint64_t seed);
void rogue_destroy(Rogue *rogue); /* It hangs up. Accepts NULL. */
/* Serves its connections, and does the deeds that are due at its kind's pace. It never waits. */
void rogue_step(Rogue *rogue);

/* For the kinds. */
void rogue_send_datagram(Rogue *rogue, const void *bytes, size_t size);
/* As a guest. `token` may be NULL. */
void rogue_say_hello(const Rogue *rogue, RogueLink *link, const char *name, const char *token);
