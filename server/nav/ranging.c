/* Most cells have a plain route, and most others need a short search. Once those searches have cost
 * about as much as one flood of all that is in reach, that flood answers for the rest. */
#include "nav/ranging.h"

#include "nav/route.h"
#include "nav/state.h"

bool ranging_at_once(const Nav *nav, Mover mover, Cell from, Cell to, Fix limit, Fix *distance)
{
    *distance = NAV_FAR;
    if (!grid_contains(nav->grid, from) || !(cell_equal(from, to) || nav_passable(nav, mover, to)))
        return true;
    Fix least = flood_least_distance(from, to);
    if (least > MIN(limit, NAV_FLOOD_MOST))
        return true;
    /* A walker's route crosses no closed door, so it is the cheapest for any mover. */
    NavPath path;
    if (!route_plain(&nav->ground[MOVER_WALKER], from, to, &path))
        return false;
    *distance = least;
    return true;
}

void ranging_begin(Ranging *ranging, const Nav *nav, Mover mover, Cell from, Fix limit,
                   Fix door_cost)
{
    limit = MIN(limit, NAV_FLOOD_MOST);
    ranging->nav = nav;
    ranging->mover = mover;
    ranging->order =
        (FloodOrder){nav->grid, &nav->ground[mover], from, limit, door_cost, .has_goal = false};
    ranging->visited = 0;
    ranging->flooded = false;
}

Fix ranging_to(Ranging *ranging, Cell to)
{
    FloodOrder order = ranging->order;
    if (ranging->flooded)
        return flood_distance(&ranging->flood, to);
    Fix distance;
    if (ranging_at_once(ranging->nav, ranging->mover, order.from, to, order.limit, &distance))
        return distance;

    uint32_t reach = (uint32_t)(order.limit / FIX_ONE);
    ranging->flooded = ranging->visited > 2 * reach * reach;
    order.has_goal = !ranging->flooded;
    order.goal = to;
    ranging->visited += flood_run(&ranging->flood, order);
    return flood_distance(&ranging->flood, to);
}

void ranging_free(Ranging *ranging)
{
    flood_free(&ranging->flood);
}
