/* private_redis.h: a redis-server that runs as the server's child, in the data folder.
 *
 * The child is killed when the thread that started it ends, however that happens, so call these
 * from the main thread. */
#pragma once
#include "base/log.h"
#include "store/url.h"

typedef struct PrivateRedis PrivateRedis;

/* Makes and locks the folder, and returns once Redis has loaded it. NULL after logging why not. */
PrivateRedis *private_redis_start(const char *folder, const Log *log);
/* The Redis of the server that has the folder, or NULL if none has. It waits a while for that Redis
 * to answer. It must not be tended, and stopping it only lets go of it. */
PrivateRedis *private_redis_join(const char *folder, const Log *log);
const RedisUrl *private_redis_url(const PrivateRedis *redis);

/* Starts it again if it has died. It does not wait, so call it every tick. */
void private_redis_tend(PrivateRedis *redis);

void private_redis_stop(PrivateRedis *redis); /* Accepts NULL. */
