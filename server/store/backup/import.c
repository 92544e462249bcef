/* import.c: from a file to Redis. Nothing is written until all of the file has been checked and
 * every world's lease is held. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "store/backup/claims.h"
#include "store/backup/transfer.h"

typedef struct {
    const BackupJob *job;
    Backup backup;
    Depot depot;
    Claims claims;
} Import;

static bool read_file(Import *import)
{
    const BackupJob *job = import->job;
    bool piped = strcmp(job->path, "-") == 0;
    FILE *in = piped ? stdin : fopen(job->path, "re");
    Text error = {0};
    uint32_t lacking = 0;
    if (!in)
        text_add(&error, "%s", strerror(errno));
    bool fine = in && backup_decode(in, job->defs, &import->backup, &lacking, &error);
    if (!fine)
        log_write(job->log, LOG_ERROR, "%s: %s", piped ? "standard input" : job->path,
                  text_get(&error));
    else if (lacking)
        log_write(job->log, LOG_WARNING,
                  "%u of the file's records hold a kind, an item or a flag that the config lacks; "
                  "those are kept, out of play",
                  lacking);
    if (in && !piped)
        fclose(in);
    text_free(&error);
    return fine;
}

static bool refuse_choice(const Import *import, const char *missing)
{
    Text names = {0};
    for (uint32_t i = 0; i < import->backup.worlds.count; i++)
        text_add(&names, "%s%s", i ? ", " : "", import->backup.worlds.items[i].name);
    if (missing)
        log_write(import->job->log, LOG_ERROR, "the file has no world `%s`; it has %s", missing,
                  text_get(&names));
    else
        log_write(import->job->log, LOG_ERROR,
                  "--as takes one world; choose it with --world from %s", text_get(&names));
    text_free(&names);
    return false;
}

static bool is_copy_of(const char *name, const char *world)
{
    size_t length = strlen(world);
    if (strncmp(name, world, length) != 0 || name[length] != '-')
        return false;
    const char *number = name + length + 1;
    return *number && strspn(number, "0123456789") == strlen(number);
}

static bool is_chosen(const BackupJob *job, const char *name)
{
    for (uint32_t i = 0; i < job->with_copies.count; i++)
        if (is_copy_of(name, job->with_copies.items[i]) &&
            names_find(&job->originals, name) == NO_ID)
            return true;
    return !job->chosen.count || names_find(&job->chosen, name) != NO_ID;
}

static bool choose_targets(Import *import)
{
    const BackupJob *job = import->job;
    const BackupWorld *worlds = import->backup.worlds.items;
    uint32_t count = import->backup.worlds.count;
    for (uint32_t i = 0; i < job->chosen.count; i++) {
        uint32_t at = 0;
        while (at < count && strcmp(worlds[at].name, job->chosen.items[i]) != 0)
            at++;
        if (at == count)
            return refuse_choice(import, job->chosen.items[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (is_chosen(job, worlds[i].name))
            ARRAY_PUSH(import->claims.targets,
                       (Target){.world = &worlds[i], .name = job->as ? job->as : worlds[i].name});
    return !job->as || import->claims.targets.count == 1 || refuse_choice(import, NULL);
}

static bool write_world(Import *import, Target *target)
{
    const BackupJob *job = import->job;
    if (!claims_write(&import->claims, target))
        return false;
    log_world(job->log, LOG_INFO, target->name, "imported %u characters and %u corpses",
              target->world->parts[PART_CHARACTERS].count,
              target->world->parts[PART_CORPSES].count);
    if (names_find(&job->listed, target->name) == NO_ID)
        log_world(job->log, LOG_WARNING, target->name,
                  "the config's `worlds` does not list it, so it will not be served");
    return true;
}

static bool write_bans(Import *import)
{
    const BackupJob *job = import->job;
    uint32_t added = 0;
    if (job->chosen.count || job->as || !import->backup.bans.count)
        return true;
    if (!transfer_add_bans(&import->depot.link, job->settings->key_prefix, &import->backup, &added))
        return depot_fail(&import->depot, job, NULL);
    if (!claims_reach_replicas(&import->claims, NULL))
        return false;
    log_write(job->log, LOG_INFO, "imported %u records of bans; %u were there already", added,
              import->backup.bans.count - added);
    return true;
}

static bool store_all(Import *import)
{
    bool fine = claims_take(&import->claims);
    for (uint32_t i = 0; fine && i < import->claims.targets.count; i++)
        fine = write_world(import, &import->claims.targets.items[i]);
    fine = fine && write_bans(import);
    claims_release(&import->claims);
    return fine;
}

bool backup_import(const BackupJob *job)
{
    Import import = {.job = job};
    import.claims = (Claims){.job = job,
                             .depot = &import.depot,
                             .replace = job->replace,
                             .done = "imported",
                             .again = "import again, with --replace"};
    bool fine = read_file(&import) && choose_targets(&import) &&
                depot_open(&import.depot, job, true) && store_all(&import);
    depot_close(&import.depot);
    free(import.claims.targets.items);
    backup_free(&import.backup);
    return fine;
}
