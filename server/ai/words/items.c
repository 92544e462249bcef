/* items.c: what creatures carry. It all goes through the same moves as a player's items. */
#include "sim/items.h"
#include "ai/words/topics.h"
#include "sim/corpses.h"

static bool test_has(Thought *thought, const BrainNode *node)
{
    BrainArg who = node->args[1];
    if (who.form == ARG_SUBJECT && who.value == SUBJECT_SELF &&
        thought->self->role != ROLE_CREATURE)
        who.value = SUBJECT_PLAYER;
    const Entity *holder = arg_who(thought, &who).entity;
    return holder && items_count(thought->world, items_of(thought->world, holder),
                                 (ItemId)node->args[0].value) >=
                         fix_round(arg_number(thought, &node->args[2]));
}

static bool test_use_up(Thought *thought, const BrainNode *node)
{
    return items_move(thought->world, holder_entity(thought->self), HOLDER_NONE,
                      (ItemId)node->args[0].value, 1, CAUSE_SPENT);
}

static bool test_take(Thought *thought, const BrainNode *node)
{
    Entity *corpse = arg_who(thought, &node->args[1]).entity;
    return corpse && corpse->role == ROLE_CORPSE &&
           corpse_harvest(thought->world, thought->self, corpse, (ItemId)node->args[0].value) ==
               OUTCOME_DONE;
}

#define P_ITEM(name) P_OF(PARAM_ITEM, name, REQUIRED, "The item.")

static const Word words[] = {
    {"has",
     "Someone, or a corpse, holds an item.",
     {P_ITEM("has"),
      P_WHO("who", "self", "Who. A world's rules hold nothing, so there `self` means `player`."),
      P_NUMBER("count", "1", "At least this many.")},
     .test = test_has},
    {"use_up",
     "Spends one of an item. It fails when it has none.",
     {P_ITEM("use_up")},
     .test = test_use_up},
    {"take",
     "Harvests an item from a corpse in reach, as a player does. It fails if it cannot.",
     {P_ITEM("take"), P_WHO("from", REQUIRED, "The corpse.")},
     .test = test_take},
};

const Topic topic_items = {"Items", words, COUNT_OF(words)};
