/* load.h: measures what players, worlds and processes cost one Redis, and the servers. */
#pragma once
#include "plan.h"

/* All but the memory are for each second. */
enum {
    COST_SCRIPTS,
    COST_COMMANDS, /* With those that the scripts run. */
    COST_BYTES_IN,
    COST_BYTES_OUT,
    COST_CPU_US,
    COST_LOG_BYTES, /* Appended to the append-only file, and as many sent to each replica. */
    COST_MEMORY,
    COST_COUNT
};

typedef struct {
    double of[COST_COUNT];
} Cost;

/* A second of one player. */
typedef struct {
    Cost redis;
    double harvests;
    double bytes_down, bytes_up; /* With IP and UDP headers. */
    double world_cores;          /* Of a process that serves this player's world alone. */
} PlayerLoad;

typedef struct {
    double processes;
    double beats;     /* A process's, each second. */
    double bytes;     /* That a beat reads. */
    double script_us; /* That a beat takes in Redis. */
    double cores;     /* That an idle process uses. */
} RegistryLoad;

typedef struct {
    PlayerLoad walking, hunting;
    Cost world, process;
    RegistryLoad small, large;
} Load;

void load_measure_players(const Plan *plan, Load *load);
void load_measure_idle(const Plan *plan, Load *load);
/* With one process, and with as many as given. Each holds `worlds_each`. */
void load_measure_registry(const Plan *plan, uint32_t worlds_each, uint32_t processes, Load *load);
void load_print(const Plan *plan, const Load *load);
