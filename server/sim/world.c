#include "sim/world.h"

#include <stdlib.h>

#include "sim/doors.h"
#include "sim/motion.h"
#include "sim/players.h"
#include "sim/props.h"

/* For creatures that commands spawn. */
enum { SPARE_SLOTS = 4096 };
enum { STREAM_LOOT = 1, STREAM_PLACES };

static uint32_t slots_reserved(const WorldDef *def, uint32_t present)
{
    return SPARE_SLOTS + MAX(def->max_players, present) + def->map->markers.count +
           def->prop_count + def->mimic_spot_count;
}

uint32_t world_most_saved_corpses(const WorldDef *def, uint32_t present)
{
    const uint32_t most = 1U << ENTITY_SLOT_BITS;
    return most - MIN(slots_reserved(def, present), most);
}

/* Slots cost no memory until they are used, so this is generous. */
static uint32_t slots_needed(const Defs *defs, const WorldDef *def, uint32_t saved_corpses)
{
    uint64_t slots = (uint64_t)slots_reserved(def, 0) + MAX(def->max_corpses, saved_corpses);
    for (uint32_t i = 0; i < def->spawner_count; i++) {
        const SpawnerDef *spawner = &def->spawners[i];
        Fix largest = defs->kinds.items[spawner->kind].numbers[KIND_GROUP_MOST];
        slots += spawner->creatures ? spawner->creatures
                                    : (uint64_t)spawner->groups * (uint64_t)fix_round(largest);
    }
    return (uint32_t)MIN(slots, 1U << ENTITY_SLOT_BITS);
}

static void furnish(World *world)
{
    const WorldDef *def = world->def;
    for (uint32_t i = 0; i < def->map->markers.count; i++)
        if (def->map->markers.items[i].type == MARKER_DOOR)
            door_add(world, &def->map->markers.items[i]);
    for (uint32_t i = 0; i < def->prop_count; i++)
        prop_add(world, &def->props[i]);
    for (uint32_t i = 0; i < def->container_count; i++)
        if (world->defs->kinds.items[def->containers[i].kind].numbers[KIND_SOLID])
            grid_add_flags(&world->grid, def->containers[i].cell, CELL_STOPS_FEET);
    for (uint32_t i = 0; i < def->mimic_spot_count; i++)
        grid_add_flags(&world->grid, def->mimic_spots[i].cell, CELL_GATE);
}

World *world_create(const Defs *defs, const WorldDef *def, uint64_t seed, uint32_t saved_corpses)
{
    uint32_t slots = slots_needed(defs, def, saved_corpses);
    uint32_t history_depth = defs->tick_rate * MOTION_MEMORY_MS / 1000 + 1;
    World *world = NEW(World, 1);
    *world = (World){
        .defs = defs,
        .def = def,
        .seed = seed,
        .next_record = 1,
        .rules_state = NO_ID,
        .containers = NEW(EntityId, def->container_count),
        .grid = grid_create(def->map->width, def->map->height, def->map->terrain),
        .walker_rules = players_walker_rules(defs),
        .entities = NEW(Entity, slots),
        .slot_capacity = slots,
        .corpse_room = saved_corpses,
        .item_totals = NEW(ItemTotals, defs->items.count),
        .generations = NEW(uint16_t, slots),
        .free_slots = NEW(uint32_t, slots),
        .moving = NEW(uint64_t, slots / 64 + 1),
        .history = NEW(Vec, (size_t)slots * history_depth),
        .history_depth = history_depth,
        .loot_rng = rng_stream(seed, STREAM_LOOT),
        .place_rng = rng_stream(seed, STREAM_PLACES),
    };
    world->space = space_create(&world->grid, slots);
    ARRAY_PUSH(world->item_nodes, (ItemNode){0}); /* Index 0 ends a list. */
    furnish(world);
    grid_add_marks(&world->grid);
    world->nav = nav_create(&world->grid, slots);
    return world;
}

void world_destroy(World *world)
{
    if (!world)
        return;
    nav_destroy(world->nav);
    space_destroy(&world->space);
    grid_destroy(&world->grid);
    table_free(&world->character_by_name);
    table_free(&world->door_by_cell);
    for (uint32_t i = 0; i < world->characters.count; i++)
        free(world->characters.items[i].flags);
    void *blocks[] = {
        world->texts.bytes,
        world->flags,
        world->containers,
        world->events.items,
        world->changes.items,
        world->bookings.items,
        world->entities,
        world->characters.items,
        world->present.items,
        world->corpses.items,
        world->doors.items,
        world->item_totals,
        world->generations,
        world->free_slots,
        world->moving,
        world->history,
        world->free_characters.items,
        world->free_corpses.items,
        world->rot_heap.items,
        world->swinging_doors.items,
        world->item_nodes.items,
        world->deaths.items,
        world->bumped.items,
        world->found.items,
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    free(world);
}
