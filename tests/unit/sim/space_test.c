/* The index of places, held against a plain list of the same things. */
#include <stdlib.h>

#include "base/rng.h"
#include "sim/space.h"
#include "support/test.h"

enum { SIDE = 70, THINGS = 600 };

typedef struct {
    Vec position;
    uint32_t tags;    /* 0 while it is not in the index. */
    uint32_t came_at; /* When it entered its bucket. */
} Thing;

static int32_t bucket_of(Vec place)
{
    Cell cell = cell_of(place);
    return (cell.y >> SPACE_BUCKET_BITS) * SIDE + (cell.x >> SPACE_BUCKET_BITS);
}

static Vec anywhere(Rng *rng, int32_t side)
{
    Fix x = rng_between(rng, 0, FIX(side) - 1);
    return (Vec){x, rng_between(rng, 0, FIX(side) - 1)};
}

static bool comes_before(const Thing *a, const Thing *b)
{
    int32_t apart = bucket_of(b->position) - bucket_of(a->position);
    return apart ? apart > 0 : a->came_at > b->came_at;
}

static uint32_t check_a_query(const Space *space, const Thing *things, Rng *rng)
{
    Vec centre = vec_sub(anywhere(rng, SIDE + 20), (Vec){FIX(10), FIX(10)});
    Fix radius = rng_between(rng, 0, FIX(40));
    uint32_t tags = 1 + rng_below(rng, 15);
    uint32_t expected = 0, found = 0;
    for (uint32_t i = 0; i < THINGS; i++)
        expected += (things[i].tags & tags) && vec_within(things[i].position, centre, radius);
    SpaceQuery query = space_query(space, centre, radius, tags);
    const Thing *last = NULL;
    for (uint32_t slot; (slot = space_next(&query)) != SPACE_END; found++) {
        const Thing *thing = &things[slot];
        assert_true((thing->tags & tags) && vec_within(thing->position, centre, radius));
        assert_true(!last || comes_before(last, thing));
        last = thing;
    }
    assert_int_equal(found, expected);
    return found;
}

/* Crowds gather in a corner, spread and die out, so that buckets grow and shrink. */
static void a_query_finds_exactly_those_in_range_and_in_order(void **state)
{
    (void)state;
    Rng rng = rng_stream(test_seed(1), 0);
    Space space = space_create(&(Grid){.width = SIDE, .height = SIDE}, THINGS);
    Thing *things = NEW(Thing, THINGS);
    uint32_t found = 0;
    for (uint32_t step = 0; step < 60000; step++) {
        uint32_t era = step / 5000 % 3;
        uint32_t slot = rng_below(&rng, THINGS);
        Thing *thing = &things[slot];
        Vec to = anywhere(&rng, era == 0 ? 18 : SIDE);
        if (thing->tags && (era == 2 || rng_below(&rng, 8) == 0)) {
            space_remove(&space, slot);
            thing->tags = 0;
        } else if (thing->tags) {
            space_move(&space, slot, to);
            thing->came_at = bucket_of(to) == bucket_of(thing->position) ? thing->came_at : step;
            thing->position = to;
        } else if (era != 2) {
            *thing = (Thing){to, 1U << rng_below(&rng, 4), step};
            space_add(&space, slot, to, thing->tags);
        }
        if (step % 20 == 0)
            found += check_a_query(&space, things, &rng);
    }
    assert_true(found > 10000);
    free(things);
    space_destroy(&space);
}

/* One thing stays behind in each bucket that the crowd has passed through. */
static void a_wandering_crowd_takes_its_room_along(void **state)
{
    (void)state;
    enum { STOPS = 64 };
    Space space = space_create(&(Grid){.width = STOPS << SPACE_BUCKET_BITS, .height = 1}, THINGS);
    for (uint32_t slot = 0; slot < THINGS; slot++)
        space_add(&space, slot, (Vec){0, 0}, 1);
    for (int32_t stop = 1; stop < STOPS; stop++)
        for (uint32_t slot = (uint32_t)stop; slot < THINGS; slot++)
            space_move(&space, slot, (Vec){FIX(stop << SPACE_BUCKET_BITS), 0});
    assert_in_range(space.entries.count, THINGS, 8 * THINGS);
    space_destroy(&space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_finds_exactly_those_in_range_and_in_order),
        cmocka_unit_test(a_wandering_crowd_takes_its_room_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
