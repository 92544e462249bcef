/* The shipped maps and the project that `gloam init` writes, in the real Tiled. */
#include <glob.h>
#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "content/maps/classes.h"
#include "content/maps/load.h"
#include "support/process.h"

typedef struct {
    char *folder;
    Arena arena;
    TestProcess tiled;
} Studio;

static const char *path_of(Studio *studio, const char *name)
{
    return arena_format(&studio->arena, "%s/%s", studio->folder, name);
}

static void run_gloam(Studio *studio, const char *command)
{
    TestRun run = test_run("gloam", command, path_of(studio, "game"), NULL);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    test_run_free(&run);
}

static int setup(void **state)
{
    Studio *studio = *state = NEW(Studio, 1);
    void *folder = NULL;
    int status = test_folder_setup(&folder);
    studio->folder = folder;
    /* Otherwise Tiled asks its web site for news and updates. */
    free(test_write_file(folder, "mapeditor.org/tiled.conf",
                         "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"));
    run_gloam(studio, "init");
    return status;
}

static int teardown(void **state)
{
    Studio *studio = *state;
    test_process_free(&studio->tiled);
    int status = test_folder_teardown(&(void *){studio->folder});
    arena_free(&studio->arena);
    free(studio);
    return status;
}

/* With no display, and none of the user's own preferences. */
static void start_tiled(Studio *studio, const char *const *argv)
{
    static const char *const homes[] = {"HOME",           "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                        "XDG_CACHE_HOME", "XDG_RUNTIME_DIR", "TMPDIR"};
    const char *environment[COUNT_OF(homes) + 2] = {"QT_QPA_PLATFORM=offscreen"};
    for (size_t i = 0; i < COUNT_OF(homes); i++)
        environment[i + 1] = arena_format(&studio->arena, "%s=%s", homes[i], studio->folder);
    test_process_free(&studio->tiled);
    test_process_start(&studio->tiled, argv, environment);
}

static Map *load(const char *path)
{
    Problems problems = {0};
    Map *map = map_load(path, NULL, NULL, &problems);
    problems_print(&problems, stderr);
    assert_int_equal(problems.list.count, 0);
    problems_free(&problems);
    return map;
}

static void assert_same_marker(const Marker *a, const Marker *b)
{
    assert_int_equal(a->type, b->type);
    assert_string_equal(a->name, b->name);
    assert_true(cell_equal(a->cell, b->cell) && cell_equal(a->low, b->low) &&
                cell_equal(a->high, b->high));
    assert_int_equal(a->facing, b->facing);
    bool is_container = a->type == MARKER_CONTAINER;
    assert_string_equal(is_container && !*a->kind ? USUAL_CONTAINER : a->kind,
                        is_container && !*b->kind ? USUAL_CONTAINER : b->kind);
    assert_int_equal(a->count, b->count);
    assert_int_equal(a->route, b->route);
    assert_int_equal(a->alert_route, b->alert_route);
    assert_int_equal(a->when, b->when);
    assert_string_equal(a->key, b->key);
    assert_int_equal(a->open, b->open);
    assert_int_equal(a->point_count, b->point_count);
    for (uint32_t i = 0; i < a->point_count; i++)
        assert_true(cell_equal(a->points[i], b->points[i]));
}

static void assert_same_map(const char *path, const char *other_path)
{
    Map *a = load(path), *b = load(other_path);
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    assert_memory_equal(a->terrain, b->terrain, (size_t)a->width * a->height);
    assert_true(a->markers.count > 0);
    assert_int_equal(a->markers.count, b->markers.count);
    for (uint32_t i = 0; i < a->markers.count; i++)
        assert_same_marker(&a->markers.items[i], &b->markers.items[i]);
    map_destroy(a);
    map_destroy(b);
}

static void the_shipped_maps_load_the_same_after_tiled_has_exported_them(void **state)
{
    Studio *studio = *state;
    glob_t maps;
    assert_int_equal(glob(GLOAM_SOURCE_DIR "/config/maps/*.tm[xj]", 0, NULL, &maps), 0);
    assert_true(maps.gl_pathc >= 4);
    glob(GLOAM_SOURCE_DIR "/examples/*/maps/*.tm[xj]", GLOB_APPEND, NULL, &maps);
    for (size_t i = 0; i < maps.gl_pathc * 2; i++) {
        const char *format = i % 2 ? "json" : "tmx";
        const char *copy = arena_format(&studio->arena, "%s/%zu.%s", studio->folder, i, format);
        start_tiled(studio, (const char *[]){"tiled", "--export-map", format, maps.gl_pathv[i / 2],
                                             copy, NULL});
        assert_int_equal(test_process_stop(&studio->tiled, 0), 0);
        assert_same_map(maps.gl_pathv[i / 2], copy);
    }
    globfree(&maps);
}

/* An extension for Tiled. It sets on each object the defaults that Tiled shows
 * for its class, and saves the map under another name. */
static const char spell_out_defaults[] =
    "tiled.assetOpened.connect(function (map) {\n"
    "    if (!map.isTileMap) return;\n"
    "    for (var i = 0; i < map.layerAt(2).objectCount; i++) {\n"
    "        var object = map.layerAt(2).objectAt(i);\n"
    "        object.setProperties(object.resolvedProperties());\n"
    "    }\n"
    "    tiled.mapFormat('json').write(map, map.fileName.replace('starter.tmx', 'full.tmj'));\n"
    "    new TextFile(map.fileName + '.done', TextFile.WriteOnly).commit();\n"
    "});\n";

static const json_t *named(const json_t *list, const char *key, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *own = json_string_value(json_object_get(json_array_get(list, i), key));
        if (own && strcmp(own, name) == 0)
            return json_array_get(list, i);
    }
    fail_msg("there is no `%s`", name);
    return NULL;
}

static void assert_picked_from(const json_t *objects, const char *type, const char *name,
                               const char *list)
{
    const json_t *property =
        named(json_object_get(named(objects, "type", type), "properties"), "name", name);
    assert_non_null(json_object_get(property, "propertytype"));
    assert_string_equal(json_string_value(json_object_get(property, "propertytype")), list);
}

static void tiled_opens_the_project_and_its_defaults_are_the_loaders(void **state)
{
    Studio *studio = *state;
    free(test_write_file(studio->folder, "tiled/extensions/probe.js", spell_out_defaults));
    const char *starter = path_of(studio, "game/maps/starter.tmx");
    start_tiled(studio, (const char *[]){"tiled", "--new-instance",
                                         path_of(studio, "game/game.tiled-project"), NULL});
    const char *done = path_of(studio, "game/maps/starter.tmx.done");
    WAIT_UNTIL(access(done, F_OK) == 0);
    test_process_stop(&studio->tiled, SIGKILL);

    const char *full = path_of(studio, "game/maps/full.tmj");
    assert_same_map(starter, full);
    json_t *map = json_load_file(full, 0, NULL);
    const json_t *objects =
        json_object_get(json_array_get(json_object_get(map, "layers"), 2), "objects");
    assert_picked_from(objects, "spawner", "kind", "creature_kind");
    assert_picked_from(objects, "spawner", "when", "spawn_time");
    assert_picked_from(objects, "door", "key", "item");
    assert_picked_from(objects, "container", "kind", "prop_kind");
    assert_picked_from(objects, "player_spawn", "facing", "facing");
    json_decref(map);
}

static void the_kit_adds_new_kinds_and_keeps_what_the_designer_added(void **state)
{
    Studio *studio = *state;
    free(test_write_file(studio->folder, "game/kinds/mine.yaml", "ghoul: {extends: wolf}"));
    free(test_write_file(studio->folder, "game/.vscode/settings.json", "[1]"));
    free(test_write_file(
        studio->folder, "game/game.tiled-project",
        "{\"folders\": [\"art\"], \"propertyTypes\": [{\"name\": \"mine\", \"id\": 7}]}"));
    run_gloam(studio, "kit");
    json_t *project = json_load_file(path_of(studio, "game/game.tiled-project"), 0, NULL);
    const json_t *types = json_object_get(project, "propertyTypes");
    assert_int_equal(json_integer_value(json_object_get(named(types, "name", "mine"), "id")), 7);
    assert_string_equal(json_string_value(json_array_get(json_object_get(project, "folders"), 0)),
                        "art");
    char *kinds = json_dumps(named(types, "name", "creature_kind"), 0);
    assert_contains(kinds, "\"ghoul\"");
    assert_contains(kinds, "\"id\": 8");
    assert_null(strstr(kinds, "crate"));
    free(kinds);
    json_decref(project);
    json_t *settings = json_load_file(path_of(studio, "game/.vscode/settings.json"), 0, NULL);
    assert_true(json_is_array(settings));
    json_decref(settings);

    free(test_write_file(studio->folder, "game/game.tiled-project", "{\n\"folders\""));
    TestRun run = test_run("gloam", "kit", path_of(studio, "game"), NULL);
    assert_contains(run.err, "game.tiled-project:2: error: this is not a Tiled project");
    assert_int_equal(run.status, 2);
    test_run_free(&run);
}

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_shipped_maps_load_the_same_after_tiled_has_exported_them),
        STUDIO_TEST(tiled_opens_the_project_and_its_defaults_are_the_loaders),
        STUDIO_TEST(the_kit_adds_new_kinds_and_keeps_what_the_designer_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
