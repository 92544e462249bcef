#include "forms.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static bool ends_in(const char *path, const char *wanted)
{
    const char *ending = strrchr(path, '.');
    return ending && strcasecmp(ending, wanted) == 0;
}

static bool cannot_write(const char *path, Text *error)
{
    text_add(error, "cannot write the report `%s`: %s", path, strerror(errno));
    return false;
}

bool form_check_path(const char *path, Text *error)
{
    if (!ends_in(path, ".json") && !ends_in(path, ".html")) {
        text_add(error, "--report takes a name that ends in .json or .html, not `%s`", path);
        return false;
    }
    FILE *fresh = fopen(path, "wx");
    FILE *file = fresh ? fresh : fopen(path, "a");
    if (!file)
        return cannot_write(path, error);
    fclose(file);
    if (fresh)
        unlink(path);
    return true;
}

bool form_save(const json_t *report, const char *path, Text *error)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return cannot_write(path, error);
    bool written = true;
    if (ends_in(path, ".html"))
        html_write(report, file);
    else
        written = json_dumpf(report, file, JSON_INDENT(2) | JSON_REAL_PRECISION(12)) == 0;
    written &= fputc('\n', file) != EOF && !ferror(file);
    return (fclose(file) == 0 && written) || cannot_write(path, error);
}
