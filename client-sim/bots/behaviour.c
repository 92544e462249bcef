#include "bots/behaviour.h"

#include "base/memory.h"

static void walk(Pilot *pilot, void *memory)
{
    (void)memory;
    pilot_roam(pilot);
}

const Behaviour behaviour_walk = {"walk", 0, walk};

const Behaviour *behaviour_at(size_t index)
{
    static const Behaviour *const all[] = {&behaviour_walk, &behaviour_hunt};
    return index < COUNT_OF(all) ? all[index] : NULL;
}
