#include "support/isles.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"

int isles_setup(void **state)
{
    Isles *isles = *state = NEW(Isles, 1);
    assert_int_equal(test_folder_setup((void **)&isles->folder), 0);
    isles->config = test_write_file(isles->folder, "gloam.yaml",
                                    "content: shipped\nworlds: [isle]\n"
                                    "store: {lease_seconds: 1}\n");
    return 0;
}

int isles_teardown(void **state)
{
    Isles *isles = *state;
    isles_leave(isles);
    test_process_free(&isles->guest);
    for (size_t i = 0; i < COUNT_OF(isles->servers); i++)
        test_server_free(&isles->servers[i]);
    test_redis_free(&isles->redis);
    int result = test_folder_teardown((void **)&isles->folder);
    arena_free(&isles->arena);
    free(isles->config);
    free(isles);
    return result;
}

void isles_write(Isles *isles, uint32_t copies, uint32_t max_players)
{
    free(test_write_file(isles->folder, "worlds/isle.yaml",
                         arena_format(&isles->arena,
                                      "copies: %u\nmax_players: %u\nlinger_seconds: 0\n"
                                      "map: |\n  ........\n  ........\n  ........\n",
                                      copies, max_players)));
}

bool isles_settle(Isles *isles)
{
    bool settled = true;
    for (uint32_t i = 0; i < isles->count; i++) {
        Islander *player = &isles->players[i];
        gloam_client_update(player->client, clock_now_ms());
        for (const GloamEvent *event; (event = gloam_client_next_event(player->client));) {
            if (event->type != GLOAM_EVENT_CLOSED)
                continue;
            player->reason = event->reason;
            snprintf(player->text, sizeof player->text, "%s", event->text);
        }
        settled &= gloam_client_status(player->client) >= GLOAM_STATUS_PLAYING;
    }
    return settled;
}

Islander *isles_add(Isles *isles, uint32_t number, GloamOptions options)
{
    assert_true(isles->count < ISLES_MOST_PLAYERS);
    options.size = sizeof options;
    options.name = arena_format(&isles->arena, "p%u", number);
    options.secret = "sixteen or more bytes";
    if (!options.server)
        options.server = isles->servers[0].address;
    Islander *player = &isles->players[isles->count++];
    *player = (Islander){.client = gloam_client_create(&options)};
    return player;
}

Islander *isles_join(Isles *isles, uint32_t number, GloamOptions options)
{
    Islander *player = isles_add(isles, number, options);
    WAIT_UNTIL(isles_settle(isles));
    return player;
}

void isles_leave(Isles *isles)
{
    while (isles->count)
        gloam_client_destroy(isles->players[--isles->count].client);
}

const char *isles_where(Isles *isles, const Islander *player)
{
    const GloamWorld *world = gloam_client_world(player->client);
    return arena_copy_text(&isles->arena, world ? world->name : player->text);
}

static bool is_saved(Isles *isles, const GloamClient *client, uint64_t action)
{
    return isles_settle(isles) && gloam_client_self(client)->saved_action >= action;
}

void isles_leave_marks(Isles *isles)
{
    uint64_t actions[ISLES_MOST_PLAYERS] = {0};
    WAIT_UNTIL(isles_settle(isles));
    for (uint32_t i = 0; i < isles->count; i++) {
        /* A shot spends a bullet, which is saved at once. */
        actions[i] = gloam_client_act(isles->players[i].client, GLOAM_ACTION_SHOOT, 0, 0, -1, 0);
        assert_true(actions[i] > 0);
    }
    for (uint32_t i = 0; i < isles->count; i++)
        WAIT_UNTIL(is_saved(isles, isles->players[i].client, actions[i]));
}

bool isles_has_mark(const Islander *player)
{
    const GloamSelf *self = gloam_client_self(player->client);
    return self && self->last_action > 0;
}
