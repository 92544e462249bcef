#include "ai/rests.h"

#include "ai/slots.h"
#include "ai/ways.h"

/* How far from a taken cell it looks for a free one. */
enum { VACANCY_CELLS = 6 };

static bool rest_taken(const Ai *ai, Cell cell)
{
    const Grid *grid = &ai->world->grid;
    return grid_contains(grid, cell) &&
           (ai->rests[grid_strip_index(grid, cell)] & grid_strip_bit(cell));
}

static void flip_rest(Ai *ai, Travel *travel)
{
    ai->rests[grid_strip_index(&ai->world->grid, travel->rest)] ^= grid_strip_bit(travel->rest);
    travel->holds_rest = !travel->holds_rest;
}

void rests_give_up(Ai *ai, Travel *travel)
{
    if (travel->holds_rest)
        flip_rest(ai, travel);
}

void rests_reserve(Ai *ai, Travel *travel, Cell cell)
{
    rests_give_up(ai, travel);
    travel->rest = cell;
    if (!rest_taken(ai, cell))
        flip_rest(ai, travel);
}

bool rests_reserved(const Thought *thought, Cell cell)
{
    const Travel *travel = &thought->mind->travel;
    return rest_taken(thought->ai, cell) && !(travel->holds_rest && cell_equal(travel->rest, cell));
}

bool rests_vacant(const Thought *thought, Cell cell)
{
    uint8_t flags = grid_flags(&thought->world->grid, cell);
    return !(flags & (CELL_STOPS_FEET | CELL_DOOR)) && !rests_reserved(thought, cell) &&
           (!(flags & CELL_GATE) ||
            slots_claimant(thought, ref_place(cell_centre(cell))) == thought->self->id);
}

bool rests_find_vacant(const Thought *thought, Vec near, Cell *found)
{
    Cell middle = cell_of(near);
    int64_t least = INT64_MAX;
    for (int ring = 0; ring <= VACANCY_CELLS && least == INT64_MAX; ring++) {
        for (int y = -ring; y <= ring; y++) {
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                Cell cell = cell_at(middle.x + x, middle.y + y);
                Vec centre = cell_centre(cell);
                int64_t distance = vec_distance_squared(centre, near) +
                                   vec_distance_squared(centre, thought->self->position) / 1024;
                if (distance < least && rests_vacant(thought, cell) &&
                    ways_reachable(thought, cell) &&
                    (ring == 0 || nav_distance(thought->world->nav, MOVER_WALKER, middle, cell,
                                               FIX(2 * ring + 1), 0) != NAV_FAR)) {
                    least = distance;
                    *found = cell;
                }
            }
        }
    }
    return least != INT64_MAX;
}
