#include "ai/interpreter.h"

#include <string.h>

#include "ai/groups.h"
#include "ai/senses.h"
#include "ai/slots.h"
#include "ai/travel.h"
#include "sim/entities.h"

/* A state and its ancestors, outermost first. */
typedef struct {
    uint8_t states[BRAIN_MAX_STATE_DEPTH];
    uint8_t depth;
} Lineage;

/* It is not returned, since loading whole what was just stored byte by byte stalls. */
static void trace_lineage(const Brain *brain, uint8_t state, Lineage *lineage)
{
    uint8_t depth = 0;
    for (uint8_t at = state; at != STATE_NONE; at = brain->states[at].parent)
        depth++;
    *lineage = (Lineage){.depth = depth};
    for (; depth > 0; state = brain->states[state].parent)
        lineage->states[--depth] = state;
}

static void report_state(Thought *thought, StateId state, Mood mood)
{
    Entity *self = thought->self;
    if (thought->why_count == 0)
        thought_note(thought, REASON_ALWAYS);
    Event *event = event_add(thought->world, EVENT_STATE, self, NULL);
    event->state.from = thought->mind->has_shown_state ? self->state : NO_ID;
    event->state.to = state;
    event->state.why_count = thought->why_count;
    memcpy(event->state.why, thought->why, sizeof thought->why);
    thought->why_count = 0;
    thought->mind->has_shown_state = true;
    self->state = state;
    self->mood = (uint8_t)mood;
    /* Under a disguise nothing that clients see has changed, and nothing may seem to. */
    if (!entity_disguised(self))
        entity_touch(thought->world, self);
}

void interpreter_show_state(Thought *thought, StateId state, Mood mood)
{
    if (!thought->mind->has_shown_state || thought->self->state != state ||
        thought->self->mood != mood)
        report_state(thought, state, mood);
}

static bool applies(const Thought *thought, const BrainRule *rule)
{
    uint8_t state = thought->mind->state;
    return state == STATE_NONE ? rule->from == UINT64_MAX : rule->from >> state & 1;
}

/* If its conditions hold, it leaves them as the reasons, and their subjects bound. */
static bool matches(Thought *thought, const BrainRule *rule)
{
    bool cools = arg_given(&rule->cooldown);
    int32_t *ready_at = cools ? &thought->mind->cells[rule->cooldown_cell] : NULL;
    if (!applies(thought, rule) || (cools && thought->now < (uint32_t)*ready_at))
        return false;
    thought->enemy = thought->threat = NO_ENTITY;
    thought->why_count = 0;
    if (!nodes_hold_noting(thought, rule->when))
        return false;
    if (cools)
        *ready_at = (int32_t)(thought->now + arg_ticks(thought, &rule->cooldown));
    return true;
}

/* The state that a rule's `to` means. It leaves the reasons and the subjects as they were. */
static uint8_t destination(const Thought *thought, uint8_t to)
{
    const Brain *brain = thought->brain;
    if (to != STATE_HOME)
        return to;
    Thought aside = *thought;
    for (uint32_t i = 0; i < brain->home.count; i++)
        if (nodes_hold(&aside, brain->home.items[i].when))
            return brain->home.items[i].to;
    return brain->initial == STATE_HOME ? 0 : brain->initial;
}

static void end_interrupt(Thought *thought)
{
    Mind *mind = thought->mind;
    node_abort(thought, thought->brain->interrupts.items[mind->interrupt].work);
    mind->interrupt = NO_RULE;
}

static void leave_states(Thought *thought, uint8_t kept_levels)
{
    const Brain *brain = thought->brain;
    Lineage from;
    trace_lineage(brain, thought->mind->state, &from);
    if (from.depth && brain->states[thought->mind->state].work)
        node_abort(thought, brain->states[thought->mind->state].work);
    for (uint8_t level = from.depth; level-- > kept_levels;)
        nodes_apply(thought, brain->states[from.states[level]].exit);
}

/* States that enclose both the old one and `to` stay as they are. `to` itself always starts
 * afresh. The order is: exits, the rule's effects, entries. */
static void change_state(Thought *thought, uint8_t to, BrainNodes effects)
{
    const Brain *brain = thought->brain;
    Mind *mind = thought->mind;
    Lineage from, next;
    trace_lineage(brain, mind->state, &from);
    trace_lineage(brain, to, &next);
    uint8_t kept = 0;
    while (kept < from.depth && kept + 1 < next.depth && from.states[kept] == next.states[kept])
        kept++;
    while (brain->states[to].initial != STATE_NONE)
        to = next.states[next.depth++] = brain->states[to].initial;

    leave_states(thought, kept);
    nodes_apply(thought, effects);
    mind->state = to;
    mind->work_status = STATUS_RUNNING;
    if (mind->interrupt != NO_RULE && !applies(thought, &brain->interrupts.items[mind->interrupt]))
        end_interrupt(thought);
    mind->interrupt_in_doubt = mind->interrupt != NO_RULE;
    if (brain->states[to].name != NO_ID)
        report_state(thought, brain->states[to].name, brain->states[to].mood);
    if (brain->states[to].senseless)
        mind->percept_count = 0;
    for (uint8_t level = kept; level < next.depth; level++) {
        const BrainState *state = &brain->states[next.states[level]];
        memset(thought->scratch + state->scratch, 0,
               (size_t)(state->scratch_end - state->scratch) * sizeof(int32_t));
        mind->entered_at[level] = thought->now;
        thought->level = level;
        nodes_apply(thought, state->enter);
    }
}

static void report_rule(Thought *thought, const BrainRule *rule)
{
    if (thought->self->role == ROLE_CREATURE)
        return;
    Event *event = event_add(thought->world, EVENT_RULE, thought->self, NULL);
    event->character = thought->player;
    event->rule.name = thought->ai->rules.last_fired = rule->name;
    event->rule.why_count = thought->why_count;
    memcpy(event->rule.why, thought->why, sizeof thought->why);
}

static bool is_in(const Lineage *lineage, uint8_t state)
{
    for (uint8_t level = 0; level < lineage->depth; level++)
        if (lineage->states[level] == state)
            return true;
    return false;
}

/* `already_in` is given for the rules of `any`, which do not lead where it already is. */
static bool take_transition(Thought *thought, BrainRules rules, const Lineage *already_in)
{
    for (const BrainRule *rule = rules.items; rule != rules.items + rules.count; rule++) {
        if (!applies(thought, rule) ||
            (already_in && !rule->restart && is_in(already_in, destination(thought, rule->to))))
            continue;
        if (matches(thought, rule)) {
            report_rule(thought, rule);
            change_state(thought, destination(thought, rule->to), rule->then);
            return true;
        }
    }
    return false;
}

static void react(Thought *thought, BrainRules rules)
{
    for (uint32_t i = 0; i < rules.count; i++) {
        if (!matches(thought, &rules.items[i]))
            continue;
        report_rule(thought, &rules.items[i]);
        nodes_apply(thought, rules.items[i].then);
    }
}

/* Whichever member decides first when one is due runs it, as `self`. */
static void run_group_rules(Thought *thought)
{
    const BrainRules *rules = &thought->brain->group_rules;
    if (rules->count == 0)
        return;
    const Group *group = thought_group(thought);
    uint32_t now = thought->world->tick - group->clock_behind;
    for (const BrainRule *rule = rules->items; rule != rules->items + rules->count; rule++) {
        if (arg_given(&rule->cooldown) && now < (uint32_t)group->cells[rule->cooldown_cell])
            continue;
        if (arg_given(&rule->cooldown))
            group->cells[rule->cooldown_cell] =
                (int32_t)(now + arg_ticks(thought, &rule->cooldown));
        Thought shared = *thought;
        shared.scratch = group->cells + thought->brain->group_memory_cells;
        shared.entering = true;
        /* It is tried again at its own rate, so its timers must not hurry this member. */
        uint32_t urgent_at = thought->mind->urgent_at;
        if (nodes_hold(&shared, rule->when))
            nodes_apply(&shared, rule->then);
        thought->mind->urgent_at = urgent_at;
    }
}

static void apply_modifiers(Thought *thought)
{
    const BrainRules *modifiers = &thought->brain->modifiers;
    Fix scale = FIX_ONE;
    for (uint32_t i = 0; i < modifiers->count; i++)
        if (matches(thought, &modifiers->items[i]))
            scale = fix_mul(scale, arg_number(thought, &modifiers->items[i].time_scale));
    thought->time_scale = scale;
}

/* Returns whether the state changed. */
static bool decide(Thought *thought)
{
    const Brain *brain = thought->brain;
    Mind *mind = thought->mind;
    Lineage lineage;
    trace_lineage(brain, mind->state, &lineage);
    uint8_t innermost = (uint8_t)(lineage.depth - 1);
    thought->deciding = true;
    thought->level = innermost;
    mind->decisions++;
    mind->urgent_at = UINT32_MAX;
    apply_modifiers(thought);
    run_group_rules(thought);

    react(thought, brain->reactions);
    for (thought->level = 0; thought->level < lineage.depth; thought->level++)
        react(thought, brain->states[lineage.states[thought->level]].reactions);

    thought->level = innermost;
    bool changed = !mind->atomic && take_transition(thought, brain->any, &lineage);
    for (uint8_t level = 0; !mind->atomic && !changed && level < lineage.depth; level++) {
        thought->level = level;
        changed = take_transition(thought, brain->states[lineage.states[level]].transitions, NULL);
    }
    if (!changed)
        thought->level = innermost;
    return changed;
}

static void start_interrupt(Thought *thought)
{
    const BrainRules *interrupts = &thought->brain->interrupts;
    Mind *mind = thought->mind;
    for (uint8_t i = 0; i < interrupts->count && mind->interrupt == NO_RULE && !mind->atomic; i++)
        if (matches(thought, &interrupts->items[i]))
            mind->interrupt = i;
}

/* Returns whether it is still running. */
static bool run_interrupt(Thought *thought)
{
    Mind *mind = thought->mind;
    if (mind->interrupt == NO_RULE)
        return false;
    thought->work_now = thought->now;
    Status status = node_run(thought, thought->brain->interrupts.items[mind->interrupt].work);
    thought->work_now = thought->now - mind->suspended_ticks;
    if (status != STATUS_RUNNING) {
        mind->interrupt = NO_RULE;
        travel_update(thought);
    }
    return status == STATUS_RUNNING;
}

/* Returns whether it has just ended. */
static bool run_work(Thought *thought)
{
    Mind *mind = thought->mind;
    const BrainState *state = &thought->brain->states[mind->state];
    if (!state->work || mind->work_status != STATUS_RUNNING)
        return false;
    Status status = node_run(thought, state->work);
    if (state->name != NO_ID)
        mind->work_status = (uint8_t)status;
    else if (status != STATUS_RUNNING && node_run(thought, state->work) != STATUS_RUNNING)
        thought_act_in(thought, 1);
    return mind->work_status != STATUS_RUNNING;
}

/* Returns whether the state's work has just ended. */
static bool act(Thought *thought)
{
    Mind *mind = thought->mind;
    mind->act_at = UINT32_MAX;
    mind->travel.wanted = false;
    if (mind->interrupt != NO_RULE)
        mind->suspended_ticks += thought->now - mind->acted_at;
    mind->acted_at = thought->now;
    thought->work_now = thought->now - mind->suspended_ticks;
    if (mind->interrupt_in_doubt) {
        /* It goes on only if the new state's work runs into the same thing: the same door, say. */
        mind->interrupt_in_doubt = false;
        bool ended = run_work(thought);
        if (!nodes_hold(thought, thought->brain->interrupts.items[mind->interrupt].when))
            end_interrupt(thought);
        run_interrupt(thought);
        return ended;
    }
    if (thought->deciding)
        start_interrupt(thought);
    thought->why_count = 0;
    if (!mind->has_shown_state)
        thought_note(thought, REASON_SPAWNED);
    return !run_interrupt(thought) && run_work(thought);
}

/* Moves a periodic deadline on. The first is spread by slot, so that the work is even. */
static bool due(const Thought *thought, uint32_t *at, KindNumber every)
{
    if (thought->now < *at)
        return false;
    uint32_t period = MAX(world_ticks(thought->world, thought->kind->numbers[every]), 1);
    *at = thought->now + (*at ? period : 1 + entity_slot(thought->self->id) % period);
    return true;
}

static void forget_happenings(Thought *thought)
{
    thought->mind->happenings = 0;
    if (thought->self->role != ROLE_CREATURE)
        thought->ai->rules.now.type = TRIGGER_NONE;
}

static void decide_and_act(Thought *thought, bool deciding)
{
    Mind *mind = thought->mind;
    bool was_blocked = mind->travel.phase == TRAVEL_BLOCKED;
    bool changed = deciding && decide(thought);
    bool ended = act(thought);
    if (deciding)
        forget_happenings(thought);
    if (!ended && (was_blocked || mind->travel.phase != TRAVEL_BLOCKED))
        return;
    /* What follows starts in the same tick, unless the state has changed in it already. */
    if (!changed) {
        decide(thought);
        ended = act(thought);
        mind->happenings = 0;
    }
    if (changed || ended)
        thought_decide_in(thought, 1);
}

static void publish_target(Thought *thought)
{
    Entity *self = thought->self;
    const Entity *target = slot_read(thought, &thought->brain->slots[0]).entity;
    EntityId id = entity_alive(target) ? target->id : NO_ENTITY;
    if (self->target != id && !entity_disguised(self))
        entity_touch(thought->world, self);
    self->target = id;
}

void interpreter_start(Thought *thought)
{
    if (thought->mind->state != STATE_NONE)
        return;
    thought_note(thought, REASON_SPAWNED);
    change_state(thought, destination(thought, thought->brain->initial), (BrainNodes){0});
}

void interpreter_resume(Thought *thought, StateId name)
{
    Mind *mind = thought->mind;
    for (uint8_t i = 0;
         mind->state == STATE_NONE && name != NO_ID && i < thought->brain->state_count; i++) {
        const BrainState *state = &thought->brain->states[i];
        if (state->name != name || state->initial != STATE_NONE)
            continue;
        mind->state = i;
        for (int level = 0; level < BRAIN_MAX_STATE_DEPTH; level++)
            mind->entered_at[level] = thought->now;
        thought_note(thought, REASON_RESUMED);
        report_state(thought, name, state->mood);
    }
}

void interpreter_think(Ai *ai, Entity *creature)
{
    Thought thought;
    thought_set_up(&thought, ai, creature);
    Mind *mind = thought.mind;
    bool acting = travel_update(&thought) || thought.now >= mind->act_at;
    bool deciding = due(&thought, &mind->decide_at, KIND_DECIDE_EVERY);
    if (due(&thought, &mind->sense_at, KIND_SENSE_EVERY))
        senses_look(&thought);
    deciding |= thought.now >= mind->urgent_at ||
                (acting && mind->travel.phase == TRAVEL_BLOCKED && mind->interrupt == NO_RULE);

    interpreter_start(&thought);
    if (deciding || acting) {
        decide_and_act(&thought, deciding);
        travel_conclude(&thought);
        publish_target(&thought);
    }

    uint32_t next = MIN(MIN(mind->sense_at, mind->decide_at), MIN(mind->urgent_at, mind->act_at));
    if (mind->travel.leg_ends_at > thought.now)
        next = MIN(next, mind->travel.leg_ends_at);
    ai->wake[entity_slot(creature->id)] = MAX(next, thought.now + 1) + mind->clock_behind;
}
