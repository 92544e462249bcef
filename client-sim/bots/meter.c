#include "bots/meter.h"

#include <stdlib.h>

#include "base/fix.h"

static uint64_t due_ns(const Meter *meter, uint32_t inputs_before)
{
    return meter->first_due_ns + inputs_before * meter->period_ns +
           (inputs_before >= meter->inputs_before_rest ? meter->rest_ns : 0);
}

static void count_time(Meter *meter, uint64_t now_ns)
{
    meter->tally->played_ns += now_ns - meter->counted_to_ns;
    meter->counted_to_ns = now_ns;
}

void meter_begin(Meter *meter, uint64_t now_ns, uint32_t tick, uint64_t first_due_ns,
                 uint64_t period_ns)
{
    meter->first_due_ns = first_due_ns;
    meter->period_ns = period_ns;
    meter->inputs_sent = meter->inputs_acknowledged = meter->inputs_before_rest = 0;
    meter->rest_ns = 0;
    meter->tick = tick;
    meter->tick_at_ns = meter->counted_to_ns = now_ns;
}

/* One that was put off by a pause may be acknowledged before it is due again. */
static void count_wait(const Meter *meter, uint32_t inputs_before, uint64_t now_ns)
{
    uint64_t due = MIN(due_ns(meter, inputs_before), now_ns);
    histogram_add(&meter->tally->input_latency_us, (now_ns - due) / NS_A_US);
}

void meter_give_up(Meter *meter, uint64_t now_ns)
{
    for (uint32_t i = meter->inputs_acknowledged; i < meter->inputs_sent; i++)
        count_wait(meter, i, now_ns);
}

void meter_end(Meter *meter, uint64_t now_ns)
{
    count_time(meter, now_ns);
    meter->tally->inputs_unacknowledged += meter->inputs_sent - meter->inputs_acknowledged;
    meter->inputs_acknowledged = meter->inputs_sent;
}

void meter_free(Meter *meter)
{
    free(meter->unsaved.items);
    *meter = (Meter){0};
}

uint64_t meter_next_due_ns(const Meter *meter)
{
    return due_ns(meter, meter->inputs_sent);
}

void meter_input_sent(Meter *meter, uint64_t now_ns)
{
    histogram_add(&meter->tally->lag_us, (now_ns - meter_next_due_ns(meter)) / NS_A_US);
    meter->inputs_sent++;
    meter->tally->inputs++;
}

void meter_put_off(Meter *meter, uint64_t now_ns)
{
    while (meter_next_due_ns(meter) <= now_ns)
        meter->first_due_ns += meter->period_ns;
}

void meter_rest(Meter *meter, uint64_t ticks)
{
    if (meter->inputs_acknowledged < meter->inputs_before_rest)
        return;
    meter->first_due_ns += meter->rest_ns;
    meter->inputs_before_rest = meter->inputs_sent;
    meter->rest_ns = ticks * meter->period_ns;
}

void meter_observe(Meter *meter, uint64_t now_ns, uint32_t tick, uint32_t last_input)
{
    Tally *tally = meter->tally;
    count_time(meter, now_ns);
    if (tick > meter->tick) {
        tally->server_ticks += tick - meter->tick;
        tally->server_ticks_ns += now_ns - meter->tick_at_ns;
        meter->tick = tick;
        meter->tick_at_ns = now_ns;
    }
    while (meter->inputs_acknowledged < MIN(last_input, meter->inputs_sent))
        count_wait(meter, meter->inputs_acknowledged++, now_ns);
}

void meter_harvested(Meter *meter, uint64_t action, bool kept)
{
    meter->tally->harvests++;
    if (kept)
        ARRAY_PUSH(meter->unsaved, action);
}

void meter_saved(Meter *meter, uint64_t action)
{
    uint32_t left = 0;
    for (uint32_t i = 0; i < meter->unsaved.count; i++)
        if (meter->unsaved.items[i] > action)
            meter->unsaved.items[left++] = meter->unsaved.items[i];
    meter->tally->harvests_saved += meter->unsaved.count - left;
    meter->unsaved.count = left;
}

void meter_rewind(Meter *meter, uint64_t last_action)
{
    while (meter->unsaved.count && meter->unsaved.items[meter->unsaved.count - 1] > last_action) {
        meter->unsaved.count--;
        meter->tally->harvests_undone++;
    }
}

bool meter_settled(const Meter *meter)
{
    return meter->inputs_acknowledged == meter->inputs_sent && meter->unsaved.count == 0;
}
