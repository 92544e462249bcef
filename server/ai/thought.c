#include "ai/thought.h"

#include <string.h>

#include "ai/groups.h"
#include "ai/slots.h"
#include "sim/doors.h"

void thought_set_up(Thought *thought, Ai *ai, Entity *creature)
{
    Mind *mind = ai_mind(ai, creature);
    bool directs = creature->role != ROLE_CREATURE;
    const Kind *kind = directs ? ai->world->def->rules : world_kind(ai->world, creature);
    const Entity *target = world_find(ai->world, creature->target);
    CharacterId player = target && target->role == ROLE_PLAYER ? target->part : NO_CHARACTER;
    uint32_t now =
        (mind_stopped(creature) ? mind->stopped_at : ai->world->tick) - mind->clock_behind;
    /* Member by member: for an initializer, gcc first clears it all with a slow instruction. */
    thought->ai = ai;
    thought->world = ai->world;
    thought->self = creature;
    thought->mind = mind;
    thought->kind = kind;
    thought->brain = kind->brain;
    thought->scratch = mind->cells + kind->brain->memory_cells;
    thought->now = now;
    thought->work_now = now - mind->suspended_ticks;
    thought->time_scale = FIX_ONE;
    thought->deciding = thought->entering = false;
    thought->guard_passed = NULL;
    thought->level = thought->why_count = 0;
    thought->it = (Ref){0};
    thought->enemy = thought->threat = NO_ENTITY;
    thought->player = directs ? ai->rules.now.player : player;
    memset(thought->why, 0, sizeof thought->why);
    thought->detail = 0;
}

bool thought_waited(Thought *thought, uint32_t waited, const BrainArg *seconds)
{
    uint32_t needed =
        world_ticks(thought->world, fix_mul(arg_number(thought, seconds), thought->time_scale));
    if (waited < needed)
        thought_decide_in(thought, needed - waited);
    return waited >= needed;
}

bool thought_timer_ended(Thought *thought, int32_t *cell, const BrainArg *seconds)
{
    if (*cell == 0)
        *cell = (int32_t)(thought->work_now + arg_ticks(thought, seconds));
    uint32_t ends_at = (uint32_t)*cell;
    if (thought->work_now < ends_at)
        thought_act_in(thought, ends_at - thought->work_now);
    return thought->work_now >= ends_at;
}

Fix thought_accrue(Thought *thought, int32_t *cell, const BrainArg *per_second)
{
    int64_t ticks = *cell ? thought->work_now - (uint32_t)*cell : 0;
    *cell = (int32_t)thought->work_now;
    Fix rate = arg_number(thought, per_second);
    return rate ? fix_saturate(rate * ticks / thought->world->defs->tick_rate) : 0;
}

void thought_note(Thought *thought, ReasonId reason)
{
    if (thought->why_count == EVENT_MAX_REASONS)
        memmove(thought->why, thought->why + 1, --thought->why_count * sizeof reason);
    thought->why[thought->why_count++] = reason;
}

Fix arg_computed(Thought *thought, const BrainArg *arg)
{
    if (arg->form == ARG_SLOT)
        return slot_number(thought, arg->slot);
    return arg->form == ARG_NODES ? arg->nodes.items->word->value(thought, arg->nodes.items) : 0;
}

/* Whoever a condition bound, or else the nearest that it detects of those factions. */
static Ref bound_or_nearest(const Thought *thought, EntityId bound, uint32_t factions)
{
    const Mind *mind = thought->mind;
    for (uint32_t i = 0; !bound && i < mind->percept_count; i++)
        if (factions >> mind->percepts[i].faction & 1)
            bound = mind->percepts[i].id;
    return ref_entity(world_find(thought->world, bound));
}

static Ref source_of(const Thought *thought, Happening happening)
{
    if (!(thought->mind->happenings >> happening & 1))
        return (Ref){0};
    const Happened *happened = &thought->mind->happened[happening];
    /* Its place stays where the thing happened, wherever the source has got to since. */
    Ref source = ref_entity(world_find(thought->world, happened->source));
    source.exists = true;
    source.place = happened->place;
    return source;
}

Ref arg_who(Thought *thought, const BrainArg *arg)
{
    if (arg->form != ARG_SUBJECT)
        return arg->form == ARG_SLOT ? slot_read(thought, arg->slot) : (Ref){0};
    const Travel *travel = &thought->mind->travel;
    switch ((Subject)arg->value) {
    case SUBJECT_SELF:
        return ref_entity(thought->self);
    case SUBJECT_IT:
        /* An earlier effect, such as a reset, may have removed it. */
        if (thought->it.entity && thought->it.entity->id != thought->it.id)
            thought->it.entity = NULL;
        return thought->it;
    case SUBJECT_ENEMY:
        return bound_or_nearest(thought, thought->enemy, thought->kind->hunts);
    case SUBJECT_THREAT:
        return bound_or_nearest(thought, thought->threat, thought->kind->fears);
    case SUBJECT_POST:
        return ref_place(thought->mind->post);
    case SUBJECT_GROUP_MIDDLE:
        return ref_place(group_middle(thought->ai, thought_group(thought)));
    case SUBJECT_PLAYER:
        return thought->player == NO_CHARACTER
                   ? (Ref){0}
                   : ref_entity(world_find(thought->world,
                                           thought->world->characters.items[thought->player].body));
    case SUBJECT_DOOR:
        return ref_entity(door_at(thought->world, travel->door));
    default:
        return source_of(thought, (Happening)(arg->value - SUBJECT_HIT));
    }
}

bool nodes_hold(Thought *thought, BrainNodes conditions)
{
    for (uint32_t i = 0; i < conditions.count; i++)
        if (!conditions.items[i].word->test(thought, &conditions.items[i]))
            return false;
    return true;
}

bool nodes_hold_noting(Thought *thought, BrainNodes conditions)
{
    ReasonId reasons[EVENT_MAX_REASONS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < conditions.count; i++) {
        const BrainNode *node = &conditions.items[i];
        thought->detail = node->yes;
        if (!node->word->test(thought, node)) {
            thought_note(thought, node->no);
            return false;
        }
        if (count < EVENT_MAX_REASONS)
            reasons[count++] = thought->detail;
    }
    for (uint32_t i = 0; i < count; i++)
        thought_note(thought, reasons[i]);
    return true;
}

void nodes_apply(Thought *thought, BrainNodes effects)
{
    for (uint32_t i = 0; i < effects.count; i++)
        effects.items[i].word->apply(thought, &effects.items[i]);
}

static Status run_at_once(Thought *thought, const BrainNode *node)
{
    if (!node->word->test) {
        node->word->apply(thought, node);
        return STATUS_DONE;
    }
    thought->entering = true;
    bool held = nodes_hold_noting(thought, (BrainNodes){node, 1});
    thought->entering = false;
    return held ? STATUS_DONE : STATUS_FAILED;
}

/* Returns whether it has any. */
static bool abort_children(Thought *thought, const BrainNode *node)
{
    bool any = false;
    for (uint32_t i = 0; node->word->params[i].name; i++) {
        ParamType type = node->word->params[i].type;
        if (type != PARAM_TREE && type != PARAM_TREES)
            continue;
        any = true;
        for (uint32_t child = 0; child < node->args[i].nodes.count; child++)
            node_abort(thought, &node->args[i].nodes.items[child]);
    }
    return any;
}

static bool end(Thought *thought, const BrainNode *node)
{
    bool has_children = abort_children(thought, node);
    if (node->word->finish)
        node->word->finish(thought, node);
    thought->scratch[node->scratch] = 0;
    return has_children;
}

Status node_run(Thought *thought, const BrainNode *node)
{
    const Word *word = node->word;
    if (!word->run)
        return run_at_once(thought, node);
    int32_t *cells = thought->scratch + node->scratch;
    if (!cells[0]) {
        cells[0] = 1;
        memset(cells + 1, 0, word->scratch_cells * sizeof *cells);
    }
    Status status = word->run(thought, node);
    if (status != STATUS_RUNNING && !end(thought, node))
        thought_note(thought, status == STATUS_DONE ? node->yes : node->no);
    return status;
}

void node_abort(Thought *thought, const BrainNode *node)
{
    if (node_running(thought, node))
        end(thought, node);
}
