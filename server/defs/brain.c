#include "defs/brain.h"

#include <assert.h>

static const struct {
    const char *name;
    uint16_t cells;
} slot_types[SLOT_TYPE_COUNT] = {
    [SLOT_ENTITY] = {"entity", SLOT_REF_CELLS},
    [SLOT_PLACE] = {"place", SLOT_REF_CELLS},
    [SLOT_CLAIM] = {"claim", SLOT_REF_CELLS},
    [SLOT_COUNTER] = {"counter", 1},
    [SLOT_STAMP] = {"stamp", 1},
    [SLOT_MARKS] = {"marks", 1 + SLOT_MARKS_MOST},
    [SLOT_CONTACTS] = {"contacts", SLOT_CONTACTS_MOST *SLOT_CONTACT_CELLS},
};

const char *mood_name(Mood mood)
{
    static const char *const names[MOOD_COUNT] = {"calm", "suspicious", "hostile"};
    assert(mood < MOOD_COUNT);
    return names[mood];
}

const char *slot_type_name(SlotType type)
{
    assert(type < SLOT_TYPE_COUNT);
    return slot_types[type].name;
}

uint16_t slot_type_cells(SlotType type)
{
    assert(type < SLOT_TYPE_COUNT);
    return slot_types[type].cells;
}
