#include "content/spelling.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

#include "base/text.h"

const char *spelling_first_fault(const char *text)
{
    for (const char *at = text; *at;) {
        utf8proc_int32_t point;
        utf8proc_ssize_t size =
            (uint8_t)*at < 0x80
                ? 1
                : utf8proc_iterate((const uint8_t *)at, (utf8proc_ssize_t)strnlen(at, 4), &point);
        if (size < 0)
            return at;
        at += size;
    }
    return NULL;
}

static bool is_ascii(const char *text)
{
    while (*text && (uint8_t)*text < 0x80)
        text++;
    return !*text;
}

/* NULL when there is nothing to do, or it is not UTF-8. Sorting a run of accents takes quadratic
 * time, which is one reason to leave long texts alone. */
static char *normal_form(const char *text, int options)
{
    utf8proc_uint8_t *out = NULL;
    if (strnlen(text, NAME_MAX + 1) <= NAME_MAX)
        utf8proc_map((const utf8proc_uint8_t *)text, 0, &out,
                     UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | options);
    return (char *)out;
}

char *spelling_compose(Arena *arena, const char *text)
{
    char *composed = is_ascii(text) ? NULL : normal_form(text, 0);
    char *copy = arena_copy_text(arena, composed ? composed : text);
    free(composed);
    return copy;
}

bool spelling_alike(const char *a, const char *b)
{
    if (is_ascii(a) && is_ascii(b))
        return strcasecmp(a, b) == 0;
    char *first = normal_form(a, UTF8PROC_CASEFOLD);
    char *second = normal_form(b, UTF8PROC_CASEFOLD);
    bool alike = strcmp(first ? first : a, second ? second : b) == 0;
    free(first);
    free(second);
    return alike;
}

static bool is_missing(const char *path)
{
    struct stat about;
    return lstat(path, &about) != 0 && errno == ENOENT;
}

static const char *only_one_alike(Arena *arena, const char *folder, const char *name)
{
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return name;
    const char *found = NULL;
    uint32_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (spelling_alike(entry->d_name, name) && count++ == 0)
            found = arena_copy_text(arena, entry->d_name);
    closedir(listing);
    return count == 1 ? found : name;
}

const char *spelling_on_disk(Arena *arena, const char *path)
{
    if (!is_missing(path))
        return path;
    Text found = {0};
    char *rest = arena_copy_text(arena, path);
    for (const char *part; (part = strsep(&rest, "/"));) {
        uint32_t folder_length = found.length;
        text_add(&found, "%s", part);
        if (*part && is_missing(text_get(&found))) {
            found.bytes[found.length = folder_length] = '\0';
            text_add(&found, "%s", only_one_alike(arena, text_get(&found), part));
        }
        text_add(&found, "%s", rest ? "/" : "");
    }
    const char *copy = arena_copy_text(arena, text_get(&found));
    text_free(&found);
    return copy;
}

bool spelling_is_windows_root(const char *path)
{
    return (isalpha((unsigned char)path[0]) && path[1] == ':') || strncmp(path, "\\\\", 2) == 0;
}

void spelling_turn_backslashes(char *path)
{
    while ((path = strchr(path, '\\')))
        *path = '/';
}
