/* report.h: a run's figures. They are worked out once, as JSON, and every form is made from that.
 */
#pragma once
#include <jansson.h>
#include <stdio.h>

#include "run.h"

/* The caller releases it. A figure with nothing to measure it from is null. */
json_t *report_make(const Run *run);
bool report_write_json(const json_t *report, FILE *out);
void report_write_summary(const json_t *report, FILE *out);
