/* armada.h: several real servers on one Redis, and which of them says that it serves a world. */
#pragma once
#include "support/server.h"

enum { ARMADA_MOST = 32, NO_SERVER = -1 };

/* Set the first four, which are borrowed, and zero the rest. */
typedef struct {
    const char *folder, *config, *redis_url;
    const char *const *environment; /* Optional: as for test_process_start. */

    TestServer servers[ARMADA_MOST];
    bool away[ARMADA_MOST]; /* Paused or told to stop, and so asked nothing. */
} Armada;

/* Returns once its ports are bound. One that has ended comes back at the same game address. */
void armada_launch(Armada *armada, int server);
/* With SIGSTOP and SIGCONT. */
void armada_pause(Armada *armada, int server);
void armada_wake(Armada *armada, int server);
/* Sends a signal that ends it, and does not wait. */
void armada_dismiss(Armada *armada, int server, int signal);
/* Kills whatever still runs. */
void armada_free(Armada *armada);

/* Those that have ended or are away are left out of all these. */
bool armada_is_ready(Armada *armada);
/* The one that serves the world and is saving it, or NO_SERVER. */
int armada_holder(Armada *armada, const char *world);
/* Whether that many worlds are served and saving, with no process holding two more than another. */
bool armada_is_even(Armada *armada, uint32_t worlds);

/* Every process's log, for a test that has failed. */
void armada_print_logs(Armada *armada);
