/* meter.h: measures one client into a Tally. It is told what happened and when, and reads no
 * clock or socket itself. */
#pragma once
#include <stdbool.h>

#include "bots/tally.h"

/* Set `tally` and zero the rest. */
typedef struct {
    Tally *tally;
    /* Input n of this connection is due at first_due_ns + (n - 1) * period_ns, however late it
     * is sent. Otherwise a stall of ours would hide the very waits that it caused. */
    uint64_t first_due_ns, period_ns;
    uint32_t inputs_sent, inputs_acknowledged;
    /* The inputs after the first so many are due that much later. */
    uint32_t inputs_before_rest;
    uint64_t rest_ns;
    uint32_t tick;
    uint64_t tick_at_ns, counted_to_ns;
    ARRAY(uint64_t) unsaved; /* The action numbers of harvests, oldest first. */
} Meter;

/* A connection starts to play, with a snapshot of `tick`. */
void meter_begin(Meter *meter, uint64_t now_ns, uint32_t tick, uint64_t first_due_ns,
                 uint64_t period_ns);
/* No more answers will come. Each input that is still waiting counts with its wait so far, or the
 * longest waits of all would be the ones left out. Call meter_end next. */
void meter_give_up(Meter *meter, uint64_t now_ns);
/* It has stopped playing. */
void meter_end(Meter *meter, uint64_t now_ns);
void meter_free(Meter *meter);

uint64_t meter_next_due_ns(const Meter *meter);
void meter_input_sent(Meter *meter, uint64_t now_ns);
/* No input is due in a paused world, so the whole schedule moves on until the next is ahead. */
void meter_put_off(Meter *meter, uint64_t now_ns);
/* The server has inputs to spare, so none is due for that many ticks. Those that have been sent
 * keep their times. It does nothing while inputs from before the last rest are unacknowledged. */
void meter_rest(Meter *meter, uint64_t ticks);
/* What the newest snapshot says. It may be the same one as last time. */
void meter_observe(Meter *meter, uint64_t now_ns, uint32_t tick, uint32_t last_input);

/* `kept` is false for a guest, whose harvests are never saved. */
void meter_harvested(Meter *meter, uint64_t action, bool kept);
/* The server says that all actions up to this one are saved. */
void meter_saved(Meter *meter, uint64_t action);
/* A welcome says that the world has no action past this one. */
void meter_rewind(Meter *meter, uint64_t last_action);
/* Whether every input is acknowledged and every harvest saved. */
bool meter_settled(const Meter *meter);
