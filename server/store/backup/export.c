/* export.c: from Redis to a file that is whole or not there. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "store/backup/depot.h"
#include "store/backup/transfer.h"

/* Copies are first served in their order, so only a partial import leaves gaps among them. */
enum { MOST_COPIES_MISSING_IN_A_ROW = 8 };

static KeysAnswer fetch(const BackupJob *job, Depot *depot, const char *name, Backup *backup)
{
    Keys keys;
    keys_init(&keys, &depot->link, job->settings, name, "");
    KeysAnswer answer = transfer_read(&keys, name, backup);
    keys_free(&keys);
    return answer;
}

static bool read_world(const BackupJob *job, Depot *depot, const char *name, Backup *backup)
{
    KeysAnswer answer = fetch(job, depot, name, backup);
    if (answer != KEYS_MISSING)
        return answer == KEYS_DONE || depot_fail(depot, job, name);
    log_world(job->log, job->chosen.count ? LOG_ERROR : LOG_WARNING, name,
              "Redis at %s has nothing of it", depot->url.shown);
    return !job->chosen.count;
}

/* Those that have not been read by name. The config may no longer list a copy that players live in,
 * and neither a cluster nor a server's own ACL user lets one search the keys. */
static bool read_copies(const BackupJob *job, Depot *depot, const char *world, const Names *read,
                        Backup *backup)
{
    for (uint32_t number = 2, missing = 0; missing < MOST_COPIES_MISSING_IN_A_ROW; number++) {
        const char *name = arena_format(&backup->arena, "%s-%u", world, number);
        bool listed = names_find(&job->listed, name) != NO_ID;
        if (!backup_is_world_name(name))
            break;
        if (names_find(read, name) != NO_ID || names_find(&job->originals, name) != NO_ID) {
            missing = 0;
            continue;
        }
        KeysAnswer answer = fetch(job, depot, name, backup);
        if (answer != KEYS_DONE && answer != KEYS_MISSING)
            return depot_fail(depot, job, name);
        if (answer == KEYS_DONE && !listed)
            log_world(job->log, LOG_INFO, name, "the config does not list it, but Redis has it");
        missing = answer == KEYS_MISSING && !listed ? missing + 1 : 0;
    }
    return true;
}

static bool read_bans(const BackupJob *job, Depot *depot, Backup *backup)
{
    uint32_t left_out = 0;
    if (!transfer_read_bans(&depot->link, job->settings->key_prefix, backup, &left_out))
        return depot_fail(depot, job, NULL);
    if (left_out)
        log_write(job->log, LOG_WARNING, "left out %u malformed bans, which ban nobody", left_out);
    return true;
}

static bool read_all(const BackupJob *job, Backup *backup)
{
    const Names *names = job->chosen.count ? &job->chosen : &job->listed;
    Depot depot;
    bool fine = depot_open(&depot, job, false);
    for (uint32_t i = 0; fine && i < names->count; i++)
        fine = names_find(names, names->items[i]) != i ||
               read_world(job, &depot, names->items[i], backup);
    const Names *copied = job->chosen.count ? &job->with_copies : &job->originals;
    for (uint32_t i = 0; fine && i < copied->count; i++)
        fine = read_copies(job, &depot, copied->items[i], names, backup);
    fine = fine && (job->chosen.count || read_bans(job, &depot, backup));
    depot_close(&depot);
    if (fine && !backup->worlds.count)
        log_write(
            job->log, LOG_ERROR,
            "nothing to export; give the same --config, --redis and --data-dir as the server");
    return fine && backup->worlds.count;
}

/* These return 0, or the errno of what failed. */

static int write_all(int file, const Text *text)
{
    for (uint32_t done = 0; done < text->length;) {
        ssize_t size = write(file, text->bytes + done, text->length - done);
        if (size < 0)
            return errno;
        done += (uint32_t)size;
    }
    return 0;
}

/* A pipe or a device must be written to, not replaced. */
static int write_through(const char *path, const Text *text)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return errno;
    int cause = write_all(file, text);
    close(file);
    return cause;
}

static void sync_folder_of(char *path)
{
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* Only its owner can read the file. Signals wait, so that none leaves the draft behind. */
static int write_and_rename(const char *path, const Text *text)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    Text draft = {0};
    text_add(&draft, "%s.partial-XXXXXX", path);
    int file = mkostemp(draft.bytes, O_CLOEXEC);
    int cause = file < 0 ? errno : write_all(file, text);
    if (!cause && (fsync(file) != 0 || rename(draft.bytes, path) != 0))
        cause = errno;
    if (file >= 0) {
        close(file);
        if (cause)
            unlink(draft.bytes);
        else
            sync_folder_of(draft.bytes);
    }
    text_free(&draft);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return cause;
}

static int write_out(const char *path, const Text *text)
{
    struct stat about;
    if (strcmp(path, "-") == 0)
        return write_all(STDOUT_FILENO, text);
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return write_through(path, text);
    char *behind_links = realpath(path, NULL);
    int cause = write_and_rename(behind_links ? behind_links : path, text);
    free(behind_links);
    return cause;
}

static void report(const BackupJob *job, const Backup *backup)
{
    for (uint32_t i = 0; i < backup->worlds.count; i++) {
        const BackupWorld *world = &backup->worlds.items[i];
        log_world(job->log, LOG_INFO, world->name,
                  "exported %u characters and %u corpses, as of commit %" PRIu64,
                  world->parts[PART_CHARACTERS].count, world->parts[PART_CORPSES].count,
                  world->commit);
    }
    if (backup->bans.count)
        log_write(job->log, LOG_INFO, "exported %u records of bans", backup->bans.count);
}

bool backup_export(const BackupJob *job)
{
    Backup backup = {0};
    Text text = {0};
    Text error = {0};
    bool fine = read_all(job, &backup) && backup_encode(&backup, job->defs, &text, &error);
    int cause = fine ? write_out(job->path, &text) : 0;
    if (cause)
        text_add(&error, "cannot write %s: %s",
                 strcmp(job->path, "-") ? job->path : "to standard output", strerror(cause));
    if (error.length)
        log_write(job->log, LOG_ERROR, "%s", text_get(&error));
    else if (fine)
        report(job, &backup);
    text_free(&text);
    text_free(&error);
    backup_free(&backup);
    return fine && !cause;
}
