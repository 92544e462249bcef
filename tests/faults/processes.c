/* A server or a Redis is killed, or paused. */
#include <signal.h>
#include <string.h>

#include "faults.h"
#include "support/scrape.h"

enum { DOWN_MS = 300, BRIEF_MS = STAGE_LEASE_MS / 5 };

static bool all_were_welcomed_since(const Witness *witness, const uint64_t *welcomes)
{
    for (uint32_t i = 0; i < witness->plan.hunters; i++)
        if (gloam_client_stats(witness_client(witness, i))->welcomes == welcomes[i])
            return false;
    return true;
}

/* Who holds the world, and how often each hunter has been let into it. */
typedef struct {
    HolderToken holder;
    uint64_t welcomes[HUNTERS_MOST];
} Reign;

static Reign note_reign(const Stage *stage)
{
    Reign reign = {.holder = stage->witness->stored.holder};
    for (uint32_t i = 0; i < stage->witness->plan.hunters; i++)
        reign.welcomes[i] = gloam_client_stats(witness_client(stage->witness, i))->welcomes;
    return reign;
}

static bool still_reigns(Stage *stage, const Reign *reign)
{
    WAIT_UNTIL(witness_audit(stage->witness));
    return strcmp(stage->witness->stored.holder.text, reign->holder.text) == 0;
}

static void await_successor(Stage *stage, const Reign *reign)
{
    PLAY_UNTIL(stage, all_were_welcomed_since(stage->witness, reign->welcomes));
    assert_false(still_reigns(stage, reign));
}

static void end_server(Stage *stage)
{
    assert_int_equal(test_process_stop(&stage->server.process, SIGKILL), 128 + SIGKILL);
}

/* What was held of a commit reaches Redis only now, when the world has another holder. */
static void deliver_late(Stage *stage)
{
    if (stage->moment == MOMENT_SENT || stage->moment == MOMENT_TORN) {
        sluice_set_snare(stage->sluice, SNARE_RUN);
        PLAY_UNTIL(stage, sluice_has_caught(stage->sluice));
        WAIT_UNTIL(witness_audit(stage->witness));
    }
    sluice_release(stage->sluice);
}

void kill_server(Stage *stage, Moment moment)
{
    Reign reign = note_reign(stage);
    stage_await_moment(stage, moment);
    end_server(stage);
    stage_launch(stage, &stage->server);
    await_successor(stage, &reign);
    deliver_late(stage);
}

/* A reply that was held may still arrive. */
static void end_redis(Stage *stage)
{
    stage_kill_redis(stage);
    (rng_below(&stage->rng, 2) ? sluice_cut : sluice_release)(stage->sluice);
}

void kill_redis(Stage *stage, Moment moment)
{
    stage_await_moment(stage, moment);
    end_redis(stage);
    PLAY_UNTIL_LOGGED(stage, "not saving");
    stage_await_harvest(stage);
    stage_restart_redis(stage);
    PLAY_UNTIL_LOGGED(stage, "saving again");
}

/* Half of the time the server plays on a little without Redis, and half of the time it is back
 * first. */
void kill_both(Stage *stage, Moment moment)
{
    Reign reign = note_reign(stage);
    stage_await_moment(stage, moment);
    end_redis(stage);
    if (rng_below(&stage->rng, 2))
        stage_play_up_to(stage, DOWN_MS);
    end_server(stage);
    bool server_first = rng_below(&stage->rng, 2);
    if (server_first)
        stage_launch(stage, &stage->server);
    stage_restart_redis(stage);
    if (!server_first)
        stage_launch(stage, &stage->server);
    await_successor(stage, &reign);
}

static void restart_private_server(Stage *stage, const Reign *reign)
{
    end_server(stage);
    stage_launch(stage, &stage->server);
    stage_watch_redis(stage, true);
    await_successor(stage, reign);
}

void kill_private_server(Stage *stage, Moment moment)
{
    Reign reign = note_reign(stage);
    stage_await_moment(stage, moment);
    restart_private_server(stage, &reign);
}

static void end_private_redis(Stage *stage, Moment moment)
{
    pid_t redis = stage_private_redis(stage);
    stage_await_moment(stage, moment);
    assert_int_equal(kill(redis, SIGKILL), 0);
}

void kill_private_redis(Stage *stage, Moment moment)
{
    end_private_redis(stage, moment);
    stage_watch_redis(stage, true);
    PLAY_UNTIL_LOGGED(stage, "private Redis started again");
    PLAY_UNTIL_LOGGED(stage, "saving again");
}

/* The server may die before it notices, while it starts another Redis, or while that loads. */
void kill_private_both(Stage *stage, Moment moment)
{
    Reign reign = note_reign(stage);
    end_private_redis(stage, moment);
    stage_play_up_to(stage, DOWN_MS / 2);
    restart_private_server(stage, &reign);
}

void pause_server_briefly(Stage *stage, Moment moment)
{
    Reign reign = note_reign(stage);
    double late = test_metric(&stage->server, "gloam_ticks_late_total");
    stage_await_moment(stage, moment);
    pause_process(&stage->server.process);
    sluice_release(stage->sluice);
    stage_play(stage, 2 * BRIEF_MS);
    stage_play_up_to(stage, BRIEF_MS);
    wake_process(&stage->server.process);
    PLAY_UNTIL(stage, test_metric(&stage->server, "gloam_ticks_late_total") > late);
    assert_true(still_reigns(stage, &reign));
}

/* A rival takes the world and saves harvests in it. The sleeper wakes with a stale world, and later
 * gets the real one back. */
void pause_server_past_its_lease(Stage *stage, Moment moment)
{
    stage_add_rival(stage);
    Reign reign = note_reign(stage);
    stage_await_moment(stage, moment);
    pause_process(&stage->server.process);
    await_successor(stage, &reign);
    stage_recover(stage);
    deliver_late(stage);
    wake_process(&stage->server.process);
    PLAY_UNTIL_LOGGED(stage, "another server has taken its lease");
    reign = note_reign(stage);
    stage_stop(stage, &stage->rival);
    await_successor(stage, &reign);
}

static void pause_redis(Stage *stage, Moment moment)
{
    stage_await_moment(stage, moment);
    stage_watch_redis(stage, false);
    pause_process(&stage->redis.process);
    sluice_release(stage->sluice);
}

static void wake_redis(Stage *stage)
{
    wake_process(&stage->redis.process);
    stage_watch_redis(stage, true);
}

/* So short a pause bites only if a commit is on its way. */
void pause_redis_briefly(Stage *stage, Moment moment)
{
    pause_redis(stage, moment == MOMENT_TORN ? MOMENT_TORN : MOMENT_SENT);
    stage_play(stage, BRIEF_MS);
    PLAY_UNTIL(stage, test_metric(&stage->server, "gloam_unsaved_age_seconds") * 1000 > BRIEF_MS);
    wake_redis(stage);
}

/* Until the server gives up on its request, which Redis then runs as well as the second try. */
void pause_redis_past_the_lease(Stage *stage, Moment moment)
{
    Reign reign = note_reign(stage);
    pause_redis(stage, moment);
    PLAY_UNTIL_LOGGED(stage, "not saving");
    assert_true(stage_times_logged(stage, "it does not answer"));
    wake_redis(stage);
    PLAY_UNTIL_LOGGED(stage, "saving again");
    assert_true(still_reigns(stage, &reign));
}
