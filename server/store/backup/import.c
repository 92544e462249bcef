/* import.c: from a file to Redis. Nothing is written until all of the file has been checked and
 * every world's lease is held. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "store/backup/depot.h"
#include "store/backup/transfer.h"

enum {
    /* It must outlast the writing of the worlds before, and is given up at the end. */
    CLAIM_MS = 30000,
    NOTICE_MS = 100,
    REPLICAS_MS = 3000, /* A whole world takes longer to reach them than a commit does. */
};

typedef struct {
    const BackupWorld *world;
    const char *name; /* The one that it is to have. */
    Keys keys;
} Target;

typedef struct {
    const BackupJob *job;
    Backup backup;
    ARRAY(Target) targets;
    Depot depot;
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
            ARRAY_PUSH(import->targets,
                       (Target){.world = &worlds[i], .name = job->as ? job->as : worlds[i].name});
    return !job->as || import->targets.count == 1 || refuse_choice(import, NULL);
}

static bool accept_answer(const Import *import, const Target *target, KeysAnswer answer)
{
    const Log *log = import->job->log;
    const char *holder = target->keys.holder.text;
    if (answer == KEYS_HELD)
        log_world(log, LOG_ERROR, target->name,
                  "not imported: it is running%s%s; stop that server and its standbys (one that "
                  "has crashed keeps the world until its lease runs out)",
                  *holder ? " on " : "", holder);
    else if (answer == KEYS_REFUSED)
        log_world(log, LOG_ERROR, target->name,
                  "not imported: it is already stored; add --replace to overwrite it, or give it "
                  "another name with --as");
    else if (answer != KEYS_DONE)
        depot_fail(&import->depot, import->job, target->name);
    return answer == KEYS_DONE;
}

static bool try_each(Import *import, KeysAnswer (*attempt)(Keys *, ClaimRules))
{
    ClaimRules rules = {.replace = import->job->replace, .force = import->depot.alone};
    for (uint32_t i = 0; i < import->targets.count; i++) {
        Target *target = &import->targets.items[i];
        if (!accept_answer(import, target, attempt(&target->keys, rules)))
            return false;
    }
    return true;
}

/* Just after a restart of Redis, a running world has no lease. Its holder needs a beat to notice,
 * and at most another to connect again. */
static bool claim_all(Import *import)
{
    if (!try_each(import, transfer_ask))
        return false;
    if (!import->depot.alone)
        usleep((2 * keys_beat_ms(import->job->settings->lease_ms) + NOTICE_MS) * 1000);
    return try_each(import, transfer_claim);
}

static bool reaches_replicas(Import *import, const char *world)
{
    const BackupJob *job = import->job;
    Quorum quorum = {job->settings->replicas, MAX(job->settings->replica_wait_ms, REPLICAS_MS)};
    if (import->depot.redis || durability_await(&import->depot.link, quorum) == REPLICAS_ENOUGH)
        return true;
    depot_fail(&import->depot, job, world);
    log_world(job->log, LOG_ERROR, world,
              "the primary has it, but a failover could undo that; import again, with --replace");
    return false;
}

static bool write_world(Import *import, Target *target)
{
    const BackupJob *job = import->job;
    KeysAnswer answer = transfer_write(&target->keys, target->world);
    if (!accept_answer(import, target, answer)) {
        if (answer == KEYS_FAILED)
            log_world(job->log, LOG_ERROR, target->name,
                      "it is either as it was or wholly imported; import again, with --replace");
        return false;
    }
    if (!reaches_replicas(import, target->name))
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
    if (!reaches_replicas(import, NULL))
        return false;
    log_write(job->log, LOG_INFO, "imported %u records of bans; %u were there already", added,
              import->backup.bans.count - added);
    return true;
}

static bool store_all(Import *import)
{
    Target *targets = import->targets.items;
    uint32_t count = import->targets.count;
    for (uint32_t i = 0; i < count; i++) {
        keys_init(&targets[i].keys, &import->depot.link, import->job->settings, targets[i].name,
                  "");
        targets[i].keys.lease_ms = CLAIM_MS;
    }
    bool fine = claim_all(import);
    for (uint32_t i = 0; fine && i < count; i++)
        fine = write_world(import, &targets[i]);
    fine = fine && write_bans(import);
    /* A failure has closed the link. */
    bool linked = link_open(&import->depot.link);
    for (uint32_t i = 0; i < count; i++) {
        if (linked && targets[i].keys.taken_at_ms)
            keys_release(&targets[i].keys);
        keys_free(&targets[i].keys);
    }
    return fine;
}

bool backup_import(const BackupJob *job)
{
    Import import = {.job = job};
    bool fine = read_file(&import) && choose_targets(&import) &&
                depot_open(&import.depot, job, true) && store_all(&import);
    depot_close(&import.depot);
    free(import.targets.items);
    backup_free(&import.backup);
    return fine;
}
