/* carry.h: bringing what lives in a world over to one that is made from other content. Whatever the
 * content names is matched by name, and what it no longer has is left behind. */
#pragma once
#include "ai/ai.h"

typedef struct {
    Ai *from, *to;
    EntityId *successors; /* By old slot, or NO_ENTITY. The caller frees it. */
} Carry;

/* Brings over the clock, doors, characters and corpses. `to` must never have been stepped. */
Carry carry_begin(Ai *from, Ai *to, const SavedWorld *saved);

/* Brings up to `most` members of an old group into a new, empty one, with these routes. */
void carry_group(Carry *carry, uint32_t from, uint32_t to, uint32_t most, Route route,
                 Route alert_route);

/* Brings over the groups that no spawner keeps, and then what every brain remembers. */
void carry_end(Carry *carry);

/* The new id of an old kind, or NO_ID. */
KindId carry_kind(const Carry *carry, KindId kind);
