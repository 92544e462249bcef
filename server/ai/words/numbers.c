/* numbers.c: words that work out a number, and that compare two. */
#include "ai/words/topics.h"

static Fix number(Thought *thought, const BrainNode *node, size_t param)
{
    return arg_number(thought, &node->args[param]);
}

static Fix value_random(Thought *thought, const BrainNode *node)
{
    Fix low = number(thought, node, 0);
    Fix high = number(thought, node, 1);
    if (!number(thought, node, 2))
        return rng_between(&thought->mind->rng, low, high);
    int32_t whole = rng_between(&thought->mind->rng, fix_round(low), fix_round(high));
    return fix_saturate((int64_t)whole * FIX_ONE);
}

static Fix value_ramp(Thought *thought, const BrainNode *node)
{
    Fix values[5];
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = number(thought, node, i);
    Fix along = fix_add(values[0], -values[1]);
    Fix span = fix_add(values[2], -values[1]);
    Fix share = span ? CLAMP(fix_div(along, span), 0, FIX_ONE) : (along >= 0) * FIX_ONE;
    return fix_add(values[3], fix_mul(fix_add(values[4], -values[3]), share));
}

static Fix value_multiply(Thought *thought, const BrainNode *node)
{
    Fix first = number(thought, node, 0);
    return fix_mul(first, number(thought, node, 1));
}

static Fix value_choose(Thought *thought, const BrainNode *node)
{
    return number(thought, node, nodes_hold(thought, node->args[1].nodes) ? 0 : 2);
}

static Fix value_distance(Thought *thought, const BrainNode *node)
{
    Ref to = arg_who(thought, &node->args[0]);
    return to.exists ? vec_distance(thought->self->position, to.place) : FIX_MAX;
}

static Fix value_state_seconds(Thought *thought, const BrainNode *node)
{
    (void)node;
    return fix_seconds(thought->now - thought->mind->entered_at[thought->level],
                       thought->world->defs->tick_rate);
}

static Fix value_amount(Thought *thought, const BrainNode *node)
{
    int32_t happening = node->args[0].value;
    return thought->mind->happenings >> happening & 1 ? thought->mind->happened[happening].amount
                                                      : 0;
}

static Fix value_group_share(Thought *thought, const BrainNode *node)
{
    (void)node;
    const Group *group = thought_group(thought);
    return (Fix)((int64_t)FIX_ONE * group->alive / group->start_size);
}

static bool test_compare(Thought *thought, const BrainNode *node)
{
    Fix value = number(thought, node, 0);
    if (!arg_given(&node->args[1]) && !arg_given(&node->args[2]))
        return value > 0;
    return (!arg_given(&node->args[1]) || value >= number(thought, node, 1)) &&
           (!arg_given(&node->args[2]) || value <= number(thought, node, 2));
}

static const Word words[] = {
    {"is",
     "A number lies within limits. With no limits, it is above 0, or true.",
     {P_NUMBER("is", REQUIRED, "The number."), P_NUMBER("at_least", OPTIONAL, "The lower limit."),
      P_NUMBER("at_most", OPTIONAL, "The upper limit.")},
     .test = test_compare},
    {"random",
     "A random number, both ends included.",
     {P_NUMBER("random", REQUIRED, "The least."), P_NUMBER("to", REQUIRED, "The most."),
      P_NUMBER("whole", "false", "Whether it is a whole number.")},
     .value = value_random},
    {"ramp",
     "Goes from one number to another as an input crosses a range.",
     {P_NUMBER("ramp", REQUIRED, "The input."), P_NUMBER("from", "0", "The range's start."),
      P_NUMBER("to", REQUIRED, "The range's end."),
      P_NUMBER("start", "0", "The result at the start and before."),
      P_NUMBER("end", REQUIRED, "The result at the end and after.")},
     .value = value_ramp},
    {"multiply",
     "The product of two numbers.",
     {P_NUMBER("multiply", REQUIRED, "One."), P_NUMBER("by", REQUIRED, "The other.")},
     .value = value_multiply},
    {"choose",
     "One number or another.",
     {P_NUMBER("choose", REQUIRED, "The result when the conditions hold."),
      P_CONDITIONS("when", REQUIRED, "The conditions."),
      P_NUMBER("otherwise", REQUIRED, "The result when they do not.")},
     .value = value_choose},
    {"distance",
     "How far off something is, in a straight line.",
     {P_WHO("distance", "it", "Who or where.")},
     .value = value_distance},
    {"state_seconds", "How long it has been in this state.", .value = value_state_seconds},
    {"amount",
     "The damage taken, or how many of another event there were, since its last decision.",
     {P_CHOICE("amount", REQUIRED, happening_names, "The event.")},
     .value = value_amount},
    {"group_share", "The share of its group that is alive.", .value = value_group_share},
};

const Topic topic_numbers = {"Numbers", words, COUNT_OF(words)};
