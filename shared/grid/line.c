#include "grid/line.h"

#include <stdlib.h>

#include "grid/sweep.h"

/* Visits the cells of a segment in order, in exact arithmetic. */
typedef struct {
    Cell cell, before;
    int step_x, step_y, left_x, left_y;
    int64_t span_x, span_y; /* The segment's size along each axis. */
    int64_t edge_x, edge_y; /* From its start to the next cell edge on each axis. */
} Ray;

static Ray ray_start(Vec from, Vec to)
{
    Cell first = cell_of(from);
    Cell last = cell_of(to);
    Ray ray = {.cell = first, .step_x = to.x < from.x ? -1 : 1, .step_y = to.y < from.y ? -1 : 1};
    ray.left_x = abs(last.x - first.x);
    ray.left_y = abs(last.y - first.y);
    ray.span_x = llabs((int64_t)to.x - from.x);
    ray.span_y = llabs((int64_t)to.y - from.y);
    ray.edge_x = ray.step_x > 0 ? FIX_ONE - (from.x - FIX(first.x)) : from.x - FIX(first.x);
    ray.edge_y = ray.step_y > 0 ? FIX_ONE - (from.y - FIX(first.y)) : from.y - FIX(first.y);
    return ray;
}

static bool ray_ended(const Ray *ray)
{
    return ray->left_x == 0 && ray->left_y == 0;
}

static inline bool ray_step(Ray *ray)
{
    if (ray_ended(ray))
        return false;
    int64_t x_lead = ray->edge_y * ray->span_x - ray->edge_x * ray->span_y;
    bool along_x = ray->left_x && (!ray->left_y || x_lead >= 0);
    bool along_y = ray->left_y && (!ray->left_x || x_lead <= 0);
    ray->before = ray->cell;
    if (along_x) {
        ray->cell.x = (int16_t)(ray->cell.x + ray->step_x);
        ray->edge_x += FIX_ONE;
        ray->left_x--;
    }
    if (along_y) {
        ray->cell.y = (int16_t)(ray->cell.y + ray->step_y);
        ray->edge_y += FIX_ONE;
        ray->left_y--;
    }
    return true;
}

/* How many of the two cells beside the last step have a flag, if it went through a corner. */
static inline int corner_sides(const Grid *grid, const Ray *ray, uint8_t flags)
{
    if (ray->cell.x == ray->before.x || ray->cell.y == ray->before.y)
        return 0;
    return !!(grid_flags(grid, (Cell){ray->cell.x, ray->before.y}) & flags) +
           !!(grid_flags(grid, (Cell){ray->before.x, ray->cell.y}) & flags);
}

bool line_clear(const Grid *grid, Vec from, Vec to, uint8_t stops)
{
    Sweep found = sweep_line(grid, from, to, stops);
    if (found != SWEEP_UNSURE)
        return found == SWEEP_CLEAR;
    bool backwards = to.x < from.x || (to.x == from.x && to.y < from.y);
    Ray ray = backwards ? ray_start(to, from) : ray_start(from, to);
    while (ray_step(&ray))
        if (corner_sides(grid, &ray, stops) == 2 ||
            (!ray_ended(&ray) && (grid_flags(grid, ray.cell) & stops)))
            return false;
    return true;
}

Vec line_end(const Grid *grid, Vec from, Vec to, uint8_t stops)
{
    if (sweep_line(grid, from, to, stops) == SWEEP_CLEAR)
        return to;
    Ray ray = ray_start(from, to);
    while (ray_step(&ray)) {
        if (corner_sides(grid, &ray, stops) < 2 && !(grid_flags(grid, ray.cell) & stops))
            continue;
        bool across_x = ray.cell.x != ray.before.x;
        int64_t gone = (across_x ? ray.edge_x : ray.edge_y) - FIX_ONE;
        int64_t span = MAX(across_x ? ray.span_x : ray.span_y, 1);
        int64_t x = from.x + ray.step_x * (ray.span_x * gone / span);
        int64_t y = from.y + ray.step_y * (ray.span_y * gone / span);
        Vec corner = {FIX(ray.before.x), FIX(ray.before.y)};
        return (Vec){(Fix)CLAMP(x, corner.x, corner.x + (FIX_ONE - 1)),
                     (Fix)CLAMP(y, corner.y, corner.y + (FIX_ONE - 1))};
    }
    return to;
}

bool line_passable(const Grid *grid, Vec from, Vec to, uint8_t stops)
{
    Sweep found = sweep_line(grid, from, to, stops);
    if (found != SWEEP_UNSURE)
        return found == SWEEP_CLEAR;
    Ray ray = ray_start(from, to);
    while (ray_step(&ray))
        if (corner_sides(grid, &ray, stops) || (grid_flags(grid, ray.cell) & stops))
            return false;
    return true;
}

bool line_ends_behind_cover(const Grid *grid, Vec from, Vec to)
{
    Cell end = cell_of(to);
    Ray ray = ray_start(to, from);
    while (ray_step(&ray)) {
        if (cell_equal(ray.before, end) && corner_sides(grid, &ray, CELL_LOW_COVER) == 2)
            return true;
        if (abs(ray.cell.x - end.x) > 1 || abs(ray.cell.y - end.y) > 1)
            return false;
        if (grid_flags(grid, ray.cell) & CELL_LOW_COVER)
            return true;
    }
    return false;
}
