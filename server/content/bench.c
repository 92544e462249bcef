/* bench.c: the benchmark world, whose size follows from its head count. */
#include <string.h>

#include "content/library.h"

enum { CELLS_A_CREATURE = 128, LEAST_SIDE = 512, MOST_WEIGHT = 1000000 };

typedef struct {
    MapRecipe recipe;
    const Yaml *kinds;
} Mix;

static const Field fields[] = {
    PART("kinds", Mix, kinds, "Each kind's part of the head count, as a whole number. Required."),
    FIELD("walls", NUMBER, Mix, recipe.walls, "0", 0, FIX_HALF, "The share that is wall."),
    FIELD("water", NUMBER, Mix, recipe.water, "0", 0, FIX_HALF, "The share that is water."),
};
const Form bench_mix_form = FORM("key", fields);

static const Yaml *choose_mix(const Yaml *mixes, const Yaml *name, Problems *problems)
{
    if (mixes->type != YAML_MAP || mixes->count == 0) {
        yaml_error(mixes, problems, "`bench.mixes` must be a mapping with at least one mix");
        return NULL;
    }
    if (!name)
        return &mixes->items[0];
    const Yaml *mix = yaml_get(mixes, name->text);
    Unknown unknown = {0};
    if (mix || !yaml_text(name, &unknown.wrong, problems))
        return mix;
    for (uint32_t i = 0; i < mixes->count; i++)
        unknown_offer(&unknown, mixes->items[i].key);
    unknown_report(&unknown, "mix", name, problems);
    return NULL;
}

static int32_t side_for(uint32_t creatures)
{
    int32_t side = LEAST_SIDE;
    while ((int64_t)side * side < (int64_t)creatures * CELLS_A_CREATURE)
        side++;
    return side;
}

/* Rounding the running total, and not each share, keeps the head count exact. */
static void share_out(Library *library, const Yaml *kinds, uint32_t creatures, int32_t side,
                      WorldDef *world)
{
    int64_t *weights = ARENA_NEW(&library->arena, int64_t, kinds->count);
    int64_t total = 0;
    for (uint32_t i = 0; i < kinds->count; i++) {
        yaml_whole(&kinds->items[i], 0, MOST_WEIGHT, &weights[i], library->problems);
        total += weights[i];
    }
    if (total == 0) {
        yaml_key_error(kinds, library->problems, "a mix needs a kind whose part is more than 0");
        return;
    }
    SpawnerDef *spawners = ARENA_NEW(&library->arena, SpawnerDef, kinds->count);
    world->spawners = spawners;
    int64_t weighed = 0;
    uint32_t placed = 0;
    for (uint32_t i = 0; i < kinds->count; i++) {
        Yaml name = key_as_value(&kinds->items[i]);
        SpawnerDef spawner = {.kind = shelf_read(&library->kinds, &name, library->problems),
                              .high = cell_at(side - 1, side - 1)};
        weighed += weights[i];
        spawner.creatures = (uint32_t)((creatures * weighed + total / 2) / total) - placed;
        placed += spawner.creatures;
        if (population_is_creature(library, spawner.kind, &name) && spawner.creatures)
            spawners[world->spawner_count++] = spawner;
    }
}

Map *bench_build(Library *library, const Config *config, WorldDef *world)
{
    Problems *problems = library->problems;
    const Yaml *chosen = choose_mix(config->bench.mixes, config->bench.mix, problems);
    Mix mix = {0};
    if (!chosen || !form_read(&bench_mix_form, chosen, &mix, &library->arena, problems) ||
        !yaml_is_map(yaml_require(chosen, "kinds", problems), problems))
        return NULL;
    uint32_t creatures = config->bench.creatures;
    int32_t side = config->bench.size ? (int32_t)config->bench.size : side_for(creatures);
    if (creatures > (uint32_t)(side * side) / 2) {
        yaml_error(config->bench.mixes, problems,
                   "%u creatures do not fit on a map of side %d; raise `bench.size`", creatures,
                   side);
        return NULL;
    }
    share_out(library, mix.kinds, creatures, side, world);
    world->has_seed = true;
    world->seed = mix.recipe.seed = config->bench.seed;
    mix.recipe.width = mix.recipe.height = side;
    return map_generate(&mix.recipe);
}
