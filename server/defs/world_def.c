#include "defs/world_def.h"

const char *const visibility_names[] = {"radius", "sight", NULL};

WorldDef world_def_defaults(void)
{
    return (WorldDef){
        .name = "",
        .view_cells = FIX(24),
        .max_players = 2000,
        .max_characters = 1000000,
        .max_corpses = 50000,
        .rot_seconds = 1800,
        .empty_corpse_seconds = 60,
        .linger_seconds = FIX(10),
        .respawn_seconds = FIX(3),
        .hunger = true,
        .hour = FIX(12),
        .dawn_hour = FIX(6),
        .dusk_hour = FIX(20),
        .twilight_hours = FIX(2),
        .night_view_share = FIX_ONE,
        .replace_seconds = FIX(90),
        .door_muffle_cells = FIX(4),
    };
}
