/* portrait.h: a copy of all that one creature knows and does. Making it changes nothing in the
 * game, so it calls none of the brains' own readers, which refresh what they read. */
#pragma once
#include "admin/reads/survey.h"
#include "admin/transitions.h"
#include "ai/mind.h"

enum { PORTRAIT_MEMBERS = 64 };

/* Someone or somewhere that the creature has in mind. */
typedef struct {
    EntityId id; /* NO_ENTITY for a bare place. */
    KindId kind; /* NO_ID for that, and for one who has gone. */
    StateId state;
    const char *name; /* A player's, or NULL. */
    Vec place;
    uint32_t ticks_ago; /* This and the next are for contacts. */
    bool in_touch;      /* Seen, or not lost. */
} Mention;

typedef struct {
    const Slot *slot;
    bool set;       /* A stamp. */
    int32_t number; /* A counter's Fix, a stamp's age in ticks, or how many marks. */
    Mention *mentions;
    uint32_t mention_count;
} Remembered;

typedef struct {
    Remembered *slots;
    uint32_t count;
} Memory;

/* Set the first two. All that it points to is in the arena or the definitions. */
typedef struct {
    EntityId id;
    Arena *arena;

    bool found;
    Surveyed body;
    CreatureFacts facts;
    const Holding *items;
    Mind mind;              /* Its `cells` are NULL. */
    const int32_t *scratch; /* The progress of its running words. */
    uint32_t now;           /* On its own clock. */
    Fix sight_cells;
    Mention contacts[MIND_PERCEPTS], members[PORTRAIT_MEMBERS];
    uint32_t member_count;
    Memory own, group, world;
    Transition transitions[TRANSITIONS_KEPT];
    uint32_t transition_count;
} Portrait;

/* A Visitor, for a Portrait. */
void portrait_take(const AdminWorld *served, void *into);
