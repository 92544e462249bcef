#include "base/secret.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"

/* A pipe is read like a file, for `<(command)`, but one that nobody writes to is not waited for. */
static const char *read_bytes(const char *path, Text *bytes)
{
    char block[2 * SECRET_MAX_BYTES + 16]; /* Room for UTF-16, its mark and a line ending. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    ssize_t size = file < 0 ? -1 : fcntl(file, F_SETFL, 0);
    while (size >= 0 && bytes->length < sizeof block &&
           (size = read(file, block, sizeof block - bytes->length)) > 0)
        text_add_bytes(bytes, block, (size_t)size);
    const char *why = size < 0 ? strerror(errno) : NULL;
    if (file >= 0)
        close(file);
    return why;
}

static bool is_space(const char *at)
{
    const Lookalike *odd = encoding_lookalike(at);
    return *at == ' ' || (odd && !odd->is_quote);
}

/* `echo secret > file` leaves one on Windows, and nobody can see it. */
static bool has_outer_space(const Text *value)
{
    const char *last = value->bytes + value->length - 1;
    while (last > value->bytes && ((uint8_t)*last & 0xc0) == 0x80)
        last--;
    return is_space(value->bytes) || is_space(last);
}

/* The path is left out of these messages, since a secret may have been put in its place. */
static bool read_file(const char *variable, const char *path, Text *value, Text *error)
{
    const char *why = read_bytes(path, value);
    if (!why)
        why = encoding_decode(value);
    while (value->length && value->bytes[value->length - 1] == '\n')
        value->bytes[--value->length] = '\0';
    if (why)
        text_add(error, "cannot read the file for %s: %s", variable, why);
    else if (!value->length)
        text_add(error, "the file for %s is empty", variable);
    else if (has_outer_space(value))
        text_add(error, "the file for %s starts or ends with a space; remove it", variable);
    else
        return true;
    return false;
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
