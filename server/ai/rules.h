/* rules.h: a world's rules. They are a brain like any other, run for a director who has no body.
 * Besides its periodic decisions, it makes one for each thing that happens. */
#pragma once
#include "ai/thought.h"

/* Things that rules themselves may set off in one tick. Past it the rest are dropped, and an
 * EVENT_RULES_OVERRAN says so. What players and creatures set off is never dropped. */
#define RULES_MOST_CHAINED 256

/* Looks up the names on the map, and makes the director if the world has rules. */
void rules_create(Ai *ai);

/* Call it when the dying have been reaped. */
void rules_run(Ai *ai);

/* The name that the map gives the thing in a cell, as an index into the Defs' `labels`, or NO_ID.
 */
uint16_t rules_label_at(const Ai *ai, Cell cell);

/* The next marker from `*at` on that has the name, or NULL. */
const Marker *rules_next_named(const Ai *ai, uint16_t label, uint32_t *at);

static inline bool marker_contains(const Marker *marker, Cell cell)
{
    return cell.x >= marker->low.x && cell.x <= marker->high.x && cell.y >= marker->low.y &&
           cell.y <= marker->high.y;
}
