#include "bots/behaviour.h"

#include <assert.h>

#include "base/memory.h"

static void walk(Pilot *pilot, void *memory)
{
    (void)memory;
    pilot_roam(pilot);
}

const Behaviour behaviour_walk = {"walk", 0, walk};

static const Behaviour *const all[] = {&behaviour_walk, &behaviour_hunt, &behaviour_hide};
static_assert(COUNT_OF(all) == BEHAVIOUR_COUNT, "the header counts them");

const Behaviour *behaviour_at(size_t index)
{
    return index < COUNT_OF(all) ? all[index] : NULL;
}
