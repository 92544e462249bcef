#include "ai/slots.h"

#include <string.h>

#include "ai/ai.h"
#include "ai/senses.h"
#include "base/digest.h"
#include "sim/progress.h"

int32_t *slot_cells(const Thought *thought, const Slot *slot)
{
    if (slot->scope == SCOPE_OWN)
        return thought->mind->cells + slot->offset;
    return (slot->scope == SCOPE_GROUP ? thought_group(thought)->cells : thought->ai->world_cells) +
           slot->offset;
}

Fix slot_number(const Thought *thought, const Slot *counter)
{
    if (counter->scope < SCOPE_FLAG)
        return *slot_cells(thought, counter);
    if (counter->scope == SCOPE_FLAG)
        return progress_flag(thought->world, NO_CHARACTER, counter->offset);
    return thought->player == NO_CHARACTER
               ? 0
               : progress_flag(thought->world, thought->player, counter->offset);
}

void slot_set_number(Thought *thought, const Slot *counter, Fix value)
{
    if (counter->scope < SCOPE_FLAG)
        *slot_cells(thought, counter) = value;
    else if (counter->scope == SCOPE_FLAG)
        progress_set_flag(thought->world, NO_CHARACTER, counter->offset, value);
    else if (thought->player != NO_CHARACTER)
        progress_set_flag(thought->world, thought->player, counter->offset, value);
}

uint32_t slot_now(const Thought *thought, const Slot *slot)
{
    if (slot->scope == SCOPE_OWN)
        return thought->now;
    return thought->world->tick -
           (slot->scope == SCOPE_GROUP ? thought_group(thought)->clock_behind : 0);
}

/* Rows fill from the first, so an empty one ends the list. */
static int32_t *contact_row(const Thought *thought, const Slot *contacts, size_t row)
{
    return slot_cells(thought, contacts) + row * SLOT_CONTACT_CELLS;
}

/* Any that is not lost comes before any that is. */
static uint64_t worth(const Thought *thought, const int32_t *row)
{
    if (!world_find(thought->world, (EntityId)row[CONTACT_ID]))
        return 0;
    return (uint64_t)(row[CONTACT_LOST] ? 1 : 2) << 32 | (uint32_t)row[CONTACT_SEEN_AT];
}

static Ref freshest_contact(const Thought *thought, const Slot *contacts)
{
    const int32_t *best = NULL;
    for (size_t i = 0; i < SLOT_CONTACTS_MOST; i++) {
        const int32_t *row = contact_row(thought, contacts, i);
        if (!row[CONTACT_ID])
            break;
        if (worth(thought, row) > (best ? worth(thought, best) : 0))
            best = row;
    }
    if (!best)
        return (Ref){0};
    Ref ref = ref_entity(world_find(thought->world, (EntityId)best[CONTACT_ID]));
    ref.place = (Vec){best[CONTACT_X], best[CONTACT_Y]};
    return ref;
}

bool slot_knows_place_of(const Thought *thought, const Entity *entity)
{
    if (!(entity->flags & ENTITY_HIDDEN))
        return true;
    const Percept *percept = senses_percept(thought, entity->id);
    return percept && percept->saw_hide;
}

Ref slot_read(const Thought *thought, const Slot *slot)
{
    if (slot->type == SLOT_CONTACTS)
        return freshest_contact(thought, slot);
    int32_t *cells = slot_cells(thought, slot);
    if (!cells[REF_SET])
        return (Ref){0};
    Entity *entity = world_find(thought->world, (EntityId)cells[REF_ID]);
    if (entity && slot_knows_place_of(thought, entity)) {
        cells[REF_X] = entity->position.x;
        cells[REF_Y] = entity->position.y;
    }
    return (Ref){true,
                 (EntityId)cells[REF_ID],
                 entity,
                 {cells[REF_X], cells[REF_Y]},
                 (uint32_t)cells[REF_SET] - 1};
}

static uint64_t cell_key(Vec place)
{
    Cell cell = cell_of(place);
    return (uint64_t)(uint16_t)cell.y << 16 | (uint16_t)cell.x;
}

EntityId slots_claimant(const Thought *thought, Ref ref)
{
    EntityId claimant = ref.entity ? ref.entity->claimed_by : NO_ENTITY;
    if (ref.exists && !ref.id)
        table_get(&thought->ai->claims, cell_key(ref.place), &claimant);
    return world_find(thought->world, claimant) ? claimant : NO_ENTITY;
}

static void release(Thought *thought, const Slot *claim)
{
    Ref held = slot_read(thought, claim);
    if (slots_claimant(thought, held) != thought->self->id)
        return;
    if (held.entity) {
        held.entity->claimed_by = NO_ENTITY;
        if (held.entity->flags & ENTITY_HELD)
            ai_set_held(thought->ai, held.entity, false);
    } else {
        table_remove(&thought->ai->claims, cell_key(held.place));
    }
}

static bool claim(Thought *thought, const Slot *slot, Ref ref)
{
    EntityId claimant = slots_claimant(thought, ref);
    if (claimant && claimant != thought->self->id)
        return false;
    release(thought, slot);
    if (ref.entity)
        ref.entity->claimed_by = thought->self->id;
    else if (ref.exists && !ref.id)
        table_put(&thought->ai->claims, cell_key(ref.place), thought->self->id);
    return true;
}

bool slot_write(Thought *thought, const Slot *slot, Ref ref)
{
    if (slot->type == SLOT_CLAIM && !claim(thought, slot, ref))
        return false;
    int32_t *cells = slot_cells(thought, slot);
    cells[REF_ID] = slot->type == SLOT_PLACE ? NO_ENTITY : (int32_t)ref.id;
    cells[REF_X] = ref.place.x;
    cells[REF_Y] = ref.place.y;
    cells[REF_SET] = ref.exists ? (int32_t)ref.detail + 1 : 0;
    return true;
}

void slot_clear(Thought *thought, const Slot *slot)
{
    if (slot->type == SLOT_CLAIM)
        release(thought, slot);
    if (slot->type == SLOT_COUNTER)
        slot_set_number(thought, slot, 0);
    else
        memset(slot_cells(thought, slot), 0, slot_type_cells(slot->type) * sizeof(int32_t));
}

void slots_release_claims(Thought *thought)
{
    for (uint32_t i = 0; i < thought->brain->slot_count; i++)
        if (thought->brain->slots[i].type == SLOT_CLAIM)
            release(thought, &thought->brain->slots[i]);
}

/* A marks slot is a count of all the marks ever made, then a ring of their keys. */
static int32_t mark_key(Ref ref)
{
    return (int32_t)(uint32_t)digest_add(ref.id, ref.id ? 0 : cell_key(ref.place));
}

bool slot_has_mark(const Thought *thought, const Slot *marks, Ref ref)
{
    const int32_t *cells = slot_cells(thought, marks);
    int32_t key = mark_key(ref);
    for (uint32_t i = 0; ref.exists && i < MIN((uint32_t)cells[0], SLOT_MARKS_MOST); i++)
        if (cells[1 + i] == key)
            return true;
    return false;
}

void slot_mark(Thought *thought, const Slot *marks, Ref ref)
{
    if (!ref.exists || slot_has_mark(thought, marks, ref))
        return;
    int32_t *cells = slot_cells(thought, marks);
    uint32_t made = (uint32_t)cells[0];
    cells[1 + made % SLOT_MARKS_MOST] = mark_key(ref);
    cells[0] = (int32_t)(made + 1);
}

int32_t *slot_contact(const Thought *thought, const Slot *contacts, EntityId id)
{
    for (size_t i = 0; id && i < SLOT_CONTACTS_MOST; i++)
        if ((EntityId)contact_row(thought, contacts, i)[CONTACT_ID] == id)
            return contact_row(thought, contacts, i);
    return NULL;
}

int32_t *slot_note_contact(Thought *thought, const Slot *contacts, EntityId id, Vec place)
{
    int32_t *row = slot_contact(thought, contacts, id);
    if (!row) {
        row = contact_row(thought, contacts, 0);
        for (size_t i = 1; i < SLOT_CONTACTS_MOST; i++)
            if (worth(thought, contact_row(thought, contacts, i)) < worth(thought, row))
                row = contact_row(thought, contacts, i);
        row[CONTACT_ID] = (int32_t)id;
    }
    row[CONTACT_LOST] = 0;
    row[CONTACT_X] = place.x;
    row[CONTACT_Y] = place.y;
    row[CONTACT_SEEN_AT] = (int32_t)slot_now(thought, contacts);
    return row;
}
