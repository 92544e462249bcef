/* doors.c: doors in the way. */
#include "sim/doors.h"
#include "ai/words/topics.h"
#include "sim/entities.h"
#include "sim/places.h"

static Entity *door_of(Thought *thought, const BrainArg *arg)
{
    Entity *door = arg_who(thought, arg).entity;
    return door && door->role == ROLE_DOOR ? door : NULL;
}

static Entity *door_in_reach(Thought *thought, const BrainArg *arg)
{
    Entity *door = door_of(thought, arg);
    return door && place_in_reach(thought->world, thought->self, door) ? door : NULL;
}

static bool test_blocked_by_door(Thought *thought, const BrainNode *node)
{
    (void)node;
    return thought->mind->travel.phase == TRAVEL_BLOCKED;
}

/* In the order of their states, from STATE_CLOSED. */
static const char *const door_states[] = {"closed", "opening", "open", "closing", "locked", NULL};

static bool test_door_is(Thought *thought, const BrainNode *node)
{
    const Entity *door = door_of(thought, &node->args[1]);
    return door && node->args[0].value >> (door->state - STATE_CLOSED) & 1;
}

static void apply_bang(Thought *thought, const BrainNode *node)
{
    const Entity *door = door_in_reach(thought, &node->args[0]);
    if (door && !door_is_open(door)) {
        entity_face_toward(thought->world, thought->self, door->position);
        door_bang(thought->world, thought->self, door);
    }
}

static void apply_open(Thought *thought, const BrainNode *node)
{
    Entity *door = door_in_reach(thought, &node->args[0]);
    if (door)
        door_open(thought->world, thought->self, door);
}

static const Word words[] = {
    {"blocked_by_door",
     "A closed door on its path has stopped it. Only a brain with `opens_doors` plans such paths.",
     .test = test_blocked_by_door},
    {"door_is",
     "A door is in some state.",
     {P_CHOICES("door_is", REQUIRED, door_states, "One, or any of a list."),
      P_WHO("which", "door", "The door.")},
     .test = test_door_is},
    {"bang",
     "Bangs once on a closed door in reach.",
     {P_WHO("bang", "door", "The door.")},
     .apply = apply_bang},
    {"open", "Opens a door in reach.", {P_WHO("open", "door", "The door.")}, .apply = apply_open},
};

const Topic topic_doors = {"Doors", words, COUNT_OF(words)};
