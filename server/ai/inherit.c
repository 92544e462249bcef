#include "ai/inherit.h"

#include <string.h>

#include "ai/ai.h"
#include "ai/interpreter.h"
#include "ai/slots.h"

/* An id that never resolves, since generations start from 1. */
enum { ENTITY_GONE = 1 };

/* One thinker, before and after. */
typedef struct {
    Thought old, new;
    const EntityId *successors;
} Heir;

static bool same_slot(const Slot *a, const Slot *b)
{
    return a->type == b->type && a->scope == b->scope && strcmp(a->name, b->name) == 0;
}

/* An entity that has not come over is remembered as one that has gone. */
static Ref inherit_ref(const Heir *heir, const Slot *was)
{
    Ref ref = slot_read(&heir->old, was);
    const Grid *grid = &heir->new.world->grid;
    if (!ref.exists || !grid_contains(grid, cell_of(ref.place)))
        return (Ref){0};
    EntityId id = ref.entity ? heir->successors[entity_slot(ref.id)] : NO_ENTITY;
    return (Ref){.exists = true, .id = ref.id && !id ? ENTITY_GONE : id, .place = ref.place};
}

static void inherit_slot(Heir *heir, const Slot *was, const Slot *slot)
{
    int32_t first = *slot_cells(&heir->old, was);
    if (slot->type == SLOT_ENTITY || slot->type == SLOT_PLACE)
        slot_write(&heir->new, slot, inherit_ref(heir, was));
    else if (slot->type == SLOT_COUNTER)
        *slot_cells(&heir->new, slot) = first;
    else if (slot->type == SLOT_STAMP && first)
        *slot_cells(&heir->new, slot) =
            (int32_t)((uint32_t)first + slot_now(&heir->new, slot) - slot_now(&heir->old, was));
}

static int32_t initial_value(const World *world, const Slot *slot)
{
    return world->def->memory ? world->def->memory[slot->offset] : 0;
}

/* A counter that the world's file now starts elsewhere takes the new value. */
static void inherit_world_slots(Heir *heir)
{
    const World *old = heir->old.world;
    const World *world = heir->new.world;
    for (uint32_t i = 0; i < world->defs->world_slots.count; i++) {
        const Slot *slot = world->defs->world_slots.items[i];
        for (uint32_t k = 0; slot->scope == SCOPE_WORLD && k < old->defs->world_slots.count; k++) {
            const Slot *was = old->defs->world_slots.items[k];
            if (same_slot(was, slot) && initial_value(old, was) == initial_value(world, slot))
                inherit_slot(heir, was, slot);
        }
    }
}

static void inherit_state(Heir *heir)
{
    const Mind *had = heir->old.mind;
    Mind *mind = heir->new.mind;
    StateId name = had->state == STATE_NONE ? NO_ID : heir->old.brain->states[had->state].name;
    if (name == NO_ID)
        return;
    interpreter_resume(&heir->new, names_find(&heir->new.world->defs->states,
                                              heir->old.world->defs->states.items[name]));
    for (int level = 0; mind->state != STATE_NONE && level < BRAIN_MAX_STATE_DEPTH; level++)
        mind->entered_at[level] = had->entered_at[level] + heir->new.now - heir->old.now;
}

static void inherit_mind(Heir *heir)
{
    const Brain *had = heir->old.brain;
    const Brain *brain = heir->new.brain;
    for (uint32_t i = 0; i < brain->slot_count; i++)
        for (uint32_t k = 0; brain->slots[i].scope <= SCOPE_GROUP && k < had->slot_count; k++)
            if (same_slot(&had->slots[k], &brain->slots[i]))
                inherit_slot(heir, &had->slots[k], &brain->slots[i]);
    inherit_state(heir);
}

static void inherit_rules(Ai *from, Ai *to, const EntityId *successors)
{
    Entity *was = world_find(from->world, from->rules.director);
    Entity *director = world_find(to->world, to->rules.director);
    if (!director)
        return;
    ai_mind(to, director)->acted_at = to->world->tick;
    if (!was)
        return;
    ai_mind(to, director)->rng = ai_mind(from, was)->rng;
    inherit_mind(&(Heir){thought_begin(from, was), thought_begin(to, director), successors});
    for (uint32_t i = 0; i < from->rules.player_cells.count; i++)
        ARRAY_PUSH(to->rules.player_cells, from->rules.player_cells.items[i]);
}

static void inherit_headcounts(const Ai *from, Ai *to)
{
    const Names *factions = &from->world->defs->factions;
    for (uint32_t i = 0; i < factions->count; i++) {
        uint16_t faction = names_find(&to->world->defs->factions, factions->items[i]);
        const Headcount *had = &from->factions[i];
        if (faction != NO_ID)
            to->factions[faction].most = to->factions[faction].alive + had->most - had->alive;
    }
}

void inherit_minds(Ai *from, Ai *to, const EntityId *successors)
{
    /* The world's slots are read as by someone who perceives nothing. */
    inherit_world_slots(&(Heir){{.ai = from, .world = from->world, .mind = &(Mind){0}},
                                {.ai = to, .world = to->world},
                                successors});
    inherit_rules(from, to, successors);
    inherit_headcounts(from, to);
    for (uint32_t slot = 0; slot < from->world->slots_used; slot++) {
        Entity *was = &from->world->entities[slot];
        Entity *creature = world_find(to->world, successors[slot]);
        if (!creature || creature->role != ROLE_CREATURE)
            continue;
        inherit_mind(&(Heir){thought_begin(from, was), thought_begin(to, creature), successors});
        if (was->flags & ENTITY_FROZEN)
            ai_set_stopped(to, creature, ENTITY_FROZEN, true);
    }
}
