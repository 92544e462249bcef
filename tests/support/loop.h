/* loop.h: a Net, the yard's two worlds and their clients in one thread, over real sockets. Time is
 * the test's own: each tick adds 50 ms, however long it takes. */
#pragma once
#include "base/clock.h"
#include "client/gloam_client.h"
#include "net/net.h"
#include "support/peers.h"
#include "support/yard.h"

#define LOOP_SECRET "0123456789abcdef"

typedef struct {
    GloamClient *client; /* Set it to NULL after destroying it. */
    bool stalled;        /* It is not updated. */
    ARRAY(GloamEvent) events;
    char text[WIRE_TEXT_MAX_BYTES + 1]; /* The last that an event had. */
    char name[WIRE_NAME_MAX_BYTES + 1]; /* Likewise. */
} LoopPlayer;

typedef struct {
    Yard yard;
    Net *net;
    NetWorld *worlds[2];
    bool open[2]; /* Whether each is stepped. */
    uint64_t now_ms, frames;
    char address[32];
    LoopPlayer players[8];
    uint32_t player_count;
    BarePeer bare;
    Relay relay;
} Loop;

int loop_setup(void **state);
int loop_teardown(void **state);
#define LOOP_TEST(test) cmocka_unit_test_setup_teardown(test, loop_setup, loop_teardown)

/* Starts the server, or ends it without a word and starts a new one on the same port. The
 * overrides are as for yard_open. */
void loop_serve(Loop *loop, const char *const *overrides);
void loop_ticks(Loop *loop, uint32_t count);
/* Time as a game has it, in frames of 16 or 17 ms that each end with an update of the clients.
 * The server ticks in between, and ENet's own clock follows. */
void loop_frame(Loop *loop);
void loop_play(Loop *loop, uint32_t least_ms);

/* ENet repeats lost packets by the real clock, so that is what bounds the wait. */
#define LOOP_UNTIL(loop, condition)                                                                \
    for (uint64_t give_up_ms = clock_now_ms() + 20000; !(condition); loop_ticks((loop), 1))        \
        if (clock_now_ms() > give_up_ms)                                                           \
    fail_msg("it never came true: %s", #condition)

/* The size, and unless they are set the server and the secret, are filled in. */
LoopPlayer *loop_add(Loop *loop, GloamOptions options);
/* Adds a player and waits until they play. */
LoopPlayer *loop_join(Loop *loop, GloamOptions options);
/* Connects `bare` afresh. With a name, it also waits for its first snapshot. */
void loop_connect_bare(Loop *loop, const char *name);

uint32_t loop_count(const LoopPlayer *player, int32_t type);
/* The latest event of a type, having waited for there to be one. */
GloamEvent loop_await(Loop *loop, const LoopPlayer *player, int32_t type);
/* Acts, and waits for the outcome. */
GloamEvent loop_act(Loop *loop, const LoopPlayer *player, int32_t action, uint32_t target);
