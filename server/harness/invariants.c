#include "harness/invariants.h"

#include <inttypes.h>
#include <stdlib.h>

#include "sim/items.h"

/* Legs last whole ticks, so a short one may be somewhat faster than its gait. */
#define SPEED_SLACK (FIX(3) / 2)
#define THROWN_CELLS_PER_SECOND FIX(40)

typedef struct Watched {
    uint32_t placed_at;    /* The last tick in which they were put somewhere. */
    uint32_t thrown_until; /* A tick. */
    uint32_t leaps_until;  /* A tick. */
    uint32_t shared_ticks; /* For which they have rested on another's cell. */
} Watched;

void invariants_free(Invariants *invariants)
{
    free(invariants->watched.items);
    table_free(&invariants->resting);
    *invariants = (Invariants){0};
}

static void note_excuses(Invariants *invariants, const World *world, const Cast *cast)
{
    Watched *watched = invariants->watched.items;
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        bool leaps = event->type == EVENT_CUE && event->cue.id == CUE_LEAP;
        bool placed = event->type == EVENT_TELEPORTED || event->type == EVENT_HID;
        if (!leaps && !placed && event->type != EVENT_HIT)
            continue;
        uint32_t actor = cast_find(cast, event->who, event->character);
        if (actor != NO_ACTOR && leaps)
            watched[actor].leaps_until = world->tick + world_ticks(world, event->cue.seconds) + 1;
        else if (actor != NO_ACTOR && placed)
            watched[actor].placed_at = world->tick;
        else if (actor != NO_ACTOR)
            watched[actor].thrown_until = world->tick;
    }
}

static Fix longest_stride(const World *world, const Entity *body, const Watched *watched)
{
    Fix speed = 0;
    for (KindNumber number = KIND_SPEED_SNEAK; number <= KIND_SPEED_TIRED; number++)
        speed = MAX(speed, world_kind(world, body)->numbers[number]);
    speed = fix_mul(speed, SPEED_SLACK);
    if (world->tick <= MAX(watched->thrown_until, watched->leaps_until))
        speed = MAX(speed, THROWN_CELLS_PER_SECOND);
    return speed / (Fix)world->defs->tick_rate + FIX_ONE / 100;
}

static bool moves_lawfully(const World *world, const Actor *actor, const Entity *body,
                           Watched *watched, Text *breach)
{
    /* The excuse for the step into or out of a hiding place, or of a throw, covers one more. */
    if (body->flags & ENTITY_HIDDEN)
        watched->placed_at = world->tick + 1;
    if ((body->flags & (ENTITY_PUSHED | ENTITY_HELD)) ||
        (body->role == ROLE_PLAYER && world->characters.items[body->part].walker.push_ticks))
        watched->thrown_until = world->tick + 1;
    if (world->tick <= watched->leaps_until && (body->flags & (ENTITY_FROZEN | ENTITY_ASLEEP)))
        watched->leaps_until++;

    double x = fix_to_double(body->position.x), y = fix_to_double(body->position.y);
    uint8_t obstacles = world->tick <= watched->leaps_until ? CELL_STOPS_SHOTS : CELL_STOPS_FEET;
    if (!(body->flags & ENTITY_HIDDEN) && !entity_disguised(body) &&
        (grid_flags(&world->grid, cell_of(body->position)) & obstacles)) {
        text_add(breach, "%s is inside an obstacle at %.2f, %.2f", actor->name, x, y);
        return false;
    }
    if (world->tick > watched->placed_at &&
        !vec_within(actor->stride, (Vec){0, 0}, longest_stride(world, body, watched))) {
        text_add(breach, "%s jumped %.2f cells in one tick, to %.2f, %.2f", actor->name,
                 fix_to_double(vec_length(actor->stride)), x, y);
        return false;
    }
    return true;
}

static bool rests_alone(Invariants *invariants, const World *world, const Cast *cast,
                        uint32_t index, const Entity *body, Text *breach)
{
    const Actor *actor = &cast->actors.items[index];
    uint32_t *shared_ticks = &invariants->watched.items[index].shared_ticks;
    Cell cell = cell_of(body->position);
    uint32_t other = 0;
    bool resting = body->role == ROLE_CREATURE && vec_is_zero(actor->stride) &&
                   !(body->flags & (ENTITY_FROZEN | ENTITY_ASLEEP | ENTITY_HELD));
    if (!resting || !table_get(&invariants->resting, grid_index(&world->grid, cell), &other)) {
        if (resting)
            table_put(&invariants->resting, grid_index(&world->grid, cell), index);
        *shared_ticks = 0;
        return true;
    }
    if (++*shared_ticks <= INVARIANT_SHARED_CELL_SECONDS * world->defs->tick_rate)
        return true;
    text_add(breach, "%s and %s have both rested on cell [%d, %d] for %d s",
             cast->actors.items[other].name, actor->name, cell.x, cell.y,
             INVARIANT_SHARED_CELL_SECONDS);
    return false;
}

static void add_up(const World *world, uint32_t inventory, int64_t *held)
{
    for (uint32_t at = inventory; at; at = items_next(world, at))
        held[items_at(world, at)->item] += items_at(world, at)->count;
}

static bool items_balance(const World *world, Text *breach)
{
    const Defs *defs = world->defs;
    int64_t held[ITEM_MAX_TYPES];
    for (uint32_t item = 0; item < defs->items.count; item++)
        held[item] = 0;
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].id && world->entities[slot].role != ROLE_PLAYER)
            add_up(world, world->entities[slot].items, held);
    for (uint32_t i = 0; i < world->characters.count; i++)
        add_up(world, world->characters.items[i].items, held);
    for (uint32_t item = 0; item < defs->items.count; item++) {
        const ItemTotals *totals = &world->item_totals[item];
        if (held[item] == totals->made - totals->destroyed)
            continue;
        text_add(breach,
                 "the world holds %" PRId64 " %s, but %" PRId64 " were made and %" PRId64
                 " destroyed",
                 held[item], defs->items.items[item].name, totals->made, totals->destroyed);
        return false;
    }
    return true;
}

static bool changes_have_reasons(const World *world, const Cast *cast, Text *breach)
{
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        if (event->type != EVENT_STATE || event->state.why_count)
            continue;
        const char *name = cast_name(cast, world, event->who, event->character);
        text_add(breach, "%s entered %s for no reason", name ? name : "a creature",
                 world->defs->states.items[event->state.to]);
        return false;
    }
    return true;
}

bool invariants_hold(Invariants *invariants, const World *world, const Cast *cast, Text *breach)
{
    while (invariants->watched.count < cast->actors.count)
        ARRAY_PUSH(invariants->watched, (Watched){0});
    note_excuses(invariants, world, cast);
    table_clear(&invariants->resting);
    for (uint32_t i = 0; i < cast->actors.count; i++) {
        const Actor *actor = &cast->actors.items[i];
        const Entity *body = actor_body(actor, world);
        if (body && (!moves_lawfully(world, actor, body, &invariants->watched.items[i], breach) ||
                     !rests_alone(invariants, world, cast, i, body, breach)))
            return false;
    }
    return items_balance(world, breach) && changes_have_reasons(world, cast, breach);
}
