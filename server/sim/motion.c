#include "sim/motion.h"

#include "base/prefetch.h"
#include "grid/line.h"
#include "sim/entities.h"

#define PUSH_SECONDS (FIX_ONE / 4)

static Vec *history_of(const World *world, const Entity *entity)
{
    return &world->history[(size_t)entity_slot(entity->id) * world->history_depth];
}

static void set_moving(World *world, uint32_t slot, bool moving)
{
    uint64_t bit = (uint64_t)1 << (slot % 64);
    world->moving[slot / 64] = (world->moving[slot / 64] & ~bit) | (moving ? bit : 0);
}

static void set_position(World *world, Entity *entity, Vec position)
{
    entity->position = position;
    space_move(&world->space, entity_slot(entity->id), position);
}

/* The present leg answers for its own ticks, so history is written only when a leg is replaced. */
static void set_leg(World *world, Entity *entity, Leg leg)
{
    Vec *history = history_of(world, entity);
    uint32_t depth = world->history_depth;
    uint32_t oldest = leg.start > depth ? leg.start - depth : 0;
    for (uint32_t tick = MAX(entity->leg.start, oldest); tick < leg.start; tick++)
        history[tick % depth] = leg_position(&entity->leg, tick);

    entity->leg = leg;
    entity->flags &= (uint16_t)~ENTITY_PUSHED;
    set_moving(world, entity_slot(entity->id), leg.ticks != 0);
    entity_touch(world, entity);
}

static void replace_leg(World *world, Entity *entity, Leg leg)
{
    set_leg(world, entity, leg);
    set_position(world, entity, leg_position(&leg, world->tick));
}

void motion_place(World *world, Entity *entity, Vec position)
{
    entity->leg.start = world->tick;
    replace_leg(world, entity, (Leg){.origin = position, .start = world->tick});
    for (uint32_t i = 0; i < world->history_depth; i++)
        history_of(world, entity)[i] = position;
    if (entity->role == ROLE_PLAYER && world->characters.count > entity->part &&
        world->characters.items[entity->part].body == entity->id) {
        Walker *walker = &world->characters.items[entity->part].walker;
        walker->position = position;
        walker->push_ticks = 0;
    }
}

void motion_halt(World *world, Entity *entity)
{
    uint32_t slot = entity_slot(entity->id);
    if (leg_moving(&entity->leg, world->tick) || (world->moving[slot / 64] >> (slot % 64) & 1))
        replace_leg(world, entity, (Leg){.origin = entity->position, .start = world->tick});
}

void motion_start(World *world, Entity *creature, Vec to, uint32_t ticks)
{
    int32_t count = (int32_t)CLAMP(ticks, 1, FIX_HALF / 4);
    Vec way = vec_sub(to, creature->position);
    Vec velocity = {way.x / count, way.y / count};
    /* What the division dropped goes into the origin, so that the end is exact. */
    Vec origin = {to.x - velocity.x * count, to.y - velocity.y * count};
    replace_leg(world, creature, (Leg){origin, velocity, world->tick, (uint32_t)count});
}

void motion_resume(World *world, Entity *creature, Leg leg)
{
    /* Only the part still to come, so that the halt stays in its history. */
    uint32_t gone = world->tick - 1 - MIN(leg.start, world->tick - 1);
    set_leg(world, creature,
            (Leg){creature->position, leg.velocity, world->tick - 1, leg.ticks - gone});
}

void motion_follow(World *world, Entity *player, Vec to)
{
    if (vec_equal(leg_position(&player->leg, world->tick), to))
        set_position(world, player, to);
    else if (vec_equal(player->position, to))
        replace_leg(world, player, (Leg){.origin = to, .start = world->tick});
    else
        replace_leg(world, player,
                    (Leg){player->position, vec_sub(to, player->position), world->tick - 1, 0});
}

void motion_push(World *world, Entity *entity, Vec throw_by)
{
    if (entity->flags & (ENTITY_FROZEN | ENTITY_ASLEEP | ENTITY_HELD) || entity_disguised(entity))
        return;
    Fix most = kind_number_info(KIND_ATTACK_KNOCKBACK_CELLS)->most;
    if (vec_length(throw_by) > most)
        throw_by = vec_resize(throw_by, most);
    Fix seconds = MAX(PUSH_SECONDS, fix_div(vec_length(throw_by), MOTION_FASTEST_THROW));
    int32_t ticks = (int32_t)MAX(world_ticks(world, seconds), 1);
    if (entity->role == ROLE_PLAYER) {
        Walker *walker = &world->characters.items[entity->part].walker;
        walker->push = (Vec){throw_by.x / ticks, throw_by.y / ticks};
        walker->push_ticks = (uint32_t)ticks;
        return;
    }
    Vec to = vec_add(entity->position, throw_by);
    to = line_end(&world->grid, entity->position, to, CELL_STOPS_FEET);
    motion_start(world, entity, to, (uint32_t)ticks);
    entity->flags |= ENTITY_PUSHED;
    ARRAY_PUSH(world->bumped, entity->id);
}

static void advance(World *world, uint32_t slot)
{
    Entity *creature = &world->entities[slot];
    Vec to = leg_position(&creature->leg, world->tick);
    Cell cell = cell_of(to);
    if (!cell_equal(cell, cell_of(creature->position)) && !grid_walkable(&world->grid, cell)) {
        motion_halt(world, creature);
        ARRAY_PUSH(world->bumped, creature->id);
        return;
    }
    creature->position = to;
    space_move(&world->space, slot, to);
    if (world->tick >= creature->leg.start + creature->leg.ticks) {
        creature->flags &= (uint16_t)~ENTITY_PUSHED;
        set_moving(world, slot, false);
    }
}

static void prefetch_movers(const World *world, uint32_t word)
{
    const Space *space = &world->space;
    for (uint64_t bits = world->moving[word]; bits; bits &= bits - 1) {
        uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
        prefetch_bytes(&world->entities[slot], offsetof(Entity, target));
        const SpaceNode *node = &space->nodes[slot];
        prefetch(&space->entries.items[node->entry]);
        prefetch(&world->grid.marks[grid_strip_index(&world->grid, cell_of(node->position))]);
    }
}

void motion_advance(World *world)
{
    for (uint32_t word = 0; word * 64 < world->slots_used; word++) {
        if ((word + 1) * 64 < world->slots_used)
            prefetch_movers(world, word + 1);
        for (uint64_t bits = world->moving[word]; bits; bits &= bits - 1)
            advance(world, word * 64 + (uint32_t)__builtin_ctzll(bits));
    }
}

Vec motion_recall(const World *world, const Entity *entity, uint32_t tick)
{
    if (tick == 0 || tick >= world->tick)
        return entity->position;
    uint32_t back = MIN(world->tick - tick, world->history_depth - 1);
    tick = world->tick - back;
    return tick >= entity->leg.start ? leg_position(&entity->leg, tick)
                                     : history_of(world, entity)[tick % world->history_depth];
}
