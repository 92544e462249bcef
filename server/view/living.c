/* A player's condition and the time of day. Both creep, so they are told only in steps. */
#include "protocol/living.h"

#include "base/digest.h"
#include "sim/daylight.h"
#include "sim/weapons.h"
#include "view/internal.h"

enum { HUNGER_STEPS = 100, LIGHT_STEPS = 64, SKIES_A_SECOND = 2 };

bool viewer_condition(Viewer *viewer, Text *out)
{
    const World *world = viewer->view->world;
    const Character *own = &world->characters.items[viewer->character];
    Magazine magazine = weapon_magazine(world, own);
    /* The ends of the waits, and not what is left of them, which the client counts down itself. */
    uint64_t digest = digest_add(1, (uint64_t)own->reloaded_at << 32 | own->respawn_at);
    digest = digest_vec(digest, (Vec){magazine.gun, magazine.loaded});
    digest = digest_add(digest, (uint64_t)(own->hunger * HUNGER_STEPS / FIX_ONE));
    if (digest == viewer->condition)
        return false;
    viewer->condition = digest;
    bool waits = own->dead && own->respawn_at > world->tick;
    condition_encode(out, &(WireCondition){
                              .tick = world->tick,
                              .hunger = own->hunger,
                              .gun = magazine.gun == NO_ID ? -1 : magazine.gun,
                              .loaded = magazine.loaded,
                              .reload_ticks = magazine.reloading_ticks,
                              .respawn_ticks = waits ? own->respawn_at - world->tick : 0,
                          });
    return true;
}

bool viewer_sky(Viewer *viewer, Text *out)
{
    const World *world = viewer->view->world;
    uint32_t step = 1 + (uint32_t)(world->daylight * LIGHT_STEPS / FIX_ONE * 24) +
                    (uint32_t)fix_floor(world->hour);
    if (step == viewer->sky || world->tick < viewer->next_sky_tick)
        return false;
    viewer->sky = step;
    viewer->next_sky_tick = world->tick + world->defs->tick_rate / SKIES_A_SECOND;
    sky_encode(out, &(WireSky){world->tick, world->hour, world->daylight,
                               daylight_view_cells(world), world->def->day_seconds});
    return true;
}
