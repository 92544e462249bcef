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

#include "store/backup/gather.h"
#include "store/backup/transfer.h"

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
    Depot depot;
    bool fine = depot_open(&depot, job, false) && gather_worlds(job, &depot, "export", backup) &&
                (job->chosen.count || read_bans(job, &depot, backup));
    depot_close(&depot);
    return fine;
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
