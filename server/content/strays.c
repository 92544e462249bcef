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

/* A name goes on where an editor added an ending, or where YAML took ` #` for a comment. */
static const char *hint_among(const Entries *names, const char *wanted, Arena *arena)
{
    Suggestion suggestion = {.wrong = wanted};
    const char *alike = NULL, *longer = NULL;
    size_t length = strlen(wanted);
    for (uint32_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (strcmp(name, wanted) == 0)
            return "";
        if (strncasecmp(name, wanted, length) == 0 && name[length] && strchr(". ", name[length]))
            longer = name;
        suggestion_offer(&suggestion, name);
        if (!spelling_alike(name, wanted))
            continue;
        if (alike)
            return arena_format(arena, "; `%s` and `%s` both fit, so give one as it is spelt",
                                alike, name);
        alike = name;
    }
    const char *best = suggestion.best && suggestion.distance <= 2 ? suggestion.best : longer;
    return best && !alike ? arena_format(arena, "; did you mean `%s`?", best) : "";
}

/* It looks at the last part of the path that stands in a folder with anything in it. */
const char *strays_hint(const char *path, Arena *arena, const Problems *problems)
{
    char *folder = arena_format(arena, "%s%s", *path == '/' ? "" : "./", path);
    Entries names = {0};
    const char *wanted = "";
    for (char *slash; !names.count && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        wanted = slash + 1;
        names = list(folder, arena, problems);
    }
    const char *hint = *wanted && *wanted != '.' ? hint_among(&names, wanted, arena) : "";
    free((void *)names.items);
    return hint;
}
