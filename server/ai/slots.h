/* slots.h: the memory that a brain declares, for a creature, its group or the world. */
#pragma once
#include "ai/thought.h"

#define SLOTS_OF(type) (1U << (type))
#define SLOTS_REFS (SLOTS_OF(SLOT_ENTITY) | SLOTS_OF(SLOT_PLACE) | SLOTS_OF(SLOT_CLAIM))

int32_t *slot_cells(const Thought *thought, const Slot *slot);
/* For counters, which may be flags. A player's flag is that of the thought's player. */
Fix slot_number(const Thought *thought, const Slot *counter);
void slot_set_number(Thought *thought, const Slot *counter, Fix value);
/* The clock of the slot's scope. */
uint32_t slot_now(const Thought *thought, const Slot *slot);

/* False for one who hid unseen, or its facing and its steps would show everyone where they are. */
bool slot_knows_place_of(const Thought *thought, const Entity *entity);
/* A contacts slot reads as the place of its freshest contact. */
Ref slot_read(const Thought *thought, const Slot *slot);
/* False, with nothing changed, when it is a claim on what someone else has claimed. */
bool slot_write(Thought *thought, const Slot *slot, Ref ref);
void slot_clear(Thought *thought, const Slot *slot);

/* Who has claimed it, or NO_ENTITY. */
EntityId slots_claimant(const Thought *thought, Ref ref);
void slots_release_claims(Thought *thought);

bool slot_has_mark(const Thought *thought, const Slot *marks, Ref ref);
/* When it is full, the oldest mark gives way. */
void slot_mark(Thought *thought, const Slot *marks, Ref ref);

/* The cells of an entity, place or claim slot. REF_SET is 0 when it is empty. */
enum { REF_ID, REF_X, REF_Y, REF_SET };

/* The cells of a row of a contacts slot. */
enum { CONTACT_ID, CONTACT_X, CONTACT_Y, CONTACT_SEEN_AT, CONTACT_LOST };

/* NULL when the entity has no row. */
int32_t *slot_contact(const Thought *thought, const Slot *contacts, EntityId id);
/* Records that it is at that place now. When it is full, the stalest contact gives way. */
int32_t *slot_note_contact(Thought *thought, const Slot *contacts, EntityId id, Vec place);
