/* isles.h: real servers of one small world with copies, `isle`, and players who ask for it. */
#pragma once
#include "base/memory.h"
#include "client/gloam_client.h"
#include "support/redis.h"
#include "support/server.h"

enum { ISLES_MOST_PLAYERS = 40 };

typedef struct {
    GloamClient *client;
    int32_t reason; /* Why it closed. */
    char text[256];
} Islander;

typedef struct {
    char *folder, *config;
    TestRedis redis; /* Not started. */
    TestServer servers[3];
    TestProcess guest; /* For another program that the test runs. */
    Islander players[ISLES_MOST_PLAYERS];
    uint32_t count;
    Arena arena;
} Isles;

int isles_setup(void **state);
int isles_teardown(void **state);
#define ISLES_TEST(test) cmocka_unit_test_setup_teardown(test, isles_setup, isles_teardown)

void isles_write(Isles *isles, uint32_t copies, uint32_t max_players);
/* Updates every player. True when each is playing or closed. */
bool isles_settle(Isles *isles);
/* Adds the player named `pN`. The size, the name and the secret are filled in. */
Islander *isles_add(Isles *isles, uint32_t number, GloamOptions options);
/* The same, and waits until it plays or is closed. */
Islander *isles_join(Isles *isles, uint32_t number, GloamOptions options);
void isles_leave(Isles *isles);
/* The copy that it plays in, which outlasts the player, or why it does not play. */
const char *isles_where(Isles *isles, const Islander *player);
/* Each player acts, and waits until that is saved. */
void isles_leave_marks(Isles *isles);
/* Whether its character has ever acted. */
bool isles_has_mark(const Islander *player);
