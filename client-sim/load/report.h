/* report.h: a run's figures. They are worked out once, as JSON, and every form is made from that.
 */
#pragma once
#include "load/run.h"

/* The caller releases it. */
json_t *report_make(const Run *run);
/* That of a run in which nothing happened, to show which figures there will be. */
json_t *report_blank(const RunPlan *plan);
/* Whether the figure of that name, or the group, comes from an admin port. */
bool report_needs_admin(const char *name);
void report_warn(json_t *report, const char *format, ...) __attribute__((format(printf, 2, 3)));
