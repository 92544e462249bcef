#include "game/game.h"
#include "support/content_trial.h"

static void walk_east(Game *game, CharacterId character, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        Command input = {.type = COMMAND_INPUT, .character = character};
        input.input.number = game_world(game)->tick;
        input.input.move = (WalkerInput){true, 0, GAIT_WALK};
        game_step(game, &input, 1);
    }
}

static CharacterId join(Game *game, const char *name, Cell at, bool placed)
{
    Command command = {.type = COMMAND_JOIN, .join = {.placed = placed, .at = at}};
    command.join.name[0] = name[0];
    game_step(game, &command, 1);
    return world_character_named(game_world(game), name);
}

static void a_player_who_left_half_in_a_doorway_cannot_pass_the_door_once_it_is_shut(void **state)
{
    ContentTrial *trial = *state;
    trial->options.skip_worlds = false;
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: [hall]\n");
    content_trial_write(trial, "worlds/hall.yaml", "map: |\n  #######\n  #../..#\n  #######\n");
    const Content *content = content_trial_load(trial);
    Game *game = game_create(content->defs, &content->worlds.items[0], 1, 0);
    const World *world = game_world(game);

    CharacterId leaver = join(game, "a", cell_at(2, 1), true);
    CharacterId other = join(game, "b", cell_at(4, 1), true);
    walk_east(game, leaver, 3);
    assert_in_range(world->characters.items[leaver].walker.position.x, FIX(29) / 10, FIX(3) - 1);
    Command commands[] = {
        {.type = COMMAND_LEAVE, .character = leaver, .leave.at_once = true},
        {.type = COMMAND_ACT, .character = other, .act = {.type = ACTION_USE, .item = NO_ID}},
    };
    game_step(game, &commands[0], 1);
    game_step(game, &commands[1], 1);
    assert_false(grid_walkable(&world->grid, cell_at(3, 1)));

    join(game, "a", cell_at(0, 0), false);
    walk_east(game, leaver, 20);
    assert_in_range(world->characters.items[leaver].walker.position.x, FIX(2), FIX(3));
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(a_player_who_left_half_in_a_doorway_cannot_pass_the_door_once_it_is_shut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
