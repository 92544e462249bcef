/* pursuit.c: running after someone, and running away. */
#include "ai/groups.h"
#include "ai/rests.h"
#include "ai/senses.h"
#include "ai/travel.h"
#include "ai/ways.h"
#include "ai/words/topics.h"
#include "grid/line.h"
#include "sim/entities.h"

Vec pursuit_lead(const Thought *thought, Ref quarry, uint32_t ticks)
{
    const World *world = thought->world;
    if (!quarry.entity || !leg_moving(&quarry.entity->leg, world->tick))
        return quarry.place;
    Vec ahead = vec_scale(quarry.entity->leg.velocity, FIX((Fix)MIN(ticks, 1000)));
    return line_end(&world->grid, quarry.place, vec_add(quarry.place, ahead), CELL_STOPS_FEET);
}

/* `taken` is the cell on which the quarry stands still, if they do. */
static bool can_strike_from(const Thought *thought, Cell cell, Vec aim, Fix reach, Cell taken)
{
    return vec_within(cell_centre(cell), aim, reach) && !cell_equal(cell, taken) &&
           rests_vacant(thought, cell) &&
           line_passable(&thought->world->grid, cell_centre(cell), aim, CELL_STOPS_FEET);
}

/* The nearest free cell in reach, though it will go a little farther to keep clear of others.
 * That is what spreads a pack around its prey. */
static Cell choose_station(const Thought *thought, Vec aim, Fix reach, Cell taken)
{
    Cell middle = cell_of(aim);
    Cell best = middle;
    Fix least = FIX_MAX;
    int32_t span = CLAMP(fix_round(reach), 1, 4);
    for (int32_t y = middle.y - span; y <= middle.y + span; y++) {
        for (int32_t x = middle.x - span; x <= middle.x + span; x++) {
            if (!can_strike_from(thought, cell_at(x, y), aim, reach, taken))
                continue;
            int crowd = rests_reserved(thought, cell_at(x - 1, y)) +
                        rests_reserved(thought, cell_at(x + 1, y)) +
                        rests_reserved(thought, cell_at(x, y - 1)) +
                        rests_reserved(thought, cell_at(x, y + 1));
            Fix cost =
                vec_distance(thought->self->position, cell_centre(cell_at(x, y))) + FIX(3 * crowd);
            if (cost < least) {
                least = cost;
                best = cell_at(x, y);
            }
        }
    }
    return best;
}

bool pursuit_close_in(Thought *thought, Ref quarry, Fix reach, Gait gait, bool straight)
{
    if (!ref_present(quarry) || !ways_reachable(thought, cell_of(quarry.place)))
        return false;
    const Travel *travel = &thought->mind->travel;
    /* It runs to where they will be shortly, not to where they were. */
    Fix seconds =
        fix_div(vec_distance(thought->self->position, quarry.place), travel_speed(thought, gait));
    Vec aim = pursuit_lead(thought, quarry,
                           world_ticks(thought->world, CLAMP(seconds, FIX_ONE / 4, FIX_ONE / 2)));
    /* On the run it makes for their very line, or it would weave from flank to flank. */
    bool running = !vec_equal(aim, quarry.place);
    Cell taken = running ? cell_at(-1, -1) : cell_of(aim);
    reach = running ? FIX_ONE : MAX(reach - FIX_ONE / 16, FIX_ONE);

    /* From afar a goal that is roughly right will do, which saves a path and a leg. */
    Fix slack = vec_distance(thought->self->position, aim) / 4;
    bool keep = !travel->settling && travel->phase != TRAVEL_ADRIFT &&
                (slack > reach ? vec_within(cell_centre(travel->asked), aim, slack)
                               : can_strike_from(thought, travel->asked, aim, reach, taken));
    Cell goal = keep ? travel->asked : choose_station(thought, aim, reach, taken);
    return travel_to(thought, goal, gait, straight ? TRIP_STRAIGHT : TRIP_TO_STAY) !=
               STATUS_FAILED ||
           travel_to(thought, cell_of(quarry.place), gait, TRIP_TO_STAY) != STATUS_FAILED;
}

static Status run_chase(Thought *thought, const BrainNode *node)
{
    enum { CHASE_WHO, CHASE_GAIT, CHASE_REACH, CHASE_FOR, CHASE_STRAIGHT };
    if (arg_given(&node->args[CHASE_FOR]) &&
        thought_timer_ended(thought, node_cells(thought, node), &node->args[CHASE_FOR]))
        return STATUS_DONE;
    Ref quarry = arg_who(thought, &node->args[CHASE_WHO]);
    bool straight = arg_number(thought, &node->args[CHASE_STRAIGHT]);
    if (!pursuit_close_in(thought, quarry, arg_number(thought, &node->args[CHASE_REACH]),
                          (Gait)node->args[CHASE_GAIT].value, straight))
        return STATUS_FAILED;
    if (thought->mind->travel.phase == TRAVEL_RESTING)
        entity_face_toward(thought->world, thought->self, quarry.place);
    return STATUS_RUNNING;
}

enum {
    DASH_CELLS = 8, /* How far ahead it plans. */
    DIRECTIONS = 16,
    MOST_THREATS = 32,
    SCATTERED_DASHES = 2,
};

typedef struct {
    Vec places[MOST_THREATS];
    uint32_t count;
} Threats;

static Threats find_threats(Thought *thought, const BrainArg *from)
{
    Threats threats = {0};
    if (from->form != ARG_SUBJECT || from->value != SUBJECT_THREAT) {
        Ref one = arg_who(thought, from);
        threats.places[0] = one.place;
        threats.count = one.exists;
        return threats;
    }
    const Mind *mind = thought->mind;
    for (uint32_t i = 0; i < mind->percept_count; i++)
        if (thought->kind->fears >> mind->percepts[i].faction & 1)
            threats.places[threats.count++] = mind->percepts[i].place;
    if (mind->percept_count < MIND_PERCEPTS)
        return threats;

    /* There are more than it can keep track of one by one. */
    SpaceQuery query = world_near(thought->world, thought->self->position,
                                  thought->kind->numbers[KIND_SIGHT_CELLS], thought->kind->fears);
    for (const Entity *other;
         threats.count < MOST_THREATS && (other = world_next(thought->world, &query));)
        if (!(other->flags & (ENTITY_HIDDEN | ENTITY_LOW)) && !senses_percept(thought, other->id) &&
            senses_place_in_view(thought, other->position))
            threats.places[threats.count++] = other->position;
    return threats;
}

/* The average way away from them all. Where they cancel out, it is across their line. */
static Angle way_away(const Thought *thought, const Threats *threats)
{
    const Entity *self = thought->self;
    Vec sum = {0, 0};
    for (uint32_t i = 0; i < threats->count; i++)
        sum = vec_add(sum, vec_resize(vec_sub(self->position, threats->places[i]), FIX_ONE));
    if (vec_length(sum) > FIX_ONE / 3)
        return vec_angle(sum);
    Angle across = (Angle)(vec_angle(vec_sub(self->position, threats->places[0])) + ANGLE_QUARTER);
    Angle lean = vec_length(sum) > FIX_ONE / 16 ? vec_angle(sum) : self->facing;
    return angle_between(across, lean) <= ANGLE_QUARTER ? across : (Angle)(across + ANGLE_HALF);
}

/* Members fan out in the order in which they stand across the way, so that none cross. */
static Angle scatter_turn(const Thought *thought, Angle away, Fix degrees)
{
    const Group *group = thought_group(thought);
    if (group->alive < 2)
        return 0;
    Vec right = vec_from_angle((Angle)(away + ANGLE_QUARTER), FIX_ONE);
    int64_t rank = 0;
    for (const Entity *mate = group_first(thought->ai, group); mate;
         mate = group_next(thought->ai, mate)) {
        int64_t side = vec_dot(vec_sub(thought->self->position, mate->position), right);
        rank += side > 0 || (side == 0 && mate->id < thought->self->id);
    }
    return angle_from_degrees((Fix)(degrees * rank / (group->alive - 1) - degrees / 2));
}

static Fix clearance(const Threats *threats, Vec place)
{
    Fix least = FIX_MAX;
    for (uint32_t i = 0; i < threats->count; i++)
        least = MIN(least, vec_distance(place, threats->places[i]));
    return least;
}

/* The open direction nearest to `away`, within a little over a right angle of it. While running it
 * is slow to turn, which keeps it from shuttling to and fro along a wall. */
static bool dash(const Thought *thought, const Threats *threats, Angle away, bool running,
                 Cell *goal)
{
    const Entity *self = thought->self;
    uint32_t costs[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        Angle angle = (Angle)(away + i * (65536 / DIRECTIONS));
        uint32_t off = angle_between(angle, away);
        uint32_t turn = angle_between(angle, self->facing);
        costs[i] =
            off > ANGLE_QUARTER * 5 / 4 ? UINT32_MAX : off + (running ? turn * 3 / 5 : turn / 64);
    }
    Fix safe = MIN(clearance(threats, self->position), FIX(DASH_CELLS / 2));
    for (;;) {
        int best = 0;
        for (int i = 1; i < DIRECTIONS; i++)
            best = costs[i] < costs[best] ? i : best;
        if (costs[best] == UINT32_MAX)
            return false;
        costs[best] = UINT32_MAX;
        Vec way = vec_from_angle((Angle)(away + best * (65536 / DIRECTIONS)), FIX(DASH_CELLS));
        *goal = cell_of(vec_add(self->position, way));
        if (ways_reachable(thought, *goal) && clearance(threats, cell_centre(*goal)) >= safe &&
            nav_distance(thought->world->nav, MOVER_WALKER, cell_of(self->position), *goal,
                         FIX(DASH_CELLS * 3 / 2), 0) != NAV_FAR)
            return true;
    }
}

/* In a tight place: the cell, a short run off, that is farthest from them. Cornered, it bolts. */
static bool squeeze_out(const Thought *thought, const Threats *threats, Cell *goal)
{
    enum { REACH = DASH_CELLS * 3 / 2 };
    Nav *nav = thought->world->nav;
    Cell here = cell_of(thought->self->position);
    nav_flood(nav, MOVER_WALKER, here, FIX(REACH), 0);
    Fix most = -1;
    for (int32_t y = here.y - REACH; y <= here.y + REACH; y++) {
        for (int32_t x = here.x - REACH; x <= here.x + REACH; x++) {
            Fix run = nav_flood_distance(nav, cell_at(x, y));
            if (run == NAV_FAR || run < FIX(3))
                continue;
            Fix worth = clearance(threats, cell_centre(cell_at(x, y)));
            if (worth > most) {
                most = worth;
                *goal = cell_at(x, y);
            }
        }
    }
    return most >= 0;
}

static Status run_flee(Thought *thought, const BrainNode *node)
{
    enum { FLEE_FROM, FLEE_SCATTER, FLEE_GAIT };
    enum { DASHES, PLANNED_AWAY, GOAL_X, GOAL_Y };
    int32_t *cells = node_cells(thought, node);
    Gait gait = (Gait)node->args[FLEE_GAIT].value;
    Threats threats = find_threats(thought, &node->args[FLEE_FROM]);
    if (threats.count == 0)
        return STATUS_DONE;

    /* It holds to a dash until that is nearly over, or the danger lies another way. */
    Angle away = way_away(thought, &threats);
    Cell goal = cell_at(cells[GOAL_X], cells[GOAL_Y]);
    bool turned = angle_between(away, (Angle)cells[PLANNED_AWAY]) > ANGLE_QUARTER * 3 / 4;
    if (cells[DASHES] && !turned &&
        !vec_within(thought->self->position, cell_centre(goal), FIX(2)) &&
        travel_to(thought, goal, gait, TRIP_PASSING) == STATUS_RUNNING)
        return STATUS_RUNNING;

    cells[PLANNED_AWAY] = away;
    if (cells[DASHES] < SCATTERED_DASHES)
        away += scatter_turn(thought, away, arg_number(thought, &node->args[FLEE_SCATTER]));
    if (dash(thought, &threats, away, cells[DASHES] && !turned, &goal) ||
        squeeze_out(thought, &threats, &goal)) {
        cells[DASHES] = MIN(cells[DASHES], SCATTERED_DASHES - 1) + 1;
        cells[GOAL_X] = goal.x;
        cells[GOAL_Y] = goal.y;
        travel_to(thought, goal, gait, TRIP_PASSING);
    }
    return STATUS_RUNNING;
}

static const Word words[] = {
    {"chase",
     "Runs at someone by the shortest path and keeps within reach of them, on a cell of its own. "
     "It fails when they are gone or cannot be reached.",
     {P_WHO("chase", REQUIRED, "Who."), P_GAIT("run"),
      P_NUMBER("reach", "$attack.reach_cells", "How near it keeps."),
      P_NUMBER("for", OPTIONAL, "Seconds, after which it is done."),
      P_NUMBER("straight", "false", "Whether it runs in a straight line where that is clear.")},
     .scratch_cells = 1,
     .run = run_chase},
    {"flee",
     "Runs away. With `threat` it runs from all that it detects at once, and sideways when they "
     "are on both sides or a wall is ahead. It is done when there are none.",
     {P_WHO("flee", REQUIRED, "From whom or where."),
      P_NUMBER("scatter", "0", "Degrees over which its group fans out at first."), P_GAIT("run")},
     .scratch_cells = 4,
     .run = run_flee},
};

const Topic topic_pursuit = {"Chasing and fleeing", words, COUNT_OF(words)};
