/* movement.c: going to places, following routes, and turning. */
#include "ai/rests.h"
#include "ai/travel.h"
#include "ai/ways.h"
#include "ai/words/topics.h"
#include "grid/line.h"
#include "sim/entities.h"

const char *const gait_names[] = {"sneak", "walk", "run", NULL};

/* How far from a goal that it cannot reach it looks for a cell that it can. */
enum { NEAREST_CELLS = 32 };

static bool make_reachable(const Thought *thought, Cell *goal)
{
    return ways_reachable(thought, *goal) ||
           nav_nearest_reachable(thought->world->nav, thought_mover(thought),
                                 cell_of(thought->self->position), *goal, NEAREST_CELLS, goal);
}

static Status run_go(Thought *thought, const BrainNode *node)
{
    enum { GO_TO, GO_GAIT, GO_OR_NEAREST, GO_STOP_WITHIN, GO_ONTO, GO_STRAIGHT };
    Ref to = arg_who(thought, &node->args[GO_TO]);
    if (!ref_present(to))
        return STATUS_FAILED;
    if (arg_given(&node->args[GO_STOP_WITHIN]) &&
        vec_within(thought->self->position, to.place,
                   arg_number(thought, &node->args[GO_STOP_WITHIN])))
        return STATUS_DONE;
    Cell goal = cell_of(to.place);
    if (arg_number(thought, &node->args[GO_OR_NEAREST]) && !make_reachable(thought, &goal))
        return STATUS_FAILED;
    TripType type = arg_number(thought, &node->args[GO_STRAIGHT]) ? TRIP_STRAIGHT : TRIP_TO_STAY;
    return travel_to(thought, goal, (Gait)node->args[GO_GAIT].value,
                     arg_number(thought, &node->args[GO_ONTO]) ? TRIP_PASSING : type);
}

static const char *const routes[] = {"usual", "alert", NULL};

static Route route_of(const Thought *thought, const BrainArg *which)
{
    const Mind *mind = thought->mind;
    return which->value && mind->alert_route.count ? mind->alert_route : mind->route;
}

static bool test_has_route(Thought *thought, const BrainNode *node)
{
    return route_of(thought, &node->args[0]).count > 0;
}

static uint32_t nearest_waypoint(const Thought *thought, Route route)
{
    Vec from = thought->self->position;
    uint32_t best = 0;
    for (uint32_t i = 1; i < route.count; i++)
        if (vec_distance_squared(from, cell_centre(route.points[i])) <
            vec_distance_squared(from, cell_centre(route.points[best])))
            best = i;
    return best;
}

/* Those who share a route stand on a slant across the waypoint, and so walk in lanes side by side
 * whether the route runs along rows or along columns. */
static const Cell lanes[] = {{0, 0}, {1, 1}, {-1, -1}, {2, 2}, {-2, -2}};

static Cell in_lane(Cell waypoint, int32_t lane)
{
    return cell_at(waypoint.x + lanes[lane].x, waypoint.y + lanes[lane].y);
}

static bool lane_is_free(const Thought *thought, Cell waypoint, int32_t lane)
{
    Cell cell = in_lane(waypoint, lane);
    return rests_vacant(thought, cell) &&
           line_passable(&thought->world->grid, cell_centre(waypoint), cell_centre(cell),
                         CELL_STOPS_FEET);
}

/* Alone it makes for the waypoint itself. In company it keeps the lane that it has, if it can. */
static int32_t choose_lane(const Thought *thought, Cell waypoint, int32_t had)
{
    if (had && thought_group(thought)->alive > 1 && lane_is_free(thought, waypoint, had))
        return had;
    for (int32_t lane = 1; rests_reserved(thought, waypoint) && lane < (int32_t)COUNT_OF(lanes);
         lane++)
        if (lane_is_free(thought, waypoint, lane))
            return lane;
    return 0;
}

static Status run_follow_route(Thought *thought, const BrainNode *node)
{
    enum { FOLLOW_ROUTE, FOLLOW_GAIT, FOLLOW_PAUSE };
    enum { WAYPOINT, PAUSE_ENDS, LANE, LANE_CHOSEN }; /* WAYPOINT is 1 more than its index. */
    Route route = route_of(thought, &node->args[FOLLOW_ROUTE]);
    if (route.count == 0)
        return STATUS_FAILED;
    int32_t *cells = node_cells(thought, node);
    if (cells[WAYPOINT] == 0)
        cells[WAYPOINT] = (int32_t)nearest_waypoint(thought, route) + 1;
    cells[LANE] = (int32_t)((uint32_t)cells[LANE] % COUNT_OF(lanes));
    bool stops = route.count == 1 || arg_number(thought, &node->args[FOLLOW_PAUSE]) > 0;

    for (int turn = 0; turn < 2; turn++) {
        Cell goal = route.points[((uint32_t)cells[WAYPOINT] - 1) % route.count];
        if (stops && !cells[LANE_CHOSEN])
            cells[LANE] = choose_lane(thought, goal, cells[LANE]);
        cells[LANE_CHOSEN] = 1;
        goal = in_lane(goal, cells[LANE]);
        if (!cells[PAUSE_ENDS] && make_reachable(thought, &goal) &&
            travel_to(thought, goal, (Gait)node->args[FOLLOW_GAIT].value,
                      stops ? TRIP_TO_STAY : TRIP_PASSING) == STATUS_RUNNING)
            break;
        if (!thought_timer_ended(thought, &cells[PAUSE_ENDS], &node->args[FOLLOW_PAUSE]))
            break;
        cells[PAUSE_ENDS] = cells[LANE_CHOSEN] = 0;
        cells[WAYPOINT] = (int32_t)((uint32_t)cells[WAYPOINT] % route.count) + 1;
    }
    return STATUS_RUNNING;
}

/* Each point has a stream of its own, so it comes out the same on every round. The tries draw in
 * toward the post, so that in a small room the points do not all end up against the walls. */
static Cell pattern_point(const Thought *thought, int32_t index, Fix radius)
{
    enum { TRIES = 16 };
    Rng rng = rng_stream(thought->world->seed ^ thought->self->id, (uint64_t)index);
    for (int left = TRIES; left > 0; left--) {
        Fix most = radius / TRIES * left;
        Angle angle = (Angle)rng_below(&rng, 65536);
        Vec away = vec_from_angle(angle, rng_between(&rng, most / 3, most));
        Cell cell = cell_of(vec_add(thought->mind->post, away));
        if (ways_reachable(thought, cell))
            return cell;
    }
    return cell_of(thought->mind->post);
}

static Status run_follow_pattern(Thought *thought, const BrainNode *node)
{
    enum { PATTERN_CELLS, PATTERN_POINTS, PATTERN_GAIT };
    enum { POINT, CHOSEN, GOAL_X, GOAL_Y };
    int32_t *cells = node_cells(thought, node);
    int32_t count = fix_round(arg_number(thought, &node->args[PATTERN_POINTS]));
    for (int turn = 0; turn < 2; turn++) {
        if (!cells[CHOSEN]) {
            Fix radius = arg_number(thought, &node->args[PATTERN_CELLS]);
            Cell point = pattern_point(thought, cells[POINT], radius);
            cells[CHOSEN] = 1;
            cells[GOAL_X] = point.x;
            cells[GOAL_Y] = point.y;
        }
        Cell goal = cell_at(cells[GOAL_X], cells[GOAL_Y]);
        if (make_reachable(thought, &goal) &&
            travel_to(thought, goal, (Gait)node->args[PATTERN_GAIT].value, TRIP_PASSING) ==
                STATUS_RUNNING)
            break;
        cells[POINT] = fix_add(cells[POINT], 1) % MAX(count, 2);
        cells[CHOSEN] = 0;
    }
    return STATUS_RUNNING;
}

static void apply_face(Thought *thought, const BrainNode *node)
{
    const BrainArg *who = &node->args[0];
    Ref ref = arg_who(thought, who);
    if (who->form == ARG_SUBJECT && who->value == SUBJECT_POST)
        entity_face(thought->world, thought->self, thought->mind->post_facing);
    else if (ref.exists)
        entity_face_toward(thought->world, thought->self, ref.place);
}

static Status run_watch(Thought *thought, const BrainNode *node)
{
    if (thought->now >= thought->mind->glance_until)
        apply_face(thought, node);
    return STATUS_RUNNING;
}

static void apply_glance(Thought *thought, const BrainNode *node)
{
    apply_face(thought, node);
    thought->mind->glance_until = thought->now + arg_ticks(thought, &node->args[1]);
}

enum { LOOKS = 8 };

/* Left, right, and on round the back, leaving out the ways in which a wall is right before it. */
static uint32_t open_looks(const Thought *thought, Angle first, Angle *looks)
{
    static const int8_t eighths[LOOKS] = {-1, 1, 2, 3, 4, 5, 6, 0};
    Vec from = thought->self->position;
    uint32_t count = 0;
    for (size_t i = 0; i < LOOKS; i++) {
        looks[count] = (Angle)(first + eighths[i] * (ANGLE_QUARTER / 2));
        Vec ahead = vec_add(from, vec_from_angle(looks[count], FIX_ONE));
        count += line_passable(&thought->world->grid, from, ahead, CELL_STOPS_SIGHT);
    }
    return count;
}

static Status run_look_around(Thought *thought, const BrainNode *node)
{
    enum { LOOK_SECONDS, LOOK_EACH };
    enum { ENDS_AT, STARTED_AT, FIRST_FACING };
    int32_t *cells = node_cells(thought, node);
    if (!cells[ENDS_AT]) {
        cells[STARTED_AT] = (int32_t)thought->work_now;
        cells[FIRST_FACING] = thought->self->facing;
    }
    if (thought_timer_ended(thought, &cells[ENDS_AT], &node->args[LOOK_SECONDS]))
        return STATUS_DONE;
    Angle looks[LOOKS];
    uint32_t count = open_looks(thought, (Angle)cells[FIRST_FACING], looks);
    if (count == 0 || thought->now < thought->mind->glance_until)
        return STATUS_RUNNING;
    uint64_t gone = thought->work_now - (uint32_t)cells[STARTED_AT];
    uint32_t length = (uint32_t)cells[ENDS_AT] - (uint32_t)cells[STARTED_AT];
    uint32_t each = arg_ticks(thought, &node->args[LOOK_EACH]);
    uint64_t look = each ? gone / each : gone * count / MAX(length, 1);
    entity_face(thought->world, thought->self, looks[look % count]);
    return STATUS_RUNNING;
}

static void apply_cue(Thought *thought, const BrainNode *node)
{
    CueId cue = (CueId)node->args[0].value;
    event_cue(thought->world, thought->self, cue)->cue.implied = false;
    event_sound(thought->world, thought->self, thought->self->position, cue,
                arg_number(thought, &node->args[1]));
}

#define P_ROUTE(name) P_CHOICE(name, "usual", routes, "Without an alert route it has the usual.")

static const Word words[] = {
    {"go",
     "Goes somewhere by the shortest path, and stops on that cell or the nearest free one. If the "
     "place changes on the way, so does its path. It fails when it cannot get there.",
     {P_WHO("go", REQUIRED, "Who or where."), P_GAIT("walk"),
      P_NUMBER("or_nearest", "false", "Whether the nearest cell that it can reach will do."),
      P_NUMBER("stop_within", OPTIONAL, "It is done once it is this near."),
      P_NUMBER("onto", "false",
               "Whether it goes onto that very cell, even one that is taken or a doorway."),
      P_NUMBER("straight", "false",
               "Whether it goes in a straight line where that is clear. `onto` overrules it.")},
     .run = run_go},
    {"follow_route",
     "Loops along its route, from the nearest waypoint. It fails with none. Those who pause at the "
     "same waypoints walk side by side.",
     {P_ROUTE("follow_route"), P_GAIT("walk"), P_NUMBER("pause", "0", "Seconds at each waypoint.")},
     .scratch_cells = 4,
     .run = run_follow_route},
    {"follow_pattern",
     "Loops through erratic points around its post, which are its own and never change.",
     {P_NUMBER("follow_pattern", REQUIRED, "How many cells from its post they lie."),
      P_NUMBER("points", "6", "How many there are."), P_GAIT("walk")},
     .scratch_cells = 4,
     .run = run_follow_pattern},
    {"has_route", "It has a route.", {P_ROUTE("has_route")}, .test = test_has_route},
    {"face",
     "Turns toward something. For `post` it turns the way that it was placed.",
     {P_WHO("face", REQUIRED, "Who or where.")},
     .apply = apply_face},
    {"watch",
     "Keeps facing something, for ever.",
     {P_WHO("watch", REQUIRED, "Who or where.")},
     .run = run_watch},
    {"glance",
     "Turns its head toward something, and keeps it so even while it walks.",
     {P_WHO("glance", REQUIRED, "Who or where."), P_NUMBER("for", "1", "Seconds.")},
     .apply = apply_glance},
    {"look_around",
     "Stands and looks left, right and on round, but not at a wall right before it.",
     {P_NUMBER("look_around", REQUIRED, "Seconds."),
      P_NUMBER("each", OPTIONAL, "Seconds for each look. Without it, it goes round once.")},
     .scratch_cells = 3,
     .run = run_look_around},
    {"cue",
     "Tells clients to play or show something.",
     {P_OF(PARAM_CUE, "cue", REQUIRED, "Any name."),
      P_NUMBER("carries", "0",
               "How far it is heard, by creatures and by players who cannot see it.")},
     .apply = apply_cue},
};

const Topic topic_movement = {"Movement", words, COUNT_OF(words)};
