/* library.c: finds the files of content folders, and keeps what they define by name. */
#include "content/library.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "content/capsule.h"
#include "content/inputs.h"
#include "content/strays.h"

enum { MOST_OF_A_SORT = 4096 };

Library *library_create(Content *content)
{
    Library *library = NEW(Library, 1);
    library->content = content;
    library->kinds.what = "kind";
    library->brains.what = "brain";
    library->items.what = "item";
    library->loot.what = "loot table";
    library->worlds.what = "world";
    return library;
}

void library_destroy(Library *library)
{
    free(library->kinds.all.items);
    free(library->brains.all.items);
    free(library->items.all.items);
    free(library->loot.all.items);
    free(library->worlds.all.items);
    free(library->drafts.items);
    free(library->origins.items);
    arena_free(&library->arena);
    free(library);
}

uint16_t shelf_find(const Shelf *shelf, const char *name)
{
    for (uint32_t i = 0; i < shelf->all.count; i++)
        if (strcmp(shelf->all.items[i]->name, name) == 0)
            return (uint16_t)i;
    return NO_ID;
}

uint16_t shelf_read(const Shelf *shelf, const Yaml *name, Problems *problems)
{
    Unknown unknown = {0};
    if (!yaml_text(name, &unknown.wrong, problems))
        return NO_ID;
    uint16_t found = shelf_find(shelf, unknown.wrong);
    if (found != NO_ID || shelf->incomplete)
        return found;
    for (uint32_t i = 0; i < shelf->all.count; i++)
        unknown_offer(&unknown, shelf->all.items[i]->name);
    unknown_report(&unknown, shelf->what, name, problems);
    return NO_ID;
}

Yaml key_as_value(const Yaml *member)
{
    return (Yaml){YAML_SCALAR,
                  .file = member->file,
                  .line = member->key_line,
                  .key_line = member->key_line,
                  .key = member->key,
                  .text = member->key};
}

Yaml definition_place(const Definition *definition)
{
    if (!definition->path)
        return key_as_value(definition->body);
    return key_as_value(&(Yaml){.file = definition->path, .key = definition->name});
}

static void shelve(Library *library, Shelf *shelf, Definition definition)
{
    Yaml place = definition_place(&definition);
    if (!yaml_key_is_name(&place, library->problems))
        return;
    uint16_t at = shelf_find(shelf, definition.name);
    uint32_t most = shelf == &library->items ? ITEM_MAX_TYPES : MOST_OF_A_SORT;
    definition.name = arena_copy_text(&library->arena, definition.name);
    definition.layer = library->layer;
    definition.earlier = at == NO_ID ? NULL : shelf->all.items[at];
    Definition *kept = arena_copy(&library->arena, &definition, 1, sizeof definition);
    if (kept->earlier && kept->earlier->layer == kept->layer)
        yaml_error(&place, library->problems, "the %s `%s` is already defined in %s; rename one",
                   shelf->what, kept->name, definition_place(kept->earlier).file);
    else if (kept->earlier)
        shelf->all.items[at] = kept;
    else if (shelf->all.count == most)
        yaml_error(&place, library->problems, "there are more than %u %ss", most, shelf->what);
    else
        ARRAY_PUSH(shelf->all, kept);
}

void library_add_all(Library *library, Shelf *shelf, const Yaml *map)
{
    if (!map)
        return;
    if (!yaml_is_map(map, library->problems)) {
        shelf->incomplete = true;
        return;
    }
    for (uint32_t i = 0; i < map->count; i++)
        shelve(library, shelf, (Definition){.name = map->items[i].key, .body = &map->items[i]});
}

static void add_file_of_many(Library *library, Shelf *shelf, const char *path)
{
    const Yaml *top = capsule_yaml(path, &library->arena, library->problems);
    shelf->incomplete |= !top;
    library_add_all(library, shelf, top);
}

static void add_file_of_one(Library *library, Shelf *shelf, const char *path)
{
    const char *file = strrchr(path, '/') + 1;
    Definition definition = {.path = path};
    definition.name = arena_format(&library->arena, "%.*s", (int)(strrchr(file, '.') - file), file);
    if (shelf != &library->worlds)
        definition.body = capsule_yaml(path, &library->arena, library->problems);
    shelve(library, shelf, definition);
}

typedef void AddFile(Library *library, Shelf *shelf, const char *path);

static void add_files(Library *library, Shelf *shelf, const char *folder, const char *inner,
                      AddFile *add)
{
    const char *path = arena_format(&library->arena, "%s/%s", folder, inner);
    Names paths = {0};
    inputs_note(library->problems, path);
    strays_report_beside(folder, inner, library->problems);
    strays_report_within(path, library->problems);
    int cause = capsule_list(path, &paths, &library->arena, library->problems);
    if (cause && cause != ENOENT) {
        problems_error(library->problems, path, 0, "cannot list this folder: %s", strerror(cause));
        shelf->incomplete = true;
    }
    for (uint32_t i = 0; i < paths.count; i++)
        add(library, shelf, paths.items[i]);
    free((void *)paths.items);
}

static void add_if_there(Library *library, Shelf *shelf, const char *folder, const char *stem)
{
    static const char *const endings[] = {"yaml", "yml"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *path = arena_format(&library->arena, "%s/%s.%s", folder, stem, endings[i]);
        inputs_note(library->problems, path);
        strays_report_beside(folder, strrchr(path, '/') + 1, library->problems);
        if (capsule_has(path, library->problems))
            add_file_of_many(library, shelf, path);
    }
}

void library_add_folder(Library *library, const char *folder)
{
    library->layer++;
    capsule_keep_folder(library->problems, folder);
    add_if_there(library, &library->items, folder, "items");
    add_if_there(library, &library->loot, folder, "loot");
    add_files(library, &library->kinds, folder, "kinds", add_file_of_many);
    add_files(library, &library->brains, folder, "brains", add_file_of_one);
    add_files(library, &library->brains, folder, "rules", add_file_of_one);
    add_files(library, &library->worlds, folder, "worlds", add_file_of_one);
}
