#include "content/content.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "content/capsule.h"
#include "content/inputs.h"
#include "content/library.h"
#include "content/spelling.h"

static const char *shipped_path(Library *library, const char *name)
{
    char *path = content_shipped_path(name);
    const char *kept = arena_copy_text(&library->arena, path);
    free(path);
    return kept;
}

/* NULL when it is not set, or empty. */
static const char *path_from_environment(char *const *environment)
{
    static const char start[] = "GLOAM_CONFIG=";
    for (char *const *entry = environment; entry && *entry; entry++)
        if (strncmp(*entry, start, sizeof start - 1) == 0 && (*entry)[sizeof start - 1])
            return *entry + sizeof start - 1;
    return NULL;
}

static const char *config_path(Library *library)
{
    const ContentOptions *options = library->options;
    const char *path = options->path ? options->path : path_from_environment(options->environment);
    struct stat about;
    if (capsule_stands_in(library->problems->capsule))
        return path;
    if (!path)
        return shipped_path(library, "gloam.yaml");
    path = spelling_on_disk(&library->arena, path);
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return arena_format(&library->arena, "%s/gloam.yaml", path);
    return path;
}

/* Returns the folder, or NULL. */
static const char *find_folder(Library *library, const Yaml *value, struct stat *about)
{
    const char *folder = "";
    if (strcmp(value->text, "shipped") == 0)
        folder = shipped_path(library, "");
    else if (!yaml_path(value, &library->arena, &folder, library->problems))
        return NULL;
    bool found = stat(spelling_on_disk(&library->arena, folder), about) == 0;
    if (found && S_ISDIR(about->st_mode))
        return folder;
    int cause = errno;
    inputs_note(library->problems, folder);
    errno = cause;
    yaml_error(value, library->problems,
               "cannot read the content folder %s (%s); a path starts at this file", folder,
               strerror(found ? ENOTDIR : errno));
    return NULL;
}

static void add_kept_folders(Library *library)
{
    const char *folder;
    for (uint32_t at = 0; (folder = capsule_next_folder(library->problems->capsule, &at));)
        library_add_folder(library, folder);
}

/* The file's own folder comes last, unless it is listed. False when one cannot be found. */
static bool add_folders(Library *library, const char *path, const Yaml *listed)
{
    const char *slash = strrchr(path, '/');
    const char *own =
        slash ? arena_format(&library->arena, "%.*s", (int)(slash - path), path) : ".";
    struct stat own_about = {0};
    bool own_added = stat(*own ? own : "/", &own_about) != 0;
    bool all_found = true;
    uint32_t count;
    const Yaml *values = yaml_each(listed, &count);
    for (uint32_t i = 0; i < count; i++) {
        struct stat about;
        const char *folder = find_folder(library, &values[i], &about);
        all_found &= folder != NULL;
        if (!folder)
            continue;
        own_added |= about.st_dev == own_about.st_dev && about.st_ino == own_about.st_ino;
        library_add_folder(library, folder);
    }
    if (!own_added)
        library_add_folder(library, own);
    return all_found;
}

static void add_inline(Library *library, const Yaml *map)
{
    library->layer++;
    library_add_all(library, &library->items, yaml_get(map, "items"));
    library_add_all(library, &library->loot, yaml_get(map, "loot"));
    library_add_all(library, &library->kinds, yaml_get(map, "kinds"));
    library_add_all(library, &library->brains, yaml_get(map, "brains"));
}

/* Whether one is wanted is known only once the settings have been read. */
static void keep_or_drop_capsule(Library *library, const Yaml *top)
{
    Problems *problems = library->problems;
    if (library->options->keep_capsule || library->content->settings.record_dir) {
        capsule_keep_config(problems, top);
        return;
    }
    Text unwanted = capsule_close(problems->capsule);
    text_free(&unwanted);
    problems->capsule = NULL;
}

static void load(Library *library)
{
    const char *path = config_path(library);
    bool is_kept = capsule_stands_in(library->problems->capsule);
    const Yaml *top =
        (is_kept ? capsule_yaml : yaml_load)(path, &library->arena, library->problems);
    if (!yaml_is_map(top, library->problems))
        return;
    Config config;
    config_read(library, top, &config);
    library->content->settings = config.settings;
    if (library->options->log_format)
        *library->options->log_format = config.settings.log_format;
    library->defs = library->content->defs = defs_create(config.settings.tick_rate);
    if (!is_kept)
        keep_or_drop_capsule(library, top);
    if (is_kept)
        add_kept_folders(library);
    else if (!add_folders(library, path, config.content))
        return;
    add_inline(library, top);
    add_inline(library, library->options->extra);

    items_load(library);
    brains_load(library);
    kinds_load(library, top);
    objectives_check_brains(library);
    if (!library->options->skip_worlds)
        worlds_load(library, top, &config);
    overrides_report_unused(library);
}

/* It takes the capsule over. */
static Content *load_with(const ContentOptions *options, Capsule *capsule, Problems *problems)
{
    problems->capsule = capsule;
    uint32_t errors = problems->errors;
    Content *content = NEW(Content, 1);
    Library *library = content->library = library_create(content);
    library->options = options;
    library->problems = problems;
    library->overrides_used = ARENA_NEW(&library->arena, bool, options->override_count);
    load(library);
    library->options = NULL;
    Text kept = capsule_close(problems->capsule);
    problems->capsule = NULL;
    if (content->defs)
        content->defs->capsule = kept;
    else
        text_free(&kept);
    if (problems->errors == errors)
        return content;
    content_destroy(content);
    return NULL;
}

Content *content_load(const ContentOptions *options, Problems *problems)
{
    return load_with(options, capsule_create(), problems);
}

Content *content_load_capsule(const void *bytes, size_t size, Problems *problems)
{
    Capsule *capsule = capsule_open(bytes, size);
    if (!capsule) {
        problems_error(problems, "the recording", 0, "the list of its files is malformed");
        return NULL;
    }
    ContentOptions options = capsule_options(capsule);
    return load_with(&options, capsule, problems);
}

void content_destroy(Content *content)
{
    if (!content)
        return;
    for (uint32_t i = 0; i < content->maps.count; i++)
        map_destroy(content->maps.items[i]);
    free(content->maps.items);
    free(content->worlds.items);
    defs_destroy(content->defs);
    library_destroy(content->library);
    free(content);
}

KindId content_read_kind(const Defs *defs, const Yaml *name, Problems *problems)
{
    Unknown unknown = {0};
    if (!yaml_text(name, &unknown.wrong, problems))
        return NO_ID;
    KindId found = defs_find_kind(defs, unknown.wrong);
    if (found != NO_ID)
        return found;
    for (uint32_t i = 0; i < defs->kinds.count; i++)
        if (defs_find_kind(defs, defs->kinds.items[i].name) == i)
            unknown_offer(&unknown, defs->kinds.items[i].name);
    unknown_report(&unknown, "kind", name, problems);
    return NO_ID;
}

ItemId content_read_item(const Defs *defs, const Yaml *name, Problems *problems)
{
    Unknown unknown = {0};
    if (!yaml_text(name, &unknown.wrong, problems))
        return NO_ID;
    ItemId found = defs_find_item(defs, unknown.wrong);
    if (found != NO_ID)
        return found;
    for (uint32_t i = 0; i < defs->items.count; i++)
        unknown_offer(&unknown, defs->items.items[i].name);
    unknown_report(&unknown, "item", name, problems);
    return NO_ID;
}
