/* gauge.h: asks a Redis what it has been doing. */
#pragma once
#include "load.h"
#include "support/redis.h"

/* Waits that long, and returns Redis's work in a second of it, and its memory at the end. */
Cost gauge_cost(TestRedis *redis, uint64_t seconds);
/* Waits that long, with one real process, and times its beats. Meanwhile copies of its entry, each
 * with other worlds, stand in for the rest of `processes`. */
RegistryLoad gauge_registry(TestRedis *redis, uint32_t processes, uint32_t worlds_each,
                            uint64_t seconds);
/* What each of `count` added. */
Cost cost_of_each(Cost with, Cost without, double count);
