/* The pilot's feet: following trails, opening doors and roaming. */
#include "bots/pilot.h"

#define REACHED_CELLS 0.3
#define GOAL_DRIFT_CELLS 1.5
#define HEADWAY_CELLS 0.5
#define ROAM_REACHED_CELLS 2.0
#define DOOR_AHEAD_CELLS 0.9
/* A person holds a course. Turning a little on every tick would be a load that no player makes. */
#define COURSE_SLACK_RADIANS 0.06

enum {
    LOOK_AHEAD_CELLS = 12,
    PLAN_EVERY_MS = 400,
    STUCK_MS = 2000,
    DOOR_PAUSE_MS = 300,
    ROAM_PAUSE_MS = 250,
    ROAM_TRIES = 16,
};

/* Makes for the farthest cell ahead that it can walk straight to. */
static void cut_corners(Pilot *pilot)
{
    Journey *journey = &pilot->journey;
    uint32_t end = MIN(journey->next + LOOK_AHEAD_CELLS, journey->trail.count);
    while (
        journey->next + 1 < end &&
        land_lane_clear(&pilot->land, pilot->at, trail_point(&journey->trail, journey->next + 1)))
        journey->next++;
}

static void plan(Pilot *pilot, Point goal)
{
    Journey *journey = &pilot->journey;
    journey->goal = goal;
    journey->next = 0;
    journey->plan_again_ms = pilot->now_ms + PLAN_EVERY_MS;
    journey->result = scout_search(pilot->scout, &pilot->land, pilot->at, goal, &journey->trail);
    cut_corners(pilot);
}

/* A bay wider than the scout's window would send it back and forth for ever, so each trail must
 * end nearer to the goal than the one before. */
static void finish_trail(Pilot *pilot, Point goal)
{
    Journey *journey = &pilot->journey;
    double distance = point_distance(pilot->at, goal);
    journey->lost = journey->result == SCOUT_CUT_OFF ||
                    (journey->result == SCOUT_ONWARD && distance > journey->nearest - 1);
    if (journey->result == SCOUT_ONWARD)
        journey->nearest = distance;
    if (!journey->lost)
        plan(pilot, goal);
}

static Point next_waypoint(Pilot *pilot, Point goal)
{
    Journey *journey = &pilot->journey;
    const Trail *trail = &journey->trail;
    if (journey->next < trail->count &&
        point_distance(pilot->at, trail_point(trail, journey->next)) <= REACHED_CELLS) {
        journey->next++;
        cut_corners(pilot);
    }
    if (pilot->now_ms >= journey->plan_again_ms) {
        if (point_distance(goal, journey->goal) > GOAL_DRIFT_CELLS)
            plan(pilot, goal);
        else if (journey->next == trail->count)
            finish_trail(pilot, goal);
    }
    return journey->next < trail->count ? trail_point(trail, journey->next) : goal;
}

static void open_door_ahead(Pilot *pilot)
{
    const uint32_t shut = GLOAM_DOOR | GLOAM_STOPS_FEET;
    Point ahead = point_ahead(pilot->at, pilot->heading, DOOR_AHEAD_CELLS);
    if ((land_at(&pilot->land, ahead) & shut) != shut)
        return;
    const GloamEntity *door;
    for (uint32_t i = 0; (door = gloam_client_entity_at(pilot->client, i)); i++) {
        if (door->role != GLOAM_ROLE_DOOR || floor(door->x) != floor(ahead.x) ||
            floor(door->y) != floor(ahead.y))
            continue;
        /* Two who use a door together open it and shut it again, so the pause varies. */
        pilot_act(pilot, GLOAM_ACTION_USE, door, -1,
                  DOOR_PAUSE_MS + rng_below(&pilot->rng, DOOR_PAUSE_MS));
    }
}

static bool is_stuck(Pilot *pilot)
{
    Journey *journey = &pilot->journey;
    if (point_distance(pilot->at, journey->was_at) > HEADWAY_CELLS) {
        journey->was_at = pilot->at;
        journey->was_at_ms = pilot->now_ms;
    }
    return pilot->now_ms - journey->was_at_ms > STUCK_MS;
}

bool pilot_go(Pilot *pilot, Point goal, int32_t gait)
{
    Journey *journey = &pilot->journey;
    if (!journey->active) {
        *journey = (Journey){
            .active = true, .nearest = INFINITY, .was_at = pilot->at, .was_at_ms = pilot->now_ms};
        plan(pilot, goal);
    }
    bool direct = point_distance(pilot->at, goal) <= LOOK_AHEAD_CELLS &&
                  land_lane_clear(&pilot->land, pilot->at, goal);
    if (direct) {
        journey->next = journey->trail.count;
        journey->result = SCOUT_FOUND;
    }
    Point waypoint = direct ? goal : next_waypoint(pilot, goal);
    if (journey->lost || is_stuck(pilot)) {
        pilot_stop(pilot);
        return false;
    }
    double bearing = point_bearing(pilot->at, waypoint);
    if (fabs(remainder(bearing - pilot->heading, 2 * M_PI)) > COURSE_SLACK_RADIANS)
        pilot->heading = bearing;
    pilot->moving = true;
    pilot->gait = gait;
    open_door_ahead(pilot);
    return true;
}

void pilot_stop(Pilot *pilot)
{
    pilot->journey.active = false;
    pilot->roaming = false;
}

static Point random_place(Pilot *pilot)
{
    const GloamWorld *world = gloam_client_world(pilot->client);
    Point place = pilot->at;
    for (int i = 0; world && i < ROAM_TRIES; i++) {
        place.x = rng_below(&pilot->rng, (uint32_t)world->width) + 0.5;
        place.y = rng_below(&pilot->rng, (uint32_t)world->height) + 0.5;
        if (!(land_at(&pilot->land, place) & GLOAM_STOPS_FEET))
            break;
    }
    return place;
}

void pilot_roam(Pilot *pilot)
{
    if (pilot->now_ms < pilot->roam_again_ms)
        return;
    if (!pilot->roaming) {
        pilot_stop(pilot);
        pilot->roaming = true;
        pilot->roam_goal = random_place(pilot);
    }
    if (point_distance(pilot->at, pilot->roam_goal) <= ROAM_REACHED_CELLS ||
        !pilot_go(pilot, pilot->roam_goal, GLOAM_GAIT_WALK)) {
        pilot_stop(pilot);
        pilot->roam_again_ms = pilot->now_ms + ROAM_PAUSE_MS;
    }
}
