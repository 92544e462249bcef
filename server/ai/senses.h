/* senses.h: how a creature comes to know of others: by sight, hearing, touch and being hit. Only
 * those whom it hunts or fears become percepts. */
#pragma once
#include "ai/thought.h"

/* Looks around, and brings its percepts up to date. */
void senses_look(Thought *thought);

/* Whether a place is within its range and its cone, with nothing in the way. */
bool senses_place_in_view(const Thought *thought, Vec place);

/* NULL when it does not detect them. */
Percept *senses_percept(const Thought *thought, EntityId id);

/* Keeps a happening for its next decision, and forces one if it is urgent. */
void senses_tell(Ai *ai, Entity *creature, Happening happening, Happened what);

/* Passes on to creatures the world's events that have not been passed on yet. */
void senses_notice_events(Ai *ai);

/* Players move in every tick, so their contact with creatures is found in every tick. */
void senses_feel_players(Ai *ai);
/* Whether someone seen at the last look has not moved out of sight since. */
bool senses_still_sees(const Thought *thought, const Percept *percept, const Entity *other);
