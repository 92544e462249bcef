/* compiler.h: one brain being compiled, and the stages that share it.
 *
 * Each stage goes on after a mistake, so that all are reported. What it has built by then is never
 * run, since the load fails. */
#pragma once
#include "ai/word.h"
#include "content/library.h"

#define FRAGMENT_MAX_DEPTH 32

/* The top of one file: the brain's own, or one that it includes. */
typedef struct {
    const Definition *definition;
    const Yaml *include, *settings, *memory, *group_memory, *group_rules, *world_memory;
    const Yaml *flags, *player_flags;
    const Yaml *opens_doors, *senses_only_reachable, *initial, *home, *modifiers, *reactions, *any;
    const Yaml *interrupts, *fragments, *states, *tree;
} BrainPart;

typedef struct {
    const Yaml *source; /* Its key is the name. */
    const Yaml *takes, *body;
    uint32_t take_count;
    bool included, used;
} Fragment;

typedef struct {
    const char *name; /* Dotted. */
    const Yaml *source;
    bool included;
    const Yaml *mood, *senses, *enter, *exit, *reactions, *transitions, *work, *initial, *states;
} StateDraft;

typedef struct {
    Library *library;
    Defs *defs;
    Problems *problems;
    Brain *brain;
    ARRAY(BrainPart) parts; /* Each after those that it includes, so its own is last. */
    ARRAY(Fragment) fragments;
    ARRAY(Mention) mentions;
    ARRAY(const Slot *) world_slots; /* Those that this brain declares. */
    bool slots_incomplete; /* One is badly declared, so an unknown slot may be no mistake. */

    BrainState *states;
    StateDraft drafts[BRAIN_MAX_STATES];

    uint32_t scratch; /* The next free cell. */
    uint32_t depth;   /* Of the word being compiled. */
    const Fragment *expanding[FRAGMENT_MAX_DEPTH];
    uint32_t expanding_count;
    uint32_t work; /* Spent so far, against runaway fragments. */
    bool halted;   /* A limit was passed, and no more words are compiled. */
} Compiler;

/* Where a word stands. */
typedef enum { AS_CONDITION, AS_EFFECT, AS_TREE, AS_NUMBER } Place;

/* A word or a fragment, as it is written. */
typedef struct {
    const Yaml *source;
    const char *name;
    const Yaml *first; /* The value after the name, or NULL. */
} Use;

/* compile.c. Reports the first limit that is passed, and halts. */
void compiler_halt(Compiler *compiler, const Yaml *where, const char *why);
/* False once it has halted. */
bool compiler_spend(Compiler *compiler, const Yaml *where);
void compiler_keep_origin(Compiler *compiler, const void *part, const Yaml *source);

/* declarations.c */
void declare_settings(Compiler *compiler);
void declare_memory(Compiler *compiler);
/* Returns the offset of that many new cells. */
uint16_t reserve_memory(Compiler *compiler, SlotScope scope, uint16_t cells, const Yaml *where);
/* By the name that words use: "group.centre". NULL when there is none. */
const Slot *find_slot(const Compiler *compiler, const char *name);
/* `types` has 1 << SlotType for each. */
void offer_slots(const Compiler *compiler, uint32_t types, Unknown *unknown);

/* fragments.c */
void declare_fragments(Compiler *compiler);
Fragment *find_fragment(const Compiler *compiler, const char *name);
/* The body with the arguments put in. Unless that is NULL, call fragment_leave when done with it.
 */
const Yaml *fragment_enter(Compiler *compiler, Fragment *fragment, const Use *use);
void fragment_leave(Compiler *compiler);
/* Reports a fragment that is being expanded inside itself. */
bool fragments_report_circle(Compiler *compiler);
void fragments_note_unused(const Compiler *compiler);

/* words.c. Each takes NULL for none. */
BrainNodes compile_words(Compiler *compiler, const Yaml *value, Place place);
const BrainNode *compile_tree(Compiler *compiler, const Yaml *value);
BrainArg compile_number(Compiler *compiler, const Yaml *value);
/* Finds the value of each of `count` parameters, or NULL. False after reporting a mistake. */
bool match_arguments(Compiler *compiler, const Use *use, const char *const *names, uint32_t count,
                     const Yaml **values);

/* arguments.c */
BrainArg compile_argument(Compiler *compiler, const Param *param, const Yaml *value);
/* False, with nothing reported, when it is not a literal, a setting or a counter. */
bool compile_plain_number(Compiler *compiler, const Yaml *value, BrainArg *out);
void offer_settings(const Compiler *compiler, Unknown *unknown);

/* rules.c */
void compile_brain_rules(Compiler *compiler);
/* The reactions or transitions of a state. */
BrainRules compile_state_rules(Compiler *compiler, const Form *form, const Yaml *list,
                               uint8_t state);

/* states.c */
void declare_states(Compiler *compiler);
void compile_states(Compiler *compiler);
/* The state that a name means in a rule of `state`, which is STATE_NONE for the brain's own rules.
 * STATE_NONE when there is none. */
uint8_t find_state(const Compiler *compiler, const char *name, uint8_t state);
uint8_t read_state(Compiler *compiler, const Yaml *name, uint8_t state);
/* 1 << the index of the state and of each of its descendants. */
uint64_t state_family(const Brain *brain, uint8_t state);

/* reach.c */
void check_states_are_reached(Compiler *compiler);
