/* squad.h: a few servers on one real Redis, with a lease of 1 s and the small worlds a, b, c and d.
 */
#pragma once
#include "support/venue.h"

enum { SQUAD_SIZE = 3, NOBODY = -1 };

typedef struct {
    Venue *venue; /* Its Redis is running, with its data in the folder. */
    TestServer servers[SQUAD_SIZE];
} Squad;

int squad_setup(void **state);
int squad_teardown(void **state);
#define SQUAD_TEST(test) cmocka_unit_test_setup_teardown(test, squad_setup, squad_teardown)

/* With one more KEY=VALUE, or NULL. Only squad_start waits until it is ready. */
void squad_launch(Squad *squad, int server, const char *setting);
void squad_start(Squad *squad, int server, const char *setting);
/* SIGTERM, after which it must exit with 0. The client plays on meanwhile. */
void squad_stop(Squad *squad, int server);

/* The server whose lease Redis has, or NOBODY. */
int squad_holder(Squad *squad, char world);
/* How many leases it has. */
int squad_load(Squad *squad, int server);
int squad_times_logged(Squad *squad, int server, const char *part);

/* Knocks at a server as Ada, with a new client, and waits until she plays. */
void squad_join(Squad *squad, int server, char world);
/* Updates the client, and tells whether it is playing there. */
bool squad_plays_at(Squad *squad, int server);
/* Waits until the server has written so many more entries in the registry, five to a lease. */
void squad_await_beats(Squad *squad, int server, int beats);
