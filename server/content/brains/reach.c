/* reach.c: finds the states that nothing leads to. */
#include "content/brains/compiler.h"

/* The states that are active after going to `to`. */
static uint64_t entered(const Brain *brain, uint8_t to)
{
    uint64_t states = 0;
    if (to == STATE_HOME) {
        for (uint32_t i = 0; i < brain->home.count; i++)
            states |= entered(brain, brain->home.items[i].to);
        return brain->home.count ? states : entered(brain, brain->initial);
    }
    while (brain->states[to].initial != STATE_NONE)
        to = brain->states[to].initial;
    for (; to != STATE_NONE; to = brain->states[to].parent)
        states |= UINT64_C(1) << to;
    return states;
}

static uint64_t follow(const Brain *brain, BrainRules rules, uint64_t active)
{
    uint64_t states = 0;
    for (uint32_t i = 0; i < rules.count; i++)
        if (rules.items[i].from & active)
            states |= entered(brain, rules.items[i].to);
    return states;
}

void check_states_are_reached(Compiler *compiler)
{
    const Brain *brain = compiler->brain;
    uint64_t reached = entered(brain, brain->initial);
    for (uint64_t before = 0; before != reached;) {
        before = reached;
        reached |= follow(brain, brain->any, reached);
        for (uint8_t i = 0; i < brain->state_count; i++)
            reached |=
                follow(brain, brain->states[i].transitions, reached & state_family(brain, i));
    }
    for (uint8_t i = 0; i < brain->state_count; i++) {
        const StateDraft *draft = &compiler->drafts[i];
        uint8_t parent = brain->states[i].parent;
        /* An includer may fairly cut off a state that it has no use for. */
        if (!(reached >> i & 1) && !draft->included &&
            (parent == STATE_NONE || reached >> parent & 1))
            yaml_key_error(draft->source, compiler->problems,
                           "the state `%s` is unreachable; add a transition with `to: %s`, or "
                           "remove it",
                           draft->name, draft->name);
    }
}
