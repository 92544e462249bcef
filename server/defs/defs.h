/* defs.h: all the content that worlds share. The loader fills it; after that it never changes,
 * and it must outlive every world that uses it. */
#pragma once
#include "base/memory.h"
#include "base/text.h"
#include "defs/kind.h"

/* The states, cues and reasons that the engine itself uses. Brains add theirs after these. */
enum {
    STATE_ALIVE, /* A player. */
    STATE_DEAD,
    STATE_HELD,
    STATE_HIDDEN,
    STATE_STILL, /* A prop. */
    STATE_CLOSED,
    STATE_OPENING,
    STATE_OPEN,
    STATE_CLOSING,
    STATE_LOCKED,
    STATE_BUILT_IN_COUNT
};

enum {
    CUE_STEP_SNEAK, /* In the order of Gait. */
    CUE_STEP_WALK,
    CUE_STEP_RUN,
    CUE_WIND_UP,
    CUE_STRIKE,
    CUE_SHOT,
    CUE_HARVEST,
    CUE_DOOR_OPEN,
    CUE_DOOR_CLOSE,
    CUE_DOOR_BANG,
    CUE_TRANSFORM,
    CUE_LEAP,
    CUE_NOISE,
    CUE_RELOAD,
    CUE_EAT,
    CUE_CRAFT,
    CUE_BUILT_IN_COUNT
};

enum { REASON_SPAWNED, REASON_KILLED, REASON_ALWAYS, REASON_RESUMED, REASON_BUILT_IN_COUNT };

typedef ARRAY(const char *) Names;

typedef struct {
    uint32_t tick_rate;
    /* A scenario's `with` adds a copy of a kind under the same name, after the original. */
    ARRAY(Kind) kinds;
    ARRAY(ItemDef) items;
    Names factions, states, cues, reasons;
    Names flags, player_flags; /* The stored counters of a world, and of each character. */
    Names labels;              /* The names on maps that brains mention. */
    Names texts;               /* What brains announce. */
    /* The kinds named player, door, hiding_place, campfire and bundle, which every game has. */
    KindId player, door, hiding_place, campfire, bundle;
    /* Brains that declare a world slot of the same name share it. */
    ARRAY(const Slot *) world_slots;
    uint16_t world_memory_cells;
    Text capsule; /* What it and its worlds were loaded from, if they are recorded. */
    Arena arena;  /* Holds everything that the tables point to. */
} Defs;

/* With the built-in names and nothing else. */
Defs *defs_create(uint32_t tick_rate);
void defs_destroy(Defs *defs); /* Accepts NULL. */

/* The index of a name in one of the lists, which gains it if it is new; NO_ID when full. */
uint16_t defs_intern(Defs *defs, Names *names, const char *name);

/* NO_ID when there is none of that name. */
uint16_t names_find(const Names *names, const char *name);
KindId defs_find_kind(const Defs *defs, const char *name);
ItemId defs_find_item(const Defs *defs, const char *name);
