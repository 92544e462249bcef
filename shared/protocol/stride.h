/* stride.h: the short form of a motion that goes from the centre of one cell to that of another,
 * facing that way. Most that creatures make do. */
#pragma once
#include "grid/grid.h"
#include "protocol/snapshot.h"

enum { STRIDE_FIELDS = 8, STRIDE_MOST_TICKS = FIX_HALF / 4 };

typedef struct {
    Cell from, by;
} Stride;

/* Sets the origin, velocity and facing of a motion whose `ticks` are set and at least 1. */
void stride_apply(Stride stride, WireMotion *motion);
/* False unless a stride gives exactly this motion. */
bool stride_from(const WireMotion *motion, Stride *stride);
