/* thought.h: one creature's turn, and how a word reads its arguments and runs its children. */
#pragma once
#include "ai/mind.h"

struct Thought {
    Ai *ai;
    World *world;
    Entity *self;
    Mind *mind;
    const Kind *kind;
    const Brain *brain;
    int32_t *scratch;  /* Its own, or its group's while the group's rules run. */
    uint32_t now;      /* Its own clock. */
    uint32_t work_now; /* For actions' timers. It stands still while they are interrupted. */
    Fix time_scale;
    bool deciding; /* Conditions that guard running work are checked only then. */
    bool entering; /* The conditions being tested belong to a node that is just starting. */
    const BrainNode *guard_passed; /* An `if` whose conditions have just been found to hold. */
    uint8_t level;                 /* Of the state whose rule or work this is. */

    /* What conditions have bound. */
    Ref it;
    EntityId enemy, threat;
    CharacterId player;

    ReasonId why[EVENT_MAX_REASONS];
    uint8_t why_count;
    ReasonId detail; /* A condition may leave a better reason here than its own name. */
};

/* Sets every member. Where it runs for each thought, this spares thought_begin's copy. */
void thought_set_up(Thought *thought, Ai *ai, Entity *creature);

static inline Thought thought_begin(Ai *ai, Entity *creature)
{
    Thought thought;
    thought_set_up(&thought, ai, creature);
    return thought;
}

static inline Group *thought_group(const Thought *thought)
{
    return &thought->ai->groups.items[thought->mind->group];
}

static inline Mover thought_mover(const Thought *thought)
{
    return thought->brain->opens_doors ? MOVER_DOOR_OPENER : MOVER_WALKER;
}

/* Asks for its work to be run again, or for a decision, within that many ticks. */
static inline void thought_act_in(Thought *thought, uint32_t ticks)
{
    thought->mind->act_at = MIN(thought->mind->act_at, thought->now + MAX(ticks, 1));
}

static inline void thought_decide_in(Thought *thought, uint32_t ticks)
{
    thought->mind->urgent_at = MIN(thought->mind->urgent_at, thought->now + MAX(ticks, 1));
}

/* Whether `waited` ticks are enough for the duration in an argument, at the brain's time scale.
 * If not, it asks for a decision when they will be. */
bool thought_waited(Thought *thought, uint32_t waited, const BrainArg *seconds);

/* For actions. `cell` holds the end of the timer, and starts it when it is 0. */
bool thought_timer_ended(Thought *thought, int32_t *cell, const BrainArg *seconds);

/* For actions: how much a rate a second has come to since the time in `cell`, which it updates. */
Fix thought_accrue(Thought *thought, int32_t *cell, const BrainArg *per_second);

/* Adds to the reasons for the next change of state. The oldest gives way. */
void thought_note(Thought *thought, ReasonId reason);

static inline bool arg_given(const BrainArg *arg)
{
    return arg->form != ARG_ABSENT;
}

Fix arg_computed(Thought *thought, const BrainArg *arg);

/* 0 when it is absent. */
static inline Fix arg_number(Thought *thought, const BrainArg *arg)
{
    if (arg->form == ARG_SETTING)
        return thought->kind->numbers[arg->value];
    return arg->form == ARG_LITERAL ? arg->value : arg_computed(thought, arg);
}

static inline uint32_t arg_ticks(Thought *thought, const BrainArg *arg)
{
    return world_ticks(thought->world, arg_number(thought, arg));
}

Ref arg_who(Thought *thought, const BrainArg *arg);

static inline Ref ref_place(Vec place)
{
    return (Ref){.exists = true, .place = place};
}

/* Nothing, for NULL. */
static inline Ref ref_entity(Entity *entity)
{
    return entity ? (Ref){true, entity->id, entity, entity->position, 0} : (Ref){0};
}

/* Whether it is a place, or an entity that is still there. */
static inline bool ref_present(Ref ref)
{
    return ref.exists && (!ref.id || (ref.entity && !(ref.entity->flags & ENTITY_DYING)));
}

/* The word's own scratch. For an action it is zero on starting. */
static inline int32_t *node_cells(const Thought *thought, const BrainNode *node)
{
    return thought->scratch + node->scratch + (node->word->run != NULL);
}

static inline bool node_running(const Thought *thought, const BrainNode *node)
{
    return node->word->run && thought->scratch[node->scratch];
}

/* Whether all hold, stopping at the first that does not. */
bool nodes_hold(Thought *thought, BrainNodes conditions);
/* The same, but it notes as reasons all of them if they hold, or else the one that failed. */
bool nodes_hold_noting(Thought *thought, BrainNodes conditions);
void nodes_apply(Thought *thought, BrainNodes effects);

/* Starts a tree or goes on with it. A condition or an effect ends at once. */
Status node_run(Thought *thought, const BrainNode *node);
/* Does nothing to a node that is not running. */
void node_abort(Thought *thought, const BrainNode *node);
