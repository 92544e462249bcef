/* thresholds.h: conditions on the numbers of a report, such as "input_latency_ms.p99<120". */
#pragma once
#include <jansson.h>

#include "base/memory.h"
#include "base/text.h"

typedef struct {
    char text[192]; /* Without spaces. */
    char name[128];
    bool if_less, if_equal, if_greater; /* When it holds. */
    double limit;
} Threshold;

typedef ARRAY(Threshold) Thresholds;

/* These two return false after adding the cause, and mostly a suggestion, to `error`. */
bool thresholds_add(Thresholds *thresholds, const char *text, Text *error);
/* Whether each names a number of the report, which may be null as yet. */
bool thresholds_check_names(const Thresholds *thresholds, const json_t *report, Text *error);

/* Adds `thresholds` and `passed` to the report, and returns the latter. `failed` and `dropped` must
 * be 0 unless a threshold names them. One on a figure that is null does not hold. */
bool thresholds_judge(const Thresholds *thresholds, json_t *report);
