/* Checkpoints: a game that is read from one goes on exactly as the game that it was taken of. */
#include <stdlib.h>
#include <string.h>

#include "ai/slots.h"
#include "nav/state.h"
#include "support/rabble.h"
#include "support/test.h"

static Game *copy_of(const Rabble *rabble, const Game *game, Packing *packing, Text *bytes)
{
    text_clear(bytes);
    checkpoint_write(bytes, packing, game);
    Codec codec = codec_reading(bytes->bytes, bytes->length);
    Game *copy = checkpoint_read(&codec, packing, rabble->content->defs, rabble->def);
    assert_non_null(copy);
    assert_int_equal(codec_left(&codec), 0);
    return copy;
}

/* A copy has stand-ins for the secrets, so a join must bring it one that has been as far. */
static void give_secrets(Commands *commands, const World *original, const World *twin)
{
    for (uint32_t i = 0; i < commands->count; i++) {
        Command *join = &commands->items[i];
        CharacterId id = join->type == COMMAND_JOIN ? world_character_named(twin, join->join.name)
                                                    : NO_CHARACTER;
        if (id != NO_CHARACTER && memcmp(original->characters.items[id].secret_hash,
                                         join->join.secret_hash, SECRET_HASH_BYTES) == 0)
            memcpy(join->join.secret_hash, twin->characters.items[id].secret_hash,
                   SECRET_HASH_BYTES);
    }
}

/* The twin is only ever a copy of itself, so whatever a checkpoint loses stays lost. Returns how
 * many were taken while a search was waiting. */
static uint32_t follow_with_a_twin(const char *world, uint32_t ticks)
{
    uint64_t seed = test_seed(11);
    Rabble rabble = rabble_open(world, seed);
    Game *twin = game_create(rabble.content->defs, rabble.def, seed, 0);
    Packing *packing = NEW(Packing, 1);
    packing_use_map(packing, rabble.def->map);
    Text bytes = {0};
    uint32_t searching = 0;
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        rabble_step(&rabble);
        give_secrets(&rabble.commands, game_world(rabble.game), game_world(twin));
        game_step(twin, rabble.commands.items, rabble.commands.count);
        if (game_hash(twin) != game_hash(rabble.game) ||
            game_world(twin)->events.count != game_world(rabble.game)->events.count)
            fail_msg("%s: the twin differs at tick %u", world, tick);
        if (tick % 23)
            continue;
        searching += nav_stats(game_world(twin)->nav).pending > 0;
        Game *copy = copy_of(&rabble, twin, packing, &bytes);
        game_destroy(twin);
        twin = copy;
    }
    assert_int_equal(nav_stats(game_world(twin)->nav).nodes,
                     nav_stats(game_world(rabble.game)->nav).nodes);
    game_destroy(twin);
    text_free(&bytes);
    packing_free(packing);
    free(packing);
    rabble_close(&rabble);
    return searching;
}

static void every_shipped_world_goes_on_the_same(void **state)
{
    (void)state;
    follow_with_a_twin("wilds", 2000);
    follow_with_a_twin("manor", 2000);
    follow_with_a_twin("outpost", 2000);
}

static void searches_that_are_half_done_go_on_the_same(void **state)
{
    (void)state;
    assert_true(follow_with_a_twin("bench", 1000) > 10);
}

static void a_spoilt_checkpoint_is_refused_or_has_the_same_hash(void **state)
{
    (void)state;
    Rabble rabble = rabble_open("manor", test_seed(12));
    for (int i = 0; i < 400; i++)
        rabble_step(&rabble);
    Packing *packing = NEW(Packing, 1);
    packing_use_map(packing, rabble.def->map);
    Text bytes = {0};
    checkpoint_write(&bytes, packing, rabble.game);
    uint32_t refused = 0;
    for (int i = 0; i < 500; i++) {
        char *spoilt = memcpy(NEW(char, bytes.length), bytes.bytes, bytes.length);
        uint32_t at = rng_below(&rabble.rng, bytes.length);
        spoilt[at] = (char)rng_next(&rabble.rng);
        bool is_cut = i % 10 == 0;
        Codec codec = codec_reading(spoilt, is_cut ? at : bytes.length);
        Game *game = checkpoint_read(&codec, packing, rabble.content->defs, rabble.def);
        assert_true(!game || (!is_cut && game_hash(game) == game_hash(rabble.game)));
        refused += !game;
        game_destroy(game);
        free(spoilt);
    }
    assert_true(refused > 150);
    text_free(&bytes);
    packing_free(packing);
    free(packing);
    rabble_close(&rabble);
}

static Entity *first_of(World *world, Role role)
{
    Entity *entity = world->entities;
    while (!entity->id || entity->role != role)
        assert_true(++entity < world->entities + world->slots_used);
    return entity;
}

/* It writes a checkpoint with one member changed, and with the hash that is right for that. */
#define REFUSES(member, value, flaw)                                                               \
    do {                                                                                           \
        __typeof__(member) was = (member);                                                         \
        (member) = (__typeof__(member))(value);                                                    \
        assert_string_equal(flaw_of(&rabble), flaw);                                               \
        (member) = was;                                                                            \
    } while (0)

static const char *flaw_of(const Rabble *rabble)
{
    Packing *packing = NEW(Packing, 1);
    packing_use_map(packing, rabble->def->map);
    Text bytes = {0};
    checkpoint_write(&bytes, packing, rabble->game);
    Codec codec = codec_reading(bytes.bytes, bytes.length);
    Game *game = checkpoint_read(&codec, packing, rabble->content->defs, rabble->def);
    assert_int_equal(game == NULL, codec.failed);
    game_destroy(game);
    text_free(&bytes);
    packing_free(packing);
    free(packing);
    return codec.failed ? pack_flaw(&codec) : "none";
}

static void a_forged_world_is_refused_for_its_flaw(void **state)
{
    (void)state;
    Rabble rabble = rabble_open("manor", 12);
    for (int i = 0; i < 100; i++)
        rabble_step(&rabble);
    World *world = (World *)game_world(rabble.game);
    Entity *door = first_of(world, ROLE_DOOR), *player = first_of(world, ROLE_PLAYER);
    Character *character = &world->characters.items[player->part];
    assert_string_equal(flaw_of(&rabble), "none");

    REFUSES(door->state, world->defs->states.count, "`state` is out of range");
    REFUSES(character->walker.position.x, -1, "`position` is out of range");
    REFUSES(character->hid_from.y, INT32_MIN, "`hid_from` is out of range");
    REFUSES(world->rules_state, NO_ID - 1, "`rules_state` is out of range");
    REFUSES(world->grid.flags[0], CELL_GATE, "a cell has changed that never can");
    REFUSES(player->kind, door->kind, "an entity is not what its role says");
    REFUSES(world->free_count, world->free_count + 1, "the list of free slots is wrong");
    REFUSES(world->moving[0], 1, "something moves that cannot");
    REFUSES(world->space.nodes[0].tags, SPACE_CHARACTERS, "the index of places is wrong");
    REFUSES(character->walker.position.x, 0, "the characters and their lists disagree");
    REFUSES(character->dead, true, "the characters and their lists disagree");
    REFUSES(world->containers[0], door->id, "the corpses and their lists disagree");
    REFUSES(world->grid.flags[grid_index(&world->grid, cell_of(door->position))], 0,
            "a cell has changed that never can");
    REFUSES(world->free_item_node, character->items, "an inventory is malformed");
    REFUSES(player->flags, ENTITY_DYING, "the list of the dying is wrong");
    rabble_close(&rabble);
}

static Tier *searching_tier(Nav *nav)
{
    for (Tier *tier = nav->tiers; tier < nav->tiers + TIER_COUNT; tier++)
        if (tier->started && tier->search.frontier.nodes.count > 1)
            return tier;
    return NULL;
}

static void forged_minds_and_searches_are_refused_for_their_flaws(void **state)
{
    (void)state;
    Rabble rabble = rabble_open("bench", 12);
    World *world = (World *)game_world(rabble.game);
    while (!searching_tier(world->nav)) {
        assert_true(world->tick < 1000);
        rabble_step(&rabble);
    }
    const Ai *ai = game_ai(rabble.game);
    Tier *tier = searching_tier(world->nav);
    PathNode *node = &tier->search.frontier.nodes.items[1];
    Mind *mind = &ai->minds[tier->first];
    assert_string_equal(flaw_of(&rabble), "none");

    REFUSES(mind->interrupt, NO_RULE - 1, "`interrupt` is out of range");
    REFUSES(mind->travel.rest.y, -1, "`rest` is out of range");
    REFUSES(mind->id, NO_ENTITY, "a mind does not fit its brain");
    REFUSES(mind->cells[REF_SET], INT32_MIN, "a mind does not fit its brain");
    REFUSES(ai->wake[entity_slot(first_of(world, ROLE_PROP)->id)], 1,
            "a mind does not fit its brain");
    REFUSES(mind->next_mate, tier->first, "the groups and their members disagree");
    REFUSES(ai->groups.items[0].kept, false, "a spawner's group is not its own");
    REFUSES(node->cell.x, GRID_MAX_SIDE, "`cell` is out of range");
    REFUSES(node->parent, 1, "a path search is malformed");
    REFUSES(world->nav->requests[tier->last].later, tier->first, "a path search is malformed");
    REFUSES(mind->travel.phase, TRAVEL_RESTING, "a path search is malformed");
    rabble_close(&rabble);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_world_goes_on_the_same),
        cmocka_unit_test(searches_that_are_half_done_go_on_the_same),
        cmocka_unit_test(a_spoilt_checkpoint_is_refused_or_has_the_same_hash),
        cmocka_unit_test(a_forged_world_is_refused_for_its_flaw),
        cmocka_unit_test(forged_minds_and_searches_are_refused_for_their_flaws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
