/* A world's `copies`. */
#include <string.h>

#include "support/content_trial.h"

#define MAP "map: |\n  ....\n  ....\n"

static void write_game(ContentTrial *trial, const char *world)
{
    trial->options.skip_worlds = false;
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: [w, last]");
    content_trial_write(trial, "worlds/w.yaml", world);
    content_trial_write(trial, "worlds/last.yaml", MAP);
}

static void copies_share_a_map_and_differ_in_name_store_and_seed(void **state)
{
    ContentTrial *trial = *state;
    write_game(trial, MAP "copies: 1000\nseed: 7\nspawners: [{kind: deer, creatures: 1}]");
    const Content *content = content_trial_load(trial);
    assert_int_equal(content->worlds.count, 1001);
    assert_int_equal(content->maps.count, 2);
    const WorldDef *first = &content->worlds.items[0], *last = &content->worlds.items[999];
    assert_string_equal(first->name, "w-1");
    assert_string_equal(first->stored_as, "w");
    assert_string_equal(last->name, "w-1000");
    assert_string_equal(last->stored_as, "w-1000");
    assert_string_equal(last->copy_of, "w");
    assert_true(first->seed == 7 && last->seed == 1006 && last->copy == 1000);
    assert_true(first->map == last->map && first->spawners == last->spawners);
    assert_null(content->worlds.items[1000].copy_of);
    assert_string_equal(content->worlds.items[1000].stored_as, "last");
}

static void settings_from_outside_go_to_the_world_and_not_to_a_copy(void **state)
{
    ContentTrial *trial = *state;
    write_game(trial, MAP);
    const Override sets[] = {{"worlds.w.copies", "2", "--set"},
                             {"worlds.w.rot_seconds", "9", "--set"},
                             {"worlds.w-2.hunger", "no", "--set"}};
    trial->options.overrides = sets;
    trial->options.override_count = 2;
    const WorldDef *second = &content_trial_load(trial)->worlds.items[1];
    assert_string_equal(second->name, "w-2");
    assert_int_equal(second->rot_seconds, 9);
    trial->options.override_count = 3;
    assert_contains(content_trial_refuse(trial),
                    "copies share their settings; write worlds.w.hunger");
}

static void a_clash_of_names_and_too_many_are_refused(void **state)
{
    ContentTrial *trial = *state;
    write_game(trial, MAP "copies: 2");
    content_trial_write(trial, "worlds/w-3.yaml", MAP);
    content_trial_load(trial);
    write_game(trial, MAP "copies: 3");
    assert_contains(content_trial_refuse(trial), "copy 3 of `w` is named `w-3`, and so is another");
    write_game(trial, MAP "copies: 1001");
    assert_contains(content_trial_refuse(trial), "1000");

    const char *files[] = {"worlds/a.yaml", "worlds/b.yaml", "worlds/c.yaml", "worlds/d.yaml",
                           "worlds/e.yaml"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        content_trial_write(trial, files[i], MAP "copies: 1000");
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: [a, b, c, d, e]");
    assert_contains(content_trial_refuse(trial), "with `e` there are more than 4096 worlds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(copies_share_a_map_and_differ_in_name_store_and_seed),
        CONTENT_TEST(settings_from_outside_go_to_the_world_and_not_to_a_copy),
        CONTENT_TEST(a_clash_of_names_and_too_many_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
