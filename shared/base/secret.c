#include "base/secret.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The path is left out of these messages, since a secret may have been put in its place. */
static bool read_file(const char *variable, const char *path, Text *value, Text *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char bytes[SECRET_MAX_BYTES + 8];
    FILE *file = fopen(path, "rbe");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    bool failed = !file || ferror(file);
    if (failed)
        text_add(error, "cannot read the file for %s: %s", variable, strerror(errno));
    if (file)
        fclose(file);
    if (failed)
        return false;
    size_t start = size >= 3 && memcmp(bytes, byte_order_mark, 3) == 0 ? 3 : 0;
    while (size > start && (bytes[size - 1] == '\n' || bytes[size - 1] == '\r'))
        size--;
    if (size == start)
        text_add(error, "the file for %s is empty", variable);
    text_add_bytes(value, bytes + start, size - start);
    return size > start;
}

bool secret_read(const char *variable, const char *path, Text *value, Text *error)
{
    const char *given = getenv(variable);
    bool in_variable = given && *given, in_file = path && *path;
    if (in_variable && in_file) {
        text_add(error, "%s is set, and so is a file for it; keep one of them", variable);
        return false;
    }
    if (in_variable)
        text_add(value, "%s", given);
    else if (in_file && !read_file(variable, path, value, error))
        return false;
    if (value->length <= SECRET_MAX_BYTES && text_is_printable(text_get(value), value->length))
        return true;
    text_add(error, "%s%s must be one line of UTF-8 text, of at most %d bytes",
             in_file ? "the file for " : "", variable, SECRET_MAX_BYTES);
    return false;
}

bool secret_from_environment(const char *variable, Text *value, Text *error)
{
    char file_variable[128];
    snprintf(file_variable, sizeof file_variable, "%s_FILE", variable);
    return secret_read(variable, getenv(file_variable), value, error);
}
