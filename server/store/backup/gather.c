#include "store/backup/gather.h"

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

bool gather_worlds(const BackupJob *job, Depot *depot, const char *purpose, Backup *backup)
{
    const Names *names = job->chosen.count ? &job->chosen : &job->listed;
    bool fine = true;
    for (uint32_t i = 0; fine && i < names->count; i++)
        fine = names_find(names, names->items[i]) != i ||
               read_world(job, depot, names->items[i], backup);
    const Names *copied = job->chosen.count ? &job->with_copies : &job->originals;
    for (uint32_t i = 0; fine && i < copied->count; i++)
        fine = read_copies(job, depot, copied->items[i], names, backup);
    if (fine && !backup->worlds.count)
        log_write(job->log, LOG_ERROR,
                  "nothing to %s; give the same --config, --redis and --data-dir as the server",
                  purpose);
    return fine && backup->worlds.count;
}
