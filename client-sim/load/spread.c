#include "load/spread.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/options.h"

enum { POLL_MS = 10 };

static int await_list(GloamClient *client)
{
    for (;;) {
        gloam_client_update(client, clock_now_ms());
        for (const GloamEvent *event; (event = gloam_client_next_event(client));) {
            if (event->type == GLOAM_EVENT_WORLDS)
                return EXIT_FINE;
            if (event->type != GLOAM_EVENT_CLOSED)
                continue;
            fprintf(stderr, "gloam-sim: --spread: no list of worlds: %s\n", event->text);
            return event->reason == GLOAM_REASON_BAD_OPTIONS ? EXIT_BAD_INPUT : EXIT_CHECK_FAILED;
        }
        poll(&(struct pollfd){.fd = gloam_client_socket(client), .events = POLLIN}, 1, POLL_MS);
    }
}

/* A size of 0 stands for all. False if there is no such world. */
static bool add_named(const GloamClient *client, const char *name, size_t size, Text *names)
{
    uint32_t before = names->length;
    bool whole = false; /* The world that the copies belong to is the one named. */
    const GloamListing *world;
    for (uint32_t i = 0; (world = gloam_client_listing(client, i)); i++) {
        bool named = !size || (strlen(world->name) == size && memcmp(world->name, name, size) == 0);
        whole = world->copy ? whole : named;
        if (!world->copies && (named || whole))
            text_add(names, "%s%s", names->length ? "," : "", world->name);
    }
    return names->length > before;
}

int spread_find(const SwarmPlan *plan, Text *names)
{
    GloamClient *client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                              .server = plan->server,
                                                              .give_up_ms = plan->give_up_ms,
                                                              .list_only = true});
    int status = await_list(client);
    for (const char *at = plan->world ? plan->world : ""; at && status == EXIT_FINE;) {
        size_t size = strcspn(at, ",");
        if (!add_named(client, at, size, names)) {
            fprintf(stderr, "gloam-sim: --spread: the server has no world `%.*s`\n", (int)size, at);
            status = EXIT_BAD_INPUT;
        }
        at = at[size] ? at + size + 1 : NULL;
    }
    gloam_client_destroy(client);
    return status;
}
