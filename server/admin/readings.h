/* readings.h: the server's measurements, as plain data. The tick thread takes them; /metrics and
 * /api/history show them. Totals count from the start of the process, or of a world's hosting. */
#pragma once
#include "admin/durations.h"
#include "base/memory.h"
#include "game/game.h"

/* In the order of a tick. A world's own run from PHASE_PATHS to PHASE_SNAPSHOTS. */
typedef enum {
    PHASE_NETWORK_IN,
    PHASE_PATHS, /* The first of the step's, which follow in the order of StepPhase. */
    PHASE_COMMANDS = PHASE_PATHS + STEP_COMMANDS,
    PHASE_RECORD = PHASE_PATHS + STEP_PHASE_COUNT,
    PHASE_STORE,
    PHASE_SNAPSHOTS,
    PHASE_NETWORK_OUT,
    PHASE_ADMIN,
    PHASE_OTHER,
    PHASE_COUNT
} TickPhase;

const char *tick_phase_name(TickPhase phase);

/* A total for each of a few reasons, whose names last for ever. */
enum { MOST_REASONS = 32 };
typedef struct {
    uint32_t count;
    struct {
        const char *name;
        uint64_t total;
    } items[MOST_REASONS];
} Reasons;

void reasons_add(Reasons *reasons, const char *name, uint64_t total);

typedef struct {
    Durations ticks;
    uint64_t phase_ns[PHASE_COUNT]; /* They add up to the histogram's sum. */
    uint64_t tick_rate, late_ticks, skipped_ticks;
    uint64_t last_tick_ns;
    uint64_t longest_tick_ns; /* Lately. */

    uint64_t connections, most_clients, joins;
    uint64_t bytes_in, bytes_out, datagrams_in, datagrams_out, snapshots;
    Durations nearest_backlogs, backlogs;
    uint64_t socket_errors, half_open_reset, messages_unknown, inputs_dropped;
    uint64_t kernel_drops, receive_buffer_bytes, send_buffer_bytes;
    Reasons refusals, leaves, datagrams_dropped, chat_refused, credentials_refused;

    uint64_t reloads, reloads_refused;
    uint64_t last_reload_refused; /* 0 or 1. */
    uint64_t log_lines_dropped;
} ServerReadings;

/* How many creatures of one kind are in one state. */
typedef struct {
    const char *kind, *state;
    uint32_t count;
} KindCount;

typedef enum { HOSTING_LOADING, HOSTING_STANDBY, HOSTING_SERVING, HOSTING_COUNT } Hosting;

typedef struct {
    char name[64];
    Hosting hosting;
    uint64_t paused; /* 0 or 1. */
    uint64_t unrecorded_ticks;
    uint64_t phase_ns[PHASE_COUNT];
    uint64_t players, creatures, asleep, frozen, corpses, most_corpses;
    uint64_t entities, most_entities, characters, most_characters;
    uint64_t outcomes[OUTCOME_COUNT]; /* Of players' actions. */

    uint64_t paths_waiting, path_requests, path_nodes;
    uint64_t longest_path_wait_ns; /* Lately. */

    Durations commits;
    uint64_t saving;           /* 0 or 1. */
    uint64_t unsaved_since_ms; /* By clock_now_ms, or 0 while all is saved. */
    uint64_t unsaved_records, store_failures, leases_lost;

    const KindCount *headcounts;
    uint32_t headcount_count;
    uint64_t census; /* Differs whenever the headcounts may. */
} WorldReadings;

/* Call it once a tick, from the tick thread. It copies what it needs. */
struct Admin;
void admin_post_readings(struct Admin *admin, const ServerReadings *server,
                         const WorldReadings *worlds, uint32_t count);
