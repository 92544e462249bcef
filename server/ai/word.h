/* word.h: the vocabulary of brains, as a table. The loader checks and compiles brains from this
 * table alone, so a new word needs no change to the loader.
 *
 * A word is written by its name, or as a mapping whose first key is its name. That key's value is
 * the first parameter, and the other keys name the other parameters:
 *
 *     - morale_low
 *     - go: last_known
 *       gait: run
 */
#pragma once
#include <stddef.h>

#include "defs/brain.h"

/* Who or where, besides the brain's own slots. */
typedef enum {
    SUBJECT_SELF,
    SUBJECT_IT,
    SUBJECT_ENEMY,
    SUBJECT_THREAT,
    SUBJECT_POST,
    SUBJECT_GROUP_MIDDLE,
    SUBJECT_DOOR,
    SUBJECT_PLAYER,
    SUBJECT_HIT, /* From here on: the source of each Happening, in its order. */
    SUBJECT_SOUND,
    SUBJECT_TOUCH,
    SUBJECT_NEAR_MISS,
    SUBJECT_COUNT
} Subject;

typedef struct {
    const char *name, *about;
} SubjectInfo;

const SubjectInfo *subject_info(Subject subject);

typedef enum {
    /* A literal (2.5, 30%, true, false), a $setting, a counter slot, or a word with `value`. */
    PARAM_NUMBER,
    PARAM_WHO,        /* A Subject, or a slot of the entity, place, claim or contacts type. */
    PARAM_SLOT,       /* A slot of one of the types in `slot_types`. */
    PARAM_CHOICE,     /* One of `choices`: its index. */
    PARAM_CHOICES,    /* One of `choices`, or a list of them: 1 << index for each. */
    PARAM_CONDITIONS, /* A word with `test`, or a list of them. */
    PARAM_EFFECTS,    /* A word with `apply`, or a list of them. */
    PARAM_TREE,       /* A word with `run`, `test` or `apply`. A list of them means `steps`. */
    PARAM_TREES,      /* A list of trees. */
    PARAM_ITEM,       /* An ItemId. */
    PARAM_KIND,       /* A KindId. */
    PARAM_CUE,        /* Any name, which becomes a CueId. */
    PARAM_STATE,      /* Any name, which becomes a StateId. */
    PARAM_NAME,       /* Of objects on the map: an index into the Defs' `labels`. */
    PARAM_TEXT,       /* An index into the Defs' `texts`. */
} ParamType;

/* What the loader must know of an argument besides its type. */
typedef enum {
    MEANS_ANY,
    MEANS_DOOR,    /* PARAM_NAME */
    MEANS_ZONE,    /* PARAM_NAME */
    MEANS_THING,   /* PARAM_NAME: what stands in one cell. */
    MEANS_USABLE,  /* PARAM_NAME: any of those but a container. */
    MEANS_FLAG,    /* PARAM_SLOT: a counter that is stored. */
    MEANS_SPAWNED, /* PARAM_KIND: a creature that the word makes. */
    MEANS_GIVEN,   /* PARAM_ITEM: one that the word makes. */
} Meaning;

typedef struct {
    const char *name; /* NULL ends the list. */
    ParamType type;
    /* The scalar to compile when it is not given. With PARAM_OPTIONAL it is ARG_ABSENT instead,
     * and with NULL it is required. */
    const char *usual;
    const char *about;
    const char *const *choices; /* They end with NULL. */
    uint32_t slot_types;        /* 1 << SlotType, for each. */
    Meaning means;
} Param;

#define PARAM_OPTIONAL ""
#define WORD_MAX_PARAMS 10

typedef enum { STATUS_RUNNING, STATUS_DONE, STATUS_FAILED } Status;

typedef struct Thought Thought;

/* The functions that a word has say where it may be used. */
typedef struct Word {
    const char *name, *about;
    Param params[WORD_MAX_PARAMS + 1];
    uint16_t scratch_cells;
    bool (*test)(Thought *thought, const BrainNode *node);
    void (*apply)(Thought *thought, const BrainNode *node);
    Fix (*value)(Thought *thought, const BrainNode *node);
    Status (*run)(Thought *thought, const BrainNode *node);
    /* Optional. Called once after `run` has ended or been aborted. */
    void (*finish)(Thought *thought, const BrainNode *node);
} Word;

typedef struct {
    const char *name;
    const Word *words;
    size_t count;
} Topic;

/* NULL past the last. */
const Topic *vocabulary_topic(size_t index);
/* Whether only a creature can use it, and a world's rules cannot. */
bool vocabulary_needs_body(const Word *word);
/* NULL when there is no such word. */
const Word *vocabulary_find(const char *name);
