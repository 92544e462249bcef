#include "grid/line.h"

#include <stdlib.h>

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

static inline uint64_t two_strips(const Grid *grid, const uint32_t *word)
{
    return word[0] | (uint64_t)word[grid->height] << GRID_STRIP_CELLS;
}

/* A bit for each cell from the one that holds `low` to the one that holds `high`. */
static inline uint64_t cells_between(int64_t low, int64_t high)
{
    return ((uint64_t)2 << (uint64_t)high / FIX_ONE) -
           ((uint64_t)1 << (uint64_t)MAX(low, 0) / FIX_ONE);
}

/* True only if the segment touches no marked cell, so that nothing can stop it. It tests a whole
 * row of its cells at once. Rounding is covered by taking the segment a little wider. */
static bool in_the_open(const Grid *grid, Vec from, Vec to)
{
    enum { SLACK = 256, MOST_ROWS = SLACK / 2 };
    Vec left = from.x < to.x ? from : to;
    Vec right = from.x < to.x ? to : from;
    Cell first = cell_of(left);
    Cell last = cell_of(right);
    if (!grid->marks || !grid_contains(grid, first) || !grid_contains(grid, last))
        return false;
    /* The two strips from `origin` on make a word of 64 bits. */
    Fix origin = FIX(first.x - first.x % GRID_STRIP_CELLS);
    int32_t rows = abs(last.y - first.y);
    if (right.x - origin >= FIX(2 * GRID_STRIP_CELLS) - SLACK || rows > MOST_ROWS)
        return false;

    int32_t step = right.y < left.y ? -1 : 1;
    int64_t slope = (int64_t)(right.x - left.x) * FIX_ONE / MAX(abs(right.y - left.y), 1);
    Fix to_edge = step > 0 ? FIX(first.y + 1) - left.y : left.y - FIX(first.y);
    int64_t enters = left.x - origin;
    int64_t leaves = enters + slope * to_edge / FIX_ONE;
    const uint32_t *word = &grid->marks[grid_strip_index(grid, first)];
    uint64_t met = 0;
    for (; rows > 0; rows--, word += step, enters = leaves, leaves += slope)
        met |= two_strips(grid, word) & cells_between(enters - SLACK, leaves + SLACK);
    met |= two_strips(grid, word) & cells_between(enters - SLACK, right.x - origin + SLACK);
    return !met;
}

bool line_clear(const Grid *grid, Vec from, Vec to, uint8_t stops)
{
    if (in_the_open(grid, from, to))
        return true;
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
    if (in_the_open(grid, from, to))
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
    if (in_the_open(grid, from, to))
        return true;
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
