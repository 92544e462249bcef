/* senses.c: conditions on what a creature senses, and on where things are. */
#include "ai/senses.h"
#include "ai/groups.h"
#include "ai/rests.h"
#include "ai/ways.h"
#include "ai/words/topics.h"
#include "grid/line.h"
#include "sim/daylight.h"

enum { SENSE_WHO, SENSE_WHERE, SENSE_FOR };
enum { MOST_ROOM = 4 };

static bool is_subject(const BrainArg *arg, Subject subject)
{
    return arg->form == ARG_SUBJECT && arg->value == (int32_t)subject;
}

/* Finds the nearest percept that fits, and binds it. */
static bool find_percept(Thought *thought, const BrainNode *node, bool by_sight)
{
    const Mind *mind = thought->mind;
    if (mind->percept_count == 0)
        return false;
    const BrainArg *who = &node->args[SENSE_WHO];
    bool enemy = is_subject(who, SUBJECT_ENEMY);
    bool threat = is_subject(who, SUBJECT_THREAT);
    uint32_t factions = (enemy ? thought->kind->hunts : 0) | (threat ? thought->kind->fears : 0);
    EntityId only = enemy || threat ? NO_ENTITY : arg_who(thought, who).id;

    Ref before = thought->it;
    ReasonId detail = thought->detail;
    for (uint32_t i = 0; i < mind->percept_count; i++) {
        const Percept *percept = &mind->percepts[i];
        if ((percept->id != only && !(factions >> percept->faction & 1)) ||
            (by_sight && !percept->seen))
            continue;
        Entity *other = world_find(thought->world, percept->id);
        if (!entity_alive(other) || (other->flags & ENTITY_HIDDEN) ||
            (by_sight && !senses_still_sees(thought, percept, other)))
            continue;
        thought->it = ref_entity(other);
        bool fits = nodes_hold(thought, node->args[SENSE_WHERE].nodes) &&
                    (!by_sight || thought_waited(thought, thought->now - percept->seen_since,
                                                 &node->args[SENSE_FOR]));
        thought->detail = detail;
        if (!fits)
            continue;
        thought->it = ref_entity(other);
        thought->enemy = enemy ? other->id : thought->enemy;
        thought->threat = threat ? other->id : thought->threat;
        return true;
    }
    thought->it = before;
    return false;
}

static bool test_detects(Thought *thought, const BrainNode *node)
{
    return find_percept(thought, node, false);
}

static bool test_sees(Thought *thought, const BrainNode *node)
{
    return find_percept(thought, node, true);
}

static bool test_in_view(Thought *thought, const BrainNode *node)
{
    Ref ref = arg_who(thought, &node->args[0]);
    return ref.exists && senses_place_in_view(thought, ref.place);
}

static bool anyone_near(Thought *thought, Vec place, Fix range, uint32_t factions, EntityId *bound)
{
    int64_t least = INT64_MAX;
    SpaceQuery query = world_near(thought->world, place, range, factions);
    for (Entity *other; (other = world_next(thought->world, &query));) {
        int64_t distance = vec_distance_squared(place, other->position);
        if (distance < least && entity_alive(other) && other != thought->self &&
            !(other->flags & ENTITY_HIDDEN)) {
            least = distance;
            *bound = other->id;
        }
    }
    return least != INT64_MAX;
}

static bool test_near(Thought *thought, const BrainNode *node)
{
    Fix range = arg_number(thought, &node->args[1]);
    Ref of = arg_who(thought, &node->args[2]);
    if (!of.exists)
        return false;
    if (is_subject(&node->args[0], SUBJECT_ENEMY))
        return anyone_near(thought, of.place, range, thought->kind->hunts, &thought->enemy);
    if (is_subject(&node->args[0], SUBJECT_THREAT))
        return anyone_near(thought, of.place, range, thought->kind->fears, &thought->threat);
    Ref ref = arg_who(thought, &node->args[0]);
    return ref_present(ref) && vec_within(ref.place, of.place, range);
}

static bool test_nearer(Thought *thought, const BrainNode *node)
{
    Ref one = arg_who(thought, &node->args[0]);
    Ref other = arg_who(thought, &node->args[1]);
    Ref to = arg_who(thought, &node->args[2]);
    return one.exists && other.exists && to.exists &&
           vec_distance_squared(one.place, to.place) < vec_distance_squared(other.place, to.place);
}

static bool test_reachable(Thought *thought, const BrainNode *node)
{
    Ref ref = arg_who(thought, &node->args[0]);
    if (!ref_present(ref) || !ways_reachable(thought, cell_of(ref.place)))
        return false;
    if (!arg_given(&node->args[1]))
        return true;
    Ref from = arg_who(thought, &node->args[2]);
    return from.exists &&
           nav_distance(thought->world->nav, thought_mover(thought), cell_of(from.place),
                        cell_of(ref.place), arg_number(thought, &node->args[1]), 0) != NAV_FAR;
}

static bool test_straight_to(Thought *thought, const BrainNode *node)
{
    Ref ref = arg_who(thought, &node->args[0]);
    return ref.exists && line_passable(&thought->world->grid, thought->self->position, ref.place,
                                       CELL_STOPS_FEET);
}

static bool test_first_step_to(Thought *thought, const BrainNode *node)
{
    Ref ref = arg_who(thought, &node->args[0]);
    Cell step = {0, 0};
    if (!ref.exists || !ways_first_step(thought, cell_of(ref.place), &step))
        return false;
    Ref before = thought->it;
    thought->it = ref_place(cell_centre(step));
    bool holds = nodes_hold(thought, node->args[1].nodes);
    thought->it = before;
    return holds;
}

static bool test_is_player(Thought *thought, const BrainNode *node)
{
    const Entity *other = arg_who(thought, &node->args[0]).entity;
    return other && other->role == ROLE_PLAYER;
}

static bool test_night(Thought *thought, const BrainNode *node)
{
    (void)node;
    return daylight_is_night(thought->world);
}

static bool test_vacant(Thought *thought, const BrainNode *node)
{
    Ref ref = arg_who(thought, &node->args[0]);
    Cell middle = cell_of(ref.place);
    int32_t room = CLAMP(fix_round(arg_number(thought, &node->args[1])), 0, MOST_ROOM);
    for (int32_t y = middle.y - room; y <= middle.y + room; y++)
        for (int32_t x = middle.x - room; x <= middle.x + room; x++)
            if (rests_reserved(thought, cell_at(x, y)))
                return false;
    /* A mimic spot is kept clear of all who have not claimed it, but one that asks means to. */
    return ref.exists && (ref.detail || rests_vacant(thought, middle));
}

static bool test_way_to(Thought *thought, const BrainNode *node)
{
    Ref goal = arg_who(thought, &node->args[0]);
    Ref other = arg_who(thought, &node->args[1]);
    Vec from = thought->self->position;
    if (!goal.exists || !other.exists)
        return false;
    Vec closest = vec_nearest_on_segment(from, goal.place, other.place);
    return !vec_within(from, closest, FIX_HALF) &&
           vec_within(closest, other.place, arg_number(thought, &node->args[2]));
}

static bool test_gathered(Thought *thought, const BrainNode *node)
{
    const Ai *ai = thought->ai;
    Ref at = arg_who(thought, &node->args[0]);
    Fix range = arg_number(thought, &node->args[1]);
    const Entity *member = group_first(ai, thought_group(thought));
    while (member && (mind_stopped(member) || vec_within(member->position, at.place, range)))
        member = group_next(ai, member);
    return at.exists && !member;
}

#define P_WHERE P_CONDITIONS("where", OPTIONAL, "What must hold of them, as `it`.")

static const Word words[] = {
    {"detects",
     "It has seen, heard or felt them within the last `remember_seconds`. With `enemy` or "
     "`threat` it finds the nearest, whom that name then means for the rest of the rule.",
     {P_WHO("detects", REQUIRED, "Who."), P_WHERE},
     .test = test_detects},
    {"sees",
     "Like `detects`, but it has them in sight now.",
     {P_WHO("sees", REQUIRED, "Who."), P_WHERE,
      P_NUMBER("for", "0", "Seconds of unbroken sight, timed for each of them apart.")},
     .test = test_sees},
    {"is_player", "They are a player.", {P_WHO("is_player", "it", "Who.")}, .test = test_is_player},
    {"night", "It is between dusk and dawn.", .test = test_night},
    {"in_view",
     "A place is within its range and cone of sight, with nothing in the way.",
     {P_WHO("in_view", "it", "Where.")},
     .test = test_in_view},
    {"near",
     "Two are within a distance in a straight line. `enemy` and `threat` mean any who are not "
     "hidden, whether it senses them or not.",
     {P_WHO("near", REQUIRED, "Who or where."), P_NUMBER("within", REQUIRED, "Cells."),
      P_WHO("of", "self", "The other.")},
     .test = test_near},
    {"nearer",
     "One is nearer than another to a third.",
     {P_WHO("nearer", REQUIRED, "One."), P_WHO("than", REQUIRED, "The other."),
      P_WHO("to", "self", "The third.")},
     .test = test_nearer},
    {"reachable",
     "It could walk there.",
     {P_WHO("reachable", "it", "Who or where."),
      P_NUMBER("within", OPTIONAL, "The longest walk in cells, up to 96."),
      P_WHO("from", "self", "Where that walk is measured from.")},
     .test = test_reachable},
    {"straight_to",
     "Nothing that stops feet lies on the straight line there.",
     {P_WHO("straight_to", "it", "Who or where.")},
     .test = test_straight_to},
    {"first_step_to",
     "There is a path of up to 96 cells, and its first cell meets some conditions.",
     {P_WHO("first_step_to", REQUIRED, "Who or where."),
      P_CONDITIONS("where", REQUIRED, "What must hold of that cell, as `it`.")},
     .test = test_first_step_to},
    {"vacant",
     "No other creature rests on the cell, or is on its way to.",
     {P_WHO("vacant", "it", "Where."),
      P_NUMBER("room", "0", "Nor on any cell within this many steps of it, up to 4.")},
     .test = test_vacant},
    {"way_to",
     "The straight line from the creature to a place leads up to something else, or past it.",
     {P_WHO("way_to", REQUIRED, "The place."), P_WHO("passes", REQUIRED, "Who or where."),
      P_NUMBER("within", REQUIRED, "How close it comes, in cells.")},
     .test = test_way_to},
    {"gathered",
     "All of its group are near a place.",
     {P_WHO("gathered", REQUIRED, "Where."), P_NUMBER("within", REQUIRED, "Cells.")},
     .test = test_gathered},
};

const Topic topic_senses = {"Senses and places", words, COUNT_OF(words)};
