/* Whatever commands come, items add up, every stored change is listed, and a seed repeats. */
#include "base/digest.h"
#include "base/rng.h"
#include "sim/items.h"
#include "support/plot.h"

enum { TICKS = 2500, MOST_COMMANDS = 12, NAMES = 8, MOST_CREATURES = 20, SEEDS = 4 };

static const char house[] = "rot_seconds: 20\n"
                            "max_corpses: 30\n"
                            "linger_seconds: 1\n"
                            "respawn_seconds: 0.5\n"
                            "replace_seconds: 2\n"
                            "spawn_in_sight: true\n"
                            "players_hurt_players: true\n"
                            "day_seconds: 30\n"
                            "player_spawns: [[3, 4], [12, 1]]\n"
                            "spawners: [{kind: wolf, count: 1, at: [2, 2]}]\n"
                            "map: |\n"
                            "  .......#.......\n"
                            "  .H..m..+..?..H.\n"
                            "  .......#.......\n"
                            "  ..==...#..~~...\n"
                            "  ....F../..~~.m.\n"
                            "  ###+#####+#####\n"
                            "  ...?..m....=#..\n";

static EntityId any_entity(const World *world, Rng *rng)
{
    return rng_below(rng, 4) ? world->entities[rng_below(rng, world->slots_used)].id : NO_ENTITY;
}

/* Some lie off the map. */
static Cell any_cell(const World *world, Rng *rng)
{
    int32_t x = rng_between(rng, -1, world->grid.width);
    return cell_at(x, rng_between(rng, -1, world->grid.height));
}

static ItemId something_carried(const World *world, Rng *rng, CharacterId who)
{
    ItemId item = NO_ID;
    uint32_t at = who < world->characters.count ? world->characters.items[who].items : 0;
    for (uint32_t seen = 1; at; at = items_next(world, at), seen++)
        if (rng_below(rng, seen) == 0)
            item = items_at(world, at)->item;
    return item;
}

/* One is not in the config. */
static ItemId any_item(const World *world, Rng *rng)
{
    return rng_below(rng, 3) ? (ItemId)rng_below(rng, world->defs->items.count + 1) : NO_ID;
}

static int32_t any_count(Rng *rng)
{
    static const int32_t counts[] = {0, 1, 1, 2, 5, -1, ITEM_MAX_COUNT, INT32_MAX, INT32_MIN};
    return counts[rng_below(rng, COUNT_OF(counts))];
}

/* Each draw is a statement, since C leaves the order of an initializer's parts open. */
static Action any_action(const World *world, Rng *rng, CharacterId who)
{
    Action action = {.type = (ActionType)rng_below(rng, ACTION_COUNT + 1)};
    action.number = world->tick - MIN(rng_below(rng, 3), world->tick);
    action.aim = (Angle)rng_below(rng, 65536);
    action.target = rng_below(rng, 3) ? NO_ENTITY : any_entity(world, rng);
    action.item = rng_below(rng, 2) ? any_item(world, rng) : something_carried(world, rng, who);
    action.count = any_count(rng);
    action.seen_tick = world->tick + 3 - rng_below(rng, 12);
    return action;
}

static Command any_operator_command(const World *world, Rng *rng)
{
    static const CommandType types[] = {
        COMMAND_SPAWN, COMMAND_TELEPORT, COMMAND_DAMAGE, COMMAND_THAW, COMMAND_FREEZE,
        COMMAND_THAW,  COMMAND_THAW,     COMMAND_SOUND,  COMMAND_GIVE, COMMAND_VANISH};
    Command command = {.type = types[rng_below(rng, COUNT_OF(types))]};
    command.entity = any_entity(world, rng);
    if (command.type == COMMAND_SPAWN) {
        bool crowded = world->counts[ROLE_CREATURE] >= MOST_CREATURES;
        command.spawn.kind = crowded ? NO_ID : (KindId)rng_below(rng, world->defs->kinds.count);
        command.spawn.at = any_cell(world, rng);
        command.spawn.group = rng_below(rng, 2);
    } else if (command.type == COMMAND_TELEPORT) {
        command.teleport = any_cell(world, rng);
    } else if (command.type == COMMAND_DAMAGE) {
        command.damage.amount = FIX(rng_between(rng, -10, 150));
        command.damage.by = any_entity(world, rng);
    } else if (command.type == COMMAND_SOUND) {
        command.sound.at = any_cell(world, rng);
        command.sound.carries = FIX(rng_between(rng, 0, 40));
    } else if (command.type == COMMAND_GIVE) {
        command.give.item = any_item(world, rng);
        command.give.count = any_count(rng);
    }
    return command;
}

static Command any_bridge_command(const World *world, Rng *rng, CharacterId who)
{
    static const CommandType types[] = {COMMAND_GRANT,    COMMAND_GRANT,      COMMAND_SET_FLAG,
                                        COMMAND_PLACE,    COMMAND_FREEZE_ALL, COMMAND_THAW_ALL,
                                        COMMAND_THAW_ALL, COMMAND_THAW_ALL};
    Command command = {.type = types[rng_below(rng, COUNT_OF(types))]};
    command.character = rng_below(rng, 4) ? who : NO_CHARACTER;
    if (command.type == COMMAND_GRANT) {
        command.give.item = any_item(world, rng);
        command.give.count = any_count(rng);
    } else if (command.type == COMMAND_SET_FLAG) {
        command.flag.index = (uint16_t)rng_below(rng, world->defs->flags.count + 2);
        command.flag.value = FIX(rng_between(rng, -1, 2));
    } else if (command.type == COMMAND_PLACE) {
        command.teleport = any_cell(world, rng);
    }
    return command;
}

static Command any_command(const World *world, Rng *rng)
{
    uint32_t roll = rng_below(rng, 200);
    uint32_t who = rng_below(rng, NAMES);
    if (roll < 4)
        return plot_claim((char[]){(char)('a' + who), 0}, 1, who % 3 == 0);
    if (roll < 5)
        return (Command){.type = COMMAND_LEAVE, .character = who, .leave = {rng_below(rng, 2)}};
    if (roll < 10 && who < world->characters.count)
        return (Command){.type = COMMAND_GIVE,
                         .entity = world->characters.items[who].body,
                         .give = {any_item(world, rng), 3}};
    if (roll < 30)
        return any_operator_command(world, rng);
    if (roll < 33)
        return any_bridge_command(world, rng, who);
    if (roll < 110)
        return (Command){.type = COMMAND_ACT, .character = who, .act = any_action(world, rng, who)};
    WalkerInput move = {.moving = true,
                        .direction = (Angle)(rng_scramble(world->tick / 16 * NAMES + who)),
                        .gait = (Gait)rng_below(rng, GAIT_COUNT + 1)};
    return (Command){.type = COMMAND_INPUT, .character = who, .input = {.move = move}};
}

/* Adds it to `held`, and returns a digest of it. */
static uint64_t add_up(const World *world, uint32_t inventory, int64_t *held)
{
    uint64_t digest = 0;
    for (uint32_t at = inventory; at; at = items_next(world, at)) {
        const Holding *holding = items_at(world, at);
        assert_in_range(holding->count, 1, ITEM_MAX_COUNT);
        assert_in_range(holding->lent, 0, holding->count);
        held[holding->item] += holding->count;
        digest = digest_add(digest_add(digest, holding->item), (uint64_t)holding->count);
    }
    return digest;
}

static bool is_listed(const World *world, CharacterId character, EntityId corpse)
{
    for (uint32_t i = 0; i < world->changes.count; i++) {
        const Change *change = &world->changes.items[i];
        if (change->type == CHANGE_CHARACTER ? change->character == character
                                             : change->corpse == corpse)
            return true;
    }
    return false;
}

/* What the store would have: it hears of a record only through the step's changes. */
typedef struct {
    uint64_t characters[NAMES];
    struct {
        EntityId id;
        uint64_t items;
    } corpses[512];
} Shadow;

static void check_items(const World *world, Shadow *shadow)
{
    int64_t held[ITEM_MAX_TYPES] = {0};
    for (CharacterId id = 0; id < world->characters.count; id++) {
        uint64_t items = add_up(world, world->characters.items[id].items, held);
        if (world->characters.items[id].guest)
            continue;
        assert_true(items == shadow->characters[id] || is_listed(world, id, NO_ENTITY));
        shadow->characters[id] = items;
    }
    assert_true(world->corpses.count <= COUNT_OF(shadow->corpses));
    for (uint32_t i = 0; i < world->corpses.count; i++) {
        const Entity *corpse = world_find(world, world->corpses.items[i].entity);
        uint64_t items = corpse ? add_up(world, corpse->items, held) : 0;
        EntityId was = shadow->corpses[i].id, is = world->corpses.items[i].entity;
        if (was != is || items != shadow->corpses[i].items) {
            assert_true(!was || is_listed(world, NO_CHARACTER, was));
            assert_true(!is || is_listed(world, NO_CHARACTER, is));
        }
        shadow->corpses[i].id = is;
        shadow->corpses[i].items = items;
    }
    for (uint32_t slot = 0; slot < world->slots_used; slot++)
        if (world->entities[slot].role != ROLE_CORPSE)
            add_up(world, world->entities[slot].items, held);
    for (uint32_t item = 0; item < world->defs->items.count; item++)
        assert_int_equal(held[item],
                         world->item_totals[item].made - world->item_totals[item].destroyed);
}

static void check_body(const World *world, const Entity *body)
{
    assert_true(body->health > 0);
    if (body->role == ROLE_PLAYER) {
        const Character *character = &world->characters.items[body->part];
        assert_int_equal(character->body, body->id);
        assert_true(character->present && !character->dead);
        assert_true(vec_equal(character->walker.position, body->position));
    }
    if (body->flags & ENTITY_HELD)
        assert_non_null(world_find(world, body->claimed_by));
    if (!(body->flags & ENTITY_HIDDEN) &&
        (grid_flags(&world->grid, cell_of(body->position)) & CELL_STOPS_SHOTS))
        fail_msg("tick %u: a %s is in a wall or a door", world->tick,
                 world_kind(world, body)->name);
}

static void check_entities(const World *world)
{
    uint32_t counts[ROLE_COUNT] = {0};
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        const Entity *entity = &world->entities[slot];
        if (!entity->id)
            continue;
        counts[entity->role]++;
        assert_true(vec_equal(leg_position(&entity->leg, world->tick), entity->position));
        if (entity->role <= ROLE_CREATURE)
            check_body(world, entity);
    }
    assert_memory_equal(counts, world->counts, sizeof counts);
    assert_int_equal(world->rot_heap.count, counts[ROLE_CORPSE]);
}

/* Returns a digest of every tick's hash, and sets a bit in `causes` for each way that items moved.
 */
static uint64_t run(Plot *plot, uint64_t seed, uint32_t *causes)
{
    plot_restart(plot, seed, NULL);
    const World *world = plot->world;
    Rng rng = rng_stream(seed, 0);
    Shadow shadow = {0};
    uint64_t hashes = 0;
    while (world->tick < TICKS) {
        Command commands[MOST_COMMANDS];
        uint32_t count = rng_below(&rng, MOST_COMMANDS + 1);
        for (uint32_t i = 0; i < count; i++)
            commands[i] = any_command(world, &rng);
        game_step(plot->game, commands, count);
        check_items(world, &shadow);
        check_entities(world);
        hashes = digest_add(hashes, game_hash(plot->game));
        for (uint32_t i = 0; i < world->events.count; i++)
            if (world->events.items[i].type == EVENT_ITEM)
                *causes |= 1U << world->events.items[i].item.cause;
    }
    return hashes;
}

static void random_commands_break_nothing_and_repeat_exactly(void **state)
{
    Plot *plot = *state;
    plot_open(plot, house);
    uint64_t seed = test_seed(1);
    uint32_t causes = 0;
    uint64_t first = run(plot, seed, &causes);
    for (uint64_t i = 1; i < SEEDS; i++)
        assert_int_not_equal(run(plot, seed + i, &causes), first);
    assert_int_equal(run(plot, seed, &causes), first);
    /* The later causes need rules or stored records, and this world has neither. */
    for (ItemCause cause = 0; cause <= CAUSE_GIVE; cause++)
        if (!(causes >> cause & 1))
            fail_msg("no item was moved by `%s`", cause_name(cause));
}

static bool suits(const NumberInfo *number, Role role)
{
    return number->roles >> role & 1;
}

/* Puts about a third of every kind's numbers at one end of their range, or just above zero. */
static void stretch_numbers(Defs *defs, Rng *rng)
{
    for (uint32_t i = 0; i < defs->kinds.count; i++) {
        Kind *kind = &defs->kinds.items[i];
        for (KindNumber number = 0; number < KIND_NUMBER_COUNT; number++) {
            const NumberInfo *info = kind_number_info(number);
            const Fix ends[] = {info->least, MAX(info->least, 1), info->most};
            if (info->form == NUMBER_REAL && suits(info, kind->role) && rng_below(rng, 3) == 0)
                ((Fix *)kind->numbers)[number] = ends[rng_below(rng, COUNT_OF(ends))];
        }
    }
}

static void numbers_at_the_ends_of_their_ranges_break_nothing(void **state)
{
    Plot *plot = *state;
    uint64_t seed = test_seed(1);
    static const Override rates[] = {{"tick_rate", "5", "the test"},
                                     {"tick_rate", "60", "the test"}};
    for (uint64_t i = 0; i < SEEDS; i++) {
        plot->trial->options.overrides = &rates[i % COUNT_OF(rates)];
        plot->trial->options.override_count = 1;
        plot_open(plot, house);
        Rng rng = rng_stream(seed + i, 1);
        stretch_numbers(plot->trial->content->defs, &rng);
        plot->trial->content->worlds.items[0].hunger = true;
        run(plot, seed + i, &(uint32_t){0});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLOT_TEST(random_commands_break_nothing_and_repeat_exactly),
        PLOT_TEST(numbers_at_the_ends_of_their_ranges_break_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
