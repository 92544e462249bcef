/* What a game keeps when its content is reloaded. */
#include <stdlib.h>
#include <string.h>

#include "ai/mind.h"
#include "content/content.h"
#include "sim/doors.h"
#include "store/archive.h"
#include "support/rovers.h"
#include "support/test.h"
#include "support/vigil.h"

typedef struct {
    char *folder;
    Content *content;
    Game *game;
    const World *world;
    Archive *archive;
    Rovers rovers;
} Stage;

static int setup(void **state)
{
    Stage *stage = *state = NEW(Stage, 1);
    return test_folder_setup((void **)&stage->folder);
}

static void clear(Stage *stage)
{
    game_destroy(stage->game);
    archive_destroy(stage->archive);
    content_destroy(stage->content);
    free(stage->rovers.commands.items);
    *stage = (Stage){.folder = stage->folder};
}

static int teardown(void **state)
{
    Stage *stage = *state;
    clear(stage);
    int result = test_folder_teardown((void **)&stage->folder);
    free(stage);
    return result;
}

static Content *load(const Stage *stage, const char *config)
{
    char *path = test_write_file(stage->folder, "gloam.yaml", config);
    Problems problems = {0};
    Content *content = content_load(&(ContentOptions){.path = path}, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    free(path);
    assert_non_null(content);
    return content;
}

static void begin(Stage *stage, const char *config)
{
    stage->content = load(stage, config);
    uint64_t seed = test_seed(3);
    stage->game = game_create(stage->content->defs, stage->content->worlds.items, seed, 0);
    stage->world = game_world(stage->game);
    stage->archive = archive_create(
        stage->content->defs,
        &(Keys){.meta = "meta", .corpses = "corpses", .characters = "characters"}, NULL);
    stage->rovers.rng = rng_stream(seed, UINT32_MAX);
    game_step(stage->game, NULL, 0);
}

static void reload(Stage *stage, const char *config)
{
    Content *content = load(stage, config);
    Commit *all = commit_copy_world(stage->world);
    Loaded loaded = {0};
    archive_reload(stage->archive, content->defs, all, &loaded);
    Game *game = game_reload(stage->game, content->defs, content->worlds.items, &loaded.world);
    arena_free(&loaded.arena);
    commit_destroy(all);
    game_destroy(stage->game);
    content_destroy(stage->content);
    stage->content = content;
    stage->game = game;
    stage->world = game_world(game);
}

static void idle(Stage *stage, uint32_t seconds)
{
    for (uint32_t left = seconds * stage->world->defs->tick_rate; left; left--)
        game_step(stage->game, NULL, 0);
}

static void play(Stage *stage, uint32_t seconds)
{
    Vigil vigil = {0};
    assert_true(vigil_keep(&vigil, stage->game));
    Rovers *rovers = &stage->rovers;
    uint32_t end = stage->world->tick + seconds * stage->world->defs->tick_rate;
    while (stage->world->tick < end || !game_can_reload(stage->game)) {
        rovers->commands.count = 0;
        rovers_plan(rovers, stage->world);
        game_step(stage->game, rovers->commands.items, rovers->commands.count);
        if (!vigil_keep(&vigil, stage->game))
            fail_msg("%s, tick %u: %s", stage->world->def->name, stage->world->tick,
                     text_get(&vigil.fault));
    }
    vigil_free(&vigil);
}

static const char *state_of(const Stage *stage, const Entity *creature)
{
    uint8_t state = ai_mind(game_ai(stage->game), creature)->state;
    StateId name =
        state == STATE_NONE ? NO_ID : world_kind(stage->world, creature)->brain->states[state].name;
    return name == NO_ID ? "" : stage->world->defs->states.items[name];
}

static void describe(const Stage *stage, const Entity *entity, Text *line)
{
    const World *world = stage->world;
    text_add(line, "%s, role %d, health %d", world_kind(world, entity)->name, entity->role,
             entity->health);
    if (entity->role == ROLE_DOOR)
        text_add(line, ", open %d, locked %d",
                 door_is_open(entity) && !world->doors.items[entity->part].locked,
                 world->doors.items[entity->part].locked);
    if (entity->role == ROLE_CREATURE) {
        CreatureFacts facts = game_creature_facts(stage->game, entity);
        text_add(line, ", %s, morale %d, group %u with %u of %u", state_of(stage, entity),
                 facts.morale, entity->part, facts.group_alive, facts.group_start);
    } else
        text_add(line, ", at %d, %d, hidden %d", entity->position.x, entity->position.y,
                 entity->flags & ENTITY_HIDDEN);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(text_get(a), text_get(b));
}

/* Everything that a reload of the same content must leave as it is, in an order of its own. */
static Text census(const Stage *stage)
{
    const World *world = stage->world;
    ARRAY(Text) lines = {0};
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        if (!world->entities[slot].id)
            continue;
        ARRAY_PUSH(lines, (Text){0});
        describe(stage, &world->entities[slot], &lines.items[lines.count - 1]);
    }
    if (lines.count)
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    Text all = {0};
    for (uint32_t i = 0; i < lines.count; i++) {
        text_add(&all, "%s\n", text_get(&lines.items[i]));
        text_free(&lines.items[i]);
    }
    free(lines.items);
    for (uint32_t i = 0; i < world->defs->items.count; i++)
        text_add(&all, "%lld ",
                 (long long)(world->item_totals[i].made - world->item_totals[i].destroyed));
    text_add(&all, "%u %u %s", world->tick, world->rules_state, world->objective);
    return all;
}

static void reloads_under_a_crowd_change_nothing_and_break_no_shipped_world(void **state)
{
    static const char *const configs[] = {"content: shipped\nworlds: [wilds]\n",
                                          "content: shipped\nworlds: [manor]\n",
                                          "content: shipped\nworlds: [outpost]\n"};
    Stage *stage = *state;
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        begin(stage, configs[i]);
        for (int round = 0; round < 8; round++) {
            play(stage, 7);
            Text before = census(stage);
            reload(stage, configs[i]);
            Text after = census(stage);
            assert_string_equal(text_get(&after), text_get(&before));
            assert_int_equal(game_ai(stage->game)->claims.count, 0);
            text_free(&before);
            text_free(&after);
        }
        play(stage, 70);
        clear(stage);
    }
}

#define YARD "content: shipped\nworlds: [yard]\n"

static void set_yard(const Stage *stage, const char *more)
{
    Text text = {0};
    text_add(&text, "map: |\n  ................\n  ................\n  ................\n%s\n",
             more);
    free(test_write_file(stage->folder, "worlds/yard.yaml", text_get(&text)));
    text_free(&text);
}

static uint32_t count_of(const Stage *stage, const char *kind, const Entity **last)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < stage->world->slots_used; slot++) {
        const Entity *entity = &stage->world->entities[slot];
        if (!entity->id || entity->role != ROLE_CREATURE ||
            strcmp(world_kind(stage->world, entity)->name, kind) != 0)
            continue;
        count++;
        if (last)
            *last = entity;
    }
    return count;
}

static const Entity *only(const Stage *stage, const char *kind)
{
    const Entity *entity = NULL;
    assert_int_equal(count_of(stage, kind, &entity), 1);
    return entity;
}

static void hurt(Stage *stage, const Entity *creature, Fix amount)
{
    game_step(stage->game,
              &(Command){.type = COMMAND_DAMAGE, .entity = creature->id, .damage.amount = amount},
              1);
}

static void spawners_follow_their_new_numbers_and_the_dead_stay_dead(void **state)
{
    static const struct {
        const char *spawners;
        uint32_t deer;
    } edits[] = {
        {"spawners: [{kind: deer, creatures: 12}, {kind: yak, creatures: 1}]", 12},
        {"spawners: [{kind: yak, creatures: 1}, {kind: deer, creatures: 12, at: [3, 1]}]", 12},
        {"spawners: [{kind: yak, creatures: 1}, {kind: deer, creatures: 17}]", 17},
        {"spawners: [{kind: yak, creatures: 1}, {kind: deer, creatures: 2}]", 2},
        {"spawners: [{kind: yak, creatures: 1}]", 0},
    };
    static const char config[] = YARD "kinds: {yak: {extends: deer}}\n";
    Stage *stage = *state;
    set_yard(stage, edits[0].spawners);
    begin(stage, config);
    hurt(stage, only(stage, "yak"), FIX(1000));
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        set_yard(stage, edits[i].spawners);
        reload(stage, config);
        idle(stage, 2);
        assert_int_equal(count_of(stage, "deer", NULL), edits[i].deer);
        assert_int_equal(count_of(stage, "yak", NULL), 0);
    }
    idle(stage, 90);
    assert_int_equal(count_of(stage, "yak", NULL), 1);
}

#define OWL(health, second)                                                                        \
    YARD "kinds: {owl: {brain: owl, health: " health "}}\n"                                        \
         "brains:\n  owl:\n    states:\n"                                                          \
         "      roost: {transitions: [{when: {after: 1}, to: " second "}]}\n"                      \
         "      " second ": {}\n"

static void a_creature_keeps_its_place_health_share_and_state_or_goes_home_or_goes(void **state)
{
    Stage *stage = *state;
    set_yard(stage, "");
    begin(stage, OWL("40", "watch"));
    Command spawn = {.type = COMMAND_SPAWN,
                     .spawn = {.kind = defs_find_kind(stage->world->defs, "owl"), .at = {9, 2}}};
    game_step(stage->game, &spawn, 1);
    hurt(stage, only(stage, "owl"), FIX(10));
    idle(stage, 2);

    reload(stage, OWL("100", "watch"));
    assert_int_equal(only(stage, "owl")->health, FIX(75));
    assert_true(vec_equal(only(stage, "owl")->position, cell_centre(cell_at(9, 2))));
    assert_string_equal(state_of(stage, only(stage, "owl")), "watch");
    reload(stage, OWL("100", "stare"));
    game_step(stage->game, NULL, 0);
    assert_string_equal(state_of(stage, only(stage, "owl")), "roost");
    reload(stage, YARD);
    assert_int_equal(stage->world->counts[ROLE_CREATURE], 0);
}

static void rules_go_on_in_their_state_with_their_timers_and_flags(void **state)
{
    static const char config[] =
        YARD "brains:\n  quest:\n    world: {flags: [starts]}\n    states:\n"
             "      first:\n        enter: [{add: 1, to: world.starts}]\n"
             "        transitions: [{when: {after: 10}, to: second}]\n"
             "      second: {enter: [objective: Done.]}\n";
    Stage *stage = *state;
    set_yard(stage, "rules: quest");
    begin(stage, config);
    idle(stage, 8);
    reload(stage, config);
    idle(stage, 1);
    assert_string_equal(stage->world->objective, "");
    idle(stage, 2);
    assert_string_equal(stage->world->objective, "Done.");
    assert_int_equal(stage->world->flags[names_find(&stage->world->defs->flags, "starts")],
                     FIX_ONE);
}

#define TALLY(flags, effects)                                                                      \
    YARD "brains:\n  quest:\n" flags "    states:\n      first:\n"                                 \
         "        reactions: [{when: joined, then: [" effects "]}]\n"

static void flags_that_are_removed_come_back_with_their_values(void **state)
{
    static const char counting[] =
        TALLY("    world: {flags: [joins]}\n    player: {flags: [joins]}\n",
              "{add: 2, to: world.joins}, {add: 3, to: player.joins}");
    Stage *stage = *state;
    set_yard(stage, "rules: quest");
    begin(stage, counting);
    game_step(stage->game, &(Command){.type = COMMAND_JOIN, .join.name = "Ada"}, 1);
    for (int i = 0; i < 2; i++)
        reload(stage, TALLY("", "announce: Hello."));
    assert_int_equal(names_find(&stage->world->defs->player_flags, "joins"), NO_ID);
    reload(stage, counting);
    const Defs *defs = stage->world->defs;
    assert_int_equal(stage->world->flags[names_find(&defs->flags, "joins")], FIX(2));
    assert_int_equal(
        stage->world->characters.items[0].flags[names_find(&defs->player_flags, "joins")], FIX(3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(flags_that_are_removed_come_back_with_their_values, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(
            reloads_under_a_crowd_change_nothing_and_break_no_shipped_world, setup, teardown),
        cmocka_unit_test_setup_teardown(spawners_follow_their_new_numbers_and_the_dead_stay_dead,
                                        setup, teardown),
        cmocka_unit_test_setup_teardown(
            a_creature_keeps_its_place_health_share_and_state_or_goes_home_or_goes, setup,
            teardown),
        cmocka_unit_test_setup_teardown(rules_go_on_in_their_state_with_their_timers_and_flags,
                                        setup, teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
