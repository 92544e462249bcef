/* run.c: from Redis to a verdict. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "store/audit/audit.h"
#include "store/backup/claims.h"
#include "store/backup/gather.h"
#include "store/backup/transfer.h"
#include "store/books.h"

/* Puts it in `worlds`, which owns it. NULL after logging why. */
static json_t *reckon(const BackupJob *job, const BackupWorld *world, json_t *worlds)
{
    Text error = {0};
    json_t *reckoning = audit_reckon(world, &error);
    if (reckoning)
        json_object_set_new(worlds, world->name, reckoning);
    else
        log_world(job->log, LOG_ERROR, world->name, "%s", text_get(&error));
    text_free(&error);
    return reckoning;
}

/* It is read again under the lease, since a server may have had it since the first reading. */
static bool write_off_world(Claims *claims, Target *target, json_t *worlds)
{
    const BackupJob *job = claims->job;
    Backup backup = {0};
    bool read = transfer_read(&target->keys, target->name, &backup) == KEYS_DONE ||
                depot_fail(claims->depot, job, target->name);
    json_t *before = json_incref(read ? reckon(job, backup.worlds.items, worlds) : NULL);
    if (before)
        audit_write_off(&backup, backup.worlds.items, before);
    target->world = backup.worlds.items;
    bool fine = before && claims_write(claims, target) && reckon(job, target->world, worlds);
    if (fine)
        log_world(job->log, LOG_WARNING, target->name,
                  "wrote off %lld items too many and %lld missing",
                  json_integer_value(json_object_get(before, "surplus")),
                  json_integer_value(json_object_get(before, "missing")));
    json_decref(before);
    backup_free(&backup);
    return fine;
}

static bool write_off_all(const BackupJob *job, Depot *depot, const Backup *backup, json_t *worlds)
{
    Claims claims = {.job = job,
                     .depot = depot,
                     .replace = true,
                     .done = "written off",
                     .again = "run this again"};
    for (uint32_t i = 0; i < backup->worlds.count; i++)
        if (!audit_is_balanced(json_object_get(worlds, backup->worlds.items[i].name)))
            ARRAY_PUSH(claims.targets, (Target){.name = backup->worlds.items[i].name});
    if (!claims.targets.count)
        return true;
    bool fine = claims_take(&claims);
    for (uint32_t i = 0; fine && i < claims.targets.count; i++)
        fine = write_off_world(&claims, &claims.targets.items[i], worlds);
    claims_release(&claims);
    free(claims.targets.items);
    return fine;
}

static json_t *sum_up(json_t *worlds)
{
    bool balanced = true;
    int64_t surplus = 0, missing = 0;
    const char *name;
    json_t *world;
    json_object_foreach (worlds, name, world) {
        balanced = balanced && audit_is_balanced(world);
        surplus = books_sum(surplus, json_integer_value(json_object_get(world, "surplus")));
        missing = books_sum(missing, json_integer_value(json_object_get(world, "missing")));
    }
    return json_pack("{sb sI sI sO}", "balanced", balanced, "surplus", (json_int_t)surplus,
                     "missing", (json_int_t)missing, "worlds", worlds);
}

static bool print(const BackupJob *job, const json_t *all, bool as_json)
{
    Text text = {0};
    const char *name;
    json_t *world;
    json_object_foreach (as_json ? NULL : json_object_get(all, "worlds"), name, world) {
        text_add(&text, "%s", text.length ? "\n" : "");
        audit_describe(name, world, &text);
    }
    if (as_json)
        json_dumpf(all, stdout, JSON_INDENT(2) | JSON_SORT_KEYS);
    fputs(as_json ? "\n" : text_get(&text), stdout);
    text_free(&text);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return true;
    log_write(job->log, LOG_ERROR, "cannot write to standard output: %s", strerror(errno));
    return false;
}

AuditVerdict audit_run(const BackupJob *job, bool as_json, bool write_off)
{
    Depot depot;
    Backup backup = {0};
    json_t *worlds = json_object();
    bool fine = depot_open(&depot, job, false) && gather_worlds(job, &depot, "audit", &backup);
    for (uint32_t i = 0; fine && i < backup.worlds.count; i++)
        fine = reckon(job, &backup.worlds.items[i], worlds) != NULL;
    fine = fine && (!write_off || write_off_all(job, &depot, &backup, worlds));
    depot_close(&depot);

    json_t *all = sum_up(worlds);
    AuditVerdict verdict = audit_is_balanced(all) ? AUDIT_BALANCED : AUDIT_UNBALANCED;
    fine = fine && print(job, all, as_json);
    json_decref(all);
    json_decref(worlds);
    backup_free(&backup);
    return fine ? verdict : AUDIT_FAILED;
}
