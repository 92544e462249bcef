#include "support/venue.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"

int venue_setup(void **state)
{
    Venue *venue = *state = NEW(Venue, 1);
    assert_int_equal(test_folder_setup((void **)&venue->folder), 0);
    venue->config = test_write_file(venue->folder, "gloam.yaml",
                                    "content: shipped\n"
                                    "worlds: [meadow, cave]\n"
                                    "store: {key_prefix: gloam}\n");
    free(test_write_file(venue->folder, "worlds/meadow.yaml",
                         "map: |\n"
                         "  ........\n"
                         "  ........\n"
                         "  ........\n"));
    free(test_write_file(venue->folder, "worlds/cave.yaml",
                         "seed: 77\n"
                         "map: |\n"
                         "  .....\n"
                         "  .....\n"
                         "spawners: [{kind: bear, creatures: 1, at: [1, 1]}]\n"));
    return 0;
}

int venue_teardown(void **state)
{
    Venue *venue = *state;
    gloam_client_destroy(venue->client);
    test_server_free(&venue->server);
    test_server_free(&venue->other);
    test_redis_free(&venue->redis);
    int result = test_folder_teardown((void **)&venue->folder);
    free(venue->config);
    free(venue);
    return result;
}

const GloamSelf *venue_play(Venue *venue)
{
    gloam_client_update(venue->client, clock_now_ms());
    for (const GloamEvent *event; (event = gloam_client_next_event(venue->client));)
        if (event->type == GLOAM_EVENT_DISCONNECTED)
            venue->reason = event->reason;
    return gloam_client_self(venue->client);
}

void venue_leave(Venue *venue)
{
    gloam_client_destroy(venue->client);
    venue->client = NULL;
}

void venue_join(Venue *venue, const TestServer *server)
{
    venue_leave(venue);
    venue->reason = 0;
    venue->client = gloam_client_create(&(GloamOptions){.size = sizeof(GloamOptions),
                                                        .server = server->address,
                                                        .name = "Ada",
                                                        .secret = "sixteen or more bytes"});
    WAIT_UNTIL(venue_play(venue));
}

uint64_t venue_act(Venue *venue)
{
    WAIT_UNTIL(venue_play(venue));
    uint64_t action = gloam_client_act(venue->client, GLOAM_ACTION_STRIKE, 0, 0, -1, 0);
    assert_true(action > 0);
    WAIT_UNTIL(venue_play(venue) && gloam_client_self(venue->client)->last_action == action);
    return action;
}

void venue_await_saved(Venue *venue, uint64_t action)
{
    WAIT_UNTIL(venue_play(venue) && gloam_client_self(venue->client)->saved_action == action);
}
