#include "fuzz/support/watch.h"

#include "fuzz/rig/fuzz.h"

void watch_step(Watch *watch, const Command *commands, size_t count)
{
    const World *world = game_world(watch->game);
    Text breach = {0};
    game_step(watch->game, commands, count);
    cast_follow(&watch->cast, world);
    if (!invariants_hold(&watch->invariants, world, &watch->cast, &breach))
        FUZZ_FAIL("%s", text_get(&breach));
}

void watch_free(Watch *watch)
{
    game_destroy(watch->game);
    cast_free(&watch->cast);
    invariants_free(&watch->invariants);
}
