#include "sim/doors.h"

#include "sim/entities.h"

static void set_state(World *world, Entity *door, StateId state)
{
    uint8_t stops = state == STATE_CLOSED ? CELL_SOLID : 0;
    if (state == STATE_CLOSING)
        stops = CELL_STOPS_FEET;
    Cell cell = cell_of(door->position);
    world->grid.flags[grid_index(&world->grid, cell)] = CELL_DOOR | CELL_GATE | stops;
    if (world->nav)
        nav_cell_changed(world->nav, cell);
    door->state = state;
    entity_touch(world, door);
}

void door_add(World *world, const Marker *marker)
{
    Cell cell = marker->cell;
    if (door_at(world, cell))
        return;
    /* It faces along the way through it. */
    bool walled = !grid_walkable(&world->grid, cell_at(cell.x - 1, cell.y)) ||
                  !grid_walkable(&world->grid, cell_at(cell.x + 1, cell.y));
    Entity *door = entity_add(world, ROLE_DOOR, world->defs->door, cell_centre(cell),
                              walled ? ANGLE_QUARTER : 0);
    door->part = world->doors.count;
    ARRAY_PUSH(world->doors, (Door){.entity = door->id});
    table_put(&world->door_by_cell, grid_index(&world->grid, cell), door->id);
    set_state(world, door, marker->open ? STATE_OPEN : STATE_CLOSED);
}

Entity *door_at(const World *world, Cell cell)
{
    EntityId door = NO_ENTITY;
    if (grid_flags(&world->grid, cell) & CELL_DOOR)
        table_get(&world->door_by_cell, grid_index(&world->grid, cell), &door);
    return world_find(world, door);
}

static void report(World *world, const Entity *by, const Entity *door, DoorDeed deed, CueId cue)
{
    Event *event = event_add(world, EVENT_DOOR, by, door);
    event->at = door->position;
    event->door = deed;
    event_cue(world, deed == DOOR_DID_BANG && by ? by : door, cue);
    event_sound(world, by, door->position, cue,
                world_kind(world, door)->numbers[KIND_SWING_NOISE_CELLS]);
}

static void swing(World *world, Entity *door, StateId state)
{
    if (door->state == STATE_OPEN || door->state == STATE_CLOSED)
        ARRAY_PUSH(world->swinging_doors, door->part);
    world->doors.items[door->part].swing_ends_at =
        world->tick + world_ticks(world, world_kind(world, door)->numbers[KIND_SWING_SECONDS]);
    set_state(world, door, state);
}

void door_open(World *world, const Entity *by, Entity *door)
{
    if (door_is_open(door))
        return;
    swing(world, door, STATE_OPENING);
    report(world, by, door, DOOR_DID_OPEN, CUE_DOOR_OPEN);
}

static bool doorway_taken(const World *world, const Entity *door)
{
    SpaceQuery query = world_near(world, door->position, FIX(2), SPACE_CHARACTERS);
    for (const Entity *body; (body = world_next(world, &query));) {
        /* A creature is a point, so the door can be shut in its very face. */
        Fix clear = FIX_HALF + (body->role == ROLE_PLAYER ? world->walker_rules.radius : 1);
        Vec off = vec_sub(body->position, door->position);
        if (fix_abs(off.x) < clear && fix_abs(off.y) < clear)
            return true;
    }
    return false;
}

Outcome door_close(World *world, const Entity *by, Entity *door)
{
    if (!door_is_open(door))
        return OUTCOME_DONE;
    if (doorway_taken(world, door))
        return OUTCOME_BLOCKED;
    swing(world, door, STATE_CLOSING);
    report(world, by, door, DOOR_DID_CLOSE, CUE_DOOR_CLOSE);
    return OUTCOME_DONE;
}

void door_bang(World *world, const Entity *by, const Entity *door)
{
    report(world, by, door, DOOR_DID_BANG, CUE_DOOR_BANG);
}

void doors_swing(World *world)
{
    Indexes *swinging = &world->swinging_doors;
    for (uint32_t i = swinging->count; i-- > 0;) {
        const Door *door = &world->doors.items[swinging->items[i]];
        if (world->tick < door->swing_ends_at)
            continue;
        Entity *entity = world_find(world, door->entity);
        set_state(world, entity, door_is_open(entity) ? STATE_OPEN : STATE_CLOSED);
        swinging->items[i] = swinging->items[--swinging->count];
    }
}
