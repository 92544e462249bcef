#include "sim/places.h"

#include "grid/line.h"

static Cell onto_grid(const Grid *grid, Cell cell)
{
    return cell_at(CLAMP(cell.x, 0, grid->width - 1), CLAMP(cell.y, 0, grid->height - 1));
}

static bool is_floor(const Grid *grid, Cell cell)
{
    return !(grid_flags(grid, cell) & (CELL_STOPS_FEET | CELL_GATE));
}

Cell place_nearest_floor(const World *world, Cell cell)
{
    const Grid *grid = &world->grid;
    cell = onto_grid(grid, cell);
    Cell best = cell;
    int32_t least = INT32_MAX;
    for (int32_t ring = 0; ring < MAX(grid->width, grid->height) && ring * ring < least; ring++) {
        for (int32_t y = -ring; y <= ring; y++) {
            int32_t step = y == -ring || y == ring ? 1 : 2 * ring;
            for (int32_t x = -ring; x <= ring; x += step) {
                Cell near = cell_at(cell.x + x, cell.y + y);
                if (x * x + y * y < least && is_floor(grid, near)) {
                    least = x * x + y * y;
                    best = near;
                }
            }
        }
    }
    return best;
}

Vec place_nearest_reachable(const World *world, Vec position)
{
    const Map *map = world->def->map;
    Cell cell = cell_of(position);
    bool walkable = grid_walkable(&world->grid, cell);
    Cell best = place_nearest_floor(world, cell);
    Cell anchor = best;
    for (uint32_t i = 0; i < map->player_spawns.count; i++) {
        anchor = place_nearest_floor(world, map->markers.items[map->player_spawns.items[i]].cell);
        if (nav_reachable(world->nav, MOVER_DOOR_OPENER, anchor, walkable ? cell : best))
            return walkable ? position : cell_centre(best);
    }
    if (!map->player_spawns.count)
        return walkable ? position : cell_centre(best);
    if (!nav_nearest_reachable(world->nav, MOVER_DOOR_OPENER, anchor, onto_grid(&world->grid, cell),
                               map->width + map->height, &best))
        best = anchor;
    return cell_centre(place_nearest_floor(world, best));
}

static Vec drawn_in(const World *world, Vec at)
{
    Fix radius = world->walker_rules.radius;
    bool clear = true;
    for (int corner = 0; corner < 4; corner++) {
        Vec off = {corner & 1 ? radius - 1 : -radius, corner & 2 ? radius - 1 : -radius};
        clear = clear && grid_walkable(&world->grid, cell_of(vec_add(at, off)));
    }
    if (clear)
        return at;
    Vec centre = cell_centre(cell_of(at));
    Fix room = FIX_HALF - radius;
    return (Vec){CLAMP(at.x, centre.x - room, centre.x + room),
                 CLAMP(at.y, centre.y - room, centre.y + room)};
}

Vec place_for_body(const World *world, Vec position)
{
    return drawn_in(world, place_nearest_reachable(world, position));
}

Vec place_carried_over(const World *world, const World *old, Vec position)
{
    Vec at = place_for_body(world, position);
    Cell cell = cell_of(position);
    if (cell_equal(cell_of(at), cell) || !grid_walkable(&world->grid, cell) ||
        cell_equal(cell_of(place_nearest_reachable(old, position)), cell))
        return at;
    return drawn_in(world, position);
}

Cell place_in_area(const World *world, Rng *rng, Cell low, Cell high)
{
    Cell cell = low;
    for (int attempt = 0; attempt < 16; attempt++) {
        cell.x = (int16_t)rng_between(rng, low.x, high.x);
        cell.y = (int16_t)rng_between(rng, low.y, high.y);
        if (is_floor(&world->grid, cell))
            break;
    }
    return place_nearest_floor(world, cell);
}

Cell place_for_player(World *world)
{
    const Map *map = world->def->map;
    Cell low = {0, 0};
    Cell high = cell_at(map->width - 1, map->height - 1);
    for (uint32_t i = 0; i < map->player_spawns.count; i++) {
        const Marker *marker = &map->markers.items[map->player_spawns.items[i]];
        if (rng_below(&world->place_rng, i + 1) == 0) {
            low = marker->low;
            high = marker->high;
        }
    }
    Cell cell = place_in_area(world, &world->place_rng, low, high);
    return cell_of(place_nearest_reachable(world, cell_centre(cell)));
}

bool place_taken(const World *world, Cell cell, const Entity *except)
{
    Vec centre = cell_centre(cell);
    SpaceQuery query = world_near(world, centre, FIX(2), SPACE_CHARACTERS);
    for (const Entity *body; (body = world_next(world, &query));) {
        /* A creature is a point, so a door can be shut in its very face. */
        Fix clear = FIX_HALF + (body->role == ROLE_PLAYER ? world->walker_rules.radius : 1);
        Vec off = vec_sub(body->position, centre);
        if (body != except && fix_abs(off.x) < clear && fix_abs(off.y) < clear)
            return true;
    }
    return false;
}

bool place_in_reach(const World *world, const Entity *user, const Entity *thing)
{
    return vec_within(user->position, thing->position,
                      world_kind(world, user)->numbers[KIND_USE_CELLS]) &&
           line_clear(&world->grid, user->position, thing->position, CELL_STOPS_SHOTS);
}

Entity *place_nearest_in_reach(const World *world, const Entity *user, uint32_t tags,
                               bool (*wanted)(const World *, const Entity *), Outcome *outcome)
{
    Fix reach = world_kind(world, user)->numbers[KIND_USE_CELLS];
    SpaceQuery query = world_near(world, user->position, 2 * reach, tags);
    Entity *best = NULL;
    int64_t least = INT64_MAX;
    *outcome = OUTCOME_GONE;
    for (Entity *thing; (thing = world_next(world, &query));) {
        if (thing == user || !wanted(world, thing))
            continue;
        /* The answer must not tell of someone behind a wall. */
        if (thing->role != ROLE_PLAYER ||
            line_clear(&world->grid, user->position, thing->position, CELL_STOPS_SIGHT))
            *outcome = OUTCOME_TOO_FAR;
        int64_t distance = vec_distance_squared(user->position, thing->position);
        if (distance < least && place_in_reach(world, user, thing)) {
            least = distance;
            best = thing;
        }
    }
    return best;
}
