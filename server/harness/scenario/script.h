/* script.h: one line of a scenario's `script`. */
#pragma once
#include "harness/scenario/facts.h"

typedef enum {
    VERB_SNEAK, /* The three moves are in the order of Gait. */
    VERB_WALK,
    VERB_SPRINT,
    VERB_STOP,
    VERB_FACE,
    VERB_STRIKE,
    VERB_SHOOT,
    VERB_HIDE,
    VERB_UNHIDE,
    VERB_USE,
    VERB_HARVEST,
    VERB_RELOAD,
    VERB_EAT,
    VERB_CRAFT,
    VERB_DROP,
    VERB_GIVE,
    VERB_RESPAWN,
    VERB_LEAVE,
    VERB_JOIN,
    VERB_TELEPORT, /* From here on, not only for players. */
    VERB_DAMAGE,
    VERB_FREEZE,
    VERB_THAW,
    VERB_SOUND,
    VERB_COUNT
} Verb;

typedef struct {
    Verb verb;
    Who who;
    Moment first, last; /* When it may be done. */
    uint32_t every;     /* The least ticks between two times, or 0 to do it once. */
    bool waits;         /* Until `when` holds. */
    Check when;
    Spot spot;  /* From `to` or `target`. */
    Fix amount; /* Damage, or how far a sound carries. */
    Who by;     /* Damage. */
    bool open_doors;
    int64_t count;
    ItemId item; /* The weapon, or what to harvest; or NO_ID. */
} ScriptLine;

ScriptLine script_line_read(const Reader *reader, const Yaml *map);

const char *verb_name(Verb verb);
/* The keys of every line, and those that a verb adds besides `who`. They end with NULL. */
extern const char *const script_keys[];
const char *const *verb_keys(Verb verb);
