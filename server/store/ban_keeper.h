/* ban_keeper.h: the thread that keeps a server's bans and those in Redis the same. */
#pragma once
#include "access/bans.h"
#include "base/log.h"
#include "store/url.h"

typedef struct BanKeeper BanKeeper;

/* Borrows all that it is given but the settings. */
BanKeeper *ban_keeper_start(Bans *bans, const RedisUrl *url, const Settings *settings,
                            const Log *log);
/* Asks it to end, and does not wait. Accepts NULL. */
void ban_keeper_stop(BanKeeper *keeper);
/* It may wait for one request to time out. Accepts NULL. */
void ban_keeper_close(BanKeeper *keeper);
