/* figure.h: the numbers of a report. One with nothing to measure it from is null. */
#pragma once
#include <jansson.h>

#include "bots/histogram.h"

/* To two places, or three below 10. Null for NaN. */
json_t *figure_real(double value);
json_t *figure_ratio(double amount, double per);
/* `mean`, `p50`, `p90`, `p99` and `max`, from microseconds. */
json_t *figure_spread_ms(const Histogram *histogram);
void figure_put_count(json_t *object, const char *key, uint64_t count);
void figure_put_ratio(json_t *object, const char *key, uint64_t amount, double per);

/* By a path with dots, such as "input_latency_ms.p99". NULL if there is none. */
const json_t *figure_find(const json_t *object, const char *path);
/* True and false are 1 and 0, and all else that is no number is NaN. */
double figure_number(const json_t *object, const char *path);
/* "" for what is no text. */
const char *figure_text(const json_t *object, const char *path);
