/* squad.c: what a group knows of its enemies, and of itself. */
#include "ai/groups.h"
#include "ai/senses.h"
#include "ai/words/topics.h"

static int32_t *contact_of(Thought *thought, const BrainNode *node)
{
    return slot_contact(thought, node->args[1].slot, arg_who(thought, &node->args[0]).id);
}

static void apply_spot(Thought *thought, const BrainNode *node)
{
    Ref who = arg_who(thought, &node->args[0]);
    if (entity_alive(who.entity) && (thought->kind->hunts | thought->kind->fears) >>
                                            world_kind(thought->world, who.entity)->faction &
                                        1)
        slot_note_contact(thought, node->args[1].slot, who.id, who.place);
}

static bool test_spotted(Thought *thought, const BrainNode *node)
{
    const int32_t *row = contact_of(thought, node);
    if (!row || !world_find(thought->world, (EntityId)row[CONTACT_ID]))
        return false;
    if (!arg_given(&node->args[2]))
        return true;
    uint32_t age = slot_now(thought, node->args[1].slot) - (uint32_t)row[CONTACT_SEEN_AT];
    return !row[CONTACT_LOST] && !thought_waited(thought, age, &node->args[2]);
}

static void apply_keep_track(Thought *thought, const BrainNode *node)
{
    const Slot *contacts = node->args[0].slot;
    for (uint32_t i = 0; i < thought->mind->percept_count; i++) {
        const Percept *percept = &thought->mind->percepts[i];
        const Entity *other = world_find(thought->world, percept->id);
        int32_t *row = entity_alive(other) ? slot_contact(thought, contacts, other->id) : NULL;
        if (!row)
            continue;
        /* It looks more often than it decides, so it may have sensed and lost them meanwhile. */
        uint32_t age = thought->now - percept->sensed_at;
        uint32_t now = slot_now(thought, contacts);
        if (senses_still_sees(thought, percept, other)) {
            slot_note_contact(thought, contacts, other->id, other->position);
        } else if (age < now - (uint32_t)row[CONTACT_SEEN_AT]) {
            slot_note_contact(thought, contacts, other->id, percept->place);
            row[CONTACT_SEEN_AT] = (int32_t)(now - age);
        }
    }
}

static void apply_recall(Thought *thought, const BrainNode *node)
{
    const int32_t *row = contact_of(thought, node);
    if (row)
        slot_write(thought, node->args[2].slot, ref_place((Vec){row[CONTACT_X], row[CONTACT_Y]}));
}

static void apply_lose(Thought *thought, const BrainNode *node)
{
    int32_t *row = contact_of(thought, node);
    if (row)
        row[CONTACT_LOST] = 1;
}

static void apply_rank_by(Thought *thought, const BrainNode *node)
{
    const Ai *ai = thought->ai;
    Ref to = arg_who(thought, &node->args[0]);
    Entity *first = to.exists ? group_first(ai, thought_group(thought)) : NULL;
    for (const Entity *member = first; member; member = group_next(ai, member)) {
        int64_t own = vec_distance_squared(member->position, to.place);
        uint16_t rank = 0;
        for (const Entity *mate = first; mate; mate = group_next(ai, mate)) {
            int64_t other = vec_distance_squared(mate->position, to.place);
            if (other < own || (other == own && mate->id < member->id))
                rank++;
        }
        ai_mind(ai, member)->rank = rank;
    }
}

static Fix value_rank(Thought *thought, const BrainNode *node)
{
    (void)node;
    const Ai *ai = thought->ai;
    Fix rank = FIX_ONE;
    for (const Entity *mate = group_first(ai, thought_group(thought)); mate;
         mate = group_next(ai, mate))
        if (ai_mind(ai, mate)->rank < thought->mind->rank)
            rank = fix_add(rank, FIX_ONE);
    return rank;
}

static Fix value_mates(Thought *thought, const BrainNode *node)
{
    (void)node;
    return fix_saturate((int64_t)FIX_ONE * (thought_group(thought)->alive - 1));
}

static Fix value_mates_in(Thought *thought, const BrainNode *node)
{
    Fix count = 0;
    for (const Entity *mate = group_first(thought->ai, thought_group(thought)); mate;
         mate = group_next(thought->ai, mate))
        if (mate != thought->self && mate->state == node->args[0].value)
            count = fix_add(count, FIX_ONE);
    return count;
}

static bool test_of_group(Thought *thought, const BrainNode *node)
{
    const Entity *other = arg_who(thought, &node->args[0]).entity;
    if (other && other->role == ROLE_CORPSE)
        return thought->world->corpses.items[other->part].group == thought->self->part;
    return other && other->role == ROLE_CREATURE && other->part == thought->self->part;
}

static bool test_of_faction(Thought *thought, const BrainNode *node)
{
    const Entity *other = arg_who(thought, &node->args[0]).entity;
    return other && other->role <= ROLE_CORPSE &&
           world_kind(thought->world, other)->faction == thought->kind->faction;
}

static Fix value_faction_share(Thought *thought, const BrainNode *node)
{
    (void)node;
    const Headcount *count = &thought->ai->factions[thought->kind->faction];
    return (Fix)((int64_t)FIX_ONE * count->alive / count->most);
}

static void apply_never_replace(Thought *thought, const BrainNode *node)
{
    (void)node;
    thought_group(thought)->retired = true;
}

#define P_CONTACTS P_SLOT("in", REQUIRED, SLOTS_OF(SLOT_CONTACTS), "The contacts.")

static const Word words[] = {
    {"spot",
     "Records where an enemy is now. As a subject, the slot means whoever was seen last, at the "
     "place where they were seen.",
     {P_WHO("spot", REQUIRED, "Who."), P_CONTACTS},
     .apply = apply_spot},
    {"spotted",
     "They are among the contacts.",
     {P_WHO("spotted", "it", "Who."), P_CONTACTS,
      P_NUMBER("within", OPTIONAL,
               "They were also seen this few seconds ago, and not lost since.")},
     .test = test_spotted},
    {"keep_track",
     "Brings the contacts up to date with where and when it last sensed each.",
     {P_SLOT("keep_track", REQUIRED, SLOTS_OF(SLOT_CONTACTS), "The contacts.")},
     .apply = apply_keep_track},
    {"recall",
     "Looks up where one of the contacts was last seen. It does nothing for anyone else.",
     {P_WHO("recall", REQUIRED, "Who."), P_CONTACTS,
      P_SLOT("as", REQUIRED, SLOTS_OF(SLOT_PLACE), "The slot for the place.")},
     .apply = apply_recall},
    {"lose",
     "Records that they are no longer where they were seen. They stay spotted.",
     {P_WHO("lose", REQUIRED, "Who."), P_CONTACTS},
     .apply = apply_lose},
    {"rank_by",
     "Sorts its group by distance to something, for `rank`.",
     {P_WHO("rank_by", REQUIRED, "Who or where.")},
     .apply = apply_rank_by},
    {"rank", "Its place among the living in that order. The nearest is 1.", .value = value_rank},
    {"mates", "How many others of its group are alive.", .value = value_mates},
    {"mates_in",
     "How many others of its group show a state.",
     {P_OF(PARAM_STATE, "mates_in", REQUIRED, "The state's dotted name.")},
     .value = value_mates_in},
    {"of_group",
     "They are of its own group, or were until they died.",
     {P_WHO("of_group", "it", "A creature or a corpse.")},
     .test = test_of_group},
    {"of_faction",
     "They are of its own faction, or were until they died.",
     {P_WHO("of_faction", "it", "A character or a corpse.")},
     .test = test_of_faction},
    {"faction_share", "How many of its faction are alive, as a share of the most there have been.",
     .value = value_faction_share},
    {"never_replace", "Its group's spawner will not replace the group.",
     .apply = apply_never_replace},
};

const Topic topic_squad = {"Groups and contacts", words, COUNT_OF(words)};
