/* grabbing.c: holding players, and finding them where they hide. */
#include "ai/ai.h"
#include "ai/words/topics.h"
#include "sim/entities.h"
#include "sim/places.h"
#include "sim/props.h"

static Entity *claimed_by_self(Thought *thought, const BrainNode *node)
{
    Entity *victim = slot_read(thought, node->args[0].slot).entity;
    return entity_alive(victim) && victim->claimed_by == thought->self->id ? victim : NULL;
}

static Status run_hold(Thought *thought, const BrainNode *node)
{
    Entity *victim = claimed_by_self(thought, node);
    if (!victim || (victim->flags & ENTITY_HIDDEN) ||
        !vec_within(thought->self->position, victim->position, arg_number(thought, &node->args[1])))
        return STATUS_FAILED;
    if (!(victim->flags & ENTITY_HELD))
        ai_set_held(thought->ai, victim, true);
    entity_face_toward(thought->world, thought->self, victim->position);
    return STATUS_RUNNING;
}

static void finish_hold(Thought *thought, const BrainNode *node)
{
    Entity *victim = claimed_by_self(thought, node);
    if (victim)
        ai_set_held(thought->ai, victim, false);
}

static bool test_hidden(Thought *thought, const BrainNode *node)
{
    const Entity *other = arg_who(thought, &node->args[0]).entity;
    return other && (other->flags & ENTITY_HIDDEN);
}

static bool test_saw_hide(Thought *thought, const BrainNode *node)
{
    const BrainArg *who = &node->args[0];
    bool anyone = who->form == ARG_SUBJECT && who->value == SUBJECT_ENEMY;
    for (uint32_t i = 0; i < thought->mind->percept_count; i++) {
        const Percept *percept = &thought->mind->percepts[i];
        if (!percept->saw_hide || (anyone ? !(thought->kind->hunts >> percept->faction & 1)
                                          : percept->id != arg_who(thought, who).id))
            continue;
        Entity *other = world_find(thought->world, percept->id);
        if (!entity_alive(other) || !(other->flags & ENTITY_HIDDEN))
            continue;
        thought->it = ref_entity(other);
        thought->enemy = anyone ? other->id : thought->enemy;
        return true;
    }
    return false;
}

static bool test_pull_out(Thought *thought, const BrainNode *node)
{
    Entity *other = arg_who(thought, &node->args[0]).entity;
    if (!entity_alive(other) || !(other->flags & ENTITY_HIDDEN) ||
        !place_in_reach(thought->world, thought->self, other))
        return false;
    prop_unhide(thought->world, other);
    entity_face_toward(thought->world, thought->self, other->position);
    return true;
}

static const Word words[] = {
    {"hold",
     "Holds whoever it has claimed, so that they cannot move or act, for as long as it runs. It "
     "fails when they are gone.",
     {P_SLOT("hold", REQUIRED, SLOTS_OF(SLOT_CLAIM), "The claim."),
      P_NUMBER("within", "4", "It loses its grip on someone carried farther off than this.")},
     .run = run_hold,
     .finish = finish_hold},
    {"hidden",
     "They are in a hiding place, whether it saw them get in or not.",
     {P_WHO("hidden", "it", "Who.")},
     .test = test_hidden},
    {"saw_hide",
     "It watched them get into the hiding place where they still are.",
     {P_WHO("saw_hide", REQUIRED, "Who, or `enemy` for anyone.")},
     .test = test_saw_hide},
    {"pull_out",
     "Pulls someone out of a hiding place. It fails unless they are within `use.cells`.",
     {P_WHO("pull_out", REQUIRED, "Who.")},
     .test = test_pull_out},
};

const Topic topic_grabbing = {"Holding and hiding", words, COUNT_OF(words)};
