/* pace.h: when to tick, and how fast the ticks really came. Time is an argument. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Tick N is due N / rate seconds after the origin, so lateness never adds up. */
typedef struct {
    uint64_t origin_ns, ticks;
    uint32_t rate;
} Pace;

/* A late server catches up on this much at most. More would show as a rush on every screen. */
#define PACE_CATCH_UP_MS 250
/* How often the socket is drained in a tick, so that its buffer does not fill. */
#define PACE_WAKES_A_TICK 5

/* The first tick is due at once. */
Pace pace_start(uint32_t rate, uint64_t now_ns);
/* Whether a tick is due, which it then counts as taken. `skipped` gains those given up on. */
bool pace_take_tick(Pace *pace, uint64_t now_ns, uint64_t *skipped);
/* How long to sleep before draining the socket again. It never passes the next tick. */
uint64_t pace_sleep_ns(const Pace *pace, uint64_t now_ns);

/* The latest ticks of a world. Zeroed is empty. */
#define METER_TICKS 100
typedef struct {
    uint64_t began_ns[METER_TICKS], took_ns[METER_TICKS];
    uint64_t count;
} Meter;

typedef struct {
    double ticks_per_second, mean_ms, max_ms;
} MeterReading;

void meter_add(Meter *meter, uint64_t began_ns, uint64_t ended_ns);
MeterReading meter_read(const Meter *meter);
