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

/* Whether its state has `senses: none`. */
bool senses_off(const Thought *thought);
/* Whether it hunts or fears them, and they are alive and neither hidden nor disguised. */
bool senses_care_about(const Thought *thought, const Entity *other);
/* False for a place that it cannot walk to, if its brain has `senses_only_reachable`. */
bool senses_reach(const Thought *thought, Vec place);
/* A player has just hidden, from a place. Returns whether it had sensed them or saw that. */
bool senses_note_hiding(const Thought *thought, const Entity *player, Vec from);
/* It comes to know where they are by some other sense than sight. */
void senses_note(const Thought *thought, const Entity *other);

/* Players move in every tick, so their contact with creatures is found in every tick. */
void senses_feel_players(Ai *ai);
/* Whether someone seen at the last look has not moved out of sight since. */
bool senses_still_sees(const Thought *thought, const Percept *percept, const Entity *other);

/* Fills the Ai's `heard_by` and `felt_by`. */
void senses_survey_kinds(Ai *ai);
