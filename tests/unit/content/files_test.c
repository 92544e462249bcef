/* Files as people save them: each loads as the plain one does, or is told why it cannot. */
#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/secret.h"
#include "content/inputs.h"
#include "content/maps/source.h"
#include "game/game.h"
#include "harness/path_check.h"
#include "support/content_trial.h"
#include "support/map_trial.h"
#include "support/saving.h"

#define COMPOSED "for\u00eat"
#define DECOMPOSED "fore\u0302t"

/* Its worlds' cells, and their hashes after a few steps. */
static uint64_t fingerprint(const Content *content)
{
    uint64_t digest = digest_add(content->defs->kinds.count, content->defs->items.count);
    for (uint32_t i = 0; i < content->worlds.count; i++) {
        const Map *map = content->worlds.items[i].map;
        digest = digest_bytes(digest, map->terrain, (size_t)map->width * (size_t)map->height);
        Game *game = game_create(content->defs, &content->worlds.items[i], 1, 0);
        for (int tick = 0; tick < 3; tick++)
            game_step(game, NULL, 0);
        digest = digest_add(digest, game_hash(game));
        game_destroy(game);
    }
    return digest;
}

/* As the content that a recording embeds. */
static uint64_t fingerprint_kept(const Content *content)
{
    Problems problems = {0};
    const Text *capsule = &content->defs->capsule;
    Content *again = content_load_capsule(capsule->bytes, capsule->length, &problems);
    assert_non_null(again);
    uint64_t digest = fingerprint(again);
    content_destroy(again);
    problems_free(&problems);
    return digest;
}

static const Content *load_whole(ContentTrial *trial)
{
    trial->options.skip_worlds = false;
    trial->options.keep_capsule = true;
    return content_trial_load(trial);
}

static const char *path_in(ContentTrial *trial, const char *name)
{
    return arena_format(&trial->problems.arena, "%s/%s", trial->folder, name);
}

static void the_shipped_game_is_the_same_however_it_is_saved(void **state)
{
    ContentTrial *trial = *state;
    glob_t found;
    assert_int_equal(
        glob(GLOAM_SOURCE_DIR "/config/{*.yaml,*/*.{yaml,tmx,tsx}}", GLOB_BRACE, NULL, &found), 0);
    uint64_t plain = 0, plain_trees = 0;
    for (int i = SAVING_COUNT - 1; i >= 0; i--) {
        print_message("%s\n", savings[i].name);
        for (size_t k = 0; k < found.gl_pathc; k++) {
            Source source;
            assert_null(source_read(found.gl_pathv[k], &source));
            saving_write(&savings[i], trial->folder,
                         found.gl_pathv[k] + strlen(GLOAM_SOURCE_DIR "/config/"),
                         text_get(&source.text));
            text_free(&source.text);
        }
        const Content *content = load_whole(trial);
        assert_int_equal(content->worlds.count, 3);
        /* The capsule has every value of every file, with its line. */
        uint64_t trees =
            digest_bytes(0, content->defs->capsule.bytes, content->defs->capsule.length);
        plain = plain ? plain : fingerprint(content);
        plain_trees = plain_trees ? plain_trees : trees;
        assert_int_equal(fingerprint(content), plain);
        assert_int_equal(trees, plain_trees);
    }
    globfree(&found);
}

/* Each ' stands for ". */
static void save_quoted(const Saving *saving, const char *folder, const char *name,
                        const char *text)
{
    char *copy = memory_copy_text(text);
    for (char *at = copy; (at = strchr(at, '\''));)
        *at = '"';
    saving_write(saving, folder, name, copy);
    free(copy);
}

static const char *const map_files[][2] = {
    {"set.tsj", "{'type':'tileset','name':'set',\n'tilecount':5," TMJ_TILES "}\n"},
    {"set.tsx", "<?xml version='1.0' encoding='UTF-8'?>\n<tileset>" TMX_TILES "</tileset>\n"},
    {"spot.tj", "{'type':'template',\n'object':{'type':'player_spawn'}}\n"},
    {"spot.tx", "<template>\n<object type='player_spawn'/></template>\n"},
    {"a.tmj", "{'type':'map','width':3,'height':2,'tilewidth':16,'tileheight':16,\n"
              "'tilesets':[{'firstgid':1,'source':'set.tsx'}],'layers':[\n"
              "{'type':'tilelayer','data':[2,1,3,\n1,1,2]},\n"
              "{'type':'objectgroup','objects':[{'template':'spot.tx','x':20,'y':20}]}]}\n"},
    {"a.tmx", "<map width='3' height='2' tilewidth='16' tileheight='16'>\n"
              "<tileset firstgid='1' source='set.tsj'/>\n"
              "<layer><data encoding='csv'>\n2,1,3,\n1,1,2\n</data></layer>\n"
              "<objectgroup><object template='spot.tj' x='20' y='20'/></objectgroup></map>\n"},
    {"a.txt", "#.~\n.@#\n"},
    {"a.map", "type octile\nheight 2\nwidth 3\nmap\n@.W\n..@\n"},
    {"a.scen", "version 1\n0\ta.map\t3\t2\t1\t0\t0\t1\t2\n0 my map.map 3 2 1 0 1 1 1\n"},
};

static void check_every_map_format(MapTrial *trial)
{
    static const char *const maps[] = {"a.tmj", "a.tmx", "a.txt", "a.map"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        Map *map = map_trial_open(trial, maps[i]);
        assert_string_equal(trial->messages, "");
        assert_string_equal(map_trial_picture(trial), "#.~ ..#");
        assert_int_equal(map->markers.count, i < 3);
        if (i < 3)
            assert_cell(map->markers.items[0].cell, 1, 1);
    }
    Problems problems = {0};
    PathCheck check;
    const char *path = arena_format(&problems.arena, "%s/a.scen", (char *)trial->folder);
    assert_true(path_check_run(trial->map, path, &check, &problems));
    assert_int_equal(check.queries, 2);
    assert_int_equal(check.optimal, 2);
    problems_free(&problems);
}

static void every_map_format_is_the_same_however_it_is_saved(void **state)
{
    MapTrial *trial = *state;
    for (size_t i = 0; i < SAVING_COUNT; i++) {
        for (size_t k = 0; k < COUNT_OF(map_files); k++)
            save_quoted(&savings[i], trial->folder, map_files[k][0], map_files[k][1]);
        check_every_map_format(trial);
    }
}

static void a_map_in_capitals_is_the_same(void **state)
{
    MapTrial *trial = *state;
    for (size_t k = 0; k < COUNT_OF(map_files); k++) {
        char *text = memory_copy_text(map_files[k][1]);
        /* XML's own declaration is the one part that must be in lower case. */
        for (char *at = text[1] == '?' ? strchr(text, '\n') : text; *at; at++)
            *at = (char)toupper((unsigned char)*at);
        map_trial_write(trial, map_files[k][0], text);
        free(text);
    }
    check_every_map_format(trial);
}

#define FOREST(declared, name)                                                                     \
    "<?xml version='1.0' encoding='" declared "'?>\n" TMX(2, 1, TMX_LAYER("name='" name "'", "5,0"))

static void accents_match_however_they_are_written(void **state)
{
    MapTrial *trial = *state;
    const TerrainRule rule = {TERRAIN_BY_LAYER, TERRAIN_WATER, COMPOSED, .file = "rule"};
    trial->options = (MapOptions){&rule, 1};
    const struct {
        const Saving *saving;
        const char *text;
    } cases[] = {
        {&savings[SAVING_COUNT - 1], FOREST("UTF-8", DECOMPOSED)},
        {&savings[SAVING_COUNT - 1], FOREST("UTF-8", "fore&#x302;t")},
        {&savings[SAVING_COUNT - 1], FOREST("UTF-8", COMPOSED "\u00a0")},
        {&savings[SAVING_COUNT - 1], FOREST("UTF-16", COMPOSED)},
        {&savings[0], FOREST("ISO-8859-1", COMPOSED)},
        {&saving_windows_1252, FOREST("ISO-8859-1", COMPOSED)},
        {&saving_notepad, TMJ(2, 1, "{'type':'tilelayer','name':'fore\\u0302t','data':[5,0]}")},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_quoted(cases[i].saving, trial->folder, "a.tmx", cases[i].text);
        assert_non_null(map_trial_open(trial, "a.tmx"));
        assert_string_equal(map_trial_picture(trial), "~.");
    }
}

static void a_map_that_cannot_be_read_is_told_why(void **state)
{
    MapTrial *trial = *state;
    const Saving *plain = &savings[SAVING_COUNT - 1], *lone_cr = &savings[4];
    const struct {
        const Saving *saving;
        const char *name, *text, *place, *cause;
    } cases[] = {
        {&saving_windows_1252, "a.tmx", FOREST("UTF-8", COMPOSED), ":4:", "is not UTF-8"},
        {&saving_windows_1252, "a.tmx", FOREST("windows-1252", COMPOSED), ":1:", "as UTF-8"},
        {&saving_windows_1252, "a.tmj", TMJ(1, 1, "{'name':'" COMPOSED "'}"), ":3:", "not UTF-8"},
        {&(Saving){"UTF-32", "UTF-32LE", "\ufeff", "\n"}, "a.txt", "..\n", "", "UTF-8 or UTF-16"},
        {lone_cr, "a.tmx", TMX(1, 1, "<layer name=\u201ca\u201d/>"), ":3:", "a curly quote"},
        {lone_cr, "a.tmj", TMJ(1, 1, "{\u201ctype\u201d:1}"), ":3:", "a curly quote"},
        {plain, "a.tmx", TMX(1, 1, "<layer\u00a0name='a'/>"), ":3:", "a no-break space"},
        {plain, "a.tmx", TMX(2, 1, TMX_LAYER("", "1,\u00a01")), ":3:", "a no-break space"},
        {plain, "a.tmj", TMJ(1, 1, "\u00a0"), ":3:", "a no-break space"},
        {plain, "a.tmj", "\u200b" TMJ(1, 1, ""), ":1:", "an invisible character"},
        {plain, "a.txt", "..\n..\u00a0\n", ":2:", "a no-break space"},
        {plain, "a.map", "type octile\nheight\u00a01\n", ":2:", "a no-break space"},
        {plain, "a.tmx", TMX(1, 1, "<tileset source='\\\\nas\\art\\a.tsx'/>"), ":3:", "Windows"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_quoted(cases[i].saving, trial->folder, cases[i].name, cases[i].text);
        assert_null(map_trial_open(trial, cases[i].name));
        assert_contains(trial->messages, cases[i].place);
        assert_contains(trial->messages, cases[i].cause);
    }
}

#define ISLE_MAP(tileset)                                                                          \
    "<map width='3' height='1' tilewidth='16' tileheight='16'>"                                    \
    "<tileset firstgid='1' source='" tileset "'/>" TMX_LAYER("name='" COMPOSED "'", "1,1,2")       \
        TMX_LAYER("name='d\u00e9cor'", "5,0,0") "</map>"
#define ISLE(map, layer)                                                                           \
    "map: " map "\nterrain: {layers: {" layer ": water}}\nspawners: [{kind: elk, at: [1, 0]}]\n"
#define ELK "elk: {extends: deer, loot: {antler: 1}}\n"

static uint64_t load_plain_isle(void)
{
    void *state;
    assert_int_equal(content_trial_setup(&state), 0);
    ContentTrial *trial = state;
    content_trial_write(trial, "gloam.yaml", "content: [shipped, more]\nworlds: [isle]\n");
    content_trial_write(trial, "more/items.yaml", "antler: {}\n");
    content_trial_write(trial, "kinds/elk.yaml", ELK);
    content_trial_write(trial, "worlds/isle.yaml", ISLE("../maps/a.tmx", "d\u00e9cor"));
    content_trial_write(trial, "maps/a.tmx", ISLE_MAP("a.tsx"));
    content_trial_write(trial, "maps/a.tsx", "<tileset>" TMX_TILES "</tileset>");
    uint64_t digest = fingerprint(load_whole(trial));
    content_trial_teardown(&state);
    return digest;
}

static void names_on_the_disk_may_be_spelt_as_windows_and_macos_allow(void **state)
{
    ContentTrial *trial = *state;
    uint64_t plain = load_plain_isle();
    content_trial_write(trial, "gloam.yaml",
                        "content: [shipped, '.\\More " COMPOSED "']\nworlds: [isle]\n"
                        "data_dir: " DECOMPOSED "\\redis\n");
    content_trial_write(trial, DECOMPOSED "/redis/dump", "");
    content_trial_write(trial, "more " DECOMPOSED "/Items.YAML", "antler: {}\n");
    content_trial_write(trial, "Kinds/My Elk.YML", ELK);
    content_trial_write(trial, "WORLDS/isle.Yaml",
                        ISLE("..\\my maps\\" COMPOSED ".tmx", "de\u0301cor"));
    content_trial_write(trial, "My Maps/FORE\u0302T.TMX", ISLE_MAP("..\\Art\\" DECOMPOSED ".TSX"));
    content_trial_write(trial, "art/" COMPOSED ".tsx", "<tileset>" TMX_TILES "</tileset>");
    static const char *const litter[] = {
        "Kinds/._My Elk.YML", "Kinds/elk.yaml~",           "Kinds/#elk.yaml#",
        "Kinds/.#elk.yaml",   "Kinds/.elk.yaml.swp",       "Kinds/elk.yaml.bak",
        "Kinds/~$elk.yaml",   "Kinds/.DS_Store",           "WORLDS/Thumbs.db",
        "._loot.yaml",        "Kinds/__MACOSX/._elk.yaml", "Kinds/elk.yaml:Zone.Identifier"};
    for (size_t i = 0; i < COUNT_OF(litter); i++)
        content_trial_write(trial, litter[i], "\x05\x16\x07: [");

    const Content *content = load_whole(trial);
    assert_string_equal(trial->report, "");
    assert_int_equal(fingerprint(content), plain);
    assert_int_equal(content->worlds.items[0].map->terrain[0], TERRAIN_WATER);
    assert_string_equal(content->settings.data_dir, path_in(trial, DECOMPOSED "/redis"));

    /* What --watch looks at. */
    content_trial_write(trial, "Kinds/._new.yaml", "");
    assert_int_equal(inputs_now(&trial->problems), inputs_then(&trial->problems));
    static const char *const changed[] = {"art/" COMPOSED ".tsx", "My Maps/FORE\u0302T.TMX",
                                          "Kinds/New.YAML", "Loot.yaml"};
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        uint64_t before = inputs_now(&trial->problems);
        content_trial_write(trial, changed[i], "spoilt");
        assert_int_not_equal(inputs_now(&trial->problems), before);
    }
    assert_int_equal(fingerprint_kept(content), plain);
}

static void nothing_that_looks_like_content_is_passed_over_in_silence(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "kinds/elk.yaml.txt", ELK);
    content_trial_write(trial, "kinds/north/elk.yaml", ELK);
    content_trial_write(trial, "items.yaml.rtf", "antler: {}\n");
    content_trial_write(trial, "kinds/~last.yaml", "hind: {extends: deer}\n");
    assert_int_not_equal(defs_find_kind(content_trial_load(trial)->defs, "hind"), NO_ID);
    assert_contains(trial->report, "kinds/elk.yaml.txt: note: this file is not read");
    assert_contains(trial->report, "items.yaml.rtf: note: this file is not read");
    assert_contains(trial->report, "kinds/north: note: the files in this folder are not read");

    content_trial_write(trial, "Kinds/elk.yaml", ELK);
    assert_int_equal(symlink("gone", path_in(trial, "loot.yaml")), 0);
    assert_int_equal(symlink("gone", path_in(trial, "brains")), 0);
    const char *report = content_trial_refuse(trial);
    assert_contains(report, "`Kinds` and `kinds` differ only by letter case");
    assert_contains(report, "loot.yaml: error: cannot read this file");
    assert_contains(report, "brains: error: cannot list this folder");
}

static void a_missing_file_is_told_what_stands_in_its_place(void **state)
{
    ContentTrial *trial = *state;
    static const char *const maps[] = {"maps/Bay.txt", "maps/BAY.txt", "maps/cove.txt.txt",
                                       "maps/reef #2.txt"};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        content_trial_write(trial, maps[i], "..\n");
    static const ContentMistake paths[] = {
        {"map: ../maps/bay.txt", "`BAY.txt` and `Bay.txt` both fit"},
        {"map: ../MAPS/cove.txt", "did you mean `cove.txt.txt`?"},
        {"map: ../maps/reef #2.txt", "did you mean `reef #2.txt`?"},
        {"map: ../map/Bay.txt", "did you mean `maps`?"},
        {"map: maps/Bay.txt", "a path starts at this file"},
    };
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: [isle]\n");
    trial->options.skip_worlds = false;
    content_trial_mistakes(trial, "worlds/isle.yaml", paths, COUNT_OF(paths));

    assert_int_equal(rename(path_in(trial, "gloam.yaml"), path_in(trial, "gloam.yaml.txt")), 0);
    assert_contains(content_trial_refuse(trial), "did you mean `gloam.yaml.txt`?");
}

static void a_creature_that_seeks_a_name_in_another_case_is_noted(void **state)
{
    ContentTrial *trial = *state;
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: [isle]\n");
    content_trial_write(trial, "worlds/isle.yaml",
                        "map: \"..\\n\"\nobjects: [{class: campfire, name: Pyre, at: [1, 0]}]\n");
    content_trial_write(trial, "brains/moth.yaml",
                        "memory: {flame: entity}\n"
                        "tree: {pick: flame, from: props, within: 9, where: {named: pyre}}\n");
    content_trial_write(trial, "kinds/moth.yaml", "moth: {brain: moth}\n");
    load_whole(trial);
    assert_contains(trial->report, "moth.yaml:2: note: `pyre` does not match `Pyre`");
}

static void pasted_characters_and_windows_paths_are_named(void **state)
{
    ContentTrial *trial = *state;
    static const ContentMistake pasted[] = {
        {"a: {look: {name: \u201cTea\u201d}}", ":1: error: this line has a curly quote"},
        {"a: {look: {name: \u2018Tea\u2019}}", "a curly quote"},
        {"a:\n  look:\n    name: \"Tea\u201d\n\nb: {}\n", ":3: error: this line has a curly quote"},
        {"a:\n  look:\n    name: Tea\u00a0# Hot.\n", ":3: error: this line has a no-break space"},
        {"a:\n  look:\n    name: Tea\u00a0\n", "a no-break space"},
        {"a:\n  look:\n  \u00a0\u00a0name: Tea\n", ":3: error: this line has a no-break space"},
        {"a: {look: {name:\u00a0Tea}}", "a no-break space"},
        {"a: {look: {\u200bname: Tea}}", "an invisible character"},
        {"a: {}\r\ufeffb: {}\rc: {\u3000}", "error: this line has"},
        {"a:\r  look:\r\tname: Tea\r", ":3: error: this line is indented with a tab"},
        {"a: {}\r# caf\xe9\r", ":2: error: this is not plain text in UTF-8"},
        {"a: {}\n# Not yet:\u2028b: {}\n", ":2: error: this line has a word processor's line"},
        {"# Not yet:\u2029b: {}\n", "a word processor's line break"},
        {"# Not yet:\xc2\x85 b: {}\n", "a word processor's line break"},
        {"```yaml\na: {}\n```\n", "a Markdown fence"},
        {"a: {Look: {}}", "did you mean `look`?"},
    };
    content_trial_mistakes(trial, "items.yaml", pasted, COUNT_OF(pasted));
    content_trial_write(trial, "items.yaml",
                        "a: {look: {name: Ada\u2019s \u201ctea\u201d\u00a0!, b: '\u201ca\u201d'}}");
    content_trial_load(trial);

    static const ContentMistake paths[] = {
        {"map: C:\\maps\\a.tmx", "`map` names a Windows drive"},
        {"map: d:/maps/a.tmx", "`map` names a Windows drive"},
        {"map: \\\\nas\\maps\\a.tmx", "`map` names a Windows drive or share"},
        {"map: ~/maps/a.tmx", "`map` starts with `~`"},
        {"map: \"maps\\town.tmx\"", "a backslash in double quotes"},
        {"map: \"maps\\new.tmx\"", "a backslash in double quotes"},
        {"map: \"maps\\Level.tmx\"", "a backslash in double quotes"},
        {"map: \"maps\\wilds.tmx\"", "write a path with /"},
    };
    content_trial_write(trial, "gloam.yaml", "content: shipped\nworlds: [isle]\n");
    trial->options.skip_worlds = false;
    content_trial_mistakes(trial, "worlds/isle.yaml", paths, COUNT_OF(paths));
}

/* The secret, or the error. */
static void check_secret(const char *folder, bool fine, const char *expected)
{
    Text path = {0}, value = {0}, error = {0};
    text_add(&path, "%s/my secret", folder);
    assert_int_equal(secret_read("GLOAM_TEST_SECRET", text_get(&path), &value, &error), fine);
    if (fine)
        assert_string_equal(text_get(&value), expected);
    else
        assert_contains(text_get(&error), expected);
    assert_int_equal(unlink(text_get(&path)), 0);
    text_free(&path);
    text_free(&value);
    text_free(&error);
}

static void a_secret_is_the_same_however_it_is_saved(void **state)
{
    ContentTrial *trial = *state;
    char longest[SECRET_MAX_BYTES + 2] = {0};
    for (size_t i = 0; i < SAVING_COUNT; i++) {
        saving_write(&savings[i], trial->folder, "my secret", "la " COMPOSED "\n");
        check_secret(trial->folder, true, "la " COMPOSED);
        memset(longest, 'x', SECRET_MAX_BYTES + 1);
        saving_write(&savings[i], trial->folder, "my secret", longest);
        check_secret(trial->folder, false, "at most 1000 bytes");
        longest[SECRET_MAX_BYTES] = '\0';
        saving_write(&savings[i], trial->folder, "my secret", longest);
        check_secret(trial->folder, true, longest);
    }
    static const char *const refused[][2] = {
        {"sesame \n", "ends with a space"},
        {"\u00a0sesame", "starts or ends with a space"},
        {"sesame\u00a0\n", "ends with a space"},
        {"open\nsesame\n", "one line"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        saving_write(&saving_notepad, trial->folder, "my secret", refused[i][0]);
        check_secret(trial->folder, false, refused[i][1]);
    }
    saving_write(&saving_windows_1252, trial->folder, "my secret", COMPOSED);
    check_secret(trial->folder, false, "UTF-8");
    assert_int_equal(mkfifo(path_in(trial, "my secret"), 0600), 0);
    check_secret(trial->folder, false, "is empty");
}

static void a_scenario_is_the_same_however_it_is_saved(void **state)
{
    ContentTrial *trial = *state;
    Source source;
    assert_null(source_read(
        GLOAM_SOURCE_DIR "/tests/scenarios/survival/hides_make_bandages_which_mend.yaml", &source));
    char *plain = NULL;
    for (int i = SAVING_COUNT - 1; i >= 0; i--) {
        saving_write(&savings[i], trial->folder, "My " DECOMPOSED ".YAML", text_get(&source.text));
        TestRun run = test_run("gloam", "scenario", "--trace",
                               path_in(trial, "My " DECOMPOSED ".YAML"), NULL);
        assert_int_equal(run.status, 0);
        assert_contains(run.out, "bandage");
        plain = plain ? plain : memory_copy_text(run.out);
        assert_string_equal(run.out, plain);
        test_run_free(&run);
    }
    free(plain);
    text_free(&source.text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(the_shipped_game_is_the_same_however_it_is_saved),
        MAP_TEST(every_map_format_is_the_same_however_it_is_saved),
        MAP_TEST(a_map_in_capitals_is_the_same),
        MAP_TEST(accents_match_however_they_are_written),
        MAP_TEST(a_map_that_cannot_be_read_is_told_why),
        CONTENT_TEST(names_on_the_disk_may_be_spelt_as_windows_and_macos_allow),
        CONTENT_TEST(nothing_that_looks_like_content_is_passed_over_in_silence),
        CONTENT_TEST(a_missing_file_is_told_what_stands_in_its_place),
        CONTENT_TEST(a_creature_that_seeks_a_name_in_another_case_is_noted),
        CONTENT_TEST(pasted_characters_and_windows_paths_are_named),
        CONTENT_TEST(a_secret_is_the_same_however_it_is_saved),
        CONTENT_TEST(a_scenario_is_the_same_however_it_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
