/* mind.h: what the brains of one world keep: a Mind for each creature, and its Group. */
#pragma once
#include "ai/word.h"
#include "sim/world.h"

/* Something that happened to a creature, kept until its next decision. */
typedef enum {
    HAPPENING_HIT,
    HAPPENING_SOUND,
    HAPPENING_TOUCH,
    HAPPENING_NEAR_MISS,
    HAPPENING_MATE_DIED,
    HAPPENING_COUNT
} Happening;

typedef struct {
    EntityId source; /* The latest's, as is the place. */
    Vec place;
    Fix amount; /* Summed: the damage of hits, and for the rest how many there were. */
} Happened;

#define MIND_PERCEPTS 6

/* Someone whom it hunts or fears, and has lately seen, heard or felt. */
typedef struct {
    EntityId id;
    Vec place;           /* Where they were last sensed. */
    uint32_t sensed_at;  /* And when. */
    uint32_t seen_since; /* The start of unbroken sight. */
    uint8_t faction;
    bool seen;
    bool saw_hide; /* It watched them get into the hiding place where they still are. */
} Percept;

typedef enum {
    TRAVEL_RESTING,
    TRAVEL_WAITING, /* For a path. */
    TRAVEL_MOVING,
    TRAVEL_BLOCKED, /* By the closed door at `door`. */
    TRAVEL_THROWN,  /* Knocked back or leaping: its leg follows no path. */
    TRAVEL_ADRIFT,  /* It has stopped somewhere that is not its own to rest on. */
} TravelPhase;

typedef struct {
    uint8_t phase; /* A TravelPhase. */
    uint8_t gait;
    uint8_t next;    /* The point of the path that it is making for. */
    bool wanted;     /* An action asked for this trip in the latest thought. */
    bool settling;   /* The trip is only to a cell to rest on. */
    bool holds_rest; /* `rest` is reserved for it. */
    bool winded;
    bool straight; /* It leaves the grid's eight directions where the way is clear. */
    uint32_t leg_ends_at;
    Fix stamina;
    uint32_t stamina_at;
    Cell asked, goal; /* What an action asked for, and the cell that was to be had. */
    Cell reached;     /* The cell of the path where its present leg ends. */
    Cell rest, door;
    NavPath path;
} Travel;

/* Two creatures that have met head-on. */
typedef struct {
    EntityId other;
    uint32_t until;
    bool yields;
} Meeting;

#define NO_SLOT UINT32_MAX
#define NO_RULE 0xff

/* Its times are ticks of its own clock, which stands still while it is frozen or asleep. */
typedef struct {
    EntityId id;
    uint32_t clock_behind; /* Its clock is the world's tick less this. */
    uint32_t sense_at, decide_at, urgent_at, act_at;
    uint32_t decisions;
    uint32_t group;
    int32_t *cells; /* Its brain's memory, then its scratch. */
    Rng rng;
    uint8_t state;       /* The leaf, or STATE_NONE before its first thought. */
    uint8_t work_status; /* A Status. */
    uint8_t interrupt;   /* The one that is running, or NO_RULE. */
    uint8_t atomic;      /* How many running nodes cannot be aborted. */
    uint8_t happenings;  /* 1 << Happening, for each. */
    uint8_t percept_count;
    Angle post_facing;
    Fix morale;
    bool has_shown_state;
    bool interrupt_in_doubt; /* The state has changed under it. */
    uint32_t acted_at;
    uint32_t suspended_ticks; /* The time for which interrupts have held up its states' work. */
    uint32_t entered_at[BRAIN_MAX_STATE_DEPTH]; /* For each level of its state, from the top. */
    uint32_t next_mate;                         /* A slot, or NO_SLOT. */
    uint32_t strike_ready_at, step_sound_at;
    uint32_t glance_until; /* Till then it does not turn to face the way that it walks. */
    Meeting meeting;
    Travel travel;
    Percept percepts[MIND_PERCEPTS]; /* Nearest first, as of the last look. */

    /* Most thoughts read none of the rest. */
    uint16_t rank; /* In its group, as last sorted. */
    Vec post;
    Route route, alert_route;
    uint32_t stopped_at; /* The world's tick when it was frozen or fell asleep. */
    Leg stopped_leg;
    Happened happened[HAPPENING_COUNT];
} Mind;

/* A pack, a herd or a squad. A creature alone is a group of one. */
typedef struct {
    const Brain *brain; /* NULL in an unused entry. */
    int32_t *cells;     /* The brain's group memory, then its group scratch. */
    uint32_t first;     /* A slot, or NO_SLOT. */
    uint32_t alive, start_size;
    uint32_t running;                  /* Members who are neither frozen nor asleep. */
    uint32_t clock_behind, stopped_at; /* Its clock stands still while none is running. */
    uint32_t lost_at;                  /* The world's tick of the latest death. */
    bool retired;                      /* Its spawner will not replace it. */
    uint32_t serial;                   /* Never used again, not even by its replacement. */
    bool kept;                         /* A spawner holds on to it, even when it is empty. */
} Group;

/* A candidate of `pick`, or what a slot or a subject stands for. */
typedef struct {
    bool exists;     /* There is a place. */
    EntityId id;     /* It is an entity, which may have gone. */
    Entity *entity;  /* That entity, if it is still there. */
    Vec place;       /* The entity's position, or the last that it had. */
    uint32_t detail; /* For a mimic spot, 1 + its index. */
} Ref;

typedef struct {
    Ref ref;
    int64_t order;
} Candidate;

enum { FEATURE_POINT_OF_INTEREST = 1, FEATURE_MIMIC_SPOT = 2 };

typedef struct {
    uint32_t alive, most;
} Headcount;

typedef enum {
    TRIGGER_NONE,
    TRIGGER_ENTERED,
    TRIGGER_EXITED,
    TRIGGER_USED,
    TRIGGER_DIED,
    TRIGGER_HARVESTED,
    TRIGGER_JOINED,
    TRIGGER_FLAG,
    TRIGGER_PLAYER_FLAG
} TriggerType;

/* Something that a world's rules get a decision for. */
typedef struct {
    TriggerType type;
    CharacterId player;
    uint16_t what; /* A label, a kind, an item or a flag. */
    EntityId thing;
    Vec at;
} Trigger;

/* Creatures to make once no thought is running. With no marker: all are to start afresh. */
typedef struct {
    const Marker *at;
    KindId kind;
    uint32_t count;
} Order;

typedef struct {
    EntityId director;
    Trigger now;
    ARRAY(Trigger) triggers;
    ARRAY(Order) orders;
    uint32_t events_read;
    ReasonId last_fired;
    uint16_t *marker_labels; /* By marker. */
    Table label_by_cell;
    Indexes zones;            /* The markers of those that some brain mentions. */
    ARRAY(Cell) player_cells; /* By character: where the zones last had them. */
} Rules;

typedef struct Ai {
    World *world;
    Mind *minds;    /* By slot. */
    uint32_t *wake; /* By slot: the world's tick of its next thought, or 0 for none. */
    Indexes due;    /* Scratch: the slots that think in this step. */
    ARRAY(Group) groups;
    Indexes free_groups;
    uint32_t groups_made;
    Headcount factions[FACTION_MAX];
    int32_t *world_cells;
    Rules rules;

    /* A bit a cell, in strips like the grid's marks: some creature rests there, or is on its way.
     */
    uint32_t *rests;
    Table claims;   /* From a cell's index to the EntityId that has claimed it. */
    Space features; /* Mimic spots in their order, then points of interest. */
    Fix longest_touch, longest_sight;
    /* By faction: those with a kind that hunts or fears it, and can hear, or can feel. */
    uint32_t heard_by[FACTION_MAX], felt_by[FACTION_MAX];
    uint32_t events_noticed;
    uint64_t minds_made;
    ARRAY(Candidate) candidates;

    Arena blocks;       /* For every `cells`. */
    void **free_blocks; /* A list for each size. */
} Ai;

static inline Mind *ai_mind(const Ai *ai, const Entity *creature)
{
    return &ai->minds[entity_slot(creature->id)];
}

static inline bool mind_stopped(const Entity *creature)
{
    return creature->flags & (ENTITY_FROZEN | ENTITY_ASLEEP | ENTITY_HELD);
}

/* Zeroed. */
int32_t *ai_take_cells(Ai *ai, uint32_t count);
void ai_return_cells(Ai *ai, int32_t *cells, uint32_t count);
