#include "sim/doors.h"

#include "sim/entities.h"
#include "sim/items.h"
#include "sim/places.h"
#include "sim/progress.h"

static void set_state(World *world, Entity *door, StateId state)
{
    if (state == STATE_CLOSED && world->doors.items[door->part].locked)
        state = STATE_LOCKED;
    uint8_t stops = state == STATE_CLOSED ? CELL_SOLID : 0;
    if (state == STATE_CLOSING)
        stops = CELL_STOPS_FEET;
    Cell cell = cell_of(door->position);
    grid_set_flags(&world->grid, cell,
                   CELL_GATE | (state == STATE_LOCKED ? CELL_SOLID : CELL_DOOR | stops));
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
    ItemId key = defs_find_item(world->defs, marker->key);
    ARRAY_PUSH(world->doors, (Door){.entity = door->id,
                                    .key = key,
                                    .locked = key != NO_ID,
                                    .starts_locked = key != NO_ID,
                                    .starts_open = marker->open && key == NO_ID});
    table_put(&world->door_by_cell, grid_index(&world->grid, cell), door->id);
    set_state(world, door, marker->open && key == NO_ID ? STATE_OPEN : STATE_CLOSED);
}

Entity *door_at(const World *world, Cell cell)
{
    EntityId door = NO_ENTITY;
    if (grid_flags(&world->grid, cell) & CELL_GATE)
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

static void keep_an_eye_on(World *world, const Entity *door)
{
    if (!world->doors.items[door->part].swinging)
        ARRAY_PUSH(world->swinging_doors, door->part);
    world->doors.items[door->part].swinging = true;
}

static void swing(World *world, Entity *door, StateId state)
{
    keep_an_eye_on(world, door);
    world->doors.items[door->part].swing_ends_at =
        world->tick + world_ticks(world, world_kind(world, door)->numbers[KIND_SWING_SECONDS]);
    set_state(world, door, state);
}

void door_open(World *world, const Entity *by, Entity *door)
{
    if (door_is_open(door) || world->doors.items[door->part].locked)
        return;
    swing(world, door, STATE_OPENING);
    report(world, by, door, DOOR_DID_OPEN, CUE_DOOR_OPEN);
}

Outcome door_close(World *world, const Entity *by, Entity *door)
{
    if (!door_is_open(door))
        return OUTCOME_DONE;
    if (place_taken(world, cell_of(door->position), NULL))
        return OUTCOME_BLOCKED;
    swing(world, door, STATE_CLOSING);
    report(world, by, door, DOOR_DID_CLOSE, CUE_DOOR_CLOSE);
    return OUTCOME_DONE;
}

void door_bang(World *world, const Entity *by, const Entity *door)
{
    report(world, by, door, DOOR_DID_BANG, CUE_DOOR_BANG);
}

static void turn_key(World *world, const Entity *by, Entity *door, bool locked)
{
    if (world->doors.items[door->part].locked == locked)
        return;
    world->doors.items[door->part].locked = locked;
    if (door->state == STATE_CLOSED || door->state == STATE_LOCKED)
        set_state(world, door, STATE_CLOSED);
    else
        keep_an_eye_on(world, door);
    Event *event = event_add(world, EVENT_DOOR, by, door);
    event->at = door->position;
    event->door = locked ? DOOR_DID_LOCK : DOOR_DID_UNLOCK;
    progress_note_change(world);
}

void door_set_locked(World *world, Entity *door, bool locked)
{
    turn_key(world, NULL, door, locked);
}

void door_restore_lock(World *world, Entity *door, bool locked)
{
    world->doors.items[door->part].locked = locked;
    if (locked || door->state == STATE_LOCKED)
        set_state(world, door, STATE_CLOSED);
}

void door_restore_open(World *world, Entity *door, bool open)
{
    if (!world->doors.items[door->part].locked)
        set_state(world, door, open ? STATE_OPEN : STATE_CLOSED);
}

Outcome door_use(World *world, const Entity *player, Entity *door)
{
    if (door_is_open(door))
        return door_close(world, player, door);
    const Door *lock = &world->doors.items[door->part];
    if (lock->locked && !items_count(world, items_of(world, player), lock->key))
        return OUTCOME_LOCKED;
    turn_key(world, player, door, false);
    door_open(world, player, door);
    return OUTCOME_DONE;
}

void doors_reset(World *world)
{
    for (uint32_t i = 0; i < world->doors.count; i++) {
        const Door *door = &world->doors.items[i];
        Entity *entity = world_find(world, door->entity);
        door_set_locked(world, entity, door->starts_locked);
        if (door->starts_open)
            door_open(world, NULL, entity);
        else
            door_close(world, NULL, entity);
    }
}

void doors_swing(World *world)
{
    Indexes *swinging = &world->swinging_doors;
    for (uint32_t i = swinging->count; i-- > 0;) {
        Door *door = &world->doors.items[swinging->items[i]];
        Entity *entity = world_find(world, door->entity);
        if (door->locked && door_is_open(entity)) {
            door_close(world, NULL, entity);
        } else if (world->tick >= door->swing_ends_at) {
            set_state(world, entity, door_is_open(entity) ? STATE_OPEN : STATE_CLOSED);
            door->swinging = false;
            swinging->items[i] = swinging->items[--swinging->count];
        }
    }
}
