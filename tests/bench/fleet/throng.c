#include "throng.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"
#include "support/process.h"

typedef struct {
    Absence absence;
    uint64_t snapshots, welcomes, heard_ns;
} Watch;

struct Throng {
    pthread_t thread;
    uint32_t bots; /* In each world. */
    Swarm *swarms[THRONG_WORLDS];
    Tally tallies[THRONG_WORLDS];

    pthread_mutex_t lock; /* Guards the rest. */
    Watch *watches;
    ThrongTotals totals;
    bool stop;
};

static void observe(Watch *watch, const Bot *bot, uint64_t now_ns)
{
    const GloamStats *stats = bot ? gloam_client_stats(bot_client(bot)) : NULL;
    if (!stats || stats->snapshots == watch->snapshots)
        return;
    double gap_ms = watch->heard_ns ? (double)(now_ns - watch->heard_ns) / NS_A_MS : 0;
    Absence *absence = &watch->absence;
    absence->longest_ms = MAX(absence->longest_ms, gap_ms);
    if (stats->welcomes != watch->welcomes) {
        absence->returns++;
        absence->out_ms += gap_ms;
    }
    *watch = (Watch){*absence, stats->snapshots, stats->welcomes, now_ns};
}

/* False if it is to stop. */
static bool publish(Throng *throng)
{
    uint64_t now_ns = clock_now_ns();
    pthread_mutex_lock(&throng->lock);
    ThrongTotals *totals = &throng->totals;
    *totals = (ThrongTotals){0};
    for (uint32_t world = 0; world < THRONG_WORLDS; world++) {
        for (uint32_t i = 0; i < throng->bots; i++)
            observe(&throng->watches[world * throng->bots + i], swarm_bot(throng->swarms[world], i),
                    now_ns);
        const Tally *tally = &throng->tallies[world];
        totals->harvests += tally->harvests;
        totals->bytes_down += tally->bytes_down;
        totals->bytes_up += tally->bytes_up;
        totals->datagrams_down += tally->datagrams_down;
        totals->datagrams_up += tally->datagrams_up;
    }
    bool going = !throng->stop;
    pthread_mutex_unlock(&throng->lock);
    return going;
}

static void *run(void *argument)
{
    Throng *throng = argument;
    while (publish(throng))
        for (uint32_t world = 0; world < THRONG_WORLDS; world++)
            swarm_step(throng->swarms[world], BOT_ACTIVE);
    return NULL;
}

Throng *throng_start(SwarmPlan plan, const char *const worlds[THRONG_WORLDS])
{
    Throng *throng = NEW(Throng, 1);
    throng->bots = plan.clients;
    throng->watches = NEW(Watch, (size_t)THRONG_WORLDS * plan.clients);
    plan.joins_per_second = 50;
    for (uint32_t world = 0; world < THRONG_WORLDS; world++, plan.seed++) {
        plan.world = worlds[world];
        throng->swarms[world] = swarm_create(&plan, &throng->tallies[world]);
        assert_non_null(throng->swarms[world]);
    }
    pthread_mutex_init(&throng->lock, NULL);
    assert_int_equal(pthread_create(&throng->thread, NULL, run, throng), 0);
    throng_await_play(throng);
    return throng;
}

void throng_stop(Throng *throng)
{
    pthread_mutex_lock(&throng->lock);
    throng->stop = true;
    pthread_mutex_unlock(&throng->lock);
    pthread_join(throng->thread, NULL);
    pthread_mutex_destroy(&throng->lock);
    for (uint32_t world = 0; world < THRONG_WORLDS; world++) {
        swarm_destroy(throng->swarms[world]);
        tally_free(&throng->tallies[world]);
    }
    free(throng->watches);
    free(throng);
}

void throng_reset(Throng *throng)
{
    pthread_mutex_lock(&throng->lock);
    for (uint32_t i = 0; i < THRONG_WORLDS * throng->bots; i++)
        throng->watches[i].absence = (Absence){0};
    pthread_mutex_unlock(&throng->lock);
}

static Watch watch_at(Throng *throng, uint32_t index)
{
    pthread_mutex_lock(&throng->lock);
    Watch watch = throng->watches[index];
    pthread_mutex_unlock(&throng->lock);
    return watch;
}

void throng_await_play(Throng *throng)
{
    /* A snapshot that was already on its way does not count. */
    uint64_t since_ns = clock_now_ns() + (uint64_t)100 * NS_A_MS;
    for (uint32_t i = 0; i < THRONG_WORLDS * throng->bots; i++)
        WAIT_UNTIL(watch_at(throng, i).heard_ns > since_ns);
}

Absence throng_absence(Throng *throng, uint32_t world, uint32_t bot)
{
    return watch_at(throng, world * throng->bots + bot).absence;
}

ThrongTotals throng_totals(Throng *throng)
{
    pthread_mutex_lock(&throng->lock);
    ThrongTotals totals = throng->totals;
    pthread_mutex_unlock(&throng->lock);
    return totals;
}
