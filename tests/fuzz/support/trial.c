#include "fuzz/support/trial.h"

#include <stdlib.h>

#include "fuzz/rig/fuzz.h"
#include "harness/invariants.h"
#include "support/rabble.h"

enum { MOST_CELLS = 300 * 300, MOST_CREATURES = 120 };

bool trial_is_small(const Defs *defs, const WorldDef *def)
{
    uint64_t creatures = 0;
    for (const SpawnerDef *at = def->spawners; at != def->spawners + def->spawner_count; at++) {
        Fix group = defs->kinds.items[at->kind].numbers[KIND_GROUP_MOST];
        creatures += at->creatures ? at->creatures : (uint64_t)at->groups * fix_round(group);
    }
    return creatures <= MOST_CREATURES && def->map->width * def->map->height <= MOST_CELLS;
}

void trial_checkpoint(const Game *game)
{
    const World *world = game_world(game);
    Packing *packing = NEW(Packing, 1);
    packing_use_map(packing, world->def->map);
    Text bytes = {0};
    checkpoint_write(&bytes, packing, game);
    Codec codec = codec_reading(bytes.bytes, bytes.length);
    Game *copy = checkpoint_read(&codec, packing, world->defs, world->def);
    if (!copy)
        FUZZ_FAIL("an honest checkpoint is refused: %s", pack_flaw(&codec));
    game_destroy(copy);
    text_free(&bytes);
    packing_free(packing);
    free(packing);
}

Game *trial_reload(Game *old)
{
    const World *world = game_world(old);
    if (!game_can_reload(old))
        return old;
    SavedCharacter *characters = NEW(SavedCharacter, world->characters.count);
    const SavedWorld saved = {.next_record = world->next_record,
                              .characters = characters,
                              .character_count = world->characters.count};
    Game *game = game_reload(old, world->defs, world->def, &saved);
    game_destroy(old);
    free(characters);
    return game;
}

void trial_play(Content *content, const WorldDef *def, uint32_t ticks)
{
    /* Room is reserved for these, which under ASan would be most of the cost. */
    WorldDef world = *def;
    world.max_corpses = MIN(world.max_corpses, 100);
    world.max_players = MIN(world.max_players, 100);
    Rabble rabble = {content, &world, game_create(content->defs, &world, 1, 0),
                     .rng = rng_stream(1, 1)};
    const Command joins[] = {{COMMAND_JOIN, .join.name = "Ada"}, {COMMAND_JOIN, .join.name = "Bo"}};
    Invariants invariants = {0};
    Cast cast = {0};
    Text breach = {0};
    /* In a crowded world, creatures have no choice but to share cells. */
    ticks = MIN(ticks, INVARIANT_SHARED_CELL_SECONDS * content->defs->tick_rate);
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        if (tick == 1)
            game_step(rabble.game, joins, COUNT_OF(joins));
        else
            rabble_step(&rabble);
        const World *now = game_world(rabble.game);
        cast_follow(&cast, now);
        if (!invariants_hold(&invariants, now, &cast, &breach))
            FUZZ_FAIL("in tick %u, %s", tick, text_get(&breach));
        if (now->counts[ROLE_CREATURE] > 2 * MOST_CREATURES)
            break;
    }
    trial_checkpoint(rabble.game);
    rabble.game = trial_reload(rabble.game);
    rabble_step(&rabble);
    trial_checkpoint(rabble.game);
    game_destroy(rabble.game);
    free(rabble.commands.items);
    invariants_free(&invariants);
    cast_free(&cast);
}

static ssize_t discard(void *cookie, const char *bytes, size_t size)
{
    (void)cookie, (void)bytes;
    return (ssize_t)size;
}

FILE *trial_sink(void)
{
    static FILE *sink;
    if (!sink)
        sink = fopencookie(NULL, "w", (cookie_io_functions_t){.write = discard});
    return sink;
}
