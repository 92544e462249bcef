#include "grid/walker.h"

/* One axis at a time: `along` is the coordinate that changes and `across` the other. */
typedef struct {
    const Grid *grid;
    bool along_y;
    Fix radius;
} Axis;

static bool open_at(const Axis *axis, int32_t along, int32_t across)
{
    return grid_walkable(axis->grid,
                         axis->along_y ? cell_at(across, along) : cell_at(along, across));
}

/* Only cells that the leading edge newly enters can stop it, so a body that already overlaps
 * something can always walk out. Returns the row that stopped it through `stop`. */
static bool advance(const Axis *axis, Fix *along, Fix across, Fix step, int32_t *stop)
{
    int sign = step < 0 ? -1 : 1;
    Fix lead = step < 0 ? -axis->radius : axis->radius - 1;
    int32_t last = fix_floor(*along + lead + step);
    for (int32_t row = fix_floor(*along + lead); row != last;) {
        row += sign;
        if (open_at(axis, row, fix_floor(across - axis->radius)) &&
            open_at(axis, row, fix_floor(across + axis->radius - 1)))
            continue;
        *along = step < 0 ? FIX(row + 1) + axis->radius : FIX(row) - axis->radius;
        *stop = row;
        return false;
    }
    *along += step;
    return true;
}

static void slide(const Axis *axis, Fix *along, Fix *across, Fix step, Fix side_step)
{
    int32_t stop = 0;
    Fix before = *along;
    if (step == 0 || advance(axis, along, *across, step, &stop))
        return;
    /* Only a shoulder is caught: spend the rest of the step on moving into line with the gap. */
    int32_t lane = fix_floor(*across);
    if (fix_abs(side_step) * 2 > fix_abs(step) || !open_at(axis, stop, lane))
        return;
    Fix spare = MAX(fix_abs(step) - fix_abs(*along - before) - fix_abs(side_step), 0);
    Fix in_line = CLAMP(*across, FIX(lane) + axis->radius, FIX(lane + 1) - axis->radius);
    *across += CLAMP(in_line - *across, -spare, spare);
}

Vec walker_slide(const Grid *grid, Vec position, Vec step, Fix radius)
{
    const Fix most = FIX(GRID_MAX_SIDE); /* A longer step ends no further, and would overflow. */
    step = (Vec){CLAMP(step.x, -most, most), CLAMP(step.y, -most, most)};
    radius = CLAMP(radius, 1, FIX_HALF);
    slide(&(Axis){grid, false, radius}, &position.x, &position.y, step.x, step.y);
    slide(&(Axis){grid, true, radius}, &position.y, &position.x, step.y, step.x);
    return position;
}

Gait walker_step(Walker *walker, const WalkerRules *rules, const Grid *grid, WalkerInput input)
{
    Gait gait = input.gait == GAIT_SPRINT && walker->winded ? GAIT_WALK : input.gait;
    bool moving = input.moving && walker->push_ticks == 0;
    if (moving && gait == GAIT_SPRINT) {
        walker->stamina = MAX(walker->stamina - rules->stamina_drain, 0);
        walker->winded = walker->stamina == 0;
    } else {
        walker->stamina = MIN(fix_add(walker->stamina, rules->stamina_recover), FIX_ONE);
        walker->winded = walker->winded && walker->stamina < rules->stamina_resume;
    }

    Vec step = {0, 0};
    if (walker->push_ticks) {
        walker->push_ticks--;
        step = walker->push;
    } else if (moving) {
        step = vec_from_angle(input.direction, rules->speed[gait]);
    }
    walker->position = walker_slide(grid, walker->position, step, rules->radius);
    return gait;
}
