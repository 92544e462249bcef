#include "content/maps/source.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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
    char block[16384];
    ssize_t size;
    while ((size = read(file, block, sizeof block)) > 0) {
        if (text->length + size > SOURCE_MOST_BYTES)
            return too_large;
        text_add_bytes(text, block, (size_t)size);
    }
    return size < 0 ? strerror(errno) : NULL;
}

/* Every format starts with an ASCII character, so UTF-16 shows even without its mark. */
static const char *wide_encoding(const Text *text)
{
    if (text->length < 2)
        return NULL;
    uint8_t first = (uint8_t)text->bytes[0];
    uint8_t second = (uint8_t)text->bytes[1];
    if ((first == 0xff && second == 0xfe) || (first && !second))
        return "UTF-16LE";
    if ((first == 0xfe && second == 0xff) || (!first && second))
        return "UTF-16BE";
    return NULL;
}

static const char *convert(Text *text, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1)
        return "this system cannot read UTF-16; save it as UTF-8";
    Text converted = {0};
    char *in = text->bytes;
    size_t left = text->length;
    bool fine = true;
    while (left && fine) {
        char block[16384];
        char *out = block;
        size_t room = sizeof block;
        fine = iconv(converter, &in, &left, &out, &room) != (size_t)-1 || errno == E2BIG;
        text_add_bytes(&converted, block, sizeof block - room);
    }
    iconv_close(converter);
    text_free(text);
    *text = converted;
    return fine ? NULL : "its UTF-16 text is damaged or cut short";
}

const char *source_read(const char *path, Source *source)
{
    *source = (Source){0};
    Text *text = &source->text;
    /* O_NONBLOCK: opening a named pipe would otherwise wait for ever. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return strerror(errno);
    const char *why = read_bytes(file, text);
    close(file);
    const char *encoding = wide_encoding(text);
    if (!why && encoding) {
        why = convert(text, encoding);
        source->converted = true;
    }
    if (why)
        return why;
    if (strncmp(text_get(text), "\xef\xbb\xbf", 3) == 0) {
        text->length -= 3;
        memmove(text->bytes, text->bytes + 3, (size_t)text->length + 1);
    }
    if (strlen(text_get(text)) != text->length)
        return "it holds zero bytes, so it is not text in UTF-8 or UTF-16";
    return text_get(text)[strspn(text_get(text), " \t\r\n")] ? NULL : "it is empty";
}
