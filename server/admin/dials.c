#include "admin/dials.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

Dials *dials_create(void)
{
    Dials *dials = NEW(Dials, 1);
    dials->started_at_ms = clock_unix_ms();
    dials->latest.posted_at_ms = clock_now_ms();
    pthread_mutex_init(&dials->lock, NULL);
    return dials;
}

void kept_readings_free(KeptReadings *kept)
{
    for (uint32_t i = 0; i < kept->worlds.count; i++)
        arena_free(&kept->worlds.items[i].arena);
    free(kept->worlds.items);
}

void dials_destroy(Dials *dials)
{
    if (!dials)
        return;
    kept_readings_free(&dials->latest);
    for (uint32_t i = 0; i < HISTORY_SAMPLES; i++)
        free(dials->samples[i].worlds.items);
    free(dials->totals.worlds.items);
    pthread_mutex_destroy(&dials->lock);
    free(dials);
}

static void keep_world(KeptWorld *kept, const WorldReadings *world)
{
    const KindCount *old = kept->readings.headcounts;
    bool same = kept->readings.census == world->census &&
                kept->readings.headcount_count == world->headcount_count &&
                strcmp(kept->readings.name, world->name) == 0;
    kept->readings = *world;
    kept->readings.headcounts = old;
    if (same)
        return;
    arena_free(&kept->arena);
    KindCount *copies = ARENA_NEW(&kept->arena, KindCount, world->headcount_count);
    for (uint32_t i = 0; i < world->headcount_count; i++) {
        const KindCount *from = &world->headcounts[i];
        copies[i] = (KindCount){arena_copy_text(&kept->arena, from->kind),
                                arena_copy_text(&kept->arena, from->state), from->count};
    }
    kept->readings.headcounts = copies;
}

static void set_world_count(KeptReadings *kept, uint32_t count)
{
    while (kept->worlds.count > count)
        arena_free(&kept->worlds.items[--kept->worlds.count].arena);
    while (kept->worlds.count < count)
        ARRAY_PUSH(kept->worlds, (KeptWorld){0});
}

/* How much a total has grown since it was last seen. One that has shrunk has started over. */
static uint64_t growth(uint64_t *seen, uint64_t total)
{
    uint64_t grown = total >= *seen ? total - *seen : total;
    *seen = total;
    return grown;
}

static uint64_t world_total_ns(const WorldReadings *world)
{
    uint64_t total = 0;
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        total += world->phase_ns[phase];
    return total;
}

static void sample_worlds(Sample *sample, Sample *totals, const KeptReadings *latest)
{
    sample->worlds.count = 0;
    for (uint32_t i = 0; i < latest->worlds.count; i++) {
        const WorldReadings *world = &latest->worlds.items[i].readings;
        WorldSample part = {.players = world->players, .creatures = world->creatures};
        memcpy(part.name, world->name, sizeof part.name);
        uint32_t at = 0;
        while (at < totals->worlds.count && strcmp(totals->worlds.items[at].name, part.name) != 0)
            at++;
        if (at == totals->worlds.count)
            ARRAY_PUSH(totals->worlds, part);
        part.ns = growth(&totals->worlds.items[at].ns, world_total_ns(world));
        ARRAY_PUSH(sample->worlds, part);
    }
}

static void take_sample(Dials *dials, uint64_t now_ms)
{
    const ServerReadings *server = &dials->latest.server;
    Sample *totals = &dials->totals;
    Sample *sample = &dials->samples[dials->sample_count++ % HISTORY_SAMPLES];
    /* Readers go by the time, so it rises even if the clock is set back. */
    sample->time_ms = totals->time_ms = MAX(clock_unix_ms(), totals->time_ms + 1);
    sample->span_ms = now_ms - dials->sampled_at_ms;
    sample->longest_tick_ns = dials->longest_tick_ns;
    sample->ticks = growth(&totals->ticks, server->ticks.count);
    sample->late_ticks = growth(&totals->late_ticks, server->late_ticks);
    sample->skipped_ticks = growth(&totals->skipped_ticks, server->skipped_ticks);
    sample->bytes_in = growth(&totals->bytes_in, server->bytes_in);
    sample->bytes_out = growth(&totals->bytes_out, server->bytes_out);
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        sample->phase_ns[phase] = growth(&totals->phase_ns[phase], server->phase_ns[phase]);
    sample_worlds(sample, totals, &dials->latest);
    dials->longest_tick_ns = 0;
}

static void sample_if_due(Dials *dials, uint64_t now_ms)
{
    dials->longest_tick_ns = MAX(dials->longest_tick_ns, dials->latest.server.last_tick_ns);
    if (now_ms < dials->sample_due_ms)
        return;
    if (dials->sample_due_ms)
        take_sample(dials, now_ms);
    dials->sampled_at_ms = now_ms;
    /* Half a tick early, so that jitter does not move a tick from one sample to the next. */
    dials->sample_due_ms = now_ms + HISTORY_INTERVAL_MS - 500 / dials->latest.server.tick_rate;
}

void dials_post(Dials *dials, const ServerReadings *server, const WorldReadings *worlds,
                uint32_t count, uint64_t now_ms)
{
    pthread_mutex_lock(&dials->lock);
    KeptReadings *latest = &dials->latest;
    latest->server = *server;
    latest->posted_at_ms = now_ms;
    set_world_count(latest, count);
    for (uint32_t i = 0; i < count; i++)
        keep_world(&latest->worlds.items[i], &worlds[i]);
    sample_if_due(dials, now_ms);
    pthread_mutex_unlock(&dials->lock);
}

KeptReadings dials_read(Dials *dials)
{
    pthread_mutex_lock(&dials->lock);
    const KeptReadings *latest = &dials->latest;
    KeptReadings copy = {.server = latest->server, .posted_at_ms = latest->posted_at_ms};
    set_world_count(&copy, latest->worlds.count);
    for (uint32_t i = 0; i < copy.worlds.count; i++)
        keep_world(&copy.worlds.items[i], &latest->worlds.items[i].readings);
    pthread_mutex_unlock(&dials->lock);
    return copy;
}

static void copy_sample(Sample *to, const Sample *from)
{
    Sample copy = *from;
    copy.worlds = to->worlds;
    copy.worlds.count = 0;
    for (uint32_t i = 0; i < from->worlds.count; i++)
        ARRAY_PUSH(copy.worlds, from->worlds.items[i]);
    *to = copy;
}

bool dials_next_sample(Dials *dials, uint64_t after_ms, Sample *sample)
{
    pthread_mutex_lock(&dials->lock);
    uint64_t at = dials->sample_count - MIN(dials->sample_count, HISTORY_SAMPLES);
    while (at < dials->sample_count && dials->samples[at % HISTORY_SAMPLES].time_ms <= after_ms)
        at++;
    bool found = at < dials->sample_count;
    if (found)
        copy_sample(sample, &dials->samples[at % HISTORY_SAMPLES]);
    pthread_mutex_unlock(&dials->lock);
    return found;
}
