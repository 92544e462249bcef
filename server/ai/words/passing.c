/* passing.c: making way for one another. Creatures can pass through each other, so this is
 * manners and not physics, and it can never jam a corridor. */
#include "ai/rests.h"
#include "ai/travel.h"
#include "ai/words/topics.h"
#include "grid/line.h"

enum { WIDEST_SCAN = 16 };
#define LANE_WIDTH (FIX_ONE * 3 / 4)

/* How far a place lies ahead of someone along their way, and how far to one side of it. */
static Vec along_and_aside(Vec from, Angle way, Vec place)
{
    Vec off = vec_sub(place, from);
    Fix along = fix_saturate(vec_dot(off, vec_from_angle(way, FIX_ONE)) / FIX_ONE);
    Fix aside =
        fix_saturate(vec_dot(off, vec_from_angle((Angle)(way + ANGLE_QUARTER), FIX_ONE)) / FIX_ONE);
    return (Vec){along, fix_abs(aside)};
}

static bool is_moving_fellow(const Thought *thought, const Entity *other)
{
    return other != thought->self && other->role == ROLE_CREATURE && entity_alive(other) &&
           world_kind(thought->world, other)->brain == thought->brain &&
           leg_moving(&other->leg, thought->world->tick);
}

static bool head_on(const Thought *thought, const Entity *other)
{
    const Entity *self = thought->self;
    if (!is_moving_fellow(thought, other))
        return false;
    Angle way = vec_angle(self->leg.velocity);
    Vec at = along_and_aside(self->position, way, other->position);
    return at.x > 0 && at.y < LANE_WIDTH &&
           angle_between(way, vec_angle(other->leg.velocity)) > ANGLE_HALF * 7 / 8 &&
           line_passable(&thought->world->grid, self->position, other->position, CELL_STOPS_FEET);
}

static bool test_must_give_way(Thought *thought, const BrainNode *node)
{
    World *world = thought->world;
    Mind *mind = thought->mind;
    if (thought->now >= mind->meeting.until && leg_moving(&thought->self->leg, world->tick)) {
        SpaceQuery query =
            world_near(world, thought->self->position, arg_number(thought, &node->args[0]),
                       1U << thought->kind->faction);
        for (const Entity *other; (other = world_next(world, &query));) {
            if (!head_on(thought, other))
                continue;
            /* Whichever notices first tosses the coin for both. */
            Mind *theirs = ai_mind(thought->ai, other);
            uint32_t their_now = world->tick - theirs->clock_behind;
            if (their_now < theirs->meeting.until)
                continue;
            bool yields = rng_chance(&mind->rng, FIX_HALF);
            uint32_t lasts = 2 * world->defs->tick_rate;
            mind->meeting = (Meeting){other->id, thought->now + lasts, yields};
            theirs->meeting = (Meeting){thought->self->id, their_now + lasts, !yields};
            break;
        }
    }
    return thought->now < mind->meeting.until && mind->meeting.yields;
}

static bool test_on_heels(Thought *thought, const BrainNode *node)
{
    const Entity *self = thought->self;
    if (!leg_moving(&self->leg, thought->world->tick))
        return false;
    SpaceQuery query =
        world_near(thought->world, self->position, arg_number(thought, &node->args[0]),
                   1U << thought->kind->faction);
    for (const Entity *other; (other = world_next(thought->world, &query));) {
        if (!is_moving_fellow(thought, other))
            continue;
        Angle way = vec_angle(self->leg.velocity);
        Vec at = along_and_aside(self->position, way, other->position);
        if (at.x >= 0 && at.y < LANE_WIDTH &&
            angle_between(way, vec_angle(other->leg.velocity)) < ANGLE_HALF / 8)
            return true;
    }
    return false;
}

/* The nearest free cell out of the other's lane. In a corridor with none, it stays where it is. */
static Cell find_nook(const Thought *thought, const Entity *other, Angle way, Fix within)
{
    int32_t span = CLAMP(fix_floor(within), 0, WIDEST_SCAN);
    Vec from = thought->self->position;
    Cell here = cell_of(from);
    Cell best = here;
    int64_t least = INT64_MAX;
    for (int32_t y = here.y - span; y <= here.y + span; y++) {
        for (int32_t x = here.x - span; x <= here.x + span; x++) {
            Cell cell = cell_at(x, y);
            int64_t distance = vec_distance_squared(from, cell_centre(cell));
            if (distance < least && rests_vacant(thought, cell) &&
                along_and_aside(other->position, way, cell_centre(cell)).y >= FIX_ONE * 9 / 10 &&
                nav_distance(thought->world->nav, MOVER_WALKER, here, cell, FIX(span), 0) !=
                    NAV_FAR) {
                least = distance;
                best = cell;
            }
        }
    }
    return best;
}

static Status run_give_way(Thought *thought, const BrainNode *node)
{
    enum { GIVES_UP_AT, WAY, NOOK_X, NOOK_Y };
    int32_t *cells = node_cells(thought, node);
    Meeting *meeting = &thought->mind->meeting;
    const Entity *other = world_find(thought->world, meeting->other);
    if (other && !cells[GIVES_UP_AT]) {
        cells[WAY] = vec_angle(other->leg.velocity);
        Cell nook =
            find_nook(thought, other, (Angle)cells[WAY], arg_number(thought, &node->args[1]));
        cells[NOOK_X] = nook.x;
        cells[NOOK_Y] = nook.y;
    }
    if (!other || thought_timer_ended(thought, &cells[GIVES_UP_AT], &node->args[0]) ||
        along_and_aside(other->position, (Angle)cells[WAY], thought->self->position).x <
            -FIX_HALF) {
        meeting->yields = false;
        return STATUS_DONE;
    }
    travel_to(thought, cell_at(cells[NOOK_X], cells[NOOK_Y]), GAIT_WALK, TRIP_TO_STAY);
    return STATUS_RUNNING;
}

static const Word words[] = {
    {"must_give_way",
     "It has met another of its faction and brain head-on, and lost the toss of a coin.",
     {P_NUMBER("must_give_way", "3", "How many cells apart they notice it.")},
     .test = test_must_give_way},
    {"give_way",
     "Steps aside, or stands still where there is no room, until the other has passed.",
     {P_NUMBER("give_way", "3", "The most seconds that it waits."),
      P_NUMBER("within", "3", "How many cells it will walk to get out of the way.")},
     .scratch_cells = 4,
     .run = run_give_way},
    {"on_heels",
     "Another of its faction and brain is walking the same way, right ahead of it.",
     {P_NUMBER("on_heels", REQUIRED, "How many cells ahead, at most.")},
     .test = test_on_heels},
};

const Topic topic_passing = {"Making way", words, COUNT_OF(words)};
