/* probe.h: the measurements of one hosted world. Its totals outlast the world's games and stores,
 * which a reload or a lost lease replaces. */
#pragma once
#include "serve/census.h"
#include "serve/peak.h"
#include "store/store.h"

typedef struct {
    WorldReadings readings;
    uint64_t tick_ns[PHASE_COUNT]; /* Since the monitor last collected them. */
    uint64_t lap_began_ns;
    Census census;
    NavStats nav_seen;
    Peak path_wait;
} Probe;

void probe_init(Probe *probe, const char *world);
void probe_free(Probe *probe);

/* A lap is the time since the one before, or since the start. */
void probe_start(Probe *probe);
void probe_lap(Probe *probe, TickPhase phase);
/* game_step, with a lap for each phase. It also counts what the step did. */
void probe_step(Probe *probe, Game *game, const Command *commands, size_t count);

void probe_hear_store(Probe *probe, const StoreNews *news);
/* The game has been replaced or destroyed. */
void probe_forget_game(Probe *probe);

/* Brings `readings` up to date, once a tick. `world` is NULL unless it is being served. */
void probe_read(Probe *probe, const World *world, const Store *store, uint32_t players);
