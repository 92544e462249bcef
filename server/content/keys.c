/* keys.c: what a player can come by in one world, held against the keys of its doors. */
#include <stdlib.h>

#include "content/library.h"

typedef struct {
    const Library *library;
    bool *items; /* By ItemId: something gives it out. */
    bool *kinds; /* By KindId: it can be in the world. */
} Supply;

static void add_kind(Supply *supply, KindId id);

static void add_item(Supply *supply, ItemId item)
{
    if (item != NO_ID)
        supply->items[item] = true;
}

static void add_brain(Supply *supply, const Brain *brain)
{
    const Shelf *brains = &supply->library->brains;
    const Definition *definition = brains->all.items[shelf_find(brains, brain->name)];
    for (uint32_t i = 0; i < definition->mention_count; i++) {
        const Mention *mention = &definition->mentions[i];
        if (mention->means == MEANS_GIVEN)
            add_item(supply, mention->id);
        else if (mention->means == MEANS_SPAWNED)
            add_kind(supply, mention->id);
    }
}

static void add_kind(Supply *supply, KindId id)
{
    if (supply->kinds[id])
        return;
    supply->kinds[id] = true;
    const Kind *kind = &supply->library->defs->kinds.items[id];
    for (uint32_t i = 0; i < kind->loot_count; i++)
        if (kind->loot[i].most > 0 && kind->loot[i].chance > 0)
            add_item(supply, kind->loot[i].item);
    for (uint32_t i = 0; i < kind->kit_count; i++)
        add_item(supply, kind->kit[i].item);
    if (kind->brain)
        add_brain(supply, kind->brain);
}

static bool can_make(const Supply *supply, const Recipe *recipe)
{
    for (uint32_t i = 0; i < recipe->need_count; i++)
        if (!supply->items[recipe->needs[i].item])
            return false;
    return recipe->need_count && (recipe->at == NO_ID || supply->kinds[recipe->at]);
}

static void gather(Supply *supply, const WorldDef *world)
{
    const Defs *defs = supply->library->defs;
    add_kind(supply, defs->player);
    for (uint32_t i = 0; i < world->spawner_count; i++)
        if (world->spawners[i].groups || world->spawners[i].creatures)
            add_kind(supply, world->spawners[i].kind);
    for (uint32_t i = 0; i < world->container_count; i++)
        add_kind(supply, world->containers[i].kind);
    if (world->rules)
        add_brain(supply, world->rules->brain);
    /* A prop's loot is rolled only where it stands as a container. */
    for (uint32_t i = 0; i < world->prop_count; i++)
        supply->kinds[world->props[i].kind] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t i = 0; i < defs->items.count; i++)
            if (!supply->items[i] && can_make(supply, &defs->items.items[i].recipe))
                grew = supply->items[i] = true;
    }
}

void keys_check(Library *library, const WorldDef *world)
{
    /* What is broken may be the very thing that gives the key. */
    if (!world->map || library->problems->errors > library->key_errors)
        return;
    const Defs *defs = library->defs;
    Supply supply = {library, NEW(bool, defs->items.count + 1), NEW(bool, defs->kinds.count)};
    gather(&supply, world);
    uint32_t errors = library->problems->errors;
    for (uint32_t i = 0; i < world->map->markers.count; i++) {
        const Marker *door = &world->map->markers.items[i];
        if (door->type != MARKER_DOOR || !*door->key ||
            supply.items[defs_find_item(defs, door->key)])
            continue;
        problems_error(
            library->problems, door->file ? door->file : world->map->source, door->line,
            "this door needs the key `%s`, which nothing in the world `%s` gives out; put "
            "it in the loot of a container or creature there, or `give` it in the rules",
            door->key, world->name);
    }
    library->key_errors += library->problems->errors - errors;
    free(supply.items);
    free(supply.kinds);
}
