/* movement.c: going to places, following routes, and turning. */
#include "ai/travel.h"
#include "ai/words/topics.h"
#include "sim/entities.h"

const char *const gait_names[] = {"sneak", "walk", "run", NULL};

/* How far from a goal that it cannot reach it looks for a cell that it can. */
enum { NEAREST_CELLS = 32 };

static bool make_reachable(const Thought *thought, Cell *goal)
{
    return travel_reachable(thought, *goal) ||
           nav_nearest_reachable(thought->world->nav, thought_mover(thought),
                                 cell_of(thought->self->position), *goal, NEAREST_CELLS, goal);
}

static Status run_go(Thought *thought, const BrainNode *node)
{
    enum { GO_TO, GO_GAIT, GO_OR_NEAREST, GO_STOP_WITHIN };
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
    return travel_to(thought, goal, (Gait)node->args[GO_GAIT].value, TRIP_TO_STAY);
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

static Status run_follow_route(Thought *thought, const BrainNode *node)
{
    enum { FOLLOW_ROUTE, FOLLOW_GAIT, FOLLOW_PAUSE };
    enum { WAYPOINT, PAUSE_ENDS }; /* WAYPOINT is 1 more than its index. */
    Route route = route_of(thought, &node->args[FOLLOW_ROUTE]);
    if (route.count == 0)
        return STATUS_FAILED;
    int32_t *cells = node_cells(thought, node);
    if (cells[WAYPOINT] == 0)
        cells[WAYPOINT] = (int32_t)nearest_waypoint(thought, route) + 1;
    bool stops = route.count == 1 || arg_number(thought, &node->args[FOLLOW_PAUSE]) > 0;

    for (int turn = 0; turn < 2; turn++) {
        Cell goal = route.points[(uint32_t)(cells[WAYPOINT] - 1) % route.count];
        if (!cells[PAUSE_ENDS] && make_reachable(thought, &goal) &&
            travel_to(thought, goal, (Gait)node->args[FOLLOW_GAIT].value,
                      stops ? TRIP_TO_STAY : TRIP_PASSING) == STATUS_RUNNING)
            break;
        if (!thought_timer_ended(thought, &cells[PAUSE_ENDS], &node->args[FOLLOW_PAUSE]))
            break;
        cells[PAUSE_ENDS] = 0;
        cells[WAYPOINT] = (int32_t)((uint32_t)cells[WAYPOINT] % route.count) + 1;
    }
    return STATUS_RUNNING;
}

static Status run_follow_pattern(Thought *thought, const BrainNode *node)
{
    enum { PATTERN_CELLS, PATTERN_POINTS, PATTERN_GAIT };
    int32_t *point = node_cells(thought, node);
    Fix radius = arg_number(thought, &node->args[PATTERN_CELLS]);
    int32_t count = fix_round(arg_number(thought, &node->args[PATTERN_POINTS]));
    for (int turn = 0; turn < 2; turn++) {
        /* Each point has a stream of its own, so it comes out the same on every round. */
        Rng rng = rng_stream(thought->world->seed ^ thought->self->id, (uint64_t)*point);
        Angle angle = (Angle)rng_below(&rng, 65536);
        Vec away = vec_from_angle(angle, rng_between(&rng, radius / 3, radius));
        Vec place = vec_add(thought->mind->post, away);
        const Grid *grid = &thought->world->grid;
        Cell goal = cell_at(CLAMP(fix_floor(place.x), 0, grid->width - 1),
                            CLAMP(fix_floor(place.y), 0, grid->height - 1));
        if (make_reachable(thought, &goal) &&
            travel_to(thought, goal, (Gait)node->args[PATTERN_GAIT].value, TRIP_PASSING) ==
                STATUS_RUNNING)
            break;
        *point = (*point + 1) % MAX(count, 2);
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

static Status run_look_around(Thought *thought, const BrainNode *node)
{
    /* Left, right, and on round the back: eighths of a turn from where it faced on arriving. */
    static const int8_t looks[] = {0, -1, -2, 0, 1, 2, 3, 4, 5, 6, 7};
    enum { ENDS_AT, STARTED_AT, FIRST_FACING };
    int32_t *cells = node_cells(thought, node);
    if (!cells[ENDS_AT]) {
        cells[STARTED_AT] = (int32_t)thought->work_now;
        cells[FIRST_FACING] = thought->self->facing;
    }
    if (thought_timer_ended(thought, &cells[ENDS_AT], &node->args[0]))
        return STATUS_DONE;
    uint64_t gone = thought->work_now - (uint32_t)cells[STARTED_AT];
    uint32_t length = (uint32_t)cells[ENDS_AT] - (uint32_t)cells[STARTED_AT];
    int turn = looks[gone * COUNT_OF(looks) / length] * (ANGLE_QUARTER / 2);
    if (thought->now >= thought->mind->glance_until)
        entity_face(thought->world, thought->self, (Angle)(cells[FIRST_FACING] + turn));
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
      P_NUMBER("stop_within", OPTIONAL, "It is done once it is this near.")},
     .run = run_go},
    {"follow_route",
     "Loops along its route, from the nearest waypoint. It fails with none.",
     {P_ROUTE("follow_route"), P_GAIT("walk"), P_NUMBER("pause", "0", "Seconds at each waypoint.")},
     .scratch_cells = 2,
     .run = run_follow_route},
    {"follow_pattern",
     "Loops through erratic points around its post, which are its own and never change.",
     {P_NUMBER("follow_pattern", REQUIRED, "How many cells from its post they lie."),
      P_NUMBER("points", "6", "How many there are."), P_GAIT("walk")},
     .scratch_cells = 1,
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
     "Stands and looks in every direction in turn.",
     {P_NUMBER("look_around", REQUIRED, "Seconds.")},
     .scratch_cells = 3,
     .run = run_look_around},
    {"cue",
     "Tells clients to play or show something.",
     {P_OF(PARAM_CUE, "cue", REQUIRED, "Any name."),
      P_NUMBER("carries", "0", "How far other creatures hear it.")},
     .apply = apply_cue},
};

const Topic topic_movement = {"Movement", words, COUNT_OF(words)};
