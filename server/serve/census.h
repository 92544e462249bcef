/* census.h: counts a world's creatures by kind and state, once a second. It looks at a bounded
 * number of slots in a tick, so in a large world a count takes several. Zeroed is empty. */
#pragma once
#include "admin/readings.h"

enum { CENSUS_SLOTS_A_TICK = 2048 };

typedef struct {
    /* The last count that was finished. A row stays, at 0, once it has been seen. */
    ARRAY(KindCount) rows;
    uint32_t asleep, frozen;
    uint64_t number; /* Rises whenever those change. */

    /* The count under way. */
    Indexes counts; /* By row. It may have more than the last finished count. */
    Table row_by_kind_and_state;
    ARRAY(uint32_t) keys; /* By row. */
    uint32_t asleep_so_far, frozen_so_far;
    uint32_t next_slot, rest_ticks;
} Census;

/* Call it once a tick. The rows borrow the world's definitions. */
void census_advance(Census *census, const World *world);
/* Call it when the world goes or has new definitions. It frees all, and may be used again. */
void census_reset(Census *census);
