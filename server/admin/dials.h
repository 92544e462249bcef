/* dials.h: the latest readings and the last minutes of them, where the HTTP threads can see them.
 * Nobody waits for a tick here, so a server that is stuck can still be scraped. */
#pragma once
#include <pthread.h>

#include "admin/readings.h"

/* It owns its `headcounts`, through the arena. */
typedef struct {
    WorldReadings readings;
    Arena arena;
} KeptWorld;

typedef struct {
    ServerReadings server;
    ARRAY(KeptWorld) worlds;
    uint64_t posted_at_ms;
} KeptReadings;

void kept_readings_free(KeptReadings *kept);

typedef struct {
    char name[64];
    uint64_t players, creatures, ns;
} WorldSample;

/* What happened in about a second. */
typedef struct {
    uint64_t time_ms; /* Unix time, at its end. */
    uint64_t span_ms, ticks, late_ticks, skipped_ticks, longest_tick_ns, bytes_in, bytes_out;
    uint64_t phase_ns[PHASE_COUNT];
    ARRAY(WorldSample) worlds;
} Sample;

enum { HISTORY_SAMPLES = 600, HISTORY_INTERVAL_MS = 1000 };

typedef struct {
    uint64_t started_at_ms; /* Unix time. It never changes. */

    pthread_mutex_t lock; /* Guards all below. */
    KeptReadings latest;
    Sample samples[HISTORY_SAMPLES]; /* By their number, modulo the size. */
    uint64_t sample_count;           /* Ever taken. */
    Sample totals;                   /* As they stood at the last sample. */
    uint64_t sampled_at_ms, sample_due_ms, longest_tick_ns;
} Dials;

Dials *dials_create(void);
void dials_destroy(Dials *dials); /* Accepts NULL. */

void dials_post(Dials *dials, const ServerReadings *server, const WorldReadings *worlds,
                uint32_t count, uint64_t now_ms);

KeptReadings dials_read(Dials *dials);
/* Copies the oldest sample that is later than `after_ms` over `sample`, which starts zeroed. False
 * if there is none. The caller frees `worlds.items` in the end. */
bool dials_next_sample(Dials *dials, uint64_t after_ms, Sample *sample);
