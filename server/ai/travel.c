#include "ai/travel.h"

#include "ai/rests.h"
#include "ai/ways.h"
#include "grid/line.h"
#include "sim/doors.h"
#include "sim/entities.h"
#include "sim/motion.h"

/* The longest leg of a path under `visibility: sight`. */
enum { SHORT_LEG_CELLS = 3 };

#define STEP_SOUND_SECONDS (FIX_ONE * 2 / 5)

Fix travel_speed(const Thought *thought, Gait gait)
{
    const Fix *numbers = thought->kind->numbers;
    Fix speed = numbers[KIND_SPEED_SNEAK + gait];
    return gait == GAIT_SPRINT && thought->mind->travel.winded
               ? MIN(speed, numbers[KIND_SPEED_TIRED])
               : speed;
}

void travel_begin(Ai *ai, Mind *mind, Cell at)
{
    Travel *travel = &mind->travel;
    *travel = (Travel){.gait = GAIT_WALK, .stamina = FIX_ONE, .stamina_at = ai->world->tick};
    travel->asked = travel->goal = at;
    travel->door = cell_at(-1, -1);
    rests_reserve(ai, travel, at);
    travel->phase = travel->holds_rest ? TRAVEL_RESTING : TRAVEL_ADRIFT;
}

static void set_phase(Ai *ai, Mind *mind, TravelPhase phase)
{
    if (mind->travel.phase == TRAVEL_WAITING)
        nav_cancel(ai->world->nav, entity_slot(mind->id));
    mind->travel.phase = (uint8_t)phase;
}

void travel_end(Ai *ai, Mind *mind)
{
    set_phase(ai, mind, TRAVEL_ADRIFT);
    rests_give_up(ai, &mind->travel);
}

static void wake(Ai *ai, const Entity *creature)
{
    ai_mind(ai, creature)->act_at = 0;
    if (!mind_stopped(creature))
        ai->wake[entity_slot(creature->id)] = ai->world->tick;
}

void travel_disturb(Ai *ai, Entity *creature)
{
    Mind *mind = ai_mind(ai, creature);
    travel_end(ai, mind);
    mind->travel.leg_ends_at = 0;
    if (creature->flags & ENTITY_PUSHED) {
        mind->travel.phase = TRAVEL_THROWN;
        mind->travel.leg_ends_at = creature->leg.start + creature->leg.ticks - mind->clock_behind;
    }
    wake(ai, creature);
}

void travel_answer(Ai *ai, Entity *creature, const NavAnswer *answer)
{
    Travel *travel = &ai_mind(ai, creature)->travel;
    travel->path = answer->path;
    travel->next = 0;
    travel->phase = answer->status == NAV_FOUND ? TRAVEL_MOVING : TRAVEL_ADRIFT;
    wake(ai, creature);
}

static void start_leg(Thought *thought, Cell to)
{
    World *world = thought->world;
    Entity *self = thought->self;
    Travel *travel = &thought->mind->travel;
    Vec end = cell_centre(to);
    Fix speed = MAX(travel_speed(thought, travel->gait), FIX_ONE / 16);
    uint32_t ticks = MAX(world_ticks(world, fix_div(vec_distance(self->position, end), speed)), 1);

    if (self->gait != travel->gait || !leg_moving(&self->leg, world->tick - 1))
        event_cue(world, self, (CueId)(CUE_STEP_SNEAK + travel->gait));
    entity_set_gait(world, self, travel->gait);
    if (!travel->settling && thought->now >= thought->mind->glance_until)
        entity_face_toward(world, self, end);
    motion_start(world, self, end, ticks);
    travel->reached = to;
    travel->leg_ends_at = thought->now + self->leg.ticks;
}

/* Whether one step is shut, and by which cell. A diagonal needs both cells beside it too. */
static bool step_shut(const Grid *grid, Cell from, Cell to, Cell *by)
{
    const Cell cells[] = {to, {to.x, from.y}, {from.x, to.y}};
    bool diagonal = from.x != to.x && from.y != to.y;
    for (int i = 0; i < (diagonal ? 3 : 1); i++) {
        *by = cells[i];
        if (!grid_walkable(grid, *by))
            return true;
    }
    return false;
}

static bool at_centre_of(const Thought *thought, Cell cell)
{
    return vec_equal(thought->self->position, cell_centre(cell));
}

static void stop_here(Thought *thought, TravelPhase phase)
{
    motion_halt(thought->world, thought->self);
    set_phase(thought->ai, thought->mind, phase);
    thought->mind->travel.leg_ends_at = 0;
}

/* Starts the next leg from the path's cell `reached`, as far as the way is open. */
static void follow_path(Thought *thought)
{
    Travel *travel = &thought->mind->travel;
    Cell from = travel->reached;
    if (travel->next < travel->path.count && cell_equal(from, travel->path.points[travel->next]))
        travel->next++;
    Cell point = travel->next < travel->path.count ? travel->path.points[travel->next] : from;
    Cell last = from;
    Cell shut = from;
    /* A leg's end can be worked out from its exact velocity, so where walls hide things from
     * clients, legs are short. */
    int left =
        thought->world->def->visibility == VISIBILITY_SIGHT ? SHORT_LEG_CELLS : GRID_MAX_SIDE;
    while (left-- > 0 && !cell_equal(last, point) &&
           !step_shut(&thought->world->grid, last, ways_step_toward(last, point), &shut))
        last = ways_step_toward(last, point);

    const Entity *door =
        thought->brain->opens_doors && cell_equal(last, from) && !cell_equal(from, point)
            ? door_at(thought->world, shut)
            : NULL;
    /* It does not step back from a door that is still swinging. */
    if (door && (at_centre_of(thought, from) || door->state == STATE_CLOSING)) {
        travel->door = shut;
        entity_face_toward(thought->world, thought->self, door->position);
        stop_here(thought, TRAVEL_BLOCKED);
    } else if (!at_centre_of(thought, from)) {
        /* It joins the path as far along as it can in a straight line. */
        Cell second = ways_step_toward(from, last);
        if (!ways_straight(thought, cell_centre(last)))
            last = ways_straight(thought, cell_centre(second)) ? second : from;
        start_leg(thought, last);
    } else if (!cell_equal(last, from)) {
        start_leg(thought, last);
    } else if (cell_equal(from, point)) {
        bool own = travel->holds_rest && cell_equal(travel->rest, from);
        stop_here(thought, own ? TRAVEL_RESTING : TRAVEL_ADRIFT);
    } else {
        stop_here(thought, TRAVEL_ADRIFT);
    }
}

static bool plan(Thought *thought)
{
    Travel *travel = &thought->mind->travel;
    if (travel->straight && !at_centre_of(thought, travel->goal) &&
        ways_straight(thought, cell_centre(travel->goal))) {
        set_phase(thought->ai, thought->mind, TRAVEL_MOVING);
        travel->path = (NavPath){.points = {travel->goal}, .count = 1};
        travel->next = 0;
        start_leg(thought, travel->goal);
        return true;
    }
    Cell from = ways_footing(thought);
    NavStatus status = nav_request(thought->world->nav, entity_slot(thought->self->id),
                                   thought_mover(thought), from, travel->goal, &travel->path);
    travel->reached = from;
    travel->next = 0;
    if (status == NAV_UNREACHABLE) {
        stop_here(thought, TRAVEL_ADRIFT);
        return false;
    }
    travel->phase = status == NAV_FOUND ? TRAVEL_MOVING : TRAVEL_WAITING;
    if (status == NAV_FOUND)
        follow_path(thought);
    else if (!at_centre_of(thought, from))
        start_leg(thought, from);
    else
        motion_halt(thought->world, thought->self);
    if (status == NAV_PENDING && at_centre_of(thought, from))
        travel->leg_ends_at = 0;
    return true;
}

Status travel_to(Thought *thought, Cell goal, Gait gait, TripType type)
{
    Travel *travel = &thought->mind->travel;
    travel->wanted = true;
    if (travel->phase == TRAVEL_THROWN)
        return STATUS_RUNNING;
    if ((travel_speed(thought, gait) == 0 || entity_disguised(thought->self)) &&
        !at_centre_of(thought, goal))
        return STATUS_FAILED;

    bool same = !travel->settling && cell_equal(travel->asked, goal) &&
                (type != TRIP_PASSING || cell_equal(travel->goal, goal));
    bool under_way = travel->phase != TRAVEL_RESTING && travel->phase != TRAVEL_ADRIFT;
    if (same && under_way && (travel->gait == gait || travel->phase != TRAVEL_MOVING)) {
        travel->gait = (uint8_t)gait;
        return STATUS_RUNNING;
    }
    if (same && !under_way && at_centre_of(thought, travel->goal) &&
        (type == TRIP_PASSING || travel->phase == TRAVEL_RESTING))
        return STATUS_DONE;
    if (!ways_reachable(thought, goal)) {
        travel->wanted = false;
        return STATUS_FAILED;
    }

    travel->asked = travel->goal = goal;
    travel->gait = (uint8_t)gait;
    travel->settling = false;
    travel->straight = type == TRIP_STRAIGHT;
    rests_give_up(thought->ai, travel);
    if (type != TRIP_PASSING && rests_find_vacant(thought, cell_centre(goal), &travel->goal))
        rests_reserve(thought->ai, travel, travel->goal);
    if (!plan(thought))
        return STATUS_FAILED;
    return at_centre_of(thought, travel->goal) ? STATUS_DONE : STATUS_RUNNING;
}

void travel_throw(Thought *thought, Vec to, uint32_t ticks)
{
    Travel *travel = &thought->mind->travel;
    travel_end(thought->ai, thought->mind);
    motion_start(thought->world, thought->self, to, ticks);
    travel->phase = TRAVEL_THROWN;
    travel->leg_ends_at = thought->now + thought->self->leg.ticks;
}

/* Returns whether it has just become winded, or stopped being so. */
static bool update_stamina(Thought *thought)
{
    const Fix *numbers = thought->kind->numbers;
    Travel *travel = &thought->mind->travel;
    bool running = travel->phase == TRAVEL_MOVING && travel->gait == GAIT_SPRINT;
    uint32_t ticks = thought->now - travel->stamina_at;
    travel->stamina_at = thought->now;
    if (numbers[KIND_STAMINA_SECONDS] == 0 || (!running && travel->stamina == FIX_ONE))
        return false;

    Fix seconds = fix_seconds(ticks, thought->world->defs->tick_rate);
    Fix change = running ? -fix_div(seconds, numbers[KIND_STAMINA_SECONDS])
                         : fix_div(seconds, numbers[KIND_STAMINA_REST_SECONDS]);
    travel->stamina = CLAMP(fix_add(travel->stamina, change), 0, FIX_ONE);
    bool was = travel->winded;
    travel->winded =
        travel->stamina == 0 || (was && travel->stamina < numbers[KIND_STAMINA_RESUME]);
    return travel->winded != was;
}

static void sound_steps(Thought *thought)
{
    Gait gait = thought->mind->travel.gait;
    Fix noise = thought->kind->numbers[KIND_NOISE_SNEAK + gait];
    if (noise == 0 || thought->now < thought->mind->step_sound_at)
        return;
    thought->mind->step_sound_at = thought->now + world_ticks(thought->world, STEP_SOUND_SECONDS);
    event_sound(thought->world, thought->self, thought->self->position,
                (CueId)(CUE_STEP_SNEAK + gait), noise);
}

/* Whether a door has shut across its leg, just ahead. Seeing that in time lets it pull up before
 * the door, where it would otherwise run into it and step back. */
static bool door_shut_ahead(const Thought *thought)
{
    if (!thought->brain->opens_doors)
        return false;
    Vec from = thought->self->position;
    Vec way = vec_sub(cell_centre(thought->mind->travel.reached), from);
    Vec ahead = vec_add(from, vec_resize(way, MIN(vec_length(way), FIX_ONE * 5 / 4)));
    uint8_t flags = grid_flags(&thought->world->grid, cell_of(ahead));
    return (flags & CELL_DOOR) && (flags & CELL_STOPS_FEET);
}

bool travel_update(Thought *thought)
{
    Travel *travel = &thought->mind->travel;
    bool pace_changed = update_stamina(thought);
    bool leg_ended = thought->now >= travel->leg_ends_at;
    if (travel->phase == TRAVEL_THROWN && leg_ended) {
        stop_here(thought, TRAVEL_ADRIFT);
        return true;
    }
    if (travel->phase == TRAVEL_BLOCKED && grid_walkable(&thought->world->grid, travel->door)) {
        travel->phase = TRAVEL_MOVING;
        leg_ended = true;
    }
    if (travel->phase != TRAVEL_MOVING)
        return false;

    sound_steps(thought);
    if (thought->mind->glance_until && thought->now >= thought->mind->glance_until) {
        thought->mind->glance_until = 0;
        if (!travel->settling)
            entity_face_toward(thought->world, thought->self, cell_centre(travel->reached));
    }
    bool path_ran_out = travel->path.partial &&
                        cell_equal(travel->reached, travel->path.points[travel->path.count - 1]);
    bool cut_short = !leg_ended && door_shut_ahead(thought);
    if (cut_short || (leg_ended && path_ran_out))
        plan(thought);
    else if (leg_ended)
        follow_path(thought);
    else if (pace_changed)
        start_leg(thought, travel->reached);
    return (leg_ended || cut_short) && travel->phase != TRAVEL_MOVING;
}

/* Whether it has its eyes on anyone, and from that place would still have them on all. */
static bool keeps_sight_from(const Thought *thought, Vec place)
{
    const Grid *grid = &thought->world->grid;
    const Mind *mind = thought->mind;
    bool any = false;
    for (const Percept *other = mind->percepts; other < mind->percepts + mind->percept_count;
         other++) {
        if (other->seen && (!line_clear(grid, place, other->place, CELL_STOPS_SIGHT) ||
                            line_ends_behind_cover(grid, place, other->place)))
            return false;
        any |= other->seen;
    }
    return any;
}

/* It stops dead, in its own cell, when it is knocked out or stops to stare. Otherwise it takes the
 * first cell of its leg whose centre is not behind it, as it must when a step back would take it
 * out of sight of whatever it has just come round a corner and stopped for. */
static Vec stopping_place(const Thought *thought)
{
    const Entity *self = thought->self;
    if (thought->brain->states[thought->mind->state].senseless ||
        (thought->mind->travel.gait != GAIT_SPRINT &&
         keeps_sight_from(thought, cell_centre(cell_of(self->position)))))
        return self->position;
    uint32_t tick = thought->world->tick + 2;
    Vec place = leg_position(&self->leg, tick);
    Vec onward = vec_sub(place, self->position);
    while (leg_moving(&self->leg, tick) &&
           vec_dot(vec_sub(cell_centre(cell_of(place)), self->position), onward) < 0)
        place = leg_position(&self->leg, ++tick);
    /* Toward its far side, so that it goes on through a doorway, where nobody may rest. */
    return vec_add(cell_centre(cell_of(place)), vec_resize(onward, FIX_ONE / 4));
}

void travel_conclude(Thought *thought)
{
    Travel *travel = &thought->mind->travel;
    bool wanted = travel->wanted && travel->phase != TRAVEL_ADRIFT;
    travel->wanted = false;
    if (wanted || entity_disguised(thought->self) || travel->phase == TRAVEL_RESTING ||
        travel->phase == TRAVEL_THROWN ||
        (travel->settling && travel->phase != TRAVEL_ADRIFT && travel->phase != TRAVEL_BLOCKED))
        return;

    Vec near = stopping_place(thought);
    if (!grid_walkable(&thought->world->grid, cell_of(near)))
        near = cell_centre(ways_footing(thought));
    /* Nobody rests in a doorway, and it leaves one on the side that it is looking at. */
    if (grid_flags(&thought->world->grid, cell_of(near)) & CELL_DOOR)
        near =
            vec_add(cell_centre(cell_of(near)), vec_from_angle(thought->self->facing, FIX_ONE / 4));
    rests_give_up(thought->ai, travel);
    travel->settling = true;
    travel->goal = ways_footing(thought);
    if (rests_find_vacant(thought, near, &travel->goal))
        rests_reserve(thought->ai, travel, travel->goal);
    plan(thought);
}
