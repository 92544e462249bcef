/* logic.c: conditions that combine others, or ask about time and chance. */
#include "ai/words/topics.h"

const char *const happening_names[] = {"hit", "sound", "touch", "near_miss", "mate_died", NULL};

/* What they find inside is no better a reason than their own names. */
static bool hold_quietly(Thought *thought, BrainNodes conditions)
{
    ReasonId detail = thought->detail;
    bool holds = nodes_hold(thought, conditions);
    thought->detail = detail;
    return holds;
}

static bool test_all(Thought *thought, const BrainNode *node)
{
    return hold_quietly(thought, node->args[0].nodes);
}

static bool test_not(Thought *thought, const BrainNode *node)
{
    return !hold_quietly(thought, node->args[0].nodes);
}

static bool test_either(Thought *thought, const BrainNode *node)
{
    BrainNodes choices = node->args[0].nodes;
    for (uint32_t i = 0; i < choices.count; i++) {
        thought->detail = choices.items[i].yes;
        if (choices.items[i].word->test(thought, &choices.items[i]))
            return true;
    }
    return false;
}

/* Whether this node was also tested in the decision before, or earlier in this one. */
static bool tested_without_a_break(Thought *thought, int32_t *last)
{
    uint32_t decision = thought->mind->decisions + 1;
    bool unbroken = *last && decision - (uint32_t)*last <= 1;
    *last = (int32_t)decision;
    return unbroken;
}

static bool test_chance(Thought *thought, const BrainNode *node)
{
    int32_t *cells = node_cells(thought, node);
    if (!tested_without_a_break(thought, &cells[0]) || thought->entering)
        cells[1] = rng_chance(&thought->mind->rng, arg_number(thought, &node->args[0]));
    return cells[1];
}

static bool test_held(Thought *thought, const BrainNode *node)
{
    int32_t *cells = node_cells(thought, node);
    bool unbroken = tested_without_a_break(thought, &cells[0]);
    if (!hold_quietly(thought, node->args[0].nodes)) {
        cells[0] = 0;
        return false;
    }
    if (!unbroken)
        cells[1] = (int32_t)thought->now;
    return thought_waited(thought, thought->now - (uint32_t)cells[1], &node->args[1]);
}

static bool test_in_all(Thought *thought, const BrainNode *node)
{
    enum { LAST_TESTED, HELD_AT, TOTAL };
    int32_t *cells = node_cells(thought, node);
    bool unbroken = tested_without_a_break(thought, &cells[LAST_TESTED]);
    if (!hold_quietly(thought, node->args[0].nodes)) {
        cells[HELD_AT] = 0;
        return false;
    }
    if (unbroken && cells[HELD_AT])
        cells[TOTAL] = fix_add(cells[TOTAL], (int32_t)(thought->now - (uint32_t)cells[HELD_AT]));
    cells[HELD_AT] = (int32_t)thought->now;
    return thought_waited(thought, (uint32_t)cells[TOTAL], &node->args[1]);
}

static bool test_after(Thought *thought, const BrainNode *node)
{
    uint32_t waited = thought->now - thought->mind->entered_at[thought->level];
    return thought_waited(thought, waited, &node->args[0]);
}

static bool test_done(Thought *thought, const BrainNode *node)
{
    (void)node;
    return thought->mind->work_status == STATUS_DONE;
}

static bool test_failed(Thought *thought, const BrainNode *node)
{
    (void)node;
    return thought->mind->work_status == STATUS_FAILED;
}

static bool test_event(Thought *thought, const BrainNode *node)
{
    return thought->mind->happenings & node->args[0].value;
}

static void apply_only_if(Thought *thought, const BrainNode *node)
{
    thought->entering = true;
    bool holds = hold_quietly(thought, node->args[0].nodes);
    thought->entering = false;
    if (holds)
        nodes_apply(thought, node->args[1].nodes);
}

static const Word words[] = {
    {"all",
     "Every one of its conditions holds.",
     {P_CONDITIONS("all", REQUIRED, "A list.")},
     .test = test_all},
    {"either",
     "At least one of its conditions holds.",
     {P_CONDITIONS("either", REQUIRED, "A list.")},
     .test = test_either},
    {"not",
     "Its conditions do not all hold.",
     {P_CONDITIONS("not", REQUIRED, "One, or a list.")},
     .test = test_not},
    {"chance",
     "Holds by chance. In a tree it is rolled each time that its step starts. In a rule it is "
     "rolled once, and again only after the conditions before it have stopped holding, or the "
     "state has been entered again.",
     {P_NUMBER("chance", REQUIRED, "From 0 to 100%.")},
     .scratch_cells = 2,
     .test = test_chance},
    {"held",
     "Its conditions have held for a time without a break.",
     {P_CONDITIONS("held", REQUIRED, "One, or a list."), P_NUMBER("for", REQUIRED, "Seconds.")},
     .scratch_cells = 2,
     .test = test_held},
    {"in_all",
     "Its conditions hold, and have for a time in all since the state was entered.",
     {P_CONDITIONS("in_all", REQUIRED, "One, or a list."), P_NUMBER("for", REQUIRED, "Seconds.")},
     .scratch_cells = 3,
     .test = test_in_all},
    {"only_if",
     "Has some effects if its conditions hold.",
     {P_CONDITIONS("only_if", REQUIRED, "One, or a list."),
      P_EFFECTS("then", REQUIRED, "One, or a list.")},
     .apply = apply_only_if},
    {"after",
     "It has been in this state for a time.",
     {P_NUMBER("after", REQUIRED, "Seconds.")},
     .test = test_after},
    {"done", "The state's work is done.", .test = test_done},
    {"failed", "The state's work has failed.", .test = test_failed},
    {"event",
     "Something has happened to it since its last decision.",
     {P_CHOICES("event", REQUIRED, happening_names, "One, or any of a list.")},
     .test = test_event},
};

const Topic topic_logic = {"Logic and time", words, COUNT_OF(words)};
