/* soak.h: a real server, with its private Redis, under bots that come and go. */
#pragma once
#include <hiredis.h>
#include <stdio.h>

#include "base/table.h"
#include "base/text.h"
#include "bots/swarm.h"
#include "support/server.h"

enum { SOAK_WORLDS = 4, SOAK_GAUGES = 11 };

/* As the server names them. The last two are copies of one, so that names have homes. */
extern const char *const soak_worlds[SOAK_WORLDS];

typedef struct {
    uint64_t seconds, bots, seed, stay_seconds, rot_seconds, linger_seconds;
    const char *gloam;
    const char *samples; /* A file for them, or NULL. */
} SoakPlan;

/* What has been seen amiss in one world, and may yet prove to be only late. */
typedef struct {
    Table strays;  /* By bot and entity: how many looks in a row it has matched nothing. */
    Table orphans; /* By name: the tick from which it has had no bot. */
} Suspects;

typedef struct {
    SoakPlan plan;
    const char *folder;
    TestServer server;
    redisContext *redis;
    SwarmPlan crowd;
    Swarm *swarm;
    Tally tally;
    uint64_t began_ms;
    uint32_t failures;

    ARRAY(double) samples[SOAK_GAUGES];
    FILE *sample_file;

    Suspects suspects[SOAK_WORLDS];
    uint64_t entities_compared, players_compared, mirror_ghosts, server_ghosts;
} Soak;

/* Says what is wrong, and fails the run at its end. */
void soak_fail(Soak *soak, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* GET /api/worlds/WORLD/REST. The caller releases it. */
json_t *soak_ask(const Soak *soak, uint32_t world, const char *rest);

/* growth.c */
void growth_sample(Soak *soak);
/* Prints a table, and fails the run for each line that grew unless `judge` is false. */
void growth_report(Soak *soak, bool judge);
void growth_free(Soak *soak);

/* ghosts.c */
/* Compares one world with the mirrors of its bots, and its players with the bots that there are. */
void ghosts_look(Soak *soak, uint32_t world);
/* A BotWatcher for the soak, so that a visit between two looks is not missed. */
void ghosts_watch(void *context, uint32_t index, const GloamClient *client,
                  const GloamEvent *event);
/* Once every bot has gone: waits for the bodies to go, and checks that nothing else is left. */
void ghosts_check_empty(Soak *soak);
void ghosts_free(Soak *soak);
