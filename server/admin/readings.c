#include "admin/readings.h"

#include <assert.h>

const char *tick_phase_name(TickPhase phase)
{
    static const char *const names[PHASE_COUNT] = {
        [PHASE_NETWORK_IN] = "network_in",
        [PHASE_PATHS] = "paths",
        [PHASE_COMMANDS] = "commands",
        [PHASE_PATHS + STEP_MOTION] = "motion",
        [PHASE_PATHS + STEP_BRAINS] = "brains",
        [PHASE_PATHS + STEP_RULES] = "rules",
        [PHASE_RECORD] = "record",
        [PHASE_STORE] = "store",
        [PHASE_SNAPSHOTS] = "snapshots",
        [PHASE_NETWORK_OUT] = "network_out",
        [PHASE_ADMIN] = "admin",
        [PHASE_OTHER] = "other",
    };
    return names[phase];
}

void reasons_add(Reasons *reasons, const char *name, uint64_t total)
{
    assert(reasons->count < MOST_REASONS);
    reasons->items[reasons->count].name = name;
    reasons->items[reasons->count++].total = total;
}
