/* claims.h: takes worlds that no server holds, to replace what is stored of them. */
#pragma once
#include "store/backup/backup.h"
#include "store/backup/depot.h"
#include "store/keys.h"

typedef struct {
    const BackupWorld *world; /* What claims_write is to store. */
    const char *name;         /* The one that it is to have. */
    Keys keys;
} Target;

/* Set all but each target's `keys`. */
typedef struct {
    const BackupJob *job;
    Depot *depot;
    bool replace;
    const char *done;  /* For the log: "imported". */
    const char *again; /* Likewise, how to try again. */
    ARRAY(Target) targets;
} Claims;

/* These are false after logging why. */

/* Takes every target's lease. Release them either way. */
bool claims_take(Claims *claims);
bool claims_write(Claims *claims, Target *target);
/* Of what was last written, for a world or with NULL for none. */
bool claims_reach_replicas(Claims *claims, const char *world);

void claims_release(Claims *claims);
