/* brain.h: a brain, compiled from YAML. The interpreter in ai/ runs it and never changes it.
 *
 * A creature has two blocks of 32-bit cells. Its MEMORY holds the slots that the brain declares,
 * and lasts for life. Its SCRATCH holds the progress of running words. Every node owns a range of
 * the scratch that includes its descendants' ranges. The brain's own rules and interrupts come
 * first; each state's range starts where its parent's ends, so sibling states overlap.
 * A group has the same two blocks, for the brain's group slots and group rules. */
#pragma once
#include "base/fix.h"
#include "defs/ids.h"

#define BRAIN_MAX_STATES 64
#define BRAIN_MAX_STATE_DEPTH 4
#define BRAIN_MAX_TREE_DEPTH 32
#define BRAIN_MAX_CELLS 4096 /* In each block. */

/* The numbers go on the wire. */
typedef enum { MOOD_CALM, MOOD_SUSPICIOUS, MOOD_HOSTILE, MOOD_COUNT } Mood;

typedef enum {
    SLOT_ENTITY,   /* Follows an entity wherever it goes. */
    SLOT_PLACE,    /* Stays where it was set. */
    SLOT_CLAIM,    /* A place or an entity that nobody else can claim while it is held. */
    SLOT_COUNTER,  /* A number. */
    SLOT_STAMP,    /* A moment. */
    SLOT_MARKS,    /* A set of places and entities. */
    SLOT_CONTACTS, /* For each of several entities, where and when it was last seen. */
    SLOT_TYPE_COUNT
} SlotType;

/* A flag is a counter that is stored. Its `offset` indexes the Defs' list of such flags. */
typedef enum { SCOPE_OWN, SCOPE_GROUP, SCOPE_WORLD, SCOPE_FLAG, SCOPE_PLAYER_FLAG } SlotScope;

const char *mood_name(Mood mood);
const char *slot_type_name(SlotType type);
uint16_t slot_type_cells(SlotType type);

typedef struct {
    const char *name; /* Without "group." or "world.". */
    SlotType type;
    SlotScope scope;
    uint16_t offset; /* In its scope's memory. */
} Slot;

typedef struct {
    const struct BrainNode *items;
    uint32_t count;
} BrainNodes;

typedef enum {
    ARG_ABSENT,  /* Optional, and not given. */
    ARG_LITERAL, /* `value`: a Fix, a choice's index, a set of choices as bits, or an id. */
    ARG_SETTING, /* `value`: an index into the kind's numbers. */
    ARG_SLOT,    /* `slot`. */
    ARG_SUBJECT, /* `value`: a Subject. */
    ARG_NODES,   /* `nodes`. A number worked out by a word, and a tree, are a list of one. */
} ArgForm;

typedef struct {
    ArgForm form;
    int32_t value;
    const Slot *slot;
    BrainNodes nodes;
} BrainArg;

/* One use of a word. */
typedef struct BrainNode {
    const struct Word *word;
    const BrainArg *args; /* One for each of the word's parameters, in their order. */
    /* Its own cells start at `scratch`: one for the interpreter if the word has `run`, then the
     * word's. Its descendants' follow, up to `scratch_end`. */
    uint16_t scratch, scratch_end;
    /* What a trace says when it holds or is done, and when it does not or fails:
     * "sees target" and "not sees target"; "go done" and "go failed". */
    ReasonId yes, no;
} BrainNode;

#define STATE_NONE 0xff /* As a rule's `to`: a reaction, which changes no state. */
#define STATE_HOME 0xfe /* Wherever the brain's `home` rules lead. */

/* A reaction, a transition, a choice of home, an interrupt, a modifier or a group's rule. */
typedef struct {
    /* 1 << the index of each state in which it applies, their descendants included. All ones
     * when it is not limited. */
    uint64_t from;
    BrainNodes when; /* All must hold. */
    BrainNodes then;
    uint8_t to;    /* An index into the brain's states. */
    ReasonId name; /* For the trace, or NO_ID. */
    bool restart;  /* Otherwise a rule of `any` does not apply while already in `to`. */
    /* Seconds before it may fire again. For a group's rule: how often it is tried. */
    BrainArg cooldown;
    uint16_t cooldown_cell; /* In the memory (the group's for its rule), unless it is absent. */
    const BrainNode *work;  /* Interrupt: the tree that runs in place of the state's. */
    BrainArg time_scale;    /* Modifier: multiplies the durations that conditions wait for. */
} BrainRule;

typedef struct {
    const BrainRule *items;
    uint32_t count;
} BrainRules;

typedef struct {
    StateId name;    /* Dotted. NO_ID for the one state of a brain that is a bare tree. */
    uint8_t parent;  /* Or STATE_NONE. */
    uint8_t initial; /* The child to enter, or STATE_NONE for a leaf. */
    Mood mood;       /* It and `senseless` are already inherited from the parent. */
    bool senseless;
    BrainNodes enter, exit;
    BrainRules reactions, transitions;
    const BrainNode *work; /* Leaves only, and optional. A bare tree starts again when it ends. */
    uint16_t scratch, scratch_end;
} BrainState;

typedef struct {
    const char *name;
    const BrainState *states;
    uint8_t state_count;
    uint8_t initial; /* A state, or STATE_HOME. */
    BrainRules home; /* The last has no conditions. Empty when `initial` is the home. */
    BrainRules reactions, any, interrupts, modifiers, group_rules;

    bool opens_doors;
    bool senses_only_reachable;

    const struct NumberInfo *settings; /* Those that it adds to the engine's. */
    uint32_t setting_count;
    /* Its own and its group's. The first is always the entity `target`, at offset 0. */
    const Slot *slots;
    uint32_t slot_count;
    uint16_t memory_cells, scratch_cells;
    uint16_t group_memory_cells, group_scratch_cells;
} Brain;

/* A slot of the entity, place or claim type is this many cells. */
#define SLOT_REF_CELLS 4
#define SLOT_MARKS_MOST 47
#define SLOT_CONTACTS_MOST 32
#define SLOT_CONTACT_CELLS 5
