#include "serve/fullness.h"

#include "base/clock.h"
#include "sim/entities.h"

enum {
    REPEAT_MS = 600000,
    LARGE_GROUP = 100, /* The most that an operator spawns at once. */
};

static bool is_due(Fullness *fullness, int limit)
{
    uint64_t now_ms = clock_now_ms();
    if (now_ms < fullness->warn_at_ms[limit])
        return false;
    fullness->warn_at_ms[limit] = now_ms + REPEAT_MS;
    return true;
}

void fullness_warn(Fullness *fullness, const World *world, const Log *log)
{
    const WorldDef *def = world->def;
    if (!entities_may_spawn(world, LARGE_GROUP) && is_due(fullness, FULL_OF_ENTITIES))
        log_world(log, LOG_WARNING, def->name,
                  "its entity pool is full or nearly so, with %u of %u, of which %u are corpses; "
                  "what does not fit is not spawned, and no corpse is dropped",
                  entities_count(world), world->slot_capacity, world->counts[ROLE_CORPSE]);
    if (world->counts[ROLE_CORPSE] >= def->max_corpses && is_due(fullness, FULL_OF_CORPSES))
        log_world(log, LOG_WARNING, def->name,
                  "it has %u corpses and max_corpses is %u, so spawners wait and players cannot "
                  "drop things",
                  world->counts[ROLE_CORPSE], def->max_corpses);
    if (world->present.count >= def->max_players && is_due(fullness, FULL_OF_PLAYERS))
        log_world(log, LOG_WARNING, def->name,
                  "it has %u players and max_players is %u, so others are refused",
                  world->present.count, def->max_players);
    if (world_character_count(world) >= def->max_characters && is_due(fullness, FULL_OF_CHARACTERS))
        log_world(log, LOG_WARNING, def->name,
                  "it has %u characters and max_characters is %u, so new names are refused",
                  world_character_count(world), def->max_characters);
}
