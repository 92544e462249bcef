/* gloam.yaml, the folders that it names, and settings from outside it. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/content_trial.h"

static void an_override_beats_a_variable_which_beats_the_file(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "gloam.yaml",
                        "content: shipped\ntick_rate: 10\nlog.level: debug\n"
                        "net: {max_clients: 1, max_clients_per_address: 2}\n"
                        "store: {save_every_seconds: 0.1}\n");
    trial->options.environment =
        (char *[]){"GLOAM_TICK_RATE=30", "GLOAM_NET_MAX_CLIENTS=5", "GLOAM_LISTEN=[::1]:0",
                   "GLOAM_LOG_LEVEL=",   "GLOAM_ADMIN_PORT=tcp",    NULL};
    trial->options.overrides =
        (Override[]){{"tick_rate", "40", "--set"}, {"tick_rate", "50", "--set"}};
    trial->options.override_count = 2;
    const Settings *settings = &content_trial_load(trial)->settings;
    assert_int_equal(settings->tick_rate, 50);
    assert_int_equal(trial->content->defs->tick_rate, 50);
    assert_int_equal(settings->max_clients, 5);
    assert_int_equal(settings->max_clients_per_address, 2);
    assert_int_equal(settings->save_every_ms, 100);
    assert_int_equal(settings->log_level, LOG_DEBUG);
    assert_string_equal(settings->listen, "[::1]:0");
    assert_string_equal(settings->admin, "127.0.0.1:7778");
}

static void overrides_reach_kinds_and_worlds(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "worlds/a.yaml", "generate: {width: 8, height: 8}");
    content_trial_write(trial, "worlds/b.yaml", "generate: {width: 8, height: 8}");
    trial->options.skip_worlds = false;
    trial->options.environment = (char *[]){"GLOAM_WORLDS_A_MAX_PLAYERS=3", NULL};
    trial->options.overrides = (Override[]){{"worlds", "b,a", "--set"},
                                            {"worlds.a.generate.width", "12", "--set"},
                                            {"worlds.b.rot_seconds", "9", "--set"},
                                            {"kinds.wolf.speed.run", "11", "--set"}};
    trial->options.override_count = 4;
    const Content *content = content_trial_load(trial);
    assert_int_equal(content->worlds.count, 2);
    assert_int_equal(content->worlds.items[1].map->width, 12);
    assert_int_equal(content->worlds.items[1].map->height, 8);
    assert_string_equal(content->worlds.items[0].name, "b");
    assert_int_equal(content->worlds.items[0].rot_seconds, 9);
    assert_int_equal(content->worlds.items[1].rot_seconds, 1800);
    assert_int_equal(content->worlds.items[1].max_players, 3);
    assert_int_equal(content_trial_kind(trial, "wolf")->numbers[KIND_SPEED_RUN], FIX(11));
}

static void no_override_is_silently_dropped(void **state)
{
    ContentTrial *trial = *state;
    static const ContentMistake keys[] = {
        {"tickrate", "--set: error: unknown setting `tickrate`; did you mean `tick_rate`?"},
        {"kinds.wolf.helth", "did you mean `health`?"},
        {"kinds.wlof.health", "unknown kind `wlof`; did you mean `wolf`?"},
        {"worlds.a.rot_second", "did you mean `rot_seconds`?"},
        {"worlds.wilds.rot_seconds", "the world `wilds` is not served"},
        {"worlds.a", "write worlds.NAME.SETTING"},
    };
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: a");
    content_trial_write(trial, "worlds/a.yaml", "generate: {width: 8, height: 8}");
    trial->options.skip_worlds = false;
    trial->options.override_count = 1;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        trial->options.overrides = &(Override){keys[i].text, "10", "--set"};
        assert_contains(content_trial_refuse(trial), keys[i].message);
    }
}

static void a_path_starts_at_the_file_that_holds_it(void **state)
{
    ContentTrial *trial = *state;
    assert_string_equal(content_trial_load(trial)->settings.data_dir, "data");
    content_trial_write(trial, "gloam.yaml", "content: shipped\ndata_dir: saves");
    const char *path = content_trial_load(trial)->settings.data_dir;
    assert_contains(path, trial->folder);
    assert_string_equal(path + strlen(trial->folder), "/saves");
    trial->options.environment = (char *[]){"GLOAM_DATA_DIR=here", NULL};
    assert_string_equal(content_trial_load(trial)->settings.data_dir, "here");
}

static void no_message_shows_a_redis_password(void **state)
{
    ContentTrial *trial = *state;
    static const char *const texts[] = {
        "redis redis://me:hunter2@localhost",        "redis://me:hunter2@localhost: 1",
        "listen: redis://me:hunter2@localhost/0",    "redis: [redis://me:hunter2@localhost]",
        "tick_rate: redis://me:hunter2`x@localhost", "log: {level: redis://:hunter2@localhost}",
        "content: redis://me:hunter2@localhost",     "reddis: redis://me:hunter2@localhost"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        content_trial_write(trial, "gloam.yaml", texts[i]);
        assert_null(strstr(content_trial_refuse(trial), "hunter2"));
    }
}

static void mistakes_in_settings_are_named(void **state)
{
    static const ContentMistake mistakes[] = {
        {"content: shipped\nnet:\n  max_client: 3",
         "gloam.yaml:3: error: unknown setting `net.max_client`; did you mean `net.max_clients`?"},
        {"content: shipped\nstroe: {lease_seconds: 3}", "did you mean `store`?"},
        {"content: shipped\ntick_rate: 2.5", "`tick_rate` must be a whole number from 5 to 60"},
        {"content: shipped\nlisten: 7777", "`listen` must be HOST:PORT"},
        {"content: shipped\nadmin: localhost:70000", "`admin` must be HOST:PORT"},
        {"content: shipped\nlog: debug", "such as `log.level`"},
        {"content: shipped\nlog.level: warn", "did you mean `warning`?"},
        {"content: shipped\nlog.level: info\nlog: {level: info}",
         ":3: error: `log.level` is given twice"},
        {"content: shipped\nnet.allow_guests: maybe", "must be true or false, not `maybe`"},
        {"content: nowhere", "gloam.yaml:1: error: cannot read the content folder nowhere"},
    };
    content_trial_mistakes(*state, "gloam.yaml", mistakes, COUNT_OF(mistakes));
}

static void mistakes_in_every_file_are_reported_in_one_run(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "gloam.yaml", "content: shipped\ntick_rate: 1\nworlds: [w]");
    content_trial_write(trial, "items.yaml", "axe: {wepon: {}}");
    content_trial_write(trial, "loot.yaml", "[");
    content_trial_write(trial, "brains/b.yaml", "states: {s: {do: stnad}}");
    content_trial_write(trial, "kinds/k.yaml", "k: {brain: b, helth: 1, radius: 9, loot: lost}");
    content_trial_write(trial, "worlds/w.yaml", "map: none.tmx\nspawners: [{kind: wlof}]");
    trial->options.skip_worlds = false;
    content_trial_refuse(trial);
    assert_int_equal(trial->problems.list.count, 8);
}

static void a_later_folder_replaces_or_extends_an_earlier_one(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "gloam.yaml", "content: [shipped, mod]");
    content_trial_write(trial, "mod/kinds/k.yaml", "wolf: {extends: wolf, health: 77, radius: 1}");
    content_trial_write(trial, "kinds/k.yaml", "wolf: {extends: wolf, radius: 2}");
    content_trial_write(trial, "brains/animal.yaml", "include: animal\nopens_doors: true");
    content_trial_load(trial);
    const Kind *wolf = content_trial_kind(trial, "wolf");
    assert_int_equal(wolf->numbers[KIND_HEALTH], FIX(77));
    assert_int_equal(wolf->numbers[KIND_RADIUS], FIX(2));
    assert_true(wolf->brain->opens_doors);
}

static void a_game_without_a_player_is_told_how_to_get_one(void **state)
{
    content_trial_write(*state, "gloam.yaml", "");
    assert_contains(content_trial_refuse(*state), "needs a kind named `player`");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(an_override_beats_a_variable_which_beats_the_file),
        CONTENT_TEST(overrides_reach_kinds_and_worlds),
        CONTENT_TEST(no_override_is_silently_dropped),
        CONTENT_TEST(a_path_starts_at_the_file_that_holds_it),
        CONTENT_TEST(no_message_shows_a_redis_password),
        CONTENT_TEST(mistakes_in_settings_are_named),
        CONTENT_TEST(mistakes_in_every_file_are_reported_in_one_run),
        CONTENT_TEST(a_later_folder_replaces_or_extends_an_earlier_one),
        CONTENT_TEST(a_game_without_a_player_is_told_how_to_get_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
