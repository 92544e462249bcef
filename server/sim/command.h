/* command.h: everything that reaches a world from outside. A step applies its commands in the
 * order given, and checks each, so one that is stale or impossible does no harm. */
#pragma once
#include "defs/world_def.h"
#include "sim/saved.h"

/* The numbers go on the wire. */
typedef enum {
    ACTION_STRIKE,
    ACTION_SHOOT,
    ACTION_USE, /* Opens or shuts a door; gets into or out of a hiding place. */
    ACTION_HARVEST,
    ACTION_RESPAWN,
    ACTION_HIDE,
    ACTION_UNHIDE,
    ACTION_RELOAD,
    ACTION_EAT, /* Or applies: a bandage is eaten too. */
    ACTION_CRAFT,
    ACTION_DROP,
    ACTION_GIVE,
    ACTION_COUNT
} ActionType;

/* How an action or a join ended. The numbers go on the wire. */
typedef enum {
    OUTCOME_DONE,
    OUTCOME_MISSED,
    OUTCOME_TOO_SOON,
    OUTCOME_TOO_FAR, /* Or behind a wall. */
    OUTCOME_GONE,    /* The thing or the item is not there. */
    OUTCOME_DEAD,
    OUTCOME_ALIVE,
    OUTCOME_HELD,
    OUTCOME_HIDDEN,
    OUTCOME_NO_WEAPON,
    OUTCOME_NO_AMMO,
    OUTCOME_BLOCKED, /* Someone is in the doorway, or the hiding place is a disguise. */
    OUTCOME_FULL,
    OUTCOME_NAME_TAKEN,
    OUTCOME_UNKNOWN, /* No such action. */
    OUTCOME_RELOADING,
    OUTCOME_UNUSABLE, /* The item cannot be eaten, or has no recipe. */
    OUTCOME_NO_NEED,
    OUTCOME_LACKING,    /* An ingredient. */
    OUTCOME_NO_STATION, /* The recipe needs a campfire or the like in reach. */
    OUTCOME_LENT,       /* It came with the starting kit. */
    OUTCOME_LOCKED,
    OUTCOME_COUNT
} Outcome;

const char *action_name(ActionType action);
const char *outcome_name(Outcome outcome);

typedef struct {
    /* It must be above the character's last_action, or the action is ignored as a repeat.
     * 0 is always taken, and leaves last_action alone. */
    uint64_t number;
    ActionType type;
    Angle aim;
    EntityId
        target; /* Use, hide, harvest, give: the thing, or NO_ENTITY for the nearest in reach. */
    bool target_gone; /* The client named a thing that is no longer there. */
    ItemId item; /* The weapon, or what to harvest, eat, make, drop or give. NO_ID leaves the choice
                    to the world. */
    int32_t count; /* Drop, give: how many, or 0 for as many as a harvest takes. */
    /* The tick that the client was drawing. Attacks are judged by where others stood then, up
     * to 250 ms back. 0 is now. */
    uint32_t seen_tick;
} Action;

typedef enum {
    COMMAND_RESTORE, /* Only as the first command of the first step. */
    COMMAND_JOIN,    /* Answered by EVENT_JOINED. It takes over a body that is still there. */
    COMMAND_LEAVE,
    COMMAND_INPUT, /* One a character counts in each step. With none, they stand still. */
    COMMAND_ACT,   /* Answered by EVENT_ACTED, unless it is a repeat. */
    COMMAND_SPAWN, /* Answered by EVENT_SPAWNED. */
    COMMAND_TELEPORT,
    COMMAND_DAMAGE,
    COMMAND_FREEZE,
    COMMAND_THAW,
    COMMAND_SOUND,
    COMMAND_GIVE,
    COMMAND_VANISH, /* Ends a player's life with no corpse, and no wait before a respawn. */
    COMMAND_GRANT,  /* As give, for a character who may be away or dead. What is lent stays. */
    COMMAND_SET_FLAG,
    COMMAND_PLACE,      /* As teleport, for a living character who may be away. */
    COMMAND_FREEZE_ALL, /* The creatures that there are. */
    COMMAND_THAW_ALL,
} CommandType;

typedef struct {
    CommandType type;
    uint32_t tag;          /* The sender's own. The event that answers carries it back. */
    CharacterId character; /* Leave, input, act, grant, place; set flag, or NO_CHARACTER. */
    EntityId entity;       /* Teleport, damage, freeze, thaw, give, vanish. */
    union {
        const SavedWorld *restore;
        struct {
            char name[NAME_MAX_BYTES + 1];
            uint8_t secret_hash[SECRET_HASH_BYTES]; /* It must equal that of the first join. */
            bool guest;
            bool invulnerable;
            bool placed; /* At `at`, and not at a spawn or where they left. */
            Cell at;
        } join;
        struct {
            bool at_once; /* Otherwise the body lingers. */
        } leave;
        struct {
            uint32_t number;
            WalkerInput move;
            Angle aim;
        } input;
        Action act;
        struct {
            KindId kind;
            Cell at;
            Angle facing;
            Fix health;     /* 0 for the kind's. */
            uint32_t group; /* Those spawned in one step with one number are a group. 0: alone. */
            Route route, alert_route; /* Their points must outlive the world. */
        } spawn;
        Cell teleport;
        struct {
            Fix amount;
            EntityId by;
        } damage;
        struct {
            Cell at;
            Fix carries;
        } sound;
        Stack give; /* A negative count takes away. */
        struct {
            uint16_t index;
            Fix value;
        } flag;
    };
} Command;
