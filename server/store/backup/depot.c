#include "store/backup/depot.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A whole world in one request takes far longer than a server would wait. */
enum { TIMEOUT_MS = 120000 };
/* Enough for a failover or a migration, and less than an import's claim lasts. */
enum { GREETING_MS = 3000, PATIENCE_MS = 25000 };

/* A Redis run by another user, such as root, would leave files that the server cannot open. */
static bool may_start_in(const BackupJob *job, bool make)
{
    const char *folder = job->settings->data_dir;
    struct stat about;
    bool found = stat(folder, &about) == 0;
    if (found ? about.st_uid == geteuid() || geteuid() != 0 : make)
        return true;
    if (found)
        log_write(job->log, LOG_ERROR,
                  "the data folder `%s` belongs to user %u; run this as that user, so that the "
                  "server can still open its files",
                  folder, about.st_uid);
    else
        log_write(job->log, LOG_ERROR,
                  "cannot use the data folder `%s`: %s; give the server's --data-dir or --redis",
                  folder, strerror(errno));
    return false;
}

static bool find_private(Depot *depot, const BackupJob *job, bool make)
{
    depot->redis = private_redis_join(job->settings->data_dir, job->log);
    depot->alone = !depot->redis;
    if (depot->alone && may_start_in(job, make))
        depot->redis = private_redis_start(job->settings->data_dir, job->log);
    if (depot->redis)
        depot->url = *private_redis_url(depot->redis);
    return depot->redis != NULL;
}

static bool find_own(Depot *depot, const BackupJob *job)
{
    Text error = {0};
    bool found = redis_url_configured(job->settings, &depot->url, &error);
    if (!found)
        log_write(job->log, LOG_ERROR, "%s", text_get(&error));
    text_free(&error);
    return found;
}

bool depot_open(Depot *depot, const BackupJob *job, bool make)
{
    *depot = (Depot){.link = {.url = &depot->url,
                              .timeout_ms = TIMEOUT_MS,
                              .greeting_ms = GREETING_MS,
                              .patience_ms = PATIENCE_MS}};
    if (*job->settings->redis ? !find_own(depot, job) : !find_private(depot, job, make))
        return false;
    return link_open(&depot->link) || depot_fail(depot, job, NULL);
}

void depot_close(Depot *depot)
{
    link_free(&depot->link);
    private_redis_stop(depot->redis);
}

bool depot_fail(const Depot *depot, const BackupJob *job, const char *world)
{
    log_world(job->log, LOG_ERROR, world, "Redis at %s: %s", depot->url.shown,
              text_get(&depot->link.error));
    return false;
}
