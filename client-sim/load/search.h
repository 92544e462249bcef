/* search.h: finds the most clients that a server holds under some thresholds, by trials. */
#pragma once
#include "load/run.h"
#include "load/thresholds.h"

/* How many to try next, from the most that held and the fewest that did not, which are 0 while
 * there are none. It doubles, then halves the gap, and gives 0 once that is within 5%. */
uint32_t search_next(uint32_t held, uint32_t broke, uint32_t ceiling);
/* Whether a trial that failed tells only of this tool, and nothing of the server. */
bool search_blames_tool(const json_t *report);

/* Tries up to the plan's clients. With no thresholds it has its own, from the server's tick rate.
 * It returns the report of the largest trial that held, or else of the last, with `search` added;
 * or NULL, as run_perform fails. */
json_t *search_perform(const RunPlan *plan, const Thresholds *thresholds, Text *error);
