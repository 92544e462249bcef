#include "admin/feed.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/rng.h"
#include "base/wake.h"

enum { LAST_WORDS_MS = 250 };

struct Feed {
    char run[17];

    /* The tick thread's own. */
    FeedEvent fresh[256];
    uint32_t fresh_count;

    pthread_mutex_t lock; /* Guards all below. */
    pthread_cond_t changed;
    uint64_t latest;
    uint32_t readers;
    bool closed;
    FeedEvent ring[FEED_EVENTS]; /* By number, modulo its size. */
};

Feed *feed_create(void)
{
    Feed *feed = NEW(Feed, 1);
    snprintf(feed->run, sizeof feed->run, "%016" PRIx64,
             rng_scramble(clock_unix_ms() << 22 ^ (uint64_t)getpid()) ^ clock_now_ns());
    pthread_mutex_init(&feed->lock, NULL);
    pthread_cond_init(&feed->changed, NULL);
    return feed;
}

void feed_destroy(Feed *feed)
{
    pthread_cond_destroy(&feed->changed);
    pthread_mutex_destroy(&feed->lock);
    free(feed);
}

static void publish_and_unlock(Feed *feed)
{
    for (uint32_t i = 0; i < feed->fresh_count; i++)
        feed->ring[++feed->latest % FEED_EVENTS] = feed->fresh[i];
    feed->fresh_count = 0;
    pthread_mutex_unlock(&feed->lock);
    pthread_cond_broadcast(&feed->changed);
}

FeedEvent *feed_add(Feed *feed, FeedType type, const char *world, uint32_t tick)
{
    if (feed->fresh_count == COUNT_OF(feed->fresh)) {
        pthread_mutex_lock(&feed->lock);
        publish_and_unlock(feed);
    }
    FeedEvent *event = &feed->fresh[feed->fresh_count++];
    *event = (FeedEvent){.type = type, .tick = tick, .unix_ms = clock_unix_ms()};
    snprintf(event->world, sizeof event->world, "%s", world);
    return event;
}

void feed_publish(Feed *feed)
{
    if (feed->fresh_count && pthread_mutex_trylock(&feed->lock) == 0)
        publish_and_unlock(feed);
}

void feed_close(Feed *feed)
{
    pthread_mutex_lock(&feed->lock);
    feed->closed = true;
    publish_and_unlock(feed);

    struct timespec end = wake_deadline(clock_now_ms() + LAST_WORDS_MS);
    pthread_mutex_lock(&feed->lock);
    while (feed->readers &&
           pthread_cond_clockwait(&feed->changed, &feed->lock, CLOCK_MONOTONIC, &end) == 0)
        continue;
    pthread_mutex_unlock(&feed->lock);
}

const char *feed_run(const Feed *feed)
{
    return feed->run;
}

uint64_t feed_latest(Feed *feed)
{
    pthread_mutex_lock(&feed->lock);
    uint64_t latest = feed->latest;
    pthread_mutex_unlock(&feed->lock);
    return latest;
}

bool feed_enter(Feed *feed)
{
    pthread_mutex_lock(&feed->lock);
    bool room = feed->readers < FEED_MOST_READERS;
    feed->readers += room;
    pthread_mutex_unlock(&feed->lock);
    return room;
}

void feed_leave(Feed *feed)
{
    pthread_mutex_lock(&feed->lock);
    feed->readers--;
    pthread_cond_broadcast(&feed->changed);
    pthread_mutex_unlock(&feed->lock);
}

void feed_read(Feed *feed, uint64_t after, uint64_t until_ms, FeedBatch *batch)
{
    struct timespec end = wake_deadline(until_ms);
    pthread_mutex_lock(&feed->lock);
    while (feed->latest == after && !feed->closed &&
           pthread_cond_clockwait(&feed->changed, &feed->lock, CLOCK_MONOTONIC, &end) == 0)
        continue;
    uint64_t due = feed->latest - after;
    batch->missed = due > FEED_EVENTS ? due - FEED_EVENTS : 0;
    batch->count = (uint32_t)MIN(due, COUNT_OF(batch->events));
    batch->ended = feed->closed && due == 0;
    for (uint32_t i = 0; i < batch->count; i++)
        batch->events[i] = feed->ring[(after + batch->missed + 1 + i) % FEED_EVENTS];
    pthread_mutex_unlock(&feed->lock);
}
