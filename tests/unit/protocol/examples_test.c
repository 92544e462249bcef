/* Holds the examples of docs/protocol.md against the encoders and the decoders. */
#include <stdlib.h>

#include "client/catalogue.h"
#include "protocol/closing.h"
#include "protocol/living.h"
#include "protocol/snapshot.h"
#include "protocol/terrain.h"
#include "protocol/to_client.h"
#include "protocol/to_server.h"
#include "support/test.h"
#include "support/wire.h"
#include "view/catalogue.h"

/* One example: its bytes, opened for reading, and what the test has encoded. */
typedef struct {
    Text bytes, out;
    Reader reader;
    uint32_t seen;
} Example;

static void close_example(Example *example)
{
    if (example->bytes.bytes) {
        assert_string_equal(example->reader.problem, "");
        reader_close(&example->reader);
    }
    text_free(&example->bytes);
    text_free(&example->out);
}

static Reader *open_example(Example *example, const char *name, MessageType type)
{
    close_example(example);
    example->bytes = wire_example(name);
    example->seen++;
    assert_true(reader_open(&example->reader, example->bytes.bytes, example->bytes.length));
    assert_int_equal(example->reader.type, type);
    return &example->reader;
}

static void assert_encoded(Example *example)
{
    assert_int_equal(example->out.length, example->bytes.length);
    assert_memory_equal(example->out.bytes, example->bytes.bytes, example->bytes.length);
    text_clear(&example->out);
}

/* The values given encode to the page's bytes, and so do those that decoding the page gives. */
#define ASSERT_BOTH_WAYS(example, Type, name, ...)                                                 \
    do {                                                                                           \
        name##_encode(&(example)->out, &(Type){__VA_ARGS__});                                      \
        assert_encoded(example);                                                                   \
        Type decoded = name##_decode(&(example)->reader);                                          \
        name##_encode(&(example)->out, &decoded);                                                  \
        assert_encoded(example);                                                                   \
    } while (0)

static void joining_is_as_shown(void **state)
{
    Example *example = *state;
    open_example(example, "hello", MESSAGE_HELLO);
    ASSERT_BOTH_WAYS(example, Hello, hello, .version = 1, .world = span_of("wilds"),
                     .name = span_of("Ada"), .secret = span_of("5f1c0e9a7b3d2468"),
                     .resume = span_of("c2b7a90144de6f38"));
    open_example(example, "welcome", MESSAGE_WELCOME);
    ASSERT_BOTH_WAYS(example, Welcome, welcome, .world = span_of("wilds"), .name = span_of("Ada"),
                     .tick_rate = 20, .tick = 1200, .view_radius = FIX(24), .by_sight = true,
                     .width = 50, .height = 3, .map_id = span_of("9d41"), .map_follows = true,
                     .last_action = 127, .saved_action = 127, .saving = true, .hunger = true,
                     .fallbacks = {span_of("10.0.0.2:7777")}, .fallback_count = 1);
    open_example(example, "closed", MESSAGE_CLOSED);
    ASSERT_BOTH_WAYS(example, Closed, closed, .reason = CLOSE_MOVED,
                     .text = span_of(close_reason_text(CLOSE_MOVED)), .retry = true,
                     .redirect = span_of("10.0.0.2:7777"));
    open_example(example, "referral", MESSAGE_CLOSED);
    ASSERT_BOTH_WAYS(example, Closed, closed, .reason = CLOSE_MOVED,
                     .text = span_of(close_reason_text(CLOSE_MOVED)), .retry = true,
                     .redirect = span_of("10.0.0.3:7777"), .world = span_of("wilds-2"));

    Span addresses[WELCOME_MAX_FALLBACKS];
    assert_int_equal(
        fallbacks_decode(open_example(example, "fallbacks", MESSAGE_FALLBACKS), addresses), 2);
    assert_true(span_equal(addresses[1], span_of("b.example:7777")));
    fallbacks_encode(&example->out, addresses, 2);
    assert_encoded(example);
}

static void listing_worlds_is_as_shown(void **state)
{
    Example *example = *state;
    open_example(example, "list_worlds", MESSAGE_LIST_WORLDS);
    list_worlds_encode(&example->out);
    assert_encoded(example);

    Listings worlds = {0};
    worlds_decode(open_example(example, "worlds", MESSAGE_WORLDS), &worlds);
    assert_int_equal(worlds.count, 1);
    assert_int_equal(worlds.items[0].players, 12);
    worlds_encode(&example->out, &worlds);
    assert_encoded(example);

    worlds_decode(open_example(example, "copies", MESSAGE_WORLDS), &worlds);
    assert_int_equal(worlds.count, 4);
    assert_int_equal(worlds.items[0].copies, 3);
    assert_true(worlds.items[1].open && !worlds.items[2].open);
    assert_true(worlds.items[3].players == 7 && worlds.items[3].max_players == 20);
    worlds_encode(&example->out, &worlds);
    assert_encoded(example);
    free(worlds.items);
}

static void the_catalogue_is_as_shown(void **state)
{
    Example *example = *state;
    Reader *reader = open_example(example, "catalogue", MESSAGE_CATALOGUE);
    Fix numbers[KIND_NUMBER_COUNT] = {
        [KIND_HEALTH] = FIX(100),           [KIND_RADIUS] = 19661,
        [KIND_USE_CELLS] = FIX(1.5),        [KIND_ATTACK_DAMAGE] = FIX(5),
        [KIND_ATTACK_REACH_CELLS] = FIX(1), [KIND_ATTACK_COOLDOWN_SECONDS] = FIX(1)};
    Look looks[] = {{.type = LOOK_TEXT, .key = "colour", .text = "#4c9be8"},
                    {.type = LOOK_REAL, .key = "size", .real = 0.6}};
    Kind kind = {.name = "player",
                 .numbers = numbers,
                 .look = {.type = LOOK_MAP, .members = looks, .count = 2}};
    ItemDef items[] = {{.name = "knife",
                        .weapon = {WEAPON_MELEE, FIX(15), FIX(1.5), FIX_HALF, FIX(120), 0, NO_ID}},
                       {.name = "stew",
                        .consume = {true, FIX_HALF, FIX(5)},
                        .recipe = {1, &(Stack){.item = 0, .count = 2}, 1, NO_ID}}};
    const char *states[] = {"alive", "dead"}, *cues[] = {"wind_up"};
    Defs defs = {.kinds = {&kind, 1, 1},
                 .items = {items, 2, 2},
                 .states = {states, 2, 2},
                 .cues = {cues, 1, 1}};
    WalkerRules rules = {{4915, 9830, 18022}, 19661, 410, 205, 16384};
    catalogue_encode(&example->out, 1, &defs, &rules);
    assert_encoded(example);

    Catalogue read = {0};
    catalogue_decode(reader, &read);
    assert_string_equal(reader->problem, "");
    assert_memory_equal(&read.rules, &rules, sizeof rules);
    assert_string_equal(gloam_look_text(gloam_look_get(read.kinds[0].look, "colour"), ""),
                        "#4c9be8");
    assert_true(gloam_look_number(gloam_look_get(read.kinds[0].look, "size"), 0) == 0.6);
    assert_true(read.items[0].weapon == GLOAM_WEAPON_MELEE && read.items[0].damage == 15);
    assert_int_equal(read.terrain_flags[TERRAIN_LOW_COVER], GLOAM_STOPS_FEET | GLOAM_LOW_COVER);
    assert_true(read.items[1].consumable && read.items[1].food == 0.5 && !read.items[0].makes);
    assert_true(read.items[1].needs[0].count == 2 && read.items[1].station == -1);
    assert_true(read.hands.weapon == GLOAM_WEAPON_MELEE && read.hands.damage == 5);
    /* The library's own numbers for rows are the server's. */
    assert_string_equal(read.tables[GLOAM_TABLE_ACTIONS].names[GLOAM_ACTION_GIVE], "give");
    assert_string_equal(read.tables[GLOAM_TABLE_OUTCOMES].names[GLOAM_OUTCOME_LENT], "lent");
    assert_string_equal(read.tables[GLOAM_TABLE_ROLES].names[GLOAM_ROLE_PROP], "prop");
    assert_string_equal(read.tables[GLOAM_TABLE_MOODS].names[GLOAM_MOOD_HOSTILE], "hostile");
    catalogue_free(&read);
}

static void the_map_is_as_shown(void **state)
{
    Example *example = *state;
    Reader *reader = open_example(example, "map", MESSAGE_MAP);
    uint8_t cells[150], read[150];
    memset(cells, TERRAIN_WALL, sizeof cells);
    memset(cells + 51, TERRAIN_FLOOR, 45);
    memset(cells + 96, TERRAIN_WATER, 3);
    assert_int_equal(terrain_encode(&example->out, cells, 150, 0, TERRAIN_COUNT), 150);
    assert_encoded(example);
    assert_int_equal(terrain_decode(reader, read, 150, 0), 150);
    assert_memory_equal(read, cells, sizeof cells);
}

static void snapshots_are_as_shown(void **state)
{
    Example *example = *state;
    Snapshot snapshot = {0};
    snapshot_decode(open_example(example, "snapshot", MESSAGE_SNAPSHOT), &snapshot);
    assert_int_equal(snapshot.entities.count, 2);
    const WireEntity *own = &snapshot.entities.items[0], *corpse = &snapshot.entities.items[1];
    assert_true(vec_equal(leg_position(&own->motion.leg, 1204), (Vec){FIX(3.5), FIX(2.5)}));
    assert_true(vec_equal(snapshot.self.walker.position, (Vec){FIX(3.5), FIX(2.5)}));
    assert_true(snapshot.self.health == FIX(100) && snapshot.self.last_action == 128);
    assert_true(corpse->details.flags == WIRE_CORPSE && corpse->details.kind == 7);
    assert_true(corpse->motion.facing == ANGLE_HALF && corpse->extras.stack_count == 2);
    assert_int_equal(snapshot.moves.items[0].leg.ticks, 40);
    assert_int_equal(snapshot.events.items[2].amount, FIX(25));
    assert_true(snapshot.events.items[3].tick == 1203 && snapshot.events.items[3].corpse == 70000);
    wire_encode_snapshot(&example->out, &snapshot);
    assert_encoded(example);

    snapshot_decode(open_example(example, "stride", MESSAGE_SNAPSHOT), &snapshot);
    const WireMotion *stride = &snapshot.moves.items[0];
    assert_true(vec_equal(stride->leg.origin, (Vec){FIX(12.5), FIX(1.5)}));
    assert_true(vec_equal(stride->leg.velocity, (Vec){-6144, 2048}));
    assert_in_range(stride->facing, 29410, 29414);
    wire_encode_snapshot(&example->out, &snapshot);
    assert_encoded(example);

    snapshot_decode(open_example(example, "quiet", MESSAGE_SNAPSHOT), &snapshot);
    assert_true(snapshot.header.tick == 1209 && snapshot.header.last_input == 8);
    wire_encode_snapshot(&example->out, &snapshot);
    assert_encoded(example);
    snapshot_free(&snapshot);
}

static void assert_input(Example *example, const char *name, const Input *input)
{
    Input decoded;
    input_decode(open_example(example, name, MESSAGE_INPUT), &decoded);
    input_encode(&example->out, input);
    assert_encoded(example);
    input_encode(&example->out, &decoded);
    assert_encoded(example);
}

static void input_is_as_shown(void **state)
{
    Input input = {.ack_tick = 1204,
                   .ack_bits = 5,
                   .first_move = 4,
                   .move_count = 2,
                   .moves = {{{true, 0, GAIT_WALK}, 0}, {{false, 0, GAIT_SNEAK}, 49152}},
                   .action_count = 2,
                   .actions = {{129, GLOAM_ACTION_HARVEST, 0, 70000, -1, 1202, 5, 0},
                               {130, GLOAM_ACTION_DROP, 0, 0, 3, 0, 5, 2}}};
    assert_input(*state, "input", &input);
    assert_input(*state, "ack", &(Input){.ack_tick = 1209, .ack_bits = 176});

    Example *example = *state;
    assert_int_equal(early_decode(open_example(example, "early", MESSAGE_EARLY)), 1);
    early_encode(&example->out, 1);
    assert_encoded(example);

    Paused paused = paused_decode(open_example(example, "paused", MESSAGE_PAUSED));
    assert_true(paused.paused && paused.tick == 1210);
    paused_encode(&example->out, paused);
    assert_encoded(example);
}

static void the_players_own_news_is_as_shown(void **state)
{
    Example *example = *state;
    open_example(example, "outcome", MESSAGE_OUTCOME);
    ASSERT_BOTH_WAYS(example, WireOutcome, outcome, 1206, 129, GLOAM_ACTION_HARVEST,
                     GLOAM_OUTCOME_DONE, 70000);

    WireStacks stacks = {0};
    Reader *reader = open_example(example, "inventory", MESSAGE_INVENTORY);
    assert_int_equal(inventory_decode(reader, &stacks), 1206);
    assert_true(stacks.count == 2 && stacks.items[0].lent == 1 && stacks.items[1].item == 3);
    inventory_encode(&example->out, 1206, &stacks);
    assert_encoded(example);
    free(stacks.items);

    assert_int_equal(saved_decode(open_example(example, "saved", MESSAGE_SAVED)), 129);
    saved_encode(&example->out, 129);
    assert_encoded(example);
    assert_false(saving_decode(open_example(example, "saving", MESSAGE_SAVING)));
    saving_encode(&example->out, false);
    assert_encoded(example);
    Died died = died_decode(open_example(example, "died", MESSAGE_DIED));
    assert_true(died.tick == 1300 && died.by == 65535);
    died_encode(&example->out, died);
    assert_encoded(example);
}

static void daily_life_is_as_shown(void **state)
{
    Example *example = *state;
    open_example(example, "condition", MESSAGE_CONDITION);
    ASSERT_BOTH_WAYS(example, WireCondition, condition, 1206, FIX(0.25), 1, 8, 24, 0);
    open_example(example, "sky", MESSAGE_SKY);
    ASSERT_BOTH_WAYS(example, WireSky, sky, 1200, FIX(20), FIX_HALF, 1336934, 1200);
    open_example(example, "chat", MESSAGE_CHAT);
    ASSERT_BOTH_WAYS(example, WireChat, chat, CHAT_PLAYER, span_of("Ada"), span_of("Wolves!"));
    Span said = say_decode(open_example(example, "say", MESSAGE_SAY));
    assert_true(span_equal(said, span_of("Wolves!")));
    say_encode(&example->out, said);
    assert_encoded(example);
}

static void no_example_goes_unchecked(void **state)
{
    Example *example = *state;
    close_example(example);
    assert_int_equal(example->seen, wire_example_count());
}

int main(void)
{
    Example example = {0};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(joining_is_as_shown, &example),
        cmocka_unit_test_prestate(listing_worlds_is_as_shown, &example),
        cmocka_unit_test_prestate(the_catalogue_is_as_shown, &example),
        cmocka_unit_test_prestate(the_map_is_as_shown, &example),
        cmocka_unit_test_prestate(snapshots_are_as_shown, &example),
        cmocka_unit_test_prestate(input_is_as_shown, &example),
        cmocka_unit_test_prestate(the_players_own_news_is_as_shown, &example),
        cmocka_unit_test_prestate(daily_life_is_as_shown, &example),
        cmocka_unit_test_prestate(no_example_goes_unchecked, &example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
