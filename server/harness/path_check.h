/* path_check.h: runs a Moving AI scenario file through the server's pathfinder. */
#pragma once
#include "content/problems.h"
#include "defs/map.h"

typedef struct {
    uint32_t queries; /* Those that were run. */
    uint32_t optimal; /* Those whose length matches the published one. */
    uint32_t skipped; /* Those that start or end on a blocked cell, and so have no length. */
    double mean_us;   /* Processor time, to find a path and list all its cells. */
} PathCheck;

/* Returns false after reporting why the file cannot be used. Each query that is skipped or not
 * optimal gets a note. */
bool path_check_run(const Map *map, const char *file, PathCheck *out, Problems *problems);
