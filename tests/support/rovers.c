#include "support/rovers.h"

#include <stdio.h>

#include "sim/doors.h"
#include "sim/items.h"
#include "sim/places.h"

enum { FIGHT_CELLS = 9, KNIFE_CELLS = 2, ERRAND_CELLS = 15, ROUNDS = 12 };

static bool one_in(Rovers *rovers, uint32_t odds)
{
    return rng_below(&rovers->rng, odds) == 0;
}

static uint32_t within_seconds(Rovers *rovers, const World *world, int32_t seconds)
{
    return world->tick + world_ticks(world, rng_between(&rovers->rng, FIX(1), FIX(seconds)));
}

static void act(Rovers *rovers, const Rover *rover, ActionType type, EntityId target, Angle aim)
{
    Command command = {.type = COMMAND_ACT, .character = rover->character};
    command.act = (Action){.type = type, .target = target, .aim = aim, .item = NO_ID};
    ARRAY_PUSH(rovers->commands, command);
}

static const Entity *nearest(const World *world, const Entity *body, Role role, KindId kind,
                             int32_t cells)
{
    const Entity *best = NULL;
    SpaceQuery query = world_near(world, body->position, FIX(cells), SPACE_ROLE(role));
    for (const Entity *each; (each = world_next(world, &query));)
        if ((kind == NO_ID || each->kind == kind) &&
            (!best || vec_distance_squared(each->position, body->position) <
                          vec_distance_squared(best->position, body->position)))
            best = each;
    return best;
}

/* A creature's whereabouts, or anything that the designer placed. */
static Cell somewhere(Rovers *rovers, const World *world)
{
    const Entity *entity = &world->entities[rng_below(&rovers->rng, world->slots_used)];
    if (entity->id && entity->role == ROLE_CREATURE)
        return cell_of(entity->position);
    const Map *map = world->def->map;
    return map->markers.items[rng_below(&rovers->rng, map->markers.count)].cell;
}

static void choose_errand(Rovers *rovers, Rover *rover, const World *world, const Entity *body)
{
    const Entity *thing = NULL;
    if (one_in(rovers, 2))
        thing = nearest(world, body, ROLE_CORPSE, NO_ID, ERRAND_CELLS);
    else if (one_in(rovers, 2))
        thing = nearest(world, body, ROLE_PROP, world->defs->hiding_place, ERRAND_CELLS);
    rover->thing = thing ? thing->id : NO_ENTITY;
    rover->goal = thing ? cell_of(thing->position) : somewhere(rovers, world);
    rover->goal = place_nearest_floor(world, rover->goal);
    rover->gait =
        (Gait[]){GAIT_SNEAK, GAIT_WALK, GAIT_WALK, GAIT_SPRINT}[rng_below(&rovers->rng, 4)];
    rover->bold = one_in(rovers, 3);
    rover->gives_up_at = within_seconds(rovers, world, 120);
    rover->path.count = 0;

    /* A respawn brings no ammunition, and an hour of fighting needs some. */
    ItemId ammo = defs_find_item(world->defs, "ammo");
    if (rover->bold && items_count(world, items_of(world, body), ammo) < ROUNDS)
        ARRAY_PUSH(rovers->commands,
                   ((Command){.type = COMMAND_GIVE, .entity = body->id, .give = {ammo, ROUNDS}}));
}

static void end_errand(Rovers *rovers, Rover *rover, const World *world)
{
    const Entity *thing = world_find(world, rover->thing);
    bool corpse = thing && thing->role == ROLE_CORPSE;
    if (thing)
        act(rovers, rover, corpse ? ACTION_HARVEST : ACTION_HIDE, thing->id, 0);
    rover->waits_for = within_seconds(rovers, world, thing && !corpse ? 25 : 5);
    rover->gives_up_at = 0;
}

static void work_doors(Rovers *rovers, Rover *rover, const World *world, const Entity *body)
{
    const Entity *behind = world_find(world, rover->door);
    if (behind && !vec_within(behind->position, body->position, FIX(9) / 8)) {
        if (door_is_open(behind))
            act(rovers, rover, ACTION_USE, behind->id, 0);
        rover->door = NO_ENTITY;
    }
    const Entity *here = door_at(world, cell_of(body->position));
    if (here && one_in(rovers, 8))
        rover->door = here->id;
    if (!vec_equal(body->position, rover->was_at))
        return;
    const Entity *ahead = nearest(world, body, ROLE_DOOR, NO_ID, 1);
    if (ahead && !door_is_open(ahead))
        act(rovers, rover, ACTION_USE, ahead->id, 0);
    else if (one_in(rovers, 10))
        rover->path.count = 0;
}

static void travel(Rovers *rovers, Rover *rover, const World *world, const Entity *body)
{
    if (rover->next >= rover->path.count) {
        rover->next = 0;
        if (!nav_find_now(world->nav, MOVER_DOOR_OPENER, cell_of(body->position), rover->goal,
                          &rover->path, NULL) ||
            rover->path.count == 0) {
            end_errand(rovers, rover, world);
            return;
        }
    }
    Vec way = vec_sub(cell_centre(rover->path.points[rover->next]), body->position);
    rover->next += vec_length(way) < FIX_ONE / 3;
    Command command = {.type = COMMAND_INPUT, .character = rover->character};
    command.input.number = world->tick;
    command.input.aim = vec_angle(way);
    command.input.move = (WalkerInput){true, command.input.aim, rover->gait};
    ARRAY_PUSH(rovers->commands, command);
    work_doors(rovers, rover, world, body);
    rover->was_at = body->position;
}

static void fight(Rovers *rovers, const Rover *rover, const World *world, const Entity *body)
{
    const Entity *foe = nearest(world, body, ROLE_CREATURE, NO_ID, FIGHT_CELLS);
    if (!foe)
        return;
    bool close = vec_within(foe->position, body->position, FIX(KNIFE_CELLS));
    act(rovers, rover, close ? ACTION_STRIKE : ACTION_SHOOT, NO_ENTITY,
        vec_angle(vec_sub(foe->position, body->position)));
}

static void live(Rovers *rovers, Rover *rover, const World *world, const Entity *body)
{
    if (rover->bold && one_in(rovers, 10))
        fight(rovers, rover, world, body);
    if (world->tick < rover->waits_for)
        return;
    if (body->flags & ENTITY_HIDDEN)
        act(rovers, rover, ACTION_UNHIDE, NO_ENTITY, 0);
    else if (world->tick >= rover->gives_up_at)
        choose_errand(rovers, rover, world, body);
    else
        travel(rovers, rover, world, body);
}

static void plan(Rovers *rovers, uint32_t index, const World *world)
{
    Rover *rover = &rovers->all[index];
    Command join = {.type = COMMAND_JOIN};
    snprintf(join.join.name, sizeof join.join.name, "rover%u", index + 1);
    if (!rover->online) {
        rover->online = world->tick >= rover->waits_for;
        if (rover->online)
            ARRAY_PUSH(rovers->commands, join);
        return;
    }
    rover->character = world_character_named(world, join.join.name);
    const Entity *body = world_find(world, world->characters.items[rover->character].body);
    if (one_in(rovers, 240 * world->defs->tick_rate)) {
        Command leave = {.type = COMMAND_LEAVE, .character = rover->character};
        leave.leave.at_once = one_in(rovers, 2);
        ARRAY_PUSH(rovers->commands, leave);
        *rover = (Rover){.waits_for = within_seconds(rovers, world, 30)};
    } else if (body) {
        live(rovers, rover, world, body);
    } else if (one_in(rovers, 20)) {
        act(rovers, rover, ACTION_RESPAWN, NO_ENTITY, 0);
        rover->gives_up_at = 0;
    }
}

void rovers_plan(Rovers *rovers, const World *world)
{
    rovers->commands.count = 0;
    for (uint32_t i = 0; i < ROVERS; i++)
        plan(rovers, i, world);
}
