/* morale.c: losing nerve, and getting it back. */
#include "ai/words/topics.h"

static bool test_morale_low(Thought *thought, const BrainNode *node)
{
    (void)node;
    return thought->mind->morale < thought->kind->numbers[KIND_MORALE_LOW_UNDER];
}

static void apply_lose_morale(Thought *thought, const BrainNode *node)
{
    Mind *mind = thought->mind;
    Fix lost = arg_number(thought, &node->args[0]);
    if (arg_number(thought, &node->args[2]))
        lost /= (Fix)thought_group(thought)->start_size;
    if (arg_given(&node->args[1])) {
        int32_t happening = node->args[1].value;
        lost =
            mind->happenings >> happening & 1 ? fix_mul(lost, mind->happened[happening].amount) : 0;
    }
    mind->morale = MAX(fix_add(mind->morale, -lost), 0);
}

static Status run_recover_morale(Thought *thought, const BrainNode *node)
{
    const Fix *numbers = thought->kind->numbers;
    Mind *mind = thought->mind;
    Fix gained = thought_accrue(thought, node_cells(thought, node), &node->args[0]);
    if (gained <= 0 || mind->morale >= numbers[KIND_MORALE_START])
        return STATUS_RUNNING;
    const Group *group = thought_group(thought);
    Fix by_losses = (Fix)((int64_t)numbers[KIND_MORALE_START] * group->alive / group->start_size);
    Fix wounds = numbers[KIND_HEALTH] - thought->self->health;
    Fix by_wounds = numbers[KIND_MORALE_START] - fix_mul(wounds, numbers[KIND_MORALE_PER_DAMAGE]);
    Fix ceiling = MIN(by_losses, by_wounds);
    mind->morale = MAX(mind->morale, MIN(fix_add(mind->morale, gained), ceiling));
    return STATUS_RUNNING;
}

static const Word words[] = {
    {"morale_low", "Its morale is under `morale.low_under`.", .test = test_morale_low},
    {"lose_morale",
     "Loses morale, down to 0.",
     {P_NUMBER("lose_morale", REQUIRED, "How much."),
      P_CHOICE("for_each", OPTIONAL, happening_names, "Times the `amount` of this event."),
      P_NUMBER("shared", "false", "Whether it is divided by the group's starting size.")},
     .apply = apply_lose_morale},
    {"recover_morale",
     "Regains morale for as long as it runs: up to `morale.start` times the share of its group "
     "that is alive, and never what its open wounds cost.",
     {P_NUMBER("recover_morale", REQUIRED, "Morale a second.")},
     .scratch_cells = 1,
     .run = run_recover_morale},
};

const Topic topic_morale = {"Morale", words, COUNT_OF(words)};
