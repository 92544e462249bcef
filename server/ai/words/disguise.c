/* disguise.c: passing for a prop. */
#include "ai/words/topics.h"
#include "sim/places.h"
#include "sim/props.h"

static Status run_disguised_as(Thought *thought, const BrainNode *node)
{
    const WorldDef *def = thought->world->def;
    Entity *self = thought->self;
    if (!entity_disguised(self)) {
        Ref spot = arg_who(thought, &node->args[0]);
        if (spot.detail == 0 || spot.detail > def->mimic_spot_count ||
            !vec_equal(self->position, spot.place))
            return STATUS_FAILED;
        if (place_taken(thought->world, cell_of(self->position), self)) {
            thought_act_in(thought, 1);
            return thought_timer_ended(thought, node_cells(thought, node), &node->args[2])
                       ? STATUS_FAILED
                       : STATUS_RUNNING;
        }
        prop_disguise(thought->world, self, &def->mimic_spots[spot.detail - 1]);
    }
    return node_run(thought, node->args[1].nodes.items);
}

static void finish_disguised_as(Thought *thought, const BrainNode *node)
{
    (void)node;
    prop_reveal(thought->world, thought->self);
}

static const Word words[] = {
    {"disguised_as",
     "Turns into the prop of the mimic spot on which it stands, for as long as its work runs. "
     "Meanwhile it is still, and as solid as the prop. It fails anywhere else.",
     {P_WHO("disguised_as", REQUIRED, "A place picked from `mimic_spots`."),
      P_TREE("do", "The work."),
      P_NUMBER("patience", "2",
               "Seconds that it waits for others to clear the cell, or it fails.")},
     .scratch_cells = 1,
     .run = run_disguised_as,
     .finish = finish_disguised_as},
};

const Topic topic_disguise = {"Disguise", words, COUNT_OF(words)};
