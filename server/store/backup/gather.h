/* gather.h: reads the worlds that a job means. */
#pragma once
#include "store/backup/backup.h"
#include "store/backup/depot.h"

/* Adds each as of one commit. False after logging why, which may be that there is none. `purpose`
 * is for that: "export". */
bool gather_worlds(const BackupJob *job, Depot *depot, const char *purpose, Backup *backup);
