#include "content/maps/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/encoding.h"
#include "content/spelling.h"

static const char *read_bytes(int file, Text *text)
{
    static const char too_large[] = "it is larger than 256 MB";
    struct stat about;
    if (fstat(file, &about) != 0)
        return strerror(errno);
    if (!S_ISREG(about.st_mode))
        return S_ISDIR(about.st_mode) ? "it is a folder" : "it is not an ordinary file";
    if (about.st_size > SOURCE_MOST_BYTES)
        return too_large;
    text->bytes = memory_grow(NULL, &text->capacity, (size_t)about.st_size + 1, 1);
    char block[16384];
    ssize_t size;
    while ((size = read(file, block, sizeof block)) > 0) {
        if (text->length + size > SOURCE_MOST_BYTES)
            return too_large;
        text_add_bytes(text, block, (size_t)size);
    }
    return size < 0 ? strerror(errno) : NULL;
}

const char *source_read(const char *path, Source *source)
{
    *source = (Source){0};
    Text *text = &source->text;
    Arena arena = {0};
    /* O_NONBLOCK: opening a named pipe would otherwise wait for ever. */
    int file = open(spelling_on_disk(&arena, path), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const char *why = file < 0 ? strerror(errno) : read_bytes(file, text);
    arena_free(&arena);
    if (file >= 0)
        close(file);
    if (!why)
        why = encoding_decode(text);
    if (why)
        return why;
    source->is_utf8 = !spelling_first_fault(text_get(text));
    return text_get(text)[strspn(text_get(text), " \t\n")] ? NULL : "it is empty";
}
