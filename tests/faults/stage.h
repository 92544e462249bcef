/* stage.h: one server with its Redis, and a witness whose hunters play on it, for faults to befall.
 */
#pragma once
#include "plan.h"
#include "sluice.h"
#include "support/redis.h"
#include "support/server.h"

enum { STAGE_LEASE_MS = 500 };

typedef enum {
    MOMENT_ANY,
    MOMENT_TOLD, /* A hunter has just heard that a harvest is saved. */
    MOMENT_SENT, /* In these three a commit is in flight, and is held as for its Snare. */
    MOMENT_TORN,
    MOMENT_RUN,
    MOMENT_COUNT
} Moment;

/* Set the first group, and zero the rest. */
typedef struct {
    const Plan *plan;
    Score *score;
    bool is_private;
    Rng rng;

    char *folder, *config;
    TestServer server, rival;
    Witness *witness;
    BotMode mode;
    Text socket;     /* Of the private Redis. */
    TestRedis redis; /* Otherwise the servers reach this one through the sluice. */
    Text redis_folder;
    Sluice *sluice;
    uint16_t redis_ports[2];
    char address[24];
    Moment moment;       /* Of the present fault. */
    size_t log_read;     /* How much of the server's log is from before it. */
    uint64_t accused_ms; /* When the witness first found harm. */
} Stage;

/* Makes the folder and writes the game, which may be changed until stage_begin. */
void stage_prepare(Stage *stage);
/* Returns once the hunters are harvesting. */
void stage_begin(Stage *stage);
/* Completes the score. After a failure it prints the end of the server's log. */
void stage_free(Stage *stage, bool failed);

/* Always true, to go in a condition that is waited for. */
bool stage_play(Stage *stage, uint32_t ms);
#define PLAY_UNTIL(stage, condition) WAIT_UNTIL(stage_play(stage, 10) && (condition))
void stage_play_up_to(Stage *stage, uint32_t most_ms);
void stage_await_harvest(Stage *stage);
/* A commit stays held until the sluice is told otherwise. The private Redis has no sluice, so
 * there Redis is paused under the commit, and for MOMENT_RUN is woken at the last instant. */
void stage_await_moment(Stage *stage, Moment moment);

/* The witness must not wait on a Redis that is paused, or knock at the port of one that is down. */
void stage_watch_redis(Stage *stage, bool watch);
/* How often the server has logged this since it started, or since stage_forget_log. */
uint32_t stage_times_logged(Stage *stage, const char *part);
#define PLAY_UNTIL_LOGGED(stage, part) PLAY_UNTIL(stage, stage_times_logged(stage, part))
void stage_forget_log(Stage *stage);

/* Plays until a further harvest is saved. */
void stage_recover(Stage *stage);
/* The hunters stand until their diaries, what the server shows them and what Redis holds all agree.
 * Then `gloam audit` must find that the books balance. It forgets the log. */
void stage_check(Stage *stage);

/* `server` is the stage's own, which comes back at the same address, or its rival. */
void stage_launch(Stage *stage, TestServer *server);
/* Returns once the two servers know of each other. */
void stage_add_rival(Stage *stage);
void stage_stop(Stage *stage, TestServer *server);
/* Through the admin API. Returns the HTTP status. */
int stage_set_flags(Stage *stage, const char *json);
pid_t stage_private_redis(Stage *stage);

void stage_kill_redis(Stage *stage);
/* `options` are for redis-server, ended by NULL, and may be NULL. It does not wait for the load. */
void stage_launch_redis(Stage *stage, const char *const *options);
/* The servers cannot reach it until stage_connect_redis. */
void stage_await_redis(Stage *stage);
void stage_connect_redis(Stage *stage);
/* All three. */
void stage_restart_redis(Stage *stage);
/* Redis's next start will be from a new, empty folder. */
void stage_change_redis_folder(Stage *stage);

/* With SIGSTOP, and it waits until that has taken hold. */
void pause_process(const TestProcess *process);
void wake_process(const TestProcess *process);
