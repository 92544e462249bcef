/* Each stage reads only what the one before it asked for. */
#include "ai/foresight.h"

#include "base/prefetch.h"

/* How many turns ahead each stage is. */
enum { RECORDS_AHEAD = 3, BELONGINGS_AHEAD = 2, NEIGHBOURS_AHEAD = 1 };

enum { MOST_SCRATCH_CELLS = 96 };

static void prefetch_entity(const World *world, EntityId id)
{
    prefetch_bytes(&world->entities[entity_slot(id)], sizeof(Entity));
}

static void prefetch_records(const Ai *ai, uint32_t slot)
{
    prefetch_bytes(&ai->world->entities[slot], sizeof(Entity));
    prefetch(&ai->world->space.nodes[slot]);
    prefetch_bytes(&ai->minds[slot], offsetof(Mind, percepts) + 2 * sizeof(Percept));
}

static void prefetch_belongings(const Ai *ai, uint32_t slot)
{
    const World *world = ai->world;
    const Entity *self = &world->entities[slot];
    const Mind *mind = &ai->minds[slot];
    if (!entity_alive(self) || !self->id)
        return;
    const Kind *kind = world_kind(world, self);
    prefetch(mind->cells);
    prefetch_bytes(mind->cells + kind->brain->memory_cells,
                   CLAMP(kind->brain->scratch_cells, 1, MOST_SCRATCH_CELLS) * sizeof(int32_t));
    prefetch(&ai->groups.items[mind->group]);
    uint32_t strip = grid_strip_index(&world->grid, cell_of(self->position));
    prefetch(&world->grid.marks[strip]);
    prefetch(&ai->rests[strip]);
    if (!(kind->hunts | kind->fears))
        return;
    prefetch_entity(world, self->target);
    for (uint32_t i = 0; i < mind->percept_count; i++)
        prefetch_entity(world, mind->percepts[i].id);
    space_prefetch_buckets(&world->space, self->position, kind->numbers[KIND_SIGHT_CELLS]);
}

static void prefetch_neighbours(const Ai *ai, uint32_t slot)
{
    const World *world = ai->world;
    const Entity *self = &world->entities[slot];
    const Mind *mind = &ai->minds[slot];
    if (!entity_alive(self) || !self->id)
        return;
    const Kind *kind = world_kind(world, self);
    if (!(kind->hunts | kind->fears))
        return;
    prefetch(ai->groups.items[mind->group].cells);
    space_prefetch_entries(&world->space, self->position, kind->numbers[KIND_SIGHT_CELLS],
                           kind->hunts | kind->fears);
}

void foresight_prefetch(const Ai *ai, const uint32_t *due, uint32_t count)
{
    if (count <= RECORDS_AHEAD)
        return;
    prefetch_records(ai, due[RECORDS_AHEAD]);
    prefetch_belongings(ai, due[BELONGINGS_AHEAD]);
    prefetch_neighbours(ai, due[NEIGHBOURS_AHEAD]);
}
