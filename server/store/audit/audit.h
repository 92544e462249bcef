/* audit.h: compares a stored world's books with what its records hold. docs/reliability.md has the
 * form of a reckoning, which is what `gloam audit --json` prints. */
#pragma once
#include "store/backup/backup.h"
#include "store/backup/job.h"

/* NULL, with the cause in `error`, if a record is newer than this version. The caller releases
 * it. */
json_t *audit_reckon(const BackupWorld *world, Text *error);
bool audit_is_balanced(const json_t *reckoning);
/* The sum of a reckoned item's `made`, `held` or `gone`. */
int64_t audit_total(const json_t *item, const char *column);

/* Enters each difference of the world's reckoning in its books, and starts malformed pages anew. */
void audit_write_off(Backup *backup, BackupWorld *world, json_t *reckoning);

/* A table, and a line for each thing that is wrong. */
void audit_describe(const char *world, json_t *reckoning, Text *out);

typedef enum { AUDIT_BALANCED, AUDIT_UNBALANCED, AUDIT_FAILED } AuditVerdict;

/* `gloam audit`. It prints to standard output, and logs why it failed. */
AuditVerdict audit_run(const BackupJob *job, bool as_json, bool write_off);
