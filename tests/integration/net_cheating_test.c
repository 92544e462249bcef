/* Every action, asked for over the wire by a player who is in no place or no state to make it. */
#include <stdlib.h>

#include "sim/items.h"
#include "support/loop.h"
#include "support/test.h"

/* Each booth has its thing at 2, 2. The cell 1, 1 is within reach of it, but for the walls:
 *
 *     . . . .
 *     . @ # .
 *     . # T .
 */
enum { BEAR, DOOR, CORPSE, CLOSET, FIRE, FRIEND, BUNDLE, BOOTHS, BOOTH_CELLS = 24 };

typedef struct {
    Loop *loop;
    LoopPlayer *eve;
} Range;

static Cell in_booth(int booth, int x, int y)
{
    return cell_at(booth * BOOTH_CELLS + x, y);
}

static Character *eve_of(const Range *range)
{
    return yard_character(&range->loop->yard, "Eve");
}

static ItemId item_named(const Range *range, const char *name)
{
    return name ? defs_find_item(range->loop->yard.world->defs, name) : NO_ID;
}

/* It waits out any cooldown too. */
static void place(const Range *range, const char *name, Cell cell)
{
    Yard *yard = &range->loop->yard;
    yard_queue(yard, (Command){.type = COMMAND_TELEPORT,
                               .entity = yard_character(yard, name)->body,
                               .teleport = cell});
    loop_ticks(range->loop, 12);
}

static void give(const Range *range, const char *item, int32_t count)
{
    yard_queue(&range->loop->yard, (Command){.type = COMMAND_GIVE,
                                             .entity = eve_of(range)->body,
                                             .give = {item_named(range, item), count}});
}

static void hurt(const Range *range, EntityId victim, Fix amount)
{
    yard_queue(&range->loop->yard,
               (Command){.type = COMMAND_DAMAGE, .entity = victim, .damage.amount = amount});
    loop_ticks(range->loop, 2);
}

static const char *act(const Range *range, int32_t action, uint32_t target, const char *item,
                       double aim)
{
    uint32_t before = loop_count(range->eve, GLOAM_EVENT_OUTCOME);
    gloam_client_act(range->eve->client, action, aim, target, item ? item_named(range, item) : -1,
                     0);
    LOOP_UNTIL(range->loop, loop_count(range->eve, GLOAM_EVENT_OUTCOME) > before);
    return outcome_name((Outcome)loop_await(range->loop, range->eve, GLOAM_EVENT_OUTCOME).outcome);
}

static Text booths(void)
{
    static const char marks[BOOTHS] = {[DOOR] = '+', [CLOSET] = 'H', [FIRE] = 'F'};
    Text world = {0};
    text_add(&world, "visibility: radius\nrespawn_seconds: 600\nplayer_spawns: [[0, 4]]\nmap: |\n");
    for (int y = 0; y < 5; y++) {
        text_add(&world, "  ");
        for (int at = 0; at < BOOTHS * BOOTH_CELLS; at++) {
            int x = at % BOOTH_CELLS;
            bool marked = x == 2 && y == 2 && marks[at / BOOTH_CELLS];
            text_add(&world, "%c", x * y == 2 ? '#' : marked ? marks[at / BOOTH_CELLS] : '.');
        }
        text_add(&world, "\n");
    }
    return world;
}

static Range range_open(Loop *loop)
{
    Text world = booths();
    loop->yard.text = text_get(&world);
    loop_serve(loop, NULL);
    loop->yard.text = NULL;
    text_free(&world);
    Range range = {loop, loop_join(loop, (GloamOptions){.name = "Eve"})};
    loop_join(loop, (GloamOptions){.name = "Bo"});
    give(&range, "raw_meat", 20);
    yard_queue_spawn(&loop->yard, "bear", in_booth(BEAR, 2, 2).x, 2);
    yard_queue_spawn(&loop->yard, "deer", in_booth(CORPSE, 2, 2).x, 2);
    yard_queue(&loop->yard, (Command){.type = COMMAND_FREEZE_ALL});
    place(&range, "Bo", in_booth(FRIEND, 2, 2));
    hurt(&range, yard_find(&loop->yard, "deer", ROLE_CREATURE)->id, FIX(1000));
    return range;
}

/* What she was told of the thing in a booth, as a client would name it. */
static uint32_t wire_id_in(const Range *range, int booth)
{
    const World *world = range->loop->yard.world;
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].id &&
            cell_equal(cell_of(world->entities[slot].position), in_booth(booth, 2, 2)))
            return world->entities[slot].wire_id;
    fail_msg("booth %d is empty", booth);
    return 0;
}

static void nothing_is_reached_from_afar_or_through_a_wall(void **state)
{
    static const struct {
        int32_t action;
        int booth, too_far_cells;
        const char *item, *refusal;
    } cases[] = {
        {ACTION_STRIKE, BEAR, 3, NULL, "missed"},
        {ACTION_SHOOT, BEAR, 17, NULL, "missed"},
        {ACTION_USE, DOOR, 3, NULL, "too_far"},
        {ACTION_HARVEST, CORPSE, 3, NULL, "too_far"},
        {ACTION_USE, CLOSET, 3, NULL, "too_far"},
        {ACTION_HIDE, CLOSET, 3, NULL, "too_far"},
        {ACTION_CRAFT, FIRE, 3, "cooked_meat", "no_station"},
        {ACTION_GIVE, FRIEND, 3, "raw_meat", "too_far"},
    };
    const double west = 3.14159265, south_east = west / 4;
    Range range = range_open(*state);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int booth = cases[i].booth;
        uint32_t target = wire_id_in(&range, booth);
        print_message("%s\n", action_name((ActionType)cases[i].action));
        for (uint32_t named = 0; named <= 1; named++) {
            place(&range, "Eve", in_booth(booth, 2 + cases[i].too_far_cells, 2));
            assert_string_equal(act(&range, cases[i].action, named * target, cases[i].item, west),
                                cases[i].refusal);
            place(&range, "Eve", in_booth(booth, 1, 1));
            /* She is not even told that someone is there. */
            assert_string_equal(
                act(&range, cases[i].action, named * target, cases[i].item, south_east),
                booth == FRIEND && !named ? "gone" : cases[i].refusal);
        }
        place(&range, "Eve", in_booth(booth, 3, 2));
        assert_string_equal(act(&range, cases[i].action, target, cases[i].item, west), "done");
        act(&range, ACTION_UNHIDE, 0, NULL, 0);
    }

    /* A drop joins a bundle that is in reach, and otherwise makes its own. */
    uint32_t corpses = range.loop->yard.world->counts[ROLE_CORPSE];
    for (int at = 2; at >= 1; at--) {
        place(&range, "Eve", in_booth(BUNDLE, at, at));
        assert_string_equal(act(&range, ACTION_DROP, 0, "raw_meat", 0), "done");
    }
    assert_int_equal(range.loop->yard.world->counts[ROLE_CORPSE], corpses + 2);
}

/* All but the verbs in `allowed`, a set of bits, are refused, and she neither moves nor spends. */
static void assert_can_do_nothing(const Range *range, const char *refusal, uint32_t allowed)
{
    const World *world = range->loop->yard.world;
    Vec before = eve_of(range)->walker.position;
    int32_t meat = items_count(world, eve_of(range)->items, item_named(range, "raw_meat"));
    for (int32_t action = 0; action < ACTION_COUNT; action++) {
        if (allowed >> action & 1)
            continue;
        assert_string_equal(act(range, action, 0, action >= ACTION_EAT ? "raw_meat" : NULL, 0),
                            action != ACTION_RESPAWN ? refusal
                            : eve_of(range)->dead    ? "too_soon"
                                                     : "alive");
        assert_int_equal(items_count(world, eve_of(range)->items, item_named(range, "raw_meat")),
                         meat);
        assert_true(vec_equal(eve_of(range)->walker.position, before));
    }
}

static void the_hidden_the_held_and_the_dead_can_do_nothing(void **state)
{
    Range range = range_open(*state);
    place(&range, "Eve", in_booth(CLOSET, 3, 2));
    assert_string_equal(act(&range, ACTION_HIDE, 0, NULL, 0), "done");
    loop_ticks(range.loop, 12);
    assert_can_do_nothing(&range, "hidden",
                          1 << ACTION_USE | 1 << ACTION_UNHIDE | 1 << ACTION_EAT |
                              1 << ACTION_RELOAD);
    assert_string_equal(act(&range, ACTION_UNHIDE, 0, NULL, 0), "done");

    place(&range, "Eve", in_booth(CLOSET, 6, 2));
    yard_queue_spawn(&range.loop->yard, "stalker", in_booth(CLOSET, 5, 2).x, 2);
    LOOP_UNTIL(range.loop,
               world_find(range.loop->yard.world, eve_of(&range)->body)->flags & ENTITY_HELD);
    assert_can_do_nothing(&range, "held", 0);

    LOOP_UNTIL(range.loop, eve_of(&range)->dead);
    assert_can_do_nothing(&range, "dead", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LOOP_TEST(nothing_is_reached_from_afar_or_through_a_wall),
        LOOP_TEST(the_hidden_the_held_and_the_dead_can_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
