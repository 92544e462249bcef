#include <math.h>
#include <stdlib.h>

#include "grid/leg.h"
#include "grid/walker.h"
#include "support/field.h"
#include "support/test.h"

static const WalkerRules rules = {
    .speed = {FIX_ONE / 16, FIX_ONE / 8, FIX_ONE / 4},
    .radius = FIX_ONE * 3 / 10,
    .stamina_drain = FIX_ONE / 8,
    .stamina_recover = FIX_ONE / 16,
    .stamina_resume = FIX_HALF,
};

static Walker walker_at(int32_t x, int32_t y)
{
    return (Walker){.position = cell_centre(cell_at(x, y)), .stamina = FIX_ONE};
}

static void walk(Walker *walker, const Grid *grid, int degrees, int ticks)
{
    for (int i = 0; i < ticks; i++)
        walker_step(walker, &rules, grid,
                    (WalkerInput){true, angle_from_degrees(FIX(degrees)), GAIT_WALK});
}

static void a_leg_waits_for_its_start_and_stops_at_its_end(void **state)
{
    (void)state;
    Leg leg = {
        .origin = {FIX(5), FIX(5)}, .velocity = {FIX_HALF, -FIX_ONE}, .start = 10, .ticks = 4};
    assert_true(vec_equal(leg_position(&leg, 3), leg.origin));
    assert_true(vec_equal(leg_position(&leg, 12), (Vec){FIX(6), FIX(3)}));
    assert_true(vec_equal(leg_position(&leg, 99), (Vec){FIX(7), FIX(1)}));
    assert_true(leg_moving(&leg, 13));
    assert_false(leg_moving(&leg, 14));
    leg.ticks = 0;
    assert_true(leg_moving(&leg, 99));
    assert_true(vec_equal(leg_position(&leg, UINT32_MAX), (Vec){FIX_MAX, -FIX_MAX}));
    leg.ticks = UINT32_MAX;
    assert_true(leg_moving(&leg, 99));
    leg.velocity = (Vec){0, 0};
    assert_false(leg_moving(&leg, 11));
}

static void assert_body_clear(const Grid *grid, Vec position, Fix radius)
{
    for (int corner = 0; corner < 4; corner++) {
        Vec point = {position.x + (corner % 2 ? radius - 1 : -radius),
                     position.y + (corner / 2 ? radius - 1 : -radius)};
        assert_true(grid_walkable(grid, cell_of(point)));
    }
}

static void a_body_never_enters_a_wall_or_outruns_its_step(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(1), 0);
    for (int map = 0; map < 300; map++) {
        Grid grid = field_random(&rng, 16, 16);
        Cell start = field_any_cell(&rng, &grid);
        grid.flags[grid_index(&grid, start)] = 0;
        double *distances = field_distances(&grid, MOVER_WALKER, start, 0);
        Vec position = cell_centre(start);
        Fix radius = rng_between(&rng, 1, FIX_HALF - 1);
        Vec step = {0, 0};
        for (int tick = 0; tick < 600; tick++) {
            if (tick % 8 == 0) {
                Fix speed = rng_between(&rng, 0, map % 4 ? FIX_HALF : FIX(3));
                step = vec_from_angle((Angle)rng_next(&rng), speed);
            }
            Vec next = walker_slide(&grid, position, step, radius);
            assert_body_clear(&grid, next, radius);
            assert_true(isfinite(distances[grid_index(&grid, cell_of(next))]));
            assert_true(vec_within(position, next, vec_length(step) + 2));
            position = next;
        }
        free(distances);
        grid_destroy(&grid);
    }
}

static void nobody_squeezes_through_a_diagonal_join(void **state)
{
    (void)state;
    Grid grid = field_draw(".#.\n"
                           "#.#\n"
                           ".#.\n");
    const Fix radii[] = {0, 1, rules.radius};
    for (int i = 0; i < 3 * 64; i++) {
        Vec position = cell_centre(cell_at(1, 1));
        for (Fix speed = FIX_ONE / 8; speed < FIX(4); speed += FIX_ONE / 8)
            position = walker_slide(&grid, position, vec_from_angle((Angle)(i * 1024), speed),
                                    radii[i / 64]);
        assert_true(cell_equal(cell_of(position), cell_at(1, 1)));
    }
    grid_destroy(&grid);
}

static void a_walker_slides_along_a_wall(void **state)
{
    (void)state;
    Grid grid = field_draw(".#\n.#\n.#\n.#\n");
    Walker walker = walker_at(0, 0);
    walk(&walker, &grid, 30, 32);
    assert_int_equal(walker.position.x, FIX_ONE - rules.radius);
    Vec step = vec_from_angle(angle_from_degrees(FIX(30)), rules.speed[GAIT_WALK]);
    assert_int_equal(walker.position.y, FIX_HALF + 32 * step.y);
    grid_destroy(&grid);
}

static void a_caught_shoulder_eases_through_an_open_doorway_only(void **state)
{
    (void)state;
    Grid grid = field_draw("..#..\n"
                           "../..\n"
                           "..#..\n"
                           "..+..\n"
                           "..#..\n");
    for (Fix y = FIX_HALF; y < FIX(4); y += FIX_ONE / 16) {
        for (int west = 0; west < 2; west++) {
            Walker walker = {.position = {FIX(west * 4) + FIX_HALF, y}};
            walk(&walker, &grid, west * 180, 40);
            assert_int_equal(cell_of(walker.position).x == (west ? 0 : 4), fix_floor(y) == 1);
        }
    }
    grid_destroy(&grid);
}

static void a_body_that_a_door_has_shut_on_can_walk_out(void **state)
{
    (void)state;
    Grid grid = field_draw("#.#\n"
                           "#+#\n"
                           "#.#\n");
    Walker walker = walker_at(1, 1);
    walk(&walker, &grid, 90, 8);
    assert_true(vec_equal(walker.position, cell_centre(cell_at(1, 2))));
    walk(&walker, &grid, 270, 8);
    assert_int_equal(walker.position.y, FIX(2) + rules.radius);
    grid_destroy(&grid);
}

static void a_sprint_winds_the_walker_until_it_has_recovered(void **state)
{
    (void)state;
    Grid grid = field_open(20, 1);
    Walker walker = walker_at(0, 0);
    WalkerInput sprint = {true, 0, GAIT_SPRINT};
    for (int tick = 0; tick < 20; tick++) {
        Fix before = walker.position.x;
        Gait expected = tick >= 8 && tick < 16 ? GAIT_WALK : GAIT_SPRINT;
        assert_int_equal(walker_step(&walker, &rules, &grid, sprint), expected);
        assert_int_equal(walker.position.x - before, rules.speed[expected]);
    }
    assert_true(walker.winded);
    sprint.moving = false;
    Vec resting = walker.position;
    for (int tick = 0; tick < 30; tick++)
        walker_step(&walker, &rules, &grid, sprint);
    assert_int_equal(walker.stamina, FIX_ONE);
    assert_true(vec_equal(walker.position, resting));
    grid_destroy(&grid);
}

static void a_push_overrides_input_and_stops_at_a_wall(void **state)
{
    (void)state;
    Grid grid = field_draw("...#.\n");
    Walker walker = walker_at(0, 0);
    walker.push = (Vec){FIX(2), 0};
    walker.push_ticks = 2;
    walk(&walker, &grid, 180, 2);
    assert_int_equal(walker.position.x, FIX(3) - rules.radius);
    walk(&walker, &grid, 180, 1);
    assert_int_equal(walker.position.x, FIX(3) - rules.radius - rules.speed[GAIT_WALK]);
    grid_destroy(&grid);
}

static void a_push_of_any_strength_stays_on_the_grid(void **state)
{
    (void)state;
    Grid grid = field_open(5, 5);
    Vec middle = cell_centre(cell_at(2, 2));
    Vec end = walker_slide(&grid, middle, (Vec){FIX_MAX, -FIX_MAX}, rules.radius);
    assert_true(vec_equal(end, (Vec){FIX(5) - rules.radius, rules.radius}));
    grid_destroy(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leg_waits_for_its_start_and_stops_at_its_end),
        cmocka_unit_test(a_body_never_enters_a_wall_or_outruns_its_step),
        cmocka_unit_test(nobody_squeezes_through_a_diagonal_join),
        cmocka_unit_test(a_walker_slides_along_a_wall),
        cmocka_unit_test(a_caught_shoulder_eases_through_an_open_doorway_only),
        cmocka_unit_test(a_body_that_a_door_has_shut_on_can_walk_out),
        cmocka_unit_test(a_sprint_winds_the_walker_until_it_has_recovered),
        cmocka_unit_test(a_push_overrides_input_and_stops_at_a_wall),
        cmocka_unit_test(a_push_of_any_strength_stays_on_the_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
