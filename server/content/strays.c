#include "content/strays.h"

#include <stdlib.h>
#include <string.h>

#include "content/capsule.h"
#include "content/inputs.h"
#include "content/spelling.h"

typedef ARRAY(const char *) Entries;

/* None while a capsule stands in for the files. */
static Entries list(const char *folder, Arena *arena, const Problems *problems)
{
    Entries names = {0};
    struct dirent **entries = NULL;
    if (capsule_stands_in(problems->capsule))
        return names;
    int count = scandir(spelling_on_disk(arena, *folder ? folder : "/"), &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (!inputs_is_litter(entries[i]->d_name))
            ARRAY_PUSH(names, arena_copy_text(arena, entries[i]->d_name));
        free(entries[i]);
    }
    free((void *)entries);
    return names;
}

/* Notepad and TextEdit add an ending of their own, which the desktop then hides. */
static void note_added_ending(const char *folder, const char *name, Arena *arena,
                              Problems *problems)
{
    static const char *const endings[] = {".yaml.txt", ".yml.txt", ".yaml.rtf",
                                          ".yml.rtf",  ".yaml ",   ".yml "};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *at = strcasestr(name, endings[i]);
        if (at && !at[strlen(endings[i])])
            problems_note(problems, arena_format(arena, "%s/%s", folder, name), 0,
                          "this file is not read, since its name goes on after `.yaml`; save it "
                          "as plain text, and rename it");
    }
}

void strays_report_beside(const char *folder, const char *name, Problems *problems)
{
    Arena arena = {0};
    Entries names = list(folder, &arena, problems);
    const char *first = NULL;
    for (uint32_t i = 0; i < names.count; i++) {
        if (strncasecmp(names.items[i], name, strlen(name)) == 0)
            note_added_ending(folder, names.items[i], &arena, problems);
        if (!spelling_alike(names.items[i], name))
            continue;
        if (first)
            problems_error(problems, folder, 0,
                           "`%s` and `%s` differ only by letter case; join them into `%s`", first,
                           names.items[i], name);
        first = names.items[i];
    }
    free((void *)names.items);
    arena_free(&arena);
}

static bool holds_yaml(const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    const struct dirent *entry = readdir(folder);
    while (entry && !inputs_is_yaml(entry))
        entry = readdir(folder);
    bool found = entry != NULL;
    closedir(folder);
    return found;
}

void strays_report_within(const char *folder, Problems *problems)
{
    Arena arena = {0};
    Entries names = list(folder, &arena, problems);
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = arena_format(&arena, "%s/%s", folder, names.items[i]);
        note_added_ending(folder, names.items[i], &arena, problems);
        if (holds_yaml(spelling_on_disk(&arena, path)))
            problems_note(problems, path, 0,
                          "the files in this folder are not read; move them up beside it");
    }
    free((void *)names.items);
    arena_free(&arena);
}
