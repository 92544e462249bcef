#include "serve/pace.h"

#include "base/fix.h"

#define SECOND_NS UINT64_C(1000000000)

Pace pace_start(uint32_t rate, uint64_t now_ns)
{
    return (Pace){.origin_ns = now_ns, .rate = rate};
}

/* Whole seconds first, so that years of ticks do not overflow. */
static uint64_t due_ns(const Pace *pace)
{
    return pace->origin_ns + pace->ticks / pace->rate * SECOND_NS +
           pace->ticks % pace->rate * SECOND_NS / pace->rate;
}

bool pace_take_tick(Pace *pace, uint64_t now_ns, uint64_t *skipped)
{
    if (now_ns < due_ns(pace))
        return false;
    uint64_t behind = (now_ns - due_ns(pace)) / (SECOND_NS / pace->rate);
    uint64_t allowed = (uint64_t)PACE_CATCH_UP_MS * pace->rate / 1000;
    uint64_t lost = behind > allowed ? behind - allowed : 0;
    *skipped += lost;
    pace->ticks += lost + 1;
    return true;
}

uint64_t pace_sleep_ns(const Pace *pace, uint64_t now_ns)
{
    if (now_ns >= due_ns(pace))
        return 0;
    uint64_t gap = SECOND_NS / pace->rate / PACE_WAKES_A_TICK;
    return (due_ns(pace) - now_ns - 1) % gap + 1;
}

void meter_add(Meter *meter, uint64_t began_ns, uint64_t ended_ns)
{
    meter->began_ns[meter->count % METER_TICKS] = began_ns;
    meter->took_ns[meter->count % METER_TICKS] = ended_ns - began_ns;
    meter->count++;
}

MeterReading meter_read(const Meter *meter)
{
    MeterReading reading = {0};
    uint64_t count = MIN(meter->count, METER_TICKS);
    if (count == 0)
        return reading;
    for (uint64_t i = 0; i < count; i++) {
        double ms = (double)meter->took_ns[i] / 1e6;
        reading.mean_ms += ms / (double)count;
        reading.max_ms = MAX(reading.max_ms, ms);
    }
    uint64_t span_ns = meter->began_ns[(meter->count - 1) % METER_TICKS] -
                       meter->began_ns[(meter->count - count) % METER_TICKS];
    if (span_ns)
        reading.ticks_per_second = (double)(count - 1) * 1e9 / (double)span_ns;
    return reading;
}
