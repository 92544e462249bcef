#include "admin/reads/portrait.h"

#include "ai/groups.h"
#include "ai/slots.h"
#include "sim/daylight.h"

/* One block of memory, and its clock. */
typedef struct {
    const int32_t *cells;
    uint32_t now;
} Block;

typedef struct {
    const Ai *ai;
    const World *world;
    Portrait *portrait;
} Sitting;

static Mention mention(const Sitting *sitting, EntityId id, Vec place)
{
    const Entity *entity = world_find(sitting->world, id);
    Mention made = {.id = id, .kind = entity ? entity->kind : NO_ID, .place = place};
    if (entity)
        made.state = entity->state;
    if (entity && entity->role == ROLE_PLAYER)
        made.name = arena_copy_text(sitting->portrait->arena,
                                    sitting->world->characters.items[entity->part].name);
    return made;
}

/* A slot follows its entity, but not into hiding. */
static void copy_ref(const Sitting *sitting, const int32_t *cells, Remembered *copy)
{
    if (!cells[REF_SET])
        return;
    const Entity *entity = world_find(sitting->world, (EntityId)cells[REF_ID]);
    Vec place = entity && !(entity->flags & ENTITY_HIDDEN) ? entity->position
                                                           : (Vec){cells[REF_X], cells[REF_Y]};
    copy->mentions = ARENA_NEW(sitting->portrait->arena, Mention, 1);
    copy->mentions[copy->mention_count++] = mention(sitting, (EntityId)cells[REF_ID], place);
}

static void copy_contacts(const Sitting *sitting, const int32_t *row, uint32_t now,
                          Remembered *copy)
{
    copy->mentions = ARENA_NEW(sitting->portrait->arena, Mention, SLOT_CONTACTS_MOST);
    for (; copy->mention_count < SLOT_CONTACTS_MOST && row[CONTACT_ID]; row += SLOT_CONTACT_CELLS) {
        Mention *contact = &copy->mentions[copy->mention_count++];
        *contact =
            mention(sitting, (EntityId)row[CONTACT_ID], (Vec){row[CONTACT_X], row[CONTACT_Y]});
        contact->ticks_ago = now - (uint32_t)row[CONTACT_SEEN_AT];
        contact->in_touch = !row[CONTACT_LOST];
    }
}

static void remember(const Sitting *sitting, const Slot *slot, Block block, Memory *memory)
{
    const int32_t *cells = block.cells + slot->offset;
    Remembered *copy = &memory->slots[memory->count++];
    copy->slot = slot;
    if (slot->type == SLOT_COUNTER) {
        copy->number = cells[0];
    } else if (slot->type == SLOT_STAMP) {
        copy->set = cells[0] != 0;
        copy->number = (int32_t)(block.now + 1 - (uint32_t)cells[0]);
    } else if (slot->type == SLOT_MARKS) {
        copy->number = (int32_t)MIN((uint32_t)cells[0], SLOT_MARKS_MOST);
    } else if (slot->type == SLOT_CONTACTS) {
        copy_contacts(sitting, cells, block.now, copy);
    } else {
        copy_ref(sitting, cells, copy);
    }
}

static void copy_memories(const Sitting *sitting, const Brain *brain, const Mind *mind)
{
    Portrait *portrait = sitting->portrait;
    const World *world = sitting->world;
    const Group *group = &sitting->ai->groups.items[mind->group];
    uint32_t group_now = (group->running ? world->tick : group->stopped_at) - group->clock_behind;
    portrait->own.slots = ARENA_NEW(portrait->arena, Remembered, brain->slot_count);
    portrait->group.slots = ARENA_NEW(portrait->arena, Remembered, brain->slot_count);
    for (const Slot *slot = brain->slots; slot < brain->slots + brain->slot_count; slot++) {
        if (slot->scope == SCOPE_OWN)
            remember(sitting, slot, (Block){mind->cells, portrait->now}, &portrait->own);
        else if (slot->scope == SCOPE_GROUP)
            remember(sitting, slot, (Block){group->cells, group_now}, &portrait->group);
    }
    portrait->world.slots = ARENA_NEW(portrait->arena, Remembered, world->defs->world_slots.count);
    for (uint32_t i = 0; i < world->defs->world_slots.count; i++)
        if (world->defs->world_slots.items[i]->scope == SCOPE_WORLD)
            remember(sitting, world->defs->world_slots.items[i],
                     (Block){sitting->ai->world_cells, world->tick}, &portrait->world);
}

static void copy_senses(const Sitting *sitting, const Kind *kind, const Mind *mind)
{
    Portrait *portrait = sitting->portrait;
    Fix by_day = kind->numbers[KIND_SIGHT_CELLS];
    portrait->sight_cells =
        daylight_blend(sitting->world, fix_mul(by_day, kind->numbers[KIND_SIGHT_AT_NIGHT]), by_day);
    for (uint32_t i = 0; i < mind->percept_count; i++) {
        const Percept *percept = &mind->percepts[i];
        portrait->contacts[i] = mention(sitting, percept->id, percept->place);
        portrait->contacts[i].ticks_ago = portrait->now - percept->sensed_at;
        portrait->contacts[i].in_touch = percept->seen;
    }
}

static void copy_members(const Sitting *sitting, const Mind *mind)
{
    Portrait *portrait = sitting->portrait;
    const Ai *ai = sitting->ai;
    for (const Entity *member = group_first(ai, &ai->groups.items[mind->group]);
         member && portrait->member_count < PORTRAIT_MEMBERS; member = group_next(ai, member))
        portrait->members[portrait->member_count++] =
            mention(sitting, member->id, member->position);
}

void portrait_take(const AdminWorld *served, void *into)
{
    Portrait *portrait = into;
    Sitting sitting = {game_ai(served->game), game_world(served->game), portrait};
    const Entity *creature = world_find(sitting.world, portrait->id);
    portrait->found = creature && creature->role == ROLE_CREATURE;
    if (!portrait->found)
        return;
    const Kind *kind = world_kind(sitting.world, creature);
    const Mind *mind = ai_mind(sitting.ai, creature);
    portrait->body = survey_one(served->game, creature, portrait->arena);
    portrait->facts = game_creature_facts(served->game, creature);
    portrait->items = reading_copy_items(sitting.world, creature->items, portrait->arena);
    portrait->mind = *mind;
    portrait->mind.cells = NULL;
    portrait->scratch = arena_copy(portrait->arena, mind->cells + kind->brain->memory_cells,
                                   kind->brain->scratch_cells, sizeof *mind->cells);
    portrait->now =
        (mind_stopped(creature) ? mind->stopped_at : sitting.world->tick) - mind->clock_behind;
    copy_senses(&sitting, kind, mind);
    copy_members(&sitting, mind);
    copy_memories(&sitting, kind->brain, mind);
    portrait->transition_count =
        transitions_read(served->transitions, creature->id, portrait->arena, portrait->transitions);
}
