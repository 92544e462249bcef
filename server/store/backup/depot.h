/* depot.h: the Redis that a server with the same settings would use. */
#pragma once
#include "store/backup/job.h"
#include "store/link.h"
#include "store/private_redis.h"

typedef struct {
    RedisUrl url;
    Link link;
    PrivateRedis *redis; /* NULL with --redis. */
    bool alone;          /* This process has the data folder, so no server is running on it. */
} Depot;

/* False after logging why. Only with `make` does it make a data folder. Close it either way. */
bool depot_open(Depot *depot, const BackupJob *job, bool make);
void depot_close(Depot *depot);

/* Logs the link's error, of a world or with NULL of none, and returns false. */
bool depot_fail(const Depot *depot, const BackupJob *job, const char *world);
