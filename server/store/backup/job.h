/* job.h: what `gloam export`, `import` and `audit` work on. Call them on the main thread, with
 * SIGPIPE ignored. */
#pragma once
#include "base/log.h"
#include "defs/defs.h"
#include "defs/settings.h"

typedef struct {
    const Settings *settings;
    const Defs *defs;
    const Log *log;
    const char *path;  /* "-" for standard output or input. */
    Names listed;      /* The config's worlds. */
    Names chosen;      /* Only these worlds, and no bans. With none, it is all there is. */
    Names originals;   /* The listed worlds, less the second and later copies. */
    Names with_copies; /* The chosen names that also stand for every copy of theirs. */

    /* For an import. */
    const char *as; /* Another name for the one world, or NULL. */
    bool replace;
} BackupJob;

/* False after logging why. */
bool backup_export(const BackupJob *job);
bool backup_import(const BackupJob *job);
