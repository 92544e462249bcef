/* event.h: what happened in a step. Brains, clients, the trace and metrics all read this one
 * stream. It holds everything, secrets too: the view decides who may know what. */
#pragma once
#include "sim/command.h"

typedef enum {
    EVENT_JOINED,    /* `answer`. When refused, `character` is NO_CHARACTER. */
    EVENT_LEFT,      /* A character left the world without dying. */
    EVENT_ACTED,     /* `answer`; `other` is whoever was hit or what was used. */
    EVENT_SPAWNED,   /* A creature or a player's body. `who` is nobody if a command was refused. */
    EVENT_STATE,     /* `state`, of a creature. */
    EVENT_HIT,       /* `amount`: `who` was struck by `other`, if by anyone. */
    EVENT_SHOT,      /* `end`: `who` fired from `at`, and hit `other` if anyone. */
    EVENT_DIED,      /* `corpse`: `who` is gone, killed by `other` if by anyone. */
    EVENT_DOOR,      /* `door`: `who` did it to the door `other`, which is at `at`. */
    EVENT_ITEM,      /* `item`: `who` gained or lost some. A move is two of these. */
    EVENT_CUE,       /* `cue` */
    EVENT_SOUND,     /* `sound`, made by `who` if by anyone. */
    EVENT_HID,       /* `who` got into the hiding place `other`. */
    EVENT_FLAG,      /* `flag`: of `character`, or with NO_CHARACTER of the world. */
    EVENT_ANNOUNCE,  /* `text`: for `character`, or with NO_CHARACTER for all. */
    EVENT_OBJECTIVE, /* `text`, which is now the world's `objective`. */
    EVENT_RULE,      /* `rule`: one of the world's fired, about `character` if anyone. `who` is the
                        director, as in its EVENT_STATE. */
    EVENT_RULES_OVERRAN, /* `rule.name`: the last to fire before the rest were dropped. */
    EVENT_TELEPORTED,    /* `at` is where `who` was. */
} EventType;

typedef enum {
    DOOR_DID_BANG,
    DOOR_DID_OPEN,
    DOOR_DID_CLOSE,
    DOOR_DID_LOCK,
    DOOR_DID_UNLOCK
} DoorDeed;

/* Why items were made, moved or destroyed. */
typedef enum {
    CAUSE_LOOT,
    CAUSE_KIT, /* Handed out on spawning, or taken back on death. */
    CAUSE_DEATH,
    CAUSE_HARVEST,
    CAUSE_SPENT,
    CAUSE_ROT,
    CAUSE_LEFT, /* A guest, or a creature whose time of day was over, took them out of the world. */
    CAUSE_GRANT, /* By a command. */
    CAUSE_EATEN,
    CAUSE_CRAFT,
    CAUSE_DROP,
    CAUSE_GIVE,
    CAUSE_RULE,
    CAUSE_BRIDGE,   /* By the operator's own backend. */
    CAUSE_RESTORED, /* These make no event. */
    CAUSE_COUNT
} ItemCause;

const char *cause_name(ItemCause cause);

#define EVENT_MAX_REASONS 6

typedef struct {
    EventType type;
    EntityId who, other;           /* Either may be gone by the end of the step. */
    uint32_t who_wire, other_wire; /* Their wire ids at the time, or 0. */
    CharacterId character;         /* Who's, or NO_CHARACTER. */
    CharacterId other_character;
    KindId kind; /* Who's, or NO_ID. */
    Vec at;      /* Where `who` was, unless said otherwise. */
    union {
        struct {
            uint32_t tag;
            Outcome outcome;
            uint64_t number; /* Of the action. */
            ActionType action;
        } answer; /* EVENT_SPAWNED has the tag and the outcome too. */
        struct {
            StateId from, to; /* `from` is NO_ID for the first. */
            ReasonId why[EVENT_MAX_REASONS];
            uint8_t why_count;
        } state;
        struct {
            ReasonId name; /* NO_ID when it has none. */
            ReasonId why[EVENT_MAX_REASONS];
            uint8_t why_count;
        } rule;
        struct {
            uint16_t index;
            Fix value;
        } flag;
        uint32_t text; /* Where it starts in the world's `texts`. */
        Fix amount;
        Vec end;
        EntityId corpse;
        DoorDeed door;
        struct {
            ItemId item;
            int32_t count;
            ItemCause cause;
        } item;
        struct {
            CueId id;
            Fix seconds, height; /* How long it lasts and, for a leap, how high; or 0. */
            bool implied;        /* A client can tell it from the entity's record: steps. */
        } cue;
        struct {
            CueId cue;
            Fix carries;
        } sound;
    };
} Event;

/* What a step altered that is stored. Places and vitals change all the time and are not listed. */
typedef struct {
    enum {
        CHANGE_CHARACTER,   /* Made, died, respawned or left, or its items changed. No guests. */
        CHANGE_CORPSE,      /* Made, or its items changed. It may be gone by the step's end. */
        CHANGE_CORPSE_GONE, /* Emptied or rotted. */
        CHANGE_PROGRESS,    /* The world's flags, locks, objective or the state of its rules. */
    } type;
    CharacterId character;
    EntityId corpse;
    uint64_t record; /* The corpse's. */
    bool rotted;
} Change;
