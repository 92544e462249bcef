/* `gloam init`, `gloam check` and `gloam brain`, as a designer runs them. */
#include <unistd.h>

#include "support/content_trial.h"

static void expect(TestRun run, int status, const char *out, const char *err)
{
    assert_contains(run.err, err);
    assert_contains(run.out, out);
    assert_int_equal(run.status, status);
    test_run_free(&run);
}

static void the_shipped_config_has_not_even_a_note(void **state)
{
    (void)state;
    TestRun run = test_run("gloam", "check", NULL);
    assert_string_equal(run.err, "");
    expect(run, 0, "no errors", "");
}

static void a_new_game_passes_the_check_until_it_has_a_mistake(void **state)
{
    ContentTrial *trial = *state;
    char game[4096];
    snprintf(game, sizeof game, "%s/my games/one", trial->folder);
    expect(test_run("gloam", "init", game, NULL), 0, "gloam check --config", "");
    expect(test_run("gloam", "check", "--config", game, NULL), 0, "no errors", "");
    content_trial_write(trial, "my games/one/kinds/k.yaml", "k:\n  extends: wolf\n  helth: 3\n");
    expect(test_run("gloam", "check", "--config", game, NULL), 1, "",
           "one/kinds/k.yaml:3: error: unknown setting `helth`; did you mean `health`?\n");
}

static void a_check_with_nothing_to_check_is_bad_usage(void **state)
{
    ContentTrial *trial = *state;
    char path[4096];
    snprintf(path, sizeof path, "%s/empty", trial->folder);
    expect(test_run("gloam", "check", "--config", path, NULL), 2, "", "No such file");
    content_trial_write(trial, "empty/notes.txt", "");
    expect(test_run("gloam", "check", "--config", path, NULL), 2, "", "empty/gloam.yaml");
    expect(test_run("gloam", "check", "--set", "tick_rate", NULL), 2, "", "KEY=VALUE");
}

static void init_writes_nothing_beside_a_file_that_it_would_overwrite(void **state)
{
    ContentTrial *trial = *state;
    expect(test_run("gloam", "init", trial->folder, NULL), 2, "",
           "gloam.yaml: error: this already");
    char other[4096];
    snprintf(other, sizeof other, "%s/bench.yaml", trial->folder);
    assert_int_not_equal(access(other, F_OK), 0);
    content_trial_load(trial);
}

static void only_a_creature_has_a_brain_to_draw(void **state)
{
    (void)state;
    expect(test_run("gloam", "brain", "wolf", NULL), 0, "stateDiagram-v2\n", "");
    expect(test_run("gloam", "brain", "wlof", NULL), 2, "", "did you mean `wolf`?");
    expect(test_run("gloam", "brain", "door", NULL), 2, "", "only a creature has a brain");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(the_shipped_config_has_not_even_a_note),
        CONTENT_TEST(a_new_game_passes_the_check_until_it_has_a_mistake),
        CONTENT_TEST(a_check_with_nothing_to_check_is_bad_usage),
        CONTENT_TEST(init_writes_nothing_beside_a_file_that_it_would_overwrite),
        CONTENT_TEST(only_a_creature_has_a_brain_to_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
