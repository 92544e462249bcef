/* monitor.h: times the server's ticks by phase, gathers every other measurement, and posts them to
 * the admin port. */
#pragma once
#include "serve/loader.h"
#include "serve/roster.h"
#include "serve/spool.h"

typedef struct {
    /* Borrowed. The spool may be NULL. */
    Admin *admin;
    const Roster *roster;
    Loader *loader;
    Spool *spool;
} MonitorSources;

typedef struct {
    MonitorSources from;
    ServerReadings readings;
    ARRAY(WorldReadings) worlds;
    uint64_t tick_ns[PHASE_COUNT]; /* Of the tick under way. */
    uint64_t lap_began_ns;
    Peak longest_tick;
} Monitor;

void monitor_init(Monitor *monitor, MonitorSources from, const Settings *settings);
void monitor_free(Monitor *monitor); /* Accepts a zeroed one. */

/* A lap is the time since the one before, or since the loop woke. The worlds time themselves, so
 * their work goes in a lap of PHASE_OTHER, and is taken out of it. */
void monitor_wake(Monitor *monitor);
void monitor_lap(Monitor *monitor, TickPhase phase);

void monitor_count_skipped(Monitor *monitor, uint64_t ticks);
/* It is late if the next one is due already. */
void monitor_end_tick(Monitor *monitor, bool late);
