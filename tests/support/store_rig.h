/* store_rig.h: small worlds with their stores, stepped by the test, on a real Redis. */
#pragma once
#include <jansson.h>

#include "content/content.h"
#include "game/game.h"
#include "store/store.h"
#include "support/redis.h"

#define META "gloam:{field}:meta"
#define LEASE "gloam:{field}:lease"
#define CORPSES "gloam:{field}:corpses"
#define CHARACTERS "gloam:{field}:characters"

typedef struct Rig Rig;

/* What one server has of the world. */
typedef struct {
    Rig *rig;
    Store *store;
    Game *game;
    const World *world;
    StoreNews news;
    uint64_t saved[8]; /* By character: the last action reported saved. */
} Keeper;

struct Rig {
    char *folder;
    TestRedis redis;
    RedisUrl url;
    Content *content; /* The shipped kinds and items. */
    Settings settings;
    WorldDef def; /* `field`: 64 x 64 cells of floor, with no spawners. */
    Map *map;
    Log log;
    char *logged;
    Keeper first, second;
};

/* For cmocka. Redis keeps nothing on disk. Leases are short, and places are saved rarely. */
int rig_setup(void **state);
int rig_teardown(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

const char *rig_log(Rig *rig);
/* Ticks once, and tells whether the log has that part. */
bool keeper_logs(Keeper *keeper, const char *part);
/* A stored count. -1 when there is no such record. */
int64_t rig_stored_count(Rig *rig, const char *key, const char *field, const char *item);
int64_t rig_count_at(TestRedis *redis, const char *key, const char *field, const char *item);
uint64_t rig_stored_number(Rig *rig, const char *meta_field);

/* Closes any store that it had, without saving. */
void keeper_open(Keeper *keeper, const char *address);
void keeper_close(Keeper *keeper);
/* Opens it, and ticks until it holds the world. */
void keeper_start(Keeper *keeper);
/* Polls, and makes the world once it is loaded. It takes no other step. */
StoreState keeper_poll(Keeper *keeper);
/* Polls, and steps if the world is held. */
StoreState keeper_tick(Keeper *keeper);
void keeper_do(Keeper *keeper, Command command);
/* Ticks until Redis has confirmed every change to a record. */
void keeper_settle(Keeper *keeper);
/* Saves everything, as for SIGTERM, and closes. */
void keeper_finish(Keeper *keeper);

/* At cell 10, 10, with a secret made from the name. NO_CHARACTER if refused. */
CharacterId keeper_join(Keeper *keeper, const char *name, bool guest);
/* Kills a new deer within reach of that cell, and returns its corpse's record. */
uint64_t keeper_kill_deer(Keeper *keeper);
/* Harvests from the nearest corpse, as the character's next action, and returns its number. */
uint64_t keeper_harvest(Keeper *keeper, CharacterId who, const char *item);
int32_t keeper_carried(Keeper *keeper, CharacterId who, const char *item);
