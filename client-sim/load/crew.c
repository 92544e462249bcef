#include "load/crew.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/clock.h"

enum { ORDER_PLAY, ORDER_FINISH, ORDER_STOP };

/* While the thread runs, others touch only the atomics. */
typedef struct {
    Crew *crew;
    pthread_t thread;
    Swarm *swarm;
    Tally tally;
    double cpu_seconds; /* As of the last collection. */
    atomic_bool asked;  /* To hand in its tally. */
    atomic_uint started, remaining;
} Hand;

struct Crew {
    const Stages *stages;
    uint64_t began_ms;
    Hand *hands;
    uint32_t count, running;
    atomic_int order;

    /* A collection. The hands do the merging, so that a busy one need never wait for its lock. */
    pthread_mutex_t lock;
    pthread_cond_t handed_in;
    uint32_t awaited;
    Tally *tally;
    double *cpu_seconds;
};

static void hand_in(Hand *hand)
{
    Crew *crew = hand->crew;
    double cpu_seconds = (double)clock_cpu_ns() / NS_A_SECOND;
    pthread_mutex_lock(&crew->lock);
    tally_merge(crew->tally, &hand->tally);
    crew->cpu_seconds[hand - crew->hands] += cpu_seconds - hand->cpu_seconds;
    hand->asked = false;
    crew->awaited--;
    pthread_cond_signal(&crew->handed_in);
    pthread_mutex_unlock(&crew->lock);
    hand->cpu_seconds = cpu_seconds;
    tally_free(&hand->tally);
}

/* An order is read before a step and followed after it. So if the process was held up until past
 * the end, the inputs that fell due meanwhile are still sent, and their waits are counted. */
static void *work(void *argument)
{
    Hand *hand = argument;
    const Crew *crew = hand->crew;
    BotMode mode = BOT_ACTIVE;
    for (int order; (order = crew->order) != ORDER_STOP;) {
        bool asked = hand->asked;
        if (mode == BOT_ACTIVE && crew->stages->count)
            swarm_want(hand->swarm,
                       stages_clients_at(crew->stages, clock_now_ms() - crew->began_ms));
        swarm_step(hand->swarm, mode);
        mode = order == ORDER_PLAY ? BOT_ACTIVE : BOT_FINISHING;
        hand->remaining = swarm_remaining(hand->swarm);
        hand->started = swarm_started(hand->swarm);
        if (asked)
            hand_in(hand);
    }
    return NULL;
}

static int hire(Crew *crew, const SwarmPlan *plan)
{
    Hand *hand = &crew->hands[crew->running];
    SwarmPlan part = *plan;
    part.part = crew->running;
    part.parts = crew->count;
    hand->crew = crew;
    hand->swarm = swarm_create(&part, &hand->tally);
    int error = hand->swarm ? pthread_create(&hand->thread, NULL, work, hand) : errno;
    crew->running += !error;
    return error;
}

Crew *crew_start(const SwarmPlan *plan, const Stages *stages, uint32_t threads)
{
    Crew *crew = NEW(Crew, 1);
    crew->stages = stages;
    crew->began_ms = clock_now_ms();
    crew->hands = NEW(Hand, threads);
    crew->count = threads;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->handed_in, NULL);
    int error = 0;
    while (!error && crew->running < threads)
        error = hire(crew, plan);
    if (!error)
        return crew;
    Tally *unwanted = NEW(Tally, 1);
    crew_stop(crew, unwanted);
    tally_free(unwanted);
    free(unwanted);
    errno = error;
    return NULL;
}

void crew_collect(Crew *crew, Tally *tally, double cpu_seconds[CREW_MOST_THREADS])
{
    pthread_mutex_lock(&crew->lock);
    crew->tally = tally;
    crew->cpu_seconds = cpu_seconds;
    crew->awaited = crew->count;
    for (uint32_t i = 0; i < crew->count; i++)
        crew->hands[i].asked = true;
    while (crew->awaited)
        pthread_cond_wait(&crew->handed_in, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

void crew_finish(Crew *crew)
{
    crew->order = ORDER_FINISH;
}

void crew_stop(Crew *crew, Tally *tally)
{
    crew->order = ORDER_STOP;
    for (uint32_t i = 0; i < crew->count; i++) {
        Hand *hand = &crew->hands[i];
        if (i < crew->running)
            pthread_join(hand->thread, NULL);
        swarm_destroy(hand->swarm);
        tally_merge(tally, &hand->tally);
        tally_free(&hand->tally);
    }
    pthread_cond_destroy(&crew->handed_in);
    pthread_mutex_destroy(&crew->lock);
    free(crew->hands);
    free(crew);
}

uint32_t crew_started(const Crew *crew)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < crew->count; i++)
        sum += crew->hands[i].started;
    return sum;
}

uint32_t crew_remaining(const Crew *crew)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < crew->count; i++)
        sum += crew->hands[i].remaining;
    return sum;
}
