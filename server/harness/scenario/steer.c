#include "harness/scenario/steer.h"

#define NEAREST_CELLS 64

/* Round a closed door where there is a way round, and otherwise up to it. */
static void plan(Steering *steering, const World *world, Cell from, Cell goal)
{
    *steering = (Steering){.planned = true, .goal = goal, .unsettled = steering->unsettled};
    Nav *nav = world->nav;
    Mover mover = MOVER_WALKER;
    if (!nav_reachable(nav, mover, from, goal)) {
        if (nav_reachable(nav, MOVER_DOOR_OPENER, from, goal))
            mover = MOVER_DOOR_OPENER;
        else
            steering->cut_off = true;
    }
    if (steering->cut_off && !nav_nearest_reachable(nav, mover, from, goal, NEAREST_CELLS, &goal))
        goal = from;
    if (!nav_find_now(nav, mover, from, goal, &steering->path, NULL) || !steering->path.count)
        steering->path = (NavPath){.points = {from}, .count = 1};
}

static bool way_may_have_changed(Steering *steering, const World *world)
{
    for (uint32_t i = 0; i < world->events.count; i++) {
        const Event *event = &world->events.items[i];
        const Entity *door = event->type == EVENT_DOOR ? world_find(world, event->other) : NULL;
        if (door)
            steering->unsettled =
                world_ticks(world, world_kind(world, door)->numbers[KIND_SWING_SECONDS]) + 2;
    }
    if (!steering->unsettled)
        return false;
    steering->unsettled--;
    return true;
}

static Vec waypoint(const Steering *steering)
{
    return cell_centre(steering->path.points[steering->next]);
}

static WalkerInput choose_input(const Steering *steering, const World *world, const Walker *walker,
                                Gait gait)
{
    const Fix *speed = world->walker_rules.speed;
    Vec way = vec_sub(waypoint(steering), walker->position);
    WalkerInput input = {true, vec_angle(way), gait};
    if (steering->next + 1 < steering->path.count)
        return input;
    /* Steps have fixed lengths, so the last is the one that lands nearest, or none. A sneak's
     * would land nearer still, but would make them low for a moment. */
    Fix left = vec_length(way);
    if (gait == GAIT_SPRINT &&
        (walker->winded || fix_abs(left - speed[GAIT_WALK]) < fix_abs(left - speed[GAIT_SPRINT])))
        input.gait = GAIT_WALK;
    if (2 * left <= speed[input.gait])
        input = (WalkerInput){.gait = gait};
    return input;
}

WalkerInput steer(Steering *steering, const World *world, const Walker *walker, Cell goal,
                  Gait gait)
{
    Cell here = cell_of(walker->position);
    if (way_may_have_changed(steering, world) || !steering->planned ||
        (steering->cut_off && nav_reachable(world->nav, MOVER_WALKER, here, goal)) ||
        !cell_equal(goal, steering->goal) || !vec_equal(walker->position, steering->expected))
        plan(steering, world, here, goal);

    Fix stride = MAX(world->walker_rules.speed[gait], world->walker_rules.speed[GAIT_WALK]);
    if (vec_within(walker->position, waypoint(steering), stride / 2 + 1)) {
        if (steering->next + 1 < steering->path.count)
            steering->next++;
        else if (steering->path.partial)
            plan(steering, world, here, goal);
    }

    WalkerInput input = choose_input(steering, world, walker, gait);
    Walker trial = *walker;
    walker_step(&trial, &world->walker_rules, &world->grid, input);
    steering->expected = trial.position;
    /* Pushing at a door would cost stamina and make the sound of steps. */
    if (vec_equal(trial.position, walker->position))
        input = (WalkerInput){.gait = gait};
    return input;
}
