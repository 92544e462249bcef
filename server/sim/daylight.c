#include "sim/daylight.h"

#define DAY_HOURS FIX(24)

static Fix hours_since(Fix hour, Fix earlier)
{
    return ((hour - earlier) % DAY_HOURS + DAY_HOURS) % DAY_HOURS;
}

void daylight_update(World *world)
{
    const WorldDef *def = world->def;
    uint64_t day_ms = (uint64_t)def->day_seconds * 1000;
    Fix passed = day_ms ? (Fix)(world_clock_ms(world) % day_ms * (uint64_t)DAY_HOURS / day_ms) : 0;
    world->hour = (def->hour + passed) % DAY_HOURS;

    /* How far into the day it is from its nearer end; negative at night. */
    Fix since_dawn = hours_since(world->hour, def->dawn_hour);
    Fix day_length = hours_since(def->dusk_hour, def->dawn_hour);
    Fix depth = since_dawn < day_length ? MIN(since_dawn, day_length - since_dawn)
                                        : -MIN(since_dawn - day_length, DAY_HOURS - since_dawn);
    Fix light = fix_add(FIX_HALF, fix_div(depth, MAX(def->twilight_hours, 1)));
    world->daylight = CLAMP(light, 0, FIX_ONE);
}
