/* exposition.h: writes Prometheus's text format, version 0.0.4. */
#pragma once
#include "admin/durations.h"
#include "base/text.h"
#include "defs/fleet_view.h"

/* Start with {.out = text}. */
typedef struct {
    Text *out;
    const char *name; /* Of the family that is being written. */
} Exposition;

/* Names and values in turn, ended by NULL. NULL is none. */
#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A family is a counter if its name ends in `_total`, and otherwise a gauge. */
void expose_family(Exposition *page, const char *name, const char *help);
void expose_sample(Exposition *page, const char *const *labels, double value);
/* A family of one sample. */
void expose_value(Exposition *page, const char *name, const char *help, double value);

void expose_histogram_family(Exposition *page, const char *name, const char *help);
void expose_durations(Exposition *page, const char *const *labels, const Durations *durations);

/* fleet/fleet_metrics.c */
void expose_fleet(Exposition *page, const FleetView *fleet);
/* process_metrics.c: the standard `process_` families. One that cannot be read is left out. */
void expose_process(Exposition *page, uint64_t started_at_unix_ms);
