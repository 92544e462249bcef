#include "bots/behaviour.h"

#include "base/memory.h"

static void walk(Pilot *pilot, void *memory)
{
    (void)memory;
    pilot_roam(pilot);
}

const Behaviour behaviour_walk = {"walk", 0, walk};
const Behaviour behaviour_mixed = {"mixed", 0, NULL};

/* The blend comes last. */
static const Behaviour *const all[] = {&behaviour_walk, &behaviour_hunt, &behaviour_hide,
                                       &behaviour_mixed};

const Behaviour *behaviour_at(size_t index)
{
    return index < COUNT_OF(all) ? all[index] : NULL;
}

const Behaviour *behaviour_for_bot(const Behaviour *chosen, uint32_t index)
{
    return chosen == &behaviour_mixed ? all[index % (COUNT_OF(all) - 1)] : chosen;
}
