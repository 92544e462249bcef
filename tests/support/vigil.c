#include "support/vigil.h"

#include <stdlib.h>
#include <string.h>

#include "ai/mind.h"

enum { STUCK_SECONDS = 60, STUCK_CELLS = 1, SPOT_CELLS = 80 };
enum { FLAP_CHANGES = 8, FLAP_SECONDS = 2, FLAP_STATES = 3, SLOW_FLAP_CHANGES = 20 };

typedef struct {
    uint32_t tick;
    StateId to;
    ReasonId why;
} StateChange;

typedef struct Habits {
    EntityId id;
    Vec anchor;
    uint32_t anchored_at;
    uint32_t quick_changes;
    StateChange changes[FLAP_CHANGES]; /* The latest first. */
} Habits;

void vigil_free(Vigil *vigil)
{
    cast_free(&vigil->cast);
    invariants_free(&vigil->invariants);
    free(vigil->habits.items);
    text_free(&vigil->fault);
}

/* NULL for anything but a creature that is still there. */
static Habits *habits_of(Vigil *vigil, const World *world, EntityId id)
{
    const Entity *creature = world_find(world, id);
    if (!creature || creature->role != ROLE_CREATURE)
        return NULL;
    while (vigil->habits.count < world->slots_used)
        ARRAY_PUSH(vigil->habits, (Habits){0});
    Habits *habits = &vigil->habits.items[entity_slot(id)];
    if (habits->id != id)
        *habits = (Habits){id, creature->position, .anchored_at = world->tick};
    return habits;
}

static bool blame(Vigil *vigil, const World *world, const Entity *entity, const char *what)
{
    Cell cell = cell_of(entity->position);
    text_add(&vigil->fault, "%s at [%d, %d] in %s %s",
             cast_name(&vigil->cast, world, entity->id, NO_CHARACTER), cell.x, cell.y,
             world->defs->states.items[entity->state], what);
    return false;
}

static bool blame_flapping(Vigil *vigil, const World *world, const Habits *habits)
{
    blame(vigil, world, world_find(world, habits->id), "is flapping:");
    for (int i = FLAP_CHANGES - 1; i >= 0; i--)
        text_add(&vigil->fault, "\n    tick %u: %s (%s)", habits->changes[i].tick,
                 world->defs->states.items[habits->changes[i].to],
                 world->defs->reasons.items[habits->changes[i].why]);
    return false;
}

static void note_blow(Vigil *vigil, const World *world, EntityId id)
{
    Habits *habits = habits_of(vigil, world, id);
    if (habits) {
        habits->anchored_at = world->tick;
        habits->quick_changes = 0;
    }
}

static int different_states(const StateChange *changes)
{
    int count = 0;
    for (int i = 0; i < FLAP_CHANGES; i++) {
        int first = 0;
        while (changes[first].to != changes[i].to)
            first++;
        count += first == i;
    }
    return count;
}

static bool flaps_with(Habits *habits, const World *world, const Event *event)
{
    uint32_t second = world->defs->tick_rate;
    StateChange *changes = habits->changes;
    habits->quick_changes = world->tick - changes[0].tick < second ? habits->quick_changes + 1 : 1;
    memmove(changes + 1, changes, (FLAP_CHANGES - 1) * sizeof *changes);
    changes[0] = (StateChange){world->tick, event->state.to, event->state.why[0]};
    return habits->quick_changes >= SLOW_FLAP_CHANGES ||
           (habits->quick_changes >= FLAP_CHANGES && different_states(changes) <= FLAP_STATES &&
            world->tick - changes[FLAP_CHANGES - 1].tick <= FLAP_SECONDS * second);
}

static bool nobody_flaps(Vigil *vigil, const World *world)
{
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->type == EVENT_HIT || event->type == EVENT_SHOT)
            note_blow(vigil, world, event->who);
        if (event->type == EVENT_HIT)
            note_blow(vigil, world, event->other);
        if (event->type != EVENT_STATE || event->state.from == event->state.to)
            continue;
        Habits *habits = habits_of(vigil, world, event->who);
        if (habits && flaps_with(habits, world, event))
            return blame_flapping(vigil, world, habits);
    }
    return true;
}

static uint64_t claim_key(Cell cell)
{
    return (uint64_t)cell.y << 16 | (uint32_t)cell.x;
}

static bool a_spot_is_to_be_had(const Ai *ai, const Entity *creature)
{
    const World *world = ai->world;
    Fix sight = world_kind(world, creature)->numbers[KIND_SIGHT_CELLS];
    for (uint32_t i = 0; i < world->def->mimic_spot_count; i++) {
        Cell spot = world->def->mimic_spots[i].cell;
        SpaceQuery players = world_near(world, cell_centre(spot), sight, SPACE_ROLE(ROLE_PLAYER));
        if (vec_within(cell_centre(spot), creature->position, FIX(SPOT_CELLS)) &&
            !table_get(&ai->claims, claim_key(spot), NULL) && !world_next(world, &players) &&
            nav_reachable(world->nav, MOVER_WALKER, cell_of(creature->position), spot))
            return true;
    }
    return false;
}

/* It is furniture, or has no spot to go to, or is shut away from its post, or stands guard. */
static bool has_cause_to_stay(const Ai *ai, const Entity *creature)
{
    const World *world = ai->world;
    const Mind *mind = ai_mind(ai, creature);
    const Brain *brain = world_kind(world, creature)->brain;
    if (entity_disguised(creature))
        return true;
    if (strcmp(world->defs->states.items[creature->state], "seek_spot") == 0)
        return !a_spot_is_to_be_had(ai, creature);
    Cell here = cell_of(creature->position);
    if (!brain->opens_doors && !nav_reachable(world->nav, MOVER_WALKER, here, cell_of(mind->post)))
        return true;
    return strcmp(brain->name, "animal") != 0 && mind->route.count == 0 &&
           creature->mood == MOOD_CALM && vec_within(creature->position, mind->post, FIX(2));
}

static bool nobody_is_stuck(Vigil *vigil, const Ai *ai)
{
    const World *world = ai->world;
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *creature = &world->entities[slot];
        Habits *habits = habits_of(vigil, world, creature->id);
        if (!habits)
            continue;
        if (!vec_within(creature->position, habits->anchor, FIX(STUCK_CELLS)) ||
            has_cause_to_stay(ai, creature)) {
            habits->anchor = creature->position;
            habits->anchored_at = world->tick;
        }
        if (world->tick - habits->anchored_at > STUCK_SECONDS * world->defs->tick_rate)
            return blame(vigil, world, creature, "is stuck");
    }
    return true;
}

static bool holders_live(Vigil *vigil, const World *world)
{
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (entity->id && (entity->claimed_by || (entity->flags & ENTITY_HELD)) &&
            !entity_alive(world_find(world, entity->claimed_by)))
            return blame(vigil, world, entity, "is claimed or held by nobody alive");
    }
    return true;
}

static bool claimants_live(Vigil *vigil, const Ai *ai)
{
    const World *world = ai->world;
    uint32_t unseen = ai->claims.count;
    for (int32_t i = 0; unseen && i < world->grid.width * world->grid.height; i++) {
        Cell cell = cell_at(i % world->grid.width, i / world->grid.width);
        EntityId claimant = NO_ENTITY;
        if (!table_get(&ai->claims, claim_key(cell), &claimant))
            continue;
        if (!entity_alive(world_find(world, claimant))) {
            text_add(&vigil->fault, "[%d, %d] is claimed by the dead", cell.x, cell.y);
            return false;
        }
        unseen--;
    }
    if (unseen)
        text_add(&vigil->fault, "%u claims are on no cell of the map", unseen);
    return !unseen;
}

static bool resters_live(Vigil *vigil, const Ai *ai)
{
    const World *world = ai->world;
    int reserved = 0, holders = 0;
    for (size_t i = 0; i < grid_strip_words(&world->grid); i++)
        reserved += __builtin_popcount(ai->rests[i]);
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        const Travel *travel = &ai->minds[slot].travel;
        if (!entity->id || entity->role != ROLE_CREATURE || !travel->holds_rest)
            continue;
        if (!(ai->rests[grid_strip_index(&world->grid, travel->rest)] &
              grid_strip_bit(travel->rest)))
            return blame(vigil, world, entity, "has lost its rest cell");
        holders++;
    }
    if (reserved != holders)
        text_add(&vigil->fault, "%d rest cells are reserved for %d creatures", reserved, holders);
    return reserved == holders;
}

static bool someone_died(const World *world)
{
    for (uint32_t i = 0; i < world->events.count; i++)
        if (world->events.items[i].type == EVENT_DIED)
            return true;
    return false;
}

bool vigil_keep(Vigil *vigil, const Game *game)
{
    const World *world = game_world(game);
    const Ai *ai = game_ai(game);
    cast_follow(&vigil->cast, world);
    if (!invariants_hold(&vigil->invariants, world, &vigil->cast, &vigil->fault) ||
        !nobody_flaps(vigil, world))
        return false;
    /* Another's claim would soon cover up one that the dead have left. */
    if (world->tick % world->defs->tick_rate && !someone_died(world))
        return true;
    return nobody_is_stuck(vigil, ai) && holders_live(vigil, world) && claimants_live(vigil, ai) &&
           resters_live(vigil, ai);
}
