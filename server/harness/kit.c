#include "harness/kit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "content/content.h"
#include "content/kit/project.h"
#include "harness/scenario/schema.h"

static const struct {
    const char *name, *title, *shape;
    const char *files[3]; /* They end with NULL. */
} schemas[] = {
    {"gloam", "Gloam settings", "config", {"gloam.yaml", "bench.yaml"}},
    {"kinds", "Gloam kinds", "mapping of kind", {"kinds/*.yaml"}},
    {"items", "Gloam items", "mapping of item", {"items.yaml"}},
    {"loot", "Gloam loot tables", "mapping of loot_table", {"loot.yaml"}},
    {"brain", "Gloam brain or world rules", "brain", {"brains/*.yaml", "rules/*.yaml"}},
    {"world", "Gloam world", "world", {"worlds/*.yaml"}},
    {"scenario", "Gloam scenario", "scenario", {"scenarios/**/*.yaml"}},
};

typedef struct {
    const char *folder;
    Problems *problems;
    Arena arena;
} Writer;

static char *path_of(Writer *writer, const char *name)
{
    return arena_format(&writer->arena, "%s/%s", writer->folder, name);
}

/* By way of another name, so that a failure leaves the old file whole. */
static void write_text(Writer *writer, const char *name, const char *text, const char *end)
{
    const char *path = path_of(writer, name);
    const char *draft = arena_format(&writer->arena, "%s.new", path);
    /* If this fails for any reason that matters, so does what follows. */
    mkdir(arena_format(&writer->arena, "%.*s", (int)(strrchr(path, '/') - path), path), 0777);
    FILE *file = fopen(draft, "we");
    bool written = file && fprintf(file, "%s%s", text, end) >= 0;
    written &= file && fclose(file) == 0;
    if (written && rename(draft, path) == 0)
        return;
    problems_error(writer->problems, path, 0, "cannot write this file: %s", strerror(errno));
    unlink(draft);
}

static void write_json(Writer *writer, const char *name, json_t *json)
{
    char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    write_text(writer, name, text, "\n");
    free(text);
    json_decref(json);
}

static void write_schemas(Writer *writer, const Content *content)
{
    json_t *wiring = json_object();
    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        Schema schema = {.library = content->library};
        if (strcmp(schemas[i].shape, "scenario") == 0)
            scenario_define_schema(&schema);
        const char *name = arena_format(&writer->arena, "./schemas/%s.json", schemas[i].name);
        write_json(writer, name + 2, schema_finish(&schema, schemas[i].title, schemas[i].shape));
        json_t *files = json_array();
        for (const char *const *file = schemas[i].files; *file; file++)
            json_array_append_new(files, json_pack("s+", "/", *file));
        json_object_set_new(wiring, name, files);
    }
    static const char settings[] = ".vscode/settings.json";
    if (access(path_of(writer, settings), F_OK) != 0)
        write_json(writer, settings, json_pack("{sO}", "yaml.schemas", wiring));
    json_decref(wiring);
}

/* Tiled 1.8, given a project on its command line, loads it only if its session names it. */
static void write_session(Writer *writer)
{
    static const char session[] = "game.tiled-session", starter[] = "maps/starter.tmx";
    if (access(path_of(writer, session), F_OK) == 0)
        return;
    const char *map = access(path_of(writer, starter), F_OK) == 0 ? starter : NULL;
    write_json(
        writer, session,
        json_pack("{ss s[s*] ss*}", "project", KIT_PROJECT, "openFiles", map, "activeFile", map));
}

static void write_project(Writer *writer, const Content *content)
{
    const char *path = path_of(writer, KIT_PROJECT);
    json_error_t error = {0};
    json_t *project = access(path, F_OK) == 0 ? json_load_file(path, 0, &error) : json_object();
    if (!json_is_object(project)) {
        problems_error(writer->problems, path, project ? 0 : MAX(error.line, 0),
                       "this is not a Tiled project (%s); mend or remove it",
                       project ? "it is a list" : error.text);
        json_decref(project);
        return;
    }
    project_update(project, content->defs);
    write_json(writer, KIT_PROJECT, project);
    write_session(writer);
    Text types = {0};
    project_write_object_types(&types);
    write_text(writer, PROJECT_OBJECT_TYPES, text_get(&types), "");
    text_free(&types);
}

bool kit_write(const char *folder, Problems *problems)
{
    uint32_t errors = problems->errors;
    Writer writer = {.folder = folder, .problems = problems};
    /* A map with a mistake is a reason to open Tiled, so the worlds are not loaded. */
    const ContentOptions options = {path_of(&writer, "gloam.yaml"), .skip_worlds = true};
    Content *content = content_load(&options, problems);
    if (content) {
        write_project(&writer, content);
        write_schemas(&writer, content);
    }
    content_destroy(content);
    arena_free(&writer.arena);
    return problems->errors == errors;
}

char *kit_existing_file(const char *folder)
{
    static const char *const others[] = {KIT_PROJECT, PROJECT_OBJECT_TYPES};
    Text path = {0};
    for (size_t i = 0; i < COUNT_OF(others) + COUNT_OF(schemas); i++) {
        text_clear(&path);
        if (i < COUNT_OF(others))
            text_add(&path, "%s/%s", folder, others[i]);
        else
            text_add(&path, "%s/schemas/%s.json", folder, schemas[i - COUNT_OF(others)].name);
        if (access(text_get(&path), F_OK) == 0)
            return path.bytes;
    }
    text_free(&path);
    return NULL;
}
