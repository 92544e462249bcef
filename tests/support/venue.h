/* venue.h: two small worlds, `meadow` and `cave`, with all that a test needs to serve them. */
#pragma once
#include "client/gloam_client.h"
#include "support/redis.h"
#include "support/server.h"

typedef struct {
    char *folder, *config;
    TestRedis redis; /* Not started. */
    TestServer server, other;
    GloamClient *client;
    int32_t reason; /* Why the client's playing last ended, or 0. */
} Venue;

int venue_setup(void **state);
int venue_teardown(void **state);
#define VENUE_TEST(test) cmocka_unit_test_setup_teardown(test, venue_setup, venue_teardown)

/* Joins the meadow as Ada, with a new client, and waits until she plays. */
void venue_join(Venue *venue, const TestServer *server);
/* A server that stops waits a while for any client that is not being updated. */
void venue_leave(Venue *venue);
/* Updates the client. NULL unless it is playing. */
const GloamSelf *venue_play(Venue *venue);
/* Strikes at the air, waits for the outcome and returns the action's number. */
uint64_t venue_act(Venue *venue);
void venue_await_saved(Venue *venue, uint64_t action);
