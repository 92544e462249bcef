/* memory.c: words that write and read a brain's slots. */
#include "ai/words/topics.h"

static void apply_set(Thought *thought, const BrainNode *node)
{
    slot_write(thought, node->args[0].slot, arg_who(thought, &node->args[1]));
}

static bool test_claim(Thought *thought, const BrainNode *node)
{
    Ref wanted = arg_who(thought, &node->args[0]);
    return ref_present(wanted) && slot_write(thought, node->args[1].slot, wanted);
}

static bool test_unclaimed(Thought *thought, const BrainNode *node)
{
    EntityId claimant = slots_claimant(thought, arg_who(thought, &node->args[0]));
    return !claimant || (claimant == thought->self->id && arg_number(thought, &node->args[1]));
}

static void apply_clear(Thought *thought, const BrainNode *node)
{
    slot_clear(thought, node->args[0].slot);
}

static void apply_count(Thought *thought, const BrainNode *node)
{
    Fix value = arg_number(thought, &node->args[1]);
    slot_set_number(thought, node->args[0].slot, value);
}

static void apply_add(Thought *thought, const BrainNode *node)
{
    Fix amount = arg_number(thought, &node->args[0]);
    const Slot *counter = node->args[1].slot;
    slot_set_number(thought, counter, fix_add(slot_number(thought, counter), amount));
}

static void apply_stamp(Thought *thought, const BrainNode *node)
{
    const Slot *stamp = node->args[0].slot;
    *slot_cells(thought, stamp) = (int32_t)(slot_now(thought, stamp) + 1);
}

static bool test_since(Thought *thought, const BrainNode *node)
{
    const Slot *stamp = node->args[0].slot;
    uint32_t stamped = (uint32_t)*slot_cells(thought, stamp);
    return !stamped ||
           thought_waited(thought, slot_now(thought, stamp) + 1 - stamped, &node->args[1]);
}

static void apply_mark(Thought *thought, const BrainNode *node)
{
    slot_mark(thought, node->args[1].slot, arg_who(thought, &node->args[0]));
}

static bool test_unmarked(Thought *thought, const BrainNode *node)
{
    return !slot_has_mark(thought, node->args[0].slot, arg_who(thought, &node->args[1]));
}

static bool test_same(Thought *thought, const BrainNode *node)
{
    Ref a = arg_who(thought, &node->args[0]);
    Ref b = arg_who(thought, &node->args[1]);
    if (!a.exists || !b.exists)
        return false;
    return a.id || b.id ? a.id == b.id : cell_equal(cell_of(a.place), cell_of(b.place));
}

static bool test_gone(Thought *thought, const BrainNode *node)
{
    return !ref_present(arg_who(thought, &node->args[0]));
}

static const Word words[] = {
    {"set",
     "Remembers someone or somewhere. Setting a claim that another holds does nothing.",
     {P_SLOT("set", REQUIRED, SLOTS_REFS, "The slot."), P_WHO("to", "it", "Who or where.")},
     .apply = apply_set},
    {"claim",
     "Claims something, and lets go of what the slot held. It fails if another has it.",
     {P_WHO("claim", REQUIRED, "Who or where."),
      P_SLOT("as", REQUIRED, SLOTS_OF(SLOT_CLAIM), "The slot.")},
     .test = test_claim},
    {"unclaimed",
     "Nobody has claimed it.",
     {P_WHO("unclaimed", "it", "Who or where."),
      P_NUMBER("or_mine", "false", "Whether its own claim counts as none.")},
     .test = test_unclaimed},
    {"clear",
     "Empties a slot, and lets go of a claim.",
     {P_SLOT("clear", REQUIRED, SLOTS_OF(SLOT_TYPE_COUNT) - 1, "The slot.")},
     .apply = apply_clear},
    {"count",
     "Sets a counter.",
     {P_SLOT("count", REQUIRED, SLOTS_OF(SLOT_COUNTER), "The counter."),
      P_NUMBER("to", "1", "Its new value.")},
     .apply = apply_count},
    {"add",
     "Adds to a counter.",
     {P_NUMBER("add", REQUIRED, "How much; it may be negative."),
      P_SLOT("to", REQUIRED, SLOTS_OF(SLOT_COUNTER), "The counter.")},
     .apply = apply_add},
    {"stamp",
     "Remembers this moment.",
     {P_SLOT("stamp", REQUIRED, SLOTS_OF(SLOT_STAMP), "The slot.")},
     .apply = apply_stamp},
    {"since",
     "A time has passed since a stamp, or it was never stamped.",
     {P_SLOT("since", REQUIRED, SLOTS_OF(SLOT_STAMP), "The stamp."),
      P_NUMBER("over", REQUIRED, "Seconds.")},
     .test = test_since},
    {"mark",
     "Adds someone or somewhere to a set, which holds the latest 47.",
     {P_WHO("mark", REQUIRED, "Who or where."),
      P_SLOT("in", REQUIRED, SLOTS_OF(SLOT_MARKS), "The set.")},
     .apply = apply_mark},
    {"not_in",
     "It is not in a set.",
     {P_SLOT("not_in", REQUIRED, SLOTS_OF(SLOT_MARKS), "The set."),
      P_WHO("who", "it", "Who or where.")},
     .test = test_unmarked},
    {"same",
     "Two are the same entity, or the same cell.",
     {P_WHO("same", REQUIRED, "One."), P_WHO("as", "it", "The other.")},
     .test = test_same},
    {"gone",
     "The slot is empty, or whoever it held has died or left.",
     {P_WHO("gone", REQUIRED, "Who.")},
     .test = test_gone},
};

const Topic topic_memory = {"Memory", words, COUNT_OF(words)};
