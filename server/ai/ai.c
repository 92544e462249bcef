#include "ai/ai.h"

#include <stdlib.h>
#include <string.h>

#include "ai/foresight.h"
#include "ai/groups.h"
#include "ai/interpreter.h"
#include "ai/rules.h"
#include "ai/senses.h"
#include "ai/slots.h"
#include "ai/travel.h"
#include "base/pages.h"
#include "sim/entities.h"
#include "sim/items.h"
#include "sim/motion.h"
#include "sim/props.h"

enum {
    STREAM_FIRST_MIND = 1000,
    /* Nodes a second. A short path takes a handful, and one across a large map thousands. */
    BUDGET_BASE = 400000,
    BUDGET_PER_CREATURE = 40,
};

static void index_features(Ai *ai)
{
    const WorldDef *def = ai->world->def;
    ai->features = space_create(&ai->world->grid, def->mimic_spot_count + def->map->markers.count);
    uint32_t count = 0;
    for (; count < def->mimic_spot_count; count++)
        space_add(&ai->features, count, cell_centre(def->mimic_spots[count].cell),
                  FEATURE_MIMIC_SPOT);
    for (uint32_t i = 0; i < def->map->markers.count; i++)
        if (def->map->markers.items[i].type == MARKER_POINT_OF_INTEREST)
            space_add(&ai->features, count++, cell_centre(def->map->markers.items[i].cell),
                      FEATURE_POINT_OF_INTEREST);
}

Ai *ai_create(World *world)
{
    const Defs *defs = world->defs;
    Ai *ai = NEW(Ai, 1);
    ai->world = world;
    ai->minds = NEW(Mind, world->slot_capacity);
    ai->wake = NEW(uint32_t, world->slot_capacity);
    ai->rests = NEW_TABLE(uint32_t, grid_strip_words(&world->grid));
    ai->free_blocks = NEW(void *, 2 * BRAIN_MAX_CELLS + 1);
    ai->world_cells = NEW(int32_t, defs->world_memory_cells);
    if (world->def->memory)
        memcpy(ai->world_cells, world->def->memory, defs->world_memory_cells * sizeof(int32_t));
    index_features(ai);
    senses_survey_kinds(ai);
    ai->rules.now.player = NO_CHARACTER;
    rules_create(ai);
    return ai;
}

void ai_destroy(Ai *ai)
{
    if (!ai)
        return;
    free(ai->minds);
    free(ai->wake);
    free(ai->rules.triggers.items);
    free(ai->rules.orders.items);
    free(ai->rules.marker_labels);
    free(ai->rules.zones.items);
    free(ai->rules.player_cells.items);
    table_free(&ai->rules.label_by_cell);
    free(ai->due.items);
    free(ai->rests);
    free(ai->free_blocks);
    free(ai->world_cells);
    free(ai->groups.items);
    free(ai->free_groups.items);
    free(ai->candidates.items);
    table_free(&ai->claims);
    space_destroy(&ai->features);
    arena_free(&ai->blocks);
    free(ai);
}

int32_t *ai_take_cells(Ai *ai, uint32_t count)
{
    void *block = ai->free_blocks[count];
    if (!block)
        return arena_new(&ai->blocks, MAX(count * sizeof(int32_t), sizeof(void *)), 1);
    memcpy(&ai->free_blocks[count], block, sizeof(void *));
    return memset(block, 0, count * sizeof(int32_t));
}

void ai_return_cells(Ai *ai, int32_t *cells, uint32_t count)
{
    memcpy(cells, &ai->free_blocks[count], sizeof(void *));
    ai->free_blocks[count] = cells;
}

Entity *ai_spawn(Ai *ai, KindId kind_id, Cell at, Angle facing, uint32_t group)
{
    World *world = ai->world;
    Entity *creature = entity_add(world, ROLE_CREATURE, kind_id, cell_centre(at), facing);
    const Kind *kind = world_kind(world, creature);
    Mind *mind = ai_mind(ai, creature);
    *mind = (Mind){
        .id = creature->id,
        .cells = ai_take_cells(ai, kind->brain->memory_cells + kind->brain->scratch_cells),
        .rng = rng_stream(world->seed, STREAM_FIRST_MIND + ai->minds_made++),
        .state = STATE_NONE,
        .interrupt = NO_RULE,
        .morale = kind->numbers[KIND_MORALE_START],
        .acted_at = world->tick,
        .post = creature->position,
        .post_facing = facing,
    };
    travel_begin(ai, mind, at);
    group_join(ai, group, creature);
    ai->wake[entity_slot(creature->id)] = world->tick;
    ai->longest_touch = MAX(ai->longest_touch, kind->numbers[KIND_TOUCH_CELLS]);
    ai->longest_sight = MAX(ai->longest_sight,
                            kind->numbers[KIND_SIGHT_CELLS] + kind->numbers[KIND_SIGHT_KEEP_CELLS]);

    event_add(world, EVENT_SPAWNED, creature, NULL);
    items_give_kit(world, holder_entity(creature), kind);
    return creature;
}

Entity *ai_add_director(Ai *ai)
{
    World *world = ai->world;
    const Brain *brain = world->def->rules->brain;
    Entity *director = entity_add(world, ROLE_PROP, world->defs->bundle, (Vec){0, 0}, 0);
    director->flags = ENTITY_HIDDEN;
    space_remove(&world->space, entity_slot(director->id));
    space_add(&world->space, entity_slot(director->id), director->position, 0);
    *ai_mind(ai, director) = (Mind){
        .id = director->id,
        .group = group_create(ai, brain, true),
        .cells = ai_take_cells(ai, brain->memory_cells + brain->scratch_cells),
        .rng = rng_stream(world->seed, STREAM_FIRST_MIND - 1),
        .state = STATE_NONE,
        .interrupt = NO_RULE,
        .next_mate = NO_SLOT,
    };
    ai->groups.items[ai_mind(ai, director)->group].start_size = 1;
    return director;
}

/* A command stops it before the step moves anything, so its last tick was the one before. */
static void stop(Ai *ai, Entity *creature, Mind *mind)
{
    mind->stopped_at = ai->world->tick;
    Thought thought = thought_begin(ai, creature);
    interpreter_start(&thought);
    mind->stopped_leg = creature->leg;
    if (!leg_moving(&creature->leg, ai->world->tick - 1))
        mind->stopped_leg.ticks = 0;
    motion_halt(ai->world, creature);
    ai->wake[entity_slot(creature->id)] = 0;
}

static void resume(Ai *ai, Entity *creature, Mind *mind)
{
    uint32_t lost = ai->world->tick - mind->stopped_at;
    mind->clock_behind += lost;
    if (mind->stopped_leg.ticks) {
        mind->stopped_leg.start += lost;
        motion_resume(ai->world, creature, mind->stopped_leg);
    }
    ai->wake[entity_slot(creature->id)] = ai->world->tick;
}

void ai_set_stopped(Ai *ai, Entity *creature, uint16_t flag, bool on)
{
    bool was_stopped = mind_stopped(creature);
    entity_set_flags(ai->world, creature, flag, on);
    if (mind_stopped(creature) == was_stopped)
        return;
    Mind *mind = ai_mind(ai, creature);
    (was_stopped ? resume : stop)(ai, creature, mind);
    group_count_running(ai, mind->group, was_stopped ? 1 : -1);
}

void ai_set_held(Ai *ai, Entity *character, bool held)
{
    if (character->role != ROLE_CREATURE || !entity_alive(character)) {
        entity_set_flags(ai->world, character, ENTITY_HELD, held);
        return;
    }
    ai_set_stopped(ai, character, ENTITY_HELD, held);
    /* A grab comes after the step's motion, so its leg cannot be taken up as a thaw's is. */
    ai_mind(ai, character)->stopped_leg.ticks = 0;
    travel_disturb(ai, character);
}

void ai_teleport(Ai *ai, Entity *character, Cell to)
{
    event_add(ai->world, EVENT_TELEPORTED, character, NULL);
    if (character->role == ROLE_PLAYER) {
        prop_unhide(ai->world, character);
        motion_place(ai->world, character, cell_centre(to));
        return;
    }
    prop_reveal(ai->world, character);
    Mind *mind = ai_mind(ai, character);
    motion_place(ai->world, character, cell_centre(to));
    mind->stopped_leg.ticks = 0;
    travel_disturb(ai, character);
}

void ai_begin_step(Ai *ai)
{
    World *world = ai->world;
    ai->events_noticed = 0;
    uint32_t budget = world->def->path_budget;
    if (budget == 0)
        budget = (BUDGET_BASE + BUDGET_PER_CREATURE * world->counts[ROLE_CREATURE]) /
                 world->defs->tick_rate;
    nav_begin_tick(world->nav, budget);
    /* No path takes over half a second, unless the world has put a limit of its own first. */
    if (world->def->path_budget == 0)
        nav_finish_overdue(world->nav, world->defs->tick_rate / 2);
    for (NavAnswer answer; nav_take_answer(world->nav, &answer);)
        travel_answer(ai, &world->entities[answer.asker], &answer);
}

static void forget(Ai *ai, Entity *creature, EntityId killer)
{
    Thought thought = thought_begin(ai, creature);
    Mind *mind = thought.mind;
    prop_reveal(ai->world, creature);
    slots_release_claims(&thought);
    travel_end(ai, mind);
    group_leave(ai, creature, killer);
    ai_return_cells(ai, mind->cells, thought.brain->memory_cells + thought.brain->scratch_cells);
    mind->id = NO_ENTITY;
    ai->wake[entity_slot(creature->id)] = 0;
}

void ai_bury(Ai *ai)
{
    World *world = ai->world;
    for (uint32_t i = 0; i < world->deaths.count; i++) {
        Entity *dying = world_find(world, world->deaths.items[i].who);
        if (dying->role == ROLE_CREATURE)
            forget(ai, dying, world->deaths.items[i].by);
    }
}

void ai_dismiss(Ai *ai, Entity *creature)
{
    forget(ai, creature, NO_ENTITY);
    items_move_all(ai->world, holder_entity(creature), HOLDER_NONE, CAUSE_LEFT);
    event_add(ai->world, EVENT_LEFT, creature, NULL);
    entity_remove(ai->world, creature);
}

void ai_think(Ai *ai)
{
    World *world = ai->world;
    for (uint32_t i = 0; i < world->bumped.count; i++) {
        Entity *creature = world_find(world, world->bumped.items[i]);
        if (creature && creature->role == ROLE_CREATURE)
            travel_disturb(ai, creature);
    }
    world->bumped.count = 0;

    /* 0, for none, wraps round to the largest number. */
    ARRAY_RESERVE(ai->due, world->slots_used + 1);
    uint32_t *due = ai->due.items;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        due[count] = slot;
        count += ai->wake[slot] - 1 < world->tick;
    }
    for (uint32_t i = 0; i < count; i++) {
        foresight_prefetch(ai, &due[i], count - i);
        if (ai->wake[due[i]] && entity_alive(&world->entities[due[i]]))
            interpreter_think(ai, &world->entities[due[i]]);
    }
}
